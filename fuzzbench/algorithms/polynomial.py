"""Fuzzy c-means with a polynomial fuzzifier."""

from dataclasses import dataclass

from fuzzbench.algorithms.kmeans import KMeans
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.options import between, estimator, option
from fuzzbench.algorithms.parts.block import Block
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class _Rule(BlockRule):
    stored = {"beta": ()}

    beta: float
    m: float = 2.0

    def divide(self, block: Block, centers: Floats) -> Division:
        distances, beta = block.distances(centers) + 1e-300, self.beta
        nearness = distances.min(axis=1, keepdims=True) / distances
        # Clusters whose membership would be negative drop out, until none does.
        kept = nearness >= beta
        while True:
            count, total = (
                kept.sum(axis=1, keepdims=True),
                (nearness * kept).sum(axis=1, keepdims=True),
            )
            memberships = (nearness * ((1 + (count - 1) * beta) / total) - beta) / (1 - beta) * kept
            if memberships.min() >= 0:
                break
            kept &= memberships >= 0
        pulls = memberships * ((1 - beta) * memberships + 2 * beta) / (1 + beta)
        return Division(memberships, pulls, pulls * distances, distances)


@estimator
class PolynomialFCM(KMeans):
    """Memberships are exactly 0 for a centre more than 1 / `beta` times as far (squared) as the
    nearest. `beta=0` is FCM with m = 2.
    """

    traits = Traits(
        objective="sum ((1 - beta) u^2 + 2 beta u) / (1 + beta) D",
        source="Klawonn and Höppner 2003",
        memberships="shares",
    )
    rule_type = _Rule
    _advice_on_merging = "Raise beta, or lower n_clusters."

    beta: float = option(0.5, between(0, 0.999))

    def _solve(self, rows: Rows) -> Solution:
        starts = self._kmeans_optima(rows)
        return ranked(self._iterate(_Rule(self.beta), rows, start.centers) for start in starts)[0]
