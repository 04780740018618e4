"""Checks that the parts of a config agree with one another."""

from typing import Any

from fuzzbench.errors import unknown
from fuzzbench.experiments.config import Config
from fuzzbench.experiments.methods import Method
from fuzzbench.registry import METRICS
from fuzzbench.schema import PlacedError


def check_references(config: Config, datasets: list[str], methods: list[Method]) -> None:
    """A misspelt name must not silently cost a cell its note or its verdict."""
    for key in ("calibrated", "quoted", "notes"):
        for index, cells in enumerate(getattr(config, key)):
            for name in cells.datasets:
                _check("dataset", name, datasets, key, index, "datasets")
            for name in cells.algorithms:
                _check("algorithm", name, [m.name for m in methods], key, index, "algorithms")
    paper = config.published
    columns = [name for row in paper.results.values() for name in row]
    for index, dataset in enumerate(config.datasets):
        known = [*paper.results, *paper.datasets]
        _check("published dataset", dataset.published_as, known, "datasets", index, "published_as")
    for index, algorithm in enumerate(config.algorithms):
        known, name = [*columns, *paper.ratings, *paper.growth], algorithm.published_as
        _check("published algorithm", name, known, "algorithms", index, "published_as")
    _check_claims(config, datasets, [*columns, *(n for m in methods for n in (m.name, m.family))])
    _check_layouts(config, methods)


def _check(kind: str, name: str | None, known: Any, *place: str | int) -> None:
    if name is not None and name not in known:
        raise PlacedError(unknown(kind, name, known), *place)


def _check_claims(config: Config, datasets: list[str], algorithms: list[str]) -> None:
    for index, claim in enumerate(config.claims):
        _check("algorithm", claim.that, algorithms, "claims", index, "that")
        for name in claim.beats:
            _check("algorithm", name, algorithms, "claims", index, "beats")
        for name in claim.datasets:
            _check("dataset", name, [*datasets, *config.published.results], "claims", index)
        if isinstance(claim.on, int) and claim.on > (count := len(claim.datasets or datasets)):
            raise PlacedError(f"there are only {count} datasets", "claims", index, "on")


def _check_layouts(config: Config, methods: list[Method]) -> None:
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
        if table.kind == "claims" and not config.claims:
            raise PlacedError("this table needs claims", "tables", index)
        if table.kind == "gains" and not config.published.gains:
            raise PlacedError("this table needs gains among the published values", "tables", index)
    if "grid" in config.figures and [len(entry.grid) for entry in config.algorithms] != [2]:
        raise PlacedError(
            "the grid figure needs one algorithm, with two parameters' grids", "figures"
        )
    if "growth" in config.figures and "runtime" not in config.metrics:
        raise PlacedError("the growth figure needs runtime among the metrics", "figures")
