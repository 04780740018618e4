"""Putting columns on a common scale, so that none wins by its unit."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Scale = Literal["none", "minmax", "zscore"]
SCALE_WORDS = {
    "none": "unscaled",
    "minmax": "scaled to [0, 1] by min-max",
    "zscore": "scaled to z-scores",
}


@dataclass(frozen=True)
class Scaling:
    """Maps each column's x to (x - offset) / spread."""

    offset: NDArray[np.float64]
    spread: NDArray[np.float64]

    @classmethod
    def of(cls, X: NDArray[np.float64], scale: Scale) -> Scaling:
        """The scaling that suits X. It turns a constant column into zeros."""
        if scale == "none":
            return cls(np.zeros(X.shape[1]), np.ones(X.shape[1]))
        low, high = X.min(axis=0), X.max(axis=0)
        ranges = cls(low, np.where(high > low, high - low, 1.0))
        if scale == "minmax":
            return ranges
        unit = ranges.apply(X)  # Its squares can neither overflow nor vanish.
        return ranges.standardised(unit.mean(axis=0), unit.std(axis=0))

    def standardised(self, mean: NDArray[np.float64], deviation: NDArray[np.float64]) -> Scaling:
        """The scaling to z-scores, given the columns' moments under this one."""
        return Scaling(self.undo(mean), np.where(deviation > 0, deviation, 1.0) * self.spread)

    def apply(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        scaled = X - self.offset
        scaled /= self.spread
        return scaled

    def undo(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return points * self.spread + self.offset
