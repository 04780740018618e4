"""A method of your own: FCM with a logarithmic loss, under which remote rows pull less."""

import numpy as np

from fuzzbench import FuzzyMethod


class MyMethod(FuzzyMethod):
    width: float = 0.5  # Rows much further than this from a centre hardly pull it.

    def distances(self, X, centers):
        return np.log1p(super().distances(X, centers) / self.width**2)

    def centers(self, X, memberships, weights, previous):
        # Each row is weighted by the slope of its loss, which makes the objective fall.
        slopes = np.exp(-self.distances(X, previous))
        pulls = weights[:, None] * memberships**self.m_ * slopes
        return pulls.T @ X / pulls.sum(axis=0)[:, None]
