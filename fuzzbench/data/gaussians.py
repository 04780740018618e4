"""Datasets drawn from a mixture of Gaussians."""

from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveFloat, PositiveInt, RootModel, model_validator

from fuzzbench.data.dataset import Dataset
from fuzzbench.errors import InputError
from fuzzbench.schema import Strict

MAX_VALUES = 500_000_000  # 4 GB.


class Gaussian(Strict):
    """One component. Components with the same `label` form one class, of any shape."""

    rows: PositiveInt
    center: Annotated[tuple[float, ...], Field(min_length=1)]
    sigma: PositiveFloat | tuple[PositiveFloat, ...] | None = None
    covariance: tuple[tuple[float, ...], ...] | None = None
    label: str | None = None

    @model_validator(mode="after")
    def _has_a_valid_spread(self) -> Self:
        size = len(self.center)
        if self.sigma is not None and self.covariance is not None:
            raise ValueError("give sigma or covariance, not both")
        if isinstance(self.sigma, tuple) and len(self.sigma) != size:
            raise ValueError(f"sigma has {len(self.sigma)} values, but center has {size}")
        if self.covariance is not None:
            if [len(row) for row in self.covariance] != [size] * size:
                raise ValueError(f"covariance must be {size} by {size}, to suit center")
            matrix = np.array(self.covariance)
            if (matrix != matrix.T).any() or np.linalg.eigvalsh(matrix).min() <= 0:
                raise ValueError("covariance must be symmetric and positive definite")
        return self

    def factor(self) -> NDArray[np.float64]:
        """The lower triangular L for which L L' is the covariance."""
        if self.covariance is not None:
            return np.linalg.cholesky(np.array(self.covariance, dtype=np.float64))
        return np.eye(len(self.center)) * np.array(self.sigma or 1.0)


class Mixture(RootModel[Annotated[tuple[Gaussian, ...], Field(min_length=1)]]):
    @model_validator(mode="after")
    def _has_one_dimension(self) -> Self:
        if len({len(part.center) for part in self.root}) > 1:
            raise ValueError("every center must have the same number of values")
        return self

    def resized(self, rows: int) -> Mixture:
        """The same mixture with `rows` rows in all."""
        shares = np.cumsum([0] + [part.rows for part in self.root])
        counts = np.diff(np.round(shares / shares[-1] * rows)).astype(int).tolist()
        if min(counts) < 1:
            raise InputError(f"{rows} rows leave one of the Gaussians empty")
        parts = zip(self.root, counts, strict=True)
        return Mixture(tuple(part.model_copy(update={"rows": count}) for part, count in parts))

    def _classes(self) -> tuple[tuple[str, ...], NDArray[np.int64]]:
        """The classes' names, and the class of each component."""
        labels = [part.label or f"#{number}" for number, part in enumerate(self.root, 1)]
        names = tuple(dict.fromkeys(labels))
        return names, np.array([names.index(label) for label in labels])

    def draw(self, name: str, seed: int) -> Dataset:
        counts, n_features = [part.rows for part in self.root], len(self.root[0].center)
        if sum(counts) * n_features > MAX_VALUES:
            raise InputError(
                f"{sum(counts):,} rows of {n_features} features are more than the "
                f"{MAX_VALUES:,} values that can be generated"
            )
        rng = np.random.default_rng(seed)
        X = np.concatenate(
            [
                part.center + rng.standard_normal((part.rows, n_features)) @ part.factor().T
                for part in self.root
            ]
        )
        classes, class_of_part = self._classes()
        features = tuple(f"x{number}" for number in range(1, n_features + 1))
        return Dataset(name, X, features, np.repeat(class_of_part, counts), classes)

    def bayes_accuracy(self, drawn: Dataset) -> float:
        """The accuracy of giving each row its most probable class. No method can expect more."""
        classes, class_of_part = self._classes()
        log_odds = np.full((len(classes), len(drawn.X)), -np.inf)
        for part, index in zip(self.root, class_of_part, strict=True):
            factor = part.factor()
            white = np.linalg.solve(factor, (drawn.X - part.center).T)
            log_weight = np.log(part.rows) - np.log(factor.diagonal()).sum()
            log_odds[index] = np.logaddexp(log_odds[index], log_weight - (white**2).sum(0) / 2)
        return float((log_odds.argmax(axis=0) == drawn.y).mean())
