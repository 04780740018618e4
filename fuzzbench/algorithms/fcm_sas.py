"""FCM with similarity of attribute space."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.options import Allowed, between, estimator, one_of, option
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Assignment
from fuzzbench.algorithms.saved import Saved
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats, Integers

MAX_FEATURES = 1000  # A suspect costs clusters times features squared.
_BLOCK_VALUES = 100_000


def _ratio(first: Floats, second: Floats) -> Floats:
    with np.errstate(divide="ignore", over="ignore"):
        return np.divide(first, second, out=np.ones(first.shape), where=first != second)


SIMILARITIES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "min_over_max": lambda p, q: _ratio(np.minimum(p, q), np.maximum(p, q)),
    "ratio": _ratio,
}


@estimator
class FCMSAS(FCM):
    """FCM, after which the share `xi` of rows that are least certain, `suspects_`, are relabelled.

    A suspect x goes to the centre v whose ratios between features are most like its own. For each
    pair of features a < b, `similarity` compares |x_a v_b| with |x_b v_a|; it may be a function of
    those two arrays. Memberships and centres stay FCM's, and its labels are `first_labels_`.
    """

    traits = Traits(
        objective="sum u^m D; then doubtful rows are relabelled",
        source="Shi, Zhuo and Lan 2019",
        formulas="reconstructed",
        shift_invariant=False,
        min_features=2,
    )

    xi: float = option(0.3, between(0, 1))
    kappa: float = option(0.5, between(0, 1))
    similarity: Any = option(
        "min_over_max", one_of(*SIMILARITIES) | Allowed("a function", callable)
    )

    def _reframe(self, rows: Rows) -> Rows:
        if rows.n_features > MAX_FEATURES:
            raise InputError(
                f"FCMSAS takes at most {MAX_FEATURES:,} features, not {rows.n_features:,}"
            )
        return rows

    def _assign_fitted(self, rows: Rows) -> Assignment:
        assigned = super()._assign(rows)
        largest = assigned[0].max(axis=1)[rows.order]
        order = largest.argsort()
        reach = rows.cost_weights[order].cumsum() * (rows.count / rows.cost_weights.sum())
        rank = math.floor(self.xi * rows.count + 1e-9)
        self.confidence_ = float(largest[order[reach.searchsorted(rank - 1e-6)]]) if rank else 0.0
        return self._relabel(rows, *assigned)

    def _assign(self, rows: Rows) -> Assignment:
        return self._relabel(rows, *super()._assign(rows))

    def _relabel(self, rows: Rows, memberships: Floats, labels: Integers) -> Assignment:
        suspects = (memberships.max(axis=1) <= self.confidence_)[rows.order].nonzero()[0]
        step = max(1, 2 * _BLOCK_VALUES // (self.n_clusters * rows.n_features**2))
        for start in range(0, len(suspects), step):
            some = suspects[start : start + step]
            labels[rows.order[some]] = self._most_similar(np.abs(rows.points(some))[:, None])
        return memberships, labels

    def _most_similar(self, points: Floats) -> Integers:
        centers, (a, b) = np.abs(self._centers), np.triu_indices(points.shape[2], 1)
        compare = SIMILARITIES.get(self.similarity, self.similarity)
        gamma = compare(points[..., a] * centers[:, b], points[..., b] * centers[:, a])
        rank = max(math.floor(self.kappa * gamma[0].size + 1e-9), 1) - 1
        pivots = np.partition(gamma.reshape(len(gamma), -1), rank, axis=1)[:, rank]
        near = (np.abs(gamma - 1) <= np.abs(1 - pivots)[:, None, None]).sum(axis=2)
        leaders = near == near.max(axis=1, keepdims=True)
        return np.where(leaders, gamma.sum(axis=2), -np.inf).argmax(axis=1)

    def _row_attributes(self, rows: Rows, assigned: Assignment) -> None:
        self.first_labels_ = assigned[0].argmax(axis=1)
        self.suspects_ = assigned[0].max(axis=1) <= self.confidence_

    def export_state(self) -> dict[str, Any]:
        if callable(self.similarity):
            raise InputError("a model whose similarity is a function cannot be saved")
        own = {"confidence": self.confidence_, "kappa": self.kappa, "similarity": self.similarity}
        return super().export_state() | own

    def _restore(self, saved: Saved) -> None:
        super()._restore(saved)
        self.confidence_ = saved.number("confidence", above=-1)
        self.kappa, self.similarity = saved["kappa"], saved["similarity"]
        self.check_params()
