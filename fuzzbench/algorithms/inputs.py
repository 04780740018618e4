"""What a user hands to `fit` and `predict`, checked."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array, validate_data

from fuzzbench.algorithms.in_place import LARGEST_COPY
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.matrix import Matrix


def checked_matrix(model: Any, X: Any, *, reset: bool) -> Matrix:
    """`reset` records the features in the model; otherwise they must be those that it has."""
    # On plain numbers scikit-learn's checks find nothing, take longer than a small fit, and copy.
    if isinstance(X, np.ndarray) and not np.ma.isMaskedArray(X) and _plain(X, [X.dtype]):
        if reset:
            vars(model).pop("feature_names_in_", None)
            model.n_features_in_ = X.shape[1]
        elif X.shape[1] != model.n_features_in_ or hasattr(model, "feature_names_in_"):
            validate_data(model, X, reset=False, skip_check_array=True)
        values: Any = np.asarray(X)
    elif hasattr(X, "iloc") and X.ndim == 2 and _plain(X, set(X.dtypes)):
        validate_data(model, X, reset=reset, skip_check_array=True)
        large = X.size > LARGEST_COPY
        values = [column.to_numpy() for _, column in X.items()] if large else X.to_numpy(np.float64)
    else:
        values = validate_data(model, X, reset=reset, dtype=np.float64, ensure_all_finite=False)
    return Matrix(values, model.n_threads).checked()


def _plain(X: Any, dtypes: Any) -> bool:
    numeric = all(isinstance(dtype, np.dtype) and dtype.kind in "fiub" for dtype in dtypes)
    return numeric and X.ndim == 2 and X.size > 0


def is_on_dask(X: Any) -> bool:
    return hasattr(X, "__dask_graph__")


def checked_weights(sample_weight: ArrayLike, n_rows: int) -> Floats:
    weights = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weights.shape != (n_rows,):
        raise InputError(f"sample_weight has shape {weights.shape}, but X has {n_rows} rows")
    if weights.min() < 0:
        raise InputError(f"sample_weight[{weights.argmin()}] is negative")
    if not weights.any():
        raise InputError("every sample_weight is zero")
    return weights


def as_seed(random_state: Any) -> int:
    """One number for a whole fit, from which each stage can draw the same starts again."""
    if isinstance(random_state, int | np.integer):
        return int(random_state)
    return int.from_bytes((random_state or np.random.default_rng()).bytes(8))
