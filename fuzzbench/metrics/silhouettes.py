"""Silhouettes, from each row's summed distance to the rows of each cluster."""

import math

import numpy as np
from scipy.spatial.distance import cdist

from fuzzbench.kernels.indices import summed_distances
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES
from fuzzbench.kernels.matrix import AS_THEY_COME, Matrix
from fuzzbench.metrics.partition import Partition

MAX_ROWS = 5000


def euclidean(partition: Partition) -> tuple[Integers, Floats]:
    """The rows that were used, and their summed distances. Many rows are sampled."""
    rows = np.arange(partition.n_rows)
    if len(rows) > MAX_ROWS:
        rows = np.random.default_rng(0).choice(rows, MAX_ROWS, replace=False)
    X, labels = np.array(partition.X[rows], order="C"), partition.labels[rows].astype(np.int64)
    matrix, count = Matrix(X, None), partition.n_clusters
    assert 0 <= labels.min() <= labels.max() < count
    totals = np.zeros((matrix.n_tiles, count, LANES))
    matrix.run(summed_distances, AS_THEY_COME, X, labels, totals, effort=len(X))
    return rows, totals.transpose(0, 2, 1).reshape(-1, count)[: len(X)]


def squared(partition: Partition) -> tuple[Integers, Floats]:
    """Summed squared distances follow from each cluster's mean and scatter."""
    X, labels, count = partition.X - partition.mean, partition.labels, partition.n_clusters
    sizes = np.bincount(labels, minlength=count)
    means = np.array([np.bincount(labels, x, count) for x in X.T]).T / np.maximum(sizes, 1)[:, None]
    distances, rows = cdist(X, means, "sqeuclidean"), np.arange(len(X))
    return rows, distances * sizes + np.bincount(labels, distances[rows, labels], count)


def weighted(partition: Partition, rows: Integers, totals: Floats) -> float:
    labels, places = partition.labels[rows], np.arange(len(rows))
    sizes = np.bincount(labels, minlength=partition.n_clusters)
    if np.count_nonzero(sizes) < 2:
        return math.nan
    own = totals[places, labels] / np.maximum(sizes[labels] - 1, 1)
    means = np.where(sizes > 0, totals / np.maximum(sizes, 1), np.inf)
    means[places, labels] = np.inf
    other = means.min(axis=1)
    scores = (other - own) / np.maximum(np.maximum(own, other), 1e-300) * (sizes[labels] > 1)
    second, first = np.partition(partition.memberships[rows], -2, axis=1)[:, -2:].T
    return float((first - second) @ scores / (first - second).sum())
