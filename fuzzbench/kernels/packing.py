"""From a matrix of rows to tiles: `tiles[t, j, lane]` is feature j of row t * LANES + lane."""

import math

import numpy as np

from fuzzbench.kernels.jit import Floats, Integers, kernel
from fuzzbench.kernels.lanes import LANES

# Tiles start on a cache line, because a load that straddles two costs double.
LINE = 64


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
    ranges = np.empty((2, n_features))
    for j in range(n_features):
        ranges[0, j], ranges[1, j] = np.inf, -np.inf
    for row in range(first * LANES, min(last * LANES, len(X))):
        for j in range(n_features):
            value = X[row, j]
            # New extremes are rare, so this branch is cheaper than two stores.
            if not (ranges[0, j] <= value <= ranges[1, j]):
                ranges[0, j] = min(ranges[0, j], value)
                ranges[1, j] = np.inf if math.isnan(value) else max(ranges[1, j], value)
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
            for j in range(X.shape[1]):
                tiles[t, j, lane] = (X[row, j] - origin[j]) * factor
