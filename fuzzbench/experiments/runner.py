"""Carrying out a plan: each run comes from the store, or is performed and put there."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import PositiveInt

from fuzzbench import plugins
from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.settings import quiet_fits
from fuzzbench.clustering.sweep import distinct_rows
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.scaling import Scaling
from fuzzbench.experiments import workers
from fuzzbench.experiments.methods import Method
from fuzzbench.experiments.outcome import as_model
from fuzzbench.experiments.plan import Plan, Subject, seed_for
from fuzzbench.experiments.store import Store, code_digest, digest
from fuzzbench.experiments.task import Result, Task, perform, scores_of
from fuzzbench.kernels.threads import available_cores
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import ALGORITHMS
from fuzzbench.schema import Strict, checked

_FACTS = ("m", "exact_sizes", "converged", "merged", "warning", "seconds", "contended")
_MAX_HISTORY = 1000


class Execution(Strict):
    """How a plan is carried out. None of it changes a score."""

    jobs: PositiveInt = 1
    scheduler: str | None = None
    fresh: bool = False
    store: Path | None = None


@dataclass
class Study:
    """A plan and what came of it. `runs` has a row for each run, even one that failed."""

    plan: Plan
    runs: pd.DataFrame
    # By dataset and method, the first repeat. Kept only if the config has figures.
    examples: dict[tuple[str, str], Fit] = field(default_factory=dict)
    histories: dict[str, dict[str, list[float]]] = field(default_factory=dict)

    @property
    def failures(self) -> pd.DataFrame:
        return self.runs[self.runs["error"] != ""]


def run(
    config: str | Path, *, repeats: int | None = None, seed: int | None = None, **options: Any
) -> pd.DataFrame:
    """Run a config, given as a path or a bundled name, and return a row for each run.

    The options are `jobs`, `scheduler`, `fresh` and `store`, as on the command line.
    """
    plan = Plan.from_file(config, repeats=repeats, seed=seed)
    return execute(plan, checked(Execution, options)).runs


@dataclass(frozen=True)
class _Run:
    row: dict[str, Any]
    task: Task
    key: str


def execute(
    plan: Plan, how: Execution | None = None, on_run: Callable[[str], None] = lambda _: None
) -> Study:
    """`on_run` is told of each run as it starts."""
    with ExitStack() as stack:
        runner = _Runner(plan, how or Execution(), stack)
        for one in runner.runs():
            on_run(f"{one.row['algorithm']} on {one.row['dataset']}")
            runner.take(one)
        runner.collect(leaving=0)
    measured = dict.fromkeys([*plan.config.metrics, "objective"])
    columns = ["dataset", "algorithm", "repeat", "seed", *measured, "given_sizes", *_FACTS]
    runs = pd.DataFrame(runner.rows, columns=[*columns, "reused", "error"])
    return Study(plan, runs, runner.examples, runner.histories)


class _Runner:
    def __init__(self, plan: Plan, how: Execution, stack: ExitStack) -> None:
        self.plan, self.how, self.stack = plan, how, stack
        self.store = stack.enter_context(closing(Store(how.store)))
        self.rows: list[dict[str, Any]] = []
        self.examples: dict[tuple[str, str], Fit] = {}
        self.histories: dict[str, dict[str, list[float]]] = {}
        self.waiting: dict[Any, _Run] = {}
        self.algorithms = list(dict.fromkeys(method.algorithm for method in plan.methods))
        self.identities = {name: _identity(name) for name in self.algorithms}
        self.contended = how.jobs > 1 or bool(how.scheduler)
        self._pool = cache(self._start_pool)

    def runs(self) -> Iterator[_Run]:
        plan, config = self.plan, self.plan.config
        for subject in plan.subjects if plan.methods else ():
            auto_m = None
            for repeat, (data, checksum) in enumerate(_draws(plan, subject)):
                seed = seed_for(config, subject.entry, repeat, "start")
                auto_m = auto_m or cache(partial(self._auto_m, data, checksum))
                for method in (m for m in plan.methods if repeat < subject.n_repeats(m, config)):
                    params = method.params_for(data) | {"random_state": seed}
                    params |= {"m": auto_m()} if method.takes_auto_m else {}
                    if method.name in subject.imported:
                        params = {"values": subject.imported[method.name][repeat]}
                    key = digest(checksum, self.identities[method.algorithm], params)
                    row = {"dataset": subject.name, "algorithm": method.name, "repeat": repeat}
                    row |= {"seed": seed, "given_sizes": method.uses_class_sizes(data)}
                    task = Task(
                        method.algorithm, self._threads(method) | params, data, config.metrics
                    )
                    yield _Run(row, task, key)

    def _threads(self, method: Method) -> dict[str, int]:
        each = 1 if self.how.scheduler else max(available_cores() // self.how.jobs, 1)
        return {"n_threads": each} if self.contended and method.takes("n_threads") else {}

    def _auto_m(self, data: Dataset, checksum: str) -> float:
        """Once for all the methods, at the most clusters that any of them is asked for."""
        counted = (m for m in self.plan.methods if not ALGORITHMS[m.algorithm].traits.finds_count)
        count = max((method.params_for(data)["n_clusters"] for method in counted), default=2)
        key = digest(checksum, _identity("fcm"), "auto m", count)
        if self.how.fresh or (m := self.store.facts(key)) is None:
            with quiet_fits():
                m = FCM(distinct_rows(data.X, count), accelerate=False).fit(data.X).m_
            self.store.put(key, m)
        return m

    def take(self, one: _Run) -> None:
        self.rows.append(one.row)
        if not self.how.fresh and (facts := self.store.facts(one.key)):
            self._reuse(one, facts)
            return
        timeout, name = self.plan.config.timeout, one.task.algorithm
        # Other people's code may crash or hang, so it gets a process of its own.
        foreign = name not in ALGORITHMS.targets and not name.startswith(plugins.IMPORTED)
        if self.contended or timeout or foreign:
            self.waiting[self._pool()(one.task)] = one
        else:
            self._record(one, perform(one.task))
        # One job at a time keeps its times free of contention.
        self.collect(leaving=256 if self.how.scheduler else 8 * self.how.jobs * self.contended)

    def _start_pool(self) -> workers.Submit:
        how, timeout = self.how, self.plan.config.timeout
        if how.scheduler:
            return self.stack.enter_context(
                workers.dask_pool(how.scheduler, self.algorithms, timeout)
            )
        return self.stack.enter_context(workers.local_pool(how.jobs, self.algorithms, timeout))

    def collect(self, leaving: int) -> None:
        while self.waiting and (
            done := workers.finished(self.waiting, len(self.waiting) > leaving)
        ):
            for future in done:
                result = workers.result_of(future, self.plan.config.timeout)
                self._record(self.waiting.pop(future), result)

    def _record(self, one: _Run, result: Result) -> None:
        if result.error:
            one.row["error"] = result.error
            return
        facts = result.facts | {"contended": self.contended, "scored_by": code_digest("metrics")}
        self.store.put(one.key, facts, result.arrays)
        self._fill(one, facts, lambda: result.arrays, reused=False)

    def _reuse(self, one: _Run, facts: dict[str, Any]) -> None:
        arrays = partial(self.store.arrays, one.key)
        known = facts["scores"] if facts["scored_by"] == code_digest("metrics") else {}
        if lacking := tuple(name for name in one.task.metrics if name not in known):
            fit = Fit(one.task.data, as_model(facts, arrays()), facts["seconds"])
            facts |= {
                "scores": known | scores_of(fit, lacking),
                "scored_by": code_digest("metrics"),
            }
            self.store.put(one.key, facts)
        self._fill(one, facts, arrays, reused=True)

    def _fill(
        self, one: _Run, facts: dict[str, Any], arrays: Callable[[], bytes], reused: bool
    ) -> None:
        row = one.row
        row |= {name: facts[name] for name in ("objective", *_FACTS)}
        row |= facts["scores"] | {"reused": reused, "error": ""}
        if row["repeat"] == 0:
            model = as_model(facts, arrays())
            if len(history := model.objective_history_[:_MAX_HISTORY]):
                self.histories.setdefault(row["dataset"], {})[row["algorithm"]] = history.tolist()
            if self.plan.config.figures:
                fit = Fit(one.task.data, model, facts["seconds"])
                self.examples[row["dataset"], row["algorithm"]] = fit


def _identity(algorithm: str) -> str:
    """It changes with any code that a fit of this algorithm runs."""
    ours = code_digest(
        "kernels", "algorithms", *["metrics"] * ALGORITHMS[algorithm].traits.finds_count
    )
    if algorithm in ALGORITHMS.targets:
        return digest(ours, algorithm)
    if algorithm.startswith(plugins.IMPORTED):
        return digest(ours, plugins.IMPORTED)
    return digest(ours, plugins.fingerprint(algorithm), plugins.short_name(algorithm))


def raw_draws(plan: Plan, subject: Subject) -> Iterator[Dataset]:
    """The unscaled data of each repeat. A generated dataset is drawn afresh for each."""
    for repeat in range(plan.config.repeats):
        fresh = repeat > 0 and subject.entry.mixture
        seed = seed_for(plan.config, subject.entry, repeat, "data")
        data = subject.entry.load(seed) if fresh else subject.data
        yield data.with_noise(subject.entry.noise, seed) if subject.entry.noise else data


def _draws(plan: Plan, subject: Subject) -> Iterator[tuple[Dataset, str]]:
    """The scaled data of each repeat, with their checksum."""
    last = None
    for raw in raw_draws(plan, subject):
        if raw is not last:
            last, scaled = raw, replace(raw, X=Scaling.of(raw.X, plan.config.scale).apply(raw.X))
            checksum = scaled.checksum
        yield scaled, checksum
