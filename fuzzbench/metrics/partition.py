"""A fuzzy partition of some rows, with the sums that validity indices share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist, pdist

from fuzzbench.kernels import indices
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.matrix import AS_THEY_COME, Matrix


@dataclass(frozen=True)
class Partition:
    """Distances are Euclidean, whatever the method's own were."""

    X: Floats
    centers: Floats
    memberships: Floats
    labels: NDArray[np.int64]
    m: float

    @classmethod
    def of(cls, X: Floats, model: Any, assigned: tuple[Any, Any] | None = None) -> Partition:
        """A method that has no m is judged with 2, as the indices were first defined."""
        memberships, labels = assigned or (model.memberships_, model.labels_)
        return cls(X, model.cluster_centers_, memberships, labels, getattr(model, "m_", 2.0))

    def __post_init__(self) -> None:
        # Kernels read these by address, and could not notice that their shapes disagree.
        assert self.memberships.shape == (len(self.X), len(self.centers))
        assert self.centers.shape[1] == self.X.shape[1]

    @property
    def n_rows(self) -> int:
        return len(self.X)

    @property
    def n_clusters(self) -> int:
        return len(self.centers)

    @cached_property
    def distances(self) -> Floats:
        """Squared, rows by clusters."""
        return cdist(self.X, self.centers, "sqeuclidean")

    @cached_property
    def mean(self) -> Floats:
        return np.einsum("kj->j", self.X) / self.n_rows

    @cached_property
    def offsets(self) -> Floats:
        """The squared distance from each centre to the mean."""
        return ((self.centers - self.mean) ** 2).sum(axis=1)

    @cached_property
    def crispness(self) -> float:
        return float(np.einsum("ki,ki->", self.memberships, self.memberships) / self.n_rows)

    @cached_property
    def entropy(self) -> float:
        """The mean over the rows."""
        parts = Matrix(self.memberships, None).run(indices.summed_entropy, AS_THEY_COME, effort=30)
        return sum(parts) / self.n_rows

    @cached_property
    def _sums(self) -> Floats:
        memberships, centers = Matrix(self.memberships, None), np.array(self.centers, order="C")
        arguments = AS_THEY_COME, memberships.columns, centers, float(self.m)
        rows = Matrix(self.X, None)
        return np.add.reduce(rows.run(indices.pulled_sums, *arguments, effort=self.n_clusters))

    @property
    def pulls(self) -> Floats:
        """Each cluster's sum of u ** m."""
        return self._sums[:, indices.PULL]

    @property
    def scatter(self) -> float:
        """FCM's objective."""
        return float(self._sums[:, indices.PULLED_SQUARES].sum())

    @property
    def spread(self) -> float:
        """The same, with distances that are not squared."""
        return float(self._sums[:, indices.PULLED_LENGTHS].sum())

    @cached_property
    def gaps(self) -> Floats:
        """The squared distance between each pair of centres."""
        return pdist(self.centers, "sqeuclidean")
