"""FCM with learnt feature weights."""

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.spatial.distance import pdist, squareform

from fuzzbench.algorithms import starts
from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.errors import FitWarning
from fuzzbench.kernels.jit import Floats


class FeatureWeightFCM(FCM):
    """FCM on features scaled by `feature_weights_`, which make rows clearly like or unlike.

    The weights are learnt on the pairs of at most 1,000 rows, by L-BFGS-B.
    """

    traits = Traits(
        objective="sum u^m sum w^2 (x - v)^2",
        source="Wang, Wang and Wang 2004",
        formulas="recalled",
        memberships="shares",
    )

    def _reframe(self, rows: Rows) -> Rows:
        few = starts.for_a_search(rows, self.n_clusters, np.random.default_rng(self._seed))
        points, weights = few.distinct_points()
        # In a sample, a weight stands for many different rows.
        counts = weights * (few.count / weights.sum())
        learnt = _learn(points - points.mean(axis=0), counts, few is rows)
        self._unlearnt = learnt is None and len(points) > 1
        self.feature_weights_ = np.ones(rows.n_features) if learnt is None else learnt
        return rows.stretched(self.feature_weights_)

    def _problems(self, solution: Solution) -> list[Warning]:
        message = "Half of all pairs of rows are identical, so no feature weights can be learnt."
        return super()._problems(solution) + [FitWarning(message)] * self._unlearnt


def _learn(X: Floats, counts: Floats, with_repeats: bool) -> Floats | None:
    """`counts` says how often each of the distinct rows X comes."""
    shares = squareform(np.outer(counts, counts), checks=False)
    identical = max(float(counts @ (counts - 1)) / 2, 0.0) * with_repeats
    if shares.sum() <= identical:
        return None
    shares, identical = (part / (shares.sum() + identical) for part in (shares, identical))
    X = X / (shares @ pdist(X))
    plain = pdist(X)
    # The scale at which pairs are on average half alike.
    scale = np.exp(
        brentq(lambda b: identical + shares @ (1 / (1 + np.exp(b) * plain)) - 0.5, -50, 200)
    )
    alike = 1 / (1 + scale * plain)

    def fuzziness(w: Floats) -> tuple[float, Floats]:
        distances = pdist(X * w)
        now = 1 / (1 + scale * distances)
        slopes = squareform(shares * (1 - 2 * alike) * now**2 / np.maximum(distances, 1e-150))
        spread = slopes.sum(axis=1) @ X**2 - np.einsum("kj,kj->j", X, slopes @ X)
        return float(shares @ (now + alike - 2 * now * alike)) / 2, -scale * w / 2 * spread

    bounds, options = [(1e-6, 1.0)] * X.shape[1], {"gtol": 1e-9, "ftol": 1e-13, "maxiter": 200}
    return minimize(fuzziness, np.ones(X.shape[1]), jac=True, bounds=bounds, options=options).x
