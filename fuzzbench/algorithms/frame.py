"""The coordinates of a fit."""

import math
from dataclasses import dataclass

import numpy as np

from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class Frame:
    """In a frame the data lie near 0 and span about 1."""

    origin: Floats
    unit: float
    stretch: Floats | None = None  # For a method that weights the features.

    @classmethod
    def around(cls, ranges: Floats, *, shift: bool, rescale: bool) -> Frame:
        # The point of the data's box nearest to 0, and a power of two: neither costs any digits.
        origin = np.minimum(np.maximum(ranges[0], 0.0), ranges[1]) * shift
        extent = float((ranges[1] - ranges[0]).max())
        return cls(origin, 2.0 ** max(math.frexp(extent)[1], -1000) if rescale else 1.0)

    @classmethod
    def unmoved(cls, n_features: int) -> Frame:
        return cls(np.zeros(n_features), 1.0)

    @property
    def factors(self) -> Floats:
        """What each feature is multiplied by, once it is measured from the origin."""
        return (np.ones(len(self.origin)) if self.stretch is None else self.stretch) / self.unit

    def inward(self, points: Floats) -> Floats:
        moved = np.subtract(points, self.origin, order="C")
        moved *= self.factors
        return moved

    def outward(self, points: Floats) -> Floats:
        return (points if self.stretch is None else points / self.stretch) * self.unit + self.origin
