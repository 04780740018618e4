"""The report: one HTML page that needs nothing else, and the files that go beside it."""

import base64
from pathlib import Path
from typing import Any

import jinja2

from fuzzbench.analysis.statistics import MAX_METHODS
from fuzzbench.report.bibliography import bibtex
from fuzzbench.report.charts import charts_for
from fuzzbench.report.comparison import intervals_table, pairs_table, ranks_table
from fuzzbench.report.findings import FILE, Findings
from fuzzbench.report.formats import render
from fuzzbench.report.scorecard import tally
from fuzzbench.report.table import Table
from fuzzbench.storage import write_atomically

PAGE = "report.html"
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("fuzzbench.report"), autoescape=True, trim_blocks=True
)


def _sortable(table: Table) -> list[list[list[str]]]:
    """Where a block lists several methods, each gets its own, and says its dataset."""
    if table.stub[1:2] != ["Algorithm"]:
        return table.blocks
    blocks: list[list[list[str]]] = []
    for block in table.blocks:
        for line in block:
            blocks += [[]] if line[1] else []
            blocks[-1].append([block[0][0] if line[1] else "", *line[1:]])
    return blocks


def _statistics(findings: Findings) -> dict[str, list[Table]]:
    runs = findings.runs
    if not 1 < runs["algorithm"].nunique() <= MAX_METHODS:
        return {}
    makers = [ranks_table, pairs_table] * (runs["dataset"].nunique() > 1)
    makers += [intervals_table] * bool(runs["repeat"].max() > 0)
    return {name: [make(runs, name) for make in makers] for name in findings.scores if makers}


def write_report(findings: Findings, folder: Path) -> Path:
    charts, statistics, runs = charts_for(findings), _statistics(findings), findings.runs
    for name, chart in charts.items():
        chart(findings, folder / name)
    pictures = {
        name: base64.b64encode(file.read_bytes()).decode()
        for name in [*findings.pictures, *charts]
        if (file := folder / f"{Path(name).name}.png").is_file()
    }
    failed = runs[runs["error"] != ""].groupby(["algorithm", "dataset", "error"], sort=False).size()
    failures = failed.rename("runs").reset_index().to_dict("records")
    page = _TEMPLATES.get_template("report.html").render(
        title=findings.title,
        tables=[
            t
            for t in findings.tables
            if not (statistics and t.kind in ("ranks", "pairs", "intervals"))
        ],
        statistics=statistics,
        pictures=pictures,
        failures=failures and Table.plain("failures", failures),
        n_failed=failed.sum(),
        n_runs=len(runs),
        protocol=findings.protocol,
        record=findings.record,
        sortable=_sortable,
    )
    if statistics:
        tables = [table for table in next(iter(statistics.values())) if table.blocks]
        write_atomically(folder / "statistics.tex", render(tables, "latex"))
    write_atomically(folder / "references.bib", bibtex(findings.references))
    write_atomically(folder / PAGE, page)
    return folder / PAGE


def write_index(papers: dict[str, list[str]], folder: Path) -> Path:
    """A page of the papers' configs that have been run into `folder`, now or before."""
    listed: dict[str, list[dict[str, Any]]] = {}
    for paper, names in papers.items():
        for name in (name for name in names if (folder / name / FILE).is_file()):
            findings = Findings.load(folder / name)
            verdicts = tally(record for table in findings.tables for record in table.records)
            listed.setdefault(paper, []).append(
                {"name": name, "title": findings.title, "verdicts": verdicts}
            )
    page = _TEMPLATES.get_template("index.html").render(title="Reproduced papers", papers=listed)
    write_atomically(folder / "index.html", page)
    return folder / "index.html"
