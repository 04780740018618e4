"""Estimator parameters, each declared once with its default and its allowed values."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, dataclass_transform

import numpy as np


@dataclass(frozen=True)
class Allowed:
    """A set of values, and the words for it in an error message."""

    words: str
    test: Callable[[Any], bool]

    def __or__(self, other: Allowed) -> Allowed:
        return Allowed(f"{self.words} or {other.words}", lambda v: self.test(v) or other.test(v))


def _is_number(value: Any, kind: type) -> bool:
    return type(value) is int or (isinstance(value, kind) and not isinstance(value, bool))


def whole(least: int) -> Allowed:
    return Allowed(
        f"a whole number of at least {least}", lambda v: _is_number(v, Integral) and v >= least
    )


def above(bound: float) -> Allowed:
    return Allowed(
        f"a number above {bound}", lambda v: _is_number(v, Real) and bound < v < math.inf
    )


def at_least(bound: float) -> Allowed:
    return Allowed(
        f"a number of at least {bound}", lambda v: _is_number(v, Real) and bound <= v < math.inf
    )


def between(least: float, most: float) -> Allowed:
    return Allowed(
        f"a number from {least} to {most}", lambda v: _is_number(v, Real) and least <= v <= most
    )


def one_of(*words: str) -> Allowed:
    return Allowed(" or ".join(map(repr, words)), lambda v: isinstance(v, str) and v in words)


def array(words: str, *dimensions: int) -> Allowed:
    """Finite numbers, in an array with one of these numbers of dimensions."""

    def test(value: Any) -> bool:
        try:
            numbers = np.asarray(value)
        except ValueError:  # Its rows differ in length.
            return False
        shaped = numbers.ndim in dimensions and numbers.dtype.kind in "iuf"
        return shaped and bool(np.isfinite(numbers).all())

    return Allowed(words, test)


NONE = Allowed("None", lambda v: v is None)
FLAG = Allowed("true or false", lambda v: isinstance(v, bool | np.bool_))
GENERATOR = Allowed(
    "a NumPy generator", lambda v: isinstance(v, np.random.Generator | np.random.RandomState)
)


def option(default: Any, allowed: Allowed, *, kw_only: bool = True) -> Any:
    """Declare a parameter in the body of an `@estimator` class."""
    return field(default=default, kw_only=kw_only, metadata={"allowed": allowed})


@dataclass_transform(eq_default=False)
def estimator[Class: type](cls: Class) -> Class:
    """Write the constructor that scikit-learn expects: one that only stores its arguments."""
    return dataclass(eq=False, repr=False, kw_only=True)(cls)  # type: ignore[return-value]
