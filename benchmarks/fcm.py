"""FCM beside its peers: a whole fit from one start, over its iterations."""

from collections.abc import Callable
from typing import Any

import fcmeans
import numpy as np
import pandas as pd
import skfuzzy
from sklearn.cluster import KMeans
from timing import RACE, overlapping, race, seconds_each, shape, show
from tribbleclustering import FuzzyCMeans

from fuzzbench import FCM

LAYOUTS: dict[str, Callable[[Any], Any]] = {
    "": np.asarray,
    "float32": lambda X: X.astype(np.float32),
    "Fortran": np.asfortranarray,
    "DataFrame": pd.DataFrame,
}
CASES = [
    *((*size, m, "") for size in [(150, 4, 3), (10_000, 8, 5)] for m in (2, 1.5)),
    *((*size, m, "") for size in [(200_000, 16, 10), (20_000, 128, 20)] for m in (2, 1.5)),
    *((5000, d, c, m, "") for d, c in [(1, 2), (32, 2), (12, 7), (32, 200)] for m in (2, 1.73)),
    (30_000, 3, 60, 2.6, ""),
    (30_000, 29, 4, 1.17, ""),
    (2_000_000, 5, 3, 1.85, ""),
    *((70_000, 21, 9, 1.62, layout) for layout in LAYOUTS),
    *((400_000, 21, 9, 1.62, layout) for layout in list(LAYOUTS)[1:]),
    (8000, 1000, 2, 1.3, ""),
    (8000, 1000, 25, 1.3, ""),
    (6000, 300, 200, 1.3, ""),
]


def peers(X: Any, c: int, m: float, n_iter: int) -> dict[str, Callable[[], int]]:
    """Each fits once, from its own default kind of start, and returns its iteration count."""

    class CountingFCM(fcmeans.FCM):  # It does not report its iterations.
        def _update_u(self, X: Any) -> None:
            steps.append(1)
            super()._update_u(X)

    def fuzzy_c_means() -> int:
        steps.clear()
        CountingFCM(n_clusters=c, m=m, max_iter=n_iter, error=1e-9, random_state=0).fit(X)
        return len(steps)

    steps: list[int] = []
    X = np.asarray(X)
    return {
        "tribble-clustering": lambda: (
            FuzzyCMeans(c, m=m, max_iter=n_iter, random_state=0).fit(X).n_iter_
        ),
        "fuzzy-c-means": fuzzy_c_means,
        "scikit-fuzzy": lambda: int(skfuzzy.cmeans(X.T, c, m, 0, n_iter, seed=0)[5]),
    }


def line(n: int, d: int, c: int, m: float, layout: str) -> list[Any]:
    X, n_iter = LAYOUTS[layout](overlapping(n, d, c)), 100 if n < 1000 else 20
    ours = FCM(c, m=m, n_init=1, tol=0, max_iter=n_iter)
    rounds = 1 if n * (c + d) > 5e6 else 3 if n * c > 2e5 else 7
    measured = race(lambda: ours.fit(X).n_iter_, peers(X, c, float(m), n_iter), rounds)
    # KMeans is given its start, since its own k-means++ would outweigh the iterations.
    hard = KMeans(c, init=np.asarray(X)[:c], tol=0, max_iter=n_iter)
    kmeans = seconds_each({"": lambda: int(hard.fit(X).n_iter_)}, 3)[""]
    return [f"{shape(n, d, c)} {layout}", m, *measured, 1000 * kmeans]


def main() -> None:
    show([line(*case) for case in CASES], ["Rows × features × clusters", "m", *RACE, "KMeans, ms"])
