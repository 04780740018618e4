"""Robust competitive agglomeration."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.alternating import Alternating
from fuzzbench.algorithms.loop import Solution, ranked
from fuzzbench.algorithms.options import at_least, estimator, option, whole
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division, whole_block
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Step
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.centers import move_centers
from fuzzbench.kernels.jit import Floats

_SETTLING = 13  # The iterations for which the robust widths are still being narrowed.


def _first_least(values: Floats) -> Any:
    """Centres can coincide on the way, and rounding must not choose between them."""
    return (values <= values.min(axis=-1, keepdims=True) * (1 + 1e-9)).argmax(axis=-1)


def _median(values: Floats, weights: Floats) -> float:
    order = values.argsort()
    reach = weights[order].cumsum()
    return float(
        values[order[reach.searchsorted(reach[-1] / 2 * (1 + np.array([-1e-12, 1e-12])))]].mean()
    )


@dataclass(frozen=True)
class _Rule(BlockRule):
    stored = {"cores": ("c",), "tails": ("c",), "counts": ("c",), "alpha": ()}

    cores: Floats  # The squared distance at which a row's weight is a half.
    tails: Floats  # How much further it is 0.
    counts: Floats  # Robust sizes, by which clusters compete.
    alpha: float = 0.0
    m: float = 2.0

    def robust(self, distances: Floats) -> tuple[Floats, Floats]:
        """Each row's weight in each cluster, and its loss."""
        cores, tails = self.cores, self.tails
        inner, outer = (
            np.minimum(distances / cores, 1),
            ((distances - cores) / tails - 1).clip(-1, 0),
        )
        plateau, inside = (5 * cores + tails) / 6, distances <= cores
        loss = np.where(outer < 0, plateau + tails * outer**3 / 6, plateau.max())
        loss = np.where(inside, distances * (1 - inner**2 / 6), loss)
        return np.where(inside, 1 - inner**2 / 2, outer**2 / 2), np.maximum(
            loss, 1e-6 * cores.min()
        )

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.distances(centers)
        weights, loss = self.robust(distances)
        plain, _ = fuzzy_shares(loss, 2.0)
        rivals = (plain * self.counts).sum(axis=1, keepdims=True)
        memberships = (plain + self.alpha * (self.counts - rivals) / loss).clip(0, 1)
        memberships /= memberships.sum(axis=1, keepdims=True)
        return Division(memberships, memberships**2 * weights, memberships**2 * loss, distances)


@dataclass(frozen=True)
class _Agglomeration(_Rule):
    """Holds the last memberships, from which each step takes its sizes and its alpha."""

    memberships: Floats | None = None
    eta0: float = 0.5
    floor: float = 0.0
    age: int = 0

    def _widths(self, block: Block, distances: Floats) -> _Agglomeration:
        nearest, cores, spreads = _first_least(distances + self.floor), [], []
        for i, column in enumerate(distances.T):
            own = (nearest == i) & (block.weights > 0)
            values, weights = (
                (column[own], block.weights[own]) if own.any() else (column.min()[None], np.ones(1))
            )
            cores.append(_median(values, weights))
            spreads.append(_median(np.abs(values - cores[-1]), weights))
        tails = max(4, _SETTLING - self.age - 1) * np.maximum(spreads, self.floor)
        return replace(self, cores=np.maximum(cores, self.floor), tails=tails, age=self.age + 1)

    def step(self, source: Source, centers: Floats) -> Step:
        assert isinstance(source, Rows) and self.memberships is not None
        block = whole_block(source)
        rule = self._widths(block, distances := block.distances(centers))
        weights, loss = rule.robust(distances)
        counts = block.weights @ (weights * self.memberships)
        balance = block.weights @ (self.memberships**2 * loss).sum(axis=1) / (counts @ counts)
        alpha = self.eta0 * math.exp(-abs(rule.age - 5) / 10) * float(balance)
        division = replace(rule, counts=counts, alpha=alpha).divide(block, centers)
        memberships, new_counts = (
            division.memberships,
            block.weights @ (weights * division.memberships),
        )
        sums = block.sums(centers, division.pulls * block.weights[:, None])
        objective = block.weights @ division.cost.sum(axis=1) - alpha * (new_counts @ new_counts)
        moved, _, move = move_centers(sums, centers)
        kept = np.arange(len(centers))
        least = max(source.n_features + 1, 0.02 * source.count) * block.weights.sum() / source.count
        if len(centers) > 2 and new_counts.min() < least:
            kept = np.delete(kept, _first_least(new_counts))
            memberships = memberships[:, kept] + 1e-150
            memberships /= memberships.sum(axis=1, keepdims=True)
            pulls = memberships**2 * weights[:, kept] * block.weights[:, None]
            moved, move = move_centers(block.sums(centers[kept], pulls), centers[kept])[0], np.inf
        fields: dict[str, Any] = {
            "cores": rule.cores[kept],
            "tails": rule.tails[kept],
            "counts": counts[kept],
        }
        rule = replace(rule, memberships=memberships, alpha=alpha, **fields)
        return Step(sums, float(objective), move if rule.age > _SETTLING else np.inf, moved, rule)


@estimator
class RCA(Alternating):
    """Starts from `n_clusters` FCM clusters, of which the large absorb the small.

    `n_clusters_` are left, and at least 2. Outliers get no weight. Distances are Euclidean, where
    the paper also has Gustafson and Kessel's; the deletion rule and `eta0` are reconstructed.
    """

    traits = Traits(
        objective="sum u^2 rho(D) - alpha sum N^2",
        source="Frigui and Krishnapuram 1999",
        formulas="reconstructed",
        memberships="shares",
        descends=False,
        finds_count=True,
    )
    rule_type = _Rule

    n_clusters: int = option(10, whole(1), kw_only=False)
    eta0: float = option(0.5, at_least(0))

    def _solve(self, rows: Rows) -> Solution:
        fcm = rules.fuzzy(2.0)
        trials = (self._iterate(fcm, rows, v, warm_up=True) for v in self._starts(rows, 2.0))
        start = ranked(trials)[0]
        memberships, _ = fuzzy_shares(whole_block(rows).distances(start.centers), 2.0)
        ones, floor = np.ones(len(start.centers)), 1e-12 * rules.mean_and_variance(rows)[1] + 1e-100
        rule = _Agglomeration(
            ones, ones, ones, memberships=memberships, eta0=self.eta0, floor=floor
        )
        solution = self._iterate(rule, rows, start.centers)
        last = solution.rule
        assert isinstance(last, _Rule)
        return replace(solution, rule=_Rule(last.cores, last.tails, last.counts, last.alpha))
