"""Files whose columns have types: Parquet, NumPy's .npy and MATLAB's .mat."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from fuzzbench.data.options import Reading
from fuzzbench.data.readers.parts import choose_part
from fuzzbench.data.table import DataTable, check_width
from fuzzbench.errors import InputError

MAX_CELLS = 500_000_000
_LABEL_NAMES = ("y", "gnd", "gt", "label", "labels", "class", "classes", "target", "truth")


def _check_cells(name: str, n_rows: int, n_columns: int) -> None:
    check_width(name, n_columns)
    if n_rows * n_columns > MAX_CELLS:
        raise InputError(f"{name} has {n_rows:,} x {n_columns:,} cells; the limit is {MAX_CELLS:,}")


def from_arrow(name: str, table: pa.Table) -> DataTable:
    """A column that the file marks as categories, or as pandas' index, is no feature."""
    result = DataTable.of(name, table.columns, table.column_names)
    indices = (table.schema.pandas_metadata or {}).get("index_columns", [])
    carried = {
        column: "the index" if field.name in indices else "declared categorical"
        for column, field in zip(result.names, table.schema, strict=True)
        if field.name in indices or pa.types.is_dictionary(field.type)
    }
    return replace(result, carried=carried)


def read_parquet(name: str, content: bytes, _: Reading) -> DataTable:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(content))
        _check_cells(name, file.metadata.num_rows, file.metadata.num_columns)
        return from_arrow(name, file.read())
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} is a damaged Parquet file ({error})") from None


def from_array(name: str, array: Any) -> DataTable:
    fields = array.dtype.names
    if array.ndim not in ((1,) if fields else (1, 2)) or not array.size:
        raise InputError(f"{name} has shape {array.shape}, but a table has rows and columns")
    array = array if fields else array.reshape(len(array), -1)
    _check_cells(name, len(array), len(fields or array[0]))
    columns = [array[field] for field in fields] if fields else list(array.T)
    for column in columns:
        if column.dtype.kind not in "biufUSM" or column.ndim > 1:
            raise InputError(f"{name} holds {column.dtype} values, not real numbers or text")
    native = [np.ascontiguousarray(column, column.dtype.newbyteorder("=")) for column in columns]
    return DataTable.of(name, list(map(pa.array, native)), fields)


def read_npy(name: str, content: bytes, _: Reading) -> DataTable:
    try:
        array = np.load(io.BytesIO(content), allow_pickle=False)
    except (ValueError, EOFError, MemoryError) as error:
        raise InputError(f"{name} is not a whole array of numbers ({error})") from None
    return from_array(name, array)


def read_mat(name: str, content: bytes, reading: Reading) -> DataTable:
    """A matrix, with each vector that has a value for every row as one more column."""
    from scipy import sparse
    from scipy.io import loadmat

    try:
        loaded = loadmat(io.BytesIO(content), spmatrix=False)
    except NotImplementedError:
        raise InputError(f"{name} is in MATLAB's 7.3 format; save it with -v7") from None
    except Exception as error:  # SciPy raises many kinds for a damaged file.
        raise InputError(f"{name} is a damaged MATLAB file ({error})") from None
    arrays = {
        key: value
        for key, value in loaded.items()
        if not key.startswith("__") and value.ndim == 2 and value.dtype.kind in "biuf"
    }
    matrices = [key for key, value in arrays.items() if min(value.shape) > 1]
    chosen = choose_part(name, "variable", reading.sheet, [*arrays], matrices or [*arrays])
    matrix = arrays.pop(chosen)
    vectors = {
        key: value.ravel()
        for key, value in arrays.items()
        if min(value.shape) == 1 and not sparse.issparse(value)
    }
    labels = [key for key in vectors if key.lower() in _LABEL_NAMES]
    n_rows = len(vectors[labels[0]]) if labels else None
    turned = matrix.shape[0] == 1 or matrix.shape[1] == n_rows != matrix.shape[0]
    matrix = matrix.T if turned else matrix
    _check_cells(name, *matrix.shape)
    table = from_array(name, matrix.toarray() if sparse.issparse(matrix) else matrix)
    cells = table.cells
    for key, vector in vectors.items():
        if len(vector) == len(table):
            cells = cells.append_column(key, from_array(name, vector).cells[0])
    extra = cells.column_names[len(table.names) :]
    return replace(
        table,
        cells=cells,
        notes=(f"variable {chosen}{', transposed' * turned}",),
        label=next((key for key in labels if key in extra), None),
        carried=dict.fromkeys(extra, "another variable"),
    )
