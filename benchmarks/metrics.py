"""Every metric, each from nothing but the fit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import fcmeans
from scipy.optimize import linear_sum_assignment
from sklearn import metrics
from timing import RACE, overlapping, race, shape, show

from fuzzbench import FCM, FCMSAS
from fuzzbench.data.dataset import Dataset
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import METRICS


def peers(X: Any, y: Any, labels: Any, theirs: Any) -> dict[str, dict[str, Callable[[], Any]]]:
    def accuracy() -> float:
        counts = metrics.cluster.contingency_matrix(y, labels)
        return counts[linear_sum_assignment(-counts)].sum() / len(y)

    by_labels = {
        "accuracy": accuracy,
        "ri": partial(metrics.rand_score, y, labels),
        "ari": partial(metrics.adjusted_rand_score, y, labels),
        "nmi": partial(metrics.normalized_mutual_info_score, y, labels, average_method="geometric"),
        # It lacks the fuzzy weights, which cost little.
        "fuzzy_silhouette": partial(metrics.silhouette_score, X, labels, sample_size=5000),
    }
    by_memberships = {
        "pc": lambda: theirs.partition_coefficient,
        "pe": lambda: theirs.partition_entropy_coefficient,
        "xie_beni": partial(fcmeans.xie_beni, X, theirs.u, theirs.centers, theirs.m),
        "fukuyama_sugeno": partial(fcmeans.fukuyama_sugeno, X, theirs.u, theirs.centers, theirs.m),
    }
    groups = {"scikit-learn": by_labels, "fuzzy-c-means": by_memberships}
    return {name: {who: call} for who, group in groups.items() for name, call in group.items()}


def measure(name: str, data: Dataset, model: Any) -> float:
    return float(METRICS[name](Fit(data, model, 0.0)))


def main() -> None:
    for n, d, c in [(500, 4, 3), (200_000, 16, 10)]:
        X = overlapping(n, d, c, spread=6)
        y, model = FCM(c, m=1.1).fit_predict(X), FCMSAS(c, m=1.6).fit(X)
        data = Dataset("rows", X, tuple(map(str, range(d))), y, tuple(map(str, range(c))))
        (theirs := fcmeans.FCM(n_clusters=c, m=1.6, max_iter=10)).fit(X)
        rivals = peers(X, y, model.labels_, theirs)
        lines = [
            [name, *race(partial(measure, name, data, model), rivals.get(name, {}))]
            for name in METRICS.targets
        ]
        show(lines, [shape(n, d, c), *RACE])
