"""What a user can ask of `cluster` and `predict`."""

import os
from typing import Any, Literal

import numpy as np
import pyarrow as pa
from pydantic import NonNegativeInt, PositiveInt

from fuzzbench.clustering.sizes import Sizes
from fuzzbench.data.options import Gaps, Reading, Selection
from fuzzbench.data.readers.arrays import from_array, from_arrow
from fuzzbench.data.scaling import Scale
from fuzzbench.data.sources import source_of
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError

MAX_MEMBERSHIPS = 250_000_000  # 2 GB, of which a fit under limits holds several copies.


class PredictRequest(Sizes, Gaps, Reading):
    weight: str | None = None


class ClusterRequest(PredictRequest, Selection):
    n_clusters: PositiveInt | Literal["auto"] | None = None
    algorithm: str | None = None
    params: dict[str, Any] = {}
    scale: Scale = "minmax"
    seed: NonNegativeInt = 0


def selection_of(request: PredictRequest) -> Selection:
    return Selection(**request.model_dump(include=set(Selection.model_fields)))


def open_table(dataset: Any, request: PredictRequest) -> tuple[DataTable, Selection, str | None]:
    """The table of a file, a name, a DataFrame or an array, its selection, and any path."""
    given = request.model_dump(exclude_unset=True)
    if isinstance(dataset, str | os.PathLike):
        keys = {*Selection.model_fields, *Reading.model_fields}
        source = source_of(dataset, **{key: given[key] for key in given.keys() & keys})
        return source.table(given.get("seed", 0)), source.selection, source.path
    selection = selection_of(request)
    if not hasattr(dataset, "columns"):
        return from_array("the array", np.asarray(dataset)), selection, None
    try:
        return from_arrow("the table", pa.table(dataset)), selection, None
    except (pa.ArrowException, ValueError) as error:
        raise InputError(f"the table cannot be read: {error}") from None


def check_job_size(n_rows: int, n_clusters: int) -> None:
    if n_rows * n_clusters > MAX_MEMBERSHIPS:
        raise InputError(
            f"{n_rows:,} rows in {n_clusters:,} clusters are more than the limit of "
            f"{MAX_MEMBERSHIPS:,} memberships"
        )
