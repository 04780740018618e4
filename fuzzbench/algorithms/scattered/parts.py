"""What a fit may ask of rows that it cannot hold at once."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import reduce
from importlib import import_module
from typing import Any

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.parts.moments import Moments
from fuzzbench.algorithms.rows import Rows
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.matrix import Matrix

Block = tuple[Floats, Floats | None]  # Rows as the user has them, and any weights.
type Recast = Callable[[Matrix], Matrix]


class Parts(ABC):
    """A `Source`, once `settle` has given it a frame. No part is empty."""

    remote = False  # The parts are worked on side by side, and cannot be shuffled.
    frame: Frame
    counts: list[int]  # The rows of each part.

    @abstractmethod
    def map_blocks(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        """`function(block, number, *arguments)` for each part."""

    @abstractmethod
    def settle(self, frame: Frame, recast: Recast, n_threads: int | None) -> None: ...

    @abstractmethod
    def map(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        """`function(rows, number, *arguments)` for each part."""

    def shuffled_chunks(self) -> Iterator[tuple[Floats, Floats]]:
        raise InputError("a single-pass method takes its chunks in turn; use an online one on Dask")

    def survey(self, recast: Recast) -> tuple[Floats, float]:
        """Each column's least and greatest value, and the total weight."""
        ranges, self.counts, weights = map(
            list, zip(*self.map_blocks(_survey, recast), strict=True)
        )
        return np.sort(np.vstack(ranges), axis=0)[[0, -1]], float(sum(weights))

    def total(self, kernel: Callable[..., Floats], centers: Floats, *arguments: Any) -> Floats:
        # A compiled function would travel as code, and be compiled again where it lands.
        sent = (kernel.__module__, kernel.__name__) if hasattr(kernel, "py_func") else kernel
        return np.add.reduce(self.map(_total, sent, centers, arguments))

    def sample(self, size: int, seed: int) -> Floats:
        """About `size` rows in the frame, with their weights as a last column."""
        share = size / sum(self.counts)
        return np.vstack(self.map(_sample, share, seed))

    def moments(self) -> Moments:
        return reduce(operator.add, self.map(_moments))


def packed(block: Block, frame: Frame, recast: Recast, n_threads: int | None) -> Rows:
    rows = Rows.as_given(recast(Matrix(block[0], n_threads)), frame)
    return rows if block[1] is None else rows.reweighted(block[1], block[1])


def _survey(block: Block, number: int, recast: Recast) -> tuple[Floats, int, float]:
    X, weights = block
    try:
        matrix = Matrix(X, 1).checked()
    except InputError as error:
        raise InputError(f"in part {number}, {error}") from None
    if weights is not None and not (weights >= 0).all():
        raise InputError(f"in part {number}, a weight is negative or missing")
    return recast(matrix).ranges, len(X), len(X) if weights is None else float(weights.sum())


def _total(rows: Rows, _: int, kernel: Any, centers: Floats, arguments: tuple[Any, ...]) -> Floats:
    if isinstance(kernel, tuple):
        kernel = getattr(import_module(kernel[0]), kernel[1])
    # What has come over a network is read-only, and each kind of array compiles afresh.
    own = (np.array(value) if isinstance(value, np.ndarray) else value for value in arguments)
    return rows.total(kernel, np.array(centers), *own)


def _sample(rows: Rows, number: int, share: float, seed: int) -> Floats:
    weights, positions = rows.cost_weights, np.arange(len(rows))
    if share < 1 and weights.any():
        # Half the draws go by distance from the part's mean, so a small, remote group is seen.
        cost = rules.squared_distances(rows, rules.mean_and_variance(rows)[0][None])[:, 0] * weights
        reach = weights / weights.sum() + cost / max(cost.sum(), 1e-300)
        few = rows.sample(
            reach, max(round(share * len(rows)), 1), np.random.default_rng([seed, number])
        )
        rows, weights, positions = few, few.cost_weights, np.arange(len(few))
    return np.c_[rows.points(positions), weights][weights > 0]


def _moments(rows: Rows, _: int) -> Moments:
    return Moments.of(rows)
