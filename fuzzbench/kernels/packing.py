"""From a matrix of rows to tiles: `tiles[t, j, lane]` is feature j of row t * LANES + lane."""

import math

import numpy as np

from fuzzbench.kernels.jit import Floats, Integers, inlined, kernel
from fuzzbench.kernels.lanes import LANES, load, maximum, minimum, prefetch, store, where

# Tiles start on a cache line, because a load that straddles two costs double.
LINE = 64
_ROWS_AHEAD = 16


@inlined
def fetch_ahead(matrix: Floats, order: Integers, position: int) -> None:
    """Rows are visited out of their order in memory, so the processor cannot foresee the next."""
    width = matrix.shape[1]
    start = order[min(position + _ROWS_AHEAD, len(order) - 1)] * width
    for offset in range(0, min(width, 32) + LINE // 8 - 1, LINE // 8):
        prefetch(matrix, start + offset)


def empty_tiles(count: int, width: int) -> Floats:
    """Uninitialised tiles. NumPy allocates them because it asks the system for huge pages."""
    size = count * width * LANES
    buffer = np.empty(size + LINE // 8)
    skip = -buffer.__array_interface__["data"][0] % LINE // 8
    return buffer[skip : skip + size].reshape(count, width, LANES)


@kernel
def column_ranges(X: Floats, first: int, last: int) -> Floats:
    """The minimum and maximum of each column over some tiles' rows. NaN counts as infinite."""
    n_features = X.shape[1]
    n_full = len(X) // LANES
    # Cut into lanes as it lies, every run of LANES rows has the same column in the same place.
    runs = X[: n_full * LANES].reshape((n_full, n_features, LANES))
    extremes, ranges = np.empty((2, n_features, LANES)), np.empty((2, n_features))
    for j in range(n_features):
        ranges[0, j], ranges[1, j] = np.inf, -np.inf
        store(extremes, 0, j, np.inf)
        store(extremes, 1, j, -np.inf)
    for t in range(first, min(last, n_full)):
        for j in range(n_features):
            values = load(runs, t, j)
            values = where(values == values, values, np.inf)
            store(extremes, 0, j, minimum(values, load(extremes, 0, j)))
            store(extremes, 1, j, maximum(values, load(extremes, 1, j)))
    for place in range(n_features * LANES):
        j, (run, lane) = place % n_features, divmod(place, LANES)
        ranges[0, j] = min(ranges[0, j], extremes[0, run, lane])
        ranges[1, j] = max(ranges[1, j], extremes[1, run, lane])
    for row in range(n_full * LANES, min(last * LANES, len(X))):
        for j in range(n_features):
            value = np.inf if math.isnan(X[row, j]) else X[row, j]
            ranges[0, j], ranges[1, j] = min(ranges[0, j], value), max(ranges[1, j], value)
    return ranges


@kernel
def project(X: Floats, ranges: Floats, keys: Floats, first: int, last: int) -> None:
    """Give each row a key that depends on its values alone, and differs between distinct rows."""
    n_features = X.shape[1]
    direction = np.empty(n_features)
    for j in range(n_features):
        # No whole-number combination of these cancels, so rows on a grid do not collide.
        direction[j] = (2.0 + math.sin(j + 1.0)) / max(ranges[1, j] - ranges[0, j], 1e-300)
    for row in range(first * LANES, min(last * LANES, len(X))):
        key = 0.0
        for j in range(n_features):
            key += (X[row, j] - ranges[0, j]) * direction[j]
        keys[row] = key


@kernel
def pack(
    X: Floats, order: Integers, origin: Floats, factor: float, tiles: Floats, first: int, last: int
) -> None:
    """Fill tiles with `(X[order] - origin) * factor`. The last row repeats as padding."""
    for t in range(first, last):
        for lane in range(LANES):
            row = np.uint64(order[min(t * LANES + lane, len(order) - 1)])
            fetch_ahead(X, order, t * LANES + lane)
            for j in range(X.shape[1]):
                tiles[t, j, lane] = (X[row, j] - origin[j]) * factor
