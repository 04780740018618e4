"""`fuzzbench list`."""

from collections.abc import Iterator
from typing import Any

import click

from fuzzbench.cli import common
from fuzzbench.registry import ALGORITHMS, METRICS

Records = Iterator[dict[str, Any]]


def _algorithms() -> Records:
    from fuzzbench.plugins import installed

    for name in ALGORITHMS.targets | installed():
        method = ALGORITHMS[name]
        yield {
            "name": name,
            "class": method.__name__,
            "formulas": method.traits.formulas,
            "source": method.traits.source,
            "minimises": method.traits.objective,
        }


def _datasets() -> Records:
    from fuzzbench.data.catalogue import entries
    from fuzzbench.data.sources import Source

    for name, entry in entries().items():
        sizes: Any = None, None, None
        if not entry.external:
            data = Source(name=name).load(keep_gaps=True)
            sizes = len(data.X), len(data.features), len(data.classes)
        facts = dict(zip(("rows", "features", "classes"), sizes, strict=True))
        yield {"name": name, **facts, "title": entry.title}


def _suites() -> Records:
    from fuzzbench.data.catalogue import suites

    for name, members in suites().items():
        yield {"name": f"suite:{name}", "datasets": ", ".join(members)}


def _metrics() -> Records:
    for name in METRICS.targets:
        aliases = ", ".join(alias for alias, meant in METRICS.aliases.items() if meant == name)
        metric = METRICS[name]
        yield {"name": name, "also": aliases, "better": metric.better, "is": metric.definition}


def _configs() -> Records:
    from fuzzbench.experiments.config import bundled_configs, read_config

    for name, path in bundled_configs().items():
        values = read_config(path).values()
        yield {"name": name, "paper": values.get("paper"), "title": values["title"]}


LISTS = {
    "algorithms": _algorithms,
    "datasets": _datasets,
    "suites": _suites,
    "metrics": _metrics,
    "configs": _configs,
}


@click.command("list")
@click.argument("kind", type=click.Choice(list(LISTS), case_sensitive=False))
@common.format_option
def list_(kind: str, format: str) -> None:
    """List what fuzzbench knows by name.

    \b
    Example:
      fuzzbench list datasets --format csv
    """
    from fuzzbench.report.table import Table

    common.show([Table.plain(kind, list(LISTS[kind]()))], format)
