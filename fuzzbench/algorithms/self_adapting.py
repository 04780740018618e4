"""FCM that chooses its own cluster count, by Li and Yu's index."""

import math

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import NONE, estimator, one_of, option, whole
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import FitWarning
from fuzzbench.kernels.blocks import WEIGHT
from fuzzbench.metrics.validity import between_over_within

_MOST_BY_DEFAULT = 50


@estimator
class SelfAdaptingFCM(Fuzzy):
    """Runs FCM for c = 2, 3, ... up to `n_clusters`, and keeps the c at which L(c) peaks.

    `scores_` has each L(c). `middle="printed"` is the paper's formula, whose middle point is no
    mean and slides towards the origin.
    """

    traits = Traits(
        objective="sum u^m D, at the c where L(c) peaks", source="Li and Yu 2009", finds_count=True
    )

    n_clusters: int | None = option(None, whole(1) | NONE, kw_only=False)  # type: ignore[assignment]
    peak: str = option("first", one_of("first", "highest"))
    middle: str = option("mean", one_of("mean", "printed"))

    def _solve(self, rows: Rows) -> Solution:
        most = self.n_clusters or min(max(math.isqrt(int(rows.count)), 2), _MOST_BY_DEFAULT)
        most = min(most, len(rows.distinct))
        # One m for every count, or their scores would not compare.
        self.m_ = FCM.auto_m(rows, min(most, 10), self._seed) if self.m == "auto" else float(self.m)
        fcm = FCM(**{key: getattr(self, key) for key in FCM().get_params()})
        self.scores_: dict[int, float] = {}
        for count in range(min(2, most), most + 1):
            solution = fcm.set_params(n_clusters=count, m=self.m_).solve(rows, self._seed)
            self.scores_[count] = self._score(rows, solution)
            if count == max(self.scores_, key=self.scores_.__getitem__):
                best = solution
            elif self.peak == "first":
                break
        self._peaked = len(best.centers) < most or most <= 2 or most == len(rows.distinct)
        return best

    def _score(self, rows: Rows, solution: Solution) -> float:
        pulls, total = solution.sums[:, WEIGHT], rows.cost_weights.sum()
        middle = rules.mean_and_variance(rows)[0]
        if self.middle == "printed":
            middle = rows.frame.inward(pulls @ rows.frame.outward(solution.centers) / total)
        return between_over_within(solution.centers, pulls, middle, solution.objective, rows.count)

    def _problems(self, solution: Solution) -> list[Warning]:
        message = f"L(c) was still rising at c = {len(solution.centers)}, so it found no peak."
        return super()._problems(solution) + [FitWarning(message)] * (not self._peaked)
