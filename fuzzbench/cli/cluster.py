"""`fuzzbench cluster`."""

from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, table_options


@click.command()
@click.argument("dataset")
@click.option(
    "-c",
    "--clusters",
    "n_clusters",
    metavar="N|auto",
    help="The number of clusters. A list of sizes implies it.",
)
@click.option("--algo", "algorithm", metavar="A", help="[default: fcm; with limits, sized_fcm]")
@table_options.sizes
@table_options.selection
@common.scale_option
@common.set_option
@common.seed_option
@table_options.out_option
@click.option(
    "--save-model", type=table_options.FILE, help="Save the model for `predict`, as JSON."
)
@table_options.plot_option
@common.format_option
@table_options.reading
def cluster(
    dataset: str,
    out: Path | None,
    save_model: Path | None,
    plot: Path | None,
    format: str,
    **options: Any,
) -> None:
    """Split a table's rows into soft clusters, of given sizes if you wish.

    DATASET is a file, - for standard input, a name from `fuzzbench list datasets`, or uci:ID.

    \b
    Examples:
      fuzzbench cluster customers.xlsx --sizes 50%,30%,20% --out groups.xlsx
      fuzzbench cluster stops.csv -c 6 --weight parcels --max-size 400 --plot routes.png
    """
    from fuzzbench.cli.delivery import Targets, working
    from fuzzbench.clustering.job import carry_out
    from fuzzbench.clustering.request import ClusterRequest
    from fuzzbench.schema import checked

    request = checked(ClusterRequest, table_options.given(options))
    targets = Targets(out, save_model, plot)
    targets.check(dataset)
    with working("Clustering"):
        result = carry_out(dataset, request, targets.check_table)
    targets.deliver(result, format)
