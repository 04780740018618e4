"""The command line. Commands import what is slow only when they run."""

import atexit
import gc
from typing import Any

import click

from fuzzbench import __version__
from fuzzbench.cli.audit import audit
from fuzzbench.cli.check import check
from fuzzbench.cli.cluster import cluster
from fuzzbench.cli.compare import compare
from fuzzbench.cli.data import data
from fuzzbench.cli.examples import examples
from fuzzbench.cli.listing import list_
from fuzzbench.cli.predict import predict
from fuzzbench.cli.report import report
from fuzzbench.cli.reproduce import reproduce
from fuzzbench.cli.run import run
from fuzzbench.cli.select import select
from fuzzbench.errors import InputError, unknown


class _BadInput(click.ClickException):
    exit_code = 2


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except OSError as error:
            if error.filename is None:  # Such as a closed pipe, which click ends quietly.
                raise
            raise _BadInput(f"{error.filename}: {error.strerror}") from None

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and not ctx.resilient_parsing:
            raise _BadInput(unknown("command", cmd_name, self.commands))
        return self.commands.get(cmd_name)


@click.group(
    cls=_Main,
    commands=[
        *(run, reproduce, audit, compare, cluster, predict, select, check, report),
        *(list_, data, examples),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__)
def main() -> None:
    """Fuzzy clustering: check a paper's tables, compare methods, or cluster your own file.

    \b
    Examples:
      fuzzbench run configs/table2.yaml
      fuzzbench compare --algos fcm,pcm,cfcm,dfcm iris
      fuzzbench cluster customers.csv --sizes 50%,30%,20% --out groups.csv
    """


def start() -> None:
    """Run `main` as a process of its own."""
    # The libraries make a million objects that never die. Searching them for cycles, as they
    # load and again at exit, would take a third of a short command's time.
    gc.set_threshold(20_000, 20, 100)
    atexit.register(gc.freeze)
    main(prog_name="fuzzbench")
