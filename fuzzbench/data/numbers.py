"""Numbers as people write them: 1,234.5 and 1.234,5, $1,200, 15% and (300)."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fuzzbench.data.table import DataTable, Mask, as_text, characters_in

Floats = NDArray[np.float64]

_GAP_WORDS = [
    *("", "?", "-", "--", "–", "—", ".", "na", "n/a", "n.a.", "nan", "null", "<null>", "<na>"),
    *("none", "missing", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"),
]
_GAPS = pa.array([*_GAP_WORDS, *map(str.upper, _GAP_WORDS), "NaN", "None"])
_CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł|Kč)"
_SPACE = r"[\s\p{Zs}]"
_GROUP_MARKS = r"\p{Zs}'’"
_NO_THOUSANDS = re.compile(r"[.,](\d?\d?|\d{4,})\Z|^-?0[.,]|[.,].*[eE]", re.ASCII)
_MANY_ROWS = 5000
_OTHER_MARK = {".": ",", ",": "."}


def _grammar(decimal: str) -> str:
    group = f"[{_OTHER_MARK[decimal]}{_GROUP_MARKS}]"
    thousands = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}" if decimal == "." else thousands
    digits = rf"(?:(?:\d+|{thousands}|{lakhs})(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return rf"^[-+]?{digits}(?:[eE][-+]?\d+)?$"


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell is a gap or a stray.
    gaps: Mask
    share: float  # Of the cells that are not gaps, those that look like numbers.
    doubt: str | None = None  # Why the values cannot be trusted without the user's word.

    @property
    def strays(self) -> Mask:
        return np.isnan(self.values) & ~self.gaps

    @property
    def is_numeric(self) -> bool:
        return self.share >= 0.5


@dataclass(frozen=True)
class Readings:
    """A column's values under each decimal mark. Only one is given if the other is ruled out."""

    by_mark: dict[str, Floats]
    gaps: Mask
    currencies: tuple[str, ...] = ()

    @cached_property
    def numeric(self) -> Mask:
        first, *other = self.by_mark.values()
        return ~np.isnan(np.fmin(first, other[0]) if other and other[0] is not first else first)

    @cached_property
    def share(self) -> float:
        return int(np.count_nonzero(self.numeric)) / max(int(np.count_nonzero(~self.gaps)), 1)

    @cached_property
    def mark(self) -> str | None:
        """The mark under which more cells are numbers."""
        counts = {mark: np.count_nonzero(values == values) for mark, values in self.by_mark.items()}
        lead = counts.get(".", 0) - counts.get(",", 0)
        return "." if lead > 0 else "," if lead < 0 else None


def read_numbers(column: pa.ChunkedArray) -> Readings:
    if is_number_type(column.type):
        values = _floats(column)
        return Readings(dict.fromkeys(".,", _finite(values)), np.isnan(values))
    text = as_text(column)
    return _plain(text) or _formatted(text)


def is_number_type(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _floats(column: pa.ChunkedArray | pa.Array) -> Floats:
    return column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)


def _finite(values: Floats) -> Floats:
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


def _plain(text: pa.ChunkedArray) -> Readings | None:
    """The common case, many times quicker: bare numbers and gaps, whose mark is not in doubt."""
    present = characters_in(text, b"., ")
    marks = [mark for mark in ".," if mark.encode() in present]
    if len(marks) > 1 or (marks and not _shows_its_mark(text)):
        return None
    if b" " in present:
        text = pc.ascii_trim_whitespace(text)
    if marks == [","]:
        text = pc.replace_substring(text, ",", ".")
    values = _bare_numbers(text)
    if values is None:
        values = _bare_numbers(pc.if_else(pc.is_in(text, _GAPS), None, text))
    if values is None:
        return None
    return Readings(dict.fromkeys(marks or ".,", _finite(values)), np.isnan(values))


def _shows_its_mark(text: pa.ChunkedArray) -> bool:
    cells = (cell.as_py() for cell in text[:1000])
    return any(cell != "." and _NO_THOUSANDS.search(cell) for cell in cells)


def _bare_numbers(text: pa.ChunkedArray) -> Floats | None:
    try:
        if len(text) > _MANY_ROWS:  # A cast that fails still reads the whole column.
            _floats(text[:1000])
        return _floats(text)
    except pa.ArrowInvalid:
        return None


def _formatted(text: pa.ChunkedArray) -> Readings:
    coded = pc.dictionary_encode(text.cast(pa.large_string()).combine_chunks())
    cells, spread = pc.utf8_trim_whitespace(coded.dictionary), coded.indices.to_numpy()
    gaps = pc.is_in(pc.utf8_lower(cells), _GAPS.cast(cells.type)).to_numpy(False)
    percent = pc.match_substring(cells, "%").to_numpy(False)
    bare = pc.replace_substring(cells, "−", "-")
    bare = pc.replace_substring_regex(bare, f"^([-+(]?){_CURRENCY}{_SPACE}*", r"\1")
    bare = pc.replace_substring_regex(bare, rf"{_SPACE}*(?:{_CURRENCY}|%)(\)?)$", r"\1")
    bare = pc.replace_substring_regex(bare, r"^\((.*)\)$", r"-\1")  # Accountants' negatives.
    by_mark, valid = {}, []
    for mark, other in _OTHER_MARK.items():
        valid.append(pc.match_substring_regex(bare, _grammar(mark)))
        digits = pc.if_else(valid[-1], bare, None)
        digits = pc.replace_substring_regex(digits, f"[{other}{_GROUP_MARKS}]", "")
        values = _finite(_floats(pc.replace_substring(digits, ",", ".")))
        by_mark[mark] = np.where(percent, values / 100, values)[spread]
    signs = pc.extract_regex(cells.filter(pc.or_(*valid)), f"(?P<sign>{_CURRENCY})").drop_null()
    return Readings(by_mark, gaps[spread], tuple(pc.unique(signs.field(0)).to_pylist()))


class NumberReader:
    """Reads a table's columns, and settles each one's decimal mark.

    The user's word comes first, then the column's own cells, then the other columns', and last the
    custom of the separator. `learnt` is the mark of the file that a model was fitted on.
    """

    def __init__(self, table: DataTable, learnt: str | None = None) -> None:
        self.table, self.learnt = table, learnt
        with ThreadPoolExecutor(pa.cpu_count()) as pool:  # Arrow releases the GIL.
            each = pool.map if len(table) > _MANY_ROWS else map
            self._readings = dict(
                zip(table.names, each(read_numbers, table.cells.columns), strict=True)
            )
        marks = {one.mark for one in self._readings.values() if one.share >= 0.5} - {None}
        self.decimal = table.decimal or (marks.pop() if len(marks) == 1 else None)

    def __getitem__(self, name: str) -> Numbers:
        readings, doubt = self._readings[name], None
        mark = self.table.decimal or readings.mark or self.decimal
        if mark is None:
            mark, doubt = self._customary_mark(name, readings)
        if len(readings.currencies) > 1:
            doubt = f"mixes the currencies {' and '.join(readings.currencies)}; convert them to one"
        values = readings.by_mark.get(mark)
        if values is None:  # The user has overruled what the cells suggest.
            values = _formatted(as_text(self.table.cells[name])).by_mark[mark]
        return Numbers(values, readings.gaps, readings.share, doubt)

    def _customary_mark(self, name: str, readings: Readings) -> tuple[str, str | None]:
        """For a column such as 1,234 and 5,678, which could be either."""
        by_point, by_comma = (readings.by_mark.get(mark) for mark in ".,")
        if by_point is None or by_comma is None or by_point is by_comma:
            return next(iter(readings.by_mark)), None
        differ = readings.numeric & (by_point != by_comma)
        commas = (np.abs(by_point) > np.abs(by_comma)).any()
        in_dollars = any("$" in sign or "£" in sign for sign in readings.currencies)
        usual = self.table.sep == "," or in_dollars or not (commas or self.table.sep == ";")
        marks = ["."] * usual + [","] * (self.learnt == ",")
        if len(marks) == 1 or not differ.any():
            return (*marks, ".")[0], None
        return ".", (
            f"has numbers that could be decimals or thousands, in "
            f"{self.table.places(differ, name)}; give --decimal . or --decimal ,"
        )
