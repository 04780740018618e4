"""Rows as CSV, TSV, xlsx or Parquet."""

import gzip
import io
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from fuzzbench.data.numbers import read_numbers
from fuzzbench.data.table import as_text, characters_in, raw_bytes
from fuzzbench.errors import InputError
from fuzzbench.storage import replacing

_BATCH_CELLS = 2_000_000
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_575, 16_384, 32_767
_FORMULA = r"^(?:[=@\t\r]|[-+].*[^-+\d.,%eE ])"


@dataclass(frozen=True)
class Output:
    """Rows to write. `parts` is read once, so it may be a stream."""

    parts: Iterable[pa.Table]
    headings: Sequence[str]
    numeric: Collection[str] = ()  # The columns of text that are known to hold numbers.
    from_text: bool = False  # The cells came from a delimited file.
    # Set if there are many parts, which must all get the same types: `numeric` is then read by it.
    decimal: str | None = None

    def batches(self) -> Iterator[pa.Table]:
        step = max(1, _BATCH_CELLS // len(self.headings))
        for part in self.parts:
            yield from (part.slice(start, step) for start in range(0, len(part), step))


def write_delimited(output: Output, stream: IO[bytes], sep: str = ",") -> None:
    """Text from a delimited file goes out as it came in.

    Other text was safe where it stood, so what would turn into a formula gets a leading '.
    """

    def write(columns: Iterable[pa.ChunkedArray]) -> None:
        cells = [_delimited_cells(column, sep, not output.from_text) for column in columns]
        cells[-1] = pc.binary_join_element_wise(cells[-1], "", "\n")
        stream.writelines(raw_bytes(pc.binary_join_element_wise(*cells, sep)))

    write(pa.chunked_array([[heading]]) for heading in output.headings)
    for batch in output.batches():
        write(batch.columns)


def _delimited_cells(column: pa.ChunkedArray, sep: str, guard: bool) -> pa.ChunkedArray:
    text = as_text(column)
    if pa.types.is_primitive(column.type):
        return text
    if guard:
        text = pc.replace_substring_regex(text, _FORMULA, r"'\0")
    if characters_in(text, f'{sep}"\r\n'.encode()):
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
        text = pc.if_else(pc.match_substring_regex(text, f'[{sep}"\r\n]'), quoted, text)
    return text


def _write_gzip(output: Output, stream: IO[bytes]) -> None:
    # Without a name and a time, so that the same command gives the same bytes.
    with gzip.GzipFile("", "wb", 4, stream, mtime=0) as packed:
        write_delimited(output, packed)  # type: ignore[arg-type]


def _fit_a_sheet(numbers: pa.ChunkedArray) -> bool:
    """A spreadsheet keeps 15 digits, and shows no trace of a long id's others."""
    return bool(pc.all(pc.less(pc.abs(numbers.cast(pa.float64(), safe=False)), 1e15)).as_py())


def typed(cells: pa.Table, output: Output) -> pa.Table:
    """Turn columns of text into numbers, where they were used as such or nothing is lost by it."""

    def convert(name: str, column: pa.ChunkedArray) -> pa.ChunkedArray:
        if output.decimal and output.from_text and name in output.numeric:
            readings = read_numbers(column).by_mark
            return pa.chunked_array([readings.get(output.decimal, next(iter(readings.values())))])
        if output.from_text and pa.types.is_string(column.type) and not output.decimal:
            text = pc.if_else(pc.equal(column, ""), None, column)
            for kind in (pa.int64(), pa.float64()):
                try:
                    numbers = text[:100].cast(kind) and text.cast(kind)
                except pa.ArrowInvalid:
                    continue
                same = pc.all(pc.equal(numbers.cast(pa.string()), text)).as_py()
                if _fit_a_sheet(numbers) and (same or name in output.numeric):
                    return numbers
        return column

    columns = map(convert, cells.column_names, cells.columns, strict=True)
    return pa.table(list(columns), cells.column_names)


def _write_parquet(output: Output, stream: IO[bytes]) -> None:
    from pyarrow import parquet

    parts = (typed(part, output) for part in output.parts)
    first = next(parts)
    with parquet.ParquetWriter(stream, first.schema) as writer:
        for part in chain([first], parts):
            try:
                writer.write_table(part.cast(first.schema))
            except pa.ArrowException as error:
                raise InputError(
                    f"the parts' columns differ in type ({error}); write .csv"
                ) from None


def _write_workbook(output: Output, stream: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    cells = typed(pa.concat_tables(output.parts, promote_options="permissive"), output)
    check_fits(".xlsx", len(cells), len(output.headings))
    packed = io.BytesIO()
    book = Workbook(packed, {"constant_memory": True, "remove_timezone": True, "use_zip64": True})
    book.set_properties({"created": datetime(2000, 1, 1)})  # So that a rerun gives the same bytes.
    sheet, bold = book.add_worksheet("rows"), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for index, heading in enumerate(output.headings):
        sheet.set_column(index, index, max(12, min(len(heading) + 2, 40)))
        sheet.write_string(0, index, heading, bold)
    columns, writers = zip(*(_sheet_column(book, sheet, c) for c in cells.columns), strict=True)
    row = 0
    for batch in pa.table(columns, cells.column_names).to_batches(10_000):
        for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            row += 1
            for index, value in enumerate(values):
                if value is not None and value != "":
                    writers[index](row, index, value)
    book.close()
    stream.write(packed.getbuffer())


def _sheet_column(book: Any, sheet: Any, column: pa.ChunkedArray) -> tuple[Any, Callable[..., Any]]:
    """A column's values, and what writes one. Text is never offered as a formula or a link."""
    kind = column.type
    if pa.types.is_boolean(kind):
        return column, sheet.write_boolean
    if pa.types.is_date(kind) or pa.types.is_timestamp(kind):
        shown = book.add_format(
            {"num_format": "yyyy-mm-dd" + " hh:mm:ss" * (not pa.types.is_date(kind))}
        )
        return column, lambda *cell: sheet.write_datetime(*cell, shown)
    if pa.types.is_floating(kind):
        column = column.cast(pa.float64())
        column = pc.if_else(pc.is_nan(column), None, column)
        if pc.all(pc.is_finite(column), min_count=0).as_py():
            return column, sheet.write_number
    elif pa.types.is_integer(kind) and _fit_a_sheet(column):
        return column, sheet.write_number
    text = as_text(column)
    if (pc.max(pc.utf8_length(text)).as_py() or 0) > _CELL_CHARACTERS:
        raise InputError(
            f"a cell has more than the {_CELL_CHARACTERS:,} characters that xlsx holds; write .csv"
        )
    return text, sheet.write_string


_WRITERS: dict[str, Callable[[Output, IO[bytes]], None]] = {
    ".csv": write_delimited,
    ".tsv": lambda output, stream: write_delimited(output, stream, "\t"),
    ".csv.gz": _write_gzip,
    ".xlsx": _write_workbook,
    ".parquet": _write_parquet,
}


def format_of(path: Path) -> str:
    suffix = next((suffix for suffix in _WRITERS if path.name.lower().endswith(suffix)), None)
    if suffix is None:
        raise InputError(f"{path} should end in {', '.join(_WRITERS)}, to say what to write")
    return suffix


def check_fits(suffix: str, n_rows: int, n_columns: int) -> None:
    if suffix == ".xlsx" and (n_rows > _SHEET_ROWS or n_columns > _SHEET_COLUMNS):
        raise InputError(
            f"a sheet holds {_SHEET_ROWS:,} rows of {_SHEET_COLUMNS:,} columns, and this has "
            f"{n_rows:,} of {n_columns:,}; write .csv or .parquet"
        )


def write_rows(output: Output, path: Path) -> None:
    write = _WRITERS[format_of(path)]
    with replacing(path) as stream:
        write(output, stream)
