"""Gath-Geva clustering."""

import math
from typing import Any

from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.parts.ellipsoids import Elliptic, Gaussians
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import FitWarning
from fuzzbench.kernels.blocks import MASS


class GathGeva(Elliptic):
    """Fuzzy maximum likelihood: ellipsoids of any volume, and clusters of any share."""

    traits = Traits(
        objective="-(m - 1) sum ln sum (P N(x; v, F))^(1/(m - 1))",
        source="Gath and Geva 1989",
        memberships="shares",
        descends=False,
    )
    rule_type = Gaussians

    def _objective_outward(self, objective: Any) -> Any:
        per_axis = math.log(self._frame.unit) + math.log(2 * math.pi) / 2
        return objective + self._total_weight * self._conditioning.basis.shape[1] * per_axis

    def _problems(self, solution: Solution) -> list[Warning]:
        collapsed = (solution.sums[:, MASS] < self._conditioning.basis.shape[1] + 1).nonzero()[0]
        message = (
            f"GathGeva's clusters {collapsed.tolist()} have too few rows for a covariance. "
            "Raise gamma, or lower n_clusters."
        )
        return super()._problems(solution) + [FitWarning(message)] * bool(len(collapsed))
