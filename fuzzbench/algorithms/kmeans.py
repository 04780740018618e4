"""Hard c-means."""

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.alternating import Alternating
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.blocks import WEIGHT
from fuzzbench.kernels.jit import Floats


class KMeans(Alternating):
    """k-means by Lloyd's iteration: each row belongs to its nearest centre alone."""

    traits = Traits(objective="sum u D, with u 0 or 1", source="MacQueen 1967", memberships="hard")

    def _solve(self, rows: Rows) -> Solution:
        return self._kmeans_optima(rows, warm_up=False)[0]

    def _kmeans_optima(self, rows: Rows, warm_up: bool = True) -> list[Solution]:
        """The optima that the restarts reach, the best first."""
        pilot = self._pilot(rows)
        trial = warm_up or pilot is not rows
        found = ranked(self._lloyd(pilot, centers, trial) for centers in self._starts(pilot, 1.0))
        return found if pilot is rows else [self._lloyd(rows, found[0].centers, warm_up)]

    def _lloyd(self, rows: Rows, centers: Floats, warm_up: bool) -> Solution:
        """Iterate; if a cluster ends empty, move it to the farthest row and go again."""
        rule = rules.hard(np.zeros(self.n_clusters))
        for _ in range(self.n_clusters):
            solution = self._iterate(rule, rows, centers, warm_up)
            emptiest = solution.sums[:, WEIGHT].argmin()
            if solution.sums[emptiest, WEIGHT] > 0:
                break
            centers = solution.centers.copy()
            farthest = rules.squared_distances(rows, centers).min(axis=1).argmax()
            centers[emptiest] = rows.points(np.array([farthest]))
        return solution
