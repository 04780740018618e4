"""`fuzzbench data`."""

import click

from fuzzbench.cli import common


@click.group()
def data() -> None:
    """Look at datasets."""


@data.command()
@click.argument("dataset")
@click.option("--label", metavar="COL", help="The column of true classes.")
@common.format_option
def show(dataset: str, label: str | None, format: str) -> None:
    """Describe a dataset: its origin, classes and columns.

    \b
    Example:
      fuzzbench data show wholesale
    """
    from fuzzbench.data.sources import Source
    from fuzzbench.report.description import describe
    from fuzzbench.schema import checked

    source = checked(Source, {"name": dataset} | ({"label": label} if label else {}))
    common.show([describe(source)], format)
