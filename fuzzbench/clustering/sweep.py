"""Fitting a range of cluster counts, and what the validity indices make of them."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.settings import defaults, quiet_fits
from fuzzbench.data.dataset import Dataset
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import ALGORITHMS, METRICS

USUAL_COUNTS = range(2, 11)
MAX_COUNTS = 200
_RESAMPLES, _RESAMPLE_ROWS, _RESAMPLE_STARTS = 10, 2000, 3


def index_names() -> list[str]:
    return [name for name in METRICS.targets if METRICS[name].index]


def pick(index: str, values: Mapping[int, float]) -> int | None:
    """The count that an index likes best; the lowest on a tie. An undefined value never wins."""
    sign = -1 if METRICS[index].better == "higher" else 1
    ranks = [(sign * value, count) for count, value in values.items() if math.isfinite(value)]
    return min(ranks)[1] if ranks else None


def vote(picks: Iterable[int | None]) -> int | None:
    """The commonest pick; the lowest on a tie."""
    tally = Counter(filter(None, picks))
    return min(tally, key=lambda count: (-tally[count], count), default=None)


@dataclass(frozen=True)
class Sweep:
    data: Dataset  # As it was clustered.
    algorithm: str
    params: dict[str, Any]
    counts: list[int]
    values: dict[str, dict[int, float]]  # By index that applies, and count.
    merged: list[int]  # The counts at which centres merged. They cannot be picked.
    stability: dict[int, float]

    @property
    def picks(self) -> dict[str, int | None]:
        return {
            name: pick(name, {c: value for c, value in values.items() if c not in self.merged})
            for name, values in self.values.items()
        }

    @property
    def choice(self) -> int | None:
        """In configs/choose_c.yaml, the indices' vote is right more often than any one of them."""
        return vote(self.picks.values())


def sweep(
    data: Dataset,
    counts: Sequence[int],
    algorithm: str,
    params: dict[str, Any],
    *,
    weights: Floats | None = None,
    resample: bool = False,
    on_fit: Callable[[str], None] = lambda _: None,
) -> Sweep:
    """`params` must hold `random_state`. Counts that the rows cannot fill are left out."""
    method = ALGORITHMS[algorithm]
    if method.traits.finds_count:
        raise InputError(f"{algorithm} finds its own count, so there is none to choose")
    if len(counts) > MAX_COUNTS:
        raise InputError(f"{len(counts):,} cluster counts are more than the limit of {MAX_COUNTS}")
    most = distinct_rows(data.X, max(counts) + 1) - 1
    if not (counts := [count for count in counts if count <= most]):
        raise InputError(
            f"{data.name} has only {most + 1} distinct rows, too few to choose a count"
        )
    values: dict[str, dict[int, float]] = {}
    merged, stability = [], {}
    with quiet_fits():
        if params.get("m", defaults(algorithm).get("m")) == "auto":
            # One m for all, or the indices would not compare. The most clusters need the lowest.
            probe = FCM(max(counts), random_state=params["random_state"])
            params = params | {"m": probe.fit(data.X, sample_weight=weights).m_}
        for count in counts:
            on_fit(f"c = {count}")
            model = method(**params | {"n_clusters": count}).fit_weighted(data.X, weights)
            fit = Fit(data, model, math.nan)
            for name in index_names():
                if METRICS[name].applies(model):
                    values.setdefault(name, {})[count] = METRICS[name](fit)
            merged += [count] * bool(model.merged_centers_)
            if resample:
                stability[count] = _stability(data, model)
    return Sweep(data, algorithm, params, counts, values, merged, stability)


def distinct_rows(X: Floats, enough: int) -> int:
    seen: set[bytes] = set()
    for row in X:
        seen.add((row + 0.0).tobytes())
        if len(seen) == enough:
            break
    return len(seen)


def _stability(data: Dataset, model: Any) -> float:
    """The mean ARI between the fit's labels and those of fits on random halves of the rows."""
    rng, X = np.random.default_rng(model.random_state), data.X
    shown = rng.choice(len(X), min(len(X), 2 * _RESAMPLE_ROWS), replace=False)
    classes = tuple(map(str, range(model.n_clusters)))
    reference, scores = replace(data, y=model.labels_[shown], classes=classes), []
    again = type(model)(**model.get_params() | {"random_state": rng})
    if getattr(again, "n_init", None) == "auto":
        again.n_init = _RESAMPLE_STARTS
    for _ in range(_RESAMPLES):
        half = X[rng.choice(len(X), min(len(X) // 2, _RESAMPLE_ROWS), replace=False)]
        try:
            labels = again.fit(half).predict(X[shown])
        except InputError:  # A half has too few rows for this count, or for its sizes.
            return math.nan
        scores.append(METRICS["ari"](Fit(reference, SimpleNamespace(labels_=labels), math.nan)))
    return float(np.mean(scores))
