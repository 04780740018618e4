"""Every algorithm on 20,000 x 16 x 8: a whole fit of one start and at most 20 iterations."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import fcmeans
import soft_clustering as soft
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture
from timing import RACE, overlapping, race, seconds_each, show

from fuzzbench.registry import ALGORITHMS

C, M, ITERATIONS = 8, 2.0, 20
X = overlapping(20_000, 16, C, spread=12)
SHARED = {"m": M, "max_iter": ITERATIONS, "random_state": 0}

FUZZY_C_MEANS = {
    "fcm": fcmeans.FCM,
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
    "entropy_fcm": lambda: soft.ENTROPYFCM(C, max_iter=ITERATIONS, tol=1e-300).fit(X),
    "gk": lambda: soft.GK(tol=1e-300, **SHARED).fit_predict(X, C),
    "gg": lambda: soft.GathGeva(C, tol=1e-300, **SHARED).fit(X),
    "kfcm": lambda: soft.KFCM(C, M, X.var(axis=0).sum() ** 0.5, 1e-300, ITERATIONS).fit(X),
}


SCIKIT_LEARN = {
    "kmeans": KMeans(C, n_init=1, max_iter=ITERATIONS, tol=0, random_state=0),
    "gmm": GaussianMixture(C, max_iter=ITERATIONS, tol=0, random_state=0),
}


def line(name: str) -> list[Any]:
    method = ALGORITHMS[name]
    wanted = SHARED | {"n_init": 1, "tol": 0}
    wanted |= {} if method.traits.finds_count else {"n_clusters": C}
    if name == "fcmdd":  # The peer stops when its medoids stay put, so we do too.
        del wanted["tol"]
    ours = method(**{key: wanted[key] for key in method().get_params().keys() & wanted})
    peers = {}
    if name in FUZZY_C_MEANS:
        peers["fuzzy-c-means"] = partial(
            FUZZY_C_MEANS[name](n_clusters=C, error=1e-9, **SHARED).fit, X
        )
    if name in SOFT_CLUSTERING:
        peers["soft-clustering"] = SOFT_CLUSTERING[name]  # type: ignore[assignment]
    if name in SCIKIT_LEARN:
        peers["scikit-learn"] = partial(SCIKIT_LEARN[name].fit, X)
    with redirect_stdout(io.StringIO()):
        measured = race(partial(ours.fit, X), peers)
    return [name, 1000 * seconds_each({"": partial(ours.predict, X)}, 1)[""], *measured]


def main() -> None:
    show(list(map(line, ALGORITHMS.targets)), ["Method", "Predict, ms", *RACE])
