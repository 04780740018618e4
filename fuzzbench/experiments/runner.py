"""Carrying out a plan."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.settings import quiet_fits
from fuzzbench.clustering.sweep import distinct_rows
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.scaling import Scaling
from fuzzbench.errors import FitWarning
from fuzzbench.experiments.plan import Method, Plan, Subject, seed_for
from fuzzbench.kernels.jit import loaded_kernels
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import METRICS


@dataclass
class Study:
    """A plan and what came of it. `runs` has a row for each run, even one that failed."""

    plan: Plan
    runs: pd.DataFrame
    # By dataset and method, the first repeat. Kept only if the config has figures.
    examples: dict[tuple[str, str], Fit] = field(default_factory=dict)

    @property
    def failures(self) -> pd.DataFrame:
        return self.runs[self.runs["error"] != ""]


def run(config: str | Path, *, repeats: int | None = None, seed: int | None = None) -> pd.DataFrame:
    """Run a config, given as a path or a bundled name, and return a row for each run."""
    return execute(Plan.from_file(config, repeats=repeats, seed=seed)).runs


def execute(plan: Plan, on_run: Callable[[str], None] = lambda _: None) -> Study:
    """`on_run` is told of each run before it starts."""
    config, rows, examples = plan.config, [], {}
    for subject in plan.subjects if plan.methods else ():
        auto_m = None
        for repeat, data in enumerate(_draws(plan, subject)):
            seed = seed_for(config, subject.entry, repeat, "start")
            auto_m = auto_m or cache(partial(_auto_m, plan, data))
            for method in plan.methods:
                on_run(f"{method.name} on {subject.name}")
                row = {"dataset": subject.name, "algorithm": method.name, "repeat": repeat}
                row |= {"seed": seed, "given_sizes": method.uses_class_sizes(data), "error": ""}
                try:
                    fit, row["warning"] = _fit(method, data, seed, auto_m)
                except (ValueError, ArithmeticError, MemoryError) as error:
                    row["error"] = str(error) or type(error).__name__
                else:
                    row |= _outcome(fit, config.metrics)
                    if config.figures and repeat == 0:
                        examples[subject.name, method.name] = fit
                rows.append(row)
    measured = dict.fromkeys([*config.metrics, "objective"])
    facts = ["m", "given_sizes", "exact_sizes", "converged", "merged", "warning", "error"]
    columns = ["dataset", "algorithm", "repeat", "seed", *measured, *facts]
    return Study(plan, pd.DataFrame(rows, columns=columns), examples)


def raw_draws(plan: Plan, subject: Subject) -> Iterator[Dataset]:
    """The unscaled data of each repeat. A generated dataset is drawn afresh for each."""
    for repeat in range(plan.config.repeats):
        fresh = repeat > 0 and subject.entry.mixture
        seed = seed_for(plan.config, subject.entry, repeat, "data")
        data = subject.entry.load(seed) if fresh else subject.data
        yield data.with_noise(subject.entry.noise, seed) if subject.entry.noise else data


def _draws(plan: Plan, subject: Subject) -> Iterator[Dataset]:
    last = None
    for raw in raw_draws(plan, subject):
        if raw is not last:
            last, scaled = raw, replace(raw, X=Scaling.of(raw.X, plan.config.scale).apply(raw.X))
        yield scaled


def _auto_m(plan: Plan, data: Dataset) -> float:
    """Once for all the methods, at the most clusters that any of them is asked for."""
    models = (method.estimator(data) for method in plan.methods)
    count = max((m.n_clusters for m in models if not m.traits.finds_count), default=2)
    with quiet_fits():
        return FCM(distinct_rows(data.X, count)).fit(data.X).m_


def _fit(method: Method, data: Dataset, seed: int, auto_m: Callable[[], float]) -> tuple[Fit, str]:
    """The fit, and any warnings that its row has no other column for."""
    model = method.estimator(data, random_state=seed)
    if getattr(model, "m", None) == "auto":
        model.m = auto_m()
    while True:
        with quiet_fits() as caught:
            loaded, start = loaded_kernels(), time.perf_counter()
            model.fit(data.X)
            seconds = time.perf_counter() - start
        if loaded_kernels() == loaded:  # Otherwise that time included compilation.
            said = [str(one.message) for one in caught if one.category is FitWarning]
            return Fit(data, model, seconds), " ".join(said)


def _outcome(fit: Fit, metrics: tuple[str, ...]) -> dict[str, Any]:
    model = fit.model
    exact = hasattr(model, "size_miss_") and getattr(model, "exact_sizes", True)
    return {name: METRICS[name](fit) for name in (*metrics, "objective")} | {
        "m": getattr(model, "m_", None),
        "exact_sizes": exact,
        "converged": model.converged_ or getattr(model, "tol", 0) == 0,
        "merged": bool(model.merged_centers_),
    }
