"""Feature-reduction fuzzy c-means."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import softmax, xlogy

from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.options import FLAG, estimator, one_of, option
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.parts.moments import Moments
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Step
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import FitWarning
from fuzzbench.kernels.blocks import MASS, N_TOTALS, WEIGHT
from fuzzbench.kernels.jit import Floats


@dataclass(frozen=True)
class Reducing(BlockRule):
    """A feature whose weight is 0 has been dropped, and is never read again."""

    stored = {"m": (), "delta": ("d",), "weights": ("d",)}

    m: float
    delta: Floats
    weights: Floats
    threshold: float = 0.0
    watch_weights: bool = False
    shifted: bool = False
    every_coordinate: bool = False  # Move the centres in the dropped features too.

    @classmethod
    def of(cls, moments: Moments, m: float, watch_weights: bool = False, among: Any = True) -> Self:
        varying = moments.variance > 0
        # The shift keeps delta positive, and changes nothing on data that are not negative.
        level = moments.mean - np.minimum(moments.least, 0)
        delta = np.divide(level, moments.variance, out=np.ones(len(level)), where=varying)
        weights = (varying & among if (varying & among).any() else level * 0 + 1).astype(float)
        threshold = (moments.count * len(delta)) ** -0.5
        return cls(
            m,
            delta,
            weights / weights.sum(),
            threshold,
            watch_weights,
            bool(moments.least.min() < 0),
        )

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.weighted_distances(centers, self.delta * self.weights)
        memberships, pulls = fuzzy_shares(distances, self.m)
        return Division(memberships, pulls, pulls * distances, distances)

    def accumulate(self, block: Block, centers: Floats, pulls: Floats) -> Floats:
        return block.sums(centers, pulls, (self.weights + self.every_coordinate).nonzero()[0])

    def step(self, source: Source, centers: Floats) -> Step:
        step, kept = super().step(source, centers), self.weights > 0
        sums, share = step.sums, step.sums[:, MASS].sum() / len(centers)
        squares = sums[:, centers.shape[1] : -N_TOTALS].sum(axis=0)
        squares -= sums[:, WEIGHT] @ (step.centers - centers) ** 2
        weights = softmax(
            np.where(kept, -self.delta * squares / share - np.log(self.delta), -np.inf)
        )
        weights[(weights < self.threshold) & (weights < weights.max())] = 0.0
        weights /= weights.sum()
        move = step.move if (kept == (weights > 0)).all() else np.inf
        if self.watch_weights:
            move = abs(float(np.linalg.norm(weights) - np.linalg.norm(self.weights)))
        objective = step.objective + share * xlogy(self.weights, self.delta * self.weights).sum()
        return Step(sums, objective, move, step.centers, replace(self, weights=weights))


def in_every_coordinate(solution: Solution, source: Source) -> Solution:
    """Give the centres their weighted means in the dropped features, which changes no distance."""
    rule = solution.rule
    assert isinstance(rule, Reducing)
    means = replace(rule, every_coordinate=True).step(source, solution.centers).centers
    return replace(solution, centers=np.where(rule.weights > 0, solution.centers, means))


@estimator
class FRFCM(Fuzzy):
    """FCM that weights the features, and drops for good those whose weight becomes small.

    It depends on the features' units. `feature_weights_` is 0 for a dropped feature, and
    `kept_features_` names the others.
    """

    traits = Traits(
        objective="sum u^m sum delta w (x - v)^2 + n/c sum w ln(delta w), delta = mean/variance",
        source="Yang and Nataliani 2018",
        formulas="recalled",
        memberships="shares",
        shift_invariant=False,
        scale_invariant=False,
        descends=False,
        needs_moments=True,
    )
    rule_type = Reducing
    # As a step of a scheme: the moments of all the rows so far, and the features still in play.
    whole_data: ClassVar[tuple[Moments | None, Any]] = None, True

    stop: str = option("centers", one_of("centers", "memberships", "weights"))
    fcm_start: bool = option(True, FLAG)

    def _solve(self, rows: Rows) -> Solution:
        if self.fcm_start or self.m == "auto":
            starts = [self._fcm_optima(rows)[0].centers]
        else:
            self.m_ = float(self.m)
        if not self.fcm_start:
            starts = list(self._starts(rows, self.m_))
        moments = self.whole_data[0] or Moments.of(rows)
        rule = Reducing.of(moments, self.m_, self.stop == "weights", self.whole_data[1])
        return in_every_coordinate(ranked(self._iterate(rule, rows, v) for v in starts)[0], rows)

    def resume(self, rows: Rows, last: Solution) -> Solution:
        assert isinstance(last.rule, Reducing) and self.whole_data[0]
        fresh = Reducing.of(self.whole_data[0], self.m_, self.stop == "weights")
        last = replace(last, rule=replace(fresh, weights=last.rule.weights))
        return in_every_coordinate(super().resume(rows, last), rows)

    def _adopt(self, solution: Solution) -> None:
        super()._adopt(solution)
        assert isinstance(solution.rule, Reducing)
        self.feature_weights_, self._shifted = solution.rule.weights, solution.rule.shifted
        self.kept_features_ = self._feature_names()[self.feature_weights_ > 0]

    def _problems(self, solution: Solution) -> list[Warning]:
        message = (
            f"{type(self).__name__} is defined for data that are not negative, so a negative "
            "feature's mean was measured from its least value."
        )
        return super()._problems(solution) + [FitWarning(message)] * bool(self._shifted)
