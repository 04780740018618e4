"""Rows in Dask's partitions. They stay where they are; centres go out, and sums come back."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from copy import copy
from typing import Any

import dask
import dask.array as da
import numpy as np

from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.scattered.parts import Block, Parts, Recast, packed
from fuzzbench.algorithms.scattered.spool import Spool
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats

_ATTEMPTS = 4


class _Call:
    """Hides its arguments from Dask, which would search and hash them for every task."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    __name__ = "fuzzbench"  # For Dask's dashboard.

    def __call__(self, part: Any, number: int) -> Any:
        part = part.at_home() if isinstance(part, Rows) else part
        return self.function(part, number, *self.arguments)


def _each(parts: Sequence[Any], call: _Call) -> list[Any]:
    return [dask.delayed(call, pure=False)(part, n) for n, part in enumerate(parts)]


def _pack(block: Block, _: int, *arguments: Any) -> Rows:
    return packed(block, *arguments)


class DaskParts(Parts):
    remote = True

    def __init__(self, blocks: Sequence[Any]) -> None:
        self.blocks, self.rows = blocks, list[Any]()

    def _compute(self, on_rows: bool, call: _Call) -> list[Any]:
        if on_rows and not self.rows:
            self.rows = list(dask.persist(*_each(self.blocks, self._packing)))
        return list(dask.compute(*_each(self.rows if on_rows else self.blocks, call)))

    def map_blocks(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        return self._compute(False, _Call(function, *arguments))

    def settle(self, frame: Frame, recast: Recast, n_threads: int | None) -> None:
        # Dask runs a task on each core, so a task keeps to one.
        self.frame, self._packing = frame, _Call(_pack, frame, recast, n_threads or 1)

    def map(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        return self._compute(True, _Call(function, *arguments))


class SentParts(DaskParts):
    """A spool's parts, sent to the workers once, and again if a worker dies with them."""

    def __init__(self, spool: Spool, client: Any) -> None:
        self.spool, self.client, self.rows = spool, client, []
        self.blocks = [self._send(number) for number in range(len(spool))]

    def _send(self, number: int) -> Any:
        self.spool.on_progress((number + 1) / len(self.spool))
        return self.client.scatter([self.spool.to_block(self.spool.stored(number))], hash=False)[0]

    def _compute(self, on_rows: bool, call: _Call) -> list[Any]:
        for _ in range(_ATTEMPTS):
            try:
                return super()._compute(on_rows, call)
            except CancelledError:
                self.client.wait_for_workers(1, timeout=60)
                kept = enumerate(self.blocks)
                self.blocks = [b if b.status == "finished" else self._send(n) for n, b in kept]
                self.rows = []
        raise InputError("the workers keep losing their data; see that they have enough memory")


def as_array(X: Any) -> Any:
    """Blocks of whole rows, with known lengths."""
    array = X.to_dask_array(lengths=True) if hasattr(X, "to_dask_array") else X
    if array.ndim != 2:
        raise InputError(f"X must be rows by features, but has {array.ndim} dimensions")
    array = array[:].compute_chunk_sizes() if np.isnan(array.shape).any() else array
    if not array.size:
        raise InputError("X has no rows")
    return array.rechunk((tuple(filter(None, array.chunks[0])), -1))


def _block(X: Any, weights: Any) -> Block:
    try:
        return np.asarray(X, dtype=np.float64), None if weights is None else np.asarray(
            weights, float
        )
    except (ValueError, TypeError) as error:
        raise InputError(f"X must hold only numbers ({error})") from None


def parts_of(array: Any, sample_weight: Any) -> DaskParts:
    blocks = array.to_delayed().ravel()
    weights = [None] * len(blocks)
    if sample_weight is not None:
        given = da.asarray(
            as_array(sample_weight.to_frame())[:, 0]
            if hasattr(sample_weight, "to_dask_array")
            else sample_weight
        )
        if given.shape != (len(array),):
            raise InputError(f"sample_weight has shape {given.shape}, but X has {len(array)} rows")
        weights = given.rechunk(array.chunks[:1]).to_delayed()
    return DaskParts([dask.delayed(_block)(*pair) for pair in zip(blocks, weights, strict=True)])


def _assign(X: Any, number: int, model: Any, fitted: bool) -> tuple[Floats, Any]:
    return model.assign_part(_block(X, None)[0], number if fitted else None)


def lazy_assignment(model: Any, array: Any, fitted: bool) -> tuple[Any, Any]:
    """Memberships and labels as Dask arrays, in the partitions of `array`."""
    light = copy(model)
    light.memberships_, light.labels_, light.n_threads = None, None, model.n_threads or 1
    pairs = _each(array.to_delayed().ravel(), _Call(_assign, light, fitted))
    sized = list(zip(pairs, array.chunks[0], strict=True))
    return (
        da.concatenate([da.from_delayed(p[0], (n, model.n_clusters_), float) for p, n in sized]),
        da.concatenate([da.from_delayed(p[1], (n,), np.int64) for p, n in sized]),
    )
