"""Scores of the labels against the true classes."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from fuzzbench.metrics.base import Fit, adds_up, metric


def _best_matching(counts: NDArray[np.int64]) -> tuple[float, float]:
    """The shares of rows that agree, and that the sizes are off by, on the best matching."""
    size, n_rows = max(counts.shape), counts.sum()
    square = np.zeros((size, size))
    square[: counts.shape[0], : counts.shape[1]] = counts
    size_gaps = np.abs(square.sum(axis=1)[:, None] - square.sum(axis=0))
    # The gaps add up to at most 2n, so they only decide between equally accurate matchings.
    pairs = linear_sum_assignment(size_gaps - square * (2 * n_rows + 1))
    return float(square[pairs].sum() / n_rows), float(size_gaps[pairs].sum() / n_rows)


@metric("A (%)", better="higher", style=".1f", percent=True)
def accuracy(fit: Fit) -> float:
    """The share of rows on the best one-to-one matching of clusters to classes."""
    return _best_matching(fit.counts)[0]


@metric("Sum", better="lower", close=0.03)
def size_error(fit: Fit) -> float:
    """The differences in size between each class and its matched cluster, summed, over n."""
    return _best_matching(fit.counts)[1]


def _pairs(counts: NDArray[np.int64]) -> tuple[int, int, int, int]:
    """Pairs of rows: together in both partitions, in a class, in a cluster, and in all."""
    groups = counts, counts.sum(axis=1), counts.sum(axis=0), counts.sum()
    both, in_class, in_cluster, total = (int((sizes * (sizes - 1)).sum()) // 2 for sizes in groups)
    return both, in_class, in_cluster, total


@metric("RI", better="higher")
def rand_index(fit: Fit) -> float:
    """Rand index: the share of pairs of rows that classes and clusters both join or both part."""
    both, in_class, in_cluster, total = _pairs(fit.counts)
    return 1 - (in_class + in_cluster - 2 * both) / total if total else 1.0


@metric("ARI", better="higher")
def adjusted_rand_index(fit: Fit) -> float:
    """The Rand index adjusted so that chance gives 0 and full agreement 1."""
    both, in_class, in_cluster, total = _pairs(fit.counts)
    chance = 2 * in_class * in_cluster
    room = (in_class + in_cluster) * total - chance
    return (2 * both * total - chance) / room if room else 1.0


def _entropy(counts: NDArray[np.int64]) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-shares @ np.log(shares))


@metric("NMI", better="higher")
def normalized_mutual_information(fit: Fit) -> float:
    """The mutual information of classes and clusters, over their entropies' geometric mean."""
    classes, clusters = _entropy(fit.counts.sum(axis=1)), _entropy(fit.counts.sum(axis=0))
    if classes == 0 or clusters == 0:
        return float(classes == clusters)
    shared = classes + clusters - _entropy(fit.counts)
    return min(max(shared / (classes * clusters) ** 0.5, 0.0), 1.0)


@metric("FM", better="higher")
def f_measure(fit: Fit) -> float:
    """Each class's best F1 score over the clusters, averaged with the class sizes as weights."""
    classes, clusters = fit.counts.sum(axis=1), fit.counts.sum(axis=0)
    best = (2 * fit.counts / (classes[:, None] + clusters)).max(axis=1)
    return float(best @ classes / classes.sum())


@metric("Fuzzy RI", better="higher", applies=adds_up)
def fuzzy_rand_index(fit: Fit) -> float:
    """Hüllermeier's Rand index, with rows apart by half their memberships' L1 distance."""

    def summed_gaps(memberships: NDArray[np.float64]) -> float:
        # In sorted order, a value is added once for each below it and taken once for each above.
        signs = 2 * np.arange(len(memberships)) + 1 - len(memberships)
        return float((signs @ np.sort(memberships, axis=0)).sum() / 2)

    _, in_class, _, total = _pairs(fit.counts)
    memberships = fit.model.memberships_[: fit.counts.sum()]
    within = sum(summed_gaps(memberships[fit.data.y == k]) for k in range(len(fit.data.classes)))
    across = summed_gaps(memberships) - within
    return 1 - (within + (total - in_class - across)) / total if total else 1.0
