"""A fitted model with all that it needs to treat new rows alike, and its file."""

import json
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from fuzzbench import __version__
from fuzzbench.algorithms.saved import Saved
from fuzzbench.algorithms.sizes.batch import assign_within
from fuzzbench.clustering.request import PredictRequest, check_job_size, open_table
from fuzzbench.clustering.result import Clustering
from fuzzbench.clustering.sizes import amount_of
from fuzzbench.data.columns import prepare_as
from fuzzbench.data.recipe import Recipe
from fuzzbench.data.scaling import Scale, Scaling
from fuzzbench.errors import InputError, unknown
from fuzzbench.kernels.jit import Floats
from fuzzbench.metrics.partition import Partition
from fuzzbench.registry import ALGORITHMS
from fuzzbench.schema import Strict, checked
from fuzzbench.storage import write_atomically

FORMAT, VERSION = "fuzzbench model", 1
_MAX_BYTES = 1_000_000_000


class _File(Strict):
    format: str
    version: int
    written_by: str
    algorithm: str
    params: dict[str, Any]  # For the reader. Predictions come from `state` alone.
    recipe: Recipe
    weight: str | None
    scale: Scale
    scaling: dict[str, Any]
    fills: dict[str, Any]
    centers: list[Any]  # For the reader too, in the columns' own units.
    state: dict[str, Any]


@dataclass(frozen=True)
class Model:
    algorithm: str
    params: dict[str, Any]
    estimator: Any
    recipe: Recipe
    weight: str | None  # The column that sizes counted.
    scale: Scale
    scaling: Scaling
    fills: dict[str, Floats]  # Each feature's mean and median, for the gaps in new rows.

    @property
    def centers(self) -> Floats:
        """In the columns' own units."""
        return self.scaling.undo(self.estimator.cluster_centers_)

    def predict(self, dataset: Any, **options: Any) -> Clustering:
        """Give each row of a file, a named dataset or a DataFrame its cluster.

        The options are those of `fuzzbench predict`. Without sizes, each row is taken alone.
        """
        request = checked(PredictRequest, options)
        table, selection, path = open_table(dataset, request)
        if request.weight and not request.limited:
            raise InputError("a weight only matters with sizes, min_size or max_size")
        weight = (request.weight or self.weight) if request.limited else None
        fills = self.fills.get(selection.missing or "")
        prepared = prepare_as(table, self.recipe, selection, fills, weight)
        X, estimator, limits = self.scaling.apply(prepared.data.X), self.estimator, None
        check_job_size(len(X), len(self.centers))
        if request.limited:
            limits = request.resolve(amount_of(prepared), len(self.centers), prepared.row_notes)
            weights = np.ones(len(X)) if prepared.weights is None else prepared.weights
            assigned = assign_within(estimator, X, weights, limits)
        else:
            assigned = estimator.assign(X)
        return Clustering(self, prepared, Partition.of(X, estimator, assigned), limits, False, path)

    def save(self, path: str | PathLike[str]) -> None:
        if self.algorithm not in ALGORITHMS.targets:
            raise InputError(f"a model of {self.algorithm} cannot be saved, as it needs that code")
        content = {
            "format": FORMAT,
            "version": VERSION,
            "written_by": f"fuzzbench {__version__}",
            "algorithm": self.algorithm,
            "params": self.params,
            "recipe": self.recipe.model_dump(exclude_none=True),
            "weight": self.weight,
            "scale": self.scale,
            "scaling": {"offset": self.scaling.offset, "spread": self.scaling.spread},
            "fills": self.fills,
            "centers": self.centers,
            "state": self.estimator.export_state(),
        }
        lines = (
            f' "{key}": {json.dumps(value, default=lambda a: a.tolist(), allow_nan=False)}'
            for key, value in content.items()
        )
        write_atomically(Path(path), "{\n" + ",\n".join(lines) + "\n}\n")


def load_model(path: str | PathLike[str]) -> Model:
    """Open a model that `Model.save` or `fuzzbench cluster --save-model` wrote."""
    with Path(path).open("rb") as stream:
        start = stream.read(1024)
        try:
            content = b"{" in start[:8] and json.loads(start + stream.read(_MAX_BYTES))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} is not a whole model: {error}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{path} is not a model; `fuzzbench cluster --save-model` writes one")
    if content.get("version") != VERSION:
        raise InputError(
            f"{path} has format version {content.get('version')}, and this fuzzbench reads up to "
            f"{VERSION}; upgrade fuzzbench"
        )
    try:
        return _model_of(checked(_File, content))
    except InputError as error:
        raise InputError(f"{path} is a damaged model: {error}") from None


def _model_of(file: _File) -> Model:
    n_clusters, n_features = len(file.centers), len(file.recipe.features)
    saved = Saved(dict(file), n_clusters, n_features)
    if file.algorithm not in ALGORITHMS.targets:  # A model must never be able to run code.
        raise InputError(unknown("algorithm", file.algorithm, ALGORITHMS.targets))
    estimator = ALGORITHMS[file.algorithm].from_state(saved.part("state"))
    scaling = Scaling(*(saved.part("scaling").array(k, n_features) for k in ("offset", "spread")))
    if (scaling.spread <= 0).any():
        raise InputError("spread must be above 0")
    fills = {key: saved.part("fills").array(key, n_features) for key in ("mean", "median")}
    return Model(
        file.algorithm, file.params, estimator, file.recipe, file.weight, file.scale, scaling, fills
    )
