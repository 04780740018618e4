"""The options of the commands that read a user's table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from fuzzbench.cli.common import comma_list

FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
type Decorator = Callable[[Any], Any]


def _all_of(*options: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _list(*names: str, metavar: str, help: str) -> Decorator:
    return click.option(*names, multiple=True, metavar=metavar, callback=comma_list, help=help)


reading = _all_of(
    click.option("--sep", metavar="CHAR", help="The separator: a character, tab or space."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option("--encoding", metavar="NAME", help="Such as utf-8, cp1252 or shift_jis."),
    click.option(
        "--skip", type=click.IntRange(min=0), metavar="N", help="Lines to skip at the top."
    ),
    click.option("--header/--no-header", default=None, help="Whether a row names the columns."),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, or a .mat file's variable."),
)
gaps = _all_of(
    click.option(
        "--missing",
        type=click.Choice(["drop", "mean", "median"], case_sensitive=False),
        help="What to do with missing values, which otherwise stop the run.",
    ),
    click.option(
        "--keep-totals", is_flag=True, default=None, help="Cluster rows that look like totals too."
    ),
)
selection = _all_of(
    _list(
        "--columns", metavar="COL,...", help="Cluster just these: names, numbers from 1, or 2-5."
    ),
    _list("--ignore", "drop", metavar="COL,...", help="Leave these out."),
    _list("--categorical", metavar="COL,...", help="Cluster these as categories."),
    click.option(
        "--label", metavar="COL", help="The column of true classes. It is never clustered."
    ),
    gaps,
)
sizes = _all_of(
    _list("--sizes", metavar="N,...|equal", help="Each cluster's size: 50,30,20 or 50%,30%,20%."),
    _list("--min-size", metavar="N[,N...]", help="The least size, for all clusters or for each."),
    _list(
        "--max-size", metavar="N[,N...]", help="The greatest size, for all clusters or for each."
    ),
    click.option("--weight", metavar="COL", help="Each row counts as much as this column says."),
)
out_option = click.option(
    "--out", type=FILE, help="Write every row: .csv, .tsv, .csv.gz, .xlsx, .parquet, or - to print."
)
plot_option = click.option(
    "--plot", type=FILE, help="Draw how certain rows are: .png, .pdf or .svg."
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user set."""
    return {key: value for key, value in options.items() if value is not None and value != []}
