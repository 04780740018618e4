"""The tables that a paper may have meant by a dataset's name."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fuzzbench.data import catalogue
from fuzzbench.data.dataset import Dataset
from fuzzbench.errors import InputError
from fuzzbench.experiments.config import DatasetEntry

MAX_DROPS = 60  # With more features, dropping one hardly moves a score, and only adds chances.
_TREATMENTS = ("drop", "mean", "median")


@dataclass(frozen=True)
class Variant:
    entry: DatasetEntry
    data: Dataset
    words: str
    # The log of how many alternatives were open to the choices made. The less, the likelier.
    licence: float


def copies_of(entry: DatasetEntry) -> list[DatasetEntry]:
    """The whole files of its family, without the choices that a named variant makes."""
    if entry.mixture:
        return []
    if not entry.entry:
        return [entry.model_copy(update={"missing": None})]
    known, base = catalogue.entries(), entry.entry.variant_of or entry.name or ""
    family = [
        n
        for n, e in known.items()
        if e.family and e.family == known[base].family and not e.variant_of
    ]
    label = {"label": entry.label} if entry.label else {}
    return [
        DatasetEntry.model_validate({"name": n} | label) for n in dict.fromkeys([base, *family])
    ]


def variants_of(entry: DatasetEntry, stated: Dataset) -> Iterator[Variant]:
    """As stated, and then each copy, less one column or none, with each treatment of its gaps."""
    yield Variant(entry, stated, "as stated", 0.0)
    copies, seen = copies_of(entry), {stated.checksum}
    for copy in copies:
        whole = copy.load(keep_gaps=True)
        gappy = set(np.array(whole.features)[np.isnan(whole.X).any(axis=0)])
        droppable = [name for name in whole.features if "=" not in name]
        droppable = droppable if 1 < len(whole.features) <= MAX_DROPS else []
        for dropped in ([], *([name] for name in droppable)):
            treatments = _TREATMENTS if gappy.difference(dropped) else (None,)
            for missing in treatments:
                changes = {"drop": (*copy.drop, *dropped), "missing": missing}
                variant = copy.model_copy(update={key: v for key, v in changes.items() if v})
                try:
                    data = variant.load()
                except InputError:  # Such as a column that the entry also names.
                    continue
                if data.checksum not in seen:
                    seen.add(data.checksum)
                    words = [Path(str(copy)).name, *(f"without {name}" for name in dropped)]
                    words += [f"gaps: {missing}"] * bool(missing)
                    choices = len(copies) * len(treatments) * (len(droppable) if dropped else 1)
                    yield Variant(variant, data, ", ".join(words), math.log(1 + choices))
