"""Fuzzy c-medoids."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.parts.block_rule import whole_block
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Assignment, FusedRule, Step
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels import fused
from fuzzbench.kernels.blocks import WEIGHT
from fuzzbench.kernels.jit import Floats, Integers


def _nearest_rows(rows: Rows, means: Floats, weights: Floats) -> Integers:
    """Distinct rows at the least weighted squared distance from the means, by their positions."""
    distances = whole_block(rows).distances(means)[: len(rows)]
    nearest = distances.argmin(axis=0)
    if len(set(nearest.tolist())) == len(nearest):
        return nearest
    return rows.distinct[linear_sum_assignment((distances[rows.distinct] * weights).T)[1]]


@dataclass
class _Rule(FusedRule):
    def step(self, source: Source, centers: Floats) -> Step:
        assert isinstance(source, Rows)
        step = super().step(source, centers)
        medoids = source.points(_nearest_rows(source, step.centers, step.sums[:, WEIGHT]))
        return step._replace(centers=medoids, move=0.0 if (medoids == centers).all() else np.inf)


class FCMedoids(Fuzzy):
    """FCM whose centres are rows of the data, numbered in `medoid_indices_`.

    With squared distances the best medoid is the row nearest the weighted mean, so an iteration
    takes linear time.
    """

    traits = Traits(
        objective="sum u^m D, with rows as centres",
        source="Krishnapuram, Joshi, Nasraoui and Yi 2001",
        formulas="recalled",
    )

    def _solve(self, rows: Rows) -> Solution:
        optima = self._fcm_optima(rows)
        rule = _Rule(fused.FUZZY, self.m_, np.empty(0))
        starts = (rule.step(rows, optimum.centers).centers for optimum in optima)
        return ranked(self._iterate(rule, rows, medoids) for medoids in starts)[0]

    def _row_attributes(self, rows: Rows, assigned: Assignment) -> None:
        distances = whole_block(rows).distances(self._centers)[: len(rows)]
        self.medoid_indices_ = rows.order[distances.argmin(axis=0)]
