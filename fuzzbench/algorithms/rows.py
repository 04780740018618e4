"""Rows held in memory, in the form that the kernels read."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from fuzzbench.errors import InputError
from fuzzbench.kernels.blocks import COST_WEIGHT, SIZE_WEIGHT
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES
from fuzzbench.kernels.packing import column_ranges, empty_tiles, pack, project
from fuzzbench.kernels.threads import over_spans

LARGEST_VALUE = 1e140  # Sums of squares of larger values overflow.
_WORK_TO_COPY = 20  # Reading a value from memory takes as long as about this many multiply-adds.


class Source(Protocol):
    """All that the loop asks of its data. A file in chunks or a cluster can answer it too."""

    def total(self, kernel: Callable[..., Floats], centers: Floats, *arguments: Any) -> Floats:
        """Add up `kernel(tiles, weights, centers, *arguments, first, last)` over all the rows."""


@dataclass(frozen=True)
class Frame:
    """The coordinates of a fit, in which the data lie near 0 and span about 1."""

    origin: Floats
    unit: float
    stretch: Floats | None = None  # For a method that weights the features.

    @classmethod
    def around(cls, ranges: Floats, *, shift: bool, rescale: bool) -> "Frame":
        # The point of the data's box nearest to 0, and a power of two: neither costs any digits.
        origin = np.minimum(np.maximum(ranges[0], 0.0), ranges[1]) * shift
        extent = float((ranges[1] - ranges[0]).max())
        return cls(origin, 2.0 ** max(math.frexp(extent)[1], -1000) if rescale else 1.0)

    def inward(self, points: Floats) -> Floats:
        moved = np.ascontiguousarray((points - self.origin) / self.unit)
        return moved if self.stretch is None else moved * self.stretch

    def outward(self, points: Floats) -> Floats:
        return (points if self.stretch is None else points / self.stretch) * self.unit + self.origin


def read_only(X: Any) -> Floats:
    """One kind of array for the kernels, since each other kind would be compiled afresh."""
    view = np.ascontiguousarray(X, dtype=np.float64).view()
    view.flags.writeable = False
    return view


def _over_matrix(
    kernel: Callable[..., Any], X: Floats, *arguments: Any, n_threads: int | None
) -> list[Any]:
    n_tiles = -(-len(X) // LANES)
    return over_spans(kernel, (X, *arguments), n_tiles, X.size * _WORK_TO_COPY, n_threads)


def checked_ranges(X: Floats, n_threads: int | None) -> Floats:
    """Each column's minimum and maximum. Refuses missing, infinite and enormous values."""
    ranges, *others = _over_matrix(column_ranges, X, n_threads=n_threads)
    for other in others:
        ranges = np.array([np.minimum(ranges[0], other[0]), np.maximum(ranges[1], other[1])])
    if np.abs(ranges).max() <= LARGEST_VALUE:
        return ranges
    faults = {
        "missing values (NaN); drop those rows or fill them in": np.isnan(X),
        "infinite values": np.isinf(X),
        f"values beyond {LARGEST_VALUE:g}; rescale the data": np.abs(X) > LARGEST_VALUE,
    }
    fault, places = next((fault, np.argwhere(at)) for fault, at in faults.items() if at.any())
    row, column = places[0]
    raise InputError(f"X has {fault}: {len(places)} in all, the first at X[{row}, {column}]")


@dataclass(frozen=True)
class Rows:
    """A matrix packed into tiles. Arrays "in tile order" have X's row `order[k]` at position k."""

    tiles: Floats
    weights: Floats
    order: Integers
    frame: Frame
    n_threads: int | None
    distinct: Integers  # The position of the first of each run of equal rows. Sorted rows only.

    @classmethod
    def as_given(cls, X: Floats, frame: Frame, n_threads: int | None) -> "Rows":
        positions = np.arange(len(X))
        return cls._pack(X, None, positions, frame, n_threads, positions)

    @classmethod
    def sorted(
        cls, X: Floats, weights: Floats | None, ranges: Floats, frame: Frame, n_threads: int | None
    ) -> "Rows":
        """Pack the rows in an order set by their values, so that the order of X cannot matter."""
        keys = np.empty(len(X))
        _over_matrix(project, X, ranges, keys, n_threads=n_threads)
        order = keys.argsort()
        keys = keys[order]
        fresh = np.empty(len(X), dtype=bool)
        fresh[0], fresh[1:] = True, keys[1:] != keys[:-1]
        if not fresh.all():
            _separate_ties(X, keys, order, fresh)
        return cls._pack(X, weights, order, frame, n_threads, fresh.nonzero()[0])

    @classmethod
    def in_frame(
        cls, points: Floats, weights: Floats, frame: Frame, n_threads: int | None
    ) -> "Rows":
        """Sorted rows, from points that are in the frame's coordinates already."""
        points, unmoved = read_only(points), Frame(np.zeros(points.shape[1]), 1.0)
        rows = cls.sorted(points, weights, checked_ranges(points, n_threads), unmoved, n_threads)
        return replace(rows, frame=frame)

    def at_home(self) -> "Rows":
        """These rows in this machine's tiles, if they have come from one with another width."""
        if self.tiles.shape[2] == LANES and self.tiles.flags.writeable:
            return self
        points = self.tiles.transpose(0, 2, 1).reshape(-1, self.n_features)[: len(self)]
        rows = self.as_given(
            read_only(points), Frame(np.zeros(self.n_features), 1.0), self.n_threads
        )
        return replace(rows.reweighted(self.cost_weights, self.size_weights), frame=self.frame)

    @classmethod
    def _pack(
        cls, X: Floats, weights: Floats | None, order: Integers, frame: Frame,
        n_threads: int | None, distinct: Integers,
    ) -> "Rows":  # fmt: skip
        tiles = empty_tiles(-(-len(X) // LANES), X.shape[1])
        _over_matrix(pack, X, order, frame.origin, 1 / frame.unit, tiles, n_threads=n_threads)
        if frame.stretch is not None:
            tiles *= frame.stretch[:, None]
        ordered = np.broadcast_to(1.0, len(X)) if weights is None else weights[order]
        return cls(tiles, _pack_weights(ordered, ordered), order, frame, n_threads, distinct)

    def __len__(self) -> int:
        return len(self.order)

    @property
    def n_features(self) -> int:
        return self.tiles.shape[1]

    @property
    def cost_weights(self) -> Floats:
        return self.weights[:, COST_WEIGHT].ravel()[: len(self)]

    @property
    def size_weights(self) -> Floats:
        return self.weights[:, SIZE_WEIGHT].ravel()[: len(self)]

    @property
    def count(self) -> float:
        """The n of a formula: the summed weight, unless weights are too small to be counts."""
        return max(float(self.cost_weights.sum()), len(self.distinct))

    def distinct_points(self) -> tuple[Floats, Floats]:
        """The distinct rows, each with the weight of all its copies."""
        return self.points(self.distinct), np.add.reduceat(self.cost_weights, self.distinct)

    def stretched(self, stretch: Floats, unit: float | None = None) -> "Rows":
        """The same rows, with each feature multiplied by a factor, and perhaps in another unit."""
        frame = Frame(self.frame.origin, unit or self.frame.unit, stretch)
        tiles = empty_tiles(*self.tiles.shape[:2])
        np.multiply(self.tiles, self.frame.unit / frame.unit, out=tiles)
        tiles *= stretch[:, None]
        return replace(self, tiles=tiles, frame=frame)

    def reweighted(self, cost: Floats | float, size: Floats | float) -> "Rows":
        """The same rows, with their two weights multiplied by factors in tile order."""
        weights = _pack_weights(self.cost_weights * cost, self.size_weights * size)
        return replace(self, weights=weights)

    def sample(self, importance: Floats, count: int, rng: np.random.Generator) -> "Rows":
        """Up to `count` rows, drawn evenly along `importance` and weighted to stand for all."""
        reach = importance.cumsum()
        draws = reach.searchsorted((np.arange(count) + rng.random()) * (reach[-1] / count))
        positions, times = np.unique(np.minimum(draws, len(self) - 1), return_counts=True)
        own = self.weights[positions // LANES, :, positions % LANES].T
        weights = own * (times / importance[positions] * (reach[-1] / count))
        points, order = self.points(positions), np.arange(len(positions))
        points.flags.writeable = False
        unmoved = Frame(np.zeros(self.n_features), 1.0)
        packed = self._pack(points, None, order, unmoved, self.n_threads, order)
        weights = _pack_weights(weights[COST_WEIGHT], weights[SIZE_WEIGHT])
        return replace(packed, frame=self.frame, weights=weights)

    def points(self, positions: Integers) -> Floats:
        """Some rows as a matrix, in the frame's coordinates."""
        return np.ascontiguousarray(self.tiles[positions // LANES, :, positions % LANES])

    def restore(self, values: Any) -> Any:
        """From tile order back to the order of X."""
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    def run(self, kernel: Callable[..., Any], centers: Floats, *arguments: Any) -> list[Any]:
        """Call a kernel on every span of the tiles."""
        tiles = self.tiles
        n_tiles, n_features, _ = tiles.shape
        work = n_tiles * LANES * len(centers) * (n_features + 8)
        work = int(work * getattr(kernel, "effort", 1))
        arguments = (tiles, self.weights, centers, *arguments)
        return over_spans(kernel, arguments, n_tiles, work, self.n_threads)

    def total(self, kernel: Callable[..., Floats], centers: Floats, *arguments: Any) -> Floats:
        parts = self.run(kernel, centers, *arguments)
        return parts[0] if len(parts) == 1 else np.add.reduce(parts)


def _pack_weights(cost: Floats, size: Floats) -> Floats:
    n_tiles = -(-len(cost) // LANES)
    weights, n_full = empty_tiles(n_tiles, 2), len(cost) // LANES
    weights[n_full:] = 0.0
    for index, values in ((COST_WEIGHT, cost), (SIZE_WEIGHT, size)):
        weights[:n_full, index] = values[: n_full * LANES].reshape(n_full, LANES)
        weights[n_full:, index, : len(cost) % LANES] = values[n_full * LANES :]
    return weights


def _separate_ties(X: Floats, keys: Floats, order: Integers, fresh: Any) -> None:
    """Sort distinct rows whose keys rounded to one number, as they can beside a remote outlier."""
    tied = (~fresh).nonzero()[0]
    if (X[order[tied]] != X[order[tied - 1]]).any():
        group = np.union1d(tied - 1, tied)
        order[group] = order[group][np.lexsort((*X[order[group]].T, keys[group]))]
        fresh[tied] = (X[order[tied]] != X[order[tied - 1]]).any(axis=1)
