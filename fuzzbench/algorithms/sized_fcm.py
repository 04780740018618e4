"""Fuzzy c-means with limits on the cluster sizes."""

import operator
from functools import partial, reduce
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import FLAG, estimator, option
from fuzzbench.algorithms.rows import Rows, Source
from fuzzbench.algorithms.rules import Assignment
from fuzzbench.algorithms.saved import Saved
from fuzzbench.algorithms.scattered.labels import Exceptions, label_parts
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.algorithms.sizes.limited import SizeLimited
from fuzzbench.algorithms.sizes.limits import Amount
from fuzzbench.algorithms.sizes.prices import LOOSE, TIGHT, PricedRule
from fuzzbench.algorithms.sizes.rounding import label_cost, labels_within
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.blocks import OBJECTIVE
from fuzzbench.kernels.jit import Floats


@estimator
class SizedFCM(SizeLimited, Fuzzy):
    """FCM in which each cluster's summed membership is a given size, or lies between limits.

    `labels_` meets the limits too, unless `exact_sizes=False` labels by largest membership.

    >>> X = [[0.0], [1.0], [2.0], [3.0], [10.0], [11.0]]
    >>> model = SizedFCM(n_clusters=2, sizes=[3, 3], init=[[0.0], [10.0]]).fit(X)
    >>> model.labels_.tolist(), model.memberships_.sum(axis=0).round(6).tolist()
    ([0, 0, 0, 1, 1, 1], [3.0, 3.0])
    """

    traits = Traits(
        objective="sum u^m D, within size limits",
        source="DFCM without its densities",
        formulas="reconstructed",
        in_parts=True,
    )

    rule_type = PricedRule

    exact_sizes: bool = option(True, FLAG)

    def _weigh(self, rows: Rows, *, fitting: bool) -> Rows:
        """The rows with the weights that the objective and the sizes give them."""
        return rows

    def _solve(self, rows: Rows) -> Solution:
        self._set_limits(Amount.of(rows.size_weights))
        optima = self._fcm_optima(rows)
        weighted = self._weigh(rows, fitting=True)
        solution = self._refine(rows, weighted, optima)
        self._tighten(weighted, solution)
        # Kept for `_assign_fitted`, since weighing the rows again may be slow.
        self._fitted_memberships = solution.rule.assign(weighted, solution.centers)
        return solution

    def _solve_parts(self, parts: Parts, sample: Rows) -> Solution:
        self._set_limits(reduce(operator.add, parts.map(_amount)))
        trial = self._refine(sample, sample, self._fcm_optima(sample))
        rule = PricedRule(self.m_, self._limits, trial.variance, lagging=True)
        rule.prices = trial.rule.prices  # type: ignore[attr-defined]
        self._tighten(parts, solution := self._iterate(rule, parts, trial.centers))
        self._label_prices, self._exceptions = np.zeros(self.n_clusters), Exceptions()
        if self.exact_sizes and self.n_clusters > 1:
            found = label_parts(parts, sample, rule, solution.centers, self._limits)
            self._label_prices, self._exceptions, loads = found
            self._record_miss(loads)
        return solution

    def assign_part(self, X: Floats, number: int | None) -> Assignment:
        memberships, labels = super().assign_part(X, number)
        if number is not None and self._exceptions:
            rows, own = self._exceptions[number]
            labels[rows] = self._listed_index[own]
        return memberships, labels

    def _tighten(self, weighted: Source, solution: Solution) -> None:
        rule = solution.rule
        assert isinstance(rule, PricedRule)
        solution.objective = float(
            rule.solve(weighted, solution.centers, TIGHT)[:, OBJECTIVE].sum()
        )
        solution.history[-1:] = [solution.objective] * bool(solution.history)
        self._mass_error = rule.error

    def _iterate_limited(self, rows: Rows, centers: Floats, start: Solution) -> Solution:
        # The papers' stopping rule watches the memberships, so it needs them exact at each step.
        # With few rows, or m near 1, masses bend too sharply with the prices for a step on trust.
        smooth = len(rows.distinct) * min(3 * (self.m_ - 1), 1) ** 2 >= 200 * self.n_clusters
        rule = partial(PricedRule, self.m_, self._limits, start.variance)
        if self.stop == "centers" and smooth:
            solution = self._iterate(rule(lagging=True), rows, centers)
            if (np.diff(solution.history) <= 1e-9 * solution.objective).all():
                return solution  # Otherwise the trust was misplaced.
        return self._iterate(rule(), rows, centers)

    def _assign_fitted(self, rows: Rows) -> Assignment:
        memberships, labels = self.__dict__.pop("_fitted_memberships")
        weights, labels = rows.size_weights, labels[rows.order]
        self._label_prices = np.zeros(self.n_clusters)
        if self.exact_sizes:
            cost = label_cost(memberships[rows.order])
            labels, self._label_prices = labels_within(cost, weights, self._limits)
        self._record_miss(np.bincount(labels, weights, self.n_clusters).astype(float))
        return self._as_listed(memberships, rows.restore(labels))

    def _assign(self, rows: Rows) -> Assignment:
        memberships, _ = super()._assign(self._weigh(rows, fitting=False))
        labels = (label_cost(memberships.copy()) - self._label_prices).argmin(axis=1)
        return self._as_listed(memberships, labels)

    def export_state(self) -> dict[str, Any]:
        return super().export_state() | {"label_prices": self._label_prices}

    def _restore(self, saved: Saved) -> None:
        super()._restore(saved)
        self._label_prices = saved.per_cluster("label_prices")

    def _problems(self, solution: Solution) -> list[Warning]:
        problems = super()._problems(solution)
        if self._mass_error > 10 * LOOSE:
            self.converged_ = False
            message = (
                f"{type(self).__name__}'s memberships miss a size limit by {self._mass_error:.2%}. "
                "Raise m, or scale the data."
            )
            problems.append(ConvergenceWarning(message))
        return problems


def _amount(rows: Rows, _: int) -> Amount:
    return Amount.of(rows.size_weights)
