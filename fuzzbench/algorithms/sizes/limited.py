"""The base of the methods that keep cluster sizes within limits."""

from abc import abstractmethod
from itertools import combinations
from typing import Any

import numpy as np

from fuzzbench.algorithms.alternating import Alternating
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.options import NONE, array, estimator, one_of, option
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Assignment
from fuzzbench.algorithms.saved import Saved
from fuzzbench.algorithms.sizes.limits import Amount, Limits, resolve_limits
from fuzzbench.errors import InputError
from fuzzbench.kernels.blocks import MASS
from fuzzbench.kernels.jit import Floats, Integers

_BOUND = array("a number or a list of numbers", 0, 1) | NONE
# The search for which cluster gets which size ends after this many swaps in a row fail, or in all.
_MAX_FAILURES, _MAX_SWAPS = 3, 24


@estimator
class SizeLimited(Alternating):
    """Refines unconstrained solutions under the limits.

    Inside a fit, clusters are in order of their limits, so that the order in which the user lists
    sizes cannot change the partition. Results are renumbered on the way out.
    """

    sizes: Any = option(None, array("a list of numbers", 1) | one_of("equal") | NONE)
    min_size: Any = option(None, _BOUND)
    max_size: Any = option(None, _BOUND)
    size_matching: str = option("search", one_of("search", "rank", "given"))

    @abstractmethod
    def _iterate_limited(self, rows: Rows, centers: Floats, start: Solution) -> Solution:
        """Run the loop within `_limits`. The solution's rule has `prices`."""

    def check_params(self, n_rows: int | None = None) -> None:
        super().check_params(n_rows)
        if n_rows is not None:
            self._listed_limits(Amount(n_rows, True, True))

    def _listed_limits(self, amount: Amount) -> Limits:
        return resolve_limits(self.sizes, self.min_size, self.max_size, self.n_clusters, amount)

    def _set_limits(self, amount: Amount) -> None:
        """Call this first, so that impossible limits are refused before any work."""
        listed = self._listed_limits(amount)
        self._listed_index = np.arange(self.n_clusters)
        if self.size_matching != "given":
            self._listed_index = np.lexsort((listed.low, listed.low + listed.high))
        self._limits = listed.take(self._listed_index)
        self.min_sizes_, self.max_sizes_ = listed.low, listed.high

    def _refine(self, rows: Rows, weighted: Rows, optima: list[Solution]) -> Solution:
        """The best limited solution on `weighted`, from each unconstrained optimum of `rows`."""
        low, high = self._limits.low, self._limits.high
        unequal = [
            (i, j)
            for i, j in combinations(range(self.n_clusters), 2)
            if low[i] != low[j] or high[i] != high[j]
        ]
        match = bool(unequal) and self.size_matching != "given"
        search = match and self.size_matching == "search"
        pilot = self._pilot(weighted) if search else weighted
        if pilot is not weighted:
            pilot = pilot.reweighted(1.0, weighted.size_weights.sum() / pilot.size_weights.sum())
        best = ranked(
            self._iterate_limited(pilot, _by_size(rows, start) if match else start.centers, start)
            for start in optima
        )[0]
        if search:
            best = self._try_swaps(pilot, best, optima[0], np.array(unequal))
        return best if pilot is weighted else self._iterate_limited(weighted, best.centers, best)

    def _try_swaps(self, rows: Rows, best: Solution, start: Solution, pairs: Integers) -> Solution:
        """Let pairs of clusters trade limits, and keep the trades that lower the objective."""
        failures = 0
        first, second = pairs.T
        untried = np.ones(len(pairs), dtype=bool)
        for _ in range(_MAX_SWAPS):
            if failures == _MAX_FAILURES or not untried.any():
                break
            # To first order, a cluster's cost changes by its price times its change of size.
            prices, mass = best.rule.prices, best.sums[:, MASS]  # type: ignore[attr-defined]
            promise = (prices[first] - prices[second]) * (mass[second] - mass[first])
            index = np.where(untried, promise, np.inf).argmin()
            centers = best.centers.copy()
            centers[pairs[index]] = centers[pairs[index][::-1]]
            trial = self._iterate_limited(rows, centers, start)
            failures += 1
            if trial.objective < best.objective * (1 - 1e-6):
                best, failures, untried[:] = trial, 0, True
            untried[index] = False
        return best

    def _adopt(self, solution: Solution) -> None:
        super()._adopt(solution)
        listed = self._listed_index.tolist()
        self.cluster_centers_ = self.cluster_centers_[np.argsort(listed)]
        pairs = (sorted((listed[i], listed[j])) for i, j in self.merged_centers_)
        self.merged_centers_ = sorted((i, j) for i, j in pairs)

    def export_state(self) -> dict[str, Any]:
        return super().export_state() | {"numbering": self._listed_index}

    def _restore(self, saved: Saved) -> None:
        super()._restore(saved)
        self._listed_index = saved.per_cluster("numbering").astype(np.int64)
        if sorted(self._listed_index) != list(range(self.n_clusters)):
            raise InputError("numbering must hold each cluster once")
        self.cluster_centers_ = self.cluster_centers_[np.argsort(self._listed_index)]

    def _as_listed(self, memberships: Floats, labels: Integers) -> Assignment:
        """Renumber the clusters, so that cluster i has the i-th size."""
        if (np.diff(self._listed_index) < 0).any():
            memberships = memberships.take(np.argsort(self._listed_index), axis=1)
        return memberships, self._listed_index[labels]

    def _record_miss(self, loads: Floats) -> None:
        miss = float(self._limits.miss(loads).max())
        self.size_miss_ = miss if miss > 1e-9 * loads.sum() else 0.0


def _by_size(rows: Rows, solution: Solution) -> Floats:
    """A solution's centres, from the cluster with the fewest rows to the one with the most."""
    _, labels = solution.rule.assign(rows, solution.centers)
    counts = np.bincount(labels[rows.order], rows.size_weights, len(solution.centers))
    return solution.centers[np.lexsort((solution.sums[:, MASS], counts))]
