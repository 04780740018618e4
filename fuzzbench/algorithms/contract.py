"""What every method must do. Each check's docstring is what a user reads when it fails."""

import inspect
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzbench.algorithms.settings import quiet_fits
from fuzzbench.errors import InputError, described
from fuzzbench.kernels.jit import Floats, Integers

_GROUPS = np.repeat(np.arange(3), 30)
_X = 5 + 9 * np.eye(3)[_GROUPS] + np.random.default_rng(0).normal(size=(90, 3))
_X.flags.writeable = False


class BreachError(Exception):
    """What was seen."""


@dataclass(frozen=True)
class Check:
    name: str
    test: Callable[[Any], None]
    applies: Callable[[Any], bool]

    def run(self, method: Any) -> str | None:
        """What went wrong and why it matters, or None."""
        try:
            with quiet_fits():
                self.test(method)
        except (Exception, SystemExit) as error:
            seen = str(error) if isinstance(error, BreachError) else described(error)
            return f"{seen}. {' '.join((inspect.getdoc(self.test) or '').split())}"
        return None


CHECKS: list[Check] = []


def _check(name: str, applies: Callable[[Any], bool] = lambda _: True) -> Callable[[Any], Any]:
    return lambda test: CHECKS.append(Check(name, test, applies))


def _require(holds: Any, seen: str) -> None:
    if not holds:
        raise BreachError(seen)


def _make(method: Any, n_clusters: int = 3, **options: Any) -> Any:
    """With those of the options that it takes. One that finds its own count is left to it."""
    options |= {"random_state": 0} | (
        {} if method.traits.finds_count else {"n_clusters": n_clusters}
    )
    return method(**{key: value for key, value in options.items() if key in method.parameters()})


def _require_near(first: Floats, second: Floats, what: str, tolerance: float) -> None:
    _require(first.shape == second.shape, f"{what} changed shape")
    gap = np.abs(first - second).max()
    _require(gap <= tolerance, f"{what} changed by {gap:.3g}")


def _require_valid(model: Any, n_rows: int) -> None:
    memberships = model.memberships_
    _require(len(memberships) == len(model.labels_) == n_rows, "some rows have no membership")
    _require(np.isfinite(memberships).all(), "a membership is not finite")
    _require(np.isfinite(model.cluster_centers_).all(), "a centre is not finite")
    least, most = memberships.min(), memberships.max()
    _require(least >= 0 and most <= 1 + 1e-9, f"memberships run from {least:.3g} to {most:.3g}")
    if model.traits.memberships != "typicalities":
        worst = memberships.sum(axis=1)[np.abs(memberships.sum(axis=1) - 1).argmax()]
        _require(abs(worst - 1) < 1e-7, f"a row's memberships add up to {worst:.6g}")


def _require_groups(model: Any, groups: Integers) -> None:
    labels = getattr(model, "first_labels_", model.labels_)
    # One that finds its own count may split the groups, but none may mix them.
    mixed = len(set(zip(labels.tolist(), groups.tolist(), strict=True))) - len(set(labels.tolist()))
    _require(not mixed, "a cluster mixes groups that lie far apart")


def _awkward(seed: int) -> Floats:
    rng = np.random.default_rng(seed)
    normal = rng.normal(size=(rng.integers(40, 200), rng.integers(2, 5)))
    return [normal, np.exp(2 * normal), normal[np.arange(len(normal)) % 9], np.round(3 * normal)][
        seed % 4
    ]


@_check("clear clusters")
def _(method: Any) -> None:
    """Three round groups, 12 standard deviations apart, should be easy."""
    _require_valid(model := _make(method).fit(_X), len(_X))
    _require_groups(model, _GROUPS)


@_check("valid memberships")
def _(method: Any) -> None:
    """They lie from 0 to 1, and add up to 1 unless the traits say memberships="typicalities"."""
    for seed in range(4):
        _require_valid(_make(method, 2 + seed).fit(X := _awkward(seed)), len(X))


@_check("objective falls", lambda method: method.traits.descends)
def _(method: Any) -> None:
    """Each step should minimise the objective that ranks the restarts. Check that the steps match
    it, or say descends=False in the traits."""
    for seed in range(4):
        history = _make(method, 2 + seed, m=1.3 + seed / 2).fit(_awkward(seed)).objective_history_
        rise = np.diff(history).max(initial=0)
        _require(rise <= 1e-7 * abs(history[0]) + 1e-20, f"the objective rose by {rise:.3g}")


@_check("same seed, same result")
def _(method: Any) -> None:
    """Draw only from random_state, and keep nothing from one fit to the next."""
    model = _make(method, 4)
    first = model.fit(X := _awkward(0)).memberships_
    _require_near(first, model.fit(X).memberships_, "memberships", 1e-12)


@_check("row order", lambda method: not hasattr(method, "original"))
def _(method: Any) -> None:
    """Shuffling the rows must only shuffle the result."""
    X = _awkward(0)
    order = np.random.default_rng(1).permutation(len(X))
    for init in ("k-means++", "random"):
        first, second = (_make(method, 4, init=init).fit(rows) for rows in (X, X[order]))
        _require_near(first.memberships_[order], second.memberships_, "memberships", 0)


@_check("prediction", lambda method: hasattr(method, "predict_memberships"))
def _(method: Any) -> None:
    """A row's memberships must follow from the fitted model alone, whatever rows come with it."""
    model = pickle.loads(pickle.dumps(_make(method).fit(_X)))
    _require_near(model.predict_memberships(_X), model.memberships_, "the fit's memberships", 1e-9)
    _require_near(model.predict_memberships(_X[5:6]), model.memberships_[5:6], "a lone row's", 1e-9)


@_check("weights", lambda method: method.traits.weighted)
def _(method: Any) -> None:
    """A weight of 3 must act as three copies. Use the weights, or set weighted=False in traits."""
    weights = np.tile([0, 1, 2, 3, 4], 18)
    weighted, repeated = (
        _make(method).fit(_X, sample_weight=weights),
        _make(method).fit(_X.repeat(weights, axis=0)),
    )
    _require_near(weighted.cluster_centers_, repeated.cluster_centers_, "centres", 1e-7)


@_check("shifts", lambda method: method.traits.shift_invariant)
def _(method: Any) -> None:
    """The traits say that a shift changes nothing. Expanding (x - v)^2 loses its digits."""
    plain, moved = (_make(method).fit(X) for X in (_X, _X + 1e9))
    _require_near(plain.memberships_, moved.memberships_, "with 1e9 added, memberships", 1e-4)


@_check("units", lambda method: method.traits.scale_invariant)
def _(method: Any) -> None:
    """The traits say that the unit changes nothing. Look for a fixed epsilon or threshold."""
    for unit in (1e-12, 1e100):
        plain, moved = (_make(method).fit(X) for X in (_X, _X * unit))
        _require_near(
            plain.memberships_, moved.memberships_, f"at {unit:g} times, memberships", 1e-5
        )


@_check("awkward data")
def _(method: Any) -> None:
    """Constant or collinear columns, integers, and rows exactly on a centre are all common."""
    forms = {
        "a constant column": np.c_[_X, np.full(90, 7.0)],
        "a collinear column": np.c_[_X, _X.sum(axis=1)],
        "integers": np.round(_X).astype(np.int16),
        "float32": _X.astype(np.float32),
        "three distinct rows": 1 + 9 * np.eye(3)[_GROUPS],
    }
    forms |= {"one column": _X[:, :1]} if method.traits.min_features == 1 else {}
    for name, X in forms.items():
        try:
            _require_valid(_make(method).fit(X), len(X))
        except (BreachError, InputError) as error:
            raise BreachError(f"with {name}, {error}") from None


@_check("bad input")
def _(method: Any) -> None:
    """A missing value must raise a ValueError, not give a result."""
    try:
        _make(method).fit(np.r_[_X, [[1.0, np.nan, 1.0]]])
    except ValueError:
        return
    raise BreachError("it took a row with NaN")
