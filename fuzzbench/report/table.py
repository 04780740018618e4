"""A table, before it has a format."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Table:
    """People get `blocks` of text; programs get `records`."""

    kind: str
    title: str
    stub: list[str]  # The headings of the leading columns, which name the rows.
    groups: list[tuple[str, list[str]]]  # The other headings, under a shared one or under "".
    blocks: list[list[list[str]]]  # Lines that belong together, such as ours and the paper's.
    records: list[dict[str, Any]]
    csv_columns: list[str]
    notes: list[str] = field(default_factory=list)

    @classmethod
    def plain(cls, kind: str, records: list[dict[str, Any]]) -> Table:
        """A line for each record and a column for each key."""
        first, *others = columns = list(records[0])
        blocks = [[["" if v is None else str(v) for v in record.values()]] for record in records]
        return cls(kind, "", [first], [("", others)], blocks, records, columns)

    @property
    def headings(self) -> list[str]:
        return self.stub + [heading for _, headings in self.groups for heading in headings]

    @property
    def is_grouped(self) -> bool:
        return any(shared for shared, _ in self.groups)

    @property
    def has_tall_blocks(self) -> bool:
        return any(len(block) > 1 for block in self.blocks)


def block(name: str, lines: dict[str, list[str]]) -> list[list[str]]:
    """Lines for one row of a table, led by their own names. Empty ones are left out."""
    kept = [[line_name, *cells] for line_name, cells in lines.items() if any(cells)]
    return [[name if index == 0 else "", *line] for index, line in enumerate(kept)]
