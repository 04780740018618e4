"""Many rows, packed a piece at a time as a pass reads them, so that a fit holds no copy of X."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.rows import FAR, Rows, pack_weights
from fuzzbench.kernels.blocks import BLOCK
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES
from fuzzbench.kernels.matrix import AS_THEY_COME, Matrix
from fuzzbench.kernels.packing import empty_tiles, pack
from fuzzbench.kernels.threads import over_spans

LARGEST_COPY = 1 << 21  # Values. A copy of no more than these stays in cache, and is quicker.
_PIECE = 1 << 18  # Values.
_FIRST_LOOK = 1000  # Rows among which enough distinct ones are usually found.

Weights = Floats | float  # In the order of X, or one for all.


def rows_of(X: Matrix, weights: Floats | None, frame: Frame, *, sort: bool = True) -> Rows:
    """Rows for a fit or, without `sort`, for a prediction."""
    if len(X) * (X.n_features + 2) > LARGEST_COPY:
        own = 1.0 if weights is None else weights
        return InPlaceRows(X, own, own, frame, sort)
    return Rows.sorted(X, weights, frame) if sort else Rows.as_given(X, frame)


def _some(weights: Weights, rows: Any) -> Weights:
    return weights if isinstance(weights, float) else weights[rows]


class InPlaceRows(Rows):
    """It sorts the rows only when asked for their order, and packs all only when asked for `tiles`.

    Passes go in the order of X, which can therefore change a sum's last digits.
    """

    def __init__(self, X: Matrix, cost: Weights, size: Weights, frame: Frame, sort: bool) -> None:
        self._X, self._cost, self._size, self._sort = X, cost, size, sort
        vars(self).update(frame=frame, n_threads=X.n_threads)
        self._piece_tiles = max(_PIECE // ((X.n_features + 2) * LANES * BLOCK), 1) * BLOCK
        self._spare: list[Floats] = []

    @cached_property
    def order(self) -> Integers:
        return self._X.sorting[0] if self._sort else np.arange(len(self))

    @property
    def distinct(self) -> Integers:
        return self._X.sorting[1] if self._sort else self.order

    @cached_property
    def tiles(self) -> Floats:
        return self._X.tiles(self.order, self.frame.origin, self.frame.factors)

    @cached_property
    def weights(self) -> Floats:
        return pack_weights(len(self), _some(self._cost, self.order), _some(self._size, self.order))

    def __len__(self) -> int:
        return len(self._X)

    @property
    def n_features(self) -> int:
        return self._X.n_features

    @property
    def cost_weights(self) -> Floats:
        return np.full(len(self), _some(self._cost, self.order))

    @property
    def size_weights(self) -> Floats:
        return np.full(len(self), _some(self._size, self.order))

    def has_distinct(self, count: int) -> bool:
        first = Matrix(self._X[: max(_FIRST_LOOK, 2 * count)], self.n_threads)
        return len(first.sorting[1]) >= count or super().has_distinct(count)

    def stretched(self, stretch: Floats, unit: float | None = None) -> Rows:
        frame = Frame(self.frame.origin, unit or self.frame.unit, stretch)
        return InPlaceRows(self._X, self._cost, self._size, frame, self._sort)

    def reweighted(self, cost: Floats | float, size: Floats | float) -> Rows:
        cost, size = (self.restore(f) if np.ndim(f) else float(f) for f in (cost, size))
        return InPlaceRows(self._X, self._cost * cost, self._size * size, self.frame, self._sort)

    def weights_at(self, positions: Integers) -> Floats:
        rows = self.order[positions]
        return np.array([np.full(len(rows), _some(own, rows)) for own in (self._cost, self._size)])

    def points(self, positions: Integers) -> Floats:
        return self.frame.inward(self._X[self.order[positions]])

    def total(self, kernel: Callable[..., Floats], centers: Floats, *arguments: Any) -> Floats:
        if "tiles" in vars(self):
            return super().total(kernel, centers, *arguments)
        return self._over_pieces(kernel, centers, lambda *_: arguments)

    def write(
        self, kernel: Callable[..., Any], centers: Floats, *arguments: Any, out: tuple[Any, ...]
    ) -> None:
        def own(first: int, last: int) -> tuple[Any, ...]:
            return *arguments, np.arange(first * LANES, min(last * LANES, len(self))), *out

        self._over_pieces(kernel, centers, own)

    def measure(self, kernel: Callable[..., Any], centers: Floats, *arguments: Any) -> Floats:
        out = np.full((self._X.n_tiles, 1, LANES), FAR)
        self._over_pieces(kernel, centers, lambda first, last: (*arguments, out[first:last]))
        return out.ravel()[self.order]

    @cached_property
    def _even_weights(self) -> Floats | None:
        """Those of every whole piece, if the rows weigh the same."""
        if isinstance(self._cost, float) and isinstance(self._size, float):
            return pack_weights(self._piece_tiles * LANES, self._cost, self._size)
        return None

    def _piece_weights(self, first: int, last: int) -> Floats:
        if self._even_weights is not None and last * LANES <= len(self):
            return self._even_weights
        rows = slice(first * LANES, min(last * LANES, len(self)))
        return pack_weights(
            rows.stop - rows.start, _some(self._cost, rows), _some(self._size, rows)
        )

    def _over_pieces(
        self, kernel: Callable[..., Any], centers: Floats, arguments: Callable[[int, int], Any]
    ) -> Any:
        """Add up what the kernel returns, given the `arguments` for each range of X's tiles."""
        X, step = self._X, self._piece_tiles
        reading = X.columns, len(X), AS_THEY_COME, self.frame.origin, self.frame.factors

        def over_span(start: int, end: int) -> Any:
            try:
                tiles = self._spare.pop()
            except IndexError:
                tiles = empty_tiles(step, X.n_features)
            total = 0.0
            for first in range(start, end, step):
                last = min(first + step, end)
                pack(*reading, tiles, first, first, last)
                own = self._piece_weights(first, last), centers, *arguments(first, last)
                if (sums := kernel(tiles, *own, 0, last - first)) is not None:
                    total += sums
            self._spare.append(tiles)
            return total

        work = self.work(kernel, centers)
        return sum(over_spans(over_span, (), X.n_tiles, work, self.n_threads, step))
