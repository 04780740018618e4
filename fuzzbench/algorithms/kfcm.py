"""Kernel fuzzy c-means."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import NONE, above, estimator, option
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import FitWarning
from fuzzbench.kernels.blocks import WEIGHT
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class _Rule(BlockRule):
    stored = {"m": (), "sigma": ()}

    m: float
    sigma: float

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.distances(centers)
        apart = -np.expm1(distances * (-1 / self.sigma**2))
        memberships, pulls = fuzzy_shares(apart, self.m)
        cost = pulls * apart
        return Division(memberships, pulls - cost, 2 * cost, distances)


@estimator
class KFCM(FromFCM):
    """FCM on the distance that a Gaussian kernel K induces, so remote rows hardly pull.

    Centres stay among the data, so there is no kernel matrix. By default sigma squared is the rows'
    mean squared distance from their mean, which is our choice.
    """

    traits = Traits(
        objective="2 sum u^m (1 - K)",
        source="Zhang and Chen 2003",
        formulas="recalled",
        memberships="shares",
    )
    rule_type = _Rule

    sigma: float | None = option(None, above(0) | NONE)

    def _rule_from(self, rows: Rows, start: Solution) -> _Rule:
        natural = (rules.mean_and_variance(rows)[1] + 1e-200) ** 0.5
        self.sigma_ = self.sigma or natural * rows.frame.unit
        return _Rule(self.m_, self.sigma_ / rows.frame.unit)

    def _objective_outward(self, objective: Any) -> Any:
        return objective

    def _problems(self, solution: Solution) -> list[Warning]:
        stuck = FitWarning("No row is within reach of one of KFCM's centres. Raise sigma.")
        return super()._problems(solution) + [stuck] * bool(solution.sums[:, WEIGHT].min() <= 0)
