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
from fuzzbench.clustering.digest import LEAST_CERTAIN, Digest
from fuzzbench.clustering.sweep import Sweep
from fuzzbench.data.columns import Prepared
from fuzzbench.data.table import DataTable, Mask, as_text, folded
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

    model: Model
    prepared: Prepared
    partition: Partition  # In scaled units.
    limits: Limits | None
    fitted: bool  # The model was fitted on these rows, not just applied to them.
    path: str | None = None  # Of the input.
    sweep: Sweep | None = None  # If the count was chosen.
    whole: Digest | None = None  # If these rows are only a sample, the totals of all.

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

    @cached_property
    def digest(self) -> Digest:
        if self.whole:
            return self.whole
        count, labels, weights = self.partition.n_clusters, self.labels, self.prepared.weights
        weights = np.ones(len(labels)) if weights is None else weights
        moved = self.moved if self.limits else np.zeros(len(labels), dtype=bool)
        return Digest(
            len(self.prepared.table), np.bincount(labels, minlength=count),
            np.bincount(labels, weights, count).astype(float), weights @ self.memberships,
            np.bincount(labels[moved], minlength=count), weights.max(initial=0),
            self._doubtful(moved) if len(labels) else [],
        )  # fmt: skip

    def _doubtful(self, moved: Mask) -> list[dict[str, Any]]:
        prepared, (own, rival, rivals_share) = self.prepared, self.contest
        certainty, count = self.certainty, min(LEAST_CERTAIN, len(own))
        few = (certainty <= np.partition(certainty, count - 1)[count - 1]).nonzero()[0]
        few = few[np.argsort(certainty[few], kind="stable")[:count]]
        places = prepared.used.nonzero()[0][few]
        naming = [n for n, why in prepared.carried.items() if why in ("an id", "codes", "text")]
        columns: dict[str, Any] = {"row": prepared.table.rows[places].tolist()}
        if naming:
            columns["name"] = as_text(prepared.table.cells[naming[0]].take(places)).to_pylist()
        columns |= {"cluster": self.labels[few].tolist(), "membership": own[few].tolist()}
        columns |= {"rival": rival[few].tolist(), "rival_membership": rivals_share[few].tolist()}
        columns |= {"moved": moved[few].tolist()} if self.limits else {}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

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
