"""A user's table, with its cells as they were written."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fuzzbench.errors import InputError, unknown

MAX_COLUMNS = 50_000
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class DataTable:
    """Columns hold text, unless the file's format gave them a type."""

    name: str
    cells: pa.Table  # Its column names are distinct and never empty.
    headings: tuple[str, ...] | None  # As the file has them; None if it has none.
    rows: NDArray[np.int64]  # Each row's number in the file, as a spreadsheet would show it.
    notes: tuple[str, ...] = ()  # How the file was read.
    sep: str | None = None  # Of a text file.
    decimal: str | None = None  # The decimal mark, if the user or the format has fixed it.
    label: str | None = None  # The column that the source calls the class.
    carried: dict[str, str] = field(default_factory=dict)  # What it says is no feature, and why.
    curated: bool = False  # The source has said all there is, so nothing is guessed.

    @classmethod
    def of(
        cls,
        name: str,
        columns: Sequence[pa.Array | pa.ChunkedArray],
        headings: Sequence[str] | None,
        rows: NDArray[np.int64] | None = None,
    ) -> DataTable:
        check_width(name, len(columns))
        cells = pa.table(list(columns), _distinct_names(headings or [""] * len(columns)))
        rows = np.arange(1, len(cells) + 1) if rows is None else rows
        return cls(name, cells, None if headings is None else tuple(headings), rows)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def names(self) -> list[str]:
        return self.cells.column_names

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in self.names:
            names.setdefault(folded(name), []).append(name)
        return names

    def named(self, given: str) -> str | None:
        """The column of this name, in any letter case."""
        matches = self._by_key.get(folded(given), [])
        if given in matches:
            return given
        if len(matches) > 1:
            raise InputError(f"{given!r} could be {' or '.join(matches)}; give its exact case")
        return matches[0] if matches else None

    def find(self, given: Iterable[str]) -> list[str]:
        """The columns that a user means: names, numbers from 1, or ranges such as 2-5."""
        found = []
        for one in given:
            if name := self.named(one):
                found.append(name)
            elif span := re.fullmatch(r"([0-9]{1,9})(?:(?:-|\.\.)([0-9]{1,9}))?", one):
                first, last = int(span[1]), int(span[2] or span[1])
                if not 1 <= first <= last <= len(self.names):
                    raise InputError(
                        f"{self.name} has no column {one}; they run from 1 to {len(self.names)}"
                    )
                found += self.names[first - 1 : last]
            else:
                raise InputError(f"{self.name}: {unknown('column', one, self.names)}")
        return list(dict.fromkeys(found))

    def find_one(self, given: str | None) -> str | None:
        found = self.find([] if given is None else [given])
        if len(found) > 1:
            raise InputError(f"{given} is {len(found)} columns, where one is needed")
        return found[0] if found else None

    def places(self, marked: Mask, column: str | None = None) -> str:
        """The first few marked rows for a message, with their cells in `column`."""
        indices = marked.nonzero()[0]
        shown = [
            f"{self.rows[i]}" + (f" ({self.cells[column][i].as_py()!r:.40})" if column else "")
            for i in indices[:5].tolist()
        ]
        more = f" and {len(indices) - 5:,} more" * (len(indices) > 5)
        return f"row{'s' * (len(indices) > 1)} {', '.join(shown)}{more}"


def joined(blocks: Iterable[DataTable]) -> DataTable:
    tables = list(blocks)
    cells = pa.concat_tables(table.cells for table in tables)
    return replace(tables[0], cells=cells, rows=np.concatenate([table.rows for table in tables]))


def check_width(name: str, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise InputError(f"{name} has {n_columns:,} columns; the limit is {MAX_COLUMNS:,}")


def folded(text: str) -> str:
    """Text without the differences that a reader overlooks: case, spacing and accents' form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _distinct_names(headings: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Any column as text, with "" for an empty cell."""
    if pa.types.is_string(column.type):
        return column.fill_null("") if column.null_count else column
    try:
        return column.cast(pa.string()).fill_null("")
    except pa.ArrowNotImplementedError, pa.ArrowInvalid:  # Lists, structures and bytes.
        cells = ["" if cell is None else str(cell) for cell in column.to_pylist()]
        return pa.chunked_array([cells], pa.string())


def raw_bytes(text: pa.ChunkedArray) -> Iterator[pa.Buffer]:
    """The cells run together, a piece at a time."""
    for chunk in filter(len, text.chunks):
        _, offsets, content = chunk.buffers()
        first, last = np.frombuffer(offsets, np.int32)[[chunk.offset, chunk.offset + len(chunk)]]
        yield content[first:last]


def characters_in(text: pa.ChunkedArray, characters: bytes) -> bytes:
    """Those of these characters that any cell has, far quicker than by looking cell by cell."""
    pieces = (piece.to_pybytes() for piece in raw_bytes(text))
    return bytes({character for piece in pieces for character in characters if character in piece})
