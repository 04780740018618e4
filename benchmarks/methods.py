"""Every algorithm, beside the peers that have it; then `select`."""

import io
import tempfile
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import fcmeans
import soft_clustering as soft
from tabulate import tabulate
from timing import overlapping, print_environment, seconds_each, whole_process, write_csv

from fuzzbench.registry import ALGORITHMS

C, M, ITERATIONS = 8, 2.0, 20
X = overlapping(20_000, 16, C, spread=12)
SHARED = {"m": M, "max_iter": ITERATIONS, "random_state": 0}

FUZZY_C_MEANS = {
    "pcm": fcmeans.PCM,
    "fpcm": fcmeans.FPCM,
    "gk": fcmeans.GK,
    "gg": fcmeans.GG,
    "kfcm": fcmeans.KFCM,
    "fcmdd": fcmeans.FCMedoids,
}
SOFT_CLUSTERING: dict[str, Callable[[], Any]] = {
    "pcm": lambda: soft.PCM(tol=1e-300, **SHARED).fit_predict(X, C),
    "pfcm": lambda: soft.PFCM(C, max_iter=ITERATIONS, tol=1e-300, random_state=0).fit(X),
    "gk": lambda: soft.GK(tol=1e-300, **SHARED).fit_predict(X, C),
    "gg": lambda: soft.GathGeva(C, tol=1e-300, **SHARED).fit(X),
    "kfcm": lambda: soft.KFCM(C, M, X.var(axis=0).sum() ** 0.5, 1e-300, ITERATIONS).fit(X),
}


def once(fit: Callable[[], Any]) -> int:
    with redirect_stdout(io.StringIO()):
        fit()
    return 1


def contenders(name: str) -> dict[str, Callable[[], int]]:
    """Each makes one whole fit of at most 20 iterations, with its own start."""
    method = ALGORITHMS[name]
    wanted = (
        SHARED | {"n_init": 1, "tol": 0} | ({} if method.traits.finds_count else {"n_clusters": C})
    )
    if name == "fcmdd":  # The peer stops when its medoids stay put, so we do too.
        del wanted["tol"]
    ours = method(**{key: wanted[key] for key in method().get_params().keys() & wanted})
    fits = {"fuzzbench": partial(ours.fit, X)}
    if name in FUZZY_C_MEANS:
        fits["fuzzy-c-means"] = partial(
            FUZZY_C_MEANS[name](n_clusters=C, error=1e-9, **SHARED).fit, X
        )
    if name in SOFT_CLUSTERING:
        fits["soft-clustering"] = SOFT_CLUSTERING[name]  # type: ignore[assignment]
    return {who: partial(once, fit) for who, fit in fits.items()}


def main() -> None:
    warnings.simplefilter("ignore")
    print_environment()
    peers, lines = ["fuzzy-c-means", "soft-clustering"], []
    print(", ".join(f"{peer} {version(peer)}" for peer in peers), end="\n\n")
    for name in ALGORITHMS.targets:
        times = {
            who: 1000 * s
            for who, s in seconds_each(contenders(name), 7 if name in FUZZY_C_MEANS else 3).items()
        }
        ours = times.pop("fuzzbench")
        lines.append(
            [name, ours, *map(times.get, peers), min(times.values()) / ours if times else None]
        )
    print(
        tabulate(
            lines, ["ms a fit", "fuzzbench", *peers, "times the faster"], "pipe", floatfmt=".1f"
        )
    )
    with tempfile.TemporaryDirectory() as folder:
        for spread in (6, 0):
            write_csv(overlapping(100_000, 10, 5, spread), rows := Path(folder, "rows.csv"))
            seconds, megabytes = whole_process("select", rows)
            print(f"select on 100,000 x 10, spread {spread}: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
