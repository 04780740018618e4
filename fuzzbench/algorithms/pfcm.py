"""Possibilistic fuzzy c-means."""

from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import above, at_least, estimator, option
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Assignment, possibilistic
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class _Rule(BlockRule):
    m: float
    eta: float = 2.0
    a: float = 1.0
    b: float = 0.0
    scales: Floats | float = 1.0

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.distances(centers)
        memberships, pulls = fuzzy_shares(distances, self.m)
        with np.errstate(over="ignore"):
            typicalities = 1 / (1 + (distances * (self.b / self.scales)) ** (1 / (self.eta - 1)))
        pulls *= self.a
        pulls += self.b * typicalities**self.eta
        cost = pulls * distances + self.scales * (1 - typicalities) ** self.eta
        return Division(memberships, pulls, cost, distances)


@estimator
class PFCM(FromFCM):
    """FCM's memberships and PCM's typicalities both pull the centres. See `typicalities_`."""

    traits = Traits(
        objective="sum (a u^m + b t^eta) D + sum G (1 - t)^eta",
        source="Pal, Pal, Keller and Bezdek 2005",
    )
    rule_type = _Rule
    _every_optimum = False

    eta: float = option(2.0, above(1))
    membership_weight: float = option(1.0, above(0))
    typicality_weight: float = option(1.0, at_least(0))
    scale_factor: float = option(1.0, above(0))

    def _rule_from(self, rows: Rows, start: Solution) -> _Rule:
        self._scales = self.scale_factor * start.spreads
        return _Rule(
            self.m_, self.eta, self.membership_weight, self.typicality_weight, self._scales
        )

    def _row_attributes(self, rows: Rows, assigned: Assignment) -> None:
        scales = self._scales / max(self.typicality_weight, 1e-100)
        self.typicalities_ = possibilistic(self.eta, scales).assign(rows, self._centers)[0]
