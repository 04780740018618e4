"""Membership rules: how rows divide themselves among given centres."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.saved import Saved
from fuzzbench.errors import InputError
from fuzzbench.kernels import fused
from fuzzbench.kernels.blocks import SCATTER, WEIGHT, distance_pass
from fuzzbench.kernels.centers import move_centers
from fuzzbench.kernels.jit import Floats, Integers

Assignment = tuple[Floats, Integers]  # Memberships, rows by clusters, and labels.

# Given these in place of arrays to fill, a kernel returns its sums only.
NO_ROWS, NO_MEMBERSHIPS = np.empty(0, dtype=np.int64), np.empty((0, 0))
_NOTHING = np.empty(0)


class Step(NamedTuple):
    """What a pass found at some centres, and where to go next."""

    sums: Floats
    objective: float
    move: float  # What `tol` is compared with. Infinite if the iteration must go on.
    centers: Floats
    rule: Rule  # With whatever else the pass has learnt.


class Rule(ABC):
    """A rule works in the fit's frame. It may keep state from one iteration to the next."""

    m: float  # The fuzzifier; 1 for a hard rule.

    @abstractmethod
    def sums(self, source: Source, centers: Floats) -> Floats:
        """The sums that give the next centres, laid out as `kernels.blocks` describes."""

    def step(self, source: Source, centers: Floats) -> Step:
        sums = self.sums(source, centers)
        moved, objective, move = move_centers(sums, centers)
        return Step(sums, objective, move, moved, self)

    @abstractmethod
    def assign(self, rows: Rows, centers: Floats) -> Assignment:
        """Each row's memberships and label, taken alone, in the order of X."""

    @abstractmethod
    def export_state(self) -> dict[str, Any]:
        """What `assign` needs, as the class's `from_state` reads it."""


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
        settings = self.code, self.m, self.per_cluster
        rows.write(fused.fused_pass, centers, *settings, out=(memberships, labels))
        return memberships, labels

    def export_state(self) -> dict[str, Any]:
        if self.code == fused.HARD:
            return {"kind": "hard", "prices": self.per_cluster}
        if self.code == fused.POSSIBILISTIC:
            return {"kind": "possibilistic", "m": self.m, "scales": self.per_cluster}
        return {"kind": "fuzzy", "m": self.m}

    @staticmethod
    def from_state(saved: Saved) -> Rule:
        if saved["kind"] == "hard":
            return hard(saved.per_cluster("prices"))
        if saved["kind"] == "possibilistic":
            return possibilistic(saved.number("m", above=1), saved.per_cluster("scales"))
        if saved["kind"] != "fuzzy":
            raise InputError(f"there is no rule of the kind {saved['kind']!r:.40}")
        return fuzzy(saved.number("m", above=1))


def fuzzy(m: float) -> Rule:
    return FusedRule(fused.FUZZY, m, _NOTHING)


def is_fcms(rule: Rule) -> bool:
    return type(rule) is FusedRule and rule.code == fused.FUZZY


def possibilistic(m: float, scales: Floats) -> Rule:
    return FusedRule(fused.POSSIBILISTIC, m, scales)


def hard(prices: Floats) -> Rule:
    """Each row goes to the smallest squared distance less price."""
    return FusedRule(fused.HARD, 1.0, prices)


def mean_and_variance(rows: Rows) -> tuple[Floats, float]:
    """The rows' mean, and their mean squared distance from it."""
    rule = hard(np.zeros(1))
    mean = rule.step(rows, np.zeros((1, rows.n_features))).centers
    sums = rule.sums(rows, mean)[0]
    return mean[0], float(sums[SCATTER] / sums[WEIGHT])


def squared_distances(rows: Rows, centers: Floats) -> Floats:
    """Rows by clusters, in tile order."""
    distances = np.empty((len(rows), len(centers)))
    rows.run(distance_pass, centers, np.arange(len(rows)), distances)
    return distances
