"""The transportation problem with few clusters, by shortest paths between the clusters.

Rows start in the cluster with the smallest cost - price, which is optimal for the loads that
result. Loads are then repaired along shortest paths in a graph whose edge i -> l costs the cheapest
row to move from i to l. One more node, the slack, lets a cluster's quota vary between its limits.
"""

from typing import Any

import numpy as np

from fuzzbench.kernels.jit import Floats, Integers, kernel, part

# For each pair of clusters a heap holds only the cheapest moves. These are its bookkeeping rows.
_COUNT, _HORIZON = 0, 1  # Entries held; the cost below which no move is missing.
_MAX_ENTRIES = 4_000_000


@part
def _sift_down(heaps: Floats, pair: int, count: int, hole: Any, key: float, row: float) -> None:
    """Put (key, row) in its place at or below `hole`, in a heap with the smallest key on top."""
    while 2 * hole + 1 < count:
        child = 2 * hole + 1
        if child + 1 < count and heaps[pair, child + 1, 0] < heaps[pair, child, 0]:
            child += 1
        if key <= heaps[pair, child, 0]:
            break
        heaps[pair, hole, 0], heaps[pair, hole, 1] = heaps[pair, child, 0], heaps[pair, child, 1]
        hole = child
    heaps[pair, hole, 0], heaps[pair, hole, 1] = key, row


@part
def _push(heaps: Floats, state: Floats, pair: int, key: float, row: float) -> None:
    hole = int(state[_COUNT, pair])
    state[_COUNT, pair] += 1
    while hole > 0:
        parent = (hole - 1) // 2
        if key >= heaps[pair, parent, 0]:
            break
        heaps[pair, hole, 0], heaps[pair, hole, 1] = heaps[pair, parent, 0], heaps[pair, parent, 1]
        hole = parent
    heaps[pair, hole, 0], heaps[pair, hole, 1] = key, row


@part
def _collect_moves(cost: Floats, flow: Floats, heaps: Floats, state: Floats) -> None:
    """Half fill each heap with its pair's cheapest moves; the rest is room for rows that arrive."""
    n_rows, n_clusters = cost.shape
    keep = heaps.shape[1] // 2
    for pair in range(len(heaps)):
        state[_COUNT, pair] = 0
        state[_HORIZON, pair] = np.inf if pair % (n_clusters + 1) else -np.inf
    for row in range(n_rows):
        for source in range(n_clusters):
            if flow[row, source] > 0:
                for target in range(n_clusters):
                    pair, key = source * n_clusters + target, cost[row, target] - cost[row, source]
                    if key < state[_HORIZON, pair]:
                        # Keys are negated for now, so that the dearest move is the one to drop.
                        if state[_COUNT, pair] < keep:
                            _push(heaps, state, pair, -key, float(row))
                        else:
                            _sift_down(heaps, pair, keep, np.int64(0), -key, float(row))
                        if state[_COUNT, pair] == keep:
                            state[_HORIZON, pair] = -heaps[pair, 0, 0]
    for pair in range(len(heaps)):
        count = int(state[_COUNT, pair])
        for hole in range(count - 1, -1, -1):
            _sift_down(heaps, pair, count, hole, -heaps[pair, hole, 0], heaps[pair, hole, 1])


@part
def _refresh_edge(
    flow: Floats, heaps: Floats, state: Floats, edges: Floats, source: int, target: int
) -> None:
    """Drop the moves of rows that have left. An empty heap gives its horizon, a lower bound."""
    pair = source * flow.shape[1] + target
    count = int(state[_COUNT, pair])
    while count and flow[int(heaps[pair, 0, 1]), source] <= 0:
        count -= 1
        _sift_down(heaps, pair, count, np.int64(0), heaps[pair, count, 0], heaps[pair, count, 1])
    if count and heaps[pair, 0, 0] > state[_HORIZON, pair]:
        count = 0
    state[_COUNT, pair] = count
    edges[source, target] = heaps[pair, 0, 0] if count else state[_HORIZON, pair]


@part
def _move(
    cost: Floats, flow: Floats, heaps: Floats, state: Floats, edges: Floats,
    row: int, source: int, target: int, amount: float,
) -> None:  # fmt: skip
    n_clusters = cost.shape[1]
    arrives = flow[row, target] <= 0
    flow[row, source] -= amount
    flow[row, target] += amount
    for other in range(n_clusters):
        pair, key = target * n_clusters + other, cost[row, other] - cost[row, target]
        if arrives and key < state[_HORIZON, pair]:
            if state[_COUNT, pair] < heaps.shape[1]:
                _push(heaps, state, pair, key, float(row))
            else:
                state[_HORIZON, pair] = key
            _refresh_edge(flow, heaps, state, edges, target, other)
        if other != source:
            _refresh_edge(flow, heaps, state, edges, source, other)


@part
def _shortest_path(
    edges: Floats, prices: Floats, excess: Floats, tolerance: float,
    lengths: Floats, previous: Integers, settled: Integers,
) -> int:  # fmt: skip
    """Dijkstra from the nodes in excess to the nearest one in want, which is returned, or -1.

    Prices rise so that the path costs nothing and no edge costs less than nothing.
    """
    n_nodes = len(prices)
    for node in range(n_nodes):
        lengths[node] = 0.0 if excess[node] > tolerance else np.inf
        previous[node], settled[node] = -1, 0
    while True:
        node, length = -1, np.inf
        for other in range(n_nodes):
            if not settled[other] and lengths[other] < length:
                node, length = other, lengths[other]
        if node < 0:
            return -1
        if excess[node] < -tolerance:
            for other in range(n_nodes):
                prices[other] += min(lengths[other], length)
            return node
        settled[node] = 1
        for other in range(n_nodes):
            longer = length + max(edges[node, other] - (prices[other] - prices[node]), 0.0)
            if longer < lengths[other]:
                lengths[other], previous[other] = longer, node


@part
def _open_slack(edges: Floats, quotas: Floats, low: Floats, high: Floats) -> None:
    slack = len(quotas)
    for i in range(slack):
        edges[i, slack] = 0.0 if quotas[i] < high[i] else np.inf
        edges[slack, i] = 0.0 if quotas[i] > low[i] else np.inf


@part
def _augment(
    cost: Floats, flow: Floats, heaps: Floats, state: Floats, edges: Floats,
    quotas: Floats, low: Floats, high: Floats, excess: Floats,
    previous: Integers, movers: Integers, end: int,
) -> bool:  # fmt: skip
    """Send as much as fits along the path to `end`, unless one of its heaps has run out."""
    slack = len(quotas)
    amount, node = -excess[end], end
    while previous[node] >= 0:
        source = previous[node]
        if node == slack:
            amount = min(amount, high[source] - quotas[source])
        elif source == slack:
            amount = min(amount, quotas[node] - low[node])
        elif state[_COUNT, source * slack + node] == 0:
            return False
        else:
            movers[node] = int(heaps[source * slack + node, 0, 1])
            amount = min(amount, flow[movers[node], source])
        node = source
    amount = min(amount, excess[node])
    excess[node] -= amount
    excess[end] += amount
    node = end
    while previous[node] >= 0:
        source = previous[node]
        if node == slack:
            quotas[source] += amount
        elif source == slack:
            quotas[node] -= amount
        else:
            _move(cost, flow, heaps, state, edges, movers[node], source, node, amount)
        node = source
    _open_slack(edges, quotas, low, high)
    return True


@kernel
def assign_at_prices(cost: Floats, supply: Floats, prices: Floats, flow: Floats) -> Floats:
    """Put each row's supply in its cluster of least cost - price, and return the loads."""
    n_rows, n_clusters = cost.shape
    loads = np.zeros(n_clusters)
    for row in range(n_rows):
        best, least = 0, np.inf
        for i in range(n_clusters):
            flow[row, i] = 0.0
            reduced = cost[row, i] - prices[i]
            best = i if reduced < least else best
            least = min(least, reduced)
        flow[row, best] = supply[row]
        loads[best] += supply[row]
    return loads


@kernel
def repair_loads(
    cost: Floats, flow: Floats, prices: Floats, quotas: Floats, low: Floats, high: Floats,
    excess: Floats, tolerance: float, depth: int,
) -> Floats:  # fmt: skip
    """Move rows until no node has an excess, updating `flow`, `prices` and `quotas` in place.

    `prices` and `excess` end with the slack node's. `depth` is how many moves to keep for each
    pair at first. The result bounds, for each pair of nodes, by how much the second's price may
    exceed the first's before the flow stops being optimal.
    """
    n_clusters = len(quotas)
    n_nodes, n_pairs = n_clusters + 1, n_clusters * n_clusters
    edges, state, lengths = np.zeros((n_nodes, n_nodes)), np.zeros((2, n_pairs)), np.zeros(n_nodes)
    previous, marks = np.empty(n_nodes, np.int64), np.empty(n_nodes, np.int64)
    _open_slack(edges, quotas, low, high)
    while True:
        depth = max(2, min(depth, _MAX_ENTRIES // n_pairs))
        heaps = np.empty((n_pairs, 2 * depth, 2))
        _collect_moves(cost, flow, heaps, state)
        for source in range(n_clusters):
            for target in range(n_clusters):
                if source != target:
                    _refresh_edge(flow, heaps, state, edges, source, target)
        while True:
            end = _shortest_path(edges, prices, excess, tolerance, lengths, previous, marks)
            if end < 0:
                return edges
            if not _augment(
                cost, flow, heaps, state, edges, quotas, low, high, excess, previous, marks, end
            ):
                break
        depth *= 4
