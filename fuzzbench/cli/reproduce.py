"""`fuzzbench reproduce`."""

import sys
from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion
from fuzzbench.errors import InputError, unknown


@click.command()
@click.argument("papers", nargs=-1, metavar="[PAPER]...", shell_complete=completion.papers)
@click.option(
    "--out", type=common.FOLDER, default="results", help="Where each config gets its folder."
)
@common.check_option
@common.execution_options
def reproduce(papers: tuple[str, ...], out: Path, check: bool, how: dict[str, Any]) -> None:
    """Run the bundled configs of some papers, or of all.

    `fuzzbench list configs` shows the papers' names.

    \b
    Example:
      fuzzbench reproduce dfcm --check
    """
    from fuzzbench.cli.study import carry_out
    from fuzzbench.experiments.config import bundled_papers
    from fuzzbench.experiments.plan import Plan
    from fuzzbench.report.page import write_index
    from fuzzbench.report.scorecard import scorecard

    by_paper = bundled_papers()
    for paper in papers:
        if paper.lower() not in by_paper:
            raise InputError(unknown("paper", paper, by_paper))
    passed: list[bool] = []
    chosen = dict.fromkeys(map(str.lower, papers or by_paper))
    for paper in chosen:
        for path in by_paper[paper]:
            click.echo("\n" * 2 * bool(passed), nl=False)
            passed.append(carry_out(Plan.from_file(path), how, out / path.stem, check=check))
    names = {paper: [path.stem for path in paths] for paper, paths in by_paper.items()}
    click.echo("\n")
    common.show([table for paper in chosen for table in scorecard(paper, names[paper], out)])
    common.say(f"The index of the papers is {write_index(names, out)}")
    if not all(passed):
        sys.exit(1)
