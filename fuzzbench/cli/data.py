"""`fuzzbench data`."""

from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion, table_options


@click.group()
def data() -> None:
    """Look at, download and export datasets.

    \b
    Example:
      fuzzbench data show customers.csv
    """


@data.command()
@click.argument("dataset", shell_complete=completion.datasets)
@table_options.selection
@common.format_option
@table_options.reading
def show(dataset: str, format: str, **options: Any) -> None:
    """Describe a dataset: its origin, classes and columns, and what would be clustered.

    \b
    Example:
      fuzzbench data show wholesale
    """
    from fuzzbench.data.sources import source_of
    from fuzzbench.report.description import describe

    common.show([describe(source_of(dataset, **table_options.given(options)))], format)


@data.command()
@click.argument("datasets", nargs=-1, required=True, metavar="uci:ID...")
@click.option("--refresh", is_flag=True, help="Download again, even if there is a copy.")
def fetch(datasets: tuple[str, ...], refresh: bool) -> None:
    """Download UCI datasets into the cache, to use them offline later.

    \b
    Example:
      fuzzbench data fetch uci:53 uci:236
    """
    from fuzzbench.data import uci
    from fuzzbench.data.sources import source_of

    for source in [source_of(f"uci:{name}" if name.isdecimal() else name) for name in datasets]:
        if source.uci:
            download = uci.fetch(source.uci, refresh=refresh, must_keep=True)
            click.echo(f"{source}: {download.title}, in {uci.cache_path(source.uci)}")
        else:
            click.echo(f"{source}: {len(source.table()):,} rows, and nothing to download")


@data.command()
@click.argument("dataset", shell_complete=completion.datasets)
@table_options.out_option
@common.seed_option
@table_options.reading
def export(dataset: str, out: Path | None, seed: int | None, **options: Any) -> None:
    """Write a dataset as a plain table with one header row. Without --out, it is printed as CSV.

    \b
    Example:
      fuzzbench data export set1 --seed 3 --out set1.xlsx
    """
    from fuzzbench.cli.delivery import STANDARD_OUTPUT, Targets, send_rows
    from fuzzbench.data.sources import source_of

    Targets(out).check(dataset)
    source = source_of(dataset, **table_options.given(options))
    send_rows(source.output(seed or 0), out or STANDARD_OUTPUT)
