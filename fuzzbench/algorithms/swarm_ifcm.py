"""Intuitionistic FCM's cost, minimised by three population searches."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

import numpy as np

from fuzzbench.algorithms import starts
from fuzzbench.algorithms.base import Clusterer
from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.ifcm import IFCM, Intuitionistic, entropy
from fuzzbench.algorithms.loop import Solution, alternate
from fuzzbench.algorithms.options import above, between, estimator, one_of, option, whole
from fuzzbench.algorithms.parts import searches
from fuzzbench.algorithms.parts.block_rule import whole_block
from fuzzbench.algorithms.rows import Rows
from fuzzbench.kernels.jit import Floats

_TRAITS = replace(
    IFCM.traits, source="after Kuo et al. 2018", formulas="reconstructed", descends=True
)


@estimator
class _SearchedIFCM(Clusterer):
    """Candidates start on distinct rows. The search has textbook settings, and sees a sample."""

    rule_type = Intuitionistic
    _search: ClassVar[Callable[..., searches.Generations]]

    m: float | str = option("auto", above(1) | one_of("auto"))
    alpha: float = option(0.85, between(0.01, 1))
    population: int = option(30, whole(2))
    generations: int = option(100, whole(0))

    def _solve(self, rows: Rows) -> Solution:
        self.m_ = (
            FCM.auto_m(rows, self.n_clusters, self._seed) if self.m == "auto" else float(self.m)
        )
        rng, rule = np.random.default_rng(self._seed), Intuitionistic(self.m_, self.alpha)
        few = starts.for_a_search(rows, self.n_clusters, rng)
        block, points = whole_block(few), few.points(few.distinct)

        def cost(candidates: Floats) -> Floats:
            distances = block.population_distances(candidates)
            memberships, raised = rule.raised(distances)
            scatter, hesitation = (
                block.weights @ terms.reshape(len(candidates), -1, self.n_clusters)
                for terms in (raised**rule.m * distances, raised - memberships)
            )
            return (scatter + entropy(hesitation / block.weights.sum())).sum(axis=1)

        def draw() -> Floats:
            picks = [
                rng.choice(len(points), self.n_clusters, False) for _ in range(self.population)
            ]
            return points[np.array(picks)]

        box = np.array([points.min(axis=0), points.max(axis=0)])
        best, history = searches.best_ever(
            type(self)._search(cost, draw, box, rng), self.generations
        )
        return replace(alternate(rule, rows, best, 0, 0), history=history, converged=True)


class PSOIFCM(_SearchedIFCM):
    """IFCM's centres, found by a particle swarm."""

    traits, _search = _TRAITS, searches.particle_swarm


class GAIFCM(_SearchedIFCM):
    """IFCM's centres, found by a genetic algorithm."""

    traits, _search = _TRAITS, searches.genetic


class ABCIFCM(_SearchedIFCM):
    """IFCM's centres, found by an artificial bee colony."""

    traits, _search = _TRAITS, searches.bee_colony
