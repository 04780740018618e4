"""What the benchmarks share: their data, and timing contenders side by side."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

from fuzzbench.experiments.record import environment
from fuzzbench.kernels.jit import Floats

MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def overlapping(n_rows: int, n_features: int, n_clusters: int, spread: float = 3) -> Floats:
    """Gaussian clusters that overlap, so that no method settles in a step or two."""
    rng = np.random.default_rng(0)
    centers = rng.normal(size=(n_clusters, n_features)) * spread / np.sqrt(n_features)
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


def write_csv(X: Floats, path: Path) -> None:
    columns = {f"x{index}": column for index, column in enumerate(X.round(6).T)}
    csv.write_csv(pa.table(columns), path)


def whole_process(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of one command."""
    # A child's peak counts the memory of its parent, so a small process stands between.
    command = [
        sys.executable,
        "-c",
        MEASURE,
        sys.executable,
        "-m",
        "fuzzbench",
        *map(str, arguments),
    ]
    start = time.perf_counter()
    kilobytes = subprocess.run(command, check=True, capture_output=True).stdout
    return time.perf_counter() - start, int(kilobytes) / 1000


def print_environment() -> None:
    for facts in environment().values():
        print(", ".join(f"{name} {value}" for name, value in facts.items()))
