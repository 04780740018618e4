"""Options and output that several commands share."""

import shutil
import sys
from collections.abc import Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from fuzzbench.report.table import Table

FOLDER = click.Path(file_okay=False, path_type=Path)

format_option = click.option(
    "--format",
    type=click.Choice(["table", "markdown", "latex", "csv", "json"], case_sensitive=False),
    default="table",
    help="The format of what is printed.",
)
check_option = click.option(
    "--check", is_flag=True, help="Exit with 1 if a number has moved from results/reference/."
)
repeats_option = click.option(
    "--repeats", type=click.IntRange(min=1), metavar="N", help="Runs of each method on a dataset."
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help="The most that one run may take.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="The seed of all random draws."
)
scale_option = click.option(
    "--scale",
    type=click.Choice(["none", "minmax", "zscore"], case_sensitive=False),
    default="minmax",
    show_default=True,
    help="How each column is scaled.",
)


def execution_options(command: Any) -> Any:
    """The command gets them together, as `how`."""

    @click.option(
        "--jobs", "-j", type=click.IntRange(1, 256), default=1, metavar="N", help="Runs at a time."
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    @click.option("--fresh", is_flag=True, help="Fit again, even what the store has.")
    @click.option(
        "--store",
        type=click.Path(dir_okay=False, path_type=Path),
        help="The file of finished runs.  [default: in the cache]",
    )
    @wraps(command)
    def gathered(**options: Any) -> Any:
        how = {name: options.pop(name) for name in ("jobs", "scheduler", "fresh", "store")}
        return command(how=how, **options)

    return gathered


def _settings(_context: Any, _option: Any, given: Sequence[str]) -> dict[str, Any]:
    from fuzzbench.experiments.document import parse_value

    settings = {}
    for setting in given:
        name, _, value = (part.strip() for part in setting.partition("="))
        if not name or not value:
            raise click.BadParameter(f"{setting!r} should be NAME=VALUE, such as m=1.5")
        settings[name] = parse_value(value)
    return settings


set_option = click.option(
    "--set",
    "params",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="A parameter for each algorithm that takes it (m=1.5), or for one (pcm.max_iter=5).",
)


def comma_list(_context: Any, _option: Any, given: str | Sequence[str] | None) -> list[str]:
    """The items of an option that is given as a,b or more than once."""
    texts = [given] if isinstance(given, str) else given or []
    return [item.strip() for text in texts for item in text.split(",") if item.strip()]


def say(message: str) -> None:
    """Tell the user, apart from the results."""
    click.echo(message, err=True)


def show(tables: Sequence[Table], format: str = "table") -> None:
    from fuzzbench.report.formats import render

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    click.echo(render(tables, format, width), nl=False)
