"""The steps that every pass takes on a block of tiles, while the block is in cache.

A pass returns *sums*, which add up over any split of the rows. They have a row for each cluster:
the weighted sum of each feature, then the four columns named below, counted from the end.
"""

import numpy as np

from fuzzbench.kernels.jit import Floats, Integers, inlined, kernel, part
from fuzzbench.kernels.lanes import LANES, Lanes, filled, lane_sum, load, prefetch, store
from fuzzbench.kernels.packing import LINE, fetch_ahead

BLOCK = 256 // LANES  # Tiles in a block.

WEIGHT = -4  # sum of g, a row's pull on the centre (for FCM, weight * u ** m)
SCATTER = -3  # sum of g * squared distance
OBJECTIVE = -2  # the cluster's share of the objective
MASS = -1  # sum of size weight * u
N_TOTALS = 4

# Each tile has two rows of weights: in the objective, and towards cluster sizes.
COST_WEIGHT, SIZE_WEIGHT = 0, 1


@kernel
def scratch(count: int, width: int) -> Floats:
    """Zeroed tiles for a kernel's own use."""
    size = count * width * LANES
    buffer = np.zeros(size + LINE // 8)
    skip = -np.int64(buffer.ctypes.data) % LINE // 8
    return buffer[skip : skip + size].reshape((count, width, LANES))


@part
def squared_distances(tiles: Floats, t: int, centers: Floats, out: Floats) -> None:
    """`out[0, i]`: from each row of tile t to centre i.

    Differences are squared directly. Expanding the square would lose close pairs to cancellation.
    """
    n_clusters, n_features = centers.shape
    for i in range(0, n_clusters, 2):
        other = min(i + 1, n_clusters - 1)  # Two centres share each load.
        total, other_total = filled(0.0), filled(0.0)
        # Each pair of centres asks for a part of the next tile, so memory works while we do.
        ahead = (t + 1) * n_features * LANES + i * (LINE // 16) % LANES
        for j in range(n_features):
            prefetch(tiles, ahead + j * LANES)
            x = load(tiles, t, j)
            gap, other_gap = x - centers[i, j], x - centers[other, j]
            total += gap * gap
            other_total += other_gap * other_gap
        store(out, 0, i, total)
        store(out, 0, other, other_total)


@part
def add_products(
    left: Floats, right: Floats, first: int, count: int, sums: Floats, column: int
) -> None:
    """`sums[i, column + j] += left[:count, i] . right[first : first + count, j]`, two by two."""
    n_left, n_right = left.shape[1], right.shape[1]
    for j in range(0, n_right, 2):
        j2 = min(j + 1, n_right - 1)
        for i in range(0, n_left, 2):
            i2 = min(i + 1, n_left - 1)
            s11, s12, s21, s22 = filled(0.0), filled(0.0), filled(0.0), filled(0.0)
            for t in range(count):
                a1, a2 = load(left, t, i), load(left, t, i2)
                b1, b2 = load(right, first + t, j), load(right, first + t, j2)
                s11 += a1 * b1
                s12 += a1 * b2
                s21 += a2 * b1
                s22 += a2 * b2
            sums[i, column + j] += lane_sum(s11)
            if j2 > j:
                sums[i, column + j2] += lane_sum(s12)
            if i2 > i:
                sums[i2, column + j] += lane_sum(s21)
                if j2 > j:
                    sums[i2, column + j2] += lane_sum(s22)


@inlined
def tally(totals: Floats, i: int, column: int, amount: Lanes) -> None:
    """Add to one of cluster i's totals, lane by lane."""
    store(totals, i, N_TOTALS + column, load(totals, i, N_TOTALS + column) + amount)


@part
def finish_totals(totals: Floats, sums: Floats) -> None:
    """Add up the lanes of `totals` into the last columns of `sums`."""
    for i in range(len(sums)):
        for column in range(N_TOTALS):
            sums[i, column - N_TOTALS] = lane_sum(load(totals, i, column))


@part
def write_rows(values: Floats, t: int, order: Integers, out: Floats) -> None:
    """Copy `values[0]`, which belongs to tile t, into the rows of `out` that it came from."""
    for lane in range(min(LANES, len(order) - t * LANES)):
        row = order[t * LANES + lane]
        fetch_ahead(out, order, t * LANES + lane)
        for i in range(values.shape[1]):
            out[row, i] = values[0, i, lane]


@kernel
def distance_pass(
    tiles: Floats, _weights: Floats, centers: Floats, order: Integers, out: Floats,
    first: int, last: int,
) -> None:  # fmt: skip
    """Write every squared distance into `out`, which is rows by clusters."""
    distances = scratch(1, len(centers))
    for t in range(first, last):
        squared_distances(tiles, t, centers, distances)
        write_rows(distances, t, order, out)


@kernel
def given_pass(
    tiles: Floats, _weights: Floats, centers: Floats, pulls: Floats, first: int, last: int
) -> Floats:
    """The sums for pulls that were found elsewhere, rows by clusters in the tiles' order."""
    n_clusters, n_features = centers.shape
    sums = np.zeros((n_clusters, n_features + N_TOTALS))
    totals, distances = scratch(n_clusters, N_TOTALS), scratch(1, n_clusters)
    block = scratch(BLOCK, n_clusters)
    for start in range(first, last, BLOCK):
        count = min(BLOCK, last - start)
        for slot in range(count):
            squared_distances(tiles, start + slot, centers, distances)
            for lane in range(LANES):
                row = (start + slot) * LANES + lane
                for i in range(n_clusters):
                    block[slot, i, lane] = pulls[row, i] if row < len(pulls) else 0.0
            for i in range(n_clusters):
                pull = load(block, slot, i)
                tally(totals, i, WEIGHT, pull)
                tally(totals, i, MASS, pull)
                tally(totals, i, SCATTER, pull * load(distances, 0, i))
                tally(totals, i, OBJECTIVE, pull * load(distances, 0, i))
        add_products(block, tiles, start, count, sums, 0)
    finish_totals(totals, sums)
    return sums
