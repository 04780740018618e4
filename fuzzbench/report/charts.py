"""The figures that every comparison gets."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter, NullFormatter

from fuzzbench.analysis.statistics import Ranking
from fuzzbench.registry import METRICS
from fuzzbench.report.canvas import COLOURS, MARKERS, drawing, finish
from fuzzbench.report.findings import Findings

MAX_METHODS, MAX_PANELS = 16, 16


def _styles(findings: Findings) -> dict[str, dict[str, Any]]:
    names = findings.runs["algorithm"].unique()
    return {
        name: {"color": colour, "marker": marker, "label": name}
        for name, colour, marker in zip(names, cycle(COLOURS), cycle(MARKERS))
    }


def _scores(findings: Findings) -> Any:
    """The runs that have the first score, with it as the tables show it."""
    metric = findings.scores[0]
    runs = findings.runs.assign(
        score=findings.runs[metric].astype(float) * (100 if METRICS[metric].percent else 1)
    )
    return runs[np.isfinite(runs["score"])]


def critical_difference(findings: Findings, path: Path) -> None:
    ranking = Ranking.of(findings.runs, findings.scores[0])
    names, ranks = zip(*ranking.mean_ranks.items(), strict=True)
    count, reach = len(names), ranking.critical_difference
    spans = [
        (i, max(j for j in range(count) if ranks[j] - ranks[i] <= reach)) for i in range(count)
    ]
    spans = [(i, j) for i, j in spans if j > i and (i == 0 or j > spans[i - 1][1])]
    depth = 0.4 * len(spans) + 0.8
    with drawing(path, size=0.3 * (depth + count / 2) + 1.2, width=9) as [panel]:
        for place, (name, rank) in enumerate(zip(names, ranks, strict=True)):
            left = place < count / 2
            level, edge = (
                -depth - (place if left else count - 1 - place),
                0.9 if left else count + 0.1,
            )
            panel.plot(
                [rank, rank, edge], [0, level, level], color="0.25", linewidth=1, clip_on=False
            )
            panel.text(
                edge, level, f" {name} ({rank:.2f}) ", ha="right" if left else "left", va="center"
            )
        for level, (i, j) in enumerate(spans, 1):
            panel.plot([ranks[i], ranks[j]], [-0.4 * level] * 2, color=COLOURS[1], linewidth=4)
        panel.set(
            xlim=(0.9, count + 0.1),
            ylim=(-depth - count / 2, 0),
            yticks=[],
            xticks=range(1, count + 1),
        )
        panel.xaxis.tick_top()
        panel.spines[["left", "bottom"]].set_visible(False)
        panel.spines["top"].set_visible(True)
        panel.set_xlabel(
            f"A bar joins methods that are within the critical difference, {reach:.2f}."
        )
        finish([panel], f"Mean rank by {ranking.metric} over {len(ranking.merits)} datasets")


def spread(findings: Findings, path: Path) -> None:
    runs, styles = _scores(findings), _styles(findings)
    datasets = runs["dataset"].unique()[:MAX_PANELS]
    with drawing(path, len(datasets), size=max(2.3, 0.17 * len(styles) + 0.8)) as panels:
        for panel, dataset in zip(panels, datasets, strict=True):
            for level, (name, style) in enumerate(styles.items()):
                values = runs["score"][(runs["dataset"] == dataset) & (runs["algorithm"] == name)]
                heights = np.linspace(-0.25, 0.25, len(values) + 2)[1:-1] - level
                panel.plot(values, heights, **style, linestyle="", markersize=4, alpha=0.7)
            panel.set(title=dataset, yticks=[])
            panel.ticklabel_format(axis="x", useOffset=False)
            panel.locator_params("x", nbins=4)
        finish(panels, f"{METRICS[findings.scores[0]].heading} of every run")


def convergence(findings: Findings, path: Path) -> None:
    """Each objective is mapped to [0, 1], since their scales are unrelated."""
    datasets, styles = list(findings.histories)[:MAX_PANELS], _styles(findings)
    with drawing(path, len(datasets), size=2.6 if len(datasets) > 4 else 3.6) as panels:
        for panel, dataset in zip(panels, datasets, strict=True):
            for name, style in styles.items():
                history = np.array(findings.histories[dataset].get(name, []))
                scaled = (history - history.min(initial=np.inf)) / (
                    np.ptp(history) if len(set(history)) > 1 else 1
                )
                panel.plot(np.arange(1, len(history) + 1), scaled, **style, markersize=2.5)
            panel.set(title=dataset, xlabel="iteration")
            panel.locator_params("x", integer=True, nbins=5)
        finish(panels, "The objective in the first repeat, mapped to [0, 1]")


def score_against_time(findings: Findings, path: Path) -> None:
    cells = (
        _scores(findings)
        .groupby(["algorithm", "dataset"])
        .agg({"score": "mean", "seconds": "median"})
    )
    with drawing(path, size=4.6) as [panel]:
        for name, style in _styles(findings).items():
            if name in cells.index and (own := cells.loc[name])["seconds"].notna().all():
                panel.semilogx(
                    np.exp(np.log(own["seconds"]).mean()),
                    own["score"].mean(),
                    **style,
                    linestyle="",
                    markersize=9,
                )
        panel.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.3g}"))
        wide = np.ptp(np.log10(panel.get_xlim())) > 1
        panel.xaxis.set_minor_formatter(
            NullFormatter() if wide else panel.xaxis.get_major_formatter()
        )
        panel.set(
            xlabel="seconds for a fit (geometric mean over the datasets)",
            ylabel=f"mean {METRICS[findings.scores[0]].heading}",
        )
        panel.grid(alpha=0.3)
        finish([panel], f"{findings.scores[0]} against time")


def charts_for(findings: Findings) -> dict[str, Callable[[Findings, Path], None]]:
    """Those that these findings can fill, by the name of their files."""
    runs = findings.runs
    if (
        not (len(runs) and findings.scores and len(_scores(findings)))
        or runs["algorithm"].nunique() > MAX_METHODS
    ):
        return {}
    charts = {
        "ranks": (critical_difference, Ranking.of(runs, findings.scores[0]).is_possible),
        "spread": (spread, runs["repeat"].max() > 0),
        "objectives": (convergence, bool(findings.histories)),
        "time": (score_against_time, _scores(findings)["seconds"].notna().any()),
    }
    return {name: chart for name, (chart, possible) in charts.items() if possible}
