"""Fuzzy-possibilistic c-means."""

from dataclasses import dataclass, replace

import numpy as np

from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import at_least, estimator, option
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division, OverBlocks
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class _Rule(BlockRule):
    m: float
    eta: float = 2.0
    variance: float = 1.0
    totals: Floats | float = np.inf  # Of each cluster's nearness, over all the rows.

    def _nearness(self, distances: Floats) -> Floats:
        nearness = distances + 1e-12 * self.variance
        np.divide(self.variance, nearness, out=nearness)
        nearness **= 1 / (self.eta - 1)
        return nearness

    def _total_nearness(self, block: Block, centers: Floats) -> Floats:
        return np.einsum("k,ki->i", block.weights, self._nearness(block.distances(centers)))

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.distances(centers)
        memberships, pulls = fuzzy_shares(distances, self.m)
        typicalities = self._nearness(distances)
        typicalities *= 1 / self.totals
        typicalities **= self.eta
        pulls += typicalities
        return Division(memberships, pulls, pulls * distances, distances)

    def sums(self, source: Source, centers: Floats) -> Floats:
        totals = source.total(OverBlocks(self._total_nearness), centers)
        return BlockRule.sums(replace(self, totals=totals + 1e-300), source, centers)


@estimator
class FPCM(FromFCM):
    """FCM with typicalities that add up to 1 over the rows. It nears FCM as the rows grow."""

    traits = Traits(objective="sum (u^m + t^eta) D", source="Pal, Pal and Bezdek 1997")
    rule_type = _Rule

    eta: float = option(2.0, at_least(1.05))  # Nearer 1, the typicalities overflow.

    def _rule_from(self, rows: Rows, start: Solution) -> _Rule:
        return _Rule(self.m_, self.eta, start.variance + 1e-100)
