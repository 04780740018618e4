"""Published numbers that no clustering of the stated data could give, allowing for rounding."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from types import SimpleNamespace

import numpy as np

from fuzzbench.analysis.audit.copies import copies_of
from fuzzbench.analysis.verdicts import half_digit, rounds_to
from fuzzbench.data.dataset import Dataset
from fuzzbench.experiments.plan import Plan, Subject
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import METRICS

Scores = dict[str, Decimal]
_STEPS = {"accuracy": 1, "sum": 2}  # In rows. One that leaves a cluster also joins another.
_OF_LABELS = ("accuracy", "sum", "ri", "ari", "nmi", "f_measure")


@dataclass(frozen=True)
class Oddity:
    dataset: str
    algorithm: str
    kind: str
    finding: str


def fits_rows(scores: Scores, n_rows: int) -> bool:
    steps = {name: step / n_rows for name, step in _STEPS.items() if name in scores}
    return all(rounds_to(round(float(scores[k]) / s) * s, scores[k]) for k, s in steps.items())


def oddities(plan: Plan) -> Iterator[Oddity]:
    paper = plan.config.published
    by_name = {subject.published_as: subject for subject in reversed(plan.subjects)}
    for dataset, row in paper.results.items():
        subject, facts = by_name.get(dataset), paper.datasets.get(dataset)
        n_rows = facts.rows if facts else len(subject.data.X) if subject else None
        lumped = _one_cluster_scores(subject) if subject else {}
        for algorithm in row:
            values = {name: paper.value(dataset, algorithm, name) for name in _OF_LABELS}
            scores = {name: value for name, value in values.items() if value is not None}
            # A mean over runs can be any fraction.
            found = [*_off_grid(scores, n_rows, [*lumped])] if paper.single_run and n_rows else []
            found += [*_too_far(scores), *_as_one_cluster(scores, lumped)]
            yield from (Oddity(dataset, algorithm, *one) for one in found)


def _off_grid(scores: Scores, n_rows: int, copies: list[int]) -> Iterator[tuple[str, str]]:
    """`copies` has the row counts of the known copies of the dataset."""
    if odd := [k for k in _STEPS if k in scores and not fits_rows({k: scores[k]}, n_rows)]:
        reach = max(10, n_rows // 10)
        outward = (n_rows + sign * gap for gap in range(1, reach + 1) for sign in (-1, 1))
        near = sorted(islice((n for n in outward if n > 0 and fits_rows(scores, n)), 4))
        what = " and ".join(
            f"{k} {scores[k]:f} is no multiple of {_STEPS[k]}/{n_rows}" for k in odd
        )
        fit = f"n = {', '.join(map(str, near))}" if near else "no nearby n"
        known = "".join(f", as would a known copy's {n}" for n in copies if fits_rows(scores, n))
        yield "not a count", f"{what}; {fit} would fit{known}"


def _too_far(scores: Scores) -> Iterator[tuple[str, str]]:
    if {"accuracy", "sum"} <= scores.keys():
        most = 2 * (1 - float(scores["accuracy"]) + half_digit(scores["accuracy"]))
        if float(scores["sum"]) - half_digit(scores["sum"]) > most + 1e-12:
            yield "Sum too large", f"Sum {scores['sum']:f} is above 2 (1 - accuracy) = {most:.3f}"


def _one_cluster_scores(subject: Subject) -> dict[int, dict[str, float]]:
    """By the row count of each known copy."""

    def scores(data: Dataset) -> dict[str, float]:
        fit = Fit(data, SimpleNamespace(labels_=np.zeros(len(data.X), np.int64)), math.nan)
        return {name: METRICS[name].measure(fit) for name in _OF_LABELS}

    copies = [subject.data, *(copy.load(keep_gaps=True) for copy in copies_of(subject.entry))]
    return {len(data.X): scores(data) for data in copies if data.y is not None}


def _as_one_cluster(
    scores: Scores, lumped: dict[int, dict[str, float]]
) -> Iterator[tuple[str, str]]:
    for n_rows, values in lumped.items() if scores else ():
        if all(rounds_to(values[name], score) for name, score in scores.items()):
            what = " and ".join(f"{name} {score:f}" for name, score in scores.items())
            yield "one cluster", f"{what}: just what all {n_rows} rows in one cluster would score"
