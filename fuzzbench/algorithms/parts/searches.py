"""Population searches. Each yields its candidates and their costs, generation after generation.

A candidate is an array of centres. `cost` rates a whole population at once.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from fuzzbench.kernels.jit import Floats, Integers

type Cost = Callable[[Floats], Floats]
Generations = Iterator[tuple[Floats, Floats]]


def best_ever(generations: Generations, count: int) -> tuple[Floats, list[float]]:
    """The best candidate of the start and `count` generations, and the least cost after each."""
    best, history = np.empty(0), [np.inf]
    for population, costs in islice(generations, count + 1):
        if costs.min() < history[-1]:
            best = population[costs.argmin()].copy()
        history.append(min(history[-1], float(costs.min())))
    return best, history[2:]


def _tournaments(costs: Floats, size: int, rng: Generator) -> Integers:
    entrants = rng.integers(len(costs), size=(len(costs), size))
    return entrants[np.arange(len(costs)), costs[entrants].argmin(axis=1)]


def particle_swarm(
    cost: Cost, draw: Callable[[], Floats], box: Floats, rng: Generator
) -> Generations:
    places, top_speed = draw(), 0.2 * (box[1] - box[0])
    speeds, bests, least = np.zeros_like(places), places.copy(), cost(places)
    while True:
        yield bests, least
        own, shared = 1.49 * rng.random((2, *places.shape))
        speeds = 0.72 * speeds + own * (bests - places) + shared * (bests[least.argmin()] - places)
        speeds = speeds.clip(-top_speed, top_speed)
        places = (places + speeds).clip(*box)
        costs = cost(places)
        bests[costs < least], least = places[costs < least], np.minimum(costs, least)


def genetic(cost: Cost, draw: Callable[[], Floats], box: Floats, rng: Generator) -> Generations:
    population = draw()
    while True:
        yield population, (costs := cost(population))
        first, second = (population[_tournaments(costs, 2, rng)] for _ in range(2))
        blend = rng.random(len(costs)) * (rng.random(len(costs)) < 0.85)
        children = first + blend[:, None, None] * (second - first)
        noise = rng.normal(size=children.shape) * 0.1 * (box[1] - box[0])
        children = (children + noise * (rng.random(children.shape) < 0.05)).clip(*box)
        children[0] = population[costs.argmin()]
        population = children


def bee_colony(cost: Cost, draw: Callable[[], Floats], box: Floats, rng: Generator) -> Generations:
    sources = draw()
    costs, (size, n_clusters, n_features) = cost(sources), sources.shape
    failures, everyone = np.zeros(size), np.arange(size)

    def visit(chosen: Integers) -> None:
        trials, others = sources[chosen], (chosen + rng.integers(1, size, size)) % size
        i, j = rng.integers(n_clusters, size=size), rng.integers(n_features, size=size)
        trials[everyone, i, j] += rng.uniform(-1, 1, size) * (
            sources[chosen, i, j] - sources[others, i, j]
        )
        trials = trials.clip(*box)
        for source, trial, value in zip(chosen, trials, cost(trials), strict=True):
            failures[source] += 1
            if value < costs[source]:
                sources[source], costs[source], failures[source] = trial, value, 0

    while True:
        yield sources, costs
        if (spent := failures >= 20).any():
            sources[spent], failures[spent] = draw()[spent], 0
            costs = cost(sources)
        visit(everyone)
        appeal = 1 / (1 + costs)
        visit(np.asarray(rng.choice(everyone, size, p=appeal / appeal.sum())))


_HEAD, _GENE, _MIDPOINT = 5, 11, -1


def gene_expression(
    cost: Cost, points: Floats, chances: Floats, shape: tuple[int, int], rng: Generator
) -> Generations:
    """`shape` is candidates by clusters. A gene is a tree of midpoints of `points`."""
    size, n_clusters = shape

    def symbols() -> Integers:
        drawn = rng.choice(len(points), (*shape, _GENE), p=chances)
        drawn[..., :_HEAD][rng.random((*shape, _HEAD)) < 0.5] = _MIDPOINT
        return drawn

    genes = symbols()
    while True:
        centers = np.einsum("pcs,pcsd->pcd", _leaf_weights(genes), points[genes])
        yield centers, (costs := cost(centers))
        first, second = (genes[_tournaments(costs, 3, rng)] for _ in range(2))
        places = np.arange(n_clusters * _GENE).reshape(n_clusters, _GENE)
        cuts = np.where(rng.random(size) < 0.7, rng.integers(places.size, size=size), places.size)
        swapped = np.where(rng.random(size) < 0.1, rng.integers(n_clusters, size=size), -1)
        from_second = (places >= cuts[:, None, None]) ^ (places // _GENE == swapped[:, None, None])
        children = np.where(
            rng.random(genes.shape) < 0.05, symbols(), np.where(from_second, second, first)
        )
        children[0] = genes[costs.argmin()]
        genes = children


def _leaf_weights(genes: Integers) -> Floats:
    """Each symbol's share in its gene's point, reading the tree breadth first."""
    flat = genes.reshape(-1, _GENE)
    weights, used = np.zeros(flat.shape), np.ones(len(flat), dtype=np.int64)
    weights[:, 0] = 1.0
    for place in range(_HEAD):
        forks = ((flat[:, place] == _MIDPOINT) & (place < used)).nonzero()[0]
        for child in range(2):
            weights[forks, used[forks] + child] = weights[forks, place] / 2
        weights[forks, place], used[forks] = 0.0, used[forks] + 2
    return weights.reshape(genes.shape)
