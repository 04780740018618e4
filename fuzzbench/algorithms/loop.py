"""The one loop that alternates between memberships and centres."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fuzzbench.algorithms.rows import Source
from fuzzbench.algorithms.rules import Rule
from fuzzbench.kernels.blocks import SCATTER, WEIGHT
from fuzzbench.kernels.centers import move_centers, squared_gaps
from fuzzbench.kernels.jit import Floats

# Centres are merged when their contrast (see `Solution.contrasts`) is below this.
MERGED = 0.1


@dataclass
class Solution:
    """Where one run ended, in the fit's frame."""

    rule: Rule
    centers: Floats
    sums: Floats
    objective: float
    history: list[float]  # The objective after each iteration.
    converged: bool

    @property
    def variance(self) -> float:
        """The mean squared distance from rows to their centres."""
        return float(self.sums[:, SCATTER].sum() / self.sums[:, WEIGHT].sum())

    def contrasts(self) -> Floats:
        """How well the rows can tell each pair of centres apart; infinite on the diagonal.

        It is their distance over the spread of the two clusters. Below m = 2 it is multiplied by
        1 / (m - 1), up to 10, because sharper memberships resolve smaller distances.
        """
        ratios = squared_gaps(self.centers) / (pair_variances(self.sums) + 1e-250)
        ratios.flat[:: len(ratios) + 1] = np.inf
        return np.sqrt(ratios) / min(max(self.rule.m - 1, 0.1), 1.0)

    def merged_pairs(self) -> list[tuple[int, int]]:
        return pairs_where(self.contrasts() < MERGED)


def pairs_where(marks: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The pairs of clusters, each once, that a symmetric matrix marks."""
    first, second = marks.nonzero()
    return [(i, j) for i, j in zip(first.tolist(), second.tolist(), strict=True) if i < j]


def pair_variances(sums: Floats) -> Floats:
    """For each pair of clusters, the mean squared distance from their rows to their centres."""
    weight, scatter = sums[:, WEIGHT] + 1e-300, sums[:, SCATTER]
    return (scatter[:, None] + scatter) / (weight[:, None] + weight)


def alternate(
    rule: Rule,
    source: Source,
    centers: Floats,
    tol: float,
    max_iter: int,
    memberships: Callable[[Floats], Floats] | None = None,
) -> Solution:
    """Iterate from `centers` until they settle or, if given, until `memberships(centers)` do."""
    sums = rule.sums(source, centers)
    moved, objective, move = move_centers(sums, centers)
    previous = memberships(centers) if memberships else None
    history, converged = [], False
    for _ in range(max_iter):
        centers, last_move = moved, move
        sums = rule.sums(source, centers)
        moved, objective, move = move_centers(sums, centers)
        history.append(objective)
        if memberships and previous is not None:
            current = memberships(centers)
            converged, previous = bool(np.abs(current - previous).max() <= tol), current
        else:
            # Small moves that are growing mean that the centres are leaving a saddle.
            converged = move <= last_move <= tol
        if converged and tol > 0:
            break
    return Solution(rule, centers, sums, objective, history, converged)


def ranked(solutions: Iterable[Solution]) -> list[Solution]:
    """One solution for each optimum that was reached, the lowest objective first."""
    optima: list[Solution] = []
    for solution in solutions:
        # Keeping the first to reach an optimum stops rounding from choosing between equals.
        if all(abs(solution.objective - o.objective) > 1e-7 * o.objective for o in optima):
            optima.append(solution)
    return sorted(optima, key=lambda solution: solution.objective)
