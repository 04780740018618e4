"""Labels that meet size limits, for rows in parts.

Prices place nearly every row. Only the costs of the close calls are gathered, and those rows are
placed by the transportation solver.
"""

from typing import Any

import numpy as np

from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Rule
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.algorithms.sizes.rounding import label_cost, labels_within
from fuzzbench.kernels.jit import Floats, Integers

Exceptions = list[tuple[Integers, Integers]]  # For each part, some rows and their labels.
_CORRECTIONS, _FIRST_SHARE = 2, 0.002


def _choices(cost: Floats, prices: Floats) -> tuple[Integers, Floats]:
    """Each row's best cluster, and its lead over the next."""
    reduced, rows = cost - prices, np.arange(len(cost))
    labels = reduced.argmin(axis=1)
    least, reduced[rows, labels] = reduced[rows, labels], np.inf
    return labels, reduced.min(axis=1) - least


def _close_calls(
    rows: Rows, _: int, rule: Rule, centers: Floats, prices: Floats, margin: float
) -> Any:
    cost, weights = label_cost(rule.assign(rows, np.array(centers))[0]), rows.size_weights
    labels, leads = _choices(cost, prices)
    near = ((leads <= margin) & (weights > 0)).nonzero()[0]
    loads = np.bincount(labels, weights, len(prices)) - np.bincount(
        labels[near], weights[near], len(prices)
    )
    return loads, near, cost[near], weights[near]


def label_parts(
    parts: Parts, sample: Rows, rule: Rule, centers: Floats, limits: Limits
) -> tuple[Floats, Exceptions, Floats]:
    """The labels' prices, the rows that do not follow from them, and the clusters' loads."""
    cost, supply = label_cost(rule.assign(sample, centers)[0][sample.order]), sample.size_weights
    prices = labels_within(cost, supply, limits)[1]
    for _ in range(_CORRECTIONS):  # Aim the sample off by as much as it misjudges all the rows.
        loads = sum(found[0] for found in parts.map(_close_calls, rule, centers, prices, -1.0))
        bias = loads - np.bincount(_choices(cost, prices)[0], supply, len(prices))
        aimed = Limits(limits.low - bias, limits.high - bias)
        if aimed.high.min() > 0 and aimed.low.clip(0).sum() <= supply.sum() * (1 + 1e-12):
            prices = labels_within(cost, supply, Limits(aimed.low.clip(0), aimed.high), prices)[1]
    share = _FIRST_SHARE
    while True:
        margin = float(np.quantile(_choices(cost, prices)[1], share)) if share < 1 else np.inf
        settled, nears, each_cost, each_weight = zip(
            *parts.map(_close_calls, rule, centers, prices, margin), strict=True
        )
        loads, costs, weights = sum(settled), np.vstack(each_cost), np.concatenate(each_weight)
        left = Limits((limits.low - loads).clip(0), limits.high - loads)
        if len(costs) and left.high.min() >= 0 and left.low.sum() <= weights.sum() * (1 + 1e-9):
            labels, final = labels_within(costs, weights, left, prices)
            # Then no other row would choose differently at the new prices.
            if np.ptp(final - prices) <= margin:
                own = np.split(labels, np.cumsum([len(near) for near in nears])[:-1])
                loads = loads + np.bincount(labels, weights, len(prices)).astype(float)
                return final, list(zip(nears, own, strict=True)), loads
        share *= 4
