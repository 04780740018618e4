"""Threads that share fused passes too short for a pool, whose hand-over takes 0.1 ms.

Between passes a helper waits in compiled code, and leaves if none comes soon. The leader never
depends on one: it redoes a span that is overdue, so a helper that loses its core stalls nothing.
"""

import time
import timeit
from functools import cache, partial

import numpy as np

from fuzzbench.kernels.atomics import pause, peek, raise_to
from fuzzbench.kernels.blocks import BLOCK, N_TOTALS
from fuzzbench.kernels.fused import fused_pass
from fuzzbench.kernels.jit import Floats, Integers, kernel
from fuzzbench.kernels.threads import available_cores, pool

# In multiply-adds. A smaller pass is not worth sharing, and a larger one is worth the pool.
WORK = range(400_000, 60_000_000)
_SPAN_WORK, _MAX_SPANS, _MAX_THREADS = 100_000, 12, 6
_IDLE_SECONDS = 3e-4

# The board holds numbers of passes: the present one, the last in which each span was claimed,
# and the last that each thread's result for each span belongs to.
_PRESENT, _CLAIMED = 0, 8
_FINISHED = _CLAIMED + _MAX_SPANS


@kernel
def _wait(count: int) -> None:
    for _ in range(count):
        pause()


@cache
def _pauses_in_a_second() -> float:
    return 5000 / min(timeit.repeat(partial(_wait, 5000), number=1, repeat=4))


@kernel
def _take_part(
    tiles: Floats, weights: Floats, board: Integers, orders: Floats, results: Floats,
    rule: int, m: float, length: int, patience: int, thread: int,
) -> Floats:  # fmt: skip
    """Thread 0 starts a pass and returns its sums. The others help until they are left idle.

    `patience` is how many pauses the first waits for a span, and the others for a pass.

    `orders` holds the centres and then `per_cluster`. A helper that is overdue may read them as
    they change, but it stamps its result with the old pass, and nobody reads that.
    """
    n_threads, n_spans, n_clusters, width = results.shape
    centers = orders[:-n_clusters].reshape((n_clusters, width - N_TOTALS))
    no_rows, no_memberships = np.empty(0, np.int64), np.empty((0, 0))
    sums, number, idle = np.zeros((n_clusters, width)), 0, 0
    if thread == 0:
        raise_to(board, _PRESENT, peek(board, _PRESENT) + 1)
    while idle <= patience:
        if peek(board, _PRESENT) == number:
            idle += 1
            pause()
            continue
        number, idle = peek(board, _PRESENT), 0
        # Each starts at spans of its own, which then stay in its core's cache. The leader goes
        # round again, to add them up in order.
        for turn in range(n_spans * (1 + (thread == 0))):
            owner, span = thread, (turn + thread * n_spans // n_threads) % n_spans
            if turn < n_spans:
                if raise_to(board, _CLAIMED + span, number) >= number:
                    continue
                found = False
            else:
                found, waited = False, 0
                while not found and waited <= patience * n_threads:
                    owner = waited % n_threads
                    found = peek(board, _FINISHED + owner * n_spans + span) == number
                    waited += 1
                    if not found and owner == n_threads - 1:
                        pause()
            if not found:
                owner, last = thread, min((span + 1) * length, len(tiles))
                own = fused_pass(
                    tiles, weights, centers, rule, m, orders[-n_clusters:],
                    no_rows, no_memberships, no_rows, span * length, last,
                )  # fmt: skip
                for i in range(n_clusters):
                    for j in range(width):
                        results[thread, span, i, j] = own[i, j]
                raise_to(board, _FINISHED + thread * n_spans + span, number)
            if turn >= n_spans:
                for i in range(n_clusters):
                    for j in range(width):
                        sums[i, j] += results[owner, span, i, j]
        if thread == 0:
            break
    return sums


class Crew:
    """For one set of tiles, one rule and one count of clusters. One thread at a time may lead."""

    def __init__(
        self, tiles: Floats, weights: Floats, n_clusters: int, rule: int, m: float,
        work: int, n_threads: int | None,
    ) -> None:  # fmt: skip
        # As in the pool, spans depend on the size of the job alone.
        length = -(-len(tiles) // (min(work // _SPAN_WORK, _MAX_SPANS) * BLOCK)) * BLOCK
        n_spans, n_features = -(-len(tiles) // length), tiles.shape[1]
        n_threads = min(n_threads or available_cores(), _MAX_THREADS, max(n_spans // 2, 1))
        board = np.zeros(_FINISHED + n_threads * n_spans, np.int64)
        orders = np.empty(n_clusters * (n_features + 1))
        self._centers, self._per_cluster = orders[:-n_clusters], orders[-n_clusters:]
        results = np.empty((n_threads, n_spans, n_clusters, n_features + N_TOTALS))
        self._quickest = work * 1e-9  # The seconds of a pass, until one has been timed.
        self._shared = tiles, weights, board, orders, results, rule, m, length
        self._absent = list(range(1, n_threads))

    def sums(self, centers: Floats, per_cluster: Floats) -> Floats:
        self._centers[:] = centers.ravel()
        self._per_cluster[: len(per_cluster)] = per_cluster
        while self._absent and _take_part.overloads:  # type: ignore[attr-defined]
            pool().submit(self._help, self._absent.pop())
        patience, start = int(self._quickest / 2 * _pauses_in_a_second()), time.perf_counter()
        sums = _take_part(*self._shared, patience, 0)
        self._quickest = min(self._quickest, time.perf_counter() - start)
        return sums

    def _help(self, thread: int) -> None:
        _take_part(*self._shared, int(_IDLE_SECONDS * _pauses_in_a_second()), thread)
        self._absent.append(thread)
