"""Small steps on the centres. They are compiled because on tiny data calls to NumPy dominate."""

import numpy as np

from fuzzbench.kernels.blocks import OBJECTIVE, SCATTER, WEIGHT
from fuzzbench.kernels.jit import Floats, kernel


@kernel
def move_centers(sums: Floats, centers: Floats) -> tuple[Floats, float, float]:
    """The next centres, the objective at the old ones, and the largest move.

    The move is relative to the rows' spread around their centres. The spread of the whole data
    would let one remote group end the iteration before the others had settled.
    """
    moved = np.empty(centers.shape)
    weight = scatter = objective = largest = 0.0
    for i in range(len(centers)):
        weight += sums[i, WEIGHT]
        scatter += sums[i, SCATTER]
        objective += sums[i, OBJECTIVE]
        move = size = 0.0
        for j in range(centers.shape[1]):
            moved[i, j] = sums[i, j] / sums[i, WEIGHT] if sums[i, WEIGHT] > 0 else centers[i, j]
            move += (moved[i, j] - centers[i, j]) ** 2
            size += moved[i, j] ** 2
        if move > 1e-28 * size:  # Anything less is rounding.
            largest = max(largest, move)
    return moved, objective, np.sqrt(largest * weight / scatter) if largest > 0 else 0.0


@kernel
def squared_gaps(centers: Floats) -> Floats:
    """The squared distance between each pair of centres."""
    n_clusters, n_features = centers.shape
    gaps = np.zeros((n_clusters, n_clusters))
    for i in range(n_clusters):
        for other in range(i):
            gap = 0.0
            for j in range(n_features):
                gap += (centers[i, j] - centers[other, j]) ** 2
            gaps[i, other] = gaps[other, i] = gap
    return gaps
