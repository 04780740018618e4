"""Choosing the fuzzifier m."""

import math
from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.settings import quiet_fits
from fuzzbench.data.dataset import Dataset
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import METRICS

GRID = [tenths / 10 for tenths in range(11, 51)]
MAX_ROWS = 5000


@dataclass(frozen=True)
class Fuzzifiers:
    n_clusters: int
    auto: float
    by_formula: float
    by_decision: float
    merging: float | None  # The least m at which centres merge, if that is within the grid.
    goals: list[float]  # For each m of the grid.
    constraints: list[float]


def schwaemmle_jensen(n_rows: int, n_features: int) -> float:
    """A formula that was fitted on standardised expression profiles.

    >>> [round(schwaemmle_jensen(*shape), 4) for shape in [(150, 4), (210, 7), (178, 13)]]
    [3.1786, 1.7464, 1.3137]
    """
    n, d = n_rows, n_features
    return (
        1 + (1418 / n + 22.05) / d**2 + (12.33 / n + 0.243) * d ** (-0.0406 * math.log(n) - 0.1134)
    )


def advise(data: Dataset, n_clusters: int, seed: int) -> Fuzzifiers:
    X = data.X
    if len(X) > MAX_ROWS:
        X = X[np.random.default_rng(seed).choice(len(X), MAX_ROWS, replace=False)]

    def fit(m: float) -> FCM:
        return FCM(n_clusters, m=m, n_init=3, random_state=seed).fit(X)

    with quiet_fits():
        models = [fit(m) for m in GRID]
        merging = next(
            (m for m, model in zip(GRID, models, strict=True) if model.merged_centers_), None
        )
        if merging:
            finer = (round(merging - hundredths / 100, 2) for hundredths in range(9, -1, -1))
            merging = next(m for m in finer if fit(m).merged_centers_)
        auto = FCM(n_clusters, random_state=seed).fit(data.X).m_
    sample = Dataset(data.name, X, data.features)
    objectives = np.array([model.objective_ for model in models])
    entropies = np.array([METRICS["pe"](Fit(sample, model, math.nan)) for model in models])
    # Gao, Pei and Xie's fuzzy decision: the m that best meets both a low objective and low entropy.
    goals = np.exp(-1.5 * objectives / max(objectives.max(), 1e-300))
    constraints = 1 / (1 + 10 * entropies / max(entropies.max(), 1e-300))
    decision, formula = (
        GRID[np.minimum(goals, constraints).argmax()],
        schwaemmle_jensen(*data.X.shape),
    )
    return Fuzzifiers(n_clusters, auto, formula, decision, merging, [*goals], [*constraints])
