"""Distances to the nearest neighbours within a reference sample."""

import numpy as np

from fuzzbench.kernels.blocks import scratch, squared_distances
from fuzzbench.kernels.jit import Floats, kernel
from fuzzbench.kernels.lanes import (
    any_lane,
    filled,
    load,
    maximum,
    minimum,
    square_root,
    store,
    where,
)

_BATCH = 32  # Reference rows whose distances are in cache at once.


@kernel
def neighbor_distance_sums(
    tiles: Floats, _weights: Floats, reference: Floats, n_neighbors: int, out: Floats,
    first: int, last: int,
) -> None:  # fmt: skip
    """`out[t, 0]`: each row's summed distance to its nearest reference rows, itself left out."""
    distances, nearest = scratch(1, _BATCH), scratch(1, n_neighbors)
    for t in range(first, last):
        for rank in range(n_neighbors):
            store(nearest, 0, rank, np.inf)
        for start in range(0, len(reference), _BATCH):
            batch = reference[start : start + _BATCH]
            squared_distances(tiles, t, batch, distances)
            for i in range(len(batch)):
                distance = load(distances, 0, i)
                if any_lane(distance < load(nearest, 0, n_neighbors - 1)):
                    distance = where(distance > 0.0, distance, np.inf)
                    for rank in range(n_neighbors):  # Insert it into each lane's sorted list.
                        held = load(nearest, 0, rank)
                        store(nearest, 0, rank, minimum(distance, held))
                        distance = maximum(distance, held)
        total = filled(0.0)
        for rank in range(n_neighbors):
            distance = load(nearest, 0, rank)
            total += where(distance < np.inf, square_root(distance), 0.0)
        store(out, t, 0, total)
