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
    def of(cls, rows: Rows) -> "Moments":
        X, shares = rows.points(np.arange(len(rows))), rows.cost_weights / rows.cost_weights.sum()
        least = X.min(axis=0)
        X -= least  # Then a constant feature has no spread at all, even in rounding.
        mean = shares @ X
        X -= mean
        return cls(rows.count, mean + least, rows.count * (shares @ np.square(X, out=X)), least)

    @property
    def variance(self) -> Floats:
        return self.squares / max(self.count - 1, 1)
