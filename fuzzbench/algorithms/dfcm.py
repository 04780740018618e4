"""Double-constraint fuzzy c-means."""

from dataclasses import asdict
from typing import Any

from fuzzbench.algorithms.density import Density, DensityWeighted
from fuzzbench.algorithms.options import estimator, one_of, option
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.saved import Saved
from fuzzbench.algorithms.sized_fcm import SizedFCM
from fuzzbench.algorithms.traits import Traits


@estimator
class DFCM(SizedFCM, DensityWeighted):
    """Double-constraint FCM: CFCM's density weights, with limits on the cluster sizes.

    By default a size counts rows, a reconstruction that agrees with the paper's results.
    `size_counts="density"` is its equation 11 as printed, where a size counts density mass.
    `memberships_` has the paper's memberships divided by each row's density.
    """

    traits = Traits(
        objective="sum (q u)^m D, with density q, within size limits",
        source='"Double-Constraint Fuzzy Clustering Algorithm"',
        formulas="reconstructed",
    )

    size_counts: str = option("rows", one_of("rows", "density"))

    def export_state(self) -> dict[str, Any]:
        return super().export_state() | {
            "density": asdict(self._density),
            "size_counts": self.size_counts,
        }

    def _restore(self, saved: Saved) -> None:
        super()._restore(saved)
        self._density, self.size_counts = (
            Density.from_state(saved.part("density")),
            saved["size_counts"],
        )
        self.check_params()

    def _weigh(self, rows: Rows, *, fitting: bool) -> Rows:
        density = self._fit_density(rows) if fitting else self._density.weights(rows)
        return rows.reweighted(density**self.m_, density if self.size_counts == "density" else 1.0)
