"""A file, or a folder of parts, as a stream of tables."""

import codecs
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from fuzzbench.data import readers
from fuzzbench.data.options import Reading
from fuzzbench.data.readers.arrays import from_arrow
from fuzzbench.data.readers.content import unpacked, unpacking
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError

_HEAD_BYTES, _BATCH_CELLS = 4_000_000, 1_000_000


def files_of(path: Path) -> list[Path]:
    """The parts of a folder, by name. Hidden files and markers such as _SUCCESS are not parts."""
    if not path.is_dir():
        if not path.is_file():
            raise InputError(f"there is no file or folder {path}")
        return [path]
    found = (file for file in sorted(path.rglob("*")) if file.is_file())
    parts = [f for f in found if not any(p[0] in "._" for p in f.relative_to(path).parts)]
    if not parts:
        raise InputError(f"the folder {path} has no files")
    return parts


def stream_tables(
    files: list[Path], reading: Reading, on_progress: Callable[[float], None]
) -> Iterator[DataTable]:
    """Every table has the first one's columns, in its order. None is empty."""
    total, done, first = sum(file.stat().st_size for file in files), 0, None
    for file in files:
        for table, share in _tables(file, reading):
            if len(table):
                first = first or table
                yield _like(table, first)
            on_progress((done + share * file.stat().st_size) / max(total, 1))
        done += file.stat().st_size
    if first is None:
        raise InputError(f"{files[0]} has no rows below its header")


def _like(table: DataTable, first: DataTable) -> DataTable:
    if table.names == first.names:
        return table
    names = [table.named(name) for name in first.names]
    if None in names or len(table.names) != len(names):
        raise InputError(
            f"{table.name} has the columns {', '.join(table.names[:20])}, but {first.name} has "
            f"{', '.join(first.names[:20])}"
        )
    cells = table.cells.select(names).rename_columns(first.names)
    return replace(table, cells=cells, headings=first.headings)


def _tables(file: Path, reading: Reading) -> Iterator[tuple[DataTable, float]]:
    """Each with the share of the file that has been read."""
    name = str(file)
    with file.open("rb") as raw, unpacking(name):
        stream = unpacked(raw)
        head = stream.read(_HEAD_BYTES)
        stream.seek(0)
        kind = readers.binary_reader(head)
        if kind == readers.PARQUET:
            yield from _parquet_tables(name, stream, reading)
        elif kind:  # These formats are made to be read whole.
            yield readers.read_table(name, reading), 1.0
        else:
            # It ends on a line's end, so that no character is cut in two.
            end = head.rfind(b"\n") + 1 + head.startswith(codecs.BOM_UTF16_LE)
            sample = head[:end] if len(head) == _HEAD_BYTES and end > 1 else head
            for table in readers.text_tables(name, stream, sample, reading):
                yield readers.tidied(table, reading, whole=False), raw.tell() / file.stat().st_size


def _parquet_tables(
    name: str, stream: IO[bytes], reading: Reading
) -> Iterator[tuple[DataTable, float]]:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        file, done = parquet.ParquetFile(stream, buffer_size=1 << 16, pre_buffer=False), 0
        for batch in file.iter_batches(max(_BATCH_CELLS // file.metadata.num_columns, 1)):
            table = from_arrow(name, pa.Table.from_batches([batch], file.schema_arrow))
            done += len(table)
            rows = table.rows + done - len(table)
            yield replace(table, rows=rows, decimal=reading.decimal), done / file.metadata.num_rows
    except pa.ArrowException as error:
        raise InputError(f"{name} is a damaged Parquet file ({error})") from None
