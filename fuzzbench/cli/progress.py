"""Progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event

from fuzzbench.cli.common import say


class _CompileNotice(event.Listener):
    """Explains the wait, once."""

    said = False

    def on_start(self, _: Any) -> None:
        if not _CompileNotice.said:
            _CompileNotice.said = True
            print("Compiling for this machine, once. This takes a few seconds.", file=sys.stderr)

    def on_end(self, _: Any) -> None:
        pass


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[str], None]]:
    """Yield a function to call with the name of each step as it starts.

    A terminal gets a bar. A log gets a line for each tenth of a job of many steps.
    """
    with event.install_listener("numba:compile", _CompileNotice()):
        if sys.stderr.isatty():
            yield from _bar(total)
            return
        started = 0

        def log(_: str) -> None:
            nonlocal started
            if started * 10 // total != (started - 1) * 10 // total and total >= 1000:
                say(f"{title}: {started} of {total} runs done")
            started += 1

        yield log


@contextmanager
def stages(title: str) -> Iterator[Callable[[str, float], None]]:
    """Yield a function to call with a stage's name and the share of it that is done.

    A terminal gets a spinner. A log gets a line for each stage, and then one every ten seconds.
    """
    with event.install_listener("numba:compile", _CompileNotice()):
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.markup import escape

            with Console(stderr=True).status(title, refresh_per_second=4) as status:
                yield lambda stage, share: status.update(escape(_worded(stage, share)))
            return
        last_stage, due = "", 0.0

        def log(stage: str, share: float) -> None:
            nonlocal last_stage, due
            if stage != last_stage or time.monotonic() > due:
                last_stage, due = stage, time.monotonic() + 10
                say(_worded(stage, share))

        yield log


def _worded(stage: str, share: float) -> str:
    return f"{stage}: {share:.0%}" if share else stage


def _bar(total: int) -> Iterator[Callable[[str], None]]:
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.description}", markup=False),
    )
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=total, completed=-1)
        yield lambda step: bar.update(task, advance=1, description=step)
