"""Constrained c-means."""

from typing import Any

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.kmeans import KMeans
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import estimator
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Assignment, Rule
from fuzzbench.algorithms.sizes.limited import SizeLimited
from fuzzbench.algorithms.sizes.limits import Amount, Limits
from fuzzbench.algorithms.sizes.rounding import labels_within
from fuzzbench.algorithms.sizes.transport import transport
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats


class TransportRule(Rule):
    """Rows go where the total squared distance is least within the limits."""

    m = 1.0

    def __init__(self, limits: Limits) -> None:
        self.limits, self.prices = limits, np.zeros(len(limits.low))

    def sums(self, source: Source, centers: Floats) -> Floats:
        assert isinstance(source, Rows), "the transportation problem needs all the rows at once"
        distances = rules.squared_distances(source, centers)
        solved = transport(distances, source.size_weights, self.limits, self.prices)
        self.prices = solved.prices
        return source.pulled_sums(centers, solved.flow)

    def assign(self, rows: Rows, centers: Floats) -> Assignment:
        return rules.hard(self.prices).assign(rows, centers)

    def export_state(self) -> dict[str, Any]:
        return rules.hard(self.prices).export_state()


@estimator
class CCM(SizeLimited, KMeans):
    """Constrained c-means: k-means with given cluster sizes, or sizes between limits."""

    traits = Traits(
        objective="sum u D, with u 0 or 1, within size limits", source="Ng 2000", memberships="hard"
    )

    def _solve(self, rows: Rows) -> Solution:
        self._set_limits(Amount.of(rows.size_weights))
        return self._refine(rows, rows, self._kmeans_optima(rows))

    def _iterate_limited(self, rows: Rows, centers: Floats, start: Solution) -> Solution:
        return self._iterate(TransportRule(self._limits), rows, centers)

    def _assign_fitted(self, rows: Rows) -> Assignment:
        assert isinstance(self._rule, TransportRule)
        distances, weights = rules.squared_distances(rows, self._centers), rows.size_weights
        labels, self._rule.prices = labels_within(
            distances, weights, self._limits, self._rule.prices
        )
        self._record_miss(np.bincount(labels, weights, self.n_clusters).astype(float))
        labels = rows.restore(labels)
        return self._as_listed(np.eye(self.n_clusters)[labels], labels)

    def _assign(self, rows: Rows) -> Assignment:
        return self._as_listed(*super()._assign(rows))
