"""FCM beside its peers, in milliseconds an iteration; then DFCM on large data."""

import resource
import time
import warnings
from collections.abc import Callable
from importlib.metadata import version

import fcmeans
import skfuzzy
from tabulate import tabulate
from timing import overlapping, print_environment, seconds_each
from tribbleclustering import FuzzyCMeans

from fuzzbench import DFCM, FCM
from fuzzbench.kernels.jit import Floats

SHAPES = [(150, 4, 3, 100), (10_000, 8, 5, 20), (200_000, 16, 10, 20), (20_000, 128, 20, 20)]
PEERS = ["tribble-clustering", "fuzzy-c-means", "scikit-fuzzy"]


def contenders(X: Floats, c: int, m: float, n_iter: int) -> dict[str, Callable[[], int]]:
    """Each fits once, from its own default kind of start, and returns its iteration count."""

    class CountingFCM(fcmeans.FCM):  # It does not report its iterations.
        def _update_u(self, X: Floats) -> None:
            steps.append(1)
            super()._update_u(X)

    def fuzzy_c_means() -> int:
        steps.clear()
        CountingFCM(n_clusters=c, m=m, max_iter=n_iter, error=1e-9, random_state=0).fit(X)
        return len(steps)

    steps: list[int] = []
    return {
        "fuzzbench": lambda: FCM(c, m=m, n_init=1, tol=0, max_iter=n_iter).fit(X).n_iter_,
        PEERS[0]: lambda: FuzzyCMeans(c, m=m, max_iter=n_iter, random_state=0).fit(X).n_iter_,
        PEERS[1]: fuzzy_c_means,
        PEERS[2]: lambda: skfuzzy.cmeans(X.T, c, m, 0, n_iter, seed=0)[5],
    }


def main() -> None:
    warnings.simplefilter("ignore")
    print_environment()
    print(", ".join(f"{peer} {version(peer)}" for peer in PEERS), end="\n\n")
    X = overlapping(200_000, 16, 10)
    DFCM(10).fit(X[:500])
    start = time.perf_counter()
    DFCM(10).fit(X)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"Default DFCM on 200,000 x 16 x 10: {time.perf_counter() - start:.1f} s, {peak:.0f} MB\n"
    )
    lines = []
    for n, d, c, n_iter in SHAPES:
        for m in (2.0, 1.5):
            fits = contenders(overlapping(n, d, c), c, m, n_iter)
            ours, *peers = (1000 * s for s in seconds_each(fits, 3 if n > 10_000 else 11).values())
            lines.append([f"{n:,} x {d} x {c}", m, ours, *peers, min(peers) / ours])
    headers = ["rows x features x clusters", "m", "fuzzbench", *PEERS, "times the fastest"]
    print(tabulate(lines, headers, "pipe", floatfmt=".3g"))


if __name__ == "__main__":
    main()
