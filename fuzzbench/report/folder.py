"""The files that a study leaves in its output folder."""

import json
from pathlib import Path

from fuzzbench.experiments.plan import Plan
from fuzzbench.experiments.record import record
from fuzzbench.experiments.runner import Study
from fuzzbench.report.formats import SUFFIXES, csv_text, render
from fuzzbench.report.table import Table
from fuzzbench.storage import write_atomically


def folder_files(plan: Plan, folder: Path) -> list[Path]:
    """The files to be written that could be taken for a dataset."""
    stems = dict.fromkeys(["runs", *(table.kind for table in plan.config.tables)])
    return [folder / f"{stem}.csv" for stem in stems] + [folder / "tables.txt"]


def write_folder(study: Study, tables: list[Table], folder: Path) -> None:
    if study.plan.n_runs:
        write_atomically(
            folder / "runs.csv", csv_text([*study.runs], study.runs.to_dict("records"))
        )
    for format, suffix in SUFFIXES.items():
        if format == "csv":
            for table in tables:
                write_atomically(folder / f"{table.kind}.csv", render([table], format))
        else:
            write_atomically(folder / f"tables.{suffix}", render(tables, format))
    write_atomically(folder / "record.json", json.dumps(record(study.plan), indent=1) + "\n")
    for name in study.plan.config.figures:
        from fuzzbench.report.figures import FIGURES  # matplotlib is slow to import.

        FIGURES[name](study, folder / f"{name}.png")
