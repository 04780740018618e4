"""A config expanded into datasets and methods, and checked before anything is fitted."""

import hashlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fuzzbench import plugins
from fuzzbench.data.dataset import Dataset
from fuzzbench.errors import InputError, UnavailableError
from fuzzbench.experiments.config import (
    Config,
    DatasetEntry,
    TableEntry,
    find_config,
    read_config,
    with_paths,
)
from fuzzbench.experiments.imported import read_imported
from fuzzbench.experiments.methods import Method, check_distinct, methods_of
from fuzzbench.experiments.references import check_references
from fuzzbench.registry import METRICS
from fuzzbench.schema import Locate, PlacedError, checked, placed

MAX_RUNS = 1_000_000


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

    def with_tables(self, *kinds: Any) -> Plan:
        tables = (*self.config.tables, *(TableEntry(kind=kind) for kind in kinds))
        return replace(self, config=self.config.model_copy(update={"tables": tables}))

    def without_external_data(self) -> Plan:
        """As the reference outputs were made."""
        own = [s for s in self.subjects if not (s.entry.entry and s.entry.entry.external)]
        return replace(self, subjects=own or self.subjects)

    @property
    def n_runs(self) -> int:
        return sum(s.n_repeats(m, self.config) for s in self.subjects for m in self.methods)

    @classmethod
    def from_file(cls, name: str | Path, **overrides: Any) -> Plan:
        path = find_config(name)
        document = read_config(path)
        given = {key: value for key, value in overrides.items() if value is not None}
        return cls.from_values(path.stem, with_paths(document) | given, document.locate)

    @classmethod
    def from_values(cls, name: str, values: Any, locate: Locate = lambda _: "") -> Plan:
        plugins.forget()
        config = checked(Config, values, locate)
        try:
            methods = methods_of(config)
            names = [entry.shown_as or str(entry) for entry in config.datasets]
            check_distinct("datasets", names, range(len(names)))
            check_references(config, names, methods)
            if (n_runs := len(names) * len(methods) * config.repeats) > MAX_RUNS:
                raise PlacedError(f"{n_runs:,} runs are more than the limit of {MAX_RUNS:,}")
            subjects, not_run = _subjects(config, methods, names)
        except PlacedError as error:
            raise InputError(locate(error.place) + str(error)) from None
        return cls(name, config, subjects, methods, not_run)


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
