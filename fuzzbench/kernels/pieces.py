"""The steps of a pass, one at a time, for the methods that put them together in their own way.

Arrays with a value for each row and cluster are `[cluster, tile, lane]` here, which NumPy sees as
rows by clusters in Fortran order.
"""

import numpy as np

from fuzzbench.kernels.blocks import (
    BLOCK,
    COST_WEIGHT,
    scratch,
    squared_distances,
)
from fuzzbench.kernels.fused import fuzzy_shares
from fuzzbench.kernels.jit import Floats, Integers, kernel
from fuzzbench.kernels.lanes import filled, lane_sum, load, store
from fuzzbench.kernels.products import add_products


@kernel
def plain_distances(tiles: Floats, centers: Floats, out: Floats) -> None:
    own = scratch(1, len(centers))
    for t in range(len(tiles)):
        squared_distances(tiles, t, centers, own)
        for i in range(len(centers)):
            store(out, i, t, load(own, 0, i))


@kernel
def weighted_distances(
    tiles: Floats, centers: Floats, features: Integers, weights: Floats, out: Floats
) -> None:
    """Squared distances over some of the features, each with its weight."""
    for t in range(len(tiles)):
        for i in range(len(centers)):
            total = filled(0.0)
            for place, j in enumerate(features):
                gap = load(tiles, t, j) - centers[i, j]
                total += gap * weights[place] * gap
            store(out, i, t, total)


@kernel
def mapped_distances(tiles: Floats, centers: Floats, maps: Floats, out: Floats) -> None:
    """The squared length of `maps[i] @ (x - centers[i])`."""
    n_clusters, n_axes, n_features = maps.shape
    gaps = scratch(1, n_features)
    for t in range(len(tiles)):
        for i in range(n_clusters):
            for j in range(n_features):
                store(gaps, 0, j, load(tiles, t, j) - centers[i, j])
            total = filled(0.0)
            for axis in range(0, n_axes, 2):  # Two axes share each load.
                other = min(axis + 1, n_axes - 1)
                first, second = filled(0.0), filled(0.0)
                for j in range(n_features):
                    gap = load(gaps, 0, j)
                    first += gap * maps[i, axis, j]
                    second += gap * maps[i, other, j]
                total += first * first
                if other > axis:
                    total += second * second
            store(out, i, t, total)


@kernel
def share_out(costs: Floats, m: float, memberships: Floats, pulls: Floats) -> None:
    """FCM's memberships for any costs, and their m-th powers."""
    n_clusters, n_tiles, _ = costs.shape
    own, shares, powers = scratch(1, n_clusters), scratch(1, n_clusters), scratch(1, n_clusters)
    ones, totals = scratch(1, 2), scratch(1, n_clusters)
    store(ones, 0, COST_WEIGHT, 1.0)
    for t in range(n_tiles):
        for i in range(n_clusters):
            store(own, 0, i, load(costs, i, t))
        fuzzy_shares(own, ones, 0, m, shares, powers, 0, totals)
        for i in range(n_clusters):
            store(memberships, i, t, load(shares, 0, i))
            store(pulls, i, t, load(powers, 0, i))


@kernel
def feature_moments(tiles: Floats, centers: Floats, features: Integers, pulls: Floats) -> Floats:
    """For each cluster and chosen feature, the pulled sums of x - v and of its square."""
    moments = np.zeros((2, len(centers), len(features)))
    for start in range(0, len(tiles), BLOCK):
        for i in range(len(centers)):
            for place, j in enumerate(features):
                first, second = filled(0.0), filled(0.0)
                for t in range(start, min(start + BLOCK, len(tiles))):
                    gap = load(tiles, t, j) - centers[i, j]
                    pulled = gap * load(pulls, i, t)
                    first += pulled
                    second += pulled * gap
                moments[0, i, place] += lane_sum(first)
                moments[1, i, place] += lane_sum(second)
    return moments


@kernel
def scatter_matrices(tiles: Floats, centers: Floats, pulls: Floats) -> Floats:
    """For each cluster, the pulled sum of (x - v)(x - v)'."""
    n_clusters, n_features = centers.shape
    matrices = np.zeros((n_clusters, n_features, n_features))
    gaps, pulled = scratch(BLOCK, n_features), scratch(BLOCK, n_features)
    for start in range(0, len(tiles), BLOCK):
        count = min(BLOCK, len(tiles) - start)
        for i in range(n_clusters):
            for slot in range(count):
                pull = load(pulls, i, start + slot)
                for j in range(n_features):
                    gap = load(tiles, start + slot, j) - centers[i, j]
                    store(gaps, slot, j, gap)
                    store(pulled, slot, j, gap * pull)
            add_products(pulled, gaps, 0, count, matrices[i], 0)
    return matrices
