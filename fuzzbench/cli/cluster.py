"""`fuzzbench cluster`."""

from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion, table_options


@click.command()
@click.argument("dataset", shell_complete=completion.datasets)
@click.option(
    "-c",
    "--clusters",
    "n_clusters",
    metavar="N|auto",
    help="The number of clusters. A list of sizes implies it.",
)
@click.option(
    "--algo",
    "algorithm",
    metavar="A",
    shell_complete=completion.algorithms,
    help="[default: fcm; with limits, sized_fcm]",
)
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
@click.option(
    "--chunk-rows", type=click.IntRange(min=1), metavar="N",
    help="Stream the file, for one larger than memory. Incremental methods take N rows at a time.",
)  # fmt: skip
@click.option("--scheduler", metavar="ADDRESS", help="Stream the file, and fit on a Dask cluster.")
@common.format_option
@table_options.reading
def cluster(
    dataset: str,
    out: Path | None,
    save_model: Path | None,
    plot: Path | None,
    chunk_rows: int | None,
    scheduler: str | None,
    format: str,
    **options: Any,
) -> None:
    """Split a table's rows into soft clusters, of given sizes if you wish.

    DATASET is a file, a folder of parts, - for standard input, uci:ID, or a name from
    `fuzzbench list datasets`.

    \b
    Examples:
      fuzzbench cluster customers.xlsx --sizes 50%,30%,20% --out groups.xlsx
      fuzzbench cluster stops.csv -c 6 --weight parcels --max-size 400 --plot routes.png
      fuzzbench cluster big.csv -c 10 --algo spfcm --chunk-rows 100000 --out labelled.csv
    """
    from fuzzbench.cli.delivery import Targets, send_rows, working
    from fuzzbench.clustering.job import carry_out
    from fuzzbench.clustering.request import ClusterRequest
    from fuzzbench.clustering.streaming import StreamedJob
    from fuzzbench.data.catalogue import entries
    from fuzzbench.schema import checked

    request = checked(ClusterRequest, table_options.given(options))
    targets = Targets(out, save_model, plot)
    is_folder = Path(dataset).expanduser().is_dir() and dataset not in entries()
    targets.check(dataset)
    if is_folder:
        targets.check_outside(Path(dataset).expanduser())
    with working("Clustering") as on_progress:
        if not (chunk_rows or scheduler or is_folder):
            result = carry_out(dataset, request, targets.check_table)
        else:
            with StreamedJob(dataset, request, on_progress) as job:
                job.fit(chunk_rows, scheduler, targets.folder)
                if out:
                    send_rows(job.output(), out)
                result = job.result()
    targets.deliver(result, format)
