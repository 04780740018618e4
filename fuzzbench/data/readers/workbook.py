"""Excel and OpenDocument workbooks."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from fuzzbench.data.options import Reading
from fuzzbench.data.readers.layout import HEAD_ROWS, find_layout
from fuzzbench.data.readers.parts import choose_part
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError


def read_workbook(name: str, content: bytes, reading: Reading) -> DataTable:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        load = cache(partial(book.get_sheet_by_name, load_merged_cells=False))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if reading.sheet is None and len(shown) > 1:
            filled = [title for title in shown if load(title).start] or shown[:1]
            shown = [title for title in filled if _holds_a_table(load(title))] or filled
        title = choose_part(name, "sheet", reading.sheet, book.sheet_names, shown)
        sheet = load(title)
        rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
    except CalamineError as error:
        raise InputError(f"{name} is not a workbook that can be read ({error})") from None
    rows_above = sheet.start[0] if sheet.start else 0
    rows, first_row = rows[max(reading.skip - rows_above, 0) :], max(reading.skip, rows_above) + 1
    head = [[_text(cell, ".") for cell in row] for row in rows[:HEAD_ROWS]]
    layout = find_layout(name, head, first_row, reading.header)
    body = rows[layout.start :]
    cells = zip(*body, strict=True) if body else [()] * layout.width
    columns = [_column(column, reading.decimal or ".") for column in cells]
    numbers = first_row + layout.start + np.arange(len(body))
    table = DataTable.of(name, columns, layout.headings, numbers)
    return replace(table, notes=(f"sheet {title}", *layout.notes))


def _holds_a_table(sheet: Any) -> bool:
    """A sheet of notes has few rows with numbers, even numbers typed as text."""
    rows = sheet.to_python(nrows=HEAD_ROWS)
    return sum(any(re.fullmatch(r"\W*\d[\d\W]*", str(cell)) for cell in row) for row in rows) > 1


def _column(cells: Sequence[Any], decimal: str) -> pa.Array:
    """A column keeps its type if all its cells share one, and is text otherwise."""
    kinds = set(map(type, cells)) - {type(None)}
    if kinds and kinds <= {int, float}:
        numbers = pa.array(cells, pa.float64())
        values = numbers.drop_null().to_numpy()
        whole = (values % 1 == 0).all() and np.abs(values).max() < 1e15
        return numbers.cast(pa.int64()) if whole else numbers
    if kinds == {date, datetime}:  # A time of midnight comes as a date.
        cells = [datetime(*cell.timetuple()[:3]) if type(cell) is date else cell for cell in cells]
    elif len(kinds) != 1 or not kinds <= {bool, date, datetime}:
        return pa.array([_text(cell, decimal) for cell in cells], pa.string())
    typed = pa.array(cells)
    whole_seconds = datetime in kinds and not any(cell and cell.microsecond for cell in cells)
    return typed.cast(pa.timestamp("s")) if whole_seconds else typed


def _text(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        digits = repr(cell).removesuffix(".0")
        # With three decimals it could later be taken for thousands.
        return (digits + "0" * (digits[-4:-3] == ".")).replace(".", decimal)
    return cell.value if isinstance(cell, CellError) else "" if cell is None else str(cell)
