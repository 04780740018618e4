"""A fuzzy partition of some rows, with the sums that validity indices share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist, pdist

from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class Partition:
    """Distances are Euclidean, whatever the method's own were."""

    X: Floats
    centers: Floats
    memberships: Floats
    labels: NDArray[np.int64]
    m: float

    @classmethod
    def of(cls, X: Floats, model: Any, assigned: tuple[Any, Any] | None = None) -> "Partition":
        """A method that has no m is judged with 2, as the indices were first defined."""
        memberships, labels = assigned or (model.memberships_, model.labels_)
        return cls(X, model.cluster_centers_, memberships, labels, getattr(model, "m_", 2.0))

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
        return self.X.mean(axis=0)

    @cached_property
    def offsets(self) -> Floats:
        """The squared distance from each centre to the mean."""
        return ((self.centers - self.mean) ** 2).sum(axis=1)

    @cached_property
    def crispness(self) -> float:
        return float(np.einsum("ki,ki->", self.memberships, self.memberships) / self.n_rows)

    @cached_property
    def pulls(self) -> Floats:
        return self.memberships**self.m

    @cached_property
    def scatter(self) -> float:
        """FCM's objective."""
        return float(np.einsum("ki,ki->", self.pulls, self.distances))

    @cached_property
    def gaps(self) -> Floats:
        """The squared distance between each pair of centres."""
        return pdist(self.centers, "sqeuclidean")
