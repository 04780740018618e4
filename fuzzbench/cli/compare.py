"""`fuzzbench compare`."""

import sys
from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion, table_options


@click.command()
@click.argument(
    "datasets", nargs=-1, required=True, metavar="DATASET...", shell_complete=completion.datasets
)
@click.option(
    "--algos",
    required=True,
    multiple=True,
    metavar="A,B,...",
    shell_complete=completion.algorithms,
    callback=common.comma_list,
    help="Names from `fuzzbench list algorithms`, FILE.py:Class, module:Class or imported:PATH.",
)
@common.set_option
@common.scale_option
@click.option(
    "--metrics",
    default=["accuracy,sum,ri,ari,nmi,f_measure,runtime"],
    multiple=True,
    metavar="M,...",
    shell_complete=completion.metrics,
    callback=common.comma_list,
    help="Names from `fuzzbench list metrics`.",
)
@common.repeats_option
@common.seed_option
@table_options.selection
@click.option("--out", type=common.FOLDER, help="Save the report, the tables and each run here.")
@common.format_option
@common.timeout_option
@table_options.reading
@common.execution_options
def compare(
    datasets: tuple[str, ...],
    algos: list[str],
    out: Path | None,
    format: str,
    how: dict[str, Any],
    **settings: Any,
) -> None:
    """Compare algorithms on datasets, without writing a config.

    A DATASET is a file, a name from `fuzzbench list datasets`, suite:NAME, or uci:ID.

    \b
    Example:
      fuzzbench compare --algos fcm,pcm,cfcm,dfcm --set m=1.5 iris seeds
      fuzzbench compare --algos mine.py:MyMethod,fcm,gk suite:classic --jobs 2 --out study
    """
    from fuzzbench.cli.study import carry_out
    from fuzzbench.data.sources import Source, origin_of
    from fuzzbench.experiments.plan import Plan

    settings = table_options.given(settings)
    options = {key: settings.pop(key) for key in Source.model_fields if key in settings}
    config = {
        "title": "",
        "datasets": [origin_of(name) | options for name in datasets],
        "algorithms": algos,
        "tables": [{"kind": "results", "algorithms": "down"}],
    } | settings
    plan = Plan.from_values("compare", config)
    if len(plan.subjects) > 1 and len(plan.methods) > 1:
        plan = plan.with_tables("ranks", "pairs")
    if not carry_out(plan, how, out, format):
        sys.exit(1)
