"""From a table's columns to a dataset."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from fuzzbench.data.dataset import Dataset
from fuzzbench.data.options import Selection
from fuzzbench.errors import InputError, unknown


def find_column(name: str, columns: Sequence[str]) -> str:
    """The column of this name, in any letter case."""
    for column in columns:
        if column.lower() == name.lower():
            return column
    raise InputError(unknown("column", name, columns))


def select(name: str, frame: pd.DataFrame, selection: Selection, keep_gaps: bool) -> Dataset:
    label = selection.label and find_column(selection.label, frame.columns)
    dropped = [find_column(column, frame.columns) for column in selection.drop]
    notes = [f"without {', '.join(dropped)}"] if dropped else []
    offered = frame.drop(columns=[*dropped, *filter(None, [label])])
    features = offered.select_dtypes("number")
    if text := [column for column in offered if column not in features]:
        notes.append(f"without the text columns {', '.join(text)}")
    if features.empty:
        raise InputError(f"{name} has no numeric column to cluster")
    gaps = features.isna()
    if gaps.any(axis=None) and (selection.missing or not keep_gaps):
        count, where = gaps.to_numpy().sum(), ", ".join(features.columns[gaps.any()])
        if selection.missing is None:
            raise InputError(
                f"{name} has {count} missing values, in {where}; "
                "set missing to drop, mean or median"
            )
        if selection.missing == "drop":
            features = features.dropna()
            notes.append(f"without {len(frame) - len(features)} rows that have gaps")
        else:
            features = features.fillna(features.agg(selection.missing))
            notes.append(f"{count} gaps filled with the column's {selection.missing}")
    y, classes = None, ()
    if label:
        y, classes = pd.factorize(frame.loc[features.index, label])
        if (y < 0).any():
            raise InputError(f"{name} has {(y < 0).sum()} rows with no value in {label}")
    X = np.ascontiguousarray(features, dtype=np.float64)
    return Dataset(name, X, tuple(features), y, tuple(map(str, classes)), tuple(notes))
