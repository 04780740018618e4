"""Membership rules: how rows divide themselves among given centres."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.kernels import fused
from fuzzbench.kernels.blocks import distance_pass
from fuzzbench.kernels.jit import Floats, Integers

Assignment = tuple[Floats, Integers]  # Memberships, rows by clusters, and labels.

# Given these in place of arrays to fill, a kernel returns its sums only.
NO_ROWS, NO_MEMBERSHIPS = np.empty(0, dtype=np.int64), np.empty((0, 0))
_NOTHING = np.empty(0)


class Rule(ABC):
    """A rule works in the fit's frame. It may keep state from one iteration to the next."""

    m: float  # The fuzzifier; 1 for a hard rule.

    @abstractmethod
    def sums(self, source: Source, centers: Floats) -> Floats:
        """The sums that give the next centres, laid out as `kernels.blocks` describes."""

    @abstractmethod
    def assign(self, rows: Rows, centers: Floats) -> Assignment:
        """Each row's memberships and label, taken alone, in the order of X."""


@dataclass
class FusedRule(Rule):
    """One of the rules that the fused kernel knows."""

    code: int
    m: float
    per_cluster: Floats

    def sums(self, source: Source, centers: Floats) -> Floats:
        return source.total(
            fused.fused_pass, centers, self.code, self.m, self.per_cluster,
            NO_ROWS, NO_MEMBERSHIPS, NO_ROWS,
        )  # fmt: skip

    def assign(self, rows: Rows, centers: Floats) -> Assignment:
        memberships, labels = np.empty((len(rows), len(centers))), np.empty(len(rows), np.int64)
        rows.run(
            fused.fused_pass, centers, self.code, self.m, self.per_cluster,
            rows.order, memberships, labels,
        )  # fmt: skip
        return memberships, labels


def fuzzy(m: float) -> Rule:
    return FusedRule(fused.FUZZY, m, _NOTHING)


def possibilistic(m: float, scales: Floats) -> Rule:
    return FusedRule(fused.POSSIBILISTIC, m, scales)


def hard(prices: Floats) -> Rule:
    """Each row goes to the smallest squared distance less price."""
    return FusedRule(fused.HARD, 1.0, prices)


def squared_distances(rows: Rows, centers: Floats) -> Floats:
    """Rows by clusters, in tile order."""
    distances = np.empty((len(rows), len(centers)))
    rows.run(distance_pass, centers, np.arange(len(rows)), distances)
    return distances
