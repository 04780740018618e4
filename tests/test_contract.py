"""What every registered algorithm must do."""

import pickle

import numpy as np
import pandas as pd
import pytest
import reference
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from fuzzbench import FCM, HFCM, PCM, RLFCM, FCMedoids, InputError, MergedCentersWarning
from fuzzbench.algorithms.contract import CHECKS
from fuzzbench.registry import ALGORITHMS

METHODS = [ALGORITHMS[name] for name in ALGORITHMS.targets]
X, Y = reference.blobs(rows=(30, 30, 30))
may_merge = pytest.mark.filterwarnings("ignore::fuzzbench.FitWarning", "ignore:.*did not converge")
pytestmark = pytest.mark.filterwarnings("ignore:.*not negative")


def each(test=lambda method: True):
    chosen = [method for method in METHODS if test(method)]
    return pytest.mark.parametrize("method", chosen, ids=lambda method: method.__name__)


def make(method, n_clusters=3, **options):
    """With those of the options that it takes. One that finds its own count is left to it."""
    options |= {} if method.traits.finds_count else {"n_clusters": n_clusters}
    return method(**{key: value for key, value in options.items() if key in method().get_params()})


def is_plain(method):
    """It takes a count, and labels by distance from well-chosen starts."""
    seeded = getattr(method, "init", None) == "k-means++"
    return seeded and not method.traits.finds_count and method.traits.min_features == 1


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
@each()
def test_it_passes_the_checks_that_users_run(method, check):
    if not check.applies(method):
        pytest.skip("it does not promise this")
    assert check.run(method) is None


@may_merge
@parametrize_with_checks([method() for method in METHODS])
def test_scikit_learn_accepts_it(estimator, check):
    check(estimator)


@each()
def test_it_works_in_a_pipeline_and_after_pickling(method):
    frame = pd.DataFrame(X * [1, 1000, 1], columns=list("abc"))
    pipeline = make_pipeline(StandardScaler(), make(method))
    labels = pipeline.fit_predict(frame)
    if method is not RLFCM:  # Its count depends on the unit.
        assert_found(pipeline[-1])
    assert_array_equal(pickle.loads(pickle.dumps(pipeline)).predict(frame), labels)


def test_the_start_from_a_sample_finds_a_tiny_group_between_large_ones():
    labels = np.repeat([0, 1, 2], [60_000, 5, 40_000])
    for seed in range(5):
        points = np.random.default_rng(seed).normal(size=(len(labels), 2)) + 1e4 * labels[:, None]
        assert reference.same_partition(
            FCM(3, n_init=1, random_state=seed).fit(points).labels_, labels
        )


@each(lambda method: is_plain(method) and method.traits.scale_invariant)
def test_defaults_find_25_blobs(method):
    labels = np.repeat(np.arange(25), 40)
    for seed in range(3):
        noise = np.random.default_rng(seed).normal(size=(1000, 2))
        points = 15 * np.c_[labels // 5, labels % 5] + noise
        assert reference.same_partition(method(25, random_state=seed).fit(points).labels_, labels)


@may_merge
@pytest.mark.parametrize("seed", range(8))
@each()
def test_memberships_are_valid_and_the_objective_does_not_rise(method, seed):
    rng = np.random.default_rng(seed)
    points = reference.awkward(rng)
    points = np.c_[points, points**2] if points.shape[1] < method.traits.min_features else points
    model = make(method, m=rng.uniform(1.1, 3), n_clusters=rng.integers(2, 6)).fit(points)
    assert model.memberships_.min() >= 0
    assert model.memberships_.max() <= 1 + 1e-12
    if method.traits.memberships != "typicalities":
        assert_allclose(model.memberships_.sum(axis=1), 1)
    history = model.objective_history_
    assert np.isfinite(history).all()
    assert not method.traits.descends or (np.diff(history) <= 1e-7 * abs(history[0]) + 1e-20).all()


@may_merge
@each()
def test_thread_count_does_not_matter(method):
    points, _ = reference.blobs(rows=[5000] * 8, features=16, spread=1)
    options = {"n_clusters": 8, "n_init": 1, "tol": 0, "max_iter": 3}
    options |= {"density_sample": 500, "generations": 2}
    one, many = (make(method, m=1.3, n_threads=n, **options).fit(points) for n in (1, 5))
    assert_array_equal(one.memberships_, many.memberships_)


@may_merge
@pytest.mark.parametrize(("shift", "unit"), [(1e9, 1), (0, 1e-12), (0, 1e100), (-5, 1e-6)])
@each()
def test_shifts_and_units_change_nothing_if_it_says_so(method, shift, unit):
    plain, moved = (make(method).fit(points) for points in (X, X * unit + shift))
    assert np.isfinite(moved.memberships_).all() and np.isfinite(moved.cluster_centers_).all()
    if (shift and not method.traits.shift_invariant) or (
        unit != 1 and not method.traits.scale_invariant
    ):
        return
    assert_allclose(moved.memberships_, plain.memberships_, atol=1e-5)
    assert_allclose((moved.cluster_centers_ - shift) / unit, plain.cluster_centers_, atol=1e-5)
    expected = {"KFCM": 1, "WGFCM": 1}.get(method.__name__, unit**2) * plain.objective_
    if method.__name__ == "GathGeva":
        expected = plain.objective_ + X.size * np.log(unit)
    assert moved.objective_ == pytest.approx(expected, rel=1e-5, abs=0)


FORMS = {
    "constant columns": np.c_[X, np.full(90, 7.0), np.zeros(90)],
    "collinear columns": np.c_[X, X.sum(axis=1)],
    "one column": X.mean(axis=1, keepdims=True),
    "integers": np.round(X).astype(np.int16),
    "float32": X.astype(np.float32),
    "fortran": np.asfortranarray(X),
    "list": X.tolist(),
    "3 distinct": np.eye(3)[Y],
}


@may_merge
@pytest.mark.parametrize("form", FORMS)
@each()
def test_awkward_forms_of_clear_clusters(method, form):
    if np.shape(FORMS[form])[1] < method.traits.min_features:
        with pytest.raises(InputError, match="needs at least 2 features"):
            make(method).fit(FORMS[form])
        return
    model = make(method).fit(FORMS[form])
    assert model.cluster_centers_.dtype == np.float64
    assert np.isfinite(model.memberships_).all() and np.isfinite(model.objective_)
    assert_found(model)


def assert_found(model):
    if isinstance(model, HFCM):  # These groups differ in length, not in direction.
        return
    if model.traits.finds_count:  # It may split the groups, but must not mix them.
        assert len(set(zip(model.labels_, Y, strict=True))) == len(set(model.labels_))
    else:
        assert reference.same_partition(getattr(model, "first_labels_", model.labels_), Y)


@each(lambda method: hasattr(method, "m"))
def test_m_near_1_gives_hard_clusters(method):
    assert_found(model := make(method, m=1.001).fit(X))
    if method.traits.memberships != "typicalities" and not isinstance(model, HFCM):
        assert model.memberships_.max(axis=1).min() > 0.999


def test_a_row_on_a_centre_belongs_to_it():
    model = FCM(3).fit(X)
    assert_array_equal(model.predict_memberships(model.cluster_centers_).round(12), np.eye(3))


@each()
def test_bad_input_gets_one_clear_error(method):
    for row in (4, 89):
        gappy = X.copy()
        gappy[row, 1] = np.nan
        with pytest.raises(InputError, match=rf"missing values \(NaN\).*X\[{row}, 1\]"):
            make(method).fit(gappy)
    if not method.traits.finds_count:
        with pytest.raises(InputError, match="n_clusters=4 is more than the 3 distinct rows"):
            method(4).fit(np.eye(3)[Y])
    if hasattr(method, "m"):
        with pytest.raises(InputError, match="m must be a number above 1"):
            method(3, m=1).fit(X)


@may_merge
@each(lambda method: hasattr(method, "tol") and method is not FCMedoids)
def test_failure_to_converge_is_reported(method):
    points = np.random.default_rng(0).random((300, 2))
    model = make(method, 7, max_iter=1, tol=1e-12)
    with pytest.warns(ConvergenceWarning, match="did not converge in 1 iterations"):
        model.fit(points)
    assert not model.converged_


@pytest.mark.parametrize(("name", "n_clusters"), [("sonar", 2), ("yeast", 10)])
@pytest.mark.parametrize("scale", ["none", "minmax"])
def test_default_fcm_keeps_its_centres_apart(name, n_clusters, scale):
    points, _ = reference.scaled(name, scale)
    model = FCM(n_clusters).fit(points)
    gaps = reference.squared_distances(model.cluster_centers_, model.cluster_centers_)
    assert np.sqrt(gaps[gaps > 0].min() / points.var(axis=0).sum()) > 0.2
    assert len(set(model.labels_)) == n_clusters


def test_merged_centres_are_reported():
    with pytest.warns(MergedCentersWarning, match="Lower m"):
        assert FCM(2, m=2).fit(reference.scaled("sonar")[0]).merged_centers_ == [(0, 1)]


@pytest.mark.parametrize("name", ["wdbc", "wisconsin_699", "wholesale_spending"])
def test_pcm_reports_centres_that_found_one_mode_at_different_scales(name):
    with pytest.warns(MergedCentersWarning):
        model = PCM(2, m=1.5).fit(reference.scaled(name)[0])
    assert len(set(model.labels_)) == 1


def test_more_restarts_never_give_a_worse_objective():
    points, _ = reference.scaled("breast_tissue")
    gains = []
    for seed in range(5):
        objectives = [
            FCM(6, m=1.5, init="random", n_init=count, random_state=seed).fit(points).objective_
            for count in (1, 3, 10, 30)
        ]
        assert objectives == sorted(objectives, reverse=True)
        gains.append(objectives[0] - objectives[-1])
    assert max(gains) > 0


@pytest.mark.parametrize("name", ["fcm", "kmeans", "sized_fcm", "ccm", "dfcm"])
def test_a_search_on_a_sample_is_as_good_as_one_on_all_rows(name):
    rng = np.random.default_rng(0)
    sizes = [20_000, 9_000, 2_000, 12]  # The last is small and remote, so easily missed.
    points = np.repeat([[0, 0], [6, 0], [0, 7], [900, 900]], sizes, axis=0)
    points = points + rng.normal(size=points.shape)
    method = ALGORITHMS[name]
    options = {"sizes": sizes} if hasattr(method, "sizes") else {}
    sampled, whole = (method(4, n_init=n, **options).fit(points) for n in ("auto", 3))
    # DFCM all but ignores the remote rows, and has several optima that are nearly as good.
    assert sampled.objective_ <= whole.objective_ * (1 + (1e-4 if name == "dfcm" else 1e-5))
    assert np.bincount(sampled.labels_).min() == 12
