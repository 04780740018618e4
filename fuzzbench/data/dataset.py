"""A matrix of features, with any true classes."""

import hashlib
from dataclasses import dataclass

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
