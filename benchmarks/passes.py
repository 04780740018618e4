"""One FCM iteration, beside the machine's limits and one of scikit-learn's KMeans."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits
from timing import overlapping, seconds_each, shape, show

from fuzzbench import FCM
from fuzzbench.kernels.threads import available_cores

SHAPES = [(10_000, 8, 5), (50_000, 32, 10), (1_000_000, 32, 3), (1_000_000, 16, 10)]
SHAPES += [(20_000, 128, 20), (6000, 300, 200)]


def limits() -> tuple[float, float]:
    """Bytes read from memory, and operations in a BLAS product, in a second on all the cores."""
    square, parts = np.ones((2000, 2000)), np.ones((available_cores(), 50_000_000))
    product = seconds_each({"": lambda: square @ square})[""]
    with threadpool_limits(1), ThreadPoolExecutor(len(parts)) as pool:
        reading = seconds_each({"": lambda: list(pool.map(np.dot, parts, parts))})[""]
    return parts.nbytes / reading, 2 * len(square) ** 3 / product


def iteration(method: Callable[..., Any], X: Any) -> float:
    """From the difference between a short fit and a long one, which leaves out fixed costs."""
    models = {name: method(max_iter=count, tol=0) for name, count in (("short", 2), ("long", 42))}
    times = seconds_each({name: partial(model.fit, X) for name, model in models.items()})
    return (times["long"] - times["short"]) / (models["long"].n_iter_ - models["short"].n_iter_)


def main() -> None:
    bandwidth, arithmetic = limits()
    print(f"Memory: {bandwidth / 1e9:.0f} GB/s. Arithmetic: {arithmetic / 1e9:.0f} GFLOP/s.\n")
    lines = []
    for n, d, c in SHAPES:
        X = overlapping(n, d, c, spread=1)
        methods = (partial(FCM, m=2), partial(FCM, m=1.73), KMeans)
        times = [iteration(partial(method, c, init=X[:c]), X) for method in methods]
        # Distances and sums each take a multiplication and an addition for each n, d and c.
        floors = X.nbytes / bandwidth, 4 * n * d * c / arithmetic
        lines.append(
            [shape(n, d, c), *(1000 * t for t in (*times, *floors)), times[0] / max(floors)]
        )
    headers = ["m = 2, ms", "m = 1.73", "KMeans", "Memory floor", "Arithmetic floor"]
    show(lines, ["Rows × features × clusters", *headers, "Times the floor"])
