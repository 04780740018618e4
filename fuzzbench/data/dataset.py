"""A matrix of features, with any true classes."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Dataset:
    """`X` is unscaled. `y` numbers the `classes` in the order in which they first appear."""

    name: str
    X: NDArray[np.float64]
    features: tuple[str, ...]
    y: NDArray[np.int64] | None = None
    classes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # What was left out or filled in on the way from the source.

    def with_noise(self, share: float, seed: int) -> Dataset:
        """With more rows, drawn evenly in the bounding box. They come last, and have no class."""
        shape = round(share * len(self.X)), self.X.shape[1]
        noise = np.random.default_rng(seed).uniform(self.X.min(axis=0), self.X.max(axis=0), shape)
        return replace(self, X=np.vstack([self.X, noise]))

    @property
    def class_sizes(self) -> list[int]:
        return [] if self.y is None else np.bincount(self.y).tolist()

    @property
    def checksum(self) -> str:
        """The SHA-256 of the values and the classes, whatever file they came from."""
        digest = hashlib.sha256(f"{self.X.shape}".encode())
        digest.update(np.ascontiguousarray(self.X, "<f8").data)
        if self.y is not None:
            digest.update(np.ascontiguousarray(self.y, "<i8").data)
        return digest.hexdigest()
