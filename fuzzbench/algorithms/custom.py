"""The base of a user's own method."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.options import estimator
from fuzzbench.algorithms.parts.block import fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import whole_block
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Assignment, Rule, Step
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import InputError
from fuzzbench.kernels.blocks import SCATTER, WEIGHT
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.lanes import LANES


class FuzzyMethod(Fuzzy):
    """Override any of the four steps below; as they stand they are FCM.

    Validation, starts, restarts, stopping and prediction are FCM's own. Annotated class attributes
    become parameters. The steps see the data in their own units, and should keep no state.
    """

    traits = Traits(
        objective="its own",
        source="the user",
        memberships="shares",
        shift_invariant=False,
        scale_invariant=False,
        compiled=False,
    )

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "__init__" in vars(cls):
            raise InputError(
                f"{cls.__name__} needs no __init__; declare a parameter as `gamma: float = 1.0`"
            )
        estimator(cls)

    def distances(self, X: Floats, centers: Floats) -> Floats:
        """Rows by clusters."""
        from scipy.spatial.distance import cdist

        return cdist(X, centers, "sqeuclidean")

    def memberships(self, distances: Floats) -> Floats:
        """Rows by clusters."""
        padded = np.pad(distances, ((0, -len(distances) % LANES), (0, 0)), "edge")
        return np.array(fuzzy_shares(padded.astype(np.float64), self.m_)[0][: len(distances)])

    def centers(self, X: Floats, memberships: Floats, weights: Floats, previous: Floats) -> Floats:
        """The next centres. `weights` has one value for each row."""
        pulls = memberships**self.m_ * weights[:, None]
        totals = pulls.sum(axis=0)[:, None]
        return np.divide(pulls.T @ X, totals, out=previous.copy(), where=totals != 0)

    def objective(self, distances: Floats, memberships: Floats, weights: Floats) -> float:
        """What the restarts are ranked by. Lower is better."""
        return float(weights @ (memberships**self.m_ * distances).sum(axis=1))

    def _frame_around(self, ranges: Floats) -> Frame:
        super()._frame_around(ranges)
        return Frame(np.zeros(ranges.shape[1]), 1.0)

    def _solve(self, rows: Rows) -> Solution:
        auto = self.m == "auto"
        self.m_ = FCM.auto_m(rows, self.n_clusters, self._seed) if auto else float(self.m)
        rule = _Hooks(self, self.m_)
        return ranked(self._iterate(rule, rows, start) for start in self._starts(rows, self.m_))[0]


@dataclass
class _Hooks(Rule):
    method: FuzzyMethod
    m: float

    def _checked(self, step: str, shape: tuple[int, ...], *arguments: Floats) -> Floats:
        values = np.asarray(getattr(self.method, step)(*arguments), dtype=np.float64)
        name = f"{type(self.method).__name__}.{step}"
        if values.shape != shape:
            raise InputError(f"{name} returned shape {values.shape}, where {shape} is needed")
        if np.isnan(values).any():
            raise InputError(f"{name} returned NaN; a row on a centre has distance 0")
        return values

    def _divide(self, rows: Rows, centers: Floats) -> tuple[Floats, Floats, Floats]:
        X, shape = rows.points(np.arange(len(rows))), (len(rows), len(centers))
        distances = self._checked("distances", shape, X, centers.copy())
        return X, distances, self._checked("memberships", shape, distances.copy())

    def sums(self, source: Source, centers: Floats) -> Floats:
        return self.step(source, centers).sums

    def step(self, source: Source, centers: Floats) -> Step:
        assert isinstance(source, Rows)
        (X, distances, memberships), weights = self._divide(source, centers), source.cost_weights
        objective = float(self._checked("objective", (), distances, memberships, weights))
        moved = self._checked("centers", centers.shape, X, memberships, weights, centers.copy())
        # FCM's sums, so that stopping and merged centres mean the same as for every other method.
        block = whole_block(source)
        pulls = np.zeros((len(block.weights), len(centers)), order="F")
        pulls[: len(X)] = np.abs(memberships) ** self.m * weights[:, None]
        sums = block.sums(centers, pulls)
        variance = sums[:, SCATTER].sum() / (sums[:, WEIGHT].sum() + 1e-300) + 1e-300
        move = float(((moved - centers) ** 2).sum(axis=1).max())
        move = np.sqrt(move / variance) if move > 1e-28 * (moved**2).sum() else 0.0
        return Step(sums, objective, float(move), np.ascontiguousarray(moved), self)

    def assign(self, rows: Rows, centers: Floats) -> Assignment:
        memberships = rows.restore(self._divide(rows, centers)[2])
        return memberships, memberships.argmax(axis=1)

    def export_state(self) -> dict[str, Any]:
        raise InputError("a model of your own method cannot be saved, as it needs your code")
