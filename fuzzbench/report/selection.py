"""What `select` shows."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from fuzzbench.analysis.fuzzifier import GRID, MAX_ROWS, Fuzzifiers
from fuzzbench.clustering.sweep import Sweep, index_names
from fuzzbench.data.scaling import SCALE_WORDS, Scale
from fuzzbench.registry import METRICS
from fuzzbench.report.table import Table

_WEAK_SILHOUETTE = 0.3


def _number(value: float) -> float | None:
    return value if math.isfinite(value) else None


def counts_table(found: Sweep, scale: Scale, about: list[str]) -> Table:
    picks, blocks, records = found.picks, [], []
    for name, values in found.values.items():
        metric = METRICS[name]
        shown = [
            metric.show(v) + "*" * (c == picks[name]) if v == v else "n/a"
            for c, v in values.items()
        ]
        blocks.append([[name, metric.better, str(picks[name] or "none"), *shown]])
        records += [
            {"index": name, "better": metric.better, "clusters": count, "value": _number(value)}
            | {"picked": count == picks[name]}
            for count, value in values.items()
        ]
    votes = {count: list(picks.values()).count(count) for count in found.counts}
    lines: dict[str, tuple[Any, str]] = {
        "votes": (votes, "d"),
        "stability": (found.stability, ".2f"),
    }
    for name, (values, style) in lines.items():
        shown = [format(value, style) if value == value else "n/a" for value in values.values()]
        blocks.append([[name, "higher", "", *shown]])
        records += [
            {"index": name, "better": "higher", "clusters": c, "value": _number(v), "picked": None}
            for c, v in values.items()
        ]
    groups = [("", [f"c = {count}" + "‡" * (count in found.merged)]) for count in found.counts]
    title, notes = f"How many clusters in {found.data.name}?", _advice(found, votes)
    m = f" with m = {found.params['m']:g}" if "m" in found.params else ""
    notes += [
        "* An index's pick. Stability is the mean ARI between the clusters and those of ten random "
        "halves of the rows.",
        *["‡ Centres merged, so this count cannot be picked."] * bool(found.merged),
        f"Method: {found.algorithm}{m} at every count, on columns {SCALE_WORDS[scale]}.",
    ]
    if unused := [name for name in index_names() if name not in found.values]:
        notes.append(f"These do not apply to {found.algorithm}'s memberships: {', '.join(unused)}.")
    stub = ["index", "better", "pick"]
    return Table("counts", title, stub, groups, blocks, records, [*records[0]], notes + about)


def _advice(found: Sweep, votes: dict[int, int]) -> list[str]:
    if (choice := found.choice) is None:
        return ["No count can be recommended, since the centres merge at every one. Lower m."]
    lines = [
        f"Recommended: {choice} clusters, as `cluster -c auto` would take. {votes[choice]} of the "
        f"{len(found.values)} indices agree."
    ]
    if len(found.counts) > 1 and choice == found.counts[-1]:
        lines.append("That is the most that was tried; try more with --clusters.")
    if found.values["fuzzy_silhouette"][choice] < _WEAK_SILHOUETTE:
        lines.append("Its silhouette is low, so the data may have no clear clusters.")
    return lines


def fuzzifier_table(advice: Fuzzifiers, n_rows: int) -> Table:
    rows: list[dict[str, Any]] = [
        {"way": 'm="auto"', "m": advice.auto, "is": "2, or lower if centres would merge"},
        {"way": "fuzzy decision", "m": advice.by_decision, "is": "Gao et al. 2000, recalled"},
        {"way": "formula", "m": round(advice.by_formula, 4), "is": "Schwämmle and Jensen 2010"},
        {"way": "centres merge", "m": advice.merging, "is": "the least such m; stay well below"},
    ]
    notes = [
        f"The decision depends on its grid, which is {GRID[0]}, {GRID[1]}, ..., {GRID[-1]}. The "
        "formula sees only the data's shape, and is large with few features."
    ]
    notes += [f"The centres stay apart up to m = {GRID[-1]:g}."] * (advice.merging is None)
    notes += [f"The grid was run on a sample of {MAX_ROWS:,} rows."] * (n_rows > MAX_ROWS)
    title = f"The fuzzifier of FCM, for {advice.n_clusters} clusters"
    return replace(Table.plain("fuzzifier", rows), title=title, notes=notes)


def plot_selection(found: Sweep, advice: Fuzzifiers | None, path: Path) -> None:
    from fuzzbench.report.canvas import drawing, finish

    curves, picks = found.values | {"stability": found.stability}, found.picks
    with drawing(path, len(curves) + bool(advice), size=2.6) as panels:
        for panel, (name, values) in zip(panels, curves.items(), strict=False):
            panel.plot(list(values), list(values.values()), "o-", color="#0072b2", markersize=4)
            best = [count for count in values if count == picks.get(name)]
            panel.plot(best, [values[c] for c in best], "o", color="#d55e00", ms=9, label="pick")
            better = METRICS[name].better if name in picks else "higher"
            panel.set_title(f"{name}, {better} is better", fontsize=9)
            panel.set_xlabel("clusters")
            panel.locator_params("x", integer=True)
        if advice:
            panels[-1].plot(GRID, advice.goals, color="#009e73", label="low objective")
            panels[-1].plot(GRID, advice.constraints, color="#cc79a7", label="low entropy")
            panels[-1].axvline(advice.by_decision, color="0.4", linestyle=":")
            panels[-1].set_title("fuzzy decision", fontsize=9)
            panels[-1].set_xlabel("m")
            panels[-1].legend(fontsize=8, frameon=False)
        finish(panels, f"How many clusters in {found.data.name}?")
