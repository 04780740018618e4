"""Fuzzy c-means."""

from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.algorithms.traits import Traits


class FCM(Fuzzy):
    """Fuzzy c-means: each row's memberships add up to 1.

    Parameters and attributes are listed in docs/python.md.

    >>> model = FCM(n_clusters=2, init=[[0.0], [9.0]]).fit([[0.0], [1.0], [9.0], [10.0]])
    >>> model.labels_.tolist(), model.predict_memberships([[5.0]]).round(2).tolist()
    ([0, 0, 1, 1], [[0.5, 0.5]])
    """

    traits = Traits(objective="sum u^m D", source="Bezdek 1981", in_parts=True)

    def _solve(self, rows: Rows) -> Solution:
        return self._fcm_optima(rows, warm_up=False)[0]

    def _solve_parts(self, parts: Parts, sample: Rows) -> Solution:
        return self._fcm_on_parts(parts, sample, warm_up=False)

    @staticmethod
    def auto_m(rows: Rows, n_clusters: int, seed: int, accelerate: bool = False) -> float:
        """What m="auto" comes to on these rows."""
        return FCM(n_clusters, accelerate=accelerate).solve(rows, seed).rule.m
