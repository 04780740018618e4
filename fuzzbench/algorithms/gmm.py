"""scikit-learn's Gaussian mixture."""

import warnings
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import ThreadpoolController

from fuzzbench.algorithms.kmeans import KMeans
from fuzzbench.algorithms.loop import Solution
from fuzzbench.algorithms.options import at_least, estimator, option
from fuzzbench.algorithms.parts.ellipsoids import Gaussians, check_size
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.traits import Traits
from fuzzbench.kernels.blocks import OBJECTIVE

_thread_pools = cache(ThreadpoolController)  # Finding them takes milliseconds.


@estimator
class GMM(KMeans):
    """A Gaussian mixture with full covariances, fitted by scikit-learn from our k-means start.

    Memberships are posteriors. `tol` bounds the gain in the mean log-likelihood.
    """

    traits = Traits(
        objective="-sum ln sum P N(x; v, F)",
        source="Dempster et al. 1977, by scikit-learn",
        memberships="shares",
        scale_invariant=False,
        descends=False,  # `reg_covar` can cost a little.
        weighted=False,
        compiled=False,
    )
    rule_type = Gaussians

    reg_covar: float = option(1e-6, at_least(0))

    def fit(self, X: ArrayLike, y: Any = None) -> Self:  # type: ignore[override]
        """scikit-learn's mixture takes no weights."""
        return super().fit(X)

    def _solve(self, rows: Rows) -> Solution:
        from sklearn.mixture import GaussianMixture

        check_size(self.n_clusters, rows.n_features)
        start, X = self._kmeans_optima(rows)[0], rows.points(np.arange(len(rows)))
        labels = start.rule.assign(rows, start.centers)[1][rows.order]
        ridge = self.reg_covar * np.eye(rows.n_features)
        gaps = (X[labels == i] - center for i, center in enumerate(start.centers))
        roots = np.linalg.inv(np.linalg.cholesky([g.T @ g / len(g) + ridge for g in gaps]))
        mixture = GaussianMixture(
            self.n_clusters, tol=self.tol, reg_covar=self.reg_covar, max_iter=self.max_iter,
            weights_init=np.bincount(labels) / len(X), means_init=start.centers,
            precisions_init=np.einsum("iaj,iak->ijk", roots, roots),
        )  # fmt: skip
        # One thread, since BLAS rounds differently for each count.
        with warnings.catch_warnings(), _thread_pools().limit(limits=1):
            warnings.simplefilter("ignore", ConvergenceWarning)  # Ours says the same.
            mixture.fit(X)
        maps = np.ascontiguousarray(mixture.precisions_cholesky_.transpose(0, 2, 1))
        log_heights = np.log(np.einsum("ijj->ij", maps) / np.sqrt(2 * np.pi)).sum(axis=1)
        rule = Gaussians(2.0, maps, -log_heights - np.log(mixture.weights_))
        sums = rule.sums(rows, mixture.means_)
        history = [-bound * len(X) for bound in mixture.lower_bounds_]
        objective = float(sums[:, OBJECTIVE].sum())
        return Solution(rule, mixture.means_, sums, objective, history, mixture.converged_)
