"""How a table's columns become a matrix. A saved model keeps this, to treat new rows alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fuzzbench.data.numbers import Floats, Numbers
from fuzzbench.data.table import DataTable, Mask, as_text, folded
from fuzzbench.errors import InputError
from fuzzbench.schema import Strict

MAX_CATEGORIES, MAX_VALUES = 1000, 500_000_000


class Ingredient(Strict):
    """A column of numbers, or of `categories`, each of which becomes a feature of 0 or 1."""

    name: str
    categories: tuple[str, ...] | None = None

    @property
    def features(self) -> list[str]:
        if self.categories is None:
            return [self.name]
        return [f"{self.name}={category}" for category in self.categories]


class Recipe(Strict):
    columns: tuple[Ingredient, ...]
    decimal: Literal[".", ","] | None = None

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(feature for column in self.columns for feature in column.features)


def categories_of(cells: pa.ChunkedArray) -> tuple[NDArray[np.int64], list[str]]:
    """Each cell's category, or -1 for a gap, and the categories in the order in which they come.

    NA and None can be real categories, so only an empty cell or ? is a gap.
    """
    coded = pc.dictionary_encode(as_text(cells).combine_chunks())
    texts = [text.strip() for text in coded.dictionary.to_pylist()]
    names = list(dict.fromkeys(text for text in texts if text not in ("", "?")))
    places = {name: index for index, name in enumerate(names)}
    codes = np.array([places.get(text, -1) for text in texts], dtype=np.int64)
    return codes[coded.indices.to_numpy()], names


def categorical(table: DataTable, name: str, records: Mask) -> Ingredient:
    return of_categories(name, categories_of(table.cells[name].filter(records))[1])


def of_categories(name: str, texts: Iterable[str]) -> Ingredient:
    spellings = {folded(text): text for text in texts}
    if not 0 < len(spellings) <= MAX_CATEGORIES:
        raise InputError(
            f"{name} has {len(spellings):,} categories; it needs from 1 to {MAX_CATEGORIES:,}"
        )
    return Ingredient(name=name, categories=tuple(spellings[key] for key in sorted(spellings)))


@dataclass(frozen=True)
class Holes:
    """The cells of a column that gave no value."""

    column: str
    gaps: Mask
    strays: Mask
    wanted: str = "a number"


def make_matrix(
    recipe: Recipe,
    names: Sequence[str],
    table: DataTable,
    numbers: dict[str, Numbers],
    records: Mask,
) -> tuple[Floats, list[Holes]]:
    """A row for each of the table's, with NaN in its holes. It has the columns under `names`."""
    n_features = len(recipe.features)
    if len(table) * n_features > MAX_VALUES:
        raise InputError(
            f"{len(table):,} rows of {n_features:,} features are more than {MAX_VALUES:,} values"
        )
    # Columns are filled one by one, so they lie in memory that way until the end.
    by_feature, holes, start = np.empty((n_features, len(table))), [], 0
    for ingredient, name in zip(recipe.columns, names, strict=True):
        block = by_feature[start : start + len(ingredient.features)]
        start += len(block)
        if ingredient.categories is None:
            block[0] = checked_values(table, name, numbers[name])
            holes.append(number_holes(name, numbers[name], records))
            continue
        codes, found = categories_of(table.cells[name])
        known = {folded(text): index for index, text in enumerate(ingredient.categories)}
        places = np.array([*(known.get(folded(text), -2) for text in found), -1])[codes]
        block[:] = np.where(places < 0, np.nan, places == np.arange(len(block))[:, None])
        gaps, strays = (records & (places == code) for code in (-1, -2))
        holes.append(Holes(name, gaps, strays, "a category that the model knows"))
    return np.ascontiguousarray(by_feature.T), holes


def checked_values(table: DataTable, name: str, column: Numbers) -> Floats:
    if column.doubt:
        raise InputError(f"column {name} of {table.name} {column.doubt}")
    return column.values


def number_holes(name: str, column: Numbers, records: Mask) -> Holes:
    return Holes(name, column.gaps & records, column.strays & records)


def describe_holes(table: DataTable, holes: Sequence[Holes]) -> str | None:
    """Their count and their places, or None if there are none."""
    count = sum(int(one.gaps.sum() + one.strays.sum()) for one in holes)
    places = [
        f"{one.column} is not {one.wanted} in {table.places(one.strays, one.column)}"
        for one in holes
        if one.strays.any()
    ]
    places += [f"{one.column} in {table.places(one.gaps)}" for one in holes if one.gaps.any()]
    more = [f"and {len(places) - 8} more columns"] * (len(places) > 8)
    return (
        f"{count:,} missing value{'s' * (count > 1)}: {'; '.join(places[:8] + more)}"
        if count
        else None
    )
