"""`fuzzbench report`."""

from pathlib import Path

import click

from fuzzbench.cli import common


@click.command()
@click.argument("folder", type=common.FOLDER, metavar="DIR")
def report(folder: Path) -> None:
    """Write a study's HTML page, figures and BibTeX again, from its folder alone.

    \b
    Example:
      fuzzbench report results/table2
    """
    from fuzzbench.report.findings import Findings
    from fuzzbench.report.page import write_report

    click.echo(write_report(Findings.load(folder), folder))
