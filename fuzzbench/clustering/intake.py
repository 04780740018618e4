"""The first pass over a large table: its numbers go to a spool, and its statistics are taken."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

import numpy as np

from fuzzbench.algorithms.parts.moments import Moments
from fuzzbench.algorithms.scattered.parts import Block
from fuzzbench.algorithms.scattered.spool import Spool
from fuzzbench.algorithms.sizes.limits import Amount
from fuzzbench.clustering.request import ClusterRequest
from fuzzbench.clustering.sizes import amount_of
from fuzzbench.data import recipe as recipes
from fuzzbench.data.asides import share_equal
from fuzzbench.data.columns import Prepared, prepare, prepare_as
from fuzzbench.data.numbers import read_numbers
from fuzzbench.data.options import Selection
from fuzzbench.data.recipe import Recipe
from fuzzbench.data.roles import CLASSES
from fuzzbench.data.scaling import Scale, Scaling
from fuzzbench.data.table import DataTable, joined
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats

_MAX_NOTES, _GLIMPSE_ROWS, _MAX_GLIMPSES = 5, 40, 500


@dataclass
class Intake:
    """The spool holds raw features, with NaN for gaps, and then any weight."""

    spool: Spool
    request: ClusterRequest
    first: Prepared = field(init=False)  # Its recipe and its roles stand for the whole table's.
    used: list[tuple[int, Any]] = field(default_factory=list)  # Each table's length and its bits.
    notes: list[str] = field(default_factory=list)
    amount: Amount = field(default_factory=lambda: Amount(0.0, True, True))
    _least: Any = np.inf
    _most: Any = -np.inf
    _sums: Any = 0.0
    _counts: Any = 0

    def read(self, tables: Iterable[DataTable], selection: Selection, categories: Any) -> None:
        glimpses: list[DataTable] = []
        waiting = None  # The newest table is held back, in case it ends in a row of totals.
        for table in tables:
            if waiting is None:
                self.first = self._decide(table, selection, categories)
            else:
                self._store(waiting)
            waiting = self._prepare(table, selection)
            if (
                len(glimpses) < _MAX_GLIMPSES
                and table.cells.schema == self.first.table.cells.schema
            ):
                some = np.arange(0, len(table), -(-len(table) // _GLIMPSE_ROWS))
                glimpses.append(replace(table, cells=table.cells.take(some), rows=table.rows[some]))
        assert waiting
        self._store(waiting if selection.keep_totals else self._without_totals(waiting))
        if not self.spool.starts[-1]:
            raise InputError(f"every row of {self.first.table.name} would be dropped")
        self._features = np.arange(len(self.first.recipe.features))
        if len(glimpses) > 1 and self.first.table.headings is None:
            self._find_classes(joined(glimpses), selection)

    def _decide(self, table: DataTable, selection: Selection, categories: Any) -> Prepared:
        lenient = selection.model_copy(update={"missing": None, "label": None})
        if label := table.find_one(selection.label):
            lenient = lenient.model_copy(update={"drop": (*selection.drop, label)})
        first = prepare(table, lenient, keep_gaps=True)
        weight = table.find_one(self.request.weight)
        asked = table.find((*selection.columns, *selection.categorical))
        columns = [categories.get(c.name, c) for c in first.recipe.columns]
        columns = [c for c in columns if c.name != weight or weight in asked]
        if not columns:
            raise InputError(f"{table.name} has no column to cluster but the weight")
        recipe = Recipe(columns=tuple(columns), decimal=first.recipe.decimal)
        marks = {name: why for name, why in ((label, CLASSES), (weight, "the weight")) if name}
        return replace(
            first, recipe=recipe, weight=weight, carried=first.carried | marks, label=None
        )

    def _prepare(self, table: DataTable, selection: Selection) -> Prepared:
        first = self.first
        for name in (name for name, why in first.carried.items() if why == "empty"):
            if read_numbers(table.cells[name]).share >= 0.5:
                raise InputError(
                    f"column {name} is empty at the top of {first.table.name}, but has numbers "
                    "further down; name it with --columns or --ignore"
                )
        if table.name == first.table.name:
            table = replace(table, decimal=table.decimal or first.recipe.decimal)
        return prepare_as(table, first.recipe, selection, None, first.weight, in_part=True)

    def _without_totals(self, last: Prepared) -> Prepared:
        X = last.data.X
        if not (len(X) and last.used[-1] and X.shape[1] > 1):
            return last
        n_read = len(last.used) + sum(length for length, _ in self.used)
        dropped = 1 - (self.spool.starts[-1] + len(X)) / n_read  # The totals count those rows too.
        if share_equal(X[-1], self._sums + np.nansum(X[:-1], axis=0), min(3 * dropped, 0.5)) <= 0.5:
            return last
        notes = [*last.row_notes, f"without row {last.table.rows[-1]}, taken for totals"]
        data, used = replace(last.data, X=X[:-1]), np.r_[last.used[:-1], False]
        weights = None if last.weights is None else last.weights[:-1]
        return replace(last, data=data, used=used, weights=weights, row_notes=notes)

    def _store(self, part: Prepared) -> None:
        X = part.data.X
        self.used.append((len(part.used), np.packbits(part.used)))
        where = "" if part.table.name == self.first.table.name else f"in {part.table.name}, "
        self.notes += [where + note for note in part.row_notes]
        if len(self.notes) > _MAX_NOTES:
            self.notes[_MAX_NOTES:] = ["and likewise further on"]
        if len(X):
            self.spool.append(X if part.weights is None else np.c_[X, part.weights])
            self.amount += amount_of(part)
            self._least = np.fmin(self._least, np.fmin.reduce(X))
            self._most = np.fmax(self._most, np.fmax.reduce(X))
            gaps = np.isnan(X)
            self._sums += np.where(gaps, 0.0, X).sum(axis=0) if gaps.any() else X.sum(axis=0)
            self._counts += len(X) - gaps.sum(axis=0) if gaps.any() else np.full(X.shape[1], len(X))

    def _find_classes(self, glimpse: DataTable, selection: Selection) -> None:
        """In a file sorted by class, the first rows cannot show that a nameless column is one."""
        first = self.first
        roles = prepare(
            glimpse, selection.model_copy(update={"missing": None}), keep_gaps=True
        ).carried
        kept = [column for column in first.recipe.columns if roles.get(column.name) != CLASSES]
        if kept and len(kept) < len(first.recipe.columns):
            recipe = first.recipe.model_copy(update={"columns": tuple(kept)})
            self._features = np.isin(first.recipe.features, recipe.features).nonzero()[0]
            found = {name: why for name, why in roles.items() if why == CLASSES}
            self.first = replace(first, recipe=recipe, carried=first.carried | found)

    def settle(self, scale: Scale, missing: str | None) -> Scaling:
        """Work out the whole table's scaling, and have the spool give scaled rows from now on."""
        features, n_rows = self._features, self.spool.starts[-1]
        self.means = self._fills = (self._sums / np.maximum(self._counts, 1))[features]
        self._has_gaps = bool((gappy := self._counts[features] < n_rows).any())
        if missing == "median":
            self._fills = self.means.copy()
            for place in gappy.nonzero()[0]:
                parts = (
                    self.spool.stored(n)[:, features[place]].copy() for n in range(len(self.spool))
                )
                self._fills[place] = np.nanmedian(np.concatenate(list(parts)), overwrite_input=True)
        scaling = Scaling.of(
            np.array([self._least, self._most])[:, features],
            "none" if scale == "none" else "minmax",
        )
        if scale == "zscore":
            unit = (
                scaling.apply(self.raw(self.spool.stored(n))[0]) for n in range(len(self.spool))
            )
            whole = reduce(operator.add, map(Moments.of_points, unit))
            scaling = scaling.standardised(whole.mean, np.sqrt(whole.squares / whole.count))

        def to_block(stored: Floats) -> Block:
            X, weights = self.raw(stored)
            return scaling.apply(X), weights

        self.spool.to_block = to_block
        return scaling

    def raw(self, stored: Floats) -> Block:
        X = (
            stored
            if stored.shape[1] == len(self._features)
            else stored.take(self._features, axis=1)
        )
        X = np.where(np.isnan(X), self._fills, X) if self._has_gaps else X
        return X, stored[:, -1].copy() if self.first.weight else None


def all_categories(
    tables: Iterable[DataTable], selection: Selection
) -> dict[str, recipes.Ingredient]:
    found: dict[str, dict[str, None]] = {}
    for table in tables:
        for name in table.find(selection.categorical):
            own = found.setdefault(name, {})
            own |= dict.fromkeys(recipes.categories_of(table.cells[name])[1])
            recipes.of_categories(name, own)
    return {name: recipes.of_categories(name, own) for name, own in found.items()}
