"""Delimited text, read a block of rows at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TextIO

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from fuzzbench.data.options import WHITESPACE, Reading
from fuzzbench.data.readers.layout import HEAD_ROWS, find_layout
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError

BLOCK_CHARACTERS = 8_000_000
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", WHITESPACE: "spaces"}
_CANDIDATES = [*_SEPARATORS, "|", ":", "~", "^"]
_SAMPLE_CHARACTERS = 20_000
_TWO_NUMBERS = re.compile(r"(?:^|\t) *-?\d*\.\d+(?:e-?\d+)? +-?[\d.]+(?:e-?\d+)?(?:\s|$)")


def text_blocks(name: str, stream: TextIO, reading: Reading) -> Iterator[DataTable]:
    """`stream` must not translate line ends. The first block may be empty."""
    csv.field_size_limit(2**31 - 1)
    first_row = 1 + sum(1 for _ in islice(stream, reading.skip))
    lines = list(islice(stream, HEAD_ROWS))
    if "\0" in "".join(lines[:1]):
        raise InputError(f"{name} is not a table that can be read; if it is text, give --encoding")
    if hint := re.fullmatch(r"sep=(.)\s*", "".join(lines[:1])):  # Excel's own way to say it.
        lines, first_row = lines[1:], first_row + 1
    dialect = _Dialect.of(name, lines, reading.sep or (hint[1] if hint else None))
    head = list(dialect.records(lines, stream, first_row))
    layout = find_layout(name, [row for row, _ in head], first_row, reading.header, dialect.sep)
    sep_words = _SEPARATORS.get(dialect.sep, repr(dialect.sep))
    notes = (*[f"separated by {sep_words}"] * (layout.width > 1), *layout.notes)
    block = "".join(text for _, text in head[layout.start :])
    first_row += layout.start
    while True:
        block += stream.read(BLOCK_CHARACTERS) + stream.readline()
        columns = dialect.columns(block, stream, layout.width, first_row)
        rows = first_row + np.arange(len(columns[0]))
        table = DataTable.of(name, columns, layout.headings, rows)
        yield replace(table, notes=notes, sep=dialect.sep)
        first_row += len(rows)
        if not (block := stream.readline()):
            return


@dataclass(frozen=True)
class _Dialect:
    name: str
    sep: str
    padded: bool  # Spaces stand between a separator and an opening quote.

    @classmethod
    def of(cls, name: str, lines: list[str], sep: str | None) -> _Dialect:
        sep = sep or _find_separator(lines)
        spaced = all(f"{sep} " in line for line in lines[len(lines) // 2 :] if line.strip())
        padded = spaced and any(f'{sep} "' in line for line in lines)
        return cls(name, sep, sep == WHITESPACE or padded)

    def records(
        self, lines: list[str], more: Iterable[str], first_row: int
    ) -> Iterator[tuple[list[str], str]]:
        """The cells and the text of each row that starts in `lines`. The last may end in `more`."""
        taken: list[str] = []

        def feed() -> Iterator[str]:
            for line in chain(lines, more):
                taken.append(line)
                yield self._tidy(line)

        reader = csv.reader(feed(), delimiter=self.sep, skipinitialspace=self.padded)
        number = first_row
        while reader.line_num < len(lines):
            row = next(reader)
            if len(taken) > 1 or (row and row[-1].endswith(("\r", "\n"))):
                self._check_quotes(taken, number)
            yield row, "".join(taken)
            taken.clear()
            number += 1

    def _tidy(self, line: str) -> str:
        return line.replace("\t", " ").strip() + "\n" if self.sep == WHITESPACE else line

    def _check_quotes(self, lines: list[str], number: int) -> None:
        """A quote that is never closed would swallow the rows below it."""
        tidy = map(self._tidy, lines)
        try:
            next(csv.reader(tidy, delimiter=self.sep, skipinitialspace=self.padded, strict=True))
        except csv.Error:
            raise InputError(
                f"row {number} of {self.name} opens a quote and never closes it"
            ) from None

    def columns(
        self, block: str, more: Iterable[str], width: int, first_row: int
    ) -> list[pa.ChunkedArray]:
        """A row for each of the block's, even an empty one."""
        if regular := self._regular_columns(block, width):
            return regular
        rows: list[list[str]] = []
        for row, _ in self.records(list(io.StringIO(block, newline="")), more, first_row):
            if len(row) > width and any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"row {first_row + len(rows)} of {self.name} has {len(row)} cells, but the "
                    f"table has {width} columns; a cell that holds the separator needs quotes"
                )
            rows.append(row if len(row) == width else (row + [""] * width)[:width])
        columns = zip(*rows, strict=True) if rows else [()] * width
        return [pa.chunked_array([column], pa.string()) for column in columns]

    def _regular_columns(self, block: str, width: int) -> list[pa.ChunkedArray] | None:
        if self.padded and '"' in block:
            return None
        if self.sep == WHITESPACE:
            block = block.replace("\t", " ")
            while "  " in block:
                block = block.replace("    ", " ").replace("  ", " ")
            for end in "\r\n" if "\r" in block else "\n":
                block = block.replace(f" {end}", end).replace(f"{end} ", end)
            block = block.strip(" ")
        elif self.padded and ("\t" in block or "  " in block or "\n " in block):
            return None
        return regular_columns(block, self.sep, width)


def regular_columns(block: str, sep: str, width: int) -> list[pa.ChunkedArray] | None:
    """Arrow's far quicker parser, which serves if each line is one row of the full width."""
    names, quoted, content = list(map(str, range(width))), '"' in block, block.encode()
    # Pieces are parsed side by side, but each adds a chunk to every column.
    piece = len(content) + 1 if quoted else max(1 << 20, width << 13)
    try:
        table = arrow_csv.read_csv(
            pa.py_buffer(content),
            arrow_csv.ReadOptions(column_names=names, block_size=piece),
            arrow_csv.ParseOptions(
                delimiter=sep, ignore_empty_lines=False, newlines_in_values=quoted
            ),
            arrow_csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        return None
    if quoted:
        n_lines = block.count("\n") + block.count("\r") - block.count("\r\n")
        n_lines += not block.endswith(("\r", "\n"))
        if len(table) != n_lines or table[-1][-1].as_py().endswith(("\r", "\n")):
            return None
    return table.columns


def _find_separator(lines: list[str]) -> str:
    from clevercsv import Detector

    # The lower lines, since titles and comments stand at the top.
    lines = [line.rstrip("\r\n") for line in lines if line.strip()]
    room = max(3, _SAMPLE_CHARACTERS // max(map(len, lines), default=1))
    sample = [line[:_SAMPLE_CHARACTERS] for line in lines[-min(room, 50) :]]
    dialect = Detector().detect("\n".join(sample), delimiters=_CANDIDATES)
    sep = (dialect and dialect.delimiter) or ","
    # Tabs that line columns up leave empty cells, and rows of unequal length, or spaces between
    # some of the numbers.
    by_tabs, by_runs = ({len(line.split(at)) for line in lines[1:]} for at in ("\t", None))
    aligned = len(by_tabs) > 1 or all(map(_TWO_NUMBERS.search, lines[len(lines) // 2 :]))
    return WHITESPACE if sep == "\t" and aligned and len(by_runs) == 1 else sep
