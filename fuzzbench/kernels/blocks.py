"""The steps that every pass takes on a block of tiles, while the block is in cache.

A pass returns *sums*, which add up over any split of the rows. They have a row for each cluster:
the weighted sum of each feature, then the four columns named below, counted from the end.
"""

import numpy as np

from fuzzbench.kernels.jit import Floats, Integers, inlined, kernel, part
from fuzzbench.kernels.lanes import (
    LANES,
    LINE,
    MANY_REGISTERS,
    QUARTER,
    Lanes,
    add_to_quarter,
    address_of,
    filled,
    load,
    prefetch,
    store,
)
from fuzzbench.kernels.products import add_products
from fuzzbench.kernels.reading import fetch

BLOCK = 256 // LANES  # Tiles in a block.
_GROUP = 4 if MANY_REGISTERS else 2  # Centres that share each load of a tile.
_STRIP = 64  # Features whose part of a tile stays in the nearest cache.
_ROWS_AHEAD = 16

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


@inlined
def _square(gap: Lanes) -> Lanes:
    return gap * gap


@inlined
def _deposit(out: Floats, i: int, amount: Lanes, start: int) -> None:
    store(out, 0, i, load(out, 0, i) + amount if start else amount)


@inlined
def _add_distances(
    tiles: Floats, t: int, centers: Floats, i: int, count: int, start: int, out: Floats
) -> None:
    """To 1, 2 or 4 centres, over a strip of the features. As a constant, `count` compiles away."""
    first, second, third, fourth = filled(0.0), filled(0.0), filled(0.0), filled(0.0)
    # The first groups of centres ask for the next tile, so memory works while we do.
    ahead = address_of(tiles, t + 1, 0) + (i > 0) * (4 * LANES)
    for j in range(start, min(start + _STRIP, centers.shape[1])):
        for offset in range(0, 4 * LANES, LINE):
            prefetch(ahead + 8 * LANES * j + offset)
            if count == len(centers):
                prefetch(ahead + 8 * LANES * j + offset + 4 * LANES)
        x, column = load(tiles, t, j), np.uint64(j)
        first += _square(x - centers[i, column])
        if count > 1:
            second += _square(x - centers[i + 1, column])
        if count > 2:
            third += _square(x - centers[i + 2, column])
            fourth += _square(x - centers[i + 3, column])
    _deposit(out, i, first, start)
    if count > 1:
        _deposit(out, i + 1, second, start)
    if count > 2:
        _deposit(out, i + 2, third, start)
        _deposit(out, i + 3, fourth, start)


@part
def squared_distances(tiles: Floats, t: int, centers: Floats, out: Floats) -> None:
    """`out[0, i]`: from each row of tile t to centre i.

    Differences are squared directly. Expanding the square would lose close pairs to cancellation.
    """
    n_clusters, n_features = centers.shape
    done = n_clusters - n_clusters % _GROUP
    for start in range(0, n_features, _STRIP):
        for i in range(0, done, _GROUP):
            _add_distances(tiles, t, centers, i, _GROUP, start, out)
        if _GROUP > 2 and n_clusters - done >= 2:
            _add_distances(tiles, t, centers, done, 2, start, out)
        if n_clusters % 2:
            _add_distances(tiles, t, centers, n_clusters - 1, 1, start, out)


@inlined
def tally(totals: Floats, i: int, column: int, amount: Lanes) -> None:
    """Add to one of cluster i's totals. Each has a quarter of `totals[0, i]`."""
    add_to_quarter(totals, 0, i, N_TOTALS + column, amount)


@part
def finish_totals(totals: Floats, sums: Floats) -> None:
    """Add up `totals` into the last columns of `sums`."""
    for i in range(len(sums)):
        for lane in range(LANES):
            sums[i, lane // QUARTER - N_TOTALS] += totals[0, i, lane]


@part
def write_rows(values: Floats, t: int, order: Integers, out: Floats) -> None:
    """Copy `values[0]`, which belongs to tile t, into the rows of `out` that it came from."""
    width = 8 * out.shape[1]
    for lane in range(min(LANES, len(order) - t * LANES)):
        row = order[t * LANES + lane]
        # Rows are visited out of their order in memory, so the processor cannot foresee the next.
        ahead = order[min(t * LANES + lane + _ROWS_AHEAD, len(order) - 1)]
        fetch(address_of(out, 0, 0) + ahead * width, min(width, 4 * LINE))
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
    totals, distances = scratch(1, n_clusters), scratch(1, n_clusters)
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
