"""From a file to a table. The format is told by the content, since names mislead."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from fuzzbench.data.options import Reading
from fuzzbench.data.readers import arff
from fuzzbench.data.readers.blanks import without_empty_parts
from fuzzbench.data.readers.content import ZIP, display_name, read_bytes
from fuzzbench.data.readers.text import text_blocks
from fuzzbench.data.table import DataTable, joined
from fuzzbench.errors import InputError
from fuzzbench.registry import resolve

PARQUET = "arrays:read_parquet"
_BINARY_READERS = {
    ZIP: "workbook:read_workbook",
    b"\xd0\xcf\x11\xe0": "workbook:read_workbook",
    b"PAR1\x15": PARQUET,
    b"\x93NUMPY": "arrays:read_npy",
    b"MATLAB 5.0 MAT-file": "arrays:read_mat",
    b"MATLAB 7.3 MAT-file": "arrays:read_mat",
}


def binary_reader(head: bytes) -> str | None:
    return next(
        (reader for magic, reader in _BINARY_READERS.items() if head.startswith(magic)), None
    )


def read_table(path: str, reading: Reading) -> DataTable:
    name, content = display_name(path), read_bytes(path)
    if reader := binary_reader(content):
        table = resolve(f"data.readers.{reader}")(name, content, reading)
    else:
        table = joined(text_tables(name, io.BytesIO(content), content, reading))
    if not len(table := tidied(table, reading, whole=True, typed=str(reader).startswith("arrays"))):
        raise InputError(f"{name} has no rows below its header")
    return table


def tidied(table: DataTable, reading: Reading, whole: bool, typed: bool = False) -> DataTable:
    """Only a `whole` table can tell that a column is empty. A `typed` one has no blank lines."""
    table = table if typed else without_empty_parts(table, whole)
    return replace(table, decimal=table.decimal or reading.decimal)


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
