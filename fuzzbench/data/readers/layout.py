"""Which of a file's first rows is the header, and which are titles."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from fuzzbench.data.numbers import Floats, read_numbers
from fuzzbench.data.options import WHITESPACE
from fuzzbench.data.table import Mask, check_width
from fuzzbench.errors import InputError

HEAD_ROWS = 200
_HEAD_CELLS = 30_000
Row = Sequence[str]


@dataclass(frozen=True)
class Layout:
    headings: list[str] | None
    start: int  # The index of the first row after the header.
    width: int
    notes: tuple[str, ...]


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _extent(row: Row) -> int:
    return next((count for count in range(len(row), 0, -1) if row[count - 1].strip()), 0)


def _commonest(counts: Sequence[int]) -> int:
    return max(Counter(counts).items(), key=lambda pair: pair[::-1])[0]


def find_layout(
    name: str, head: Sequence[Row], first_row: int, header: bool | None, sep: str | None = None
) -> Layout:
    """`head` is the top of the file, from the row numbered `first_row`. `header` is the user's."""
    check_width(name, widest := max(map(len, head), default=0))
    used = [index for index, row in enumerate(head) if any(map(str.strip, row))]
    used = used[: max(30, _HEAD_CELLS // max(widest, 1))]
    if not used:
        raise InputError(f"{name} is empty")
    rows = [head[index] for index in used]
    body = rows[len(rows) // 2 :] if len(rows) > 5 else rows
    width = _commonest([len(row) for row in body])
    cells = _Cells.of(rows, width)
    data = cells.first_data_row()
    if header is False:
        chosen = None
        data = 0 if data is None or cells.full[0] else min(data, int(cells.full.argmax()))
    else:
        above = rows[: len(rows) // 2 + 1] if data is None else rows[:data]
        chosen = _best_header(above, used, cells)
        if chosen is None and data is not None:
            place = f"row {first_row + used[data]} of {name}"
            if header or cells.is_numbered_header(data, place):
                chosen = data
            elif data and used[data - 1] == used[data] - 1 and rows[data - 1][0][:1] not in "#%`":
                raise InputError(
                    f"{place} has {width} cells, but the row above it has fewer; if that is the "
                    "header, give the right --sep, and if it is a title, give --no-header"
                )
    top = used[(data or 0) if chosen is None else chosen]
    notes = [f"rows {first_row} to {first_row + top - 1} skipped, above the table"] * (top > 0)
    if chosen is None:
        return Layout(None, top, width, (*notes, "no header"))
    headings = _aligned(name, list(rows[chosen]), body, width, sep)
    return Layout(headings, top + 1, len(headings), tuple(notes))


@dataclass(frozen=True)
class _Cells:
    """The top rows, in the columns that mostly hold numbers."""

    values: Floats
    gaps: Mask
    full: Mask  # For each row: it reaches across most of the table.
    n_filled: int  # How many cells of a usual row are not empty.

    @classmethod
    def of(cls, rows: Sequence[Row], width: int) -> _Cells:
        flat = [cell for row in rows for cell in [*row, *[""] * width][:width]]
        read = read_numbers(pa.chunked_array([flat], pa.string()))
        values = np.fmin.reduce([*read.by_mark.values()]).reshape(len(rows), width)
        gaps, lower = read.gaps.reshape(values.shape), slice(len(rows) // 2, None)
        numbers = (~np.isnan(values[lower])).sum(axis=0)
        numeric = (numbers > 0) & (2 * numbers >= (~gaps[lower]).sum(axis=0))
        counts = [len(_filled(row)) for row in rows]
        usual = _commonest(counts[lower])
        return cls(values[:, numeric], gaps[:, numeric], 2 * np.array(counts) > usual, usual)

    def first_data_row(self) -> int | None:
        numbers = (~np.isnan(self.values)).sum(axis=1)
        like_data = (numbers > 0) & (2 * numbers >= (~self.gaps).sum(axis=1))
        for index in like_data.nonzero()[0].tolist():
            # A line such as "Year,2024" may stand among the titles, so look at the whole row.
            if self.full[index] or (self.full[:index].any() and like_data[index:].mean() > 0.9):
                return index
        return None

    def is_numbered_header(self, index: int, place: str) -> bool:
        """Whether a row of mostly numbers is a header after all, such as 0,1,2 or 2023,2024."""
        row, below = self.values[index], self.values[index + 1 :]
        has_words = (np.isnan(row) & ~self.gaps[index]).any()
        row, below = row[~np.isnan(row)], below[:, ~np.isnan(row)]
        steps = np.diff(row)
        if len(below) and (row % 1 == 0).all() and (steps > 0).all():
            if ((row >= 1900) & (row <= 2100)).all():
                odd = bool(((below >= 1850) & (below <= 2100)).mean() < 0.1)
            else:
                even = len(row) > 1 and bool((steps == steps[0]).all())
                odd = even and (len(row) > 3 or (steps[0] == 1 and row[0] in (0, 1)))
                odd = odd and not (np.diff(below[0]) == steps).all()
            if odd and len(row) > 1 and (has_words or row[0] >= 1900 or (below % 1).any()):
                return True
            has_words |= odd and (len(row) > 2 or row[0] >= 1900)
        if has_words:
            raise InputError(f"{place} could be a header or data; give --header or --no-header")
        return False


def _best_header(above: Sequence[Row], used: Sequence[int], cells: _Cells) -> int | None:
    """The row with the most names. Titles and rows of group names have fewer."""
    best, most = None, 0
    for index, row in enumerate(above):
        count = len(set(_filled(row)))
        named = not cells.gaps[index].all() or not cells.gaps.size
        after_blank = index > 0 and used[index] - used[index - 1] > 1
        is_comment = row[0].startswith("#") and len(_filled(row)) > cells.n_filled + 1
        if cells.full[index] and named and not is_comment and count + after_blank > most:
            best, most = index, count
    return best


def _aligned(
    name: str, headings: list[str], body: Sequence[Row], width: int, sep: str | None
) -> list[str]:
    if sep == WHITESPACE and len(headings) == width + 1 and re.fullmatch("[#%]+", headings[0]):
        return headings[1:]
    extent = _commonest([_extent(row) for row in body])
    if len(headings) == extent - 1 and sep in (WHITESPACE, "\t"):
        return ["", *headings]  # R leaves its column of row names without a heading.
    if len(headings) < extent or (sep == WHITESPACE and len(headings) > width):
        raise InputError(
            f"the header of {name} has {len(headings)} names, but its rows have {extent} cells; "
            "check --sep, and that any cell which holds the separator is in quotes"
        )
    return headings + [""] * (width - len(headings))
