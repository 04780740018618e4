"""Where tasks are performed: in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from fuzzbench import plugins
from fuzzbench.errors import described
from fuzzbench.experiments.task import Result, Task, perform, warm_up

type Submit = Callable[[Task], Any]  # It returns a future of a `Result`.


def finished(futures: Collection[Any], wait_for_one: bool) -> list[Any]:
    done = [future for future in futures if future.done()]
    if done or not wait_for_one:
        return done
    if isinstance(next(iter(futures)), Future):
        return list(wait(futures, return_when=FIRST_COMPLETED).done)
    import distributed

    return list(distributed.wait(list(futures), return_when=FIRST_COMPLETED).done)


def result_of(future: Any, timeout: float | None) -> Result:
    try:
        return future.result()
    except TimeoutError:
        return Result(error=f"it passed its time-out of {timeout:g} s")
    except Exception as error:
        code = getattr(error, "exitcode", None)
        if code is None:
            return Result(error=described(error))
        ending = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return Result(error=f"its process ended ({ending})")


def _start_worker(algorithms: list[str], folder: str) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    if sys.platform == "linux":
        import fcntl

        # The kernel then ends this process when the parent's pipe closes, even amid compiled code.
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)

    def die_with_parent() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()
    os.chdir(folder)
    os.dup2(2, 1)
    warm_up(algorithms)


def _pool(n_workers: int, algorithms: list[str]) -> Any:
    from pebble import ProcessPool

    # Not a plain fork, which would inherit the locks of this process's threads.
    context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    if sys.platform != "win32":
        context.set_forkserver_preload([__name__, "fuzzbench.algorithms.fcm"])
    return ProcessPool(n_workers, 0, _start_worker, [algorithms, str(Path.cwd())], context)


@contextmanager
def local_pool(n_workers: int, algorithms: list[str], timeout: float | None) -> Iterator[Submit]:
    pool = _pool(n_workers, algorithms)
    try:
        yield lambda task: pool.schedule(perform, [task], timeout=timeout)
    finally:
        pool.stop()
        pool.join()


@contextmanager
def dask_pool(address: str, algorithms: list[str], timeout: float | None) -> Iterator[Submit]:
    from fuzzbench.algorithms.scattered.connect import connect

    files = {name: file for name in algorithms if (file := plugins.file_of(name))}
    sources = {name: plugins.local_sources(file.resolve()) for name, file in files.items()}
    with connect(address) as client:

        def submit(task: Task) -> Any:
            parcel = _Parcel(task, sources.get(task.algorithm), algorithms, timeout)
            return client.submit(parcel, pure=False)

        yield submit


class _Parcel:
    """A task for a Dask worker. A plug-in's files go with it, and it gets a process of its own."""

    __name__ = "fuzzbench"

    def __init__(
        self,
        task: Task,
        sources: dict[str, bytes] | None,
        algorithms: list[str],
        timeout: float | None,
    ) -> None:
        self.task, self.sources, self.algorithms, self.timeout = task, sources, algorithms, timeout

    def __call__(self) -> Result:
        task = self.task
        if self.sources and (file := plugins.file_of(task.algorithm)):
            folder = _unpacked(tuple(self.sources.items())).name
            task = replace(
                task, algorithm=f"{Path(folder, file.name)}:{plugins.short_name(task.algorithm)}"
            )
        # Dask starts its workers as daemons, which multiprocessing denies any children.
        multiprocessing.current_process()._config["daemon"] = False  # type: ignore[attr-defined]
        pool = _threads_pool(threading.get_ident(), tuple(self.algorithms))
        return result_of(pool.schedule(perform, [task], timeout=self.timeout), self.timeout)


_pools: dict[int, tuple[tuple[str, ...], Any]] = {}


def _threads_pool(thread: int, algorithms: tuple[str, ...]) -> Any:
    """One process for each of the worker's threads, kept until a study has other methods."""
    old = _pools.get(thread)
    if old and old[0] != algorithms:
        old[1].stop()
        old[1].join()
    if not old or old[0] != algorithms:
        _pools[thread] = algorithms, _pool(1, list(algorithms))
    return _pools[thread][1]


@cache
def _unpacked(sources: tuple[tuple[str, bytes], ...]) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    for name, content in sources:
        Path(folder.name, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder.name, name).write_bytes(content)
    return folder
