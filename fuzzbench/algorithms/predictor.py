"""What a fitted estimator does: it predicts, and it is saved and restored."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.in_place import rows_of
from fuzzbench.algorithms.inputs import checked_matrix, is_on_dask
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Assignment, FusedRule
from fuzzbench.algorithms.saved import Saved
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.matrix import Matrix


class Predictor(ClusterMixin, BaseEstimator):
    """A fit, or a saved model, leaves it a frame, and centres and a rule in that frame."""

    rule_type: ClassVar[Any] = FusedRule  # The class that reads its saved rule.

    n_threads: int | None
    _frame: Frame
    _centers: Floats
    _rule: Any

    def _recast(self, X: Matrix) -> Matrix:
        """Each row as the method sees it."""
        return X

    def _assign(self, rows: Rows) -> Assignment:
        """Memberships and labels for any rows, each taken alone."""
        return self._rule.assign(rows, self._centers)

    def assign_part(self, X: Floats, number: int | None) -> Assignment:
        """`number` says which part of the fit X is, if any."""
        return self._assign(self._unsorted(self._recast(Matrix(X, self.n_threads).checked())))

    def predict(self, X: ArrayLike) -> Integers:
        """The cluster of each row, taken alone."""
        return self.assign(X)[1]

    def predict_memberships(self, X: ArrayLike) -> Floats:
        """The memberships of each row, taken alone, as rows by clusters."""
        return self.assign(X)[0]

    def assign(self, X: Any) -> Assignment:
        """`predict_memberships` and `predict` in one pass."""
        check_is_fitted(self, "labels_")
        if is_on_dask(X):
            from fuzzbench.algorithms.scattered import on_dask

            validate_data(
                self, X._meta if hasattr(X, "columns") else X, reset=False, skip_check_array=True
            )
            return on_dask.lazy_assignment(self, on_dask.as_array(X), fitted=False)
        return self._assign(self._unsorted(self._recast(checked_matrix(self, X, reset=False))))

    def export_state(self) -> dict[str, Any]:
        """All that prediction needs, as numbers and arrays. It is part of the saved format."""
        frame = self._frame
        return {
            "origin": frame.origin,
            "unit": frame.unit,
            "centers": self._centers,
            "rule": self._rule.export_state(),
        } | ({} if frame.stretch is None else {"stretch": frame.stretch})

    @classmethod
    def from_state(cls, saved: Saved) -> Self:
        """An estimator that can predict, though it has none of the rows that it was fitted on."""
        model = cls(saved.n_clusters)
        model._restore(saved)
        model.n_features_in_, model.labels_ = saved.n_features, np.empty(0, dtype=np.int64)
        return model

    def _restore(self, saved: Saved) -> None:
        stretch = saved.array("stretch", saved.n_features) if saved.has("stretch") else None
        self._frame = Frame(saved.array("origin", saved.n_features), saved.number("unit"), stretch)
        self._centers = saved.array("centers", saved.n_clusters, saved.n_features)
        self._rule = self.rule_type.from_state(saved.part("rule"))
        self.cluster_centers_, self.n_clusters_ = (
            self._frame.outward(self._centers),
            saved.n_clusters,
        )
        if hasattr(self, "m"):
            self.m_ = self._rule.m

    def _unsorted(self, X: Matrix) -> Rows:
        return rows_of(X, None, self._frame, sort=False)
