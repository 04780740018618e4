"""Clustering a table that need not fit in memory: one pass to read, the fit, and one to write."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from fuzzbench.algorithms.scattered.connect import connect
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.algorithms.scattered.spool import Spool
from fuzzbench.clustering.digest import Digest
from fuzzbench.clustering.intake import Intake, all_categories
from fuzzbench.clustering.job import chosen_method, limits_of
from fuzzbench.clustering.model import Model
from fuzzbench.clustering.request import ClusterRequest, selection_of
from fuzzbench.clustering.result import Clustering
from fuzzbench.data.dataset import Dataset
from fuzzbench.data.readers.content import STANDARD_INPUT
from fuzzbench.data.readers.stream import files_of, stream_tables
from fuzzbench.data.writers import Output
from fuzzbench.errors import InputError
from fuzzbench.metrics.partition import Partition
from fuzzbench.registry import ALGORITHMS

DEFAULT_CHUNK_ROWS = 100_000
_SHOWN_ROWS = 20_000
type Progress = Callable[[str, float], None]


class StreamedJob(ExitStack):
    """Use it in a `with` block, which removes its temporary files however it ends."""

    def __init__(self, path: str, request: ClusterRequest, on_progress: Progress) -> None:
        super().__init__()
        self.path, self.request, self.on_progress = path, request, on_progress

    def _tables(self, stage: str) -> Any:
        return stream_tables(self.files, self.request, partial(self.on_progress, stage))

    def fit(self, chunk_rows: int | None, scheduler: str | None, scratch: Path | None) -> None:
        """`scratch` is the folder for the spool, which takes 8 bytes a value."""
        request, selection = self.request, selection_of(self.request)
        algorithm, params, n_clusters = chosen_method(request)
        _check_method(algorithm, params, n_clusters, scheduler)
        client = scheduler and self.enter_context(connect(scheduler))
        self.files = self._files(scratch)
        spool = Spool(
            self.enter_context(tempfile.TemporaryFile(dir=scratch)),  # noqa: SIM115
            chunk_rows or DEFAULT_CHUNK_ROWS,
            request.seed,
        )
        categories = selection.categorical and all_categories(self._tables("Categories"), selection)
        self.intake = intake = Intake(spool, request)
        intake.read(self._tables("Reading"), selection, categories or {})
        if request.limited:
            request.resolve(intake.amount, n_clusters or 1, intake.notes)
        scaling = intake.settle(request.scale, selection.missing)
        params |= {"n_clusters": n_clusters, "random_state": request.seed}
        params |= request.as_params(intake.amount)
        spool.on_progress = partial(self.on_progress, "Fitting")
        parts: Parts = spool
        if client:
            from fuzzbench.algorithms.scattered.on_dask import SentParts

            parts = SentParts(spool, client)
        estimator = ALGORITHMS[algorithm](**params).fit_parts(parts)
        shown = -(
            -_SHOWN_ROWS // len(spool)
        )  # The parts are shuffled, so their heads are a sample.
        self.sample = np.vstack([intake.raw(spool.stored(n, shown))[0] for n in range(len(spool))])
        fills, first = (
            {"mean": intake.means, "median": np.median(self.sample, axis=0)},
            intake.first,
        )
        self.model = Model(
            algorithm, params, estimator, first.recipe, first.weight, request.scale, scaling, fills
        )

    def _files(self, scratch: Path | None) -> list[Path]:
        if self.path != STANDARD_INPUT:
            return files_of(Path(self.path).expanduser())
        # The rows are read twice, which a pipe does not allow.
        copy = Path(self.enter_context(tempfile.TemporaryDirectory(dir=scratch)), "standard input")
        with copy.open("wb") as stream:
            shutil.copyfileobj(sys.stdin.buffer, stream)
        return [copy]

    def parts(self) -> Iterator[Clustering]:
        """Each table's rows with their clusters. After the last, `digest` is whole."""
        intake, spool, number = self.intake, self.intake.spool, 0
        self.digest: Digest | None = None
        changed = InputError(f"{self.path} changed while it was being clustered")
        marks = iter(intake.used)
        for table in self._tables("Labelling"):
            length, bits = next(marks, (-1, np.empty(0, np.uint8)))
            if length != len(table):
                raise changed
            used = np.unpackbits(bits, count=length).astype(bool)
            if used.any():
                raw, weights = intake.raw(spool.stored(number))
                X = self.model.scaling.apply(raw)
                stored = X, *self.model.estimator.assign_part(X, number)
                X, memberships, labels = (spool.in_order(one, number) for one in stored)
                weights = None if weights is None else spool.in_order(weights, number)
                number += 1
            else:
                X, weights = self.sample[:0], None
                memberships, labels = np.empty((0, len(self.model.centers))), np.empty(0, np.int64)
            prepared = replace(intake.first, table=table, used=used, weights=weights)
            part = self._clustering(prepared, X, (memberships, labels))
            self.digest = part.digest if self.digest is None else self.digest + part.digest
            yield part
        if next(marks, None):
            raise changed

    def _clustering(self, prepared: Any, X: Any, assigned: Any) -> Clustering:
        estimator = self.model.estimator
        return Clustering(
            self.model, prepared, Partition.of(X, estimator, assigned), limits_of(estimator), True
        )

    def output(self) -> Output:
        outputs = (part.output() for part in self.parts())
        first = next(outputs)
        tables = (table for output in chain([first], outputs) for table in output.parts)
        return replace(first, parts=tables, decimal=self.intake.first.recipe.decimal or ".")

    def result(self) -> Clustering:
        """A sample of the rows, for the plot and the validity indices, with the whole's digest."""
        if not hasattr(self, "digest"):
            for _ in self.parts():
                pass
        first, estimator, X = (
            self.intake.first,
            self.model.estimator,
            self.model.scaling.apply(self.sample),
        )
        name = self.path if self.path != STANDARD_INPUT else "standard input"
        data = Dataset(name, self.sample, first.recipe.features)
        prepared = replace(
            first, data=data, table=replace(first.table, name=name), row_notes=self.intake.notes
        )
        estimator.memberships_, estimator.labels_ = assigned = estimator.assign(X)
        return replace(self._clustering(prepared, X, assigned), whole=self.digest)


def _check_method(
    algorithm: str, params: dict[str, Any], n_clusters: int | None, scheduler: str | None
) -> None:
    if not ALGORITHMS[algorithm].traits.in_parts:
        able = [name for name in ALGORITHMS.targets if ALGORITHMS[name].traits.in_parts]
        raise InputError(f"{algorithm} needs all the rows in memory; choose from {', '.join(able)}")
    if n_clusters is None:
        raise InputError("-c auto needs all the rows in memory; run `select` on a sample")
    if "chunk" in params:
        raise InputError("give the chunk's size with --chunk-rows alone")
    if scheduler and algorithm.startswith("sp"):
        raise InputError(
            f"{algorithm} takes its chunks in turn; with --scheduler, use o{algorithm[2:]}"
        )
