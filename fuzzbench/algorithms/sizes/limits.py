"""From the sizes that a user gives to a feasible minimum and maximum for each cluster."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats, Integers

_ROUNDING = 1e-9
MAX_CLUSTERS = 1000  # Both solvers keep something for every pair of clusters.


@dataclass(frozen=True)
class Limits:
    """Bounds on each cluster's size. Where they leave no freedom, `low` equals `high`."""

    low: Floats
    high: Floats

    def take(self, clusters: Integers) -> Limits:
        return Limits(self.low[clusters], self.high[clusters])

    def scaled(self, factor: float) -> Limits:
        return Limits(self.low * factor, self.high * factor)

    @property
    def exact(self) -> bool:
        return bool((self.low == self.high).all())

    def targets(self, prices: Floats, loads: Floats) -> Floats:
        """The sizes at which prices are optimal: a subsidy holds a minimum, a toll a maximum."""
        unpriced = np.minimum(np.maximum(loads, self.low), self.high)
        return np.where(prices > 0, self.low, np.where(prices < 0, self.high, unpriced))

    def miss(self, loads: Floats) -> Floats:
        """How far each load lies outside its limits."""
        return np.maximum(np.maximum(self.low - loads, loads - self.high), 0.0)

    def anchored(self, prices: Floats) -> Floats:
        """Exact sizes fix only differences of prices. Centring them keeps the most digits."""
        return prices - np.sort(prices)[len(prices) // 2] if self.exact else prices


def resolve_limits(
    sizes: Any, min_size: Any, max_size: Any, n_clusters: int, amount: Amount
) -> Limits:
    """Check the estimator's size parameters against the rows' weights, and count out any shares."""
    if n_clusters > MAX_CLUSTERS:
        raise InputError(f"size limits allow at most {MAX_CLUSTERS} clusters, not {n_clusters}")
    if min_size is None and max_size is None:
        exact = _exact_sizes(sizes, n_clusters, amount)
        return Limits(exact, exact)
    if sizes is not None:
        raise InputError("give either sizes, or min_size and max_size, not both")
    low = _bounds("min_size", 0 if min_size is None else min_size, n_clusters, amount, np.ceil)
    high = np.full(n_clusters, amount.total)
    if max_size is not None:
        high = np.minimum(_bounds("max_size", max_size, n_clusters, amount, np.floor), high)
    if low.sum() > amount.total * (1 + _ROUNDING):
        raise InputError(f"the minimum sizes need {_arithmetic(low)}, but {amount}")
    if (low > high).any():
        i = (low > high).argmax()
        raise InputError(f"cluster {i} has min_size {low[i]:.12g} above max_size {high[i]:.12g}")
    if high.sum() < amount.total * (1 - _ROUNDING):
        raise InputError(f"the maximum sizes hold {_arithmetic(high)}, but {amount}")
    if high.min() <= 0:
        raise InputError(f"max_size leaves no room in cluster {high.argmin()}")
    for bound in (low, high):
        if amount.equals(bound.sum()):
            return Limits(bound, bound).scaled(amount.total / bound.sum())
    return Limits(low, high)


@dataclass(frozen=True)
class Amount:
    """What there is to share out."""

    total: float
    whole: bool  # Every weight is a whole number, so sizes worked out from shares should be too.
    counts_rows: bool

    @classmethod
    def of(cls, weights: Floats) -> Amount:
        weights = weights[weights > 0]
        return cls(float(weights.sum()), bool((weights % 1 == 0).all()), (weights == 1).all())

    def __add__(self, other: Amount) -> Amount:
        whole, counts_rows = self.whole and other.whole, self.counts_rows and other.counts_rows
        return Amount(self.total + other.total, whole, counts_rows)

    def __str__(self) -> str:
        if self.counts_rows:
            return f"there are {self.total:.0f} rows"
        return f"the weights add up to {self.total:.12g}"

    def equals(self, value: float) -> bool:
        return abs(value - self.total) <= _ROUNDING * self.total

    def check_counts(self, name: str, counts: Floats) -> None:
        if self.counts_rows and (counts % 1).any():
            fraction = counts[(counts % 1).argmax()]
            raise InputError(f"{name} counts rows, so {fraction:.12g} must be a whole number")


def _arithmetic(values: Floats) -> str:
    if len(values) > 1 and (values == values[0]).all():
        return f"{len(values)} x {values[0]:.12g} = {values.sum():.12g}"
    return f"{' + '.join(f'{value:.12g}' for value in values)} = {values.sum():.12g}"


def _per_cluster(name: str, given: Any, n_clusters: int) -> Floats:
    values = np.asarray(given, dtype=np.float64)
    if values.ndim and len(values) != n_clusters:
        raise InputError(f"{name} has {len(values)} values, but there are {n_clusters} clusters")
    if values.min() < 0:
        raise InputError(f"{name} cannot be negative")
    return np.broadcast_to(values, n_clusters).copy()


def _exact_sizes(sizes: Any, n_clusters: int, amount: Amount) -> Floats:
    equal = sizes is None or isinstance(sizes, str)
    values = _per_cluster("sizes", 1 / n_clusters if equal else sizes, n_clusters)
    if amount.equals(values.sum()):
        amount.check_counts("sizes", values)
        exact = values * (amount.total / values.sum())
    elif abs(values.sum() - 1) <= 1e-6:
        exact = values / values.sum() * amount.total
        if amount.whole:
            exact = _largest_remainders(exact, amount.total)
    else:
        raise InputError(
            f"the sizes add up to {_arithmetic(values)}, but {amount}; shares must add up to 1"
        )
    if exact.min() <= 0:
        raise InputError(f"sizes leave cluster {exact.argmin()} empty, when {amount}")
    return exact


def _largest_remainders(exact: Floats, total: float) -> Floats:
    """Round to whole numbers with the same total. Ties go to the larger, then to the first."""
    rounded = np.floor(exact + _ROUNDING)
    claims = np.lexsort((-exact, np.round(rounded - exact, 6)))
    rounded[claims[: round(total - rounded.sum())]] += 1
    return rounded


def _bounds(name: str, given: Any, n_clusters: int, amount: Amount, inward: Any) -> Floats:
    """A value below 1 is a share of the total."""
    values = _per_cluster(name, given, n_clusters)
    amount.check_counts(name, values[values >= 1])
    from_shares = values * amount.total
    if amount.whole:
        from_shares = inward(np.round(from_shares, 6))
    return np.where(values < 1, from_shares, values)
