"""The base of the rules that say in a few lines of NumPy how a block of rows divides itself."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from fuzzbench.algorithms.parts.block import Block
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Assignment, Rule
from fuzzbench.algorithms.saved import Saved
from fuzzbench.kernels.blocks import COST_WEIGHT, MASS, OBJECTIVE
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES

_BLOCK_VALUES = 40_000  # Rows times clusters, so that a rule's arrays stay in cache.


class Division(NamedTuple):
    """None of these has the rows' weights in it."""

    memberships: Floats
    pulls: Floats  # How hard each row pulls on each centre.
    cost: Floats  # The rows' terms of the objective, in one column or in several.
    ranks: Floats  # A row's label is the cluster where this is least.
    extra: Floats | None = None  # Summed into the column that follows the features'.


@dataclass(frozen=True)
class OverBlocks:
    """Makes a function of a block into one that a `Source` can add up."""

    measure: Callable[[Block, Floats], Any]
    effort: float = 1.0  # Its work beside an FCM pass's, where that is in kernels.

    def __call__(
        self, tiles: Floats, weights: Floats, centers: Floats, first: int, last: int
    ) -> Any:
        spans = _blocks(tiles, weights, len(centers), first, last)
        return sum(self.measure(block, centers) for _, block in spans)


def _blocks(
    tiles: Floats, weights: Floats, n_clusters: int, first: int, last: int
) -> Iterator[tuple[int, Block]]:
    """Each block, with the position of its first row."""
    length = max(_BLOCK_VALUES // (n_clusters * LANES), 4)
    for start in range(first, last, length):
        some = slice(start, min(start + length, last))
        yield start * LANES, Block(tiles[some], weights[some, COST_WEIGHT].ravel())


class BlockRule(Rule):
    """A subclass is a dataclass with `divide`. If it learns more than centres it adds `step`."""

    # The fields that prediction needs, with their shapes in clusters "c" and features "d".
    stored: ClassVar[dict[str, tuple[str | None, ...]]] = {"m": ()}

    @abstractmethod
    def divide(self, block: Block, centers: Floats) -> Division: ...

    def effort(self, n_features: int) -> float:
        return 1.0

    def accumulate(self, block: Block, centers: Floats, pulls: Floats) -> Floats:
        """The sums of a block. Further columns may stand between the features' and the totals."""
        return block.sums(centers, pulls)

    def _block_sums(self, block: Block, centers: Floats) -> Floats:
        return self.summed(block, centers, self.divide(block, centers))

    def summed(self, block: Block, centers: Floats, division: Division) -> Floats:
        weights = block.weights
        sums = self.accumulate(block, centers, division.pulls * weights[:, None])
        if division.extra is not None:
            sums = np.insert(sums, centers.shape[1], weights @ division.extra, axis=1)
        sums[:, MASS] = np.einsum("k,ki->i", weights, division.memberships)
        sums[:, OBJECTIVE] = np.einsum("k,ki->", weights, division.cost) / len(centers)
        return sums

    def sums(self, source: Source, centers: Floats) -> Floats:
        return source.total(OverBlocks(self._block_sums, self.effort(centers.shape[1])), centers)

    def assign(self, rows: Rows, centers: Floats) -> Assignment:
        memberships, labels = np.empty((len(rows), len(centers))), np.empty(len(rows), np.int64)

        def fill(
            tiles: Floats, weights: Floats, centers: Floats, order: Integers, *span: int
        ) -> None:
            for start, block in _blocks(tiles, weights, len(centers), *span):
                division = self.divide(block, centers)
                places = order[start : start + len(block.weights)]
                memberships[places] = division.memberships[: len(places)]
                labels[places] = division.ranks[: len(places)].argmin(axis=1)

        rows.write(fill, centers, out=())
        return memberships, labels

    def export_state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.stored}

    @classmethod
    def from_state(cls, saved: Saved) -> Self:
        sizes = {"c": saved.n_clusters, "d": saved.n_features, None: None}
        fields = {
            name: saved.array(name, *(sizes[axis] for axis in shape))
            if shape
            else saved.number(name, above=1 if name == "m" else -np.inf)
            for name, shape in cls.stored.items()
        }
        return cls(**fields)


def whole_block(rows: Rows) -> Block:
    """All the rows at once, for a rule that needs their medians or their ranks."""
    return Block(rows.tiles, rows.weights[:, COST_WEIGHT].ravel())
