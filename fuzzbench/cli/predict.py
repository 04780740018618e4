"""`fuzzbench predict`."""

from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion, table_options


@click.command()
@click.argument("model", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("dataset", shell_complete=completion.datasets)
@table_options.sizes
@table_options.gaps
@table_options.out_option
@table_options.plot_option
@common.format_option
@table_options.reading
def predict(
    model: Path, dataset: str, out: Path | None, plot: Path | None, format: str, **options: Any
) -> None:
    """Give new rows their clusters, from a model that `cluster --save-model` wrote.

    Each row is taken alone, unless sizes are given for this batch. Without --out, the rows are
    printed as CSV.

    \b
    Example:
      fuzzbench predict model.json new.csv --sizes equal --out placed.csv
    """
    from fuzzbench.cli.delivery import STANDARD_OUTPUT, Targets, working
    from fuzzbench.clustering.model import load_model

    targets = Targets(out or STANDARD_OUTPUT, plot=plot)
    targets.check(dataset, model)
    with working("Predicting"):
        result = load_model(model).predict(dataset, **table_options.given(options))
    targets.deliver(result, format, brief=True)
