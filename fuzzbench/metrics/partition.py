"""A fuzzy partition of some rows, with the sums that validity indices share."""

from dataclasses import dataclass
from functools import cached_property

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
    def pulls(self) -> Floats:
        return self.memberships**self.m

    @cached_property
    def scatter(self) -> float:
        """FCM's objective."""
        return float(np.vdot(self.pulls, self.distances))

    @cached_property
    def gaps(self) -> Floats:
        """The squared distance between each pair of centres."""
        return pdist(self.centers, "sqeuclidean")
