"""How much of each paper holds, from the tables that its configs have written."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from fuzzbench.report.table import Table


def tally(records: Iterable[dict[str, Any]]) -> str:
    """The verdicts on published cells, counted."""
    counts = Counter(record.get("verdict") for record in records if "claim" not in record)
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common() if verdict)


def scorecard(paper: str, names: list[str], folder: Path) -> list[Table]:
    """A table of each config's cells and one of the claims, where there are any."""
    cells, claims = [], []
    for name in names:
        tables = json.loads((folder / name / "tables.json").read_bytes())["tables"]
        records = [record for table in tables for record in table["rows"]]
        if verdicts := tally(records):
            cells.append({"Config": name, "Verdicts": verdicts})
        claims += [
            {
                "Claim": r["claim"],
                "Config": name,
                "By our runs": f"{r['verdict']} ({r['evidence']})",
            }
            for r in records
            if "claim" in r
        ]
    order = [claim["Claim"] for claim in claims]
    claims.sort(key=lambda claim: order.index(claim["Claim"]))
    notes = ["A difference can come from our reconstruction."]
    return [
        replace(Table.plain("scorecard", rows), title=f"Scorecard of {paper}: {what}", notes=notes)
        for what, rows in (("published cells", cells), ("claims", claims))
        if rows
    ]
