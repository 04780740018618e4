"""Other libraries' estimators, and results computed elsewhere, in the form of ours."""

import inspect
import math
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np

from fuzzbench import plugins
from fuzzbench.algorithms.base import Clusterer
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats

_OTHER_COUNT_NAMES = ("n_components", "n_centers", "k", "c")


class Adapter:
    """Has the fitted attributes of our estimators, worked out from whatever there is."""

    traits = Traits(
        objective="its own", source="the user", memberships="shares", shift_invariant=False,
        scale_invariant=False, descends=False, weighted=False, compiled=False,
    )  # fmt: skip
    defaults: ClassVar[dict[str, Any]] = {}

    def __init__(self, n_clusters: int | None = None, **params: Any) -> None:
        self.params = params | ({} if n_clusters is None else {"n_clusters": n_clusters})
        vars(self).update(
            self.defaults | {"n_clusters": n_clusters, "random_state": 0} | self.params
        )

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        return cls.defaults

    def check_params(self, n_rows: int | None = None) -> None:
        """Their own `fit` does."""

    def fit_weighted(self, X: Floats, weights: Floats | None) -> Self:
        if weights is not None:
            raise InputError(f"{type(self).__name__} takes no weights")
        return self.fit(X)  # type: ignore[attr-defined]

    def _adopt(self, X: Floats, labels: Any, memberships: Any, source: Any = None) -> Self:
        def attribute(*names: str) -> Any:
            return next(
                (v for name in names if (v := getattr(source, name, None)) is not None), None
            )

        if memberships is not None:
            memberships = np.asarray(memberships, dtype=np.float64)
            turned = memberships.ndim == 2 and len(memberships) != len(X)
            memberships = np.ascontiguousarray(memberships.T) if turned else memberships
            if memberships.ndim != 2 or len(memberships) != len(X):
                raise InputError(
                    f"its memberships have shape {memberships.shape}, for {len(X)} rows"
                )
            labels = memberships.argmax(axis=1) if labels is None else labels
        if np.shape(labels) != (len(X),):
            raise InputError(f"its labels have shape {np.shape(labels)}, for {len(X)} rows")
        if any(
            np.asarray(a).dtype.kind == "f" and np.isnan(a).any() for a in (labels, memberships)
        ):
            raise InputError("it returned NaN")
        names, self.labels_ = np.unique(labels, return_inverse=True)
        if memberships is None:
            kind, memberships = "hard", np.eye(len(names))[self.labels_]
        else:
            kind = (
                "shares" if np.allclose(memberships.sum(axis=1), 1, atol=1e-3) else "typicalities"
            )
            if names.dtype.kind in "iu" and 0 <= names[0] <= names[-1] < memberships.shape[1]:
                self.labels_ = names[self.labels_].astype(np.int64)
        self.traits, self.memberships_ = replace(self.traits, memberships=kind), memberships  # type: ignore[arg-type]
        centers = attribute("cluster_centers_", "means_", "centers_", "centers")
        if np.shape(centers) != (memberships.shape[1], X.shape[1]):
            pulls = memberships**2
            centers = pulls.T @ X / (pulls.sum(axis=0)[:, None] + 1e-300)
        self.cluster_centers_, self.n_clusters_ = np.asarray(centers, float), memberships.shape[1]
        objective, history = attribute("objective_", "inertia_"), attribute("objective_history_")
        self.objective_ = math.nan if objective is None else float(objective)
        self.objective_history_ = np.array([] if history is None else history, dtype=np.float64)
        self.n_iter_ = float(attribute("n_iter_") or math.nan)
        self.converged_, self.merged_centers_ = attribute("converged_") in (None, True), list[Any]()
        return self


def outside_method(name: str) -> Any:
    if name.startswith(plugins.IMPORTED):
        return Imported
    theirs = plugins.load(name)
    return theirs if issubclass(theirs, Clusterer) else adapted(theirs)


@cache
def adapted(theirs: Any) -> type[Adapter]:
    """For any class whose constructor takes its parameters, and whose `fit` takes the rows."""
    signature = inspect.signature(theirs).parameters.values()
    own = {p.name: p.default for p in signature if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)}
    count = next((name for name in ("n_clusters", *_OTHER_COUNT_NAMES) if name in own), None)

    class Foreign(Adapter):
        traits = replace(Adapter.traits, finds_count=count is None)
        defaults = {"n_clusters" if name == count else name: value for name, value in own.items()}
        original = theirs

        def fit(self, X: Floats) -> Self:
            params = {key: value for key, value in self.params.items() if key in self.defaults}
            self.inner = inner = theirs(
                **{str(count) if k == "n_clusters" else k: v for k, v in params.items()}
            )
            X = np.asarray(X, dtype=np.float64)
            inner.fit(X.copy())  # It must not be able to change the next method's rows.
            stored = (getattr(inner, name, None) for name in ("memberships_", "u_", "u"))
            memberships = next((one for one in stored if one is not None), None)
            memberships = self._soft(X) if memberships is None else memberships
            labels = getattr(inner, "labels_", None)
            if labels is None and memberships is None:
                if not hasattr(inner, "predict"):
                    raise InputError("after fit it has no labels_, memberships_ or predict")
                labels = inner.predict(X.copy())
            return self._adopt(X, labels, memberships, inner)

        def _soft(self, X: Floats) -> Any:
            names = ("predict_memberships", "predict_proba")
            return next(
                (getattr(self.inner, n)(X.copy()) for n in names if hasattr(self.inner, n)), None
            )

    Foreign.__name__ = theirs.__name__
    return Foreign


class Imported(Adapter):
    """Labels or memberships from a file. Several columns of labels are the repeats."""

    traits = replace(Adapter.traits, source="computed elsewhere", finds_count=True)

    def __init__(self, values: Any = None, **_: Any) -> None:
        super().__init__()
        self.values = values

    def fit(self, X: Floats) -> Self:
        soft = self.values.ndim == 2
        return self._adopt(X, None if soft else self.values, self.values if soft else None)
