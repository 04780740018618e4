"""Leaving out a table's empty rows and columns."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fuzzbench.data.table import DataTable, Mask


def _is_empty(column: pa.ChunkedArray) -> Mask:
    if not pa.types.is_string(column.type):
        return column.is_null().to_numpy()
    return pc.or_(pc.equal(column, ""), pc.utf8_is_space(column)).to_numpy()


def without_empty_parts(table: DataTable, whole: bool) -> DataTable:
    """Leave out the empty rows, and the empty columns that have no name."""
    empty = np.ones(len(table), dtype=bool)
    for column in table.cells.columns:
        if empty.any():
            empty &= _is_empty(column)
    headings = table.headings or ("",) * len(table.names)
    kept = [
        index
        for index, column in enumerate(table.cells.columns)
        if not whole
        or headings[index].strip()
        or not (_is_empty(column[:1]).all() and _is_empty(column).all())
    ]
    cells = table.cells.select(kept)
    # Empty rows at the end are not worth a word.
    inner = int(np.trim_zeros(~empty, "b").size - (~empty).sum())
    return replace(
        table,
        cells=cells.filter(~empty) if empty.any() else cells,
        headings=table.headings and tuple(headings[index] for index in kept),
        rows=table.rows[~empty],
        notes=table.notes + (f"{inner:,} empty row{'s' * (inner > 1)} skipped",) * bool(inner),
    )
