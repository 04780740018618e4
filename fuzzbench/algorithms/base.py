"""What every fit shares: its checks, its frame and the fitted attributes."""

import warnings
from abc import ABC, abstractmethod
from dataclasses import fields
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.in_place import rows_of
from fuzzbench.algorithms.inputs import as_seed, checked_matrix, checked_weights, is_on_dask
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import GENERATOR, NONE, estimator, option, whole
from fuzzbench.algorithms.predictor import Predictor
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Assignment
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import InputError, MergedCentersWarning
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.matrix import Matrix

_SAMPLE_ROWS = 25_000  # From which a fit on parts takes its start.


@estimator
class Clusterer(Predictor, ABC):
    """A method supplies `_solve`. It sees validated rows of positive weight, in a `Frame`."""

    traits: ClassVar[Traits]

    n_clusters: int = option(3, whole(1), kw_only=False)
    random_state: Any = option(0, whole(0) | GENERATOR | NONE)
    n_threads: int | None = option(None, whole(1) | NONE)

    @abstractmethod
    def _solve(self, rows: Rows) -> Solution:
        """Find the centres."""

    _continuing = False  # This fit takes up where the last one left off, in its frame.

    def _solve_parts(self, parts: Parts, sample: Rows) -> Solution:
        """Find the centres of rows that are in parts, given a sample that stands for them."""
        raise NotImplementedError

    def _reframe(self, rows: Rows) -> Rows:
        """The rows in the coordinates that the method works in."""
        return rows

    def _objective_outward(self, objective: Any) -> Any:
        """From the frame's units to the data's."""
        return objective * self._frame.unit**2

    def _row_attributes(self, rows: Rows, assigned: Assignment) -> None:
        """Set any further attributes that speak of the rows of X."""

    def _assign_fitted(self, rows: Rows) -> Assignment:
        """Memberships and labels for the rows of the fit, which a method may treat as a whole."""
        return self._assign(rows)

    def _problems(self, solution: Solution) -> list[Warning]:
        """What the user should hear about the solution."""
        name, problems = type(self).__name__, list[Warning]()
        if self.merged_centers_:
            pairs = ", ".join(f"{i} and {j}" for i, j in self.merged_centers_[:5])
            more = " and more" * (len(self.merged_centers_) > 5)
            message = (
                f"{name} merged its centres ({pairs}{more}), so it found fewer than "
                f"{self.n_clusters_} clusters. {self._advice_on_merging}"
            )
            problems.append(MergedCentersWarning(message))
        if not solution.converged and getattr(self, "tol", 0) > 0:
            message = (
                f"{name} did not converge in {self.n_iter_} iterations. Raise max_iter or tol."
            )
            problems.append(ConvergenceWarning(message))
        return problems

    _advice_on_merging: ClassVar[str] = "Lower n_clusters."

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        """With their defaults."""
        return {field.name: field.default for field in fields(cls)}

    def check_params(self, n_rows: int | None = None) -> None:
        """Raise InputError for a parameter out of range, or unfit for `n_rows` unweighted rows."""
        for field in fields(self):
            value, allowed = getattr(self, field.name), field.metadata.get("allowed")
            if value is not field.default and allowed and not allowed.test(value):
                raise InputError(f"{field.name} must be {allowed.words}, not {value!r}")
        if n_rows is not None and not self.traits.finds_count and self.n_clusters > n_rows:
            raise InputError(f"n_clusters={self.n_clusters} is more than the {n_rows} rows")

    def fit(self, X: ArrayLike, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Cluster the rows of X. `y` is ignored. A weight acts as that many copies of its row."""
        self.check_params()
        if not self._continuing:
            self.__dict__.pop("labels_", None)  # If this fit fails, the last must not seem valid.
            if is_on_dask(X):
                return self._fit_on_dask(X, sample_weight)
        matrix = self._recast(checked_matrix(self, X, reset=not self._continuing))
        weights = None if sample_weight is None else checked_weights(sample_weight, len(matrix))
        if weights is None or weights.all():
            solution, rows, assigned = self._fit_rows(matrix, weights)
        else:
            kept = weights > 0
            solution, _, fitted = self._fit_rows(
                Matrix(matrix[kept], self.n_threads), weights[kept]
            )
            assigned = self._assign(rows := self._unsorted(matrix))
            assigned[0][kept], assigned[1][kept] = fitted
        self._row_attributes(rows, assigned)
        self.memberships_, self.labels_ = assigned
        return self._finish(solution)

    def _finish(self, solution: Solution) -> Self:
        for problem in self._problems(solution):
            warnings.warn(problem, stacklevel=3)
        return self

    def fit_parts(self, parts: Parts) -> Self:
        """Fit on rows that are not in memory. `assign_part` then gives each part its labels."""
        self.check_params()
        if not self.traits.in_parts:
            raise InputError(
                f"{type(self).__name__} needs all the rows in memory; FCM, SizedFCM and the "
                "incremental methods do not"
            )
        recast = type(self)()._recast
        ranges, self._total_weight = parts.survey(recast)
        self._seed, self._frame = as_seed(self.random_state), self._frame_around(ranges)
        self.n_features_in_, self.labels_ = ranges.shape[1], np.empty(0, dtype=np.int64)
        parts.settle(self._frame, recast, self.n_threads)
        drawn = parts.sample(max(_SAMPLE_ROWS, 100 * self.n_clusters), self._seed)
        if not len(drawn):
            raise InputError("every sample_weight is zero")
        weights = drawn[:, -1] * (self._total_weight / drawn[:, -1].sum())
        sample = Rows.in_frame(drawn[:, :-1], weights, self._frame, self.n_threads)
        self._check_distinct(sample, weighted=False)
        self._adopt(solution := self._solve_parts(parts, sample))
        return self._finish(solution)

    def _fit_on_dask(self, X: Any, sample_weight: Any) -> Self:
        from fuzzbench.algorithms.scattered import on_dask

        self.__dict__.pop("feature_names_in_", None)
        if hasattr(X, "columns"):
            self.feature_names_in_ = np.array(X.columns, dtype=object)
        self.fit_parts(on_dask.parts_of(array := on_dask.as_array(X), sample_weight))
        self.memberships_, self.labels_ = on_dask.lazy_assignment(self, array, fitted=True)
        return self

    def fit_weighted(self, X: ArrayLike, weights: ArrayLike | None) -> Self:
        """`fit`, for a caller that may or may not have weights."""
        if weights is not None and not self.traits.weighted:
            raise InputError(f"{type(self).__name__} takes no weights")
        return self.fit(X) if weights is None else self.fit(X, sample_weight=weights)

    def _fit_rows(self, X: Matrix, weights: Floats | None) -> tuple[Solution, Rows, Assignment]:
        frame = self._frame if self._continuing else self._frame_around(X.ranges)
        rows = rows_of(X, weights, frame)
        if not (self.traits.finds_count or self._continuing):
            self._check_distinct(rows, weighted=weights is not None)
        self._seed = as_seed(self.random_state)
        self._total_weight = len(X) if weights is None else float(weights.sum())
        rows = self._reframe(rows)
        self._frame, solution = rows.frame, self._solve(rows)
        self._adopt(solution)
        return solution, rows, self._assign_fitted(rows)

    def _frame_around(self, ranges: Floats) -> Frame:
        traits = self.traits
        if ranges.shape[1] < traits.min_features:
            raise InputError(
                f"{type(self).__name__} needs at least {traits.min_features} features, and X has "
                f"{ranges.shape[1]} feature(s)"
            )
        return Frame.around(ranges, shift=traits.shift_invariant, rescale=traits.scale_invariant)

    def _check_distinct(self, rows: Rows, weighted: bool) -> None:
        if not rows.has_distinct(self.n_clusters):
            raise InputError(
                f"n_clusters={self.n_clusters} is more than the {len(rows.distinct)} distinct "
                f"rows{' of positive weight' * weighted} (n_samples={len(rows)})"
            )

    def solve(self, rows: Rows, seed: int) -> Solution:
        """Serve as a step of another method, on its rows and in its frame."""
        self._seed = seed
        return self._solve(rows)

    def _feature_names(self) -> np.ndarray:
        numbered = np.array([f"x{index}" for index in range(self.n_features_in_)], dtype=object)
        return getattr(self, "feature_names_in_", numbered)

    def _adopt(self, solution: Solution) -> None:
        """Set the fitted attributes that do not have a value for each row."""
        self._rule, self._centers = solution.rule, solution.centers
        self.cluster_centers_ = self._frame.outward(solution.centers)
        self.objective_history_ = self._objective_outward(np.array(solution.history))
        self.objective_ = float(self._objective_outward(solution.objective))
        self.n_clusters_ = len(solution.centers)
        self.n_iter_, self.converged_ = len(solution.history), solution.converged
        self.merged_centers_ = self._merged_pairs(solution)

    def _merged_pairs(self, solution: Solution) -> list[tuple[int, int]]:
        return solution.merged_pairs()
