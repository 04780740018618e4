"""Possibilistic c-means."""

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.loop import Solution, pairs_where
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.centers import squared_gaps

_SAME_MODE = 0.25  # Centres this near, as a share of the wider radius, have merged.


class PCM(Fuzzy):
    """Possibilistic c-means: memberships are typicalities, and need not add up to 1.

    Each cluster's scale, `eta_`, is its spread in the FCM solution that the fit starts from.
    Nothing holds the centres apart, so on overlapping data they merge, and a warning says so.
    """

    traits = Traits(
        objective="sum u^m D + sum eta (1 - u)^m",
        source="Krishnapuram and Keller 1993",
        memberships="typicalities",
    )
    _advice_on_merging = "PCM does this on overlapping data; a small max_iter stops it early."

    def _solve(self, rows: Rows) -> Solution:
        # Only the best start: objectives with different scales cannot be compared.
        start = self._fcm_optima(rows)[0]
        self._scales = start.spreads
        self.eta_ = self._scales * rows.frame.unit**2
        return self._iterate(rules.possibilistic(self.m_, self._scales), rows, start.centers)

    def _merged_pairs(self, solution: Solution) -> list[tuple[int, int]]:
        # Unequal scales keep two centres a little apart even when they have found the same mode.
        radii_squared = np.maximum.outer(self._scales, self._scales)
        return pairs_where(squared_gaps(solution.centers) < _SAME_MODE**2 * radii_squared)
