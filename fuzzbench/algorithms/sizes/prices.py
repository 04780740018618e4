"""Fuzzy memberships that meet size limits, by Newton's method on the clusters' prices.

The prices maximise a concave dual whose gradient is target - mass. Each evaluation is one pass of
`kernels.sized`, and only sums come back from it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzbench.algorithms.loop import pair_variances
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import NO_MEMBERSHIPS, NO_ROWS, Assignment, Rule
from fuzzbench.algorithms.saved import Saved
from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.errors import InputError
from fuzzbench.kernels.blocks import MASS, N_TOTALS, OBJECTIVE, WEIGHT
from fuzzbench.kernels.centers import move_centers, squared_gaps
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.sized import sized_pass

# Relative errors in the masses. The objective's error is their square.
LOOSE, TIGHT = 1e-6, 1e-11
_MAX_PASSES = 500
# While centres move, prices may lag if settling them would gain under this share of what the
# centres' own step gains, and no mass is further off than this.
_SLACK, _LARGEST_LAG = 0.1, 0.02
# Above this many clusters the couplings cost more than the rest of a pass, so they are reused.
_FEW_CLUSTERS, _MAX_REUSES = 16, 7


@dataclass(frozen=True)
class _Point:
    """The dual at some prices."""

    prices: Floats
    sums: Floats
    mass: Floats
    gradient: Floats
    value: float
    error: float
    couplings: Floats  # How fast mass passes between each pair of clusters as their prices part.


class PricedRule(Rule):
    """The membership rule of every size-constrained fuzzy method.

    `variance` is a typical squared distance. It sets a floor under the distances, without which
    a row on a centre could not be shared. With `lagging` prices, most iterations take one pass.
    """

    def __init__(self, m: float, limits: Limits, variance: float, lagging: bool = False) -> None:
        self.m, self.limits, self.lagging = m, limits, lagging
        # With every row on a centre there is no spread, and the frame's extent stands in.
        variance = variance if variance > 1e-28 else 1.0
        # Memberships magnify the prices' rounding by 1 / (m - 1), so the floor rises with it.
        self.floor = 1e-9 * variance / min(m - 1.0, 1.0)
        self.prices = np.zeros(len(limits.low))
        self.error = 0.0  # The largest relative error in a mass, after the last solve.
        self._couplings, self._reuses = np.empty((0, 0)), _MAX_REUSES

    def sums(self, source: Source, centers: Floats) -> Floats:
        return self.solve(source, centers, LOOSE, _SLACK * self.lagging)

    def assign(self, rows: Rows, centers: Floats) -> Assignment:
        memberships = np.empty((len(rows), len(centers)))
        rows.write(sized_pass, centers, self.m, self.prices, self.floor, False, out=(memberships,))
        return memberships, memberships.argmax(axis=1)

    def export_state(self) -> dict[str, Any]:
        return {"kind": "priced", "m": self.m, "prices": self.prices, "floor": self.floor}

    @classmethod
    def from_state(cls, saved: Saved) -> Rule:
        if saved["kind"] != "priced":
            raise InputError("the rule must be of the kind 'priced'")
        prices = saved.per_cluster("prices")
        rule = cls(saved.number("m", above=1), Limits(prices * 0, prices * 0), 1.0)
        rule.prices, rule.floor = prices, saved.number("floor")
        return rule

    def solve(
        self, source: Source, centers: Floats, tolerance: float, slack: float = 0.0
    ) -> Floats:
        """Move `prices` until the masses meet the limits, and return the sums there."""
        reuse = slack > 0 and len(centers) > _FEW_CLUSTERS and self._reuses < _MAX_REUSES
        point, ahead = self._evaluate(source, centers, self.prices, reuse), None
        if point.value < 0:  # The centres have left these prices behind. Zeros never score below 0.
            point = self._evaluate(source, centers, np.zeros(len(centers)))
        # Steps are measured pair by pair, as close and remote clusters need far different prices.
        stiffness = 1 / (squared_gaps(centers) + pair_variances(point.sums) + self.floor)
        radius = float(len(centers))
        for _ in range(_MAX_PASSES):
            if point.error <= tolerance:
                break
            prices, promised = self._propose(point, stiffness / radius)
            change = prices - point.prices
            step = np.abs((change[:, None] - change) * stiffness).max()
            step = max(step, np.abs(change).max() * stiffness.min())
            if promised <= 0 or step == 0:  # The prices have no digits left to change.
                break
            if slack and self._may_lag(point, prices, promised / slack, centers):
                # The step is taken on trust, and the next iteration's pass will check it.
                ahead, point.sums[0, OBJECTIVE] = prices, point.sums[0, OBJECTIVE] + promised
                break
            trial = self._evaluate(source, centers, self.limits.anchored(prices))
            gain = trial.value - point.value
            if promised < 1e-9 * (abs(point.value) + np.abs(point.prices) @ point.mass):
                # The values differ by less than their rounding, but the slopes still tell.
                gain = self._gain(point.prices, prices, (point.mass + trial.mass) / 2)
            if gain < 0.25 * promised:
                radius = min(radius, 2 * step) / 4
            elif gain > 0.75 * promised:
                radius *= 4
            if gain > 1e-4 * promised:
                point = trial
        self.prices = point.prices if ahead is None else self.limits.anchored(ahead)
        self.error = point.error
        # The dual is a far better estimate of the constrained minimum than the primal.
        point.sums[:, OBJECTIVE] += point.prices * point.gradient
        return point.sums

    def _may_lag(self, point: _Point, prices: Floats, least_gain: float, centers: Floats) -> bool:
        """Whether the step to `prices` is small and sure, beside what moving the centres gains."""
        if point.error > _LARGEST_LAG or _centers_gain(point.sums, centers) < least_gain:
            return False
        # If the damping held the step back, the gain that it promises is only part of the whole.
        mass = point.mass + _laplacian(point.couplings) @ (prices - point.prices)
        left = self.limits.targets(prices, mass) - mass
        return bool(np.abs(left).max() <= 0.2 * np.abs(point.gradient).max())

    def _evaluate(
        self, source: Source, centers: Floats, prices: Floats, reuse: bool = False
    ) -> _Point:
        sums = source.total(
            sized_pass, centers, self.m, prices, self.floor, not reuse, NO_ROWS, NO_MEMBERSHIPS
        )
        self._reuses = self._reuses + 1 if reuse else 0
        if not reuse:
            self._couplings = sums[:, -N_TOTALS - len(prices) : -N_TOTALS]
        mass = sums[:, MASS]
        targets = self.limits.targets(prices, mass)
        gradient = targets - mass
        error = (np.abs(gradient) / np.maximum(targets, 1e-9 * mass.sum())).max()
        value = float(sums[:, OBJECTIVE].sum() + prices @ gradient)
        return _Point(prices, sums, mass, gradient, value, error, self._couplings)

    def _gain(self, old: Floats, new: Floats, mean_mass: Floats) -> float:
        """The dual's rise from one set of prices to another, given the mean mass on the way."""
        subsidies = np.maximum(new, 0) - np.maximum(old, 0)
        tolls = np.minimum(new, 0) - np.minimum(old, 0)
        return subsidies @ (self.limits.low - mean_mass) + tolls @ (self.limits.high - mean_mass)

    def _propose(self, point: _Point, stiffness: Floats) -> tuple[Floats, float]:
        """The prices that a damped quadratic model favours, and the gain that it promises."""
        curvature = _laplacian(point.couplings)
        # Damping bounds the step where the curvature vanishes, and fades as the error does.
        damping = np.abs(point.gradient).max() * stiffness
        response = curvature + _laplacian(damping)
        response.flat[:: len(response) + 1] += damping.min() + 1e-13 * response.diagonal()
        prices = _model_optimum(response, point, self.limits)
        mean_mass = point.mass + curvature @ (prices - point.prices) / 2
        return prices, self._gain(point.prices, prices, mean_mass)


def _centers_gain(sums: Floats, centers: Floats) -> float:
    """By how much the objective falls when the centres move to where these sums put them."""
    steps = move_centers(sums, centers)[0] - centers
    return float(sums[:, WEIGHT] @ (steps * steps).sum(axis=1))


def _laplacian(couplings: Floats) -> Floats:
    """How masses respond to prices. The diagonal is summed afresh, as subtraction would cancel."""
    matrix = -couplings
    matrix.flat[:: len(matrix) + 1] = 0.0
    matrix.flat[:: len(matrix) + 1] = -matrix.sum(axis=1)
    return matrix


def _model_optimum(response: Floats, point: _Point, limits: Limits) -> Floats:
    """The optimal prices if masses were linear in them, by an active-set method."""
    if limits.exact:
        return point.prices + np.linalg.solve(response, point.gradient)
    fixed_size = limits.low == limits.high
    prices, side = point.prices.copy(), np.sign(point.prices)
    for _ in range(10 * len(prices)):
        priced = fixed_size | (side != 0)
        mass = point.mass + response @ (prices - point.prices)
        wanted = np.where(side > 0, limits.low, limits.high) - mass
        step = np.zeros(len(prices))
        step[priced] = np.linalg.solve(response[np.ix_(priced, priced)], wanted[priced])
        crossing = (~fixed_size & (side * (prices + step) < 0)).nonzero()[0]
        if len(crossing):  # Stop where the first price reaches zero, and hold it there.
            fractions = -prices[crossing] / step[crossing]
            prices += fractions.min() * step
            first = crossing[fractions.argmin()]
            prices[first] = side[first] = 0.0
            continue
        prices += step
        mass += response @ step
        violated = ~priced & (limits.miss(mass) > 1e-13 * limits.high)
        if not violated.any():
            break
        side[violated] = np.where(mass < limits.low, 1.0, -1.0)[violated]
    return prices
