"""Rows held in memory, in the form that the kernels read."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Protocol

import numpy as np

from fuzzbench.algorithms.frame import Frame
from fuzzbench.kernels import crew
from fuzzbench.kernels.blocks import COST_WEIGHT, SIZE_WEIGHT, given_pass
from fuzzbench.kernels.fused import fused_pass
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES
from fuzzbench.kernels.matrix import AS_THEY_COME, Matrix
from fuzzbench.kernels.packing import empty_tiles
from fuzzbench.kernels.threads import over_spans

FAR = 1e100  # Further than any squared distance in a frame.


class Source(Protocol):
    """All that the loop asks of its data. A file in chunks or a cluster can answer it too."""

    def total(self, kernel: Callable[..., Floats], centers: Floats, *arguments: Any) -> Floats:
        """Add up `kernel(tiles, weights, centers, *arguments, first, last)` over all the rows."""


@dataclass(frozen=True)
class Rows:
    """A matrix packed into tiles. Arrays "in tile order" have X's row `order[k]` at position k."""

    tiles: Floats
    weights: Floats
    order: Integers
    frame: Frame
    n_threads: int | None
    distinct: Integers  # The position of the first of each run of equal rows. Sorted rows only.

    @staticmethod
    def as_given(X: Matrix, frame: Frame) -> Rows:
        positions = np.arange(len(X))
        tiles = X.tiles(AS_THEY_COME, frame.origin, frame.factors)
        return Rows(tiles, pack_weights(len(X), 1.0, 1.0), positions, frame, X.n_threads, positions)

    @staticmethod
    def sorted(X: Matrix, weights: Floats | None, frame: Frame) -> Rows:
        """Pack the rows in an order set by their values, so that the order of X cannot matter."""
        order, distinct = X.sorting
        tiles = X.tiles(order, frame.origin, frame.factors)
        own = 1.0 if weights is None else weights[order]
        return Rows(tiles, pack_weights(len(X), own, own), order, frame, X.n_threads, distinct)

    @staticmethod
    def in_frame(points: Floats, weights: Floats, frame: Frame, n_threads: int | None) -> Rows:
        """Sorted rows, from points that are in the frame's coordinates already."""
        rows = Rows.sorted(Matrix(points, n_threads), weights, Frame.unmoved(points.shape[1]))
        return replace(rows, frame=frame)

    def _like(self, points: Floats, cost: Floats, size: Floats) -> Rows:
        """Other points in this frame, in the order in which they come."""
        rows = Rows.as_given(Matrix(points, self.n_threads), Frame.unmoved(self.n_features))
        return replace(rows, frame=self.frame, weights=pack_weights(len(points), cost, size))

    def at_home(self) -> Rows:
        """These rows in this machine's tiles, if they have come from one with another width."""
        if self.tiles.shape[2] == LANES and self.tiles.flags.writeable:
            return self
        points = self.tiles.transpose(0, 2, 1).reshape(-1, self.n_features)[: len(self)]
        return self._like(points, self.cost_weights, self.size_weights)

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

    def has_distinct(self, count: int) -> bool:
        return len(self.distinct) >= count

    def distinct_points(self) -> tuple[Floats, Floats]:
        """The distinct rows, each with the weight of all its copies."""
        return self.points(self.distinct), np.add.reduceat(self.cost_weights, self.distinct)

    def stretched(self, stretch: Floats, unit: float | None = None) -> Rows:
        """The same rows, with each feature multiplied by a factor, and perhaps in another unit."""
        frame = Frame(self.frame.origin, unit or self.frame.unit, stretch)
        tiles = empty_tiles(*self.tiles.shape[:2])
        np.multiply(self.tiles, self.frame.unit / frame.unit, out=tiles)
        tiles *= stretch[:, None]
        return replace(self, tiles=tiles, frame=frame)

    def reweighted(self, cost: Floats | float, size: Floats | float) -> Rows:
        """The same rows, with their two weights multiplied by factors in tile order."""
        weights = pack_weights(len(self), self.cost_weights * cost, self.size_weights * size)
        return replace(self, weights=weights)

    def sample(self, importance: Floats, count: int, rng: np.random.Generator) -> Rows:
        """Up to `count` rows, drawn evenly along `importance` and weighted to stand for all."""
        draws, rate = even_draws(importance, count, rng)
        return self.drawn(draws, lambda positions: importance[positions] * rate)

    def drawn(self, draws: Integers, expected: Callable[[Integers], Floats]) -> Rows:
        """The drawn rows, weighted to stand for all, given how often each was `expected`."""
        positions, times = np.unique(draws, return_counts=True)
        weights = self.weights_at(positions) * (times / expected(positions))
        return self._like(self.points(positions), *weights)

    def weights_at(self, positions: Integers) -> Floats:
        """The cost weights and the size weights of some rows."""
        return self.weights[positions // LANES, :, positions % LANES].T

    def points(self, positions: Integers) -> Floats:
        """Some rows as a matrix, in the frame's coordinates."""
        return np.ascontiguousarray(self.tiles[positions // LANES, :, positions % LANES])

    def restore(self, values: Any) -> Any:
        """From tile order back to the order of X."""
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    def work(self, kernel: Callable[..., Any], centers: Floats) -> int:
        """About how many multiply-adds a pass takes."""
        return int(self._work_for_a_center * (len(centers) + 1) * getattr(kernel, "effort", 1))

    @cached_property
    def _work_for_a_center(self) -> int:
        return len(self) * (self.n_features + 8)

    def run(self, kernel: Callable[..., Any], centers: Floats, *arguments: Any) -> list[Any]:
        """Call a kernel on every span of the tiles. The arguments may be in tile order."""
        arguments = (self.tiles, self.weights, centers, *arguments)
        work = self.work(kernel, centers)
        return over_spans(kernel, arguments, len(self.tiles), work, self.n_threads)

    def total(self, kernel: Callable[..., Floats], centers: Floats, *arguments: Any) -> Floats:
        if kernel is fused_pass and (work := self.work(kernel, centers)) in crew.WORK:
            rule, m, per_cluster, *_ = arguments
            key = len(centers), rule, m
            # Taken out while in use, so that two threads never lead the same one.
            own = self._crew.pop(key, None)
            own = own or crew.Crew(self.tiles, self.weights, *key, work, self.n_threads)
            sums = own.sums(centers, per_cluster)
            vars(self)["_crew"] = {key: own}
            return sums
        return reduce(operator.iadd, self.run(kernel, centers, *arguments))

    @cached_property
    def _crew(self) -> dict[tuple[int, int, float], crew.Crew]:
        """The last one, under what it is for."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """A crew's threads stay behind."""
        return {name: value for name, value in vars(self).items() if name != "_crew"}

    def write(
        self, kernel: Callable[..., Any], centers: Floats, *arguments: Any, out: tuple[Any, ...]
    ) -> None:
        """Fill arrays in the order of X, by a kernel that takes `*arguments, order, *out`."""
        self.run(kernel, centers, *arguments, self.order, *out)

    def measure(self, kernel: Callable[..., Any], centers: Floats, *arguments: Any) -> Floats:
        """A number for each row in tile order, from a kernel whose last array has one a lane."""
        self.run(kernel, centers, *arguments, out := np.full((len(self.tiles), 1, LANES), FAR))
        return out.ravel()[: len(self)]

    def pulled_sums(self, centers: Floats, pulls: Floats) -> Floats:
        """The sums for given pulls, rows by clusters in tile order."""
        return reduce(operator.iadd, self.run(given_pass, centers, pulls))


def even_draws(importance: Floats, count: int, rng: np.random.Generator) -> tuple[Integers, float]:
    """Positions at even steps along `importance`, and how many fall on each unit of it."""
    reach = importance.cumsum()
    stride = max(reach[-1] / count, 1e-300)
    draws = reach.searchsorted((np.arange(count) + rng.random()) * stride)
    return np.minimum(draws, len(reach) - 1), 1 / stride


def pack_weights(n_rows: int, cost: Floats | float, size: Floats | float) -> Floats:
    weights, (n_full, left) = empty_tiles(-(-n_rows // LANES), 2), divmod(n_rows, LANES)
    for index, values in ((COST_WEIGHT, cost), (SIZE_WEIGHT, size)):
        if isinstance(values, float):
            weights[:, index] = values
        else:
            weights[:n_full, index] = values[: n_full * LANES].reshape(n_full, LANES)
            weights[n_full:, index, :left] = values[n_full * LANES :]
    weights[n_full:, :, left:] = 0.0
    return weights
