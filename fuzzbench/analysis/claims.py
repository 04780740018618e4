"""Whether a claim holds, in the paper's own numbers and in ours."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

from fuzzbench.analysis.cells import summarise
from fuzzbench.analysis.verdicts import half_digit
from fuzzbench.experiments.config import Claim
from fuzzbench.experiments.runner import Study
from fuzzbench.registry import METRICS

HOLDS, FAILS, UNTESTABLE = "holds", "does not hold", "cannot be tested"
type Score = Callable[[str, str, str], float | None]  # Of a dataset, a method and a metric.


@dataclass(frozen=True)
class Judgement:
    verdict: str
    evidence: str


def judge_claims(study: Study) -> list[tuple[Claim, Judgement, Judgement]]:
    """Each claim, as the published numbers judge it and as ours do."""
    plan, cells = study.plan, summarise(study)
    subjects, paper = {s.name: s.published_as for s in plan.subjects}, plan.config.published

    def ours(dataset: str, algorithm: str, metric: str) -> float | None:
        # The name of a grid stands for the mean of its points.
        names = [m.name for m in plan.methods if algorithm in (m.name, m.family)]
        found = [cells.get((dataset, name, metric)) for name in names]
        values = [cell.value for cell in found if cell and cell.value is not None]
        return statistics.mean(values) if names and len(values) == len(names) else None

    def theirs(dataset: str, algorithm: str, metric: str) -> float | None:
        column = next((m.published_as for m in plan.methods if m.name == algorithm), algorithm)
        value = paper.value(subjects.get(dataset, dataset), column, metric)
        return None if value is None else float(value)

    judged = []
    for claim in plan.config.claims:
        datasets = list(claim.datasets or [*subjects, *plan.not_run])
        own = _judge(claim, datasets, ours)
        if METRICS[claim.metric].timed:
            own = Judgement(UNTESTABLE, "times depend on the program")
        judged.append((claim, _judge(claim, datasets, theirs), own))
    return judged


def _judge(claim: Claim, datasets: list[str], score: Score) -> Judgement:
    metric, rows = METRICS[claim.metric], []
    sign = 1 if metric.better == "higher" else -1
    for dataset in datasets:
        values = [score(dataset, name, claim.metric) for name in (claim.that, *claim.beats)]
        if None not in values:
            rows.append([sign * round(value or 0.0, 12) for value in values])
    if not rows or (claim.on == "average" and len(rows) < len(datasets)):
        return Judgement(UNTESTABLE, "no values" if not rows else "values are missing")

    def wins(row: list[float]) -> bool:
        if claim.reaches is None:
            return row[0] > max(row[1:])
        return row[0] >= sign * float(claim.reaches) - half_digit(claim.reaches)

    if claim.on == "average" or len(datasets) == 1:
        means = [statistics.mean(column) for column in zip(*rows, strict=True)]
        shown = " against ".join(
            metric.show(sign * value) for value in (means[0], *sorted(means[1:])[-1:])
        )
        return Judgement(HOLDS if wins(means) else FAILS, shown)
    in_words = {"all": len(datasets), "most": len(datasets) // 2 + 1}
    needed = claim.on if isinstance(claim.on, int) else in_words[claim.on]
    count, unknown = sum(map(wins, rows)), len(datasets) - len(rows)
    verdict = HOLDS if count >= needed else UNTESTABLE if count + unknown >= needed else FAILS
    return Judgement(verdict, f"on {count} of {len(rows)}")
