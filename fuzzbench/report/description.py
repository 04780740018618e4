"""What a dataset holds and where it comes from."""

from dataclasses import replace
from typing import Any

import numpy as np

from fuzzbench.data.choice import listed_with_reasons
from fuzzbench.data.columns import Prepared
from fuzzbench.data.sources import Source
from fuzzbench.report.table import Table

_MAX_CLASSES = _MAX_NAMES = 30


def account(prepared: Prepared, n_rows: int | None = None) -> list[str]:
    """How the file was read, and what became of each column and row."""
    table, names = prepared.table, [column.name for column in prepared.recipe.columns]
    more = f" and {len(names) - _MAX_NAMES:,} more" * (len(names) > _MAX_NAMES)
    read = [
        f"{n_rows or len(table):,} rows",
        *table.notes,
        *["decimal commas"] * (prepared.recipe.decimal == ","),
    ]
    lines = [f"Read: {'; '.join(read)}.", f"Clustered: {', '.join(names[:_MAX_NAMES])}{more}."]
    if prepared.carried:
        lines.append(f"Carried along: {listed_with_reasons(prepared.carried)}.")
    lines += [
        f"Check: {name} was clustered, but looks like {kind}. --ignore leaves it out."
        for name, kind in prepared.suspects.items()
    ]
    return lines + [f"Rows: {note}." for note in prepared.row_notes]


def describe(source: Source) -> Table:
    prepared, entry = source.prepare(keep_gaps=True), source.entry
    data = prepared.data
    measures: dict[str, Any] = {
        "min": np.nanmin,
        "mean": np.nanmean,
        "max": np.nanmax,
        "std": np.nanstd,
    }
    records = [
        {"feature": name}
        | {key: float(f"{measure(column):.6g}") for key, measure in measures.items()}
        | {"missing": int(np.isnan(column).sum())}
        for name, column in zip(data.features, data.X.T, strict=True)
    ]
    sizes = [f"{name} ({size})" for name, size in zip(data.classes, data.class_sizes, strict=True)]
    facts: dict[str, Any] = {
        "Size": f"{len(data.X)} rows, {len(data.features)} features, {len(data.classes)} classes",
        "Classes": ", ".join(sizes[:_MAX_CLASSES]) + ", ..." * (len(sizes) > _MAX_CLASSES),
        "Prepared": "; ".join(data.notes) * (not source.path),
    }
    if entry:
        facts |= {
            "Note": entry.note,
            "Credit": entry.credit,
            "DOI": entry.doi,
            "UCI id": entry.uci,
            "Licence": entry.licence,
            "Copied from": entry.copied_from,
            "SHA-256 of the file": entry.sha256,
        }
    notes = [f"{name}: {value}" for name, value in facts.items() if value]
    notes += account(prepared) if source.path else []
    for part in source.mixture.root if source.mixture else ():
        notes.append(f"Gaussian: {part.rows} rows around {part.center}, sigma {part.sigma}")
    title = f"{source}: {entry.title}" if entry else str(source)
    return replace(Table.plain("features", records), title=title, notes=notes)
