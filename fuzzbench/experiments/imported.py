"""Reading labels or memberships that were computed elsewhere."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from fuzzbench.data.numbers import NumberReader
from fuzzbench.data.options import Reading
from fuzzbench.data.readers import read_table
from fuzzbench.data.recipe import categories_of, describe_holes, number_holes
from fuzzbench.errors import InputError


def read_imported(place: Path, dataset: str, n_rows: int) -> list[Any]:
    """For each repeat that the file has, a vector of labels or a matrix of memberships."""
    if place.is_dir():
        wanted = Path(dataset).stem.lower()
        files = [
            file for file in sorted(place.iterdir()) if file.name.lower().split(".")[0] == wanted
        ]
        if len(files) != 1:
            raise InputError(
                f"{place} needs one file called {wanted}.csv or the like, not {len(files)}"
            )
        place = files[0]
    table = read_table(str(place), Reading())
    if len(table) + 1 == n_rows and table.headings:  # Labels that are words pass for a header.
        table = read_table(str(place), Reading(header=False))
    names = [name for name in table.names if name.startswith("membership_")]
    names = names or list(filter(None, [table.named("cluster")])) or table.names
    if table.headings and not table.headings[0] and len(names) > 1:  # R's row names.
        names = [name for name in names if name != table.names[0]]
    reader = NumberReader(table)
    columns = [reader[name] for name in names]
    numeric = all(column.is_numeric for column in columns)
    values = np.array(
        [c.values for c in columns]
        if numeric
        else [categories_of(table.cells[n])[0] for n in names]
    ).T
    values = values.T if numeric and len(values) != n_rows else values
    if len(values) != n_rows:
        raise InputError(f"{place} has {len(table):,} rows, but {dataset} has {n_rows:,}")
    if np.isnan(values).any() or not (numeric or values.min() >= 0):
        holes = [number_holes(name, reader[name], np.ones(len(table), bool)) for name in names]
        holes = holes if numeric else [replace(one, strays=one.gaps & False) for one in holes]
        raise InputError(f"{place} has {describe_holes(table, holes) or 'missing values'}")
    one_hot = values.shape[1] > 1 and values.min() >= 0 and (values.sum(axis=1) == 1).all()
    if not ((values % 1).any() or one_hot):
        return list(values.T.astype(np.int64))
    if values.shape[1] < 2 or values.min() < 0 or values.max() > 1 + 1e-6:
        raise InputError(f"{place} holds neither whole labels nor memberships from 0 to 1")
    return [values]
