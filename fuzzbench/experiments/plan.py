"""A config expanded into datasets and methods, and checked before anything is fitted."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any

from fuzzbench import plugins
from fuzzbench.algorithms.settings import checked_param, defaults, shared_params
from fuzzbench.data.dataset import Dataset
from fuzzbench.errors import InputError, UnavailableError, unknown
from fuzzbench.experiments.config import (
    AlgorithmEntry,
    Config,
    DatasetEntry,
    TableEntry,
    find_config,
    read_config,
    with_paths,
)
from fuzzbench.experiments.imported import read_imported
from fuzzbench.registry import ALGORITHMS, METRICS
from fuzzbench.schema import Locate, PlacedError, checked, placed

MAX_METHODS, MAX_RUNS = 10_000, 1_000_000
_SIZE_PARAMS = {"sizes", "min_size", "max_size"}


@dataclass(frozen=True)
class Method:
    """An algorithm with one choice of parameters: a column of the table."""

    name: str
    algorithm: str
    params: dict[str, Any]
    published_as: str

    def takes(self, param: str) -> bool:
        return param in defaults(self.algorithm)

    @property
    def uses_class_count(self) -> bool:
        return "n_clusters" not in self.params and not ALGORITHMS[self.algorithm].traits.finds_count

    def uses_class_sizes(self, data: Dataset) -> bool:
        """Whether the sizes come from the labels, which the other methods never see."""
        as_many = self.params.get("n_clusters", len(data.classes)) == len(data.classes)
        return as_many and self.takes("sizes") and not _SIZE_PARAMS & set(self.params)

    @property
    def takes_auto_m(self) -> bool:
        """Then it gets the m that is settled for all, even if it has a default of its own."""
        return self.takes("m") and self.params.get("m", "auto") == "auto"

    def params_for(self, data: Dataset) -> dict[str, Any]:
        params: dict[str, Any] = {"n_clusters": len(data.classes)} if self.uses_class_count else {}
        params |= self.params
        if self.uses_class_sizes(data):  # As shares, if there are rows of noise too.
            total = sum(data.class_sizes)
            params["sizes"] = [n if total == len(data.X) else n / total for n in data.class_sizes]
        return params

    def estimator(self, data: Dataset) -> Any:
        return ALGORITHMS[self.algorithm](**self.params_for(data))


@dataclass(frozen=True)
class Subject:
    """A dataset in an experiment: a row of the table."""

    name: str
    entry: DatasetEntry
    data: Dataset  # If generated, the first repeat's draw.
    imported: dict[str, list[Any]] = field(default_factory=dict)  # By method, a result a repeat.

    def n_repeats(self, method: Method, config: Config) -> int:
        return min(len(self.imported.get(method.name, range(config.repeats))), config.repeats)

    @property
    def published_as(self) -> str:
        return self.entry.published_as or self.name


def seed_for(config: Config, entry: DatasetEntry, repeat: int, purpose: str) -> int:
    """A seed from what the run is, so that renaming or reordering a config changes no result.

    The method plays no part, so within a repeat all methods get the same data and starts.
    """
    origin = entry.gaussians.model_dump_json(exclude_none=True) if entry.gaussians else entry
    origin = "file" if entry.path else origin
    digest = hashlib.sha256(f"{config.seed} {origin} {repeat} {purpose}".encode()).digest()
    return int.from_bytes(digest[:4])


@dataclass(frozen=True)
class Plan:
    name: str
    config: Config
    subjects: list[Subject]
    methods: list[Method]
    not_run: dict[str, str] = field(default_factory=dict)  # By dataset, why it is not there.

    def with_tables(self, *kinds: Any) -> "Plan":
        tables = (*self.config.tables, *(TableEntry(kind=kind) for kind in kinds))
        return replace(self, config=self.config.model_copy(update={"tables": tables}))

    def without_external_data(self) -> "Plan":
        """As the reference outputs were made."""
        own = [s for s in self.subjects if not (s.entry.entry and s.entry.entry.external)]
        return replace(self, subjects=own or self.subjects)

    @property
    def n_runs(self) -> int:
        return sum(s.n_repeats(m, self.config) for s in self.subjects for m in self.methods)

    @classmethod
    def from_file(cls, name: str | Path, **overrides: Any) -> "Plan":
        path = find_config(name)
        document = read_config(path)
        given = {key: value for key, value in overrides.items() if value is not None}
        return cls.from_values(path.stem, with_paths(document) | given, document.locate)

    @classmethod
    def from_values(cls, name: str, values: Any, locate: Locate = lambda _: "") -> "Plan":
        plugins.forget()
        config = checked(Config, values, locate)
        try:
            methods = _methods(config)
            names = [entry.shown_as or str(entry) for entry in config.datasets]
            _check_distinct("datasets", names, range(len(names)))
            _check_references(config, names, methods)
            if (n_runs := len(names) * len(methods) * config.repeats) > MAX_RUNS:
                raise PlacedError(f"{n_runs:,} runs are more than the limit of {MAX_RUNS:,}")
            subjects, not_run = _subjects(config, methods, names)
        except PlacedError as error:
            raise InputError(locate(error.place) + str(error)) from None
        return cls(name, config, subjects, methods, not_run)


def _methods(config: Config) -> list[Method]:
    count = sum(math.prod(map(len, entry.grid.values())) for entry in config.algorithms)
    if count > MAX_METHODS:
        message = f"the grids make {count:,} methods; the limit is {MAX_METHODS:,}"
        raise PlacedError(message, "algorithms")
    if not count and (config.figures or {table.kind for table in config.tables} != {"datasets"}):
        raise PlacedError("algorithms is missing")
    for index, entry in enumerate(config.algorithms):
        with placed("algorithms", index):
            ALGORITHMS[entry.name]
    shared = shared_params(config.params, [entry.name for entry in config.algorithms])
    numbered = [
        (index, method)
        for index, entry in enumerate(config.algorithms)
        for method in _expand(entry, shared[entry.name], index)
    ]
    _check_distinct("algorithms", [method.name for _, method in numbered], [i for i, _ in numbered])
    return [method for _, method in numbered]


def _expand(entry: AlgorithmEntry, shared: dict[str, Any], index: int) -> Iterator[Method]:
    own = {
        key: checked_param(entry.name, key, value, "algorithms", index, "params", key)
        for key, value in entry.params.items()
    }
    axes = [
        [checked_param(entry.name, key, v, "algorithms", index, "grid", key) for v in values]
        for key, values in entry.grid.items()
    ]
    for values in product(*axes):
        point = dict(zip(entry.grid, values, strict=True))
        name = entry.shown_as or plugins.short_name(entry.name)
        if point:
            name += f" ({', '.join(f'{key}={value}' for key, value in point.items())})"
        yield Method(name, entry.name, shared | own | point, entry.published_as or name)


def _check_distinct(key: str, names: Sequence[str], indices: Sequence[int]) -> None:
    seen = set()
    for name, index in zip(names, indices, strict=True):
        if name in seen:
            message = f"two {key} are called {name!r}; in a config, give one another name with 'as'"
            raise PlacedError(message, key, index)
        seen.add(name)


def _check_references(config: Config, datasets: list[str], methods: list[Method]) -> None:
    """A misspelt name must not silently cost a cell its note or its verdict."""

    def check(kind: str, name: str | None, known: Any, *place: str | int) -> None:
        if name is not None and name not in known:
            raise PlacedError(unknown(kind, name, known), *place)

    for key in ("calibrated", "quoted", "notes"):
        for index, cells in enumerate(getattr(config, key)):
            for name in cells.datasets:
                check("dataset", name, datasets, key, index, "datasets")
            for name in cells.algorithms:
                check("algorithm", name, [m.name for m in methods], key, index, "algorithms")
    paper = config.published
    columns = [name for row in paper.results.values() for name in row]
    for index, dataset in enumerate(config.datasets):
        known = [*paper.results, *paper.datasets]
        check("published dataset", dataset.published_as, known, "datasets", index, "published_as")
    for index, algorithm in enumerate(config.algorithms):
        known, name = [*columns, *paper.ratings, *paper.growth], algorithm.published_as
        check("published algorithm", name, known, "algorithms", index, "published_as")
    for index, table in enumerate(config.tables):
        needed = {"ratings": ("accuracy",), "growth": ("runtime",)}.get(table.kind, table.join)
        needed += (table.metric,) if table.metric else ()
        if lacking := [name for name in needed if name not in config.metrics]:
            raise PlacedError(f"this table needs {lacking[0]} among the metrics", "tables", index)
        if table.kind == "ratings" and not all(d.group and d.mixture for d in config.datasets):
            raise PlacedError("ratings need generated datasets, each in a group", "tables", index)
        if table.kind == "picks" and not all("n_clusters" in m.params for m in methods):
            raise PlacedError("picks need a grid over n_clusters", "tables", index)
        if table.kind == "picks" and not any(METRICS[name].index for name in config.metrics):
            raise PlacedError("picks need a validity index among the metrics", "tables", index)
        if table.kind == "gains" and not paper.gains:
            raise PlacedError("this table needs gains among the published values", "tables", index)
    if "grid" in config.figures and [len(entry.grid) for entry in config.algorithms] != [2]:
        raise PlacedError(
            "the grid figure needs one algorithm, with two parameters' grids", "figures"
        )
    if "growth" in config.figures and "runtime" not in config.metrics:
        raise PlacedError("the growth figure needs runtime among the metrics", "figures")


def _subjects(
    config: Config, methods: list[Method], names: list[str]
) -> tuple[list[Subject], dict[str, str]]:
    subjects, not_run = [], dict[str, str]()
    for index, name in enumerate(names):
        try:
            subjects.append(_subject(config, methods, index, name))
        except PlacedError as error:
            if (
                not isinstance(error.__context__, UnavailableError)
                or len(names) == len(not_run) + 1
            ):
                raise
            not_run[name] = str(error)
    return subjects, not_run


def _subject(config: Config, methods: list[Method], index: int, name: str) -> Subject:
    entry = config.datasets[index]
    with placed("datasets", index):
        data = entry.load(seed_for(config, entry, 0, "data"))
        scores = [metric for metric in config.metrics if METRICS[metric].needs_classes]
        scores += ["a table of picks"] * any(table.kind == "picks" for table in config.tables)
        if data.y is None and methods:
            lack = f"{name} has no classes{''.join(f' ({note})' for note in data.notes[:1])}"
            if scores:
                raise InputError(f"{lack}, which {scores[0]} needs; name their column as the label")
            if any(method.uses_class_count for method in methods):
                raise InputError(f"{lack} to count; set n_clusters, or name the label column")
    imported = {}
    for method in methods:
        with placed("datasets", index, about=f"{method.name} on {name}: "):
            if method.algorithm.startswith(plugins.IMPORTED):
                if entry.mixture or entry.noise:
                    raise InputError("these rows are drawn afresh; export them, and name the file")
                place = Path(method.algorithm.removeprefix(plugins.IMPORTED)).expanduser()
                imported[method.name] = read_imported(place, name, len(data.X))
            method.estimator(data).check_params(len(data.X))
    return Subject(name, entry, data, imported)
