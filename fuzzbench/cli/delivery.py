"""What `cluster` and `predict` do with a result."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from fuzzbench.algorithms.settings import quiet_fits
from fuzzbench.cli.common import say, show
from fuzzbench.cli.progress import stages
from fuzzbench.clustering.result import Clustering
from fuzzbench.data.table import DataTable
from fuzzbench.data.writers import Output, check_fits, format_of, write_delimited, write_rows
from fuzzbench.errors import InputError
from fuzzbench.report.formats import render
from fuzzbench.report.summary import notes, summarise
from fuzzbench.storage import check_distinct_files, ensure_writable

STANDARD_OUTPUT = Path("-")
_PLOT_SUFFIXES = (".png", ".pdf", ".svg")


@dataclass(frozen=True)
class Targets:
    rows: Path | None
    model: Path | None = None
    plot: Path | None = None

    def check(self, *inputs: str | Path) -> None:
        """Refuse now what would fail, or do harm, after the work."""
        if STANDARD_OUTPUT in (self.model, self.plot):
            raise InputError("only the rows can go to standard output")
        files = [path for path in (self.rows, self.model, self.plot) if path]
        files = [path for path in files if path != STANDARD_OUTPUT]
        check_distinct_files(inputs, files)
        if self.rows in files:
            format_of(self.rows)
        if self.plot and self.plot.suffix.lower() not in _PLOT_SUFFIXES:
            raise InputError(f"{self.plot} should end in {', '.join(_PLOT_SUFFIXES)}")
        for path in files:
            ensure_writable(path.parent)

    def check_outside(self, folder: Path) -> None:
        for path in filter(None, (self.rows, self.model, self.plot)):
            if path != STANDARD_OUTPUT and path.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{path} is inside the input folder, where it would become a part")

    @property
    def folder(self) -> Path | None:
        """Where the rows go. It has room for temporary files, and unlike /tmp is never memory."""
        return self.rows.parent if self.rows and self.rows != STANDARD_OUTPUT else None

    def check_table(self, table: DataTable, n_clusters: int) -> None:
        if self.rows not in (None, STANDARD_OUTPUT):
            check_fits(
                format_of(Path(self.rows or "")), len(table), len(table.names) + n_clusters + 1
            )

    def deliver(self, result: Clustering, format: str, brief: bool = False) -> None:
        """The summary goes to standard error if the rows take standard output."""
        if self.rows and not result.whole:  # Otherwise they have been streamed already.
            send_rows(result.output(), self.rows)
        if self.model:
            result.model.save(self.model)
        if self.plot:
            from fuzzbench.report.certainty import plot_certainty  # matplotlib is slow to import.

            plot_certainty(result, self.plot)
        if self.rows != STANDARD_OUTPUT:
            show(summarise(result), format)
        else:
            say("\n".join(notes(result)) if brief else render(summarise(result), format).rstrip())
        saved = [str(p) for p in (self.rows, self.model, self.plot) if p and p != STANDARD_OUTPUT]
        if saved or not self.rows:
            say(f"Saved {', '.join(saved)}" if saved else "--out FILE saves each row's cluster.")


def send_rows(output: Output, path: Path) -> None:
    if path == STANDARD_OUTPUT:
        write_delimited(output, sys.stdout.buffer)
        sys.stdout.flush()
    else:
        write_rows(output, path)


@contextmanager
def working(title: str) -> Iterator[Callable[[str, float], None]]:
    """Show that work is going on, and then any warnings as plain lines."""
    with quiet_fits() as caught, stages(title) as on_progress:
        yield on_progress
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        say(f"Warning: {message}")
