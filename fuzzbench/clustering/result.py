"""A table's rows with their clusters."""

import re
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.clustering.sweep import Sweep
from fuzzbench.data.columns import Prepared
from fuzzbench.data.table import DataTable, Mask, folded
from fuzzbench.data.writers import Output, typed, write_rows
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.metrics.partition import Partition
from fuzzbench.storage import check_distinct_files

if TYPE_CHECKING:
    from fuzzbench.clustering.model import Model

_DECIMALS = 10


def renamed_columns(table: DataTable) -> dict[str, str]:
    """New names for the input's columns that have the names of ours."""
    taken, renamed = set(map(folded, table.names)), {}
    for name in table.names:
        if re.fullmatch(r"cluster|membership_\d+|moved", folded(name)):
            new = name
            while folded(new) in taken:
                new = f"previous_{new}"
            taken.add(folded(new))
            renamed[name] = new
    return renamed


@dataclass(frozen=True)
class Clustering:
    """Arrays have a row for each row that was clustered, which `prepared.used` marks."""

    model: "Model"
    prepared: Prepared
    partition: Partition  # In scaled units.
    limits: Limits | None
    fitted: bool  # The model was fitted on these rows, not just applied to them.
    path: str | None = None  # Of the input.
    sweep: Sweep | None = None  # If the count was chosen.

    @property
    def labels(self) -> Integers:
        return self.partition.labels

    @property
    def memberships(self) -> Floats:
        return self.partition.memberships

    @cached_property
    def moved(self) -> Mask:
        """The rows that are not with their nearest centre."""
        distances = self.partition.distances
        own = np.take_along_axis(distances, self.labels[:, None], axis=1)[:, 0]
        return own > distances.min(axis=1)

    @cached_property
    def contest(self) -> tuple[Floats, Integers, Floats]:
        """Each row's membership of its own cluster, its strongest other, and that one's.

        A hard method's memberships tell nothing, so FCM's at its centres stand in.
        """
        if self.model.estimator.traits.memberships == "hard":
            distances = self.partition.distances + 1e-300
            shares = np.divide(distances.min(axis=1, keepdims=True), distances, out=distances)
            shares /= shares.sum(axis=1, keepdims=True)
        else:
            shares = self.memberships.copy()
        rows = np.arange(len(shares))
        own, shares[rows, self.labels] = shares[rows, self.labels], -1.0
        rival = shares.argmax(axis=1)
        return own, rival, np.maximum(shares[rows, rival], 0.0)

    @property
    def certainty(self) -> Floats:
        """A row's lead over its strongest other cluster. It is below 0 if a limit overruled it."""
        own, _, rival = self.contest
        return own - rival

    def output(self) -> Output:
        table, used = self.prepared.table, self.prepared.used
        renamed = renamed_columns(table)
        names = [renamed.get(name, name) for name in table.names]
        given = zip(table.names, table.headings or table.names, strict=True)
        headings = [renamed.get(name, heading) for name, heading in given]
        ours: dict[str, Any] = {"cluster": self.labels}
        ours |= {f"membership_{i}": u.round(_DECIMALS) for i, u in enumerate(self.memberships.T)}
        if self.limits:
            ours["moved"] = self.moved
        places = None if used.all() else pa.array(used.cumsum() - 1, mask=~used)
        added = [pa.array(v) if places is None else pa.array(v).take(places) for v in ours.values()]
        cells = pa.table([*table.cells.columns, *added], [*names, *ours])
        recipe = self.prepared.recipe
        numeric = {table.named(c.name) or "" for c in recipe.columns if c.categories is None}
        return Output([cells], [*headings, *ours], numeric, from_text=table.sep is not None)

    def to_frame(self) -> Any:
        """Every input row, as a pandas DataFrame. A row that was left out has no cluster."""
        output = self.output()
        frame = typed(pa.concat_tables(output.parts), output).to_pandas()
        return frame if self.prepared.used.all() else frame.astype({"cluster": "Int64"})

    def save(self, path: str | PathLike[str]) -> None:
        """Write every input row, in the format that the name ends in."""
        check_distinct_files([self.path], [Path(path)])
        write_rows(self.output(), Path(path))
