"""Fuzzy c-ordered means."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import estimator, one_of, option, whole
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division, whole_block
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Assignment, Rule, Step
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.ordered import LOSSES, loss_distances, ordered_center

_WARM_UP, _INNER_TOL = 4, 1e-4
_RANKS = np.linspace(0, 1, 2049)  # As shares of the rows.
_CURVES: dict[str, Callable[[Floats], Floats]] = {
    "sigmoidal": lambda rank: 1 / (1 + np.exp(2.944 * (rank - 0.5) / 0.2)),
    "linear": lambda rank: ((0.5 - rank) / 0.4 + 0.5).clip(1e-12, 1),
    "uniform": np.ones_like,
}


@dataclass(frozen=True)
class _Rule(BlockRule):
    stored = {"m": (), "loss": ()}

    m: float
    loss: float  # Its place in LOSSES.

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = loss_distances(block.tiles, centers, int(self.loss)).T
        memberships, pulls = fuzzy_shares(distances, self.m)
        return Division(memberships, pulls, pulls * distances, distances)


def _sorted_features(block: Block) -> tuple[Floats, Floats, Integers, Integers]:
    """As `ordered_center` takes them. Equal values share their mean rank."""
    found = [np.unique(column, return_inverse=True) for column in block.points.T]
    bounds = np.cumsum([0, *(len(values) for values, _ in found)])
    places = np.array([places for _, places in found]) + bounds[:-1, None]
    masses = np.bincount(places.ravel(), np.tile(block.weights / block.weights.sum(), len(found)))
    return np.concatenate([values for values, _ in found]), masses.astype(float), bounds, places


@dataclass(frozen=True)
class _Ordering(_Rule):
    features: tuple[Floats, Floats, Integers, Integers]
    curve: Floats
    inner_iter: int
    log_typicalities: Floats  # Clusters by rows.
    age: int = 0

    def step(self, source: Source, centers: Floats) -> Step:
        assert isinstance(source, Rows)
        block = whole_block(source)
        shares, powers, costs, *_ = division = self.divide(block, centers)
        logs = self.log_typicalities.T
        relative = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -300.0))
        # The method's own memberships add up to the row's typicality, not to 1.
        boost = np.maximum((relative * shares).sum(axis=1), 10 ** (-100 / self.m)) ** -self.m
        pulls = np.ascontiguousarray((powers * (boost * block.weights)[:, None]).T)
        objective = float((np.exp(logs) * costs).sum(axis=1) @ (boost * block.weights))
        moved, logs = centers.copy(), np.empty_like(self.log_typicalities)
        curve = self.curve * (self.age >= _WARM_UP)
        for own in zip(pulls, moved, logs, strict=True):
            settings = int(self.loss), self.inner_iter, _INNER_TOL
            ordered_center(*self.features, curve, own[0], *settings, *own[1:])
        move = float(np.linalg.norm(moved - centers)) if self.age > _WARM_UP else np.inf
        rule = replace(self, log_typicalities=logs, age=self.age + 1)
        return Step(self.summed(block, centers, division), objective, move, moved, rule)


@estimator
class FCOM(FromFCM):
    """A robust FCM: rows whose residuals rank high in any feature hardly pull.

    `tol` and the losses are in the data's units. Ranking breaks the descent, so a fit often ends at
    `max_iter`. `memberships_` are FCM's for the losses.
    """

    traits = Traits(
        objective="sum beta u^m sum L(x - v), with beta from the residuals' ranks",
        source="Leski 2016",
        memberships="shares",
        scale_invariant=False,
        descends=False,
    )
    rule_type = _Rule
    _every_optimum = False
    _steady = False

    max_iter: int = option(100, whole(0))
    inner_iter: int = option(20, whole(1))
    loss: str = option("huber", one_of(*LOSSES))
    ordering: str = option("sigmoidal", one_of(*_CURVES))

    def _rule_from(self, rows: Rows, start: Solution) -> _Ordering:
        block = whole_block(rows)
        curve = np.log(_CURVES[self.ordering](_RANKS + 0.5 / rows.count))
        logs = np.zeros((self.n_clusters, len(block.weights)))
        loss = LOSSES.index(self.loss)
        return _Ordering(self.m_, loss, _sorted_features(block), curve, self.inner_iter, logs)

    def _iterate(self, rule: Rule, rows: Rows, centers: Floats, warm_up: bool = False) -> Solution:
        solution = super()._iterate(rule, rows, centers, warm_up)
        if isinstance(last := solution.rule, _Ordering):
            solution.rule = _Rule(last.m, last.loss)  # The rest is as large as the data.
        return solution

    def _row_attributes(self, rows: Rows, assigned: Assignment) -> None:
        block, logs = whole_block(rows), np.empty((self.n_clusters_, rows.weights[:, 0].size))
        features, curve = _sorted_features(block), np.log(_CURVES[self.ordering](_RANKS))
        for center, own in zip(self._centers.copy(), logs, strict=True):
            ordered_center(*features, curve, block.weights, 0, 1, 0.0, center, own)
        self.typicalities_ = rows.restore(np.exp(logs.max(axis=0))[: len(rows)])
