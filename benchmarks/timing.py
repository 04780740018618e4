"""What the benchmarks share: their data, and timing contenders side by side."""

import statistics
import time
from collections.abc import Callable

import numpy as np

from fuzzbench.experiments.record import environment
from fuzzbench.kernels.jit import Floats


def overlapping(n_rows: int, n_features: int, n_clusters: int) -> Floats:
    """Gaussian clusters that overlap, so that no method settles in a step or two."""
    rng = np.random.default_rng(0)
    centers = rng.normal(size=(n_clusters, n_features)) * 3 / np.sqrt(n_features)
    return centers[rng.integers(n_clusters, size=n_rows)] + rng.normal(size=(n_rows, n_features))


def seconds_each(fits: dict[str, Callable[[], int]], rounds: int = 5) -> dict[str, float]:
    """The median seconds for each of the steps that a fit reports. The fits take turns."""
    for fit in fits.values():
        fit()  # Compiles, and warms the caches.
    times: dict[str, list[float]] = {name: [] for name in fits}
    for _ in range(rounds):
        for name, fit in fits.items():
            time.sleep(0.2)  # The last contender's BLAS or OpenMP threads spin for a while.
            start, steps = time.perf_counter(), 0
            while not steps or time.perf_counter() - start < 0.1:
                steps += fit()
            times[name].append((time.perf_counter() - start) / steps)
    return {name: statistics.median(some) for name, some in times.items()}


def print_environment() -> None:
    for facts in environment().values():
        print(", ".join(f"{name} {value}" for name, value in facts.items()))
