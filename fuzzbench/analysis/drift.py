"""Whether our numbers have moved since the reference outputs were made."""

import json
import math
from pathlib import Path
from typing import Any

from fuzzbench.errors import InputError
from fuzzbench.storage import BUNDLED

Record = dict[str, Any]
REFERENCE = Path("results", "reference")
_IDENTIFYING = (
    "dataset", "algorithm", "metric", "group", "property", "over", "at", "first", "second", "claim",
)  # fmt: skip


def read_reference(config_name: str) -> dict[str, list[Record]]:
    """The records of each table, from the working folder's reference or else the bundled one."""
    for root in (Path(), BUNDLED):
        path = root / REFERENCE / config_name / "tables.json"
        if path.is_file():
            try:
                tables = json.loads(path.read_bytes())["tables"]
                return {table["kind"]: table["rows"] for table in tables}
            except ValueError, KeyError, TypeError:
                raise InputError(f"{path} is damaged; make it again with --out") from None
    raise InputError(
        f"there is nothing to check {config_name} against; "
        f"first run it with --out {REFERENCE / config_name}"
    )


def _same(ours: Any, reference: Any) -> bool:
    if isinstance(ours, list) and isinstance(reference, list):
        return len(ours) == len(reference) and all(map(_same, ours, reference, strict=True))
    if isinstance(ours, float) and isinstance(reference, float):
        return math.isclose(ours, reference, rel_tol=1e-6, abs_tol=1e-9)
    return bool(ours == reference)


def drift(ours: dict[str, list[Record]], reference: dict[str, list[Record]]) -> list[str]:
    """A line for each record that is new, gone or changed. Times are left out.

    Runs that did not converge can differ between processors, so their means need only be near.
    """

    def by_name(tables: dict[str, list[Record]]) -> dict[str, Record]:
        return {
            ", ".join([kind, *(record[key] for key in _IDENTIFYING if key in record)]): record
            for kind, records in tables.items()
            for record in records
            if not record.get("timed")
        }

    now, before = by_name(ours), by_name(reference)
    lines = [f"{name}: in the reference, but not run" for name in before if name not in now]
    for name, record in now.items():
        if name not in before:
            lines.append(f"{name}: not in the reference")
        elif not (record.get("settled", True) and before[name].get("settled", True)):
            key = "mean" if "mean" in record else "value"
            pair = record[key] or 0.0, before[name].get(key) or 0.0
            if not math.isclose(*pair, rel_tol=0.1, abs_tol=0.03):
                lines.append(f"{name}: {key} is {pair[0]}, but was {pair[1]}")
        elif changed := [key for key in record if not _same(record[key], before[name].get(key))]:
            key = changed[0]
            lines.append(f"{name}: {key} is {record[key]}, but was {before[name].get(key)}")
    return lines
