"""Each method against a peer, a solver, its own equations written plainly, or a limit of it."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import brentq, minimize
from scipy.spatial.distance import pdist
from scipy.special import softmax
from scipy.stats import entropy, multivariate_normal
from sklearn.mixture import GaussianMixture

import fuzzbench as fb
from fuzzbench.algorithms.parts import searches
from fuzzbench.registry import ALGORITHMS

PEERS = json.loads((Path(__file__).parent / "peers.json").read_text())["others"]
IRIS, CLASSES = reference.scaled("iris", "none")
MEANS = reference.weighted_means(IRIS, np.eye(3)[CLASSES])
EXACT = {"n_clusters": 3, "init": MEANS, "tol": 1e-11, "max_iter": 5000}


def distances_of(model, X=IRIS):
    return reference.squared_distances(X, model.cluster_centers_)


def assert_pulled_by(model, pulls):
    assert_allclose(model.cluster_centers_, reference.weighted_means(IRIS, pulls), atol=1e-8)


@pytest.mark.parametrize("name", PEERS)
def test_it_reaches_the_peers_fixed_point(name):
    options = {"delta": 2} if name == "noise_fcm" else {}
    model = ALGORITHMS[name](m=2, **EXACT, **options).fit(reference.scaled("iris_uci", "none")[0])
    assert model.objective_ == pytest.approx(PEERS[name]["objective"], rel=1e-8)
    assert_allclose(model.cluster_centers_, PEERS[name]["centers"], rtol=0, atol=1e-6)


@pytest.mark.parametrize(
    "model",
    [
        fb.KFCM(m=2, sigma=1e6),
        fb.IFCM(m=2, alpha=1),
        fb.PFCM(m=2, typicality_weight=0),
        fb.NoiseFCM(m=2, delta=1e6),
        fb.PolynomialFCM(beta=0),
        fb.FCMSAS(m=2, xi=0),
    ],
    ids=lambda model: type(model).__name__,
)
def test_in_its_limit_it_is_fcm(model):
    fcm, model = fb.FCM(m=2, **EXACT).fit(IRIS), model.set_params(**EXACT).fit(IRIS)
    assert_allclose(model.memberships_, fcm.memberships_, atol=1e-7)
    assert_array_equal(model.labels_, fcm.labels_)


def test_kfcm_solves_its_equations():
    model = fb.KFCM(m=1.7, **EXACT).fit(IRIS)
    kernel = np.exp(-distances_of(model) / IRIS.var(axis=0).sum())
    memberships = reference.fcm_memberships(1 - kernel, 1.7)
    assert_pulled_by(model, memberships**1.7 * kernel)
    assert model.objective_ == pytest.approx(2 * (memberships**1.7 * (1 - kernel)).sum())


def ifcm_cost(centers, m=2):
    distances = reference.squared_distances(IRIS, centers)
    memberships = reference.fcm_memberships(distances + 1e-300, m)
    raised = 1 - (1 - memberships**0.85) ** (1 / 0.85)
    hesitation = (raised - memberships).mean(axis=0)
    return (raised**m * distances).sum() + hesitation @ np.exp(1 - hesitation), raised**m


def test_ifcm_solves_its_equations():
    model = fb.IFCM(m=2, **EXACT).fit(IRIS)
    cost, pulls = ifcm_cost(model.cluster_centers_)
    assert_pulled_by(model, pulls)
    assert model.objective_ == pytest.approx(cost)


@pytest.mark.parametrize("method", [fb.PSOIFCM, fb.GAIFCM, fb.ABCIFCM])
def test_each_search_nears_the_least_cost_that_scipy_finds(method):
    least = minimize(lambda v: ifcm_cost(v.reshape(3, 4))[0], MEANS.ravel()).fun
    model = method(3, m=2).fit(IRIS)
    assert model.objective_ == pytest.approx(ifcm_cost(model.cluster_centers_)[0])
    assert model.objective_ == pytest.approx(model.objective_history_[-1])
    assert least - 1e-6 <= model.objective_ < 1.01 * least < model.objective_history_[0]


def test_a_gene_is_read_breadth_first():
    gene = np.array([-1, -1, 7, 8, -1, 9, 10, 11, 12, 13, 14])  # mid(mid(8, mid(9, 10)), 7)
    assert searches._leaf_weights(gene).tolist() == [0, 0, 0.5, 0.25, 0, 0.125, 0.125, 0, 0, 0, 0]


def test_wgfcm_is_fcm_on_entropy_weighted_features():
    unit = reference.scaled("iris")[0]
    weights = 1 - entropy(unit, axis=0) / np.log(150)
    model = fb.WGFCM(3, m=2, tol=1e-10).fit(IRIS)
    assert_allclose(model.feature_weights_, weights / weights.sum())
    fcm = fb.FCM(3, m=2, tol=1e-10).fit(unit * np.sqrt(model.feature_weights_))
    assert model.objective_ == pytest.approx(fcm.objective_)
    assert_pulled_by(model, model.memberships_**2)


def test_feature_weights_minimise_the_pairs_fuzziness():
    X = reference.scaled("wine")[0][::2, :6]
    scale = brentq(lambda b: np.mean(1 / (1 + b * pdist(X))) - 0.5, 0, 1e3)

    def fuzziness(w):
        first, now = (1 / (1 + scale * pdist(rows)) for rows in (X, X * w))
        return np.mean(now * (1 - first) + first * (1 - now)) / 2

    best = minimize(fuzziness, np.ones(6), bounds=[(1e-6, 1)] * 6, tol=1e-13)
    assert fuzziness(fb.FeatureWeightFCM(3).fit(X).feature_weights_) <= best.fun + 1e-8


def test_frfcm_solves_its_equations_and_names_what_it_keeps():
    frame = fb.cluster("iris", 3).to_frame().iloc[:, :4].assign(constant=1.0)
    model = fb.FRFCM(3, m=2, tol=1e-11).fit(frame)
    assert model.kept_features_.tolist() == ["petal_length", "petal_width"]
    delta, w = (IRIS.mean(axis=0) / IRIS.var(axis=0, ddof=1))[2:], model.feature_weights_[2:4]
    squares = (IRIS[:, None, 2:] - model.cluster_centers_[:, 2:4]) ** 2
    pulls = reference.fcm_memberships(squares @ (delta * w), 2) ** 2
    assert_allclose(model.cluster_centers_[:, :4], reference.weighted_means(IRIS, pulls))
    scatter = np.einsum("ki,kij->j", pulls, squares)
    assert_allclose(w, softmax(-3 / 150 * delta * scatter - np.log(delta)))
    assert model.objective_ == pytest.approx(scatter @ (delta * w) + 50 * w @ np.log(delta * w))
    with pytest.warns(fb.FitWarning, match="not negative"):
        fb.FRFCM(3).fit(IRIS - 3)


def test_gath_geva_solves_its_equations():
    model = fb.GathGeva(m=2, **EXACT).fit(IRIS)
    parts = zip(model.cluster_centers_, model.covariances_, strict=True)
    joint = np.array([multivariate_normal(*part).pdf(IRIS) for part in parts]).T
    joint *= model.memberships_.mean(axis=0)
    assert_allclose(model.memberships_, joint / joint.sum(axis=1, keepdims=True), atol=1e-8)
    assert model.objective_ == pytest.approx(-np.log(joint.sum(axis=1)).sum())
    own = np.cov(IRIS.T, aweights=model.memberships_[:, 1] ** 2, ddof=0)
    assert_allclose(model.covariances_[1], own, atol=1e-8)


def test_gk_descends_and_ignores_a_linear_map():
    mixed = IRIS @ np.random.default_rng(0).normal(size=(4, 4))
    plain = fb.GK(m=2, **EXACT).fit(IRIS)
    assert (np.diff(plain.objective_history_) <= 1e-12).all()
    start = reference.weighted_means(mixed, np.eye(3)[CLASSES])
    assert_array_equal(fb.GK(m=2, **EXACT | {"init": start}).fit(mixed).labels_, plain.labels_)
    round_ = fb.GK(m=2, gamma=1, **EXACT).fit(IRIS)
    assert_allclose(round_.memberships_, fb.FCM(m=2, **EXACT).fit(IRIS).memberships_, atol=1e-8)


def test_gmm_is_scikit_learns():
    ours = fb.GMM(3, tol=1e-10).fit(IRIS)
    theirs = GaussianMixture(3, tol=1e-10, max_iter=300, random_state=0).fit(IRIS)
    assert ours.objective_ == pytest.approx(-150 * theirs.score(IRIS))
    assert_allclose(np.sort(ours.memberships_), np.sort(theirs.predict_proba(IRIS)), atol=1e-4)


def test_entropy_fcm_solves_its_equations():
    model = fb.EntropyFCM(temperature=0.7, **EXACT).fit(IRIS)
    memberships = softmax(-distances_of(model) / 0.7, axis=1)
    assert_pulled_by(model, memberships)
    cost = (memberships * distances_of(model)).sum() - 0.7 * entropy(memberships, axis=1).sum()
    assert model.objective_ == pytest.approx(cost)


@pytest.mark.parametrize("beta", [0.1, 0.5, 0.9])
def test_polynomial_memberships_are_slsqps(beta):
    model = fb.PolynomialFCM(6, beta=beta).fit(IRIS)
    for distances, ours in list(zip(distances_of(model), model.memberships_, strict=True))[::15]:
        best = minimize(
            lambda u, distances=distances: ((1 - beta) * u**2 + 2 * beta * u) @ distances,
            np.full(6, 1 / 6),
            bounds=[(0, 1)] * 6,
            constraints={"type": "eq", "fun": lambda u: u.sum() - 1},
            tol=1e-12,
        )
        assert_allclose(ours, best.x, atol=1e-4)


def test_each_medoid_is_the_best_of_all_rows():
    model = fb.FCMedoids(4, m=1.5).fit(IRIS)
    costs = (model.memberships_**1.5).T @ reference.squared_distances(IRIS, IRIS)
    assert_allclose(IRIS[model.medoid_indices_], model.cluster_centers_)
    assert_allclose(costs[range(4), model.medoid_indices_], costs.min(axis=1))


def test_noise_takes_the_outliers_and_pfcm_finds_them_untypical():
    X = np.vstack([IRIS, [[12, 9, 12, 9]]])
    assert fb.NoiseFCM(3).fit(X).is_noise_.nonzero()[0].tolist() == [150]
    assert fb.PFCM(3).fit(X).typicalities_.max(axis=1).argmin() == 150


@pytest.mark.parametrize("similarity", ["min_over_max", "ratio"])
def test_fcm_sas_follows_the_papers_steps(similarity):
    X = reference.scaled("seeds", "none")[0]
    model = fb.FCMSAS(3, m=2, similarity=similarity).fit(X)
    largest, labels = model.memberships_.max(axis=1), model.memberships_.argmax(axis=1)
    for k in (largest <= np.sort(largest)[62]).nonzero()[0]:
        pairs = list(itertools.combinations(range(7), 2))
        gamma = np.array(
            [[X[k, a] * v[b] / (X[k, b] * v[a]) for a, b in pairs] for v in model.cluster_centers_]
        )
        gamma = np.minimum(gamma, 1 / gamma) if similarity == "min_over_max" else gamma
        radius = abs(1 - np.sort(gamma, axis=None)[63 // 2 - 1])
        labels[k] = max(
            range(3), key=lambda i: ((abs(gamma[i] - 1) <= radius + 1e-13).sum(), gamma[i].sum())
        )
    assert model.suspects_.sum() == 63
    assert_array_equal(model.labels_, labels)


@pytest.mark.parametrize("method", [fb.RLFCM, fb.RCA, fb.SelfAdaptingFCM])
@pytest.mark.parametrize("name", ["iris", "seeds"])
def test_it_finds_three_clusters_without_being_told(method, name):
    assert method().fit(reference.scaled(name, "none")[0]).n_clusters_ == 3


def test_the_self_adapting_search_stops_at_the_first_peak_or_says_there_is_none():
    model = fb.SelfAdaptingFCM(m=2).fit(IRIS)
    assert model.scores_ == pytest.approx({2: 574.32, 3: 613.54, 4: 555.01}, rel=1e-4)
    with pytest.warns(fb.FitWarning, match="no peak"):
        printed = fb.SelfAdaptingFCM(4, m=2, middle="printed").fit(IRIS)
    assert printed.scores_ == pytest.approx({2: 678.68, 3: 985.47, 4: 1127.36}, rel=1e-4)


@pytest.mark.parametrize(("method", "width"), [(fb.GK, 5001), (fb.GMM, 5001), (fb.FCMSAS, 1001)])
def test_a_method_that_is_quadratic_in_the_features_refuses_too_many(method, width):
    with pytest.raises(fb.InputError, match=f"{width:,}"):
        method(2).fit(np.eye(4, width))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_rca_does_not_let_rounding_choose_between_centres_that_coincide():
    X = fb.load_dataset("wisconsin_683").X
    for seed in (2972136195, 309638826, 2812183305):  # Two centres land on one repeated row.
        fits = (fb.RCA(random_state=seed).fit(X * (1 + k / 7) + k / 3) for k in range(6))
        assert len({fit.n_clusters_ for fit in fits}) == 1
