"""Rows in a temporary file, for data larger than memory."""

from collections.abc import Callable, Iterator
from typing import IO, Any

import numpy as np

from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.scattered.parts import Block, Parts, Recast, packed
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.matrix import Matrix


class Spool(Parts):
    """Each part is stored in a random order, so a slice of every part is a random chunk."""

    def __init__(self, file: IO[bytes], chunk_rows: int, seed: int) -> None:
        self.file, self.chunk_rows, self.seed = file, chunk_rows, seed
        self.starts, self.width = [0], 0
        self.to_block: Callable[[Floats], Block] = lambda stored: (stored, None)
        self.on_progress: Callable[[float], None] = lambda _: None

    def _order(self, number: int, count: int) -> np.ndarray:
        return np.random.default_rng([self.seed, number]).permutation(count)

    def append(self, values: Floats) -> None:
        self.width = values.shape[1]
        self.file.seek(0, 2)
        self.file.write(values.take(self._order(len(self), len(values)), axis=0).data)
        self.starts.append(self.starts[-1] + len(values))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def _read(self, start: int, out: Floats) -> Floats:
        self.file.seek(start * self.width * 8)
        if out.size:
            self.file.readinto(out.data)  # type: ignore[attr-defined]
        return out

    def stored(self, number: int, most: int | None = None) -> Floats:
        start, end = self.starts[number : number + 2]
        return self._read(start, np.empty((min(end - start, most or end), self.width)))

    def in_order(self, values: np.ndarray, number: int) -> np.ndarray:
        """From a part's stored order back to the order in which its rows came."""
        restored = np.empty_like(values)
        restored[self._order(number, len(values))] = values
        return restored

    def map_blocks(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        results = []
        for number in range(len(self)):
            results.append(function(self.to_block(self.stored(number)), number, *arguments))
            self.on_progress((number + 1) / len(self))
        return results

    def settle(self, frame: Frame, recast: Recast, n_threads: int | None) -> None:
        self.frame, self._recast, self._n_threads = frame, recast, n_threads

    def map(self, function: Callable[..., Any], *arguments: Any) -> list[Any]:
        def on_rows(block: Block, number: int) -> Any:
            rows = packed(block, self.frame, self._recast, self._n_threads)
            return function(rows, number, *arguments)

        return self.map_blocks(on_rows)

    def shuffled_chunks(self) -> Iterator[tuple[Floats, Floats]]:
        starts, count = np.array(self.starts), max(round(self.starts[-1] / self.chunk_rows), 1)
        # Each part rounds its slices differently, so that chunks come out equal.
        sizes, phases = np.diff(starts), np.arange(len(self)) % count
        for index in range(count):
            first, last = (starts[:-1] + (sizes * i + phases) // count for i in (index, index + 1))
            chunk, ends = np.empty(((last - first).sum(), self.width)), (last - first).cumsum()
            for start, piece in zip(first, np.split(chunk, ends[:-1]), strict=True):
                self._read(int(start), piece)
            X, weights = self.to_block(chunk)
            if weights is None or weights.any():
                yield (
                    self.frame.inward(self._recast(Matrix(X, self._n_threads))[:]),
                    np.ones(len(X)) if weights is None else weights,
                )
            self.on_progress((index + 1) / count)
