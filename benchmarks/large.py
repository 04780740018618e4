"""Files larger than memory, and the same fit on one Dask worker and on two."""

import pickle
import subprocess
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import Any
from unittest import mock

import dask.array as da
import pyarrow as pa
from distributed import Client, LocalCluster
from pyarrow import csv
from timing import command_line, overlapping, show

from fuzzbench import FCM
from fuzzbench.algorithms.scattered.parts import Parts


def write_sorted(path: Path, n_rows: int) -> None:
    """A million rows, sorted by their first column, as many times as it takes."""
    X = overlapping(1_000_000, 16, 10, spread=8).round(4)
    table = pa.table({f"x{j}": x for j, x in enumerate(X[X[:, 0].argsort()].T)})
    with csv.CSVWriter(path, table.schema) as writer:
        for _ in range(n_rows // len(X)):
            writer.write(table)


def stage_times(*arguments: object) -> list[float]:
    """The seconds of reading, fitting and labelling, by the progress lines, and the peak MB."""
    command = command_line(*arguments)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as job:
        assert job.stderr and job.stdout
        starts = {"Reading": time.perf_counter()}
        for line in job.stderr:
            starts.setdefault(line.partition(":")[0].strip(), time.perf_counter())
        marks = [
            *(starts[stage] for stage in ("Reading", "Fitting", "Labelling")),
            time.perf_counter(),
        ]
        return [*(b - a for a, b in pairwise(marks)), int(job.stdout.read()) / 1000]


def from_disk() -> None:
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        rows, out = Path(folder, "rows.csv"), Path(folder, "out.csv")
        for n_rows, names in (
            (2_000_000, ["spfcm", "ofcm", "fcm"]),
            (20_000_000, ["spfcm"]),
        ):
            write_sorted(rows, n_rows)
            for name in names:
                options = "-c", 10, "--algo", name, "--chunk-rows", 100_000, "--out", out
                lines.append([f"{n_rows:,}", name, *stage_times("cluster", rows, *options)])
    show(lines, ["Rows", "`--algo`", "Read, s", "Fit, s", "Write, s", "Peak MB"])


def on_dask() -> None:
    X, total = overlapping(8_000_000, 16, 10, spread=8), Parts.total
    model = FCM(10, m=1.3, init=X[:10], tol=0, max_iter=10, n_threads=1)
    passes: list[tuple[float, int]] = []

    def timed(parts: Parts, kernel: Any, *arguments: Any) -> Any:
        start, sums = time.perf_counter(), total(parts, kernel, *arguments)
        passes.append((time.perf_counter() - start, len(pickle.dumps((arguments, sums)))))
        return sums

    for n_workers in (1, 2):
        options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with LocalCluster(n_workers=n_workers, **options) as cluster, Client(cluster) as client:
            blocks = client.scatter([X[start : start + 10**6] for start in range(0, len(X), 10**6)])
            array = da.concatenate([da.from_delayed(b, (10**6, 16), float) for b in blocks])
            with mock.patch.object(Parts, "total", timed):
                model.fit(array)
        seconds, size = sorted(passes[-10:])[5]
        print(
            f"{n_workers} workers: {1000 * seconds:.0f} ms an iteration, {size} bytes a partition"
        )
    start = time.perf_counter()
    model.set_params(max_iter=40).fit(X)
    print(f"In memory, one thread: {1000 * (time.perf_counter() - start) / 40:.0f} ms an iteration")


def main() -> None:
    on_dask()
    from_disk()
