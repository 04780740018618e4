"""Run a kernel over spans of tiles, on several cores.

Kernels release the GIL and share a thread pool, because numba's own parallel loops stall when
the cores are busy with other work.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from fuzzbench.kernels.blocks import BLOCK

_SPAN_WORK = 4_000_000  # Multiply-adds in the smallest span worth a hand-over, about 0.2 ms.
_MAX_SPANS = 64


@cache
def pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MAX_SPANS, thread_name_prefix="fuzzbench")


if hasattr(os, "register_at_fork"):  # A forked child has the pool but not its threads.
    os.register_at_fork(after_in_child=pool.cache_clear)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def over_spans(
    kernel: Callable[..., Any],
    arguments: tuple[Any, ...],
    n_tiles: int,
    work: int,
    n_threads: int | None,
    unit: int = BLOCK,
) -> list[Any]:
    """The results of `kernel(*arguments, first, last)` for consecutive spans of the tiles.

    A span is a whole number of `unit` tiles. Spans depend on the size of the job alone, so the
    thread count cannot change a result.
    """
    if work < 2 * _SPAN_WORK:
        return [kernel(*arguments, 0, n_tiles)]
    length = -(-n_tiles // (min(work // _SPAN_WORK, _MAX_SPANS) * unit)) * unit
    starts = range(0, n_tiles, length)
    results: list[Any] = [None] * len(starts)
    waiting = iter(list(enumerate(starts)))

    def take_spans() -> None:
        for index, first in waiting:
            results[index] = kernel(*arguments, first, min(first + length, n_tiles))

    n_helpers = min(n_threads or available_cores(), len(starts)) - 1
    helpers = [pool().submit(take_spans) for _ in range(n_helpers)]
    take_spans()
    for helper in helpers:
        if not helper.cancel():  # One that never got a core is not waited for.
            helper.result()
    return results
