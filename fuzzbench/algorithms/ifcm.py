"""Intuitionistic fuzzy c-means."""

from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms.fuzzy import FromFCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import between, estimator, option
from fuzzbench.algorithms.parts.block import Block, fuzzy_shares
from fuzzbench.algorithms.parts.block_rule import BlockRule, Division
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.blocks import MASS, OBJECTIVE
from fuzzbench.kernels.jit import Floats

OBJECTIVE_WORDS = "sum u*^m D + sum P exp(1 - P), with u* = 1 - (1 - u^alpha)^(1/alpha)"


@dataclass(frozen=True)
class Intuitionistic(BlockRule):
    m: float
    alpha: float = 1.0

    def raised(self, distances: Floats) -> tuple[Floats, Floats]:
        """The memberships u, and u* which has the hesitation added."""
        memberships, _ = fuzzy_shares(distances, self.m)
        return memberships, 1 - np.maximum(1 - memberships**self.alpha, 0) ** (1 / self.alpha)

    def divide(self, block: Block, centers: Floats) -> Division:
        distances = block.distances(centers)
        memberships, raised = self.raised(distances)
        pulls = raised**self.m
        return Division(memberships, pulls, pulls * distances, distances, raised - memberships)

    def sums(self, source: Source, centers: Floats) -> Floats:
        sums = super().sums(source, centers)
        sums[:, OBJECTIVE] += entropy(sums[:, centers.shape[1]] / sums[:, MASS].sum())
        return sums


def entropy(hesitation: Floats) -> Floats:
    return hesitation * np.exp(1 - hesitation)


@estimator
class IFCM(FromFCM):
    """FCM whose centres are pulled by membership plus hesitation. `alpha=1` is FCM."""

    traits = Traits(
        objective=OBJECTIVE_WORDS,
        source="Chaira 2011",
        formulas="recalled",
        scale_invariant=False,  # The objective's second term has no unit.
        descends=False,
    )
    rule_type = Intuitionistic

    alpha: float = option(0.85, between(0.01, 1))

    def _rule_from(self, rows: Rows, start: Solution) -> Intuitionistic:
        return Intuitionistic(self.m_, self.alpha)
