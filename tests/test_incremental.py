"""The single-pass and online schemes, and their bases."""

import pickle

import numpy as np
import pandas as pd
import pytest
import reference
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import rankdata

import fuzzbench as fb
from fuzzbench.algorithms.parts.block import Block
from fuzzbench.kernels.ordered import LOSSES

SCHEMES = [fb.SPFCM, fb.OFCM, fb.SPHFCM, fb.OHFCM, fb.SPFCOM, fb.OFCOM, fb.SPFRFCM, fb.OFRFCM]
IRIS, CLASSES = reference.scaled("iris", "none")
MEANS = reference.weighted_means(IRIS, np.eye(3)[CLASSES])
CHUNKS = np.array_split(np.random.default_rng(0).permutation(IRIS), 3)
each_scheme = pytest.mark.parametrize("method", SCHEMES, ids=lambda method: method.__name__)
pytestmark = pytest.mark.filterwarnings("ignore:.*did not converge")


def masses(X, centers, weights):
    return weights @ reference.fcm_memberships(reference.squared_distances(X, centers), 2)


@each_scheme
def test_one_chunk_is_the_base_method(method):
    chunked, batch = method(3, m=2, chunk=1).fit(IRIS), method.base(3, m=2).fit(IRIS)
    assert_allclose(chunked.cluster_centers_, batch.cluster_centers_, atol=1e-9)


@each_scheme
def test_partial_fit_keeps_the_mass_and_labels_its_own_chunk(method):
    model = method(3, m=2)
    for chunk in (*CHUNKS, IRIS[:1]):
        assert_array_equal(model.partial_fit(chunk).labels_, model.predict(chunk))
    assert (model.n_chunks_, model.n_rows_seen_) == (4, pytest.approx(151))
    with pytest.raises(ValueError, match="has 2 features"):
        model.partial_fit(IRIS[:, :2])
    assert model.fit(IRIS).n_rows_seen_ == pytest.approx(150)


def test_both_schemes_follow_their_equations():
    single, online = (one(3, m=2, init=MEANS, tol=1e-12, max_iter=2000) for one in SCHEMES[:2])
    centers, carried, pool = MEANS, np.zeros(3), []
    for chunk in CHUNKS:
        rows, weights = np.vstack([centers + 1e-13, chunk]), np.r_[carried, np.ones(50)]
        centers = reference.fcm(rows, centers, 2, 1000, weights)
        carried = masses(rows, centers, weights)
        assert_allclose(single.partial_fit(chunk).cluster_centers_, centers, atol=1e-8)
        own = reference.fcm(chunk, MEANS, 2, 1000)
        pool.append(np.c_[own, masses(chunk, own, np.ones(50))])
        online.partial_fit(chunk)
    pool = np.vstack(pool)
    assert_allclose(online.cluster_centers_, reference.fcm(pool[:, :4], MEANS, 2, 1000, pool[:, 4]))


@pytest.mark.parametrize("method", SCHEMES[:2])
def test_memory_stays_flat_and_the_centres_right(method):
    rng, model, sizes = np.random.default_rng(0), method(2, m=2, n_init=1), []
    for _ in range(1300):
        model.partial_fit(rng.normal(size=(20, 2)) + [[0, 0], [9, 9]] * 10)
        sizes.append(len(pickle.dumps(model)))
    assert max(sizes[500:]) <= 1.01 * max(sizes[:500])
    assert_allclose(model.cluster_centers_, [[0, 0], [9, 9]], atol=0.05)


def test_a_chunk_too_small_for_the_clusters_is_refused():
    with pytest.raises(fb.InputError, match="fewer than the 3 clusters"):
        fb.OFCM(3, chunk=0.01).fit(IRIS)


def test_dropped_features_are_named_and_not_read_again(monkeypatch):
    frame = pd.DataFrame(np.vstack(CHUNKS), columns=list("abcd"))
    model, widths, sums = fb.SPFRFCM(3, m=2).partial_fit(frame[:75]), [], Block.sums
    monkeypatch.setattr(Block, "sums", lambda *a: widths.append(len(a[3])) or sums(*a))
    assert model.partial_fit(frame[75:]).kept_features_.tolist() == ["c", "d"]
    assert len(widths) > 3 and widths[:-1] == [2] * (len(widths) - 1)  # The last fills the rest in.


def test_hfcm_solves_its_equations_whatever_the_rows_lengths():
    lengths = np.random.default_rng(0).lognormal(sigma=5, size=(150, 1))
    model = fb.HFCM(3, m=2, tol=1e-10).fit(IRIS * lengths)
    unit = IRIS / np.linalg.norm(IRIS, axis=1, keepdims=True)
    distances = 1 - unit @ model.cluster_centers_.T
    pulls = reference.fcm_memberships(distances, 2) ** 2
    sums = pulls.T @ unit
    assert_allclose(model.cluster_centers_, sums / np.linalg.norm(sums, axis=1, keepdims=True))
    assert model.objective_ == pytest.approx((pulls * distances).sum())
    with pytest.warns(fb.FitWarning, match="no direction"):
        blank = fb.HFCM(3, m=2, tol=1e-10).fit(np.vstack([IRIS, np.zeros(4)]))
    assert_allclose(blank.cluster_centers_, model.cluster_centers_, atol=1e-8)
    assert_allclose(blank.memberships_[-1], 1 / 3)


LOSS = {
    "quadratic": lambda e: e**2,
    "linear": lambda e: e,
    "huber": lambda e: np.where(e <= 1, e**2, e),
    "sigmoid": lambda e: 1 / (1 + np.exp(-6 * (e - 1))),
    "sigmoid_linear": lambda e: e / (1 + np.exp(-6 * (e - 1))),
    "log": lambda e: np.log1p(e**2),
    "log_linear": lambda e: e * np.log1p(e**2),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_fcom_takes_the_steps_that_sorting_would(loss):
    centers = fb.FCM(3, m=2, init=MEANS).fit(IRIS).cluster_centers_
    beta = np.ones((150, 3))
    for age in range(7):
        errors = np.maximum(np.abs(IRIS[:, None] - centers), 1e-9)
        shares = 1 / LOSS[loss](errors).sum(axis=2)
        u = beta.max(axis=1, keepdims=True) * shares / (beta * shares).sum(axis=1, keepdims=True)
        if age >= 4:
            beta = (1 / (1 + np.exp(2.944 * (rankdata(errors, axis=0) - 75) / 30))).prod(axis=2)
        pulls = (beta * u**2)[..., None] * LOSS[loss](errors) / errors**2
        centers = (pulls * IRIS[:, None]).sum(axis=0) / pulls.sum(axis=0)
    model = fb.FCOM(3, m=2, init=MEANS, loss=loss, inner_iter=1, max_iter=7, tol=0).fit(IRIS)
    # The sigmoid loss jumps at 0, so a centre near a row magnifies any rounding.
    assert_allclose(model.cluster_centers_, centers, atol=1e-3 if loss == "sigmoid" else 1e-5)


def test_fcom_resists_outliers_and_without_its_parts_is_fcm():
    X = np.vstack([IRIS, np.full((5, 4), 14.0)])
    robust, plain = (method(3, m=2, init=MEANS).fit(X) for method in (fb.FCOM, fb.FCM))
    assert (
        np.abs(robust.cluster_centers_ - MEANS).max()
        < 0.4
        < np.abs(plain.cluster_centers_ - MEANS).max()
    )
    assert robust.typicalities_[150:].max() < robust.typicalities_[:150].min()
    options = {"m": 2, "init": MEANS, "tol": 1e-10}
    bare = fb.FCOM(3, loss="quadratic", ordering="uniform", **options).fit(IRIS)
    assert_allclose(bare.memberships_, fb.FCM(3, **options).fit(IRIS).memberships_, atol=1e-7)


GAINS = """
datasets: [{name: iris, noise: 0.5, group: noisy}, {name: gas_sensor, group: noisy}]
algorithms: [fcm, sized_fcm]
metrics: [accuracy, fuzzy_ri]
repeats: 2
tables: [gains, results]
published: {gains: [{algorithm: fcm, over: sized_fcm, at: noisy, percent: {accuracy: [9]}}]}
"""


def test_gains_noise_and_a_dataset_that_may_be_missing(cli, config, monkeypatch, tmp_path):
    monkeypatch.setenv("FUZZBENCH_CACHE", str(tmp_path / "empty"))
    assert "Not run: gas_sensor" in cli("run", config(GAINS)).stdout
    means = pd.read_csv("results/study/runs.csv").groupby("algorithm")["accuracy"].mean()
    [gain] = pd.read_csv("results/study/gains.csv").to_dict("records")
    assert gain["value"] == pytest.approx(means["fcm"] - means["sized_fcm"])
    assert (gain["verdict"] == "same way") == (gain["value"] > 0)
    assert_allclose(means * 300 % 1 * (1 - means * 300 % 1), 0, atol=1e-9)  # 150 rows were scored.
    cli("data", "export", "seeds", "--out", "gas_sensor.csv")
    assert "Not run" not in cli("run", config(GAINS)).stdout
