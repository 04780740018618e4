"""What an audit shows."""

from dataclasses import asdict, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from fuzzbench.analysis.audit.impossible import Oddity
from fuzzbench.analysis.audit.robustness import REPEATS, Robustness
from fuzzbench.analysis.audit.search import RANDOM_STARTS, Search, targets_of
from fuzzbench.experiments.plan import Plan
from fuzzbench.report.protocol import GIVEN_SIZES, marked
from fuzzbench.report.table import Table


def _table(kind: str, title: str, records: list[dict[str, Any]], notes: list[str]) -> Table:
    empty = Table(kind, "", [""], [], [], [], [])
    return replace(Table.plain(kind, records) if records else empty, title=title, notes=notes)


def oddities_table(plan: Plan, found: list[Oddity]) -> Table:
    notes = ["None was found."] * (not found)
    if not plan.config.published.single_run:
        notes.append("The values are means over runs, so they were not tested for being counts.")
    elif found:
        notes.append(
            "A typing slip, truncation, other data or a mean over runs would each explain these."
        )
    return _table("oddities", "1. Impossible numbers", list(map(asdict, found)), notes)


def _as_printed(plan: Plan, metric: str, value: float, published: Decimal) -> str:
    """To the paper's digits, which are what a fit is judged by."""
    shift = 2 * (metric in plan.config.published.percent)
    return f"{value * 10**shift:z.{max(-int(published.as_tuple().exponent) - shift, 0)}f}"


def search_table(plan: Plan, found: Search | None) -> Table:
    if found is None:
        note = "No published score is on fixed data, so there is nothing to search for."
        return _table("search", "2. The protocol", [], [note])
    records = []
    for subject in (subject for subject in plan.subjects if subject.name in found.best):
        trial, targets = found.best[subject.name], targets_of(plan, subject, found.method)
        records.append({
            "dataset": subject.name,
            "data": trial.variant.words,
            "ours": "/".join(_as_printed(plan, k, trial.values[k], v) for k, v in targets.items()),
            "paper": "/".join(_as_printed(plan, k, float(v), v) for k, v in targets.items()),
            "fit": "exact" if trial.exact else "in part" if trial.near else "none",
            "tried": found.tried[subject.name],
            "exact fits": found.fitted[subject.name],
        })  # fmt: skip
    exact, changes = sum(t.exact for t in found.best.values()), "; ".join(found.protocol.changes)
    notes = [
        f"The best protocol for the {marked(plan)[found.method.name]} column gives every digit on "
        f"{exact} of {len(records)} datasets. It is the stated one"
        + (f", but for: {changes}." if changes else "."),
        f"{found.n_protocols} protocols were tried, of which {found.n_as_good} explain as much. "
        f"With the choices of data that is {sum(found.tried.values()):,} combinations, of which "
        f"{sum(found.fitted.values()):,} fit exactly. A random start had {RANDOM_STARTS} tries.",
        "A wide search finds matches by chance. One protocol that fits several datasets as they "
        "are stated is evidence; a single dropped column, or a fit in part, is only a lead.",
    ]
    return _table("search", "2. The protocol", records, notes)


def _marked(found: Robustness) -> dict[str, str]:
    names = (name for ranks in found.ranks.values() for name in ranks)
    return {name: name + GIVEN_SIZES * (name in found.given_sizes) for name in names}


def robustness_table(found: Robustness | None) -> Table:
    if found is None:
        note = "The published values name no winner among these methods."
        return _table("robustness", "3. Robustness", [], [note])
    names = _marked(found)
    records = [
        {
            "setting": setting,
            "best method": ", ".join(map(names.__getitem__, found.leaders(setting))),
        }
        | {shown: round(ranks[name], 2) if name in ranks else None for name, shown in names.items()}
        for setting, ranks in found.ranks.items()
    ]
    kept = sum(found.winner in found.leaders(setting) for setting in found.ranks)
    notes = [
        f"The paper's winner, {found.winner}, has the best mean rank by {found.metric} in {kept} "
        f"of {len(records)} settings. Each changes one thing, and has up to {REPEATS} repeats."
    ]
    notes += [f"{GIVEN_SIZES} Given the true class sizes."] * bool(found.given_sizes)
    return _table("robustness", "3. Robustness", records, notes)


def plot_robustness(found: Robustness, path: Path) -> None:
    from itertools import cycle

    from fuzzbench.report.canvas import COLOURS, MARKERS, drawing, finish

    names = _marked(found)
    with drawing(path, width=8) as [panel]:
        for name, colour, marker in zip(names, cycle(COLOURS), cycle(MARKERS)):
            ranks = [ranks.get(name, float("nan")) for ranks in found.ranks.values()]
            size = 12 if name == found.winner else 6
            panel.plot(
                ranks, range(len(ranks)), marker, color=colour, markersize=size, label=names[name]
            )
        panel.set_yticks(range(len(found.ranks)), list(found.ranks))
        panel.invert_yaxis()
        panel.grid(axis="y", alpha=0.3)
        panel.set_xlabel(f"mean rank by {found.metric}, where 1 is best")
        finish([panel], f"Does the paper's winner, {found.winner}, still win?")
