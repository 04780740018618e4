"""Measured answers to what papers say in words: what a method copes with, and how it scales."""

import statistics
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from fuzzbench.analysis.cells import summarise
from fuzzbench.experiments.runner import Study, raw_draws

COPES_WITHIN = 0.05  # Of the Bayes accuracy.


@dataclass(frozen=True)
class Rating:
    shortfalls: list[float]  # From the Bayes accuracy, on each dataset of the group.
    merged: list[bool]  # Where one class is nearly all, merged centres score well but find nothing.

    @property
    def word(self) -> str:
        coped = [
            shortfall <= COPES_WITHIN and not merged
            for shortfall, merged in zip(self.shortfalls, self.merged, strict=True)
        ]
        if any(coped):
            return "applicable" if all(coped) else "partially applicable"
        return "inapplicable"


def rate(study: Study) -> dict[str, dict[str, Rating]]:
    """By method and group of generated datasets."""
    plan, cells = study.plan, summarise(study)
    ratings: dict[str, dict[str, Rating]] = defaultdict(lambda: defaultdict(lambda: Rating([], [])))
    for subject in plan.subjects:
        mixture, group = subject.entry.mixture, subject.entry.group
        assert mixture and group
        best = statistics.mean(map(mixture.bayes_accuracy, raw_draws(plan, subject)))
        for method in plan.methods:
            cell, rating = cells[subject.name, method.name, "accuracy"], ratings[method.name][group]
            rating.shortfalls.append(best - (cell.value or 0.0))
            rating.merged.append(cell.merged)
    return ratings


@dataclass(frozen=True)
class Growth:
    rows: list[int]
    seconds: list[float]

    @property
    def exponents(self) -> list[float]:
        """The p for which time grows as rows ** p, from each dataset to the next."""
        steps = zip(np.diff(np.log(self.seconds)), np.diff(np.log(self.rows)), strict=True)
        return [float(time / rows) if rows else np.nan for time, rows in steps]


def growth(study: Study) -> dict[str, Growth]:
    """By method, the median runtime on each dataset, from the smallest to the largest."""
    subjects = sorted(study.plan.subjects, key=lambda subject: len(subject.data.X))
    medians = study.runs.groupby(["algorithm", "dataset"])["runtime"].median()
    return {
        method.name: Growth(
            [len(subject.data.X) for subject in subjects],
            [float(medians[method.name, subject.name]) for subject in subjects],
        )
        for method in study.plan.methods
    }
