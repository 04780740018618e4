"""What is kept of a fit: enough to score it by any metric, as plain values and arrays."""

import json
from types import SimpleNamespace
from typing import Any

import numpy as np

from fuzzbench.errors import InputError

_ARRAYS = (
    "labels_",
    "memberships_",
    "cluster_centers_",
    "objective_history_",
    "first_labels_",
    "suspects_",
)


def facts_of(model: Any) -> dict[str, Any]:
    kept = getattr(model, "kept_features_", None)
    return {
        "objective": float(model.objective_),
        "iterations": float(model.n_iter_),
        "m": getattr(model, "m_", None),
        "memberships": model.traits.memberships,
        "kept_features": None if kept is None else list(map(str, kept)),
        "exact_sizes": bool(hasattr(model, "size_miss_") and getattr(model, "exact_sizes", True)),
        "converged": bool(model.converged_ or getattr(model, "tol", 0) == 0),
        "merged": bool(model.merged_centers_),
    }


def pack_arrays(model: Any) -> bytes:
    """A line of JSON with each array's name, type and shape, and then their bytes."""
    arrays = {
        name: np.ascontiguousarray(getattr(model, name)) for name in _ARRAYS if hasattr(model, name)
    }
    if not all(np.isfinite(arrays[name]).all() for name in ("memberships_", "cluster_centers_")):
        raise InputError("it returned NaN or infinite values")
    index = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    return b"".join(
        [json.dumps(index).encode(), b"\n", *(array.tobytes() for array in arrays.values())]
    )


def as_model(facts: dict[str, Any], packed: bytes) -> SimpleNamespace:
    """It stands in for the fitted estimator wherever a metric or a figure reads one."""
    offset, attributes = packed.index(b"\n") + 1, {}
    for name, kind, shape in json.loads(packed[:offset]):
        attributes[name] = (
            np.frombuffer(packed, kind, int(np.prod(shape)), offset).reshape(shape).copy()
        )
        offset += attributes[name].nbytes
    optional = {"m_": facts["m"], "kept_features_": facts["kept_features"]}
    return SimpleNamespace(
        **attributes,
        **{name: value for name, value in optional.items() if value is not None},
        objective_=facts["objective"],
        n_iter_=facts["iterations"],
        n_clusters_=len(attributes["cluster_centers_"]),
        traits=SimpleNamespace(memberships=facts["memberships"]),
    )
