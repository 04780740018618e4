"""A config's algorithms and grids, expanded into the columns of its table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from fuzzbench import plugins
from fuzzbench.algorithms.settings import checked_param, defaults, shared_params
from fuzzbench.data.dataset import Dataset
from fuzzbench.experiments.config import AlgorithmEntry, Config
from fuzzbench.registry import ALGORITHMS
from fuzzbench.schema import PlacedError, placed

MAX_METHODS = 10_000
_SIZE_PARAMS = {"sizes", "min_size", "max_size"}


@dataclass(frozen=True)
class Method:
    """An algorithm with one choice of parameters: a column of the table."""

    name: str
    algorithm: str
    params: dict[str, Any]
    published_as: str

    @property
    def family(self) -> str:
        """The name that all the points of its grid share."""
        return self.name.partition(" (")[0]

    def takes(self, param: str) -> bool:
        return param in defaults(self.algorithm)

    @property
    def uses_class_count(self) -> bool:
        return "n_clusters" not in self.params and not ALGORITHMS[self.algorithm].traits.finds_count

    def uses_class_sizes(self, data: Dataset) -> bool:
        """Whether the sizes come from the labels, which the other methods never see."""
        as_many = self.params.get("n_clusters", len(data.classes)) == len(data.classes)
        return as_many and self.takes("sizes") and not _SIZE_PARAMS & set(self.params)

    @property
    def takes_auto_m(self) -> bool:
        """Then it gets the m that is settled for all, even if it has a default of its own."""
        return self.takes("m") and self.params.get("m", "auto") == "auto"

    @property
    def leaps(self) -> bool:
        """Off unless asked for: only FCM's rule can leap, so times would not compare."""
        return self.params.get("accelerate", False)

    def params_for(self, data: Dataset) -> dict[str, Any]:
        params: dict[str, Any] = {"n_clusters": len(data.classes)} if self.uses_class_count else {}
        params |= ({"accelerate": self.leaps} if self.takes("accelerate") else {}) | self.params
        if self.uses_class_sizes(data):  # As shares, if there are rows of noise too.
            total = sum(data.class_sizes)
            params["sizes"] = [n if total == len(data.X) else n / total for n in data.class_sizes]
        return params

    def estimator(self, data: Dataset) -> Any:
        return ALGORITHMS[self.algorithm](**self.params_for(data))


def methods_of(config: Config) -> list[Method]:
    count = sum(math.prod(map(len, entry.grid.values())) for entry in config.algorithms)
    if count > MAX_METHODS:
        message = f"the grids make {count:,} methods; the limit is {MAX_METHODS:,}"
        raise PlacedError(message, "algorithms")
    if not count and (config.figures or {table.kind for table in config.tables} != {"datasets"}):
        raise PlacedError("algorithms is missing")
    for index, entry in enumerate(config.algorithms):
        with placed("algorithms", index):
            ALGORITHMS[entry.name]
    shared = shared_params(config.params, [entry.name for entry in config.algorithms])
    numbered = [
        (index, method)
        for index, entry in enumerate(config.algorithms)
        for method in _expand(entry, shared[entry.name], index)
    ]
    check_distinct("algorithms", [method.name for _, method in numbered], [i for i, _ in numbered])
    return [method for _, method in numbered]


def _expand(entry: AlgorithmEntry, shared: dict[str, Any], index: int) -> Iterator[Method]:
    own = {
        key: checked_param(entry.name, key, value, "algorithms", index, "params", key)
        for key, value in entry.params.items()
    }
    axes = [
        [checked_param(entry.name, key, v, "algorithms", index, "grid", key) for v in values]
        for key, values in entry.grid.items()
    ]
    for values in product(*axes):
        point = dict(zip(entry.grid, values, strict=True))
        name = entry.shown_as or plugins.short_name(entry.name)
        if point:
            name += f" ({', '.join(f'{key}={value}' for key, value in point.items())})"
        yield Method(name, entry.name, shared | own | point, entry.published_as or name)


def check_distinct(key: str, names: Sequence[str], indices: Sequence[int]) -> None:
    seen = set()
    for name, index in zip(names, indices, strict=True):
        if name in seen:
            message = f"two {key} are called {name!r}; in a config, give one another name with 'as'"
            raise PlacedError(message, key, index)
        seen.add(name)
