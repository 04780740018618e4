"""The schema of a config, and how one is found and read."""

from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)
from yaml import ScalarNode

from fuzzbench import plugins
from fuzzbench.data.catalogue import suites
from fuzzbench.data.scaling import Scale
from fuzzbench.data.sources import Source, origin_of
from fuzzbench.errors import InputError, unknown
from fuzzbench.experiments.document import Document, keep_digits
from fuzzbench.experiments.published import MetricName, MetricNames, Published
from fuzzbench.registry import ALGORITHMS, METRICS
from fuzzbench.schema import Names, PlacedError, Strict, listed
from fuzzbench.storage import BUNDLED

_MAX_EXTENDS = 10


def _named(key: str) -> BeforeValidator:
    """Let text alone stand for an entry with just that key."""
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str) else given)


def _without_suites(given: Any) -> list[Any]:
    """Put each suite's datasets in its place, with any other keys that it was given."""
    entries = []
    for index, entry in enumerate(listed(given)):
        fields = {"name": entry} if isinstance(entry, str) else entry
        name = str(fields.get("name")) if isinstance(fields, dict) else ""
        if not name.lower().startswith("suite:"):
            entries.append(entry)
        elif (suite := name[6:].lower()) not in suites():
            raise PlacedError(unknown("suite", suite, suites()), index)
        else:
            entries += [fields | {"name": member} for member in suites()[suite]]
    return entries


class DatasetEntry(Source):
    shown_as: str | None = Field(None, alias="as")
    published_as: str | None = None
    group: str | None = None
    noise: float = Field(0.0, ge=0, le=10)


class AlgorithmEntry(Strict):
    name: Annotated[str, AfterValidator(ALGORITHMS.canonical)]
    params: dict[str, Any] = {}
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}
    shown_as: str | None = Field(None, alias="as")
    published_as: str | None = None


class Cells(Strict):
    """Some cells of the results. A list that is left out means all."""

    datasets: Names = ()
    algorithms: Names = ()
    metrics: MetricNames = ()

    def include(self, *cell: str) -> bool:
        """A cell is a dataset, an algorithm and a metric."""
        lists = self.datasets, self.algorithms, self.metrics
        return all(not names or name in names for name, names in zip(cell, lists, strict=True))


class Note(Cells):
    text: str


class Claim(Strict):
    """`that` method `beats` some others, or `reaches` a value, `on` so many of the datasets."""

    text: str
    that: str
    beats: Names = ()
    reaches: Decimal | None = None
    metric: MetricName = "accuracy"
    on: Literal["all", "most", "average"] | PositiveInt = "all"
    datasets: Names = ()

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.beats) == (self.reaches is not None):
            raise ValueError("a claim needs exactly one of beats and reaches")
        if self.reaches and self.reaches > 1 and METRICS[self.metric].percent:
            raise PlacedError(f"{self.reaches} is above 1; write it as a fraction", "reaches")
        return self


class TableEntry(Strict):
    kind: Literal[
        "results",
        "datasets",
        "ratings",
        "growth",
        "picks",
        "gains",
        "ranks",
        "pairs",
        "intervals",
        "best",
        "claims",
    ]
    algorithms: Literal["across", "down"] = "across"
    join: MetricNames = ()  # Metrics that share a column, as in 88.0/0.133.
    metric: MetricName | None = None  # For the statistics; by default the config's first.


Many = BeforeValidator(listed)


class Config(Strict):
    title: str = "Results"
    paper: str | None = None
    datasets: Annotated[
        tuple[DatasetEntry, ...], BeforeValidator(_without_suites), Field(min_length=1)
    ]
    scale: Scale = "minmax"
    params: dict[str, Any] = {}
    algorithms: Annotated[tuple[Annotated[AlgorithmEntry, _named("name")], ...], Many] = ()
    metrics: Annotated[MetricNames, Field(min_length=1)] = ("accuracy", "ari", "nmi", "runtime")
    repeats: PositiveInt = 10
    seed: NonNegativeInt = 0
    timeout: PositiveFloat | None = None
    published: Published = Published()
    calibrated: Annotated[tuple[Cells, ...], Many] = ()
    quoted: Annotated[tuple[Cells, ...], Many] = ()
    claims: Annotated[tuple[Claim, ...], Many] = ()
    notes: Annotated[tuple[Annotated[Note, _named("text")], ...], Many] = ()
    tables: Annotated[tuple[Annotated[TableEntry, _named("kind")], ...], Many] = (
        TableEntry(kind="results"),
    )
    figures: Annotated[tuple[Literal["centers", "convergence", "growth", "grid"], ...], Many] = ()


def bundled_configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted((BUNDLED / "configs").glob("*.yaml"))}


def bundled_papers() -> dict[str, list[Path]]:
    papers: dict[str, list[Path]] = {}
    for path in bundled_configs().values():
        if paper := read_config(path).values().get("paper"):
            papers.setdefault(paper, []).append(path)
    return papers


def find_config(name: str | Path) -> Path:
    """A file at this path or, failing that, the bundled config of this name."""
    path, bundled = Path(name).expanduser(), bundled_configs()
    if path.is_file():
        return path
    if path.parent in (Path(), Path("configs")) and path.suffix in ("", ".yaml"):
        if path.stem in bundled:
            return bundled[path.stem]
        if not path.suffix or path.parent.name:
            raise InputError(unknown("config", path.stem, bundled))
    raise InputError(f"there is no config file {path}")


def with_paths(document: Document) -> dict[str, Any]:
    """A config's values, with each path made relative to the file that names it."""
    values = document.values()
    entries = list(listed(values.get("datasets")))
    for index, entry in enumerate(entries):
        folder = document.beside(("datasets", index), "")
        entry = origin_of(entry, folder) if isinstance(entry, str) else entry
        if isinstance(entry, dict) and isinstance(path := entry.get("path"), str) and path != "-":
            entry = {"as": path, **entry, "path": str(document.beside(("datasets", index), path))}
        entries[index] = entry
    methods = list(listed(values.get("algorithms")))
    for index, method in enumerate(methods):
        method = {"name": method} if isinstance(method, str) else method
        if isinstance(method, dict) and isinstance(name := method.get("name"), str):
            beside = partial(document.beside, ("algorithms", index))
            methods[index] = method | {"name": plugins.relocated(name, beside)}
    found = {"datasets": entries, "algorithms": methods}
    return values | {key: value for key, value in found.items() if values.get(key)}


def read_config(path: Path, depth: int = 0) -> Document:
    """The config with the one that it extends, and its published values, read into it."""
    document = Document.read(path)

    def named_file(key: str) -> Path | None:
        node = document.node(key)
        if not isinstance(node, ScalarNode) or node.tag.endswith("null"):
            return None
        beside = document.beside((key,), node.value)
        for file in (beside, BUNDLED / "configs" / node.value, bundled_configs().get(node.value)):
            if file and file.is_file() and file.resolve() != path.resolve():
                return file
        raise InputError(f"{document.locate((key,))}there is no other file {beside}")

    if published := named_file("published"):
        document = document.replacing("published", Document.read(published).root)
    for values in filter(None, map(document.node, ("published", "claims"))):
        keep_digits(values)
    if base := named_file("extends"):
        if depth == _MAX_EXTENDS:
            raise InputError(f"{document.locate(('extends',))}these configs extend one another")
        document = document.replacing("extends", None).over(read_config(base, depth + 1))
    return document
