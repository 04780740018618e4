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
def leap(first: Floats, second: Floats, third: Floats, longest: float) -> tuple[Floats, float]:
    """SQUAREM's point beyond three centres in a row, and its length in plain steps."""
    target, moves, bends = np.empty(first.shape), 0.0, 1e-300
    for i in range(len(first)):
        for j in range(first.shape[1]):
            move = second[i, j] - first[i, j]
            target[i, j] = bend = third[i, j] - second[i, j] - move
            moves, bends = moves + move * move, bends + bend * bend
    # A length that followed the centres smoothly would feed their rounding errors back, and the
    # order of the rows would then show in the result.
    length = min(2.0 ** (np.floor(np.log2(moves / bends) + 0.5) / 2), longest)
    for i in range(len(first)):
        for j in range(first.shape[1]):
            move = second[i, j] - first[i, j]
            target[i, j] = first[i, j] + length * (2 * move + length * target[i, j])
    return target, length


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
