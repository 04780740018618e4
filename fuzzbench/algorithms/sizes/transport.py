"""The cheapest assignment of rows to clusters within size limits."""

from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.transport import assign_at_prices, repair_loads

_THINNING = 8


@dataclass(frozen=True)
class Transport:
    """An optimal flow, rows by clusters. With equal weights and whole sizes no row is split."""

    flow: Floats
    prices: Floats  # A row flows only to clusters with its least cost - price.
    edges: Floats  # From `repair_loads`.

    def separating_prices(self) -> Floats:
        """`prices`, nudged off the ties that the solver ends on, so that they give the flow.

        Shortest distances from any node are valid prices. Their mean over all the nodes is tight
        only where every optimum is.
        """
        prices = np.append(self.prices, 0.0)
        room = np.maximum(self.edges - (prices[None, :] - prices[:, None]), 0.0)
        room = np.minimum(room, room[np.isfinite(room)].max())
        for node in range(len(room)):
            room = np.minimum(room, room[:, node, None] + room[node])
        nudge = 1e-6 * room.mean(axis=0)
        return self.prices + (nudge[:-1] - nudge[-1])


def transport(cost: Floats, supply: Floats, limits: Limits, prices: Floats) -> Transport:
    """Minimise the sum of flow * cost. `prices` is a guess at the answer's: zeros will do."""
    n_rows, n_clusters = cost.shape
    total = supply.sum()
    flow = np.empty_like(cost)

    def start(prices: Floats) -> tuple[Floats, Floats, float]:
        loads = assign_at_prices(cost, supply, prices, flow)
        quotas = limits.targets(prices, loads)
        excess = np.append(loads - quotas, quotas.sum() - total)
        return quotas, excess, np.abs(excess).sum() / 2 * n_rows / total

    quotas, excess, rows_to_move = start(prices)
    if rows_to_move > 4 * np.sqrt(_THINNING * n_rows * n_clusters):
        # Rows move one at a time. A sample's prices place all but about this square root of them.
        few = supply[::_THINNING].copy()
        sample = transport(cost[::_THINNING].copy(), few, limits.scaled(few.sum() / total), prices)
        prices = sample.prices
        quotas, excess, rows_to_move = start(prices)
    prices = np.append(prices, 0.0)
    depth = 8 + int(2 * rows_to_move / n_clusters)
    edges = repair_loads(
        cost, flow, prices, quotas, limits.low, limits.high, excess, 1e-12 * total, depth
    )
    return Transport(flow, limits.anchored(prices[:-1] - prices[-1]), edges)
