"""Noise clustering."""

from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import NONE, above, estimator, option
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class _Rule(BlockRule):
    stored = {"m": (), "noise_cost": ()}

    m: float
    noise_cost: float

    def divide(self, block: Block, centers: Floats) -> Division:
        costs = np.empty((len(block.weights), len(centers) + 1), order="F")
        costs[:, :-1], costs[:, -1] = block.distances(centers), self.noise_cost
        memberships, pulls = fuzzy_shares(costs, self.m)
        return Division(memberships[:, :-1], pulls[:, :-1], pulls * costs, costs[:, :-1])


@estimator
class NoiseFCM(FromFCM):
    """FCM with one more cluster, at distance `delta` from every row, which takes the outliers.

    `labels_` names the nearest real cluster, and `is_noise_` marks the rows that are mostly noise.
    """

    traits = Traits(
        objective="sum u^m D + delta^2 sum (1 - sum u)^m",
        source="Davé 1991",
        formulas="recalled",
        memberships="typicalities",
    )
    rule_type = _Rule
    _every_optimum = False

    delta: float | None = option(None, above(0) | NONE)

    def _rule_from(self, rows: Rows, start: Solution) -> _Rule:
        mean, variance = rules.mean_and_variance(rows)
        mean_distance = variance + ((start.centers - mean) ** 2).sum(axis=1).mean() + 1e-200
        self.delta_ = self.delta or float(mean_distance**0.5 * rows.frame.unit)
        return _Rule(self.m_, (self.delta_ / rows.frame.unit) ** 2)

    def _row_attributes(self, rows: Rows, assigned: rules.Assignment) -> None:
        self.is_noise_ = 1 - assigned[0].sum(axis=1) > assigned[0].max(axis=1)
