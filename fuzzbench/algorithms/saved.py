"""Reading back what an estimator needs to predict. Kernels check no bounds, so this checks all."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class Saved:
    values: Any
    n_clusters: int
    n_features: int

    def __getitem__(self, key: str) -> Any:
        if not isinstance(self.values, dict) or key not in self.values:
            raise InputError(f"{key} is missing")
        return self.values[key]

    def has(self, key: str) -> bool:
        return isinstance(self.values, dict) and key in self.values

    def part(self, key: str) -> Saved:
        return Saved(self[key], self.n_clusters, self.n_features)

    def array(self, key: str, *shape: int | None) -> Floats:
        """None in `shape` stands for any length."""
        given = self[key]
        try:
            array = np.array(given, dtype=np.float64)
        except ValueError, TypeError, OverflowError:
            raise InputError(f"{key} does not hold numbers") from None
        fits = array.ndim == len(shape) and array.size > 0
        if not fits or any(n not in (None, m) for n, m in zip(shape, array.shape, strict=True)):
            raise InputError(f"{key} has shape {array.shape}, not {shape}")
        if not np.isfinite(array).all():
            raise InputError(f"{key} is not finite")
        return array

    def per_cluster(self, key: str) -> Floats:
        return self.array(key, self.n_clusters)

    def number(self, key: str, above: float = 0.0) -> float:
        if (value := float(self.array(key))) <= above:
            raise InputError(f"{key} must be above {above:g}")
        return value
