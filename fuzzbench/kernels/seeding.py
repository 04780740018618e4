"""The steps of greedy k-means++ seeding."""

from fuzzbench.kernels.blocks import COST_WEIGHT, scratch, squared_distances
from fuzzbench.kernels.jit import Floats, kernel, part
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


@part
def _best(potentials: Floats, count: int) -> int:
    """The candidate that costs least, of `potentials[1 : count + 1]`."""
    best, least = 0, 0.0
    for i in range(1, count + 1):
        cost = 0.0
        for t in range(potentials.shape[1]):
            cost += potentials[i, t]
        # Two rows nearest to each other tie exactly; rounding must not choose between them.
        if best == 0 or cost * (1 + 1e-10) < least:
            best, least = i, cost
    return best


@kernel
def choose_and_draw(
    tiles: Floats, weights: Floats, closest: Floats, potentials: Floats, n_rated: int,
    uniforms: Floats, points: Floats,
) -> None:  # fmt: skip
    """Move the best rated candidate to `points[0]`, as the newest centre, and draw the next ones.

    A row is drawn for each uniform number, in proportion to its cost with that centre, which
    `closest` does not yet include.
    """
    best, distances = _best(potentials, n_rated), scratch(1, 1)
    potential, total = potentials[best], 0.0
    for j in range(tiles.shape[1]):
        points[0, j] = points[best, j]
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
        squared_distances(tiles, tile, points[:1], distances)
        for lane in range(LANES):
            nearest = min(distances[0, 0, lane], closest[tile, 0, lane])
            cost = weights[tile, COST_WEIGHT, lane] * nearest
            if cost > 0:
                row = lane
                if remaining < cost:
                    break
                remaining -= cost
        for j in range(tiles.shape[1]):
            points[1 + draw, j] = tiles[tile, j, row]
