"""From a file to a table. The format is told by the content, since names mislead."""

import bz2
import gzip
import io
import lzma
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fuzzbench.data.options import Reading
from fuzzbench.data.readers import arff
from fuzzbench.data.readers.text import text_blocks
from fuzzbench.data.table import DataTable, Mask, joined
from fuzzbench.errors import InputError
from fuzzbench.registry import resolve

STANDARD_INPUT = "-"
MAX_BYTES = 2_000_000_000
PARQUET = "arrays:read_parquet"
_ZIP = b"PK\x03\x04"
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY&SY": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}
_BINARY_READERS = {
    _ZIP: "workbook:read_workbook",
    b"\xd0\xcf\x11\xe0": "workbook:read_workbook",
    b"PAR1\x15": PARQUET,
    b"\x93NUMPY": "arrays:read_npy",
    b"MATLAB 5.0 MAT-file": "arrays:read_mat",
    b"MATLAB 7.3 MAT-file": "arrays:read_mat",
}


def display_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def binary_reader(head: bytes) -> str | None:
    return next(
        (reader for magic, reader in _BINARY_READERS.items() if head.startswith(magic)), None
    )


def read_table(path: str, reading: Reading) -> DataTable:
    name, content = display_name(path), _read_bytes(path)
    if reader := binary_reader(content):
        table = resolve(f"data.readers.{reader}")(name, content, reading)
    else:
        table = joined(text_tables(name, io.BytesIO(content), content, reading))
    if not len(table := tidied(table, reading, whole=True, typed=str(reader).startswith("arrays"))):
        raise InputError(f"{name} has no rows below its header")
    return table


def tidied(table: DataTable, reading: Reading, whole: bool, typed: bool = False) -> DataTable:
    """Only a `whole` table can tell that a column is empty. A `typed` one has no blank lines."""
    table = table if typed else _without_empty_parts(table, whole)
    return replace(table, decimal=table.decimal or reading.decimal)


def unpacked(stream: IO[bytes]) -> IO[bytes]:
    start = stream.read(16)
    stream.seek(0)
    return next(
        (opened(stream) for magic, opened in _DECOMPRESSORS.items() if start.startswith(magic)),
        stream,
    )


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is damaged or cut short ({error})") from None


def _read_bytes(path: str) -> bytes:
    def check_size(size: int) -> None:
        if size > MAX_BYTES:
            raise InputError(
                f"{display_name(path)} holds more than {MAX_BYTES:,} bytes, the most that is read "
                "into memory; `cluster --chunk-rows` has no such limit"
            )

    def read_all(stream: IO[bytes]) -> bytes:
        content = io.BytesIO()
        while piece := stream.read(1 << 24):
            content.write(piece)
            check_size(content.tell())
        return content.getvalue()

    if path == STANDARD_INPUT:
        content = read_all(sys.stdin.buffer)
    else:
        file = Path(path).expanduser()
        if not file.exists() or file.is_dir():
            hint = "; it is a folder, which only `cluster` takes" * file.is_dir()
            raise InputError(f"there is no file {path}{hint}")
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            content = read_all(stream)
    with unpacking(display_name(path)):
        if (inner := unpacked(outer := io.BytesIO(content))) is not outer:
            content = read_all(inner)
        if content.startswith(_ZIP):
            parts = zipfile.ZipFile(io.BytesIO(content)).filelist
            check_size(sum(part.file_size for part in parts))
    return content


def text_tables(name: str, raw: IO[bytes], sample: bytes, reading: Reading) -> Iterator[DataTable]:
    """The encoding is told from `sample`."""
    from charset_normalizer import from_bytes

    if reading.sheet is not None:
        raise InputError(f"{name} is text, so it has no sheet to choose")
    encoding = reading.encoding
    if encoding is None:
        match = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None:
            raise InputError(
                f"{name} is not plainly UTF-8, UTF-16 or Windows-1252 text; if it is text, give "
                "--encoding"
            )
        encoding, match = match.encoding, None
    try:
        with io.TextIOWrapper(raw, encoding, newline="") as stream:
            top = stream.read(1 << 18)
            stream.seek(0)
            stream.read(top.startswith("\ufeff"))
            is_arff = arff.START.match(top.removeprefix("\ufeff"))
            for table in (
                [arff.read_arff(name, stream)] if is_arff else text_blocks(name, stream, reading)
            ):
                yield replace(table, notes=(f"{encoding.replace('_', '-')} text", *table.notes))
    except UnicodeError as error:
        raise InputError(f"{name} is not {encoding} text ({error}); check --encoding") from None


def _is_empty(column: pa.ChunkedArray) -> Mask:
    if not pa.types.is_string(column.type):
        return column.is_null().to_numpy()
    return pc.or_(pc.equal(column, ""), pc.utf8_is_space(column)).to_numpy()


def _without_empty_parts(table: DataTable, whole: bool) -> DataTable:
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
