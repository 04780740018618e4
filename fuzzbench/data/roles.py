"""Which columns of a table measure something, and which only name or classify its rows."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fuzzbench.data.numbers import Floats, Numbers
from fuzzbench.data.table import DataTable, Mask, folded

_OWNERS = "customer|cust|client|user|student|order|product|row|sample|patient|store|stop|account"
_ID = re.compile(
    rf"(^| )(id|uuid|zip|zipcode|postcode|postal|phone|sku|({_OWNERS}|item|employee|member)id)( |$)"
    r"|^(index|idx|row|rownames|no|nr|key|unnamed \d+)$|(^| )code( number)?$"
)
_ID_IF_DISTINCT = re.compile(r"(^| )(no|nr|num|number|key|ref)$|nummer$")
_DATE = re.compile(r"(^| )(date|datetime|timestamp)$|^date( |$)")
_EVENT = re.compile(
    r"(^| )(joined|created|updated|opened|closed|hired|born|dob|since|start|end|day|at|on)$"
)
_CLASS = re.compile(
    r"((true|class|target) )?(class(es)?|labels?|target|species|category|group|segment|type|"
    r"outcome|diagnosis|variety|cultivar|ground truth)"
)
_RESULT = re.compile(r"(previous )*(cluster|membership \d+|moved)( \d+)?")
_CODE = r"^\s*(0\d+|\+\d{9,})\s*$"  # 007, or a telephone number.
_MAX_CLASSES = 50
CLASSES = "classes"


@dataclass
class Roles:
    carried: dict[str, str] = field(default_factory=dict)  # By column, why it is no feature.
    suspects: dict[str, str] = field(default_factory=dict)  # Features that may be none.


@dataclass(frozen=True)
class _Column:
    name: str
    heading: str
    cells: pa.ChunkedArray
    numbers: Numbers
    records: Mask

    @cached_property
    def words(self) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.heading)
        return " ".join(re.findall(r"[^\W_]+", folded(spaced)))

    @cached_property
    def values(self) -> Floats:
        return self.numbers.values[self.records & ~np.isnan(self.numbers.values)]

    @cached_property
    def is_whole(self) -> bool:
        few = self.numbers.values[:100]
        return not (few % 1 > 0).any() and not (self.values % 1).any() and len(self.values) > 0

    @cached_property
    def n_distinct(self) -> int:
        return len(pc.unique(self.values))

    @property
    def has_few_values(self) -> bool:
        return self.is_whole and 1 < self.n_distinct <= min(_MAX_CLASSES, len(self.values) // 2)

    def why_carried(self) -> str | None:
        if _RESULT.fullmatch(self.words):
            return "an earlier result"
        if self.numbers.gaps[self.records].all():
            return "empty"
        if _CLASS.fullmatch(self.words) and (self.is_whole or not self.numbers.is_numeric):
            return CLASSES if not self.is_whole or self.n_distinct <= _MAX_CLASSES else None
        if pa.types.is_temporal(self.cells.type) or _DATE.search(self.words):
            return "dates"
        if not self.numbers.is_numeric:
            return "text"
        if _EVENT.search(self.words) and ((self.values > 18_000) & (self.values < 60_000)).all():
            return "dates"  # A spreadsheet's day numbers, from 1949 to 2064.
        if not self.is_whole:
            return None
        all_differ = self.n_distinct == len(self.values)
        if _ID.search(self.words) or (all_differ and _ID_IF_DISTINCT.search(self.words)):
            return "an id"
        is_text = pa.types.is_string(self.cells.type)
        if is_text and pc.any(pc.match_substring_regex(self.cells, _CODE)).as_py():
            return "codes"
        # A counter, perhaps shuffled or with some rows filtered out.
        count, span = len(self.values), np.ptp(self.values) + 1
        in_order = count > 3 and (np.diff(self.values) == 1).all()
        if in_order or (all_differ and count >= 20 and span < 2 * count):
            return "a row counter"
        return None

    @property
    def may_be_an_id(self) -> bool:
        long = self.is_whole and bool(self.values.min() >= 1000)
        return long and self.n_distinct >= 0.9 * len(self.values) >= 9


def guess_roles(table: DataTable, numbers: dict[str, Numbers], records: Mask) -> Roles:
    roles = Roles(dict(table.carried))
    if table.label:
        roles.carried[table.label] = CLASSES
    if table.curated:
        text = {name: "text" for name, column in numbers.items() if not column.is_numeric}
        return Roles(text | roles.carried)
    headings = table.headings or ("",) * len(table.names)
    columns = [
        _Column(name, heading, table.cells[name], numbers[name], records)
        for name, heading in zip(table.names, headings, strict=True)
        if name not in roles.carried
    ]
    roles.carried |= {column.name: why for column in columns if (why := column.why_carried())}
    features = [column for column in columns if column.name not in roles.carried]
    if len(features) > 1:
        _judge_by_place(table, features, columns[-1], roles)
    return roles


def _judge_by_place(table: DataTable, features: list[_Column], last: _Column, roles: Roles) -> None:
    """Ids tend to come first, and classes last or first. Without names, that is all there is."""
    first, unnamed = features[0], table.headings is None
    if first.name == table.names[0] and first.may_be_an_id:
        nameless = not first.words and (not unnamed or first.values.min() >= 5000)
        (roles.carried if nameless else roles.suspects)[first.name] = "an id"
    if CLASSES in roles.carried.values():
        return
    ends_in_text = unnamed and roles.carried.get(last.name) == "text"
    if ends_in_text and 1 < len(pc.unique(last.cells)) <= min(_MAX_CLASSES, len(table) // 2):
        roles.carried[last.name] = CLASSES
        return
    for column in (features[-1], first):
        if column.has_few_values:
            others = [other.n_distinct for other in features[:50] if other is not column]
            if 2 * column.n_distinct < np.median(others):
                sure = unnamed or (column.words == "y" and first.words != "x")
                (roles.carried if sure else roles.suspects)[column.name] = CLASSES
                return
