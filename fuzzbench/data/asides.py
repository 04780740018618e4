"""Rows of a table that are not records: totals, a row of units, and footnotes."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fuzzbench.data.numbers import Floats, Numbers
from fuzzbench.data.table import DataTable, Mask, as_text

_TOTAL = r"(?:grand |sub-? ?)?totals?|totale|totaal|sum|summe|gesamt|suma|somme|итого|合计|合計"
_SUMMARY = rf"(?i)^\W*(?:{_TOTAL}|average|avg|mean|median|overall)\W*$"
_MENTIONS_TOTAL = rf"(?i)(?:^|\s)(?:{_TOTAL})(?:$|[\s:])"
_FOOTNOTE = r"(?i)\W|(?:sources?|notes?)\b"
_FEW = 10  # How many rows at the foot of a table can be asides.


def find_asides(
    table: DataTable, numbers: dict[str, Numbers], keep_totals: bool
) -> dict[str, Mask]:
    """The rows of each kind of aside that the table has."""
    numeric = [column for column in numbers.values() if column.is_numeric]
    if table.curated or len(table) < 3 or not numeric:
        return {}
    asides = {"units": _units(table, numbers), "a footnote": _footnotes(table, numbers)}
    if not keep_totals:
        asides["totals"] = _totals(table, numbers, ~asides["units"] & ~asides["a footnote"])
    return {kind: rows for kind, rows in asides.items() if rows.any()}


def _cells(table: DataTable, index: int) -> list[str]:
    return [as_text(column)[0].as_py().strip() for column in table.cells.slice(index, 1).columns]


def _units(table: DataTable, numbers: dict[str, Numbers]) -> Mask:
    """A first row with words over the numbers, and nothing but brackets over the text."""
    units = np.zeros(len(table), dtype=bool)
    if table.headings and all(np.isnan(column.values[0]) for column in numbers.values()):
        row = zip(_cells(table, 0), numbers.values(), strict=True)
        words = [(cell, column.is_numeric) for cell, column in row if not column.gaps[0]]
        units[0] = any(numeric for _, numeric in words) and all(
            numeric or cell[0] in "([" for cell, numeric in words
        )
    return units


def _footnotes(table: DataTable, numbers: dict[str, Numbers]) -> Mask:
    """Lone cells of text at the foot, which are set apart or start as a note does."""
    notes = np.zeros(len(table), dtype=bool)
    for index in range(len(table) - 1, max(len(table) - 1 - _FEW, 0), -1):
        if len(numbers) < 2 or not all(np.isnan(one.values[index]) for one in numbers.values()):
            break
        first, *others = _cells(table, index)
        if any(others):
            break
        if table.rows[index] - table.rows[index - 1] > 1 or re.match(_FOOTNOTE, first):
            notes[index:] = True
    return notes


def _totals(table: DataTable, numbers: dict[str, Numbers], records: Mask) -> Mask:
    """A word alone is not enough inside the table, since a customer may be called Total."""
    mentions, titled = np.zeros((2, len(table)), dtype=bool)
    for name, column in numbers.items():
        cells = table.cells[name]
        if pa.types.is_string(cells.type) and column.strays.any():
            mentions |= pc.match_substring_regex(cells, _MENTIONS_TOTAL).fill_null(False).to_numpy()
            summary = pc.match_substring_regex(cells, _SUMMARY).fill_null(False).to_numpy()
            words = cells.filter(summary)
            if len(pc.unique(words)) == len(words):  # A word that repeats is a category.
                titled |= summary
    columns = [column.values for column in numbers.values() if column.is_numeric]
    totals, indices = np.zeros(len(table), dtype=bool), records.nonzero()[0]
    for index in indices[: -_FEW - 1 : -1]:
        if not titled[index]:
            break
        totals[index] = True
    totals |= _subtotals(columns, mentions & records & ~totals, records)
    for index in indices[[0, -1]] if len(indices) > 3 else ():
        others = records & ~totals
        others[index] = False
        filled = sum(not np.isnan(values[index]) for values in columns)
        named = mentions[index] or titled[index]
        if named or filled > 1 or len(indices) > 20:
            row = np.array([values[index] for values in columns])
            sums = [np.nansum(values, where=others) for values in columns]
            share = share_equal(row, np.array(sums))
            totals[index] |= share > 0 if named else share > 0.5
    return totals


def _subtotals(columns: list[Floats], candidates: Mask, records: Mask) -> Mask:
    """The candidates that add up the rows since the last one that did."""
    found, indices = np.zeros(len(records), dtype=bool), candidates.nonzero()[0]
    if len(indices):
        rows = np.nan_to_num([values[indices] for values in columns]).T
        through = np.array([np.nancumsum(values * records)[indices] for values in columns]).T
        before = np.zeros(len(columns))
        for index, row, sums in zip(indices, rows, through, strict=True):
            if share_equal(row, sums - row - before) >= 0.5:
                found[index], before = True, sums
    return found


def share_equal(row: Floats, sums: Floats, slack: float = 0.0) -> float:
    """Of a row's numbers other than 0, the share that are these sums, give or take rounding."""
    counted = np.abs(row) > 0
    equal = np.abs(sums - row) <= (1e-3 + slack) * np.abs(row)
    return int((equal & counted).sum()) / max(int(counted.sum()), 1)
