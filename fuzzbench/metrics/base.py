"""What a metric is, and what it may look at."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fuzzbench.data.dataset import Dataset


@dataclass(frozen=True)
class Fit:
    """A fitted estimator, with the data as it saw them."""

    data: Dataset
    model: Any
    seconds: float

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """How many rows of each class (down) are in each cluster that has any (across)."""
        assert self.data.y is not None
        clusters, labels = np.unique(self.model.labels_, return_inverse=True)
        shape = len(self.data.classes), len(clusters)
        return np.bincount(self.data.y * shape[1] + labels, minlength=np.prod(shape)).reshape(shape)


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

    @property
    def definition(self) -> str:
        return (inspect.getdoc(self.measure) or "").split("\n\n")[0].replace("\n", " ")

    def show(self, value: float) -> str:
        return format(value * (100 if self.percent else 1), "z" + self.style)


def metric(heading: str, **traits: Any) -> Callable[[Callable[[Fit], float]], Metric]:
    """Make a metric of a function, whose docstring's first paragraph defines it."""
    return lambda measure: Metric(measure, heading, **traits)
