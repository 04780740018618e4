"""The base of the methods that alternate between memberships and centres."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np

from fuzzbench.algorithms import starts
from fuzzbench.algorithms.base import Clusterer
from fuzzbench.algorithms.loop import Solution, alternate
from fuzzbench.algorithms.options import array, at_least, estimator, one_of, option, whole
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Rule, is_fcms
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats

DEFAULT_TOL, DEFAULT_MAX_ITER = 1e-4, 300
_SMALL_JOB = 20_000_000  # Distinct rows x features x clusters up to which "auto" is ten starts.
_PILOT_PER_CLUSTER, _SMALLEST_PILOT = 100, 10_000


@estimator
class Alternating(Clusterer):
    """Starts, stopping and restarts. A method supplies its rules and calls `_iterate`."""

    _steady: ClassVar[bool] = True  # See `alternate`.

    init: Any = option("k-means++", one_of("k-means++", "random") | array("an array of centres", 2))
    n_init: int | str = option("auto", whole(1) | one_of("auto"))
    tol: float = option(DEFAULT_TOL, at_least(0))
    max_iter: int = option(DEFAULT_MAX_ITER, whole(0))
    stop: str = option("centers", one_of("centers", "memberships"))

    def _pilot(self, rows: Rows) -> Rows:
        """The rows on which to try starts and settings: a sample, if there are many."""
        size = max(_PILOT_PER_CLUSTER * self.n_clusters, _SMALLEST_PILOT)
        if self.n_init != "auto" or not isinstance(self.init, str) or len(rows.distinct) < 3 * size:
            return rows
        return starts.stand_ins(rows, self.n_clusters, size, np.random.default_rng([self._seed, 1]))

    def _starts(self, rows: Rows, m: float) -> Iterator[Floats]:
        """The starting centres of each restart. Every call gives the same draws."""
        if not isinstance(self.init, str):
            centers, shape = np.asarray(self.init, np.float64), (self.n_clusters, rows.n_features)
            if centers.shape != shape:
                raise InputError(f"init has shape {centers.shape}; clusters by features is {shape}")
            yield rows.frame.inward(centers)
            return
        rng, count = np.random.default_rng(self._seed), min(self.n_clusters, len(rows.distinct))
        small = len(rows.distinct) * rows.n_features * self.n_clusters <= _SMALL_JOB
        for _ in range((10 if small else 3) if self.n_init == "auto" else int(self.n_init)):
            if self.init == "random":
                yield starts.random_memberships(rows, count, rng, m)
            else:
                yield starts.kmeans_plus_plus(rows, count, rng)

    def _iterate(self, rule: Rule, rows: Any, centers: Floats, warm_up: bool = False) -> Solution:
        """Run the loop. A `warm_up` for another method converges even if that is to stop early."""
        tol, max_iter = self.tol, self.max_iter
        if warm_up:
            tol, max_iter = tol or DEFAULT_TOL, max(max_iter, DEFAULT_MAX_ITER)
        watch = (lambda now, at: now.assign(rows, at)[0]) if self.stop == "memberships" else None
        if watch and not isinstance(rows, Rows):
            raise InputError('stop="memberships" needs all the rows in memory')
        steady = warm_up or (self._steady and self.stop != "weights")
        leaps = getattr(self, "accelerate", False) and tol > 0 and not watch and is_fcms(rule)
        return alternate(rule, rows, centers, tol, max_iter, watch, steady, leaps)
