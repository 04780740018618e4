"""From a flow that may split some weighted rows to one cluster for each row."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.algorithms.sizes.transport import Transport, transport
from fuzzbench.kernels.jit import Floats, Integers

_CLOSE_CALLS = 64  # For each cluster, how many rows may be exchanged to lessen a miss.


def label_cost(memberships: Floats) -> Floats:
    """-ln(membership), capped where that is 0. Overwrites its argument."""
    np.maximum(memberships, 1e-100, out=memberships)
    return np.negative(np.log(memberships, out=memberships), out=memberships)


def labels_within(
    cost: Floats, supply: Floats, limits: Limits, guess: Floats | None = None
) -> tuple[Integers, Floats]:
    """The cheapest labels within the limits, and the prices at which rows choose them alone."""
    solved = transport(cost, supply, limits, np.zeros(cost.shape[1]) if guess is None else guess)
    return whole_rows(solved, cost, supply, limits), solved.separating_prices()


def whole_rows(solved: Transport, cost: Floats, supply: Floats, limits: Limits) -> Integers:
    """Labels that miss no limit by more than the heaviest row, and none if no row was split."""
    labels = solved.flow.argmax(axis=1)
    largest_part = np.take_along_axis(solved.flow, labels[:, None], axis=1)[:, 0]
    split = (largest_part < supply * (1 - 1e-9)).nonzero()[0]
    if len(split):
        labels[split] = _round_split_rows(solved.flow[split])
        _exchange(labels, cost - solved.prices, supply, limits)
    return labels


def _round_split_rows(parts: Floats) -> Integers:
    """Shift flow along cycles and leaf-to-leaf paths of split rows until none is split.

    A cluster's load changes only once it has a single split row left, so by less than that row.
    """
    n_clusters = parts.shape[1]
    links: dict[int, set[int]] = defaultdict(set)  # Clusters are nodes 0..c-1, and rows follow.
    for row, cluster in np.argwhere(parts > 0).tolist():
        links[cluster].add(n_clusters + row)
        links[n_clusters + row].add(cluster)

    def unlink(a: int, b: int) -> None:
        for node, other in ((a, b), (b, a)):
            links[node].remove(other)
            if not links[node]:
                del links[node]

    def walk(start: int) -> list[int]:
        path = [start]
        while onward := links[path[-1]].difference(path[-2:-1]):
            if (node := min(onward)) in path:
                return [*path[path.index(node) :], node]
            path.append(node)
        return path

    while links:
        path = walk(min(links))
        if path[0] != path[-1]:  # It ended at a leaf, which is where a path must start too.
            path = walk(path[-1])
        edges = np.array([(max(pair) - n_clusters, min(pair)) for pair in pairwise(path)])
        rising, falling = tuple(edges[::2].T), tuple(edges[1::2].T)
        if parts[rising].min() < parts[falling].min():
            rising, falling = falling, rising
        amount = parts[falling].min()
        parts[rising] += amount
        parts[falling] -= amount
        for row, cluster in edges[parts[tuple(edges.T)] <= 0].tolist():
            node = n_clusters + row
            unlink(node, cluster)
            if len(links[node]) == 1:
                unlink(node, min(links[node]))
    return parts.argmax(axis=1)


def _exchange(labels: Integers, reduced: Floats, supply: Floats, limits: Limits) -> None:
    """Lessen the misses by moving or swapping rows that are close calls, the cheapest first."""
    n_rows, n_clusters = reduced.shape
    two_best = np.argpartition(reduced, 1, axis=1)[:, :2]
    margins = np.ptp(np.take_along_axis(reduced, two_best, axis=1), axis=1)
    count = min(_CLOSE_CALLS * n_clusters, max(n_rows // 10, n_clusters))
    pool = np.argsort(margins, kind="stable")[:count]
    loads = np.bincount(labels, supply, n_clusters)
    pairs, pair_of_row = np.unique(np.sort(two_best[pool]), axis=0, return_inverse=True)
    for _ in range(4):
        for index, pair in enumerate(pairs):
            own = limits.take(pair)
            before = own.miss(loads[pair])
            if not before.any():
                continue
            rows = pool[pair_of_row == index]
            first, second = (rows[labels[rows] == cluster][:_CLOSE_CALLS] for cluster in pair)
            # The last entry on each side stands for moving no row.
            weight = [np.append(supply[side], 0.0) for side in (first, second)]
            regret = [np.append(supply[side] * margins[side], 0.0) for side in (first, second)]
            net = weight[0][:, None] - weight[1]
            after = own.miss(loads[pair] + net[..., None] * [-1, 1])
            helps = (after.sum(axis=2) <= 0.75 * before.sum()) & (after.max(axis=2) <= before.max())
            if helps.any():
                price = np.where(helps, regret[0][:, None] + regret[1], np.inf)
                i, j = np.unravel_index(price.argmin(), price.shape)
                labels[first[i : i + 1]], labels[second[j : j + 1]] = pair[1], pair[0]
                loads[pair] += net[i, j] * np.array([-1, 1])
