"""Carrying out a plan."""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.scaling import Scaling
from fuzzbench.errors import MergedCentersWarning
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
        fuzzifiers: dict[int, float] = {}
        for repeat, data in enumerate(_draws(plan, subject)):
            seed = seed_for(config, subject.entry, repeat, "start")
            for method in plan.methods:
                on_run(f"{method.name} on {subject.name}")
                row = {"dataset": subject.name, "algorithm": method.name, "repeat": repeat}
                row |= {"seed": seed, "given_sizes": method.uses_class_sizes(data), "error": ""}
                try:
                    fit = _fit(method, data, seed, fuzzifiers)
                except (ValueError, ArithmeticError, MemoryError) as error:
                    row["error"] = str(error) or type(error).__name__
                else:
                    row |= _outcome(fit, config.metrics)
                    if config.figures and repeat == 0:
                        examples[subject.name, method.name] = fit
                rows.append(row)
    measured = dict.fromkeys([*config.metrics, "objective"])
    facts = ["m", "given_sizes", "exact_sizes", "converged", "merged", "error"]
    columns = ["dataset", "algorithm", "repeat", "seed", *measured, *facts]
    return Study(plan, pd.DataFrame(rows, columns=columns), examples)


def raw_draws(plan: Plan, subject: Subject) -> Iterator[Dataset]:
    """The unscaled data of each repeat. A generated dataset is drawn afresh for each."""
    for repeat in range(plan.config.repeats):
        fresh = repeat > 0 and subject.entry.mixture
        seed = seed_for(plan.config, subject.entry, repeat, "data")
        yield subject.entry.load(seed) if fresh else subject.data


def _draws(plan: Plan, subject: Subject) -> Iterator[Dataset]:
    last = None
    for raw in raw_draws(plan, subject):
        if raw is not last:
            last, scaled = raw, replace(raw, X=Scaling.of(raw.X, plan.config.scale).apply(raw.X))
        yield scaled


@contextmanager
def _without_fit_warnings() -> Iterator[None]:
    """The runs record what these would say."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", MergedCentersWarning)
        yield


def _fit(method: Method, data: Dataset, seed: int, fuzzifiers: dict[int, float]) -> Fit:
    """`fuzzifiers` holds what m="auto" came to on this dataset, by cluster count."""
    model = method.estimator(data, random_state=seed)
    with _without_fit_warnings():
        if getattr(model, "m", None) == "auto":
            if model.n_clusters not in fuzzifiers:
                fuzzifiers[model.n_clusters] = FCM(model.n_clusters).fit(data.X).m_
            model.m = fuzzifiers[model.n_clusters]
        while True:
            loaded, start = loaded_kernels(), time.perf_counter()
            model.fit(data.X)
            seconds = time.perf_counter() - start
            if loaded_kernels() == loaded:  # Otherwise that time included compilation.
                return Fit(data, model, seconds)


def _outcome(fit: Fit, metrics: tuple[str, ...]) -> dict[str, Any]:
    model = fit.model
    exact = hasattr(model, "size_miss_") and getattr(model, "exact_sizes", True)
    return {name: METRICS[name].measure(fit) for name in (*metrics, "objective")} | {
        "m": getattr(model, "m_", None),
        "exact_sizes": exact,
        "converged": model.converged_ or model.tol == 0,
        "merged": bool(model.merged_centers_),
    }
