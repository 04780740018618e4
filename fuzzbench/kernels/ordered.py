"""Fuzzy c-ordered means: robust losses, and weights from the ranks of the residuals."""

import math

import numpy as np

from fuzzbench.kernels.jit import Floats, Integers, kernel, part

LOSSES = ("quadratic", "linear", "huber", "sigmoid", "sigmoid_linear", "log", "log_linear")


@part
def _loss(size: float, code: int) -> float:
    if code == 0 or size == 0.0:
        return size * size
    if code <= 2:
        return size if code == 1 or size > 1.0 else size * size
    curve = 1 / (1 + math.exp(6 * (1 - size))) if code <= 4 else math.log1p(size * size)
    return curve if code % 2 else curve * size


@kernel
def loss_distances(tiles: Floats, centers: Floats, code: int) -> Floats:
    """Clusters by rows: the summed loss of each feature's residual."""
    n_tiles, n_features, n_lanes = tiles.shape
    out = np.zeros((len(centers), n_tiles, n_lanes))
    for i in range(len(centers)):
        for t in range(n_tiles):
            for j in range(n_features):
                for lane in range(n_lanes):
                    out[i, t, lane] += _loss(abs(tiles[t, j, lane] - centers[i, j]), code)
    return out.reshape((len(centers), n_tiles * n_lanes))


@part
def _rank_outwards(
    values: Floats, masses: Floats, first: int, last: int, center: float, curve: Floats, out: Floats
) -> None:  # fmt: skip
    """Walk a feature's sorted values away from the centre, so ranks take no sorting.

    `masses` are shares of all the weight, and `curve` is tabulated evenly over the share passed.
    """
    right, passed = first, 0.0
    while right < last and values[right] < center:
        right += 1
    left = right - 1
    while left >= first or right < last:
        if right == last or (left >= first and center - values[left] <= values[right] - center):
            place, left = left, left - 1
        else:
            place, right = right, right + 1
        position = min((passed + masses[place] / 2) * (len(curve) - 1), len(curve) - 1.000001)
        below = int(position)
        out[place] = curve[below] + (position - below) * (curve[below + 1] - curve[below])
        passed += masses[place]


@kernel
def ordered_center(
    values: Floats, masses: Floats, bounds: Integers, places: Integers, curve: Floats,
    pulls: Floats, code: int, n_steps: int, tol: float, center: Floats, log_typicalities: Floats,
) -> None:  # fmt: skip
    """Move one centre by reweighted means, and leave the rows' log typicalities for it.

    Feature j's distinct values are `values[bounds[j]:bounds[j + 1]]`, and row k has the one at
    `places[j, k]`. `curve` is the log of the ordered weight.
    """
    n_features, n_rows = places.shape
    scores, totals, weights = np.empty(len(values)), np.empty(len(values)), np.empty(n_rows)
    for _ in range(n_steps):
        log_typicalities[:] = 0.0
        for j in range(n_features):
            _rank_outwards(values, masses, bounds[j], bounds[j + 1], center[j], curve, scores)
            for k in range(n_rows):
                log_typicalities[k] += scores[np.uint64(places[j, k])]
        top, move = log_typicalities.max(), 0.0
        for k in range(n_rows):
            weights[k] = pulls[k] * math.exp(max(log_typicalities[k] - top, -300.0))
        totals[:] = 0.0
        for j in range(n_features):
            for k in range(n_rows):
                totals[np.uint64(places[j, k])] += weights[k]
            weight = shift = 0.0
            for place in range(bounds[j], bounds[j + 1]):
                gap = values[place] - center[j]
                size = max(abs(gap), 1e-9)
                pull = totals[place] * (_loss(size, code) / (size * size))
                weight += pull
                shift += pull * gap
            if weight > 0.0:
                center[j] += shift / weight
                move += (shift / weight) ** 2
        if move < tol * tol:
            break
