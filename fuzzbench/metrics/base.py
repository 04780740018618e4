"""What a metric is, and what it may look at."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fuzzbench.data.dataset import Dataset
from fuzzbench.metrics.partition import Partition


@dataclass(frozen=True)
class Fit:
    """A fitted estimator, with the data as it saw them."""

    data: Dataset
    model: Any
    seconds: float

    @cached_property
    def partition(self) -> Partition:
        return Partition.of(self.data.X, self.model)

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """How many rows of each class (down) are in each cluster that has any (across)."""
        assert self.data.y is not None
        labels = self.model.labels_[: len(self.data.y)]
        height, width = len(self.data.classes), int(labels.max()) + 1
        flat = np.bincount(self.data.y * width + labels, minlength=height * width)
        counts = flat.reshape(height, width)
        return counts[:, counts.any(axis=0)]


@dataclass(frozen=True)
class Metric:
    measure: Callable[[Fit], float]
    heading: str
    better: Literal["higher", "lower"]
    style: str = ".3f"  # A format for the value, or for 100 times the value if `percent`.
    percent: bool = False
    close: float = 0.015  # How far from a published value is still "close".
    needs_classes: bool = True
    timed: bool = False  # It depends on the machine.
    index: bool = False  # It can choose a cluster count.
    applies: Callable[[Any], bool] = lambda _: True  # To a fitted model.

    def __call__(self, fit: Fit) -> float:
        """NaN where it does not apply."""
        return self.measure(fit) if self.applies(fit.model) else math.nan

    @property
    def definition(self) -> str:
        return (inspect.getdoc(self.measure) or "").split("\n\n")[0].replace("\n", " ")

    def show(self, value: float) -> str:
        return format(value * (100 if self.percent else 1), "z" + self.style)


def adds_up(model: Any) -> bool:
    """Whether each row's memberships add up to 1."""
    return bool(model.traits.memberships != "typicalities")


def is_soft(model: Any) -> bool:
    return model.traits.memberships in ("fcm", "shares")


def metric(heading: str, **traits: Any) -> Callable[[Callable[[Fit], float]], Metric]:
    """Make a metric of a function, whose docstring's first paragraph defines it."""
    return lambda measure: Metric(measure, heading, **traits)
