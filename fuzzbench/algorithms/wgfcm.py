"""FCM with entropy weights and a start by gene expression programming."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.special import xlogy

from fuzzbench.algorithms import starts
from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.options import array, estimator, one_of, option, whole
from fuzzbench.algorithms.parts import searches
from fuzzbench.algorithms.parts.block import fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import whole_block
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats


@estimator
class WGFCM(FCM):
    """FCM on min-max scaled features, each weighted by how unevenly it is spread.

    It is in the style of the paper, of which only the abstract was seen.
    """

    traits = Traits(
        objective="sum u^m sum w (x - v)^2, on min-max scaled features",
        source="WGFCM-style, after Jiang et al. 2017",
        formulas="reconstructed",
        memberships="shares",
    )

    init: Any = option(
        "gep", one_of("gep", "k-means++", "random") | array("an array of centres", 2)
    )
    population: int = option(30, whole(2))
    generations: int = option(100, whole(0))

    def _reframe(self, rows: Rows) -> Rows:
        X, weights = rows.points(np.arange(len(rows))), rows.cost_weights
        spans = np.ptp(X, axis=0)
        X -= X.min(axis=0)
        X /= np.maximum(np.average(X, axis=0, weights=weights), 1e-300)
        # This is 1 - entropy, but for a factor that all the features share.
        unevenness = np.average(xlogy(X, X), axis=0, weights=weights) + 1e-30
        self.feature_weights_ = unevenness / unevenness.sum()
        spans = np.where(spans > 0, spans, 1.0) * rows.frame.unit
        return rows.stretched(np.sqrt(self.feature_weights_) / spans, unit=1.0)

    def _starts(self, rows: Rows, m: float) -> Iterator[Floats]:
        if not (isinstance(self.init, str) and self.init == "gep"):
            yield from super()._starts(rows, m)
            return
        rng = np.random.default_rng(self._seed)
        few = starts.for_a_search(rows, self.n_clusters, rng)
        block, (points, weights) = whole_block(few), few.distinct_points()

        def cost(candidates: Floats) -> Floats:
            distances = block.population_distances(candidates)
            terms = (fuzzy_shares(distances, m)[1] * distances).sum(axis=1)
            # Candidates that list the same centres in another order must tie, despite rounding.
            return (terms.reshape(len(candidates), -1) @ block.weights).astype(np.float32)

        shape, chances = (self.population, self.n_clusters), weights / weights.sum()
        for _ in range(1 if self.n_init == "auto" else int(self.n_init)):
            generations = searches.gene_expression(cost, points, chances, shape, rng)
            yield searches.best_ever(generations, self.generations)[0]
