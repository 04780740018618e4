"""What became of the rows that a method doubted and relabelled."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from fuzzbench.metrics.base import Fit, Metric, metric


def _count(heading: str, better: str) -> Callable[[Callable[[Fit], float]], Metric]:
    def relabels(model: Any) -> bool:
        return hasattr(model, "suspects_")

    return metric(heading, better=better, style=".0f", close=2.0, applies=relabels)


def _right(fit: Fit, labels: NDArray[np.int64]) -> NDArray[np.bool_]:
    """On the best matching of the first labels, which the second are meant to correct."""
    size = max(len(fit.data.classes), fit.model.n_clusters_)
    counts = np.zeros((size, size))
    np.add.at(counts, (fit.model.first_labels_, np.asarray(fit.data.y)), 1)
    return linear_sum_assignment(counts, maximize=True)[1][labels] == fit.data.y


@_count("First wrong", "lower")
def first_errors(fit: Fit) -> float:
    """The rows that were wrong before any was relabelled."""
    return float((~_right(fit, fit.model.first_labels_)).sum())


@_count("Suspects", "lower")
def suspects(fit: Fit) -> float:
    """The rows that were doubted."""
    return float(fit.model.suspects_.sum())


@_count("Were right", "lower")
def suspects_right(fit: Fit) -> float:
    """The doubted rows that were right at first."""
    return float(_right(fit, fit.model.first_labels_)[fit.model.suspects_].sum())


@_count("Were wrong", "higher")
def suspects_wrong(fit: Fit) -> float:
    """The doubted rows that were wrong at first."""
    return suspects.measure(fit) - suspects_right.measure(fit)


@_count("Now right", "higher")
def relabelled_right(fit: Fit) -> float:
    """The doubted rows that are right in the end."""
    return float(_right(fit, fit.model.labels_)[fit.model.suspects_].sum())


@_count("Now wrong", "lower")
def relabelled_wrong(fit: Fit) -> float:
    """The doubted rows that are wrong in the end."""
    return suspects.measure(fit) - relabelled_right.measure(fit)
