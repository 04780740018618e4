"""Robust-learning fuzzy c-means."""

import math
from dataclasses import dataclass, replace

import numpy as np

from fuzzbench.algorithms import starts
from fuzzbench.algorithms.base import Clusterer
from fuzzbench.algorithms.loop import Solution, alternate
from fuzzbench.algorithms.options import NONE, above, at_least, estimator, option, whole
from fuzzbench.algorithms.parts.block import Block, soft_minimum
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Step
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import FitWarning
from fuzzbench.kernels.blocks import MASS
from fuzzbench.kernels.jit import Floats

MAX_ROWS = 2000  # Every row starts as a centre, so more are sampled.
_PATIENCE = 100


@dataclass(frozen=True)
class _Rule(BlockRule):
    stored = {"shares": ("c",), "r1": (), "r2": ()}

    shares: Floats
    r1: float = 1.0
    r2: float = 1.0
    r3: float = 1.0
    m: float = 1.0
    n_rows: float = 1.0
    decays: tuple[float, float] = (1.0, 1.0)
    age: int = 0
    last_loss: int = 0  # The age at which a cluster was last deleted.

    def divide(self, block: Block, centers: Floats) -> Division:
        costs = block.distances(centers) - self.r1 * np.log(self.shares)
        memberships, cost = soft_minimum(costs, self.r2)
        return Division(memberships, memberships, cost, costs)

    def step(self, source: Source, centers: Floats) -> Step:
        step, old, age = super().step(source, centers), self.shares, self.age + 1
        r1, r2 = (max(math.exp(-age / decay), 1e-100) for decay in self.decays)
        mass, entropy = step.sums[:, MASS], float(old @ np.log(old))
        usage = mass / mass.sum()
        shares = usage + self.r3 / r1 * old * (np.log(old) - entropy)
        d = centers.shape[1]
        eta = math.exp(min(0.0, math.log(2) - math.floor(d / 2 - 1) * math.log(d)))
        r3 = float(np.exp(-eta * self.n_rows * np.abs(shares - old)).mean())
        r3 = min(r3, (1 - usage.max()) / (-entropy * old.max())) if entropy < 0 else 0.0
        kept = (shares >= (1 - 1e-9) / self.n_rows) | (shares == shares.max())
        last_loss, moved = self.last_loss, step.centers
        move = float(np.linalg.norm(moved - centers, axis=1).max())
        if not kept.all():
            survivors = replace(self, shares=old[kept])
            last_loss, move, moved = (
                age,
                np.inf,
                BlockRule.step(survivors, source, centers[kept]).centers,
            )
        r3 *= self.r3 > 0 and age - last_loss < _PATIENCE
        shares = shares[kept] / shares[kept].sum()
        rule = replace(self, shares=shares, r1=r1, r2=r2, r3=r3, age=age, last_loss=last_loss)
        return Step(step.sums, step.objective - self.r3 * mass.sum() * entropy, move, moved, rule)


@estimator
class RLFCM(Clusterer):
    """Every row starts as a cluster, and they compete until `n_clusters_` are left.

    It has no m and draws nothing, but is fragile: the count depends on the data's units, on
    `tol`, which is in those units, and on some data even on rounding. The decay constants are
    reconstructed. `n_clusters` starts it from that many centres instead.
    """

    traits = Traits(
        objective="sum u D - r1 sum u ln a + r2 sum u ln u - r3 n sum a ln a",
        source="Yang and Nataliani 2017",
        formulas="reconstructed",
        memberships="shares",
        scale_invariant=False,
        descends=False,
        finds_count=True,
    )
    rule_type = _Rule

    n_clusters: int | None = option(None, whole(1) | NONE, kw_only=False)  # type: ignore[assignment]
    tol: float = option(1e-3, at_least(0))
    max_iter: int = option(1000, whole(0))
    tau1: float = option(100.0, above(0))
    tau2: float = option(100.0, above(0))

    def _solve(self, rows: Rows) -> Solution:
        rng, few = np.random.default_rng(self._seed), rows
        if rows.count > MAX_ROWS:
            few = rows.sample(rows.cost_weights, MAX_ROWS, rng)
        points, weights = few.distinct_points()
        n_rows = min(rows.count, MAX_ROWS)
        copies = np.maximum(weights * (n_rows / weights.sum()), 1).round().astype(np.int64)
        centers, shares = points.repeat(copies, axis=0), (weights / copies).repeat(copies)
        if self.n_clusters and self.n_clusters < len(points):
            centers = starts.kmeans_plus_plus(few, self.n_clusters, rng)
            shares = np.ones(len(centers))
        rule = _Rule(shares / shares.sum(), n_rows=n_rows, decays=(self.tau1, self.tau2))
        found = alternate(rule, few, centers, self.tol, self.max_iter, steady=False)
        # A centre that is no row's first choice is not a cluster.
        assert isinstance(found.rule, _Rule)
        owners = np.unique(found.rule.assign(rows, found.centers)[1])
        last = replace(found.rule, shares=found.rule.shares[owners])
        ending = alternate(last, rows, found.centers[owners], 0, 0)
        return replace(ending, history=found.history, converged=found.converged)

    def _problems(self, solution: Solution) -> list[Warning]:
        odd = self.n_clusters_ == 1 or self.n_clusters_**2 > self._total_weight
        message = "RLFCM found one cluster, or very many. It suits clusters a few units apart."
        return super()._problems(solution) + [FitWarning(message)] * (odd and not self.n_clusters)
