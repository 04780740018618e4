"""Conditional fuzzy c-means."""

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.density import DensityWeighted
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits


class CFCM(DensityWeighted):
    """Conditional FCM: rows in dense regions pull the centres harder.

    The method's own memberships add up to each row's density q, which makes it FCM with row
    weights q ** m. `memberships_` has them divided by q.
    """

    traits = Traits(objective="sum (q u)^m D, with density q", source="Pedrycz 1996")

    def _solve(self, rows: Rows) -> Solution:
        optima = self._fcm_optima(rows)
        weighted = rows.reweighted(self._fit_density(rows) ** self.m_, 1.0)
        rule = rules.fuzzy(self.m_)
        return ranked(self._iterate(rule, weighted, start.centers) for start in optima)[0]
