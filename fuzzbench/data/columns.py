"""From a table to a dataset: choosing its rows and columns, and dealing with its gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from fuzzbench.data import recipe as recipes
from fuzzbench.data.asides import find_asides
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.numbers import Floats, NumberReader
from fuzzbench.data.options import Missing, Selection
from fuzzbench.data.recipe import Holes, Ingredient, Recipe
from fuzzbench.data.roles import CLASSES, guess_roles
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
    def __init__(self, table: DataTable, keep_totals: bool, learnt: str | None = None) -> None:
        reader = NumberReader(table, learnt)
        self.table, self.decimal = table, reader.decimal
        self.numbers = {name: reader[name] for name in table.names}
        self.used = np.ones(len(table), dtype=bool)
        self.notes: list[str] = []
        for kind, rows in find_asides(table, self.numbers, keep_totals).items():
            self.used &= ~rows
            self.notes.append(f"without {table.places(rows)}, taken for {kind}")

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
                f"{table.name} has {trouble}. Give --missing drop, mean or median, or leave a "
                "column out with --ignore"
            )
        if missing in ("mean", "median"):
            fills = _fills(X, recipe.features, missing) if fills is None else fills
            np.copyto(X, fills, where=np.isnan(X))
            self.notes += [f"with the column's {missing} for {trouble}"] * bool(trouble)
        return X, self._weights(weight) if weight else None

    def _drop(self, holes: Sequence[Holes]) -> None:
        if trouble := recipes.describe_holes(self.table, holes):
            holed = np.logical_or.reduce([one.gaps | one.strays for one in holes])
            self.used &= ~holed
            if not self.used.any():
                raise InputError(f"every row of {self.table.name} would be dropped, for {trouble}")
            count = int(holed.sum())
            self.notes.append(f"without {count:,} row{'s' * (count > 1)}, for {trouble}")

    def _weights(self, name: str) -> Floats:
        weights = recipes.checked_values(self.table, name, self.numbers[name])
        if (negative := self.used & (weights < 0)).any():
            raise InputError(
                f"the weight {name} is negative in {self.table.places(negative, name)}"
            )
        if not weights[self.used].any():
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
    chosen, ignored = table.find(selection.columns), table.find(selection.drop)
    as_categories = table.find(selection.categorical)
    _check_one_use({"clustered": chosen + as_categories, "ignored": ignored})
    _check_one_use({"clustered": chosen + as_categories, "the label": [label] if label else []})
    work = _Preparation(table, selection.keep_totals)
    roles = guess_roles(table, work.numbers, work.used)
    carried = dict.fromkeys(table.names, "not chosen") if chosen else roles.carried.copy()
    carried |= dict.fromkeys(ignored, "ignored")
    carried |= {name: why for name, why in ((weight, "the weight"), (label, CLASSES)) if name}
    wanted = {*chosen, *as_categories}
    names = [name for name in table.names if name not in carried or name in wanted]
    carried = {name: carried[name] for name in table.names if name in carried.keys() - wanted}
    if not names:
        reasons = ", ".join(f"{name} ({why})" for name, why in list(carried.items())[:20])
        raise InputError(
            f"{table.name} has no column to cluster: {reasons}. Name some with --columns or "
            "--categorical, or check --sep"
        )
    for name in set(chosen).difference(as_categories):
        if not work.numbers[name].is_numeric:
            raise InputError(f"column {name} does not hold numbers; give --categorical {name}")
    ingredients = (
        recipes.categorical(table, name, work.used)
        if name in as_categories
        else Ingredient(name=name)
        for name in names
    )
    recipe = Recipe(columns=tuple(ingredients), decimal=work.decimal)  # type: ignore[arg-type]
    label_holes = []
    if label:
        gaps = work.used & (recipes.categories_of(table.cells[label])[0] < 0)
        label_holes.append(Holes(label, gaps, gaps & False))
    X, weights = work.matrix(
        recipe, names, weight, selection.missing, more_holes=label_holes, keep_gaps=keep_gaps
    )
    likely = [
        n for n, why in roles.carried.items() if why == CLASSES and n in carried.keys() - ignored
    ]
    label = label or (
        table.label if table.label in likely else likely[0] if len(likely) == 1 else None
    )
    y, classes = (
        recipes.categories_of(table.cells[label].filter(work.used)) if label else (None, [])
    )
    if y is not None and (y < 0).any():  # A label that was only guessed must not cost any rows.
        y, classes, label = None, [], None
    notes = [f"classes from {label}"] * bool(label and not table.curated)
    notes += table.notes * (table.curated and not label)
    others = {name: why for name, why in carried.items() if name != label and why != "not chosen"}
    if table.curated and others:
        notes.append(f"without {', '.join(others)}")
    elif others:
        notes.append(f"without {listed_with_reasons(others)}")
    data = Dataset(table.name, X, recipe.features, y, tuple(classes), (*notes, *work.notes))
    suspects = {n: why for n, why in roles.suspects.items() if n not in carried and n not in wanted}
    return Prepared(
        table, data, work.used, recipe, weight, weights, work.notes, carried, label, suspects
    )


def prepare_as(
    table: DataTable,
    recipe: Recipe,
    selection: Selection,
    fills: Floats | None,
    weight: str | None,
) -> Prepared:
    """Treat a new table as an earlier one was, finding the columns by name."""
    found = [table.named(column.name) for column in recipe.columns]
    if lacking := [c.name for c, name in zip(recipe.columns, found, strict=True) if name is None]:
        raise InputError(
            f"{table.name} lacks the model's columns {', '.join(lacking[:20])}; "
            f"it has {', '.join(table.names[:20])}"
        )
    names, weight = list(filter(None, found)), table.find_one(weight)
    work = _Preparation(table, selection.keep_totals, recipe.decimal)
    X, weights = work.matrix(recipe, names, weight, selection.missing, fills)
    data = Dataset(table.name, X, recipe.features, notes=tuple(work.notes))
    carried = dict.fromkeys([n for n in table.names if n not in set(names)], "not in the model")
    return Prepared(table, data, work.used, recipe, weight, weights, work.notes, carried)


def listed_with_reasons(reasons: dict[str, str], most: int = 30) -> str:
    shown = [f"{name} ({why})" for name, why in list(reasons.items())[:most]]
    return ", ".join(shown) + f" and {len(reasons) - most:,} more" * (len(reasons) > most)


def _check_one_use(uses: dict[str, list[str]]) -> None:
    for (one, some), (other, more) in combinations(uses.items(), 2):
        if both := set(some) & set(more):
            raise InputError(f"column {min(both)} cannot be both {one} and {other}")
