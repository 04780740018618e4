"""Tables as text, Markdown, LaTeX, CSV and JSON. Users' text stays text in each."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tabulate import SEPARATING_LINE, tabulate

from fuzzbench.report.table import Table

SUFFIXES = {"table": "txt", "markdown": "md", "latex": "tex", "csv": "csv", "json": "json"}
_NOTE_WIDTH, _CELL_WIDTH = 100, 50


def render(tables: Sequence[Table], format: str, width: int | None = None) -> str:
    """Text wider than `width` is split into panels. CSV holds one table, the results if any."""
    if format == "json":
        listed = [
            {"kind": t.kind, "title": t.title, "notes": t.notes, "rows": t.records} for t in tables
        ]
        return json.dumps({"tables": listed}, indent=1, ensure_ascii=False, allow_nan=False) + "\n"
    if format == "csv":
        table = next((table for table in tables if table.kind == "results"), tables[0])
        return csv_text(table.csv_columns, table.records)
    if format == "table":
        return "\n".join(_text(table, width) for table in tables)
    return "\n".join(map({"markdown": _markdown, "latex": _latex}[format], tables))


def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula when it opens a CSV file."""
    return "'" + text if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def csv_text(columns: Sequence[str], records: Iterable[dict[str, Any]]) -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, list):
            return "/".join(map(str, value))
        return inert(value) if isinstance(value, str) else value if value == value else None

    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(map(cell, columns))
    writer.writerows([cell(record[column]) for column in columns] for record in records)
    return buffer.getvalue()


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _text(table: Table, width: int | None) -> str:
    def wrapped(text: str, indent: str = "") -> str:
        limit = min(width or _NOTE_WIDTH, _NOTE_WIDTH)
        return textwrap.fill(
            _one_line(text), limit, subsequent_indent=indent, break_on_hyphens=False
        )

    notes = "\n".join(wrapped(note, "  ") for note in table.notes)
    return (
        "\n\n".join(
            filter(
                None,
                [wrapped(table.title), *(_panels(table, width) if table.blocks else ()), notes],
            )
        )
        + "\n"
    )


def _panels(table: Table, width: int | None) -> Iterator[str]:
    first, cell = 0, _one_line
    if width and not _fits(_panel(table, 0, len(table.groups), cell), width):
        cell = _wrapped_cell
    while first < len(table.groups):
        last = first + 1 if width else len(table.groups)
        while (
            width
            and last < len(table.groups)
            and _fits(_panel(table, first, last + 1, cell), width)
        ):
            last += 1
        yield _panel(table, first, last, cell)
        first = last


def _wrapped_cell(text: str) -> str:
    """A sentence is wrapped, and a long name is not."""
    text = _one_line(text)
    return textwrap.fill(text, _CELL_WIDTH, break_long_words=False, break_on_hyphens=False)


def _fits(text: str, width: int) -> bool:
    return max(map(len, text.splitlines())) <= width


def _panel(table: Table, first: int, last: int, cell: Callable[[str], str]) -> str:
    """The stub and the groups of columns from `first` up to `last`."""
    groups, n_stub = table.groups[first:last], len(table.stub)
    start = n_stub + sum(len(headings) for _, headings in table.groups[:first])
    end = start + sum(len(headings) for _, headings in groups)
    headers = [
        f"{_one_line(shared) if index == 0 else ''}\n" * table.is_grouped + _one_line(heading)
        for shared, headings in [("", table.stub), *groups]
        for index, heading in enumerate(headings)
    ]
    lines: list[Any] = []
    for block in table.blocks:
        lines += [SEPARATING_LINE] * (bool(lines) and table.has_tall_blocks)
        lines += [list(map(cell, line[:n_stub] + line[start:end])) for line in block]
    text = tabulate(lines, headers, disable_numparse=True)
    head, rule = text.splitlines(), table.is_grouped + 1
    body = ["" if line == head[rule] else line for line in head[rule + 1 :]]
    return "\n".join(line.rstrip() for line in head[: rule + 1] + body)


def _markdown(table: Table) -> str:
    def escape(text: str) -> str:
        special = r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])"  # _ inside a word is safe.
        return re.sub(special, r"\\\g<0>", _one_line(text))

    headings = [f"{shared} {one}".strip() for shared, some in table.groups for one in some]
    lines = [list(map(escape, line)) for block in table.blocks for line in block]
    body = tabulate(lines, list(map(escape, table.stub + headings)), "pipe", disable_numparse=True)
    notes = "\n".join(f"- {escape(note)}" for note in table.notes)
    title = table.title and f"### {escape(table.title)}"
    return "\n\n".join(filter(None, [title, body, notes])) + "\n"


def latex_text(text: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    latex = unicode_to_latex(_one_line(text), unknown_char_warning=False)
    # The default font encoding has no |, and joins these pairs into other characters.
    return re.sub(r"-(?=-)|[?!](?=`)", r"\g<0>{}", latex).replace("|", r"\textbar{}")


def _latex(table: Table) -> str:
    escape = latex_text

    def line(cells: list[str]) -> str:
        # The braces keep a leading [ or * from being read as an option of the \\ before it.
        return "{}" + " & ".join(cells) + r" \\"

    spans, rules, column = [""] * len(table.stub), "", len(table.stub)
    for shared, headings in table.groups:
        spans.append(rf"\multicolumn{{{len(headings)}}}{{c}}{{{escape(shared)}}}")
        rules += rf"\cmidrule(lr){{{column + 1}-{column + len(headings)}}}" * bool(shared)
        column += len(headings)
    blocks = ("\n".join(line(list(map(escape, cells))) for cells in b) for b in table.blocks)
    parts = [
        r"% Needs \usepackage{booktabs}. With graphicx too, a wide table shrinks to fit.",
        r"\begin{table}[htbp]\centering\footnotesize",
        r"\providecommand{\resizebox}[3]{#3}",
        rf"\caption{{{escape(table.title)}}}" if table.title else "",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{'l' * column}}}",
        r"\toprule",
        *([line(spans), rules] if table.is_grouped else []),
        line(list(map(escape, table.headings))),
        r"\midrule",
        ("\n\\addlinespace\n" if table.has_tall_blocks else "\n").join(blocks),
        r"\bottomrule",
        r"\end{tabular}}\par\medskip",
        r"\raggedright\scriptsize",
        *(escape(note) + r"\par" for note in table.notes),
        r"\end{table}",
    ]
    return "\n".join(filter(None, parts)) + "\n"
