"""Plain NumPy versions of the methods, and data to try them on."""

import numpy as np

from fuzzbench import load_dataset
from fuzzbench.data.scaling import Scaling


def squared_distances(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def fcm_memberships(distances, m):
    shares = (distances.min(axis=1, keepdims=True) / distances) ** (1 / (m - 1))
    return shares / shares.sum(axis=1, keepdims=True)


def weighted_means(X, pulls):
    return pulls.T @ X / pulls.sum(axis=0)[:, None]


def fcm(X, centers, m, n_iter, weights=1.0):
    for _ in range(n_iter):
        pulls = fcm_memberships(squared_distances(X, centers), m) ** m
        centers = weighted_means(X, pulls * np.reshape(weights, (-1, 1)))
    return centers


def density(X, n_neighbors):
    distances = np.sort(np.sqrt(squared_distances(X, np.unique(X, axis=0))), axis=1)
    rho = 1 / distances[:, 1 : n_neighbors + 1].sum(axis=1)
    return rho / rho.mean()


def blobs(seed=0, rows=(40, 30, 20), features=3, spread=6.0):
    """Separate Gaussian clusters, and their labels."""
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(rows)), rows)
    centers = spread * np.arange(len(rows))[:, None] + rng.normal(size=(len(rows), features))
    return centers[labels] + rng.normal(size=(len(labels), features)), labels


def awkward(rng):
    """Random data of a random kind, with at least 8 distinct rows."""
    n, d = rng.integers(20, 300), rng.integers(1, 6)
    normal = rng.normal(size=(n, d))
    kinds = [
        normal,
        normal + 50 * rng.integers(4, size=(n, 1)),
        np.exp(2 * normal),
        np.round(2 * normal) + np.arange(n)[:, None] % 8 * 20,
        normal[np.arange(n) % 9],
    ]
    return kinds[rng.integers(len(kinds))]


def scaled(name, scale="minmax"):
    data = load_dataset(name)
    return Scaling.of(data.X, scale).apply(data.X), data.y


def same_partition(first, second):
    pairs = set(zip(first.tolist(), second.tolist(), strict=True))
    return len(pairs) == len(set(first.tolist())) == len(set(second.tolist()))
