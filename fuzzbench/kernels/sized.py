"""Memberships under size prices: the row-by-row half of the size-constrained solver.

With price b_i on cluster i, a row of cost weight s and size weight a takes

    w_i = r_i ** (1 / (m - 1)),    r_i = max(0, level + a * b_i / (m * s)) / D_i

where its level makes the w_i add up to 1.
"""

import numpy as np

from fuzzbench.kernels.blocks import (
    BLOCK,
    COST_WEIGHT,
    MASS,
    N_TOTALS,
    OBJECTIVE,
    SCATTER,
    SIZE_WEIGHT,
    WEIGHT,
    finish_totals,
    scratch,
    squared_distances,
    tally,
    write_rows,
)
from fuzzbench.kernels.jit import Floats, Integers, inlined, kernel
from fuzzbench.kernels.lanes import (
    Lanes,
    any_lane,
    filled,
    load,
    maximum,
    minimum,
    store,
    where,
)
from fuzzbench.kernels.power import power
from fuzzbench.kernels.products import add_products

# Rows of the work space, each with an entry for every cluster.
_DISTANCE, _INVERSE, _OFFSET, _SLOPE = range(4)
_NEWTON_STEPS = 12  # After these, every other step bisects.
_MAX_STEPS = 140


@inlined
def _bracket(work: Floats, prices: Floats, rate: Lanes, floor: float) -> tuple[Lanes, Lanes]:
    """Fill in 1 / D and the price offsets; return levels below and above each row's root.

    Levels are measured from the row's best cluster. Measured from zero they would cancel against
    prices that, on badly scaled data, are far larger than the row's distances.
    """
    best, best_price, above = filled(np.inf), filled(0.0), filled(0.0)
    for i in range(len(prices)):
        distance = load(work, _DISTANCE, i) + floor
        store(work, _DISTANCE, i, distance)
        store(work, _INVERSE, i, 1.0 / distance)
        better = distance - rate * prices[i] < best
        best = minimum(distance - rate * prices[i], best)
        best_price, above = where(better, prices[i], best_price), where(better, distance, above)
    below = filled(0.0)
    for i in range(len(prices)):
        offset = rate * (prices[i] - best_price)
        store(work, _OFFSET, i, offset)
        below = minimum(0.0 - offset, below)
    return below, above


@inlined
def _ratio(work: Floats, i: int, level: Lanes) -> Lanes:
    return maximum(level + load(work, _OFFSET, i), 0.0) * load(work, _INVERSE, i)


@inlined
def _find_level(work: Floats, below: Lanes, above: Lanes, m: float) -> tuple[Lanes, Lanes, Lanes]:
    """Each row's level, with its sums of w and of dw/dlevel / p. Leaves r ** (p - 1) in `work`.

    Newton's method runs on the p-norm of r, with p = 1 / (m - 1). That is linear when prices are
    equal and convex for m <= 2; the bracket guards larger m. A row that has converged stays put,
    so that its answer does not depend on the rows beside it.
    """
    p = 1.0 / (m - 1.0)
    tolerance = 1e-12 * max(1.0, p)
    level, total, slope = above, filled(0.0), filled(0.0)
    for step in range(_MAX_STEPS + 1):
        total, slope = filled(0.0), filled(0.0)
        for i in range(work.shape[1]):
            ratio = _ratio(work, i, level)
            lowered = where(ratio > 0.0, power(ratio, p - 1.0), 0.0)
            store(work, _SLOPE, i, lowered)
            total += lowered * ratio
            slope += lowered * load(work, _INVERSE, i)
        below, above = where(total < 1.0, level, below), where(total < 1.0, above, level)
        middle = 0.5 * (below + above)
        unsettled = (maximum(total - 1.0, 1.0 - total) > tolerance) & (below < middle)
        unsettled = unsettled & (middle < above)
        if step == _MAX_STEPS or not any_lane(unsettled):
            break
        guess = middle
        if step < _NEWTON_STEPS or step % 2:
            norm = power(total, m - 1.0)
            newton = level - total * (norm - 1.0) / (norm * slope)
            guess = where((below < newton) & (newton < above), newton, middle)
        level = where(unsettled, guess, level)
    return level, total, slope


@kernel
def sized_pass(
    tiles: Floats, weights: Floats, centers: Floats, m: float, prices: Floats, floor: float,
    with_couplings: bool, order: Integers, out: Floats, first: int, last: int,
) -> Floats:  # fmt: skip
    """The sums of some tiles at fixed prices. Unless `out` is empty it gets the memberships.

    A column for each cluster follows the features' columns. If asked for, that square holds, off
    its diagonal, how fast cluster i loses mass as the price of cluster l rises. `floor` is added to
    every D.
    """
    n_clusters, n_features = centers.shape
    sums = np.zeros((n_clusters, n_features + n_clusters + N_TOTALS))
    totals, pulls = scratch(1, n_clusters), scratch(BLOCK, n_clusters)
    slopes, scaled_slopes = scratch(BLOCK, n_clusters), scratch(BLOCK, n_clusters)
    work, memberships = scratch(4, n_clusters), scratch(1, n_clusters)
    for start in range(first, last, BLOCK):
        count = min(BLOCK, last - start)
        for slot in range(count):
            t = start + slot
            squared_distances(tiles, t, centers, work)
            weight, size = load(weights, t, COST_WEIGHT), load(weights, t, SIZE_WEIGHT)
            rate = where(weight > 0.0, size / (m * weight), 0.0)
            below, above = _bracket(work, prices, rate, floor)
            level, total, slope = _find_level(work, below, above, m)
            inverse, response = 1.0 / total, size * rate / ((m - 1.0) * slope)
            for i in range(n_clusters):
                ratio, lowered = _ratio(work, i, level), load(work, _SLOPE, i)
                membership = lowered * ratio * inverse
                pull = weight * membership * ratio
                store(memberships, 0, i, membership)
                store(pulls, slot, i, pull)
                if with_couplings:
                    store(slopes, slot, i, lowered * load(work, _INVERSE, i))
                    store(scaled_slopes, slot, i, load(slopes, slot, i) * response)
                tally(totals, i, WEIGHT, pull)
                tally(totals, i, SCATTER, pull * load(work, _DISTANCE, i))
                tally(totals, i, MASS, size * membership)
            if len(out):
                write_rows(memberships, t, order, out)
        add_products(pulls, tiles, start, count, sums, 0)
        if with_couplings:
            add_products(scaled_slopes, slopes, 0, count, sums, n_features)
    finish_totals(totals, sums)
    for i in range(n_clusters):
        sums[i, OBJECTIVE] = sums[i, SCATTER]
    return sums
