"""Clusters that each have their own covariance."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import at_least, between, estimator, option
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares, soft_minimum
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Step
from fuzzbench.errors import InputError
from fuzzbench.kernels.blocks import MASS, N_TOTALS, WEIGHT
from fuzzbench.kernels.jit import Floats

MAX_ENTRIES = 50_000_000  # Clusters times features squared.


@dataclass(frozen=True)
class Conditioning:
    """Keeps covariances invertible, within the space that the data span."""

    basis: Floats  # Orthonormal columns. Constant and collinear features add no direction.
    typical: float  # The geometric mean of the whole data's variances along its axes.
    gamma: float
    max_condition: float

    @classmethod
    def of(cls, covariance: Floats, gamma: float, max_condition: float) -> Self:
        deviations = np.sqrt(covariance.diagonal().clip(0))
        varying = deviations > 1e-13 * deviations.max()
        if not varying.any():
            return cls(np.eye(len(covariance)), 1.0, gamma, max_condition)
        basis, deviations = np.eye(len(covariance))[:, varying], deviations[varying]
        # Rank is judged on correlations, so that a column is not lost for its small unit.
        values, axes = np.linalg.eigh(
            basis.T @ covariance @ basis / np.outer(deviations, deviations)
        )
        if (flat := values < 1e-12).any():
            basis = basis @ np.linalg.qr(deviations[:, None] * axes[:, ~flat])[0]
        log_volume = np.linalg.slogdet(basis.T @ covariance @ basis)[1]
        return cls(basis, float(np.exp(log_volume / basis.shape[1])), gamma, max_condition)

    def whiten(self, covariances: Floats) -> tuple[Floats, Floats]:
        """The map that makes each covariance the identity, and the log of its determinant."""
        values, axes = np.linalg.eigh(self.basis.T @ covariances @ self.basis)
        values = (1 - self.gamma) * values + self.gamma * self.typical
        # A cluster on a single point is a tiny ball.
        floor = np.maximum(values[:, -1:] / self.max_condition, 1e-18 * self.typical)
        values = np.maximum(values, floor)
        maps = (self.basis @ axes / np.sqrt(values)[:, None]).transpose(0, 2, 1)
        return np.ascontiguousarray(maps), np.log(values).sum(axis=1)


@dataclass(frozen=True)
class Ellipsoids(BlockRule):
    """Gustafson and Kessel's rule: FCM's, after maps that keep each cluster's volume."""

    stored = {"m": (), "maps": ("c", None, "d")}

    m: float
    maps: Floats
    conditioning: Conditioning | None = field(default=None, kw_only=True)
    covariances: Floats | None = field(default=None, kw_only=True)

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.mapped_distances(centers, self.maps)
        memberships, pulls = fuzzy_shares(distances, self.m)
        return Division(memberships, pulls, pulls * distances, distances)

    def shaped(self, maps: Floats, log_volumes: Floats, shares: Floats) -> dict[str, Any]:
        """The fields that follow from the covariances and the clusters' shares of the rows."""
        return {"maps": maps * np.exp(log_volumes / (2 * maps.shape[1]))[:, None, None]}

    def effort(self, n_features: int) -> float:
        return n_features

    def accumulate(self, block: Block, centers: Floats, pulls: Floats) -> Floats:
        sums, matrices = block.sums(centers, pulls), block.scatter_matrices(centers, pulls)
        flat = matrices.reshape(len(centers), -1)
        return np.hstack([sums[:, : centers.shape[1]], flat, sums[:, -N_TOTALS:]])

    def step(self, source: Source, centers: Floats) -> Step:
        step = super().step(source, centers)
        return step._replace(rule=self.learnt(step, centers))

    def learnt(self, step: Step, centers: Floats) -> Self:
        """This rule, with the covariances of a step from `centers`."""
        assert self.conditioning
        covariances, mass = covariances_of(step, centers), step.sums[:, MASS]
        fields = self.shaped(*self.conditioning.whiten(covariances), mass / mass.sum())
        return replace(self, covariances=covariances, **fields)


def covariances_of(step: Step, centers: Floats) -> Floats:
    """About the new centres, from sums that were taken about the old."""
    (n_clusters, n_features), moves = centers.shape, step.centers - centers
    matrices = step.sums[:, n_features:-N_TOTALS].reshape(n_clusters, n_features, n_features)
    weights = np.maximum(step.sums[:, WEIGHT], 1e-300)[:, None, None]
    return matrices / weights - moves[:, :, None] * moves[:, None]


@dataclass(frozen=True)
class Gaussians(Ellipsoids):
    """Gath and Geva's rule, in logarithms. At m = 2 these are a Gaussian mixture's posteriors."""

    stored = Ellipsoids.stored | {"offsets": ("c",)}

    offsets: Floats | float = 0.0

    def divide(self, block: Block, centers: Floats) -> Division:
        log_distances = block.mapped_distances(centers, self.maps) / 2 + self.offsets
        memberships, cost = soft_minimum(log_distances, self.m - 1)
        return Division(memberships, np.maximum(memberships, 1e-30) ** self.m, cost, log_distances)

    def shaped(self, maps: Floats, log_volumes: Floats, shares: Floats) -> dict[str, Any]:
        return {"maps": maps, "offsets": log_volumes / 2 - np.log(np.maximum(shares, 1e-300))}


def check_size(n_clusters: int, n_features: int) -> None:
    if n_clusters * n_features**2 > MAX_ENTRIES:
        raise InputError(
            f"{n_clusters} covariances of {n_features:,} features have more than the limit of "
            f"{MAX_ENTRIES:,} entries; use fewer features"
        )


@estimator
class Elliptic(FromFCM):
    """The base of the methods that learn covariances. They start from FCM's."""

    gamma: float = option(0.0, between(0, 1))
    max_condition: float = option(1e15, at_least(1))

    def _solve(self, rows: Rows) -> Solution:
        check_size(self.n_clusters, rows.n_features)
        mean = rules.mean_and_variance(rows)[0][None]
        whole = covariances_of(_round_step(rows, mean, 2.0), mean)[0]
        self._conditioning = Conditioning.of(whole, self.gamma, self.max_condition)
        solution = super()._solve(rows)
        assert isinstance(solution.rule, Ellipsoids) and solution.rule.covariances is not None
        self.covariances_ = solution.rule.covariances * rows.frame.unit**2
        return solution

    def _rule_from(self, rows: Rows, start: Solution) -> Ellipsoids:
        unshaped = self.rule_type(self.m_, np.empty(0), conditioning=self._conditioning)
        return unshaped.learnt(_round_step(rows, start.centers, self.m_), start.centers)


def _round_step(rows: Rows, centers: Floats, m: float) -> Step:
    """A step of plain FCM that also sums the scatter matrices."""
    maps = np.tile(np.eye(centers.shape[1]), (len(centers), 1, 1))
    return BlockRule.step(Ellipsoids(m, maps), rows, centers)
