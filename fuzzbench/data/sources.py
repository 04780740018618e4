"""Where a dataset comes from: the catalogue, a file, UCI or a generator."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
from pydantic import PositiveInt, field_validator, model_validator

from fuzzbench.data import catalogue, uci
from fuzzbench.data.columns import Prepared, prepare
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.gaussians import Mixture
from fuzzbench.data.options import Reading, Selection
from fuzzbench.data.readers import read_table
from fuzzbench.data.readers.content import STANDARD_INPUT, display_name
from fuzzbench.data.table import DataTable
from fuzzbench.data.writers import Output
from fuzzbench.errors import UnavailableError
from fuzzbench.schema import PlacedError, checked


def origin_of(name: str | os.PathLike[str], folder: Path = Path()) -> dict[str, str]:
    """The key under which a bare name belongs. A real file wins over the catalogue."""
    text = os.fspath(name)
    if text.lower().startswith("uci:"):
        return {"uci": text[4:]}
    like_a_path = text == STANDARD_INPUT or bool(set(text) & set("./\\")) or text is not name
    return {"path" if like_a_path or os.path.isfile(folder / text) else "name": text}  # noqa: PTH113


class Source(Selection, Reading):
    """A dataset as a config describes it. Text alone is a catalogue name, `uci:ID` or a path."""

    name: str | None = None
    path: str | None = None
    uci: PositiveInt | None = None
    gaussians: Mixture | None = None
    rows: PositiveInt | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if isinstance(given, str):
            return origin_of(given)
        if isinstance(given, dict) and str(given.get("name")).lower().startswith("uci:"):
            return {**given, "name": None} | origin_of(given["name"])
        return given

    @field_validator("name")
    @classmethod
    def _is_known(cls, name: str | None) -> str | None:
        return None if name is None else catalogue.canonical(name)

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if [self.name, self.path, self.uci, self.gaussians].count(None) != 3:
            raise ValueError("a dataset needs exactly one of name, path, uci and gaussians")
        if self.mixture is None and self.rows:
            raise ValueError("only a generated dataset can be given its number of rows")
        if not self.path and (options := self.model_fields_set & set(Reading.model_fields)):
            raise PlacedError(f"{min(options)} applies only to a file", min(options))
        return self

    @property
    def entry(self) -> catalogue.Entry | None:
        return catalogue.entries()[self.name] if self.name else None

    @property
    def mixture(self) -> Mixture | None:
        mixture = self.entry.gaussians if self.entry else self.gaussians
        return mixture.resized(self.rows) if mixture and self.rows else mixture

    def __str__(self) -> str:
        if self.path:
            return display_name(self.path)
        return self.name or (f"uci:{self.uci}" if self.uci else "gaussians")

    def table(self, seed: int = 0) -> DataTable:
        """`seed` chooses the draw of a generated dataset."""
        if self.path:
            return read_table(self.path, self)
        if self.uci:
            return uci.fetch(self.uci).table(str(self))
        if mixture := self.mixture:
            data = mixture.draw(str(self), seed)
            classes = pa.array(data.classes).take(data.y)
            columns = [*map(pa.array, np.ascontiguousarray(data.X.T)), classes]
            table = DataTable.of(str(self), columns, [*data.features, "class"])
            return replace(table, label="class", curated=True)
        assert self.entry
        return self._external_table() if self.entry.external else self.entry.table(str(self))

    def _external_table(self) -> DataTable:
        assert self.entry and self.entry.uci
        for file in sorted(Path().glob(f"{self.name}.*")):
            return read_table(str(file), Reading())
        if not uci.cache_path(self.entry.uci).is_file():
            raise UnavailableError(
                f"{self.name} is not bundled; put {self.name}.csv in the working folder, or run "
                f"`fuzzbench data fetch uci:{self.entry.uci}`"
            )
        return uci.fetch(self.entry.uci).table(str(self))

    @property
    def selection(self) -> Selection:
        """The user's, with what a variant in the catalogue does about gaps."""
        variants = self.entry and self.entry.missing
        return self.model_copy(update={"missing": self.missing or variants})

    def prepare(self, seed: int = 0, *, keep_gaps: bool = False) -> Prepared:
        return prepare(self.table(seed), self.selection, keep_gaps=keep_gaps)

    def output(self, seed: int = 0) -> Output:
        """The rows to export. A variant in the catalogue has only its own rows and columns."""
        table = self.table(seed)
        if not (self.entry and self.entry.variant_of):
            return Output([table.cells], table.names, from_text=table.sep is not None)
        cells = table.cells.drop_columns(list(self.entry.drop)).filter(self.prepare().used)
        return Output([cells], cells.column_names)

    def load(self, seed: int = 0, *, keep_gaps: bool = False) -> Dataset:
        """`keep_gaps` lets NaN through."""
        if (mixture := self.mixture) and not self.model_fields_set & set(Selection.model_fields):
            return mixture.draw(str(self), seed)
        return self.prepare(seed, keep_gaps=keep_gaps).data


def source_of(name: str | os.PathLike[str], **options: Any) -> Source:
    return checked(Source, origin_of(name) | options)


def load_dataset(name: str | os.PathLike[str], *, seed: int = 0, **options: Any) -> Dataset:
    """Load a file, a catalogue name or `uci:ID`. The options are a config's.

    >>> wholesale = load_dataset("wholesale", drop="region")
    >>> wholesale.X.shape, sorted(wholesale.class_sizes)
    ((440, 6), [142, 298])
    """
    return source_of(name, **options).load(seed)
