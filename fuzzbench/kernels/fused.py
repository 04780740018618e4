"""The fused pass: distances, memberships and the sums for the next centres, block by block."""

import numpy as np

from fuzzbench.kernels.blocks import (
    BLOCK,
    COST_WEIGHT,
    MASS,
    N_TOTALS,
    OBJECTIVE,
    SCATTER,
    WEIGHT,
    finish_totals,
    scratch,
    squared_distances,
    tally,
    write_rows,
)
from fuzzbench.kernels.jit import Floats, Integers, inlined, kernel, part
from fuzzbench.kernels.lanes import LANES, Lanes, filled, load, maximum, minimum, store, where
from fuzzbench.kernels.power import power, powers
from fuzzbench.kernels.products import add_products

# Rules are picked by number: numba cannot cache a kernel that takes a function.
FUZZY, POSSIBILISTIC, HARD = range(3)


@inlined
def _nearest(distances: Floats) -> tuple[Lanes, Lanes]:
    """The smallest distance, and the first cluster that has it."""
    smallest, cluster = load(distances, 0, 0), filled(0.0)
    for i in range(1, distances.shape[1]):
        distance = load(distances, 0, i)
        cluster = where(distance < smallest, i, cluster)
        smallest = minimum(distance, smallest)
    return smallest, cluster


@part
def fuzzy_shares(
    distances: Floats, weights: Floats, t: int, m: float,
    memberships: Floats, pulls: Floats, slot: int, totals: Floats,
) -> None:  # fmt: skip
    """FCM's rule, from ratios r = smallest D / D, which cannot overflow.

    With s = r ** (1 / (m - 1)) and S its sum, u = s / S and u ** m = s * r / S ** m.
    """
    n_clusters, exponent = distances.shape[1], 1.0 / (m - 1.0)
    smallest, _ = _nearest(distances)
    for i in range(n_clusters):
        distance = load(distances, 0, i)
        # 0 / 0 is a row on a centre.
        store(pulls, slot, i, where(distance > smallest, smallest / distance, 1.0))
    total = powers(pulls, slot, exponent, memberships)
    weight, inverse = load(weights, t, COST_WEIGHT), 1.0 / total
    factor = weight * power(inverse, m)
    for i in range(n_clusters):
        share = load(memberships, 0, i)
        membership, pull = share * inverse, share * load(pulls, slot, i) * factor
        store(memberships, 0, i, membership)
        store(pulls, slot, i, pull)
        tally(totals, i, WEIGHT, pull)
        tally(totals, i, SCATTER, share * (smallest * factor))
        tally(totals, i, MASS, weight * membership)


@part
def _possibilistic(
    distances: Floats, weights: Floats, t: int, m: float, scales: Floats,
    memberships: Floats, pulls: Floats, slot: int, totals: Floats,
) -> None:  # fmt: skip
    """PCM's rule: FCM's, between each cluster and a rival at the cluster's own scale.

    It leaves D / scale in `distances`, which ranks the clusters even where typicalities underflow.
    """
    weight = load(weights, t, COST_WEIGHT)
    for i in range(distances.shape[1]):
        distance = load(distances, 0, i)
        smaller = minimum(distance, scales[i])
        ratio = smaller / maximum(distance, scales[i])
        share = power(ratio, 1.0 / (m - 1.0))
        inverse = 1.0 / (1.0 + share)
        factor = weight * power(inverse, m - 1.0)
        membership = where(distance > scales[i], share, 1.0) * inverse
        pull = where(distance > scales[i], ratio, 1.0) * membership * factor
        store(memberships, 0, i, membership)
        store(pulls, slot, i, pull)
        store(distances, 0, i, distance * (1.0 / scales[i]))
        tally(totals, i, WEIGHT, pull)
        tally(totals, i, SCATTER, pull * distance)
        tally(totals, i, OBJECTIVE, smaller * factor)
        tally(totals, i, MASS, weight * membership)


@part
def _hard(
    distances: Floats, weights: Floats, t: int, prices: Floats,
    memberships: Floats, pulls: Floats, slot: int, totals: Floats,
) -> None:  # fmt: skip
    """Each row goes to the smallest D - price, which is left in `distances`."""
    for i in range(distances.shape[1]):
        store(pulls, slot, i, load(distances, 0, i))
        store(distances, 0, i, load(distances, 0, i) - prices[i])
    _, cluster = _nearest(distances)
    for i in range(distances.shape[1]):
        membership = where(cluster == i, 1.0, 0.0)
        pull = membership * load(weights, t, COST_WEIGHT)
        tally(totals, i, WEIGHT, pull)
        tally(totals, i, SCATTER, pull * load(pulls, slot, i))
        tally(totals, i, MASS, pull)
        store(memberships, 0, i, membership)
        store(pulls, slot, i, pull)


@kernel
def fused_pass(
    tiles: Floats, weights: Floats, centers: Floats, rule: int, m: float, per_cluster: Floats,
    order: Integers, out: Floats, labels: Integers, first: int, last: int,
) -> Floats:  # fmt: skip
    """The sums of some tiles under one rule. Unless `out` is empty, it and `labels` are filled.

    `per_cluster` holds the scales of the possibilistic rule, or the prices of the hard one.
    """
    n_clusters, n_features = centers.shape
    sums = np.zeros((n_clusters, n_features + N_TOTALS))
    totals, pulls = scratch(1, n_clusters), scratch(BLOCK, n_clusters)
    distances, memberships = scratch(1, n_clusters), scratch(1, n_clusters)
    for start in range(first, last, BLOCK):
        count = min(BLOCK, last - start)
        for slot in range(count):
            t = start + slot
            squared_distances(tiles, t, centers, distances)
            if rule == FUZZY:
                fuzzy_shares(distances, weights, t, m, memberships, pulls, slot, totals)
            elif rule == POSSIBILISTIC:
                _possibilistic(
                    distances, weights, t, m, per_cluster, memberships, pulls, slot, totals
                )
            else:
                _hard(distances, weights, t, per_cluster, memberships, pulls, slot, totals)
            if len(out):
                write_rows(memberships, t, order, out)
                store(distances, 0, 0, _nearest(distances)[1])
                for lane in range(min(LANES, len(order) - t * LANES)):
                    labels[order[t * LANES + lane]] = distances[0, 0, lane]
        add_products(pulls, tiles, start, count, sums, 0)
    finish_totals(totals, sums)
    if rule != POSSIBILISTIC:
        for i in range(n_clusters):
            sums[i, OBJECTIVE] = sums[i, SCATTER]
    return sums
