"""Size limits: CCM beside k-means-constrained, SizedFCM beside FCM, and whole files."""

import tempfile
import time
import warnings
from importlib.metadata import version
from pathlib import Path

from k_means_constrained import KMeansConstrained
from tabulate import tabulate
from timing import overlapping, print_environment, seconds_each, whole_process, write_csv

from fuzzbench import CCM, FCM, SizedFCM
from fuzzbench.kernels.jit import Floats


def beside_the_peer() -> None:
    X, lines = overlapping(23_000, 50, 10), []
    CCM(10).fit(X[:2000])
    for seed in range(3):
        peer = KMeansConstrained(10, 2300, 2300, n_init=1, random_state=seed)
        line = [seed]
        for model in (CCM(10, n_init=1, random_state=seed), peer):
            start = time.perf_counter()
            labels = model.fit(X).labels_
            line.append(time.perf_counter() - start)
            line += [model.n_iter_, sum(X[labels == i].var(axis=0).sum() * 2300 for i in range(10))]
        lines.append([*line, line[4] / line[1]])
    headers = [
        "seed",
        "ccm, s",
        "iterations",
        "squares",
        "peer, s",
        "iterations",
        "squares",
        "ratio",
    ]
    print(f"k-means-constrained {version('k-means-constrained')}, 23,000 x 50 x 10, one start")
    print(tabulate(lines, headers, "pipe", floatfmt=".2f"), end="\n\n")


def _fit_once(model: FCM | SizedFCM, X: Floats) -> int:
    model.fit(X)
    return 1


def cost_of_an_iteration() -> None:
    """The difference between a long fit and a short one, so that the shared start drops out."""
    lines = []
    for n, d, c in [(10_000, 8, 5), (200_000, 16, 10), (50_000, 16, 100)]:
        X = overlapping(n, d, c)
        for m in (2.0, 1.5, 1.3):
            init = FCM(c, m=m, n_init=1).fit(X).cluster_centers_
            shared = {"n_clusters": c, "m": m, "init": init, "tol": 0}
            fits = {
                (method, count): partial(_fit_once, method(**shared, max_iter=count), X)
                for method in (FCM, SizedFCM)
                for count in (1, 41)
            }
            seconds = seconds_each(fits, 3)
            plain, sized = ((seconds[one, 41] - seconds[one, 1]) * 25 for one in (FCM, SizedFCM))
            lines.append([f"{n:,} x {d} x {c}", m, plain, sized, sized / plain])
    headers = ["rows x features x clusters", "m", "fcm, ms", "sized_fcm, ms", "ratio"]
    print(tabulate(lines, headers, "pipe", floatfmt=".3g"), end="\n\n")


def whole_files() -> None:
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        rows, out = Path(folder, "rows.csv"), Path(folder, "out.csv")
        for n, c, spread in [(10**5, 10, 3), (10**6, 10, 3), (10**6, 10, 0), (10**5, 100, 10)]:
            write_csv(overlapping(n, 16, c, spread), rows)
            measured = whole_process("cluster", rows, "-c", c, "--sizes", "equal", "--out", out)
            lines.append(
                [f"{n:,} x 16 x {c}", "noise" if spread == 0 else "overlapping", *measured]
            )
    print(tabulate(lines, ["CSV to CSV, equal sizes", "data", "s", "MB"], "pipe", floatfmt=".1f"))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_environment()
    beside_the_peer()
    cost_of_an_iteration()
    whole_files()
