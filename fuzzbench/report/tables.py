"""The tables that a config can ask for."""

import math
from collections.abc import Callable
from dataclasses import asdict
from itertools import product
from typing import Any

from fuzzbench.analysis.cells import summarise
from fuzzbench.analysis.gains import gains
from fuzzbench.analysis.picks import VOTE, picks
from fuzzbench.analysis.ratings import COPES_WITHIN, Rating, growth, rate
from fuzzbench.clustering.sweep import vote
from fuzzbench.experiments.config import TableEntry
from fuzzbench.experiments.runner import Study
from fuzzbench.registry import METRICS
from fuzzbench.report.claims import claims_table
from fuzzbench.report.comparison import intervals_table, pairs_table, ranks_table
from fuzzbench.report.protocol import marked, origin, protocol
from fuzzbench.report.results import results_table
from fuzzbench.report.table import Table, block


def build_tables(study: Study) -> list[Table]:
    return [_KINDS[layout.kind](study, layout) for layout in study.plan.config.tables]


def _word_verdict(ours: object, published: object) -> str | None:
    return None if published is None else "matches" if ours == published else "differs"


def _datasets(study: Study, _: TableEntry) -> Table:
    config, blocks, records = study.plan.config, [], []
    for subject in study.plan.subjects:
        data, facts = subject.data, config.published.datasets.get(subject.published_as)
        ours = {"classes": len(data.classes), "features": len(data.features), "rows": len(data.X)}
        described = facts.model_dump() if facts else {}
        row = [
            {"property": name, "value": value, "published": described.get(name)}
            for name, value in ours.items()
        ]
        sizes = sorted(data.class_sizes, reverse=True), facts and sorted(facts.sizes, reverse=True)
        row.append({"property": "sizes", "value": sizes[0], "published": sizes[1]})
        for record in row:
            record["verdict"] = _word_verdict(record["value"], record["published"])
        lines = {
            name: [_shown(record[key]) for record in row]
            for name, key in (("ours", "value"), ("paper", "published"), ("verdict", "verdict"))
        }
        for name in lines:
            lines[name].append((origin(subject) or str(subject.entry)) * (name == "ours"))
        blocks.append(block(subject.name, lines))
        records += [{"dataset": subject.name, **record} for record in row]
    groups = [("", ["Classes", "Features", "Rows", "Class sizes", "Data used"])]
    notes = [f"{', '.join(note.datasets) or 'Note'}: {note.text}" for note in config.notes]
    stub = ["Dataset", ""]
    return Table("datasets", config.title, stub, groups, blocks, records, [*records[0]], notes)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "/".join(map(str, value))
    return "" if value is None else str(value)


def _shortfalls(rating: Rating) -> str:
    marked_values = zip(rating.shortfalls, rating.merged, strict=True)
    return ", ".join(f"{100 * value:z.1f}" + "‡" * merged for value, merged in marked_values)


def _ratings(study: Study, _: TableEntry) -> Table:
    plan, ratings, blocks, records = study.plan, rate(study), [], []
    for method in plan.methods:
        own, said = ratings[method.name], plan.config.published.ratings.get(method.published_as, {})
        verdicts = {group: _word_verdict(own[group].word, said.get(group)) for group in own}
        lines = {
            "ours": [rating.word for rating in own.values()],
            "shortfall": [_shortfalls(rating) for rating in own.values()],
            "paper": [said.get(group, "") for group in own],
            "verdict": [verdict or "" for verdict in verdicts.values()],
        }
        blocks.append(block(marked(plan)[method.name], lines))
        records += [
            {"algorithm": method.name, "group": group, "value": rating.word}
            | {"shortfalls": rating.shortfalls, "published": said.get(group)}
            | {"verdict": verdicts[group]}
            for group, rating in own.items()
        ]
    rule = (
        "Ratings: a shortfall is how many points a method's mean accuracy lies below the Bayes "
        "classifier's, on each dataset of the group. applicable: all are within "
        f"{100 * COPES_WITHIN:g} points, with no centres merged (‡). "
        "partially applicable: some are. inapplicable: none is."
    )
    groups = [("", [group]) for group in ratings[plan.methods[0].name]]
    stub, notes = ["Algorithm", ""], [rule, *protocol(study)]
    return Table("ratings", plan.config.title, stub, groups, blocks, records, [*records[0]], notes)


def _growth(study: Study, _: TableEntry) -> Table:
    plan, measured, blocks, records = study.plan, growth(study), [], []
    for method in plan.methods:
        own, said = measured[method.name], plan.config.published.growth.get(method.published_as)
        exponents = ["" if math.isnan(p) else f"n^{p:.2f}" for p in own.exponents]
        lines = {
            "seconds": [*(f"{seconds:.4f}" for seconds in own.seconds), said or ""],
            "growth": ["", *exponents, "quoted" * bool(said)],
        }
        blocks.append(block(marked(plan)[method.name], lines))
        records += [
            {"algorithm": method.name, "rows": rows, "published": said, "timed": True}
            | {"seconds": None if math.isnan(seconds) else seconds}
            for rows, seconds in zip(own.rows, own.seconds, strict=True)
        ]
    sizes = [f"{rows:,} rows" for rows in measured[plan.methods[0].name].rows]
    rule = "Growth: the power of the row count that fits the median times, from the column before."
    columns, notes = ["algorithm", "rows", "seconds", "published"], [rule, *protocol(study)]
    stub, groups = ["Algorithm", ""], [("", [*sizes, "Paper"])]
    return Table("growth", plan.config.title, stub, groups, blocks, records, columns, notes)


def _picks(study: Study, _: TableEntry) -> Table:
    plan, found, blocks, records = study.plan, picks(study), [], []
    hits: dict[str, dict[str, list[bool]]] = {}
    for subject in plan.subjects:
        truth, own = len(subject.data.classes), found[subject.name]
        blocks.append(
            [[subject.name, str(truth), *(str(vote(some) or "-") for some in own.values())]]
        )
        for name, some in own.items():
            right = [count == truth for count in some]
            records.append({"dataset": subject.name, "metric": name, "classes": truth})
            records[-1] |= {"pick": vote(some), "right": sum(right) / len(right)}
            for group in filter(None, [subject.entry.group, "all"]):
                hits.setdefault(group, {}).setdefault(name, []).extend(right)
    for group in sorted(hits, key=lambda group: group == "all"):
        shares = [f"{sum(right) / len(right):.0%}" for right in hits[group].values()]
        blocks.append([[f"Right, {group}", "", *shares]])
    groups = [("", [name if name == VOTE else METRICS[name].heading]) for name in hits["all"]]
    rule = (
        "Each cell is the count that an index picks most often over the repeats, among the fits "
        "whose centres did not merge. vote is the indices' commonest pick. The last rows are the "
        "shares of all repeats in which the pick was the number of classes."
    )
    stub, notes = ["Dataset", "Classes"], [rule, *protocol(study)]
    return Table("picks", plan.config.title, stub, groups, blocks, records, [*records[0]], notes)


def _gains(study: Study, _: TableEntry) -> Table:
    found, lines = gains(study), dict[tuple[str, str, str], list[str]]()
    for gain in found:
        ours = "" if gain.value is None else f"{100 * gain.value:+.1f} ({gain.relative or 0:+.1%})"
        shown = [ours, f"{100 * gain.published:+.2f}", gain.verdict]
        lines.setdefault((gain.algorithm, gain.at, gain.over), []).extend(shown)
    metrics = dict.fromkeys(gain.metric for gain in found)
    groups = [(METRICS[name].heading, ["ours", "paper", "direction"]) for name in metrics]
    records = [asdict(gain) | {"verdict": gain.verdict} for gain in found]
    agreeing = sum(gain.verdict == "same way" for gain in found)
    rule = (
        "Gains: the difference between two methods' means over the datasets, in points, and in "
        f"brackets as a share. The paper does not say which it reports. {agreeing} of its "
        f"{len(found)} gains go the same way as ours."
    )
    blocks, stub = [[[*key, *shown]] for key, shown in lines.items()], ["Algorithm", "At", "Over"]
    title, notes = study.plan.config.title, [rule, *protocol(study)]
    return Table("gains", title, stub, groups, blocks, records, [*records[0]], notes)


def _best(study: Study, layout: TableEntry) -> Table:
    plan, cells, name = study.plan, summarise(study), layout.metric or study.plan.config.metrics[0]
    families: dict[str, list[str]] = {}
    for method in plan.methods:
        families.setdefault(method.family, []).append(method.name)
    sign, records = 1 if METRICS[name].better == "higher" else -1, list[dict[str, Any]]()
    for subject, (family, members) in product(plan.subjects, families.items()):
        means = {
            m: mean for m in members if (mean := cells[subject.name, m, name].mean) is not None
        }
        if best := max(means, key=lambda member: sign * means[member], default=None):
            records.append({"dataset": subject.name, "algorithm": family, "metric": name})
            records[-1] |= {
                "value": means[best],
                "best_of": len(members),
                "at": best[len(family) + 2 : -1],
            }
    blocks = [
        [
            [
                r["dataset"],
                r["algorithm"],
                METRICS[name].show(r["value"]) + f" (best of {r['best_of']})" * (r["best_of"] > 1),
                r["at"],
            ]
        ]
        for r in records
    ]
    note = (
        "A best of several was chosen by this very score, so it is optimistic, and unfair to a "
        "method with a smaller grid. The statistics use whole grids."
    )
    groups, columns = (
        [("", [METRICS[name].heading, "At"])],
        ["dataset", "algorithm", "metric", "value", "best_of", "at"],
    )
    return Table(
        "best",
        f"The best of each grid, by {name}",
        ["Dataset", "Algorithm"],
        groups,
        blocks,
        records,
        columns,
        [note],
    )


def _statistic(make: Callable[[Any, str], Table]) -> Callable[[Study, TableEntry], Table]:
    return lambda study, layout: make(study.runs, layout.metric or study.plan.config.metrics[0])


_KINDS: dict[str, Callable[[Study, TableEntry], Table]] = {
    "results": results_table,
    "datasets": _datasets,
    "ratings": _ratings,
    "growth": _growth,
    "picks": _picks,
    "gains": _gains,
    "best": _best,
    "claims": lambda study, _: claims_table(study),
    "ranks": _statistic(ranks_table),
    "pairs": _statistic(pairs_table),
    "intervals": _statistic(intervals_table),
}
