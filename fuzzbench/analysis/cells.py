"""The runs of each method on each dataset, reduced to one value for each metric."""

import math
import statistics
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from fuzzbench.analysis.verdicts import judge
from fuzzbench.experiments.methods import Method
from fuzzbench.experiments.plan import Subject
from fuzzbench.experiments.runner import Study
from fuzzbench.registry import METRICS

Run = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    dataset: str
    algorithm: str
    metric: str
    value: float | None  # What the table shows; None if every run failed, or it is undefined.
    mean: float | None
    std: float | None
    runs: int  # Those that did not fail.
    published: Decimal | None
    verdict: str | None
    times_seen: int | None  # If `value` is the commonest outcome, how many runs gave it.
    given_sizes: bool
    merged: bool
    converged: bool
    settled: bool  # Every run converged. The others can turn on the last digit of a sum.
    zero_by_construction: bool
    reused: bool  # These two are set for times alone.
    contended: bool


def summarise(study: Study) -> dict[tuple[str, str, str], Cell]:
    """The cells by dataset, algorithm and metric."""
    groups: dict[tuple[str, str], list[Run]] = defaultdict(list)
    for run in study.runs.to_dict("records"):
        if not run["error"]:
            groups[run["dataset"], run["algorithm"]].append(run)
    return {
        (cell.dataset, cell.algorithm, cell.metric): cell
        for subject in study.plan.subjects
        for method in study.plan.methods
        for cell in _cells(study, subject, method, groups[subject.name, method.name])
    }


def _commonest(runs: list[Run], scores: list[str]) -> list[Run]:
    """The largest group of runs with equal scores. The objective, never a score, breaks a tie."""
    outcomes: dict[tuple[str, ...], list[Run]] = defaultdict(list)
    for run in runs:
        outcomes[tuple(repr(round(run[score], 9)) for score in scores)].append(run)
    return min(outcomes.values(), key=lambda alike: (-len(alike), alike[0]["objective"]))


def _cells(study: Study, subject: Subject, method: Method, runs: list[Run]) -> list[Cell]:
    config, paper = study.plan.config, study.plan.config.published
    scores = [name for name in config.metrics if METRICS[name].needs_classes]
    # A mean over two local optima is neither, so it is no match for a paper's single run.
    as_one_run = bool(paper.single_run and runs and not subject.entry.mixture)
    commonest = _commonest(runs, scores) if as_one_run else runs
    given_sizes = method.uses_class_sizes(subject.data)
    cells = []
    for name in config.metrics:
        shown, values = commonest if name in scores else runs, [run[name] for run in runs]
        defined = bool(runs) and all(map(math.isfinite, values))
        value = statistics.mean(run[name] for run in shown) if defined else None
        published = paper.value(subject.published_as, method.published_as, name)
        verdict = None
        if value is not None and published is not None:
            calibrated, copied = (
                any(some.include(subject.name, method.name, name) for some in listed)
                for listed in (config.calibrated, config.quoted)
            )
            quoted = copied or name in paper.quoted
            verdict = judge(value, published, METRICS[name], calibrated=calibrated, quoted=quoted)
        exact = given_sizes and all(run["exact_sizes"] for run in runs)
        cell = Cell(
            subject.name,
            method.name,
            name,
            value,
            mean=statistics.mean(values) if defined else None,
            std=statistics.stdev(values) if defined and len(runs) > 1 else None,
            runs=len(runs),
            published=published,
            verdict=verdict,
            times_seen=len(shown) if as_one_run and name in scores else None,
            given_sizes=given_sizes,
            merged=any(run["merged"] for run in shown),
            converged=all(run["converged"] for run in shown),
            settled=all(run["converged"] for run in runs),
            reused=METRICS[name].timed and any(run["reused"] for run in runs),
            contended=METRICS[name].timed and any(run["contended"] for run in runs),
            zero_by_construction=name == "sum" and exact and value == 0,
        )
        cells.append(cell)
    return cells
