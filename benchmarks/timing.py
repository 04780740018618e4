"""What the benchmarks share: their data, and timing contenders side by side."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv
from tabulate import tabulate

from fuzzbench.kernels.jit import Floats

RACE = ["ms", "MB", "Fastest peer", "Its ms", "Its MB", "Times the peer"]
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def overlapping(n_rows: int, n_features: int, n_clusters: int, spread: float = 3) -> Floats:
    """Gaussian clusters that overlap, so that no method settles in a step or two."""
    rng = np.random.default_rng(0)
    centers = rng.normal(size=(n_clusters, n_features)) * spread / np.sqrt(n_features)
    return centers[rng.integers(n_clusters, size=n_rows)] + rng.normal(size=(n_rows, n_features))


def seconds_each(calls: dict[str, Callable[[], Any]], rounds: int = 5) -> dict[str, float]:
    """The median seconds of a call, over its steps if it returns a count. The calls take turns."""
    for call in calls.values():
        call()  # Compiles, and warms the caches.
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            time.sleep(0.2 * (len(calls) > 1))  # The last one's BLAS or OpenMP threads spin on.
            start, steps = time.perf_counter(), 0
            while not steps or time.perf_counter() - start < 0.1:
                steps += count if type(count := call()) is int else 1
            times[name].append((time.perf_counter() - start) / steps)
    return {name: statistics.median(some) for name, some in times.items()}


def megabytes(call: Callable[[], Any]) -> float:
    """The peak of what a call allocates through Python, NumPy and numba, its result included."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def race(
    ours: Callable[[], Any], peers: dict[str, Callable[[], Any]], rounds: int = 3
) -> list[Any]:
    """A line under `RACE`."""
    times = seconds_each({"": ours} | peers, rounds)
    line = [1000 * times[""], megabytes(ours)]
    if not peers:
        return line
    best = min(peers, key=times.__getitem__)
    return [*line, best, 1000 * times[best], megabytes(peers[best]), times[best] / times[""]]


def show(lines: list[list[Any]], headers: list[str]) -> None:
    def short(cell: Any) -> Any:
        rounded = float(f"{cell:.3g}") if isinstance(cell, float) else cell
        return f"{rounded:,g}" if isinstance(cell, float) else cell

    cells = [[*map(short, line), *[""] * (len(headers) - len(line))] for line in lines]
    print(tabulate(cells, headers, "github", disable_numparse=True), end="\n\n", flush=True)


def shape(*sides: int) -> str:
    return " × ".join(f"{side:,}" for side in sides)


def write_csv(X: Floats, path: Path) -> None:
    columns = {f"x{index}": column for index, column in enumerate(X.round(6).T)}
    csv.write_csv(pa.table(columns), path)


def command_line(*arguments: object) -> list[str]:
    """It prints the peak kilobytes of a fuzzbench command."""
    # A child's peak counts the memory of its parent, so a small process stands between.
    return [sys.executable, "-c", _MEASURE, sys.executable, "-m", "fuzzbench", *map(str, arguments)]


def whole_process(*arguments: object, rounds: int = 1, **options: Any) -> tuple[float, float]:
    """The median seconds and the peak megabytes of one command."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        done = subprocess.run(command_line(*arguments), check=True, capture_output=True, **options)
        times.append(time.perf_counter() - start)
    return statistics.median(times), int(done.stdout) / 1000
