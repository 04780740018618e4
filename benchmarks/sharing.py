"""Fits while other processes keep every core busy. A fair share is half the machine."""

import subprocess
import sys
import time
from typing import Any

import numpy as np
from timing import overlapping, shape, show

from fuzzbench import FCM, GK, SizedFCM
from fuzzbench.kernels.threads import available_cores

CASES = [
    (FCM, 150, 4, 3),
    (FCM, 10_000, 8, 5),
    (FCM, 50_000, 16, 10),
    (FCM, 500_000, 16, 10),
    (SizedFCM, 50_000, 16, 10),
    (GK, 20_000, 16, 8),
]


def milliseconds(model: Any, X: Any) -> list[float]:
    """The mean and the worst of two seconds of fits."""
    model.fit(X)
    marks = [time.perf_counter()]
    while marks[-1] < marks[0] + 2:
        model.fit(X)
        marks.append(time.perf_counter())
    return [1000 * float(np.diff(marks).mean()), 1000 * float(np.diff(marks).max())]


def main() -> None:
    lines = []
    for method, n, d, c in CASES:
        X, model = overlapping(n, d, c, spread=8), method(c, m=2, n_init=1, tol=0, max_iter=20)
        alone = milliseconds(model, X)
        spin = [sys.executable, "-c", "while True: pass"]
        others = [subprocess.Popen(spin) for _ in range(available_cores())]
        try:
            shared = milliseconds(model, X)
        finally:
            for other in others:
                other.kill()
                other.wait()
        lines.append([method.__name__, shape(n, d, c), alone[0], *shared, shared[0] / alone[0]])
    show(lines, ["Method", "Data", "Alone, ms", "Shared, ms", "Worst, ms", "Times as long"])
