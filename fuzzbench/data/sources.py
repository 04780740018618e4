"""Where a dataset comes from: the catalogue, UCI or a generator."""

from dataclasses import replace
from typing import Any, Self

from pydantic import PositiveInt, field_validator, model_validator

from fuzzbench.data import catalogue, uci
from fuzzbench.data.columns import select
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.gaussians import Mixture
from fuzzbench.data.options import Selection
from fuzzbench.schema import checked


class Source(Selection):
    """A dataset as a config describes it. Text alone is a catalogue name or `uci:ID`."""

    name: str | None = None
    uci: PositiveInt | None = None
    gaussians: Mixture | None = None
    rows: PositiveInt | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        fields = {"name": given} if isinstance(given, str) else given
        if isinstance(fields, dict) and str(fields.get("name")).lower().startswith("uci:"):
            return {**fields, "name": None, "uci": fields["name"][4:]}
        return fields

    @field_validator("name")
    @classmethod
    def _is_known(cls, name: str | None) -> str | None:
        return None if name is None else catalogue.canonical(name)

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if [self.name, self.uci, self.gaussians].count(None) != 2:
            raise ValueError("a dataset needs exactly one of name, uci and gaussians")
        if self.mixture is None and self.rows:
            raise ValueError("only a generated dataset can be given its number of rows")
        if self.mixture and (options := self.model_fields_set & set(Selection.model_fields)):
            raise ValueError(f"{min(options)} does not apply to a generated dataset")
        return self

    @property
    def entry(self) -> catalogue.Entry | None:
        return catalogue.entries()[self.name] if self.name else None

    @property
    def mixture(self) -> Mixture | None:
        mixture = self.entry.gaussians if self.entry else self.gaussians
        return mixture.resized(self.rows) if mixture and self.rows else mixture

    def __str__(self) -> str:
        return self.name or (f"uci:{self.uci}" if self.uci else "gaussians")

    def load(self, seed: int = 0, *, keep_gaps: bool = False) -> Dataset:
        """`seed` chooses the draw of a generated dataset. `keep_gaps` lets NaN through."""
        if mixture := self.mixture:
            return mixture.draw(str(self), seed)
        if entry := self.entry:
            label = self.label or entry.label
            unused = (entry.label,) if label != entry.label else ()
            drop, missing = (*entry.drop, *self.drop, *unused), self.missing or entry.missing
            selection = Selection(label=label, drop=drop, missing=missing)
            return select(str(self), entry.read(), selection, keep_gaps)
        assert self.uci
        download = uci.fetch(self.uci)
        frame = download.read()
        label = self.label or (download.targets[0] if len(download.targets) == 1 else None)
        kept = [
            column
            for column in frame
            if column in download.features or column.lower() == str(label).lower()
        ]
        data = select(str(self), frame[kept], self.model_copy(update={"label": label}), keep_gaps)
        targets = f"UCI's targets are {', '.join(download.targets) or 'not given'}"
        return replace(data, notes=(f"classes from {label}" if label else targets, *data.notes))


def load_dataset(name: str, *, seed: int = 0, **options: Any) -> Dataset:
    """Load a dataset by its catalogue name or as `uci:ID`. The options are a config's.

    >>> wholesale = load_dataset("wholesale", drop="region")
    >>> wholesale.X.shape, sorted(wholesale.class_sizes)
    ((440, 6), [142, 298])
    """
    return checked(Source, {"name": name, **options}).load(seed)
