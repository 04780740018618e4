"""The methods against other implementations."""

import json
from pathlib import Path

import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose
from sklearn import cluster

from fuzzbench import CFCM, FCM, PCM, KMeans, MergedCentersWarning
from fuzzbench.algorithms import rules
from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.loop import alternate
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.algorithms.sizes.prices import PricedRule
from fuzzbench.kernels.matrix import Matrix

PEERS = json.loads((Path(__file__).parent / "peers.json").read_text())


def class_means(X, y):
    return reference.weighted_means(X, np.eye(y.max() + 1)[y])


@pytest.mark.parametrize(
    "peer", PEERS["fcm"], ids=lambda p: f"{p['dataset']}-{p['scale']}-{p['m']}"
)
def test_fcm_reaches_the_peers_fixed_point(peer):
    X, y = reference.scaled(peer["dataset"], peer["scale"])
    model = FCM(y.max() + 1, m=peer["m"], init=class_means(X, y), tol=1e-11, max_iter=20_000).fit(X)
    assert model.objective_ == pytest.approx(peer["objective"], rel=1e-9)
    assert_allclose(model.cluster_centers_, peer["centers"], rtol=0, atol=1e-6)
    assert (model.memberships_**2).sum() / len(X) == pytest.approx(peer["partition_coefficient"])
    assert np.bincount(model.labels_).tolist() == peer["hard_sizes"]


def test_pcm_reaches_the_peers_fixed_point_and_says_that_it_merged():
    X, y = reference.scaled("iris_uci", "none")
    with pytest.warns(MergedCentersWarning, match="1 and 2"):
        model = PCM(3, m=2, init=class_means(X, y), tol=1e-10, max_iter=2000).fit(X)
    assert_allclose(model.eta_, PEERS["pcm"]["eta"], rtol=1e-6)
    assert model.objective_ == pytest.approx(PEERS["pcm"]["objective"], rel=1e-8)
    assert_allclose(model.cluster_centers_, PEERS["pcm"]["centers"], rtol=0, atol=1e-6)


@pytest.mark.parametrize("m", [1.05, 1.5, 1.7, 2, 3, 4.2])
@pytest.mark.parametrize("shape", [(7, 1, 2), (257, 5, 3), (30_001, 33, 7)])
def test_each_weighted_iteration_is_the_textbook_one(m, shape):
    n, d, c = shape
    rng = np.random.default_rng(n)
    X, start = rng.normal(size=(n, d)) + 9 * (np.arange(n) % c)[:, None], rng.normal(size=(c, d))
    weights, start = rng.uniform(0.1, 3, n), start + 9 * np.arange(c)[:, None]
    model = FCM(c, m=m, init=start, tol=0, max_iter=3).fit(X, sample_weight=weights)
    centers = reference.fcm(X, start, m, 3, weights)
    distances = reference.squared_distances(X, centers)
    memberships = reference.fcm_memberships(distances, m)
    assert model.n_iter_ == 3
    assert_allclose(model.cluster_centers_, centers, atol=1e-10)
    assert_allclose(model.memberships_, memberships, atol=1e-10)
    assert model.objective_ == pytest.approx(weights @ (memberships**m * distances).sum(axis=1))


def test_no_iterations_leave_the_centres_where_they_are():
    X, y = reference.blobs()
    start = class_means(X, y) + 0.5
    model = FCM(3, init=start, tol=0, max_iter=0).fit(X)
    distances = reference.squared_distances(X, start)
    assert model.n_iter_ == 0
    assert_allclose(model.cluster_centers_, start)
    assert model.objective_ == pytest.approx((model.memberships_**2 * distances).sum())


def test_cfcm_is_fcm_weighted_by_density():
    X, _ = reference.scaled("tae")  # It has repeated rows.
    model = CFCM(3, m=1.5, n_neighbors=7, tol=1e-10, max_iter=3000).fit(X)
    moved = reference.fcm(X, model.cluster_centers_, 1.5, 1, reference.density(X, 7) ** 1.5)
    assert_allclose(moved, model.cluster_centers_, atol=1e-8)


def test_kmeans_is_lloyds():
    X, _ = reference.scaled("vehicle")
    ours = KMeans(4, init=X[:4], tol=1e-12).fit(X)
    theirs = cluster.KMeans(4, init=X[:4], n_init=1, tol=0).fit(X)
    assert ours.labels_.tolist() == theirs.labels_.tolist()
    assert ours.objective_ == pytest.approx(theirs.inertia_)


class Chunks:
    """A source that, like a file too large for memory, sees its rows a part at a time."""

    def __init__(self, X, count):
        self.parts = np.array_split(X, count)

    def total(self, kernel, centers, *arguments):
        frame = Frame(np.zeros(centers.shape[1]), 1.0)
        return sum(
            Rows.as_given(Matrix(p, 1), frame).total(kernel, centers, *arguments)
            for p in self.parts
        )


@pytest.mark.parametrize(
    "rule",
    [lambda: rules.fuzzy(1.5), lambda: PricedRule(1.5, Limits(*np.full((2, 3), 30.0)), 1.0)],
    ids=["fcm", "sized"],
)
def test_the_loop_gives_the_same_centres_from_chunks(rule):
    X, y = reference.blobs()
    X.flags.writeable = False
    whole, chunked = (
        alternate(rule(), Chunks(X, count), class_means(X, y), 0, 10).centers for count in (1, 7)
    )
    assert_allclose(chunked, whole, atol=1e-8)
