"""The files that a study leaves in its output folder."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import yaml

from fuzzbench import plugins
from fuzzbench.experiments.plan import Plan
from fuzzbench.experiments.record import record
from fuzzbench.experiments.runner import Study
from fuzzbench.report.bibliography import references_of
from fuzzbench.report.findings import Findings
from fuzzbench.report.formats import SUFFIXES, csv_text, render
from fuzzbench.report.protocol import protocol
from fuzzbench.report.table import Table
from fuzzbench.storage import write_atomically


def folder_files(plan: Plan, folder: Path) -> list[Path]:
    """The files to be written that could be taken for a dataset."""
    stems = dict.fromkeys(["runs", *(table.kind for table in plan.config.tables)])
    return [folder / f"{stem}.csv" for stem in stems] + [folder / "tables.txt"]


def write_folder(
    study: Study, tables: list[Table], folder: Path, pictures: Sequence[str] = ()
) -> None:
    """`pictures` are in the folder already, and belong in the report."""
    plan = study.plan
    if plan.n_runs:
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
    write_atomically(folder / "repeat.yaml", repeating(plan, folder))
    from fuzzbench.report.figures import FIGURES  # matplotlib is slow to import.
    from fuzzbench.report.page import write_report

    for name in plan.config.figures:
        FIGURES[name](study, folder / name)
    findings = Findings(
        plan.config.title or "Comparison",
        list(plan.config.metrics),
        tables,
        study.runs,
        study.histories,
        protocol(study) if plan.n_runs else [],
        record(plan),
        [*pictures, *plan.config.figures],
        references_of(plan),
    )
    findings.save(folder)
    write_report(findings, folder)


def repeating(plan: Plan, folder: Path) -> str:
    """A config that gives this study again, with its paths relative to `folder`."""

    def moved(path: str) -> str:
        return os.path.relpath(Path(path).expanduser().resolve(), folder.resolve())

    values = plan.config.model_dump(mode="json", by_alias=True, exclude_unset=True)
    values |= plan.config.model_dump(mode="json", include={"scale", "metrics", "repeats", "seed"})
    for entry in values["datasets"]:
        if entry.get("path") not in (None, "-"):
            entry |= {"as": entry.get("as") or entry["path"], "path": moved(entry["path"])}
    for entry in values.get("algorithms", ()):
        entry["name"] = plugins.relocated(entry["name"], moved)
    return yaml.safe_dump(
        values, sort_keys=False, default_flow_style=None, allow_unicode=True, width=100
    )
