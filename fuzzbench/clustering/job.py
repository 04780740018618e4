"""From a request to a clustering."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from fuzzbench.algorithms.settings import defaults, shared_params
from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.clustering.model import Model
from fuzzbench.clustering.request import ClusterRequest, check_job_size, open_table
from fuzzbench.clustering.result import Clustering
from fuzzbench.clustering.sizes import amount_of
from fuzzbench.clustering.sweep import USUAL_COUNTS, sweep
from fuzzbench.data.columns import prepare
from fuzzbench.data.scaling import Scaling
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError
from fuzzbench.metrics.partition import Partition
from fuzzbench.registry import ALGORITHMS
from fuzzbench.schema import checked


def cluster(dataset: Any, n_clusters: int | str | None = None, **options: Any) -> Clustering:
    """Cluster a file, a named dataset, a DataFrame or an array, as `fuzzbench cluster` does.

    >>> result = cluster("iris", sizes=["50%", "30%", "20%"])
    >>> result.to_frame()["cluster"].value_counts().sort_index().tolist()
    [75, 45, 30]
    """
    return carry_out(dataset, checked(ClusterRequest, {"n_clusters": n_clusters, **options}))


def carry_out(
    dataset: Any,
    request: ClusterRequest,
    before_fit: Callable[[DataTable, int], None] = lambda *_: None,
) -> Clustering:
    """`before_fit` is given the table and the cluster count, and may refuse them."""
    algorithm, params, n_clusters = chosen_method(request)
    table, selection, path = open_table(dataset, request)
    check_job_size(len(table), n_clusters or 1)
    prepared = prepare(table, selection, request.weight)
    amount = amount_of(prepared)
    if request.limited and n_clusters:
        request.resolve(amount, n_clusters, prepared.row_notes)
    before_fit(table, n_clusters or 1)
    params |= {"random_state": request.seed} | request.as_params(amount)
    raw = prepared.data.X
    scaling = Scaling.of(raw, request.scale)
    X, found = scaling.apply(raw), None
    if not (n_clusters or ALGORITHMS[algorithm].traits.finds_count):
        counts = request.feasible_counts(amount, USUAL_COUNTS)
        check_job_size(len(X), counts[-1])
        found = sweep(
            replace(prepared.data, X=X), counts, algorithm, params, weights=prepared.weights
        )
        if (n_clusters := found.choice) is None:
            raise InputError("the centres merge at every count; give a lower m, or give the count")
    params |= {"n_clusters": n_clusters} if n_clusters else {}
    estimator = ALGORITHMS[algorithm](**params).fit_weighted(X, prepared.weights)
    fills = {"mean": raw.mean(axis=0), "median": np.array([np.median(x) for x in raw.T])}
    model = Model(
        algorithm,
        params,
        estimator,
        prepared.recipe,
        prepared.weight,
        request.scale,
        scaling,
        fills,
    )
    partition = Partition.of(X, estimator)
    return Clustering(model, prepared, partition, limits_of(estimator), True, path, found)


def chosen_method(request: ClusterRequest) -> tuple[str, dict[str, Any], int | None]:
    """The algorithm, its parameters, and the cluster count unless that is to be found."""
    algorithm = ALGORITHMS.canonical(
        request.algorithm or ("sized_fcm" if request.limited else "fcm")
    )
    if request.limited and "sizes" not in defaults(algorithm):
        takers = [name for name in ALGORITHMS.targets if "sizes" in defaults(name)]
        raise InputError(f"{algorithm} takes no size limits; choose from {', '.join(takers)}")
    params = shared_params(request.params, [algorithm])[algorithm]
    wanted = request.n_clusters or params.get("n_clusters")
    n_clusters = request.count if wanted in ("auto", None) else int(wanted or 0)
    finds_count = ALGORITHMS[algorithm].traits.finds_count
    if not (n_clusters or wanted or finds_count):
        raise InputError(
            "give the number of clusters with -c (or -c auto), or a size for each with --sizes"
        )
    return algorithm, params, n_clusters


def limits_of(estimator: Any) -> Limits | None:
    limited = hasattr(estimator, "min_sizes_")
    return Limits(estimator.min_sizes_, estimator.max_sizes_) if limited else None
