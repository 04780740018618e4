"""The two steps of greedy k-means++ seeding."""

import numpy as np

from fuzzbench.kernels.blocks import COST_WEIGHT, scratch, squared_distances
from fuzzbench.kernels.jit import Floats, kernel
from fuzzbench.kernels.lanes import LANES, lane_sum, load, minimum, store


@kernel
def rate_candidates(
    tiles: Floats, weights: Floats, points: Floats, n_new: int, potentials: Floats,
    closest: Floats, first: int, last: int,
) -> None:  # fmt: skip
    """Fold the new centres, `points[:n_new]`, into `closest`, and rate the other points.

    `potentials[i, t]` becomes what tile t would cost if `points[i]` were a centre too.
    """
    distances = scratch(1, len(points))
    for t in range(first, last):
        squared_distances(tiles, t, points, distances)
        nearest = load(closest, t, 0)
        for i in range(n_new):
            nearest = minimum(load(distances, 0, i), nearest)
        store(closest, t, 0, nearest)
        for i in range(n_new, len(points)):
            cost = minimum(load(distances, 0, i), nearest) * load(weights, t, COST_WEIGHT)
            potentials[i, t] = lane_sum(cost)


@kernel
def draw_candidates(
    tiles: Floats, weights: Floats, newest: Floats, closest: Floats, potential: Floats,
    uniforms: Floats,
) -> Floats:  # fmt: skip
    """The newest centre, then one row for each uniform number, drawn in proportion to its cost.

    `potential` is each tile's cost with the newest centre, which `closest` does not yet include.
    """
    points = np.empty((1 + len(uniforms), tiles.shape[1]))
    distances = scratch(1, 1)
    total = 0.0
    for t in range(len(potential)):
        total += potential[t]
    for draw in range(len(uniforms)):
        # Only costly tiles and rows are ever chosen, even if rounding carries us past the last.
        remaining, tile, row = uniforms[draw] * total, 0, 0
        for t in range(len(potential)):
            if potential[t] > 0:
                tile = t
                if remaining < potential[t]:
                    break
                remaining -= potential[t]
        squared_distances(tiles, tile, newest, distances)
        for lane in range(LANES):
            nearest = min(distances[0, 0, lane], closest[tile, 0, lane])
            cost = weights[tile, COST_WEIGHT, lane] * nearest
            if cost > 0:
                row = lane
                if remaining < cost:
                    break
                remaining -= cost
        for j in range(tiles.shape[1]):
            points[0, j], points[1 + draw, j] = newest[0, j], tiles[tile, j, row]
    return points
