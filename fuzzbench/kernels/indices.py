"""The sums that validity indices are made of. Matrices come as `reading` describes."""

import math

import numpy as np

from fuzzbench.kernels.blocks import N_TOTALS, finish_totals, scratch, squared_distances, tally
from fuzzbench.kernels.jit import Floats, Integers, inlined, kernel
from fuzzbench.kernels.lanes import LANES, Lanes, filled, lane_sum, load, square_root, store, where
from fuzzbench.kernels.power import log2, powers
from fuzzbench.kernels.reading import lies_by_rows, read_tile

# For each cluster, the sums of u ** m, of that times D, and of that times the root of D.
PULL, PULLED_SQUARES, PULLED_LENGTHS = -4, -3, -2
_BATCH = 32  # Other rows whose distances are in cache at once.


@inlined
def _real(t: int, n_rows: int, room: Floats) -> Lanes:
    """1 for each row of tile t, and 0 for its padding."""
    for lane in range(LANES):
        room[0, 0, lane] = t * LANES + lane < n_rows
    return load(room, 0, 0)


@kernel
def pulled_sums(
    columns: Integers, n_rows: int, order: Integers, membership_columns: Integers,
    centers: Floats, m: float, first: int, last: int,
) -> Floats:  # fmt: skip
    n_clusters, n_features = centers.shape
    by_rows, memberships_by_rows = lies_by_rows(columns), lies_by_rows(membership_columns)
    places, sums = np.empty(2 * LANES, np.int64), np.zeros((n_clusters, N_TOTALS))
    tile, room, totals = scratch(1, n_features), scratch(1, 1), scratch(1, n_clusters)
    distances, shares, pulls = (
        scratch(1, n_clusters),
        scratch(1, n_clusters),
        scratch(1, n_clusters),
    )
    for t in range(first, last):
        read_tile(columns, by_rows, order, n_rows, t, places, tile, 0)
        read_tile(membership_columns, memberships_by_rows, order, n_rows, t, places, shares, 0)
        squared_distances(tile, 0, centers, distances)
        powers(shares, 0, m, pulls)
        real = _real(t, n_rows, room)
        for i in range(n_clusters):
            pull, distance = load(pulls, 0, i) * real, load(distances, 0, i)
            tally(totals, i, PULL, pull)
            tally(totals, i, PULLED_SQUARES, pull * distance)
            tally(totals, i, PULLED_LENGTHS, pull * square_root(distance))
    finish_totals(totals, sums)
    return sums


@kernel
def summed_entropy(columns: Integers, n_rows: int, order: Integers, first: int, last: int) -> float:
    """Of memberships, in nats."""
    by_rows, places = lies_by_rows(columns), np.empty(2 * LANES, np.int64)
    tile, room, total = scratch(1, columns.shape[1]), scratch(1, 1), filled(0.0)
    for t in range(first, last):
        read_tile(columns, by_rows, order, n_rows, t, places, tile, 0)
        real = _real(t, n_rows, room)
        for i in range(columns.shape[1]):
            membership = load(tile, 0, i) * real
            total -= where(membership > 0.0, membership * log2(membership), 0.0)
    return lane_sum(total) * math.log(2.0)


@kernel
def summed_distances(
    columns: Integers, n_rows: int, order: Integers, others: Floats, labels: Integers, out: Floats,
    first: int, last: int,
) -> None:  # fmt: skip
    """Add to `out[t, i]` each row's distances from the `others` that have label i."""
    by_rows, places = lies_by_rows(columns), np.empty(2 * LANES, np.int64)
    tile, distances = scratch(1, columns.shape[1]), scratch(1, _BATCH)
    for t in range(first, last):
        read_tile(columns, by_rows, order, n_rows, t, places, tile, 0)
        for start in range(0, len(others), _BATCH):
            squared_distances(tile, 0, others[start : start + _BATCH], distances)
            for k in range(min(_BATCH, len(others) - start)):
                i = labels[start + k]
                store(out, t, i, load(out, t, i) + square_root(load(distances, 0, k)))
