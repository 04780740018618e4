"""Size limits: CCM beside k-means-constrained, SizedFCM beside FCM, and whole files."""

import tempfile
import time
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from k_means_constrained import KMeansConstrained
from timing import overlapping, show, whole_process, write_csv

from fuzzbench import CCM, FCM, SizedFCM
from fuzzbench.algorithms.loop import Solution, alternate
from fuzzbench.kernels.jit import Floats

FILES = [(10**5, 10, 3), (10**6, 10, 3), (10**6, 10, 0), (5 * 10**6, 10, 3), (10**5, 100, 10)]


def beside_the_peer() -> None:
    lines = []
    CCM(10).fit(overlapping(23_000, 50, 10))
    for seed, spread in enumerate([3, 2, 1.5, 1]):
        X = overlapping(23_000, 50, 10, spread)
        peer = KMeansConstrained(10, 2300, 2300, n_init=1, random_state=seed)
        line = [spread]
        for model in (CCM(10, n_init=1, random_state=seed), peer):
            start = time.perf_counter()
            labels = model.fit(X).labels_
            line.append(time.perf_counter() - start)
            squares = sum(X[labels == i].var(axis=0).sum() * 2300 for i in range(10))
            line += [model.n_iter_, f"{squares:,.0f}"]
        lines.append([*line, line[4] / line[1]])
    headers = [
        "spread",
        "ccm, s",
        "iterations",
        "squares",
        "peer, s",
        "iterations",
        "squares",
        "ratio",
    ]
    print("k-means-constrained, 23,000 x 50 x 10, one start")
    show(lines, headers)


def _iteration(model: FCM | SizedFCM, X: Floats) -> float:
    """The mean seconds of an iteration in the fit's last loop, which is the method's own."""
    seconds = []

    def timed(*arguments: Any) -> Solution:
        start = time.perf_counter()
        solution = alternate(*arguments)
        seconds.append((time.perf_counter() - start) / len(solution.history))
        return solution

    with mock.patch("fuzzbench.algorithms.alternating.alternate", timed):
        model.fit(X)
    return seconds[-1]


def cost_of_an_iteration() -> None:
    lines = []
    for n, d, c, spread in [(10_000, 8, 5, 6), (200_000, 16, 10, 8), (50_000, 16, 100, 30)]:
        X = overlapping(n, d, c, spread)
        for m in (2.0, 1.5, 1.3):
            models = [method(c, m=m, n_init=1, tol=0, max_iter=20) for method in (FCM, SizedFCM)]
            rounds = [[_iteration(model, X) for model in models] for _ in range(5)]
            plain, sized = 1000 * np.median(rounds, axis=0)
            lines.append([f"{n:,} x {d} x {c}", m, plain, sized, sized / plain])
    headers = ["rows x features x clusters", "m", "fcm, ms", "sized_fcm, ms", "ratio"]
    show(lines, headers)


def whole_files() -> None:
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        rows, out = Path(folder, "rows.csv"), Path(folder, "out.csv")
        for n, c, spread in FILES:
            write_csv(overlapping(n, 16, c, spread), rows)
            measured = whole_process("cluster", rows, "-c", c, "--sizes", "equal", "--out", out)
            lines.append(
                [f"{n:,} x 16 x {c}", "noise" if spread == 0 else "overlapping", *measured]
            )
    show(lines, ["CSV to CSV, equal sizes", "data", "s", "MB"])


def main() -> None:
    beside_the_peer()
    cost_of_an_iteration()
    whole_files()
