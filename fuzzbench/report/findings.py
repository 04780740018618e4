"""All that a report is made from. It is saved, so that `report` needs no data and no plug-in."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from fuzzbench.errors import InputError
from fuzzbench.report.table import Table
from fuzzbench.storage import write_atomically

FILE, VERSION = "study.json", 1


@dataclass(frozen=True)
class Findings:
    title: str
    metrics: list[str]
    tables: list[Table]
    runs: pd.DataFrame
    histories: dict[str, dict[str, list[float]]]  # By dataset and method, the first repeat's.
    protocol: list[str]
    record: dict[str, Any]
    pictures: list[str]  # The config's own figures, in the same folder.
    references: list[dict[str, Any]]

    @property
    def scores(self) -> list[str]:
        """The metrics by which methods can be ranked."""
        return [name for name in self.metrics if name not in ("objective", "clusters")]

    def save(self, folder: Path) -> None:
        content = vars(self) | {"tables": list(map(asdict, self.tables)), "version": VERSION}
        content["runs"] = self.runs.to_dict("list")
        write_atomically(folder / FILE, json.dumps(content))

    @classmethod
    def load(cls, folder: Path) -> Findings:
        if not (folder / FILE).is_file():
            raise InputError(f"{folder} has no {FILE}; `run` and `compare --out` write one")
        try:
            content = json.loads((folder / FILE).read_bytes())
            if content.pop("version") > VERSION:
                raise InputError("it is from a later fuzzbench")
            tables, runs = (
                [Table(**table) for table in content["tables"]],
                pd.DataFrame(content["runs"]),
            )
            return cls(**content | {"tables": tables, "runs": runs})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{folder / FILE} cannot be read: {error}") from None
