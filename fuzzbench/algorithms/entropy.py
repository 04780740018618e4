"""Entropy-regularised fuzzy c-means."""

from dataclasses import dataclass

from fuzzbench.algorithms.kmeans import KMeans
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import NONE, above, estimator, option
from fuzzbench.algorithms.parts.block import Block, soft_minimum
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class _Rule(BlockRule):
    stored = {"temperature": ()}

    temperature: float
    m: float = 1.0

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.distances(centers)
        memberships, cost = soft_minimum(distances, self.temperature)
        return Division(memberships, memberships, cost, distances)


@estimator
class EntropyFCM(KMeans):
    """k-means made soft by an entropy term, whose weight is `temperature`, in squared units.

    By default that is twice the variance of one feature within k-means' clusters, which makes the
    memberships the posteriors of equal, round Gaussians. The usual 1 merges scaled data's centres.
    """

    traits = Traits(
        objective="sum u D + temperature sum u ln u",
        source="Li and Mukaidono 1995",
        memberships="shares",
    )
    rule_type = _Rule
    _advice_on_merging = "Lower temperature or n_clusters."

    temperature: float | None = option(None, above(0) | NONE)

    def _solve(self, rows: Rows) -> Solution:
        start, area = self._kmeans_optima(rows)[0], rows.frame.unit**2
        natural = 2 * start.variance / rows.n_features + 1e-100
        rule = _Rule(self.temperature / area if self.temperature else natural)
        self.temperature_ = rule.temperature * area
        return self._iterate(rule, rows, start.centers)
