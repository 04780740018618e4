"""The one loop that alternates between memberships and centres."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from fuzzbench.algorithms.rows import Source
from fuzzbench.algorithms.rules import Rule
from fuzzbench.algorithms.squarem import Squarem
from fuzzbench.kernels.blocks import SCATTER, WEIGHT
from fuzzbench.kernels.centers import squared_gaps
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

    @property
    def spreads(self) -> Floats:
        """The same for each cluster. It is above 0, even with no spread or no rows."""
        return np.maximum(self.sums[:, SCATTER] / np.maximum(self.sums[:, WEIGHT], 1e-200), 1e-200)

    def contrasts(self) -> Floats:
        """How well the rows can tell each pair of centres apart; infinite on the diagonal.

        It is their distance over the spread of the two clusters. Below m = 2 it is multiplied by
        1 / (m - 1), up to 10, because sharper memberships resolve smaller distances.
        """
        ratios = squared_gaps(self.centers) / (pair_variances(self.sums) + 1e-250)
        ratios.flat[:: len(ratios) + 1] = np.inf
        return np.sqrt(ratios) / min(max(self.rule.m - 1, 0.1), 1.0)

    def renumbered(self) -> Solution:
        """With clusters numbered by where they lie, so that any start gives the same numbers."""
        # No whole-number combination of these cancels, so symmetric centres do not tie.
        order = (self.centers @ (2 + np.sin(np.arange(self.centers.shape[1]) + 1))).argsort()
        return replace(self, centers=self.centers[order], sums=self.sums[order])

    def merged_pairs(self) -> list[tuple[int, int]]:
        return pairs_where(self.contrasts() < MERGED)


def pairs_where(marks: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The pairs of clusters, each once, that a symmetric matrix marks."""
    first, second = marks.nonzero()
    once = first < second
    return list(zip(first[once].tolist(), second[once].tolist(), strict=True))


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
    memberships: Callable[[Rule, Floats], Floats] | None = None,
    steady: bool = True,
    accelerate: bool = False,
) -> Solution:
    """Iterate from `centers` until they settle or, if given, until their `memberships` do.

    Small moves that are growing mean that the centres are leaving a saddle, so unless `steady` is
    off, the next move must be no larger than the last. With `accelerate`, some iterations try a
    leap, and stay where they are unless it lowers the objective.
    """
    step = rule.step(source, centers)
    previous = memberships(rule, centers) if memberships else None
    history, converged = [], False
    squarem = Squarem()
    before: Floats | None = None  # The centres that a plain step led from, if leaps are on.
    for _ in range(max_iter):
        if before is not None and (target := squarem.target(before, centers, step)) is not None:
            trial, before = rule.step(source, target), None
            squarem.learn(succeeded := trial.objective <= step.objective)
            centers, step = (target, trial) if succeeded else (centers, step)
            history.append(step.objective)
            continue
        before = centers if accelerate else None
        rule, centers, last_move = step.rule, step.centers, step.move
        step = rule.step(source, centers)
        history.append(step.objective)
        if memberships and previous is not None:
            current = memberships(rule, centers)
            comparable = current.shape == previous.shape and step.move < np.inf
            converged = comparable and bool(np.abs(current - previous).max() <= tol)
            previous = current
        else:
            converged = last_move <= tol and (step.move <= last_move or not steady)
        if converged and tol > 0:
            break
    return Solution(rule, centers, step.sums, step.objective, history, bool(converged))


def ranked(solutions: Iterable[Solution]) -> list[Solution]:
    """One solution for each optimum that was reached, the lowest objective first."""
    optima: list[Solution] = []
    for solution in solutions:
        # Keeping the first to reach an optimum stops rounding from choosing between equals.
        if all(abs(solution.objective - o.objective) > 1e-7 * abs(o.objective) for o in optima):
            optima.append(solution)
    return sorted(optima, key=lambda solution: solution.objective)
