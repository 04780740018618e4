"""The tables of statistics."""

import math
from dataclasses import asdict
from typing import Any

import pandas as pd

from fuzzbench.analysis.statistics import ALPHA, MAX_METHODS, Ranking, paired_tests
from fuzzbench.registry import METRICS
from fuzzbench.report.table import Table


def _p(value: float) -> str:
    return "" if math.isnan(value) else "<0.0001" if value < 1e-4 else f"{value:.4f}"


def _table(
    kind: str,
    title: str,
    headings: list[str],
    lines: list[list[str]],
    records: list[dict[str, Any]],
    notes: list[str],
) -> Table:
    records = [
        {key: None if value != value else value for key, value in r.items()} for r in records
    ]
    columns, blocks = [*records[0]] if records else [], [[line] for line in lines]
    return Table(kind, title, headings[:1], [("", headings[1:])], blocks, records, columns, notes)


def _cautions(ranking: Ranking) -> list[str]:
    notes = [f"Left out, for lack of scores: {', '.join(ranking.left_out)}."] * bool(
        ranking.left_out
    )
    if not ranking.is_possible:
        return [*notes, f"Ranks need two datasets or more, and from 2 to {MAX_METHODS} methods."]
    if (count := len(ranking.merits)) < ranking.datasets_needed:
        notes.append(
            f"{count} datasets are too few to conclude anything about a pair of these methods: "
            f"even one that always won would need {ranking.datasets_needed}."
        )
    return notes


def ranks_table(runs: pd.DataFrame, metric: str) -> Table:
    ranking, title = Ranking.of(runs, metric), f"Mean ranks by {metric}, where 1 is best"
    headings, lines, records, notes = (
        ["Algorithm", "Mean rank", f"Mean {METRICS[metric].heading}"],
        [],
        [],
        [],
    )
    for name, rank in ranking.mean_ranks.items() if ranking.is_possible else ():
        mean = float(ranking.merits[name].mean()) * (
            1 if METRICS[metric].better == "higher" else -1
        )
        lines.append([name, f"{rank:.2f}", METRICS[metric].show(mean)])
        records.append(
            {
                "algorithm": name,
                "metric": metric,
                "rank": rank,
                "mean": mean,
                "timed": METRICS[metric].timed,
            }
        )
    if ranking.is_possible and (friedman := ranking.friedman()):
        chi2, f, p = friedman
        notes.append(
            f"Friedman's test over {len(ranking.merits)} datasets: chi-squared {chi2:.2f}; Iman "
            f"and Davenport's F {f:.2f}, p {_p(p)}. "
            f"The ranks {'differ' if p < ALPHA else 'are not shown to differ'}. "
            f"Nemenyi's critical difference is {ranking.critical_difference:.2f}."
        )
    return _table("ranks", title, headings, lines, records, notes + _cautions(ranking))


def pairs_table(runs: pd.DataFrame, metric: str) -> Table:
    ranking = Ranking.of(runs, metric)
    pairs = ranking.pairs() if ranking.is_possible else []
    lines = [
        [
            pair.first,
            pair.second,
            f"{pair.wins}/{pair.ties}/{pair.losses}",
            _p(pair.p),
            _p(pair.holm_p),
            "yes" if pair.holm_p < ALPHA else "not shown",
        ]
        for pair in pairs
    ]
    records = [asdict(pair) | {"metric": metric, "timed": METRICS[metric].timed} for pair in pairs]
    headings = ["Algorithm", "Against", "Win/tie/loss", "p", "Holm's p", "Differ"]
    rule = (
        f"Wilcoxon's signed-rank test on the datasets' means, with Holm's correction, at {ALPHA}."
    )
    return _table(
        "pairs",
        f"Pairs of methods by {metric}",
        headings,
        lines,
        records,
        [rule, *_cautions(ranking)],
    )


def intervals_table(runs: pd.DataFrame, metric: str) -> Table:
    tests, first, lines = paired_tests(runs, metric), runs["algorithm"].iloc[0], []

    def shown(value: float) -> str:
        return "" if math.isnan(value) else METRICS[metric].show(value)

    for row in tests.itertuples():
        span = f"{shown(row.low)} to {shown(row.high)}" * (not math.isnan(row.low))
        fixed = "no spread" * (math.isnan(row.p) and not math.isnan(row.lead))
        lines.append(
            [
                row.dataset,
                row.algorithm,
                shown(row.mean),
                span,
                shown(row.lead),
                _p(row.holm_p) or fixed,
            ]
        )
    headings = [
        "Dataset",
        "Algorithm",
        METRICS[metric].heading,
        "95% interval",
        f"Lead of {first}",
        "Holm's p",
    ]
    rule = (
        f"A paired t-test of {first} against each other method, over the repeats. On fixed data "
        "repeats differ only in their starts, so this speaks of starts, not of new samples."
    )
    records = tests.assign(metric=metric, timed=METRICS[metric].timed).to_dict("records")
    return _table("intervals", f"Each dataset by {metric}", headings, lines, records, [rule])
