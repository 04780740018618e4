"""Hyperspherical fuzzy c-means."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import FusedRule, Step
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import FitWarning
from fuzzbench.kernels import fused
from fuzzbench.kernels.blocks import SCATTER, WEIGHT
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.matrix import Matrix


def _directions(points: Floats) -> Floats:
    """Rows of length 1, or of zeros."""
    scaled = points / np.maximum(np.abs(points).max(axis=1, keepdims=True), 1e-300)
    return scaled / np.maximum(np.linalg.norm(scaled, axis=1, keepdims=True), 1e-300)


@dataclass
class _Rule(FusedRule):
    """Between directions, 1 - cosine is half the squared distance, so FCM's kernel serves."""

    def step(self, source: Source, centers: Floats) -> Step:
        step = super().step(source, centers)
        moved = _directions(step.centers)
        moved = np.where(moved.any(axis=1, keepdims=True), moved, centers)
        variance = step.sums[:, SCATTER].sum() / step.sums[:, WEIGHT].sum() + 1e-20
        move = float(np.sqrt(((moved - centers) ** 2).sum(axis=1).max() / variance))
        return step._replace(
            objective=step.objective / 2, move=move * (move > 1e-14), centers=moved
        )


class HFCM(FromFCM):
    """FCM on the rows' directions, by cosine distance. The centres have length 1."""

    traits = Traits(
        objective="sum u^m (1 - cos(x, v))",
        source="Mei, Wang, Chen and Miao 2017",
        formulas="recalled",
        memberships="shares",
        shift_invariant=False,
        scale_invariant=False,  # It has its own unit, the sphere's.
        min_features=2,
    )
    _blank = False

    def _recast(self, X: Matrix) -> Matrix:
        return Matrix(_directions(X[:]), X.n_threads)

    def _iterate(self, rule: Any, rows: Rows, centers: Floats, warm_up: bool = False) -> Solution:
        pointing = rows.tiles.any(axis=1).ravel()[: len(rows)].astype(float)
        if pointing.any() and not pointing.all():
            self._blank, rows = True, rows.reweighted(pointing, pointing)
        start = centers if warm_up else _directions(centers)
        return super()._iterate(rule, rows, start, warm_up)

    def _rule_from(self, rows: Rows, start: Solution) -> _Rule:
        return _Rule(fused.FUZZY, self.m_, np.empty(0))

    def _problems(self, solution: Solution) -> list[Warning]:
        message = "A row of zeros has no direction, so it is shared equally and pulls no centre."
        return super()._problems(solution) + [FitWarning(message)] * self.__dict__.pop("_blank", 0)
