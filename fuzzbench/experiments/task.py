"""One fit, in a form that can go to another process."""

import math
import sys
import time
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from fuzzbench.algorithms.settings import quiet_fits
from fuzzbench.data.dataset import Dataset
from fuzzbench.errors import FitWarning, described
from fuzzbench.experiments.outcome import facts_of, pack_arrays
from fuzzbench.kernels.jit import loaded_kernels
from fuzzbench.metrics.base import Fit
from fuzzbench.plugins import IMPORTED
from fuzzbench.registry import ALGORITHMS, METRICS


@dataclass(frozen=True)
class Task:
    algorithm: str
    params: dict[str, Any]
    data: Dataset
    metrics: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    facts: dict[str, Any] = field(default_factory=dict)
    arrays: bytes = b""
    error: str = ""


def scores_of(fit: Fit, metrics: tuple[str, ...]) -> dict[str, float]:
    return {name: METRICS[name](fit) for name in metrics}


def perform(task: Task) -> Result:
    """Whatever a method raises costs only this run."""
    try:
        # Standard output is for our results.
        with redirect_stdout(sys.stderr):
            fit, warning = _timed_fit(task)
        arrays, facts = pack_arrays(fit.model), facts_of(fit.model)
        facts |= {
            "seconds": fit.seconds,
            "warning": warning,
            "scores": scores_of(fit, task.metrics),
        }
        return Result(facts, arrays)
    except (Exception, SystemExit) as error:
        return Result(error=described(error))


def _timed_fit(task: Task) -> tuple[Fit, str]:
    """The fit, and any warnings that its row has no other column for."""
    while True:
        model = ALGORITHMS[task.algorithm](**task.params)
        with quiet_fits() as caught:
            loaded, start = loaded_kernels(), time.perf_counter()
            model.fit(task.data.X)  # The classes never reach it.
            seconds = (
                math.nan if task.algorithm.startswith(IMPORTED) else time.perf_counter() - start
            )
        if loaded_kernels() == loaded:  # Otherwise that time included compilation.
            said = [str(one.message) for one in caught if one.category is FitWarning]
            return Fit(task.data, model, seconds), " ".join(said)


def warm_up(algorithms: list[str]) -> None:
    """Import and compile, so that a time-out need not allow for it."""
    from fuzzbench.data.sources import load_dataset

    data = load_dataset("set4", rows=150)
    ours = [name for name in algorithms if name in ALGORITHMS.targets]
    for name in dict.fromkeys(["fcm", "pfcm", *ours]):  # A user's method may take their kernels.
        perform(Task(name, {}, data, ()))
