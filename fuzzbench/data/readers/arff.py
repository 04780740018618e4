"""Weka's ARFF, dense or sparse, and KEEL's dialect of it."""

import io
import re
from dataclasses import replace
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fuzzbench.data.readers.text import regular_columns
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError

START = re.compile(r"(?:[ \t]*(?:%[^\r\n]*)?[\r\n])*+[ \t]*@(?:relation|attribute)\b", re.I)
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"({_QUOTED}|[^\s{{]+)\s*(.*)")
_CELL = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})|[^,]*)\s*")


def read_arff(name: str, stream: TextIO) -> DataTable:
    kinds: list[tuple[str, str]] = []
    listed: dict[str, list[str]] = {}  # KEEL's inputs and outputs.
    defaults, number = [], 0
    for number, line in enumerate(map(str.strip, stream), 1):
        if not line or line.startswith("%"):
            continue
        keyword, rest = [*line.split(None, 1), ""][:2]
        keyword = keyword.lower().removesuffix("s")
        if keyword == "@attribute" and (attribute := _ATTRIBUTE.match(rest)):
            kinds.append((_unquoted(attribute[1]), attribute[2]))
        elif keyword in ("@input", "@output"):
            listed[keyword] = list(map(_unquoted, _cells(rest)))
        elif keyword == "@data":
            # What a sparse row leaves out is 0, which for a nominal attribute is its first value.
            defaults = [
                _cells(kind.strip("{} "))[0] if kind[:1] == "{" else "0" for _, kind in kinds
            ]
            break
        elif keyword != "@relation":
            raise InputError(f"line {number} of {name} is not an ARFF declaration: {line!r:.60}")
    columns, numbers = _data(name, stream.read(), defaults, number + 1)
    table = DataTable.of(name, columns, [heading for heading, _ in kinds], numbers)
    carried = {
        column: "declared nominal" if kind[:1] == "{" else "not among the inputs"
        for column, (heading, kind) in zip(table.names, kinds, strict=True)
        if kind[:1] == "{" or heading not in listed.get("@input", [heading])
    }
    carried |= {
        column: "text"
        for column, (_, kind) in zip(table.names, kinds, strict=True)
        if kind.lower().startswith(("string", "date"))
    }
    outputs = listed.get("@output", table.names[-1:] * kinds[-1][1].startswith("{"))
    label = table.named(outputs[0]) if len(outputs) == 1 else None
    return replace(table, notes=("ARFF",), sep=",", decimal=".", label=label, carried=carried)


def _data(name: str, text: str, defaults: list[str], first: int) -> tuple[list[Any], Any]:
    """The columns, and the number of each row's line."""
    plain = len(defaults) > 1 and not any(mark in text for mark in "'\"{%")
    if plain and (columns := regular_columns(text.rstrip(), ",", len(defaults))):
        # An empty line comes as a row of empty cells.
        trimmed = [pc.utf8_trim_whitespace(column) for column in columns]
        if not pc.any(pc.equal(trimmed[0], "")).as_py():
            return trimmed, first + np.arange(len(trimmed[0]))
    rows = {
        number: _row(line, defaults, f"line {number} of {name}")
        for number, line in enumerate(map(str.strip, io.StringIO(text, newline="")), first)
        if line and not line.startswith("%")
    }
    if not rows:
        raise InputError(f"{name} has no rows after @data")
    columns = [pa.array(column, pa.string()) for column in zip(*rows.values(), strict=True)]
    return columns, np.array(list(rows))


def _cells(line: str) -> list[str]:
    cells = _CELL.findall(line) if "'" in line or '"' in line else line.split(",")
    return [cell.strip() for cell in cells]


def _unquoted(cell: str) -> str:
    if len(cell) < 2 or cell[0] not in "'\"" or cell[0] != cell[-1]:
        return cell
    escapes = {"n": "\n", "t": "\t", "r": "\r"}
    return re.sub(r"\\(.)", lambda escape: escapes.get(escape[1], escape[1]), cell[1:-1])


def _row(line: str, defaults: list[str], place: str) -> list[str]:
    if line.startswith("{"):
        cells = defaults.copy()
        for entry in filter(None, _cells(line[1:].removesuffix("}"))):
            index, value = [*entry.split(None, 1), ""][:2]
            if not index.isdecimal() or int(index) >= len(cells):
                raise InputError(f"{place} has {entry!r:.40}, which names no attribute")
            cells[int(index)] = value
    elif len(cells := _cells(line)) == 1:
        cells = re.findall(rf"{_QUOTED}|\S+", line)
    if len(cells) != len(defaults):
        raise InputError(f"{place} has {len(cells)} values, but {len(defaults)} are declared")
    return list(map(_unquoted, cells))
