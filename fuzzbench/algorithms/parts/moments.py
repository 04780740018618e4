"""Each feature's mean, variance and least value."""

from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms.rows import Rows
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class Moments:
    count: float
    mean: Floats
    squares: Floats  # Summed about the mean.
    least: Floats

    @classmethod
    def of(cls, rows: Rows) -> Moments:
        return cls.of_points(rows.points(np.arange(len(rows))), rows.cost_weights, rows.count)

    @classmethod
    def of_points(
        cls, X: Floats, weights: Floats | None = None, count: float | None = None
    ) -> Moments:
        """Overwrites X."""
        weights, count = np.ones(len(X)) if weights is None else weights, count or len(X)
        shares, least = weights / max(weights.sum(), 1e-300), X.min(axis=0)
        X -= least  # Then a constant feature has no spread at all, even in rounding.
        mean = shares @ X
        X -= mean
        return cls(count, mean + least, count * (shares @ np.square(X, out=X)), least)

    def __add__(self, other: Moments) -> Moments:
        count, gap = self.count + other.count, other.mean - self.mean
        squares = self.squares + other.squares + gap**2 * (self.count * other.count / count)
        least = np.minimum(self.least, other.least)
        return Moments(count, self.mean + gap * (other.count / count), squares, least)

    @property
    def variance(self) -> Floats:
        return self.squares / max(self.count - 1, 1)
