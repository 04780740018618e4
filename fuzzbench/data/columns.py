"""From a table to a dataset: choosing its rows and columns, and dealing with its gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from fuzzbench.data import recipe as recipes
from fuzzbench.data.asides import find_asides
from fuzzbench.data.choice import NOT_CHOSEN, Choice, choose_columns, listed_with_reasons
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.numbers import Floats, NumberReader
from fuzzbench.data.options import Missing, Selection
from fuzzbench.data.recipe import Holes, Ingredient, Recipe
from fuzzbench.data.roles import guess_roles
from fuzzbench.data.table import DataTable, Mask
from fuzzbench.errors import InputError


@dataclass(frozen=True)
class Prepared:
    """A dataset, with all that ties it to its table."""

    table: DataTable
    data: Dataset
    used: Mask  # The table's rows that are in `data`.
    recipe: Recipe
    weight: str | None
    weights: Floats | None
    row_notes: list[str]  # Which rows were left out or filled in.
    carried: dict[str, str]  # By column, why it is no feature.
    label: str | None = None
    suspects: dict[str, str] = field(default_factory=dict)  # Features that may be none.


class _Preparation:
    def __init__(
        self, table: DataTable, keep_totals: bool, learnt: str | None = None, in_part: bool = False
    ) -> None:
        self.in_part = in_part
        reader = NumberReader(table, learnt)
        self.table, self.decimal = table, reader.decimal
        self.numbers = {name: reader[name] for name in table.names}
        self.used = np.ones(len(table), dtype=bool)
        self.notes: list[str] = []
        for kind, rows in find_asides(table, self.numbers, keep_totals).items():
            self.used &= ~rows
            self.notes.append(f"without {table.places(rows)}, taken for {kind}")

    def recipe(self, choice: Choice) -> Recipe:
        columns = []
        for name in choice.features:
            if name in choice.categorical:
                columns.append(recipes.categorical(self.table, name, self.used))
            elif self.numbers[name].is_numeric:
                columns.append(Ingredient(name=name))
            else:
                raise InputError(f"column {name} does not hold numbers; give --categorical {name}")
        return Recipe(columns=tuple(columns), decimal=self.decimal)  # type: ignore[arg-type]

    def matrix(
        self,
        recipe: Recipe,
        names: Sequence[str],
        weight: str | None,
        missing: Missing | None,
        fills: Floats | None = None,
        more_holes: Sequence[Holes] = (),
        keep_gaps: bool = False,
    ) -> tuple[Floats, Floats | None]:
        """The features and the weights of the rows that stay. `fills` are by default X's own."""
        table = self.table
        X, holes = recipes.make_matrix(recipe, names, table, self.numbers, self.used)
        unfillable = list(more_holes)
        if weight:
            unfillable.append(recipes.number_holes(weight, self.numbers[weight], self.used))
        if missing == "drop":
            self._drop(holes + unfillable)
        elif trouble := recipes.describe_holes(table, unfillable):
            raise InputError(f"{table.name} has {trouble}; fill them in, or give --missing drop")
        X = X if self.used.all() else X[self.used]
        trouble = None if missing == "drop" else recipes.describe_holes(table, holes)
        if trouble and missing is None and not keep_gaps:
            raise InputError(
                f"{table.name} has {'at least ' * self.in_part}{trouble}. Give --missing drop, "
                "mean or median, or leave a column out with --ignore"
            )
        if missing in ("mean", "median"):
            if not self.in_part:
                fills = _fills(X, recipe.features, missing) if fills is None else fills
                np.copyto(X, fills, where=np.isnan(X))
            self.notes += [f"with the column's {missing} for {trouble}"] * bool(trouble)
        return X, self._weights(weight) if weight else None

    def _drop(self, holes: Sequence[Holes]) -> None:
        if trouble := recipes.describe_holes(self.table, holes):
            holed = np.logical_or.reduce([one.gaps | one.strays for one in holes])
            self.used &= ~holed
            if not (self.used.any() or self.in_part):
                raise InputError(f"every row of {self.table.name} would be dropped, for {trouble}")
            count = int(holed.sum())
            self.notes.append(f"without {count:,} row{'s' * (count > 1)}, for {trouble}")

    def _weights(self, name: str) -> Floats:
        weights = recipes.checked_values(self.table, name, self.numbers[name])
        if (negative := self.used & (weights < 0)).any():
            raise InputError(
                f"the weight {name} is negative in {self.table.places(negative, name)}"
            )
        if not (weights[self.used].any() or self.in_part):
            raise InputError(f"the weight {name} is zero in every row")
        return weights[self.used]


def _fills(X: Floats, features: Sequence[str], missing: str) -> Floats:
    if (empty := np.isnan(X).all(axis=0)).any():
        raise InputError(f"{features[int(empty.argmax())]} has no number to take a {missing} of")
    return np.array([(np.nanmean if missing == "mean" else np.nanmedian)(x) for x in X.T])


def prepare(
    table: DataTable, selection: Selection, weight: str | None = None, keep_gaps: bool = False
) -> Prepared:
    """`keep_gaps` lets NaN through, unless the selection says what to do."""
    label, weight = table.find_one(selection.label), table.find_one(weight)
    work = _Preparation(table, selection.keep_totals)
    roles = guess_roles(table, work.numbers, work.used)
    choice = choose_columns(table, selection, roles, label, weight)
    recipe = work.recipe(choice)
    label_holes = []
    if label:
        gaps = work.used & (recipes.categories_of(table.cells[label])[0] < 0)
        label_holes.append(Holes(label, gaps, gaps & False))
    X, weights = work.matrix(
        recipe, choice.features, weight, selection.missing, None, label_holes, keep_gaps
    )
    classes: tuple[str, ...] = ()
    label, y = choice.label, None
    if label:
        codes, names = recipes.categories_of(table.cells[label].filter(work.used))
        # A label that was only guessed must not cost any rows.
        label, y, classes = (label, codes, tuple(names)) if codes.min() >= 0 else (None, None, ())
    notes = _column_notes(table, choice.carried, label) + work.notes
    data = Dataset(table.name, X, recipe.features, y, classes, tuple(notes))
    return Prepared(
        table, data, work.used, recipe, weight, weights, work.notes, choice.carried, label,
        choice.suspects,
    )  # fmt: skip


def _column_notes(table: DataTable, carried: dict[str, str], label: str | None) -> list[str]:
    others = {name: why for name, why in carried.items() if name != label and why != NOT_CHOSEN}
    if table.curated:
        notes, left_out = [] if label else list(table.notes), ", ".join(others)
    else:
        notes, left_out = [f"classes from {label}"] * bool(label), listed_with_reasons(others)
    return notes + [f"without {left_out}"] * bool(others)


def prepare_as(
    table: DataTable,
    recipe: Recipe,
    selection: Selection,
    fills: Floats | None,
    weight: str | None,
    in_part: bool = False,
) -> Prepared:
    """Treat a new table as an earlier one was, finding the columns by name.

    A table that is `in_part` of a larger one keeps the gaps that are to be filled.
    """
    found = [table.named(column.name) for column in recipe.columns]
    if lacking := [c.name for c, name in zip(recipe.columns, found, strict=True) if name is None]:
        raise InputError(
            f"{table.name} lacks the model's columns {', '.join(lacking[:20])}; "
            f"it has {', '.join(table.names[:20])}"
        )
    names, weight = list(filter(None, found)), table.find_one(weight)
    work = _Preparation(table, selection.keep_totals, recipe.decimal, in_part)
    X, weights = work.matrix(recipe, names, weight, selection.missing, fills)
    data = Dataset(table.name, X, recipe.features, notes=tuple(work.notes))
    taken = set(names)
    carried = {name: "not in the model" for name in table.names if name not in taken}
    return Prepared(table, data, work.used, recipe, weight, weights, work.notes, carried)
