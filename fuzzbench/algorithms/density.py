"""Row weights from local density (equation 19 of the DFCM paper)."""

import math
from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.options import estimator, option, whole
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.saved import Saved
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.neighbors import neighbor_distance_sums

_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass
class Density:
    """q = rho / mean(rho), where 1 / rho sums the distances to a row's nearest distinct rows."""

    reference: Floats
    n_neighbors: int
    mean: float = 1.0

    @classmethod
    def from_state(cls, saved: Saved) -> Density:
        reference = saved.array("reference", None, saved.n_features)
        n_neighbors = min(math.ceil(saved.number("n_neighbors")), len(reference))
        return cls(reference, n_neighbors, saved.number("mean"))

    def weights(self, rows: Rows) -> Floats:
        """q for any rows, in tile order."""
        sums = rows.measure(neighbor_distance_sums, self.reference, self.n_neighbors)
        return 1 / np.maximum(sums, 1e-30) / self.mean


@estimator
class DensityWeighted(Fuzzy):
    """The base of the methods that weigh rows by density."""

    n_neighbors: int = option(10, whole(1))
    density_sample: int = option(10_000, whole(2))

    def _fit_density(self, rows: Rows) -> Floats:
        """q for the rows of the fit, in tile order."""
        # The rows are sorted, so even steps give a stratified sample, and the cost stays linear.
        count = min(len(rows.distinct), self.density_sample)
        sample = rows.distinct[np.arange(count) * len(rows.distinct) // count]
        # Scattered again, the sample soon yields near neighbours and then rarely displaces them.
        sample = sample[np.argsort(np.arange(count) * _GOLDEN_RATIO % 1)]
        self._density = Density(rows.points(sample), max(1, min(self.n_neighbors, count - 1)))
        rho = self._density.weights(rows)
        self._density.mean = float(np.average(rho, weights=rows.cost_weights))
        return rho / self._density.mean
