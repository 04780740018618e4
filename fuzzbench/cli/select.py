"""`fuzzbench select`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion, table_options


def _counts(_context: Any, _option: Any, given: str) -> range | list[int]:
    counts: range | list[int] = []
    if span := re.fullmatch(r"([0-9]{1,9})(?:\.\.|-|:)([0-9]{1,9})", given):
        counts = range(int(span[1]), int(span[2]) + 1)
    elif re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9})*", given):
        counts = sorted(set(map(int, given.split(","))))
    if not counts or counts[0] < 2:
        raise click.BadParameter(f"{given!r} should be counts from 2, such as 2..10 or 3,5,8")
    return counts


@click.command()
@click.argument("dataset", shell_complete=completion.datasets)
@click.option(
    "-c", "--clusters", default="2..10", show_default=True, callback=_counts, metavar="A..B",
    help="The counts to try.",
)  # fmt: skip
@click.option("--fuzzifier", is_flag=True, help="Also advise on m, at the recommended count.")
@click.option(
    "--algo",
    default="fcm",
    show_default=True,
    metavar="A",
    shell_complete=completion.algorithms,
    help="The algorithm.",
)
@common.scale_option
@common.set_option
@common.seed_option
@click.option("--plot", type=table_options.FILE, help="Draw each index: .png, .pdf or .svg.")
@common.format_option
@table_options.selection
@table_options.reading
def select(
    dataset: str, clusters: list[int], fuzzifier: bool, algo: str, scale: Any,
    params: dict[str, Any], seed: int | None, plot: Path | None, format: str, **options: Any,
) -> None:  # fmt: skip
    """Choose the number of clusters, and the fuzzifier m.

    \b
    Example:
      fuzzbench select customers.csv --clusters 2..8 --fuzzifier --plot counts.png
    """
    from fuzzbench.algorithms.settings import shared_params
    from fuzzbench.analysis.fuzzifier import advise
    from fuzzbench.cli.delivery import Targets
    from fuzzbench.cli.progress import progress
    from fuzzbench.clustering.request import check_job_size
    from fuzzbench.clustering.sweep import sweep
    from fuzzbench.data.scaling import Scaling
    from fuzzbench.data.sources import source_of
    from fuzzbench.registry import ALGORITHMS
    from fuzzbench.report import selection
    from fuzzbench.report.description import account

    Targets(None, plot=plot).check(dataset)
    algo, seed = ALGORITHMS.canonical(algo), seed or 0
    params = shared_params(params, [algo])[algo] | {"random_state": seed}
    prepared = source_of(dataset, **table_options.given(options)).prepare(seed)
    data = replace(prepared.data, X=Scaling.of(prepared.data.X, scale).apply(prepared.data.X))
    check_job_size(len(data.X), min(clusters[-1], len(data.X)))
    with progress("select", len(clusters)) as on_fit:
        found = sweep(data, clusters, algo, params, resample=True, on_fit=on_fit)
        advice = advise(data, found.choice or found.counts[0], seed) if fuzzifier else None
    tables = [selection.counts_table(found, scale, account(prepared))]
    if advice:
        tables.insert(0 if format == "csv" else 1, selection.fuzzifier_table(advice, len(data.X)))
    if plot:
        selection.plot_selection(found, advice, plot)
    common.show(tables, format)
