"""The report, in a real browser and a real LaTeX."""

import json
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

NASTY = "<img src=x onerror=alert(1)> & 50% $x_1$ </td></script> \\input{a} {{7*7}}"
STUDY = {
    "title": NASTY,
    "datasets": ["suite:small", {"name": "wdbc", "as": NASTY}],
    "algorithms": [
        "fcm",
        {"name": "kmeans", "as": NASTY},
        {"name": "pfcm", "grid": {"eta": [2, 3]}},
        {"name": "gk", "params": {"init": [[0.0]]}},
    ],
    "metrics": ["accuracy", "runtime"],
    "repeats": 2,
    "tables": [{"kind": "results", "algorithms": "down"}, "best"],
}


@pytest.fixture
def study(cli, config):
    cli("run", config(json.dumps(STUDY)), "--out", "study", status=1)
    return Path("study").resolve()


def test_report_makes_the_same_files_from_the_folder_alone(cli, study):
    made = {path: path.read_bytes() for path in study.iterdir()}
    for path in made:
        if path.suffix in (".html", ".png", ".pdf", ".bib"):
            path.unlink()
    cli("report", study)
    assert {path: path.read_bytes() for path in study.iterdir()} == made
    assert {"ranks.pdf", "spread.png", "time.pdf", "objectives.png"} < {path.name for path in made}
    assert "has no study.json" in cli("report", ".", status=2).stderr
    best, cells = (pd.read_csv(study / name) for name in ("best.csv", "results.csv"))
    grid = cells.query("dataset == 'wine' and metric == 'accuracy'")["mean"][2:4]
    assert best.query("dataset == 'wine' and best_of == 2")["value"].tolist() == [grid.max()]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_works_offline_sorts_and_keeps_text_as_text(study, tmp_path):
    from playwright.sync_api import sync_playwright

    alone = Path(shutil.copy(study / "report.html", tmp_path))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, events = browser.new_page(offline=True), []
        for kind in ("request", "dialog", "pageerror"):
            page.on(kind, lambda event: events.append(getattr(event, "url", event)))
        page.goto(alone.as_uri())
        assert page.title() == page.inner_text("h1") == NASTY
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 4
        assert "init has shape" in page.inner_text("table.failures")
        column = page.locator("table.results td:nth-child(3)")
        for descending in (False, True):
            page.click("table.results th:nth-child(3)")
            values = [
                float(t.split()[0].rstrip("‡!")) for t in column.all_inner_texts() if t != "failed"
            ]
            assert len(values) == 28 and values == sorted(values, reverse=descending)
        assert NASTY in page.locator("table.ranks td").all_inner_texts()
        browser.close()
    assert events == [alone.as_uri()]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_tables_figures_and_references_compile(study):
    (study / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
        r"\input{tables}\input{statistics}\includegraphics[width=\linewidth]{ranks.pdf}"
        r"\nocite{*}\bibliographystyle{plain}\bibliography{references}\end{document}"
    )
    latex = "pdflatex -halt-on-error -interaction=batchmode paper"
    for command in (latex, "bibtex paper", latex, "pdftotext paper.pdf"):
        subprocess.run(command.split(), cwd=study, check=True, capture_output=True)
    text = (study / "paper.txt").read_text()
    assert all(words in text for words in ("Mean rank", "Bezdek", "Fisher", "onerror=alert(1)"))


def test_reproduce_writes_an_index_of_the_papers(cli, monkeypatch):
    from fuzzbench.experiments import config

    bundled = config.bundled_configs()
    monkeypatch.setattr(config, "bundled_configs", lambda: {"table1": bundled["table1"]})
    assert "Scorecard of dfcm" in cli("reproduce").stdout
    assert 'href="table1/report.html"' in Path("results/index.html").read_text()
    assert "matches" in Path("results/table1/report.html").read_text()
