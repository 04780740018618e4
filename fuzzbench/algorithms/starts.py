"""Starting centres."""

import math

import numpy as np

from fuzzbench.algorithms.in_place import LARGEST_COPY
from fuzzbench.algorithms.rows import FAR, Rows, even_draws
from fuzzbench.algorithms.rules import NO_MEMBERSHIPS
from fuzzbench.kernels.blocks import COST_WEIGHT
from fuzzbench.kernels.centers import move_centers
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES
from fuzzbench.kernels.seeding import choose_and_draw, rate_candidates

_SAMPLE_PER_CLUSTER, _SMALLEST_SAMPLE = 64, 1024
_SEARCH_ROWS = 1000


def kmeans_plus_plus(rows: Rows, n_clusters: int, rng: np.random.Generator) -> Floats:
    """Greedy k-means++, from a sample if there are many rows."""
    size = max(_SAMPLE_PER_CLUSTER * n_clusters, _SMALLEST_SAMPLE)
    in_cache = len(rows.distinct) * rows.n_features <= LARGEST_COPY
    few = len(rows.distinct) <= (12 if in_cache else 2) * size
    return _greedy(rows if few else stand_ins(rows, n_clusters, size, rng), n_clusters, rng)


def stand_ins(rows: Rows, n_clusters: int, size: int, rng: np.random.Generator) -> Rows:
    """About `size` rows, weighted to cluster as all of them do."""
    # Half are drawn by weight, and half by the cost that the first half's centres leave. A small,
    # remote group is then in one or the other.
    plain, rate = even_draws(rows.cost_weights, size // 2, rng)

    def by_weight(positions: Integers) -> Floats:
        return rows.weights_at(positions)[COST_WEIGHT] * rate

    trial = _greedy(rows.drawn(plain, by_weight), n_clusters, rng)
    cost = rows.measure(rate_candidates, trial, n_clusters, NO_MEMBERSHIPS)
    cost *= rows.cost_weights
    costly, cost_rate = even_draws(cost, size // 2, rng)
    sample = rows.drawn(np.r_[plain, costly], lambda at: by_weight(at) + cost[at] * cost_rate)
    return sample if len(sample) > size // 4 else rows


def for_a_search(rows: Rows, n_clusters: int, rng: np.random.Generator) -> Rows:
    """The rows on which a method can afford thousands of trials, or work on every pair."""
    size = max(_SEARCH_ROWS, 10 * n_clusters)
    return rows if len(rows.distinct) <= size else rows.sample(rows.cost_weights, size, rng)


def _greedy(rows: Rows, n_clusters: int, rng: np.random.Generator) -> Floats:
    """Each centre is the best of a few rows drawn by weight times distance.

    Draws walk along the sorted rows' cumulative cost, so a weight acts as repeated rows do.
    """
    n_candidates = 1 + 2 * math.ceil(math.log(n_clusters))
    uniforms = rng.random((n_clusters, n_candidates))
    closest = np.full((len(rows.tiles), 1, LANES), FAR)
    potentials = np.empty((1 + n_candidates, len(rows.tiles)))
    centers = np.empty((n_clusters, rows.n_features))
    # Before the first centre every row is equally far, and is drawn by its weight alone.
    points, count = np.full((1 + n_candidates, rows.n_features), FAR), 1
    potentials[0] = rows.weights[:, COST_WEIGHT].sum(axis=1) * FAR
    state = rows.tiles, rows.weights, closest, potentials
    choose_and_draw(*state, 0, uniforms[0, :1], points)
    for index in range(n_clusters):
        rows.run(rate_candidates, points[: 1 + count], 1, potentials, closest)
        # The last centre needs no more draws.
        choose_and_draw(*state, count, uniforms[index + 1 : index + 2].ravel(), points)
        centers[index], count = points[0], n_candidates
    return centers


def random_memberships(rows: Rows, n_clusters: int, rng: np.random.Generator, m: float) -> Floats:
    """The centres of uniformly drawn memberships, which is how most papers start."""
    pulls = rng.random((len(rows), n_clusters))
    pulls /= pulls.sum(axis=1, keepdims=True)
    pulls = (pulls / pulls.max(axis=0)) ** m * rows.cost_weights[:, None]
    origin = np.zeros((n_clusters, rows.n_features))
    return move_centers(rows.pulled_sums(origin, pulls), origin)[0]
