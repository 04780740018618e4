"""A block of rows, and the compiled steps that a rule can take on it.

Every array with a value for each row and cluster is rows by clusters. A block ends with a few rows
of padding, whose weight is 0.
"""

from dataclasses import dataclass

import numpy as np

from fuzzbench.kernels import pieces
from fuzzbench.kernels.blocks import N_TOTALS, SCATTER, WEIGHT
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES


def _in_lanes(values: Floats) -> Floats:
    return np.ascontiguousarray(values.T).reshape(values.shape[1], -1, LANES)


def _in_rows(lanes: Floats) -> Floats:
    return lanes.reshape(len(lanes), -1).T


@dataclass(frozen=True)
class Block:
    tiles: Floats
    weights: Floats

    @property
    def points(self) -> Floats:
        return self.tiles.transpose(0, 2, 1).reshape(-1, self.tiles.shape[1])

    def _room(self, centers: Floats) -> Floats:
        return np.empty((len(centers), len(self.tiles), LANES))

    def distances(self, centers: Floats) -> Floats:
        """Squared."""
        pieces.plain_distances(self.tiles, centers, out := self._room(centers))
        return _in_rows(out)

    def weighted_distances(self, centers: Floats, weights: Floats) -> Floats:
        """Squared, with a weight for each feature. A feature of weight 0 is never read."""
        read, out = weights.nonzero()[0], self._room(centers)
        pieces.weighted_distances(self.tiles, centers, read, weights[read], out)
        return _in_rows(out)

    def population_distances(self, candidates: Floats) -> Floats:
        """For several sets of centres, the rows once for each: the first set's, then the next's."""
        by_cluster = candidates.transpose(1, 0, 2)
        flat = np.ascontiguousarray(by_cluster).reshape(-1, candidates.shape[2])
        return self.distances(flat).T.reshape(len(by_cluster), -1).T

    def mapped_distances(self, centers: Floats, maps: Floats) -> Floats:
        """Squared, after each cluster's own linear map."""
        pieces.mapped_distances(self.tiles, centers, maps, out := self._room(centers))
        return _in_rows(out)

    def sums(self, centers: Floats, pulls: Floats, features: Integers | None = None) -> Floats:
        """The sums that move each centre to the pulled mean, in all the features or in some.

        A second column for each feature follows, with the pulled squares about the centre.
        """
        n_features = centers.shape[1]
        read = np.arange(n_features) if features is None else features
        moves, squares = pieces.feature_moments(self.tiles, centers, read, _in_lanes(pulls))
        sums = np.zeros((len(centers), 2 * n_features + N_TOTALS))
        sums[:, WEIGHT], sums[:, SCATTER] = pulls.sum(axis=0), squares.sum(axis=1)
        sums[:, :n_features] = centers * sums[:, WEIGHT, None]
        sums[:, read] += moves
        sums[:, n_features + read] = squares
        return sums

    def scatter_matrices(self, centers: Floats, pulls: Floats) -> Floats:
        return pieces.scatter_matrices(self.tiles, centers, _in_lanes(pulls))


def fuzzy_shares(costs: Floats, m: float) -> tuple[Floats, Floats]:
    """FCM's memberships u for any costs that are not negative, and u ** m."""
    lanes = _in_lanes(costs)
    memberships, pulls = np.empty_like(lanes), np.empty_like(lanes)
    pieces.share_out(lanes, m, memberships, pulls)
    return _in_rows(memberships), _in_rows(pulls)


def soft_minimum(costs: Floats, temperature: float) -> tuple[Floats, Floats]:
    """Memberships in proportion to exp(-cost / temperature), and each row's free energy."""
    least = costs.min(axis=1, keepdims=True)
    # The cap keeps the results clear of slow subnormal numbers.
    shares = np.exp(np.maximum((least - costs) / temperature, -300.0))
    total = shares.sum(axis=1, keepdims=True)
    shares /= total
    return shares, least - temperature * np.log(total)
