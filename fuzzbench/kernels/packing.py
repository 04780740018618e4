"""From a matrix of rows to tiles: `tiles[t, j, lane]` is feature j of row t * LANES + lane."""

import math

import numpy as np

from fuzzbench.kernels.blocks import scratch
from fuzzbench.kernels.jit import Floats, Integers, kernel
from fuzzbench.kernels.lanes import LANES, LINE, filled, load, maximum, minimum, store, where
from fuzzbench.kernels.reading import lies_by_rows, read_tile


def empty_tiles(count: int, width: int) -> Floats:
    """Uninitialised tiles. NumPy allocates them because it asks the system for huge pages."""
    size = count * width * LANES
    buffer = np.empty(size + LINE // 8)
    # They start on a cache line, because a load that straddles two costs double.
    skip = -buffer.__array_interface__["data"][0] % LINE // 8
    return buffer[skip : skip + size].reshape(count, width, LANES)


@kernel
def pack(
    columns: Integers, n_rows: int, order: Integers, origin: Floats, factors: Floats,
    tiles: Floats, skipped: int, first: int, last: int,
) -> None:  # fmt: skip
    """Put tile t of `(X[order] - origin) * factors` in `tiles[t - skipped]`."""
    by_rows, places = lies_by_rows(columns), np.empty(2 * LANES, np.int64)
    for t in range(first, last):
        slot = t - skipped
        read_tile(columns, by_rows, order, n_rows, t, places, tiles, slot)
        for j in range(len(origin)):
            store(tiles, slot, j, (load(tiles, slot, j) - origin[j]) * factors[j])


@kernel
def column_ranges(columns: Integers, n_rows: int, order: Integers, first: int, last: int) -> Floats:
    """The minimum and maximum of each column over some tiles' rows. NaN counts as infinite."""
    by_rows, places = lies_by_rows(columns), np.empty(2 * LANES, np.int64)
    n_features = columns.shape[1]
    tile, extremes, ranges = (
        scratch(1, n_features),
        scratch(2, n_features),
        np.empty((2, n_features)),
    )
    for j in range(n_features):
        store(extremes, 0, j, np.inf)
        store(extremes, 1, j, -np.inf)
    for t in range(first, last):
        read_tile(columns, by_rows, order, n_rows, t, places, tile, 0)
        for j in range(n_features):
            values = load(tile, 0, j)
            values = where(values == values, values, np.inf)
            store(extremes, 0, j, minimum(values, load(extremes, 0, j)))
            store(extremes, 1, j, maximum(values, load(extremes, 1, j)))
    for j in range(n_features):
        low, high = np.inf, -np.inf
        for lane in range(LANES):
            low, high = min(low, extremes[0, j, lane]), max(high, extremes[1, j, lane])
        ranges[0, j], ranges[1, j] = low, high
    return ranges


@kernel
def project(
    columns: Integers, n_rows: int, order: Integers, ranges: Floats, keys: Floats,
    first: int, last: int,
) -> None:  # fmt: skip
    """Give each row a key that depends on its values alone, and differs between distinct rows."""
    by_rows, places = lies_by_rows(columns), np.empty(2 * LANES, np.int64)
    n_features = columns.shape[1]
    tile, direction = scratch(1, n_features), np.empty(n_features)
    for j in range(n_features):
        # No whole-number combination of these cancels, so rows on a grid do not collide.
        direction[j] = (2.0 + math.sin(j + 1.0)) / max(ranges[1, j] - ranges[0, j], 1e-300)
    for t in range(first, last):
        read_tile(columns, by_rows, order, n_rows, t, places, tile, 0)
        key = filled(0.0)
        for j in range(n_features):
            key += (load(tile, 0, j) - ranges[0, j]) * direction[j]
        store(keys, t, 0, key)
