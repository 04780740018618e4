"""The two size-constrained solvers, against SciPy and by their own conditions."""

import numpy as np
import pytest
import reference
from numpy.testing import assert_allclose
from scipy.optimize import LinearConstraint, linprog, minimize

from fuzzbench import CCM, DFCM, InputError, SizedFCM
from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.algorithms.sizes.transport import transport

pytestmark = [
    pytest.mark.filterwarnings("ignore::fuzzbench.MergedCentersWarning"),
    pytest.mark.filterwarnings("ignore:.*did not converge"),
]
LIMITS = [
    {"sizes": [3, 5, 6]},
    {"min_size": 4},
    {"max_size": [3, 9, 9]},
    {"min_size": [6, 0, 2], "max_size": [8, 3, 14]},
]


def slsqp(costs, m, size_weights, low, high):
    n, c = costs.shape
    solved = minimize(
        lambda w: costs.ravel() @ w**m,
        np.full(n * c, 1 / c),
        jac=lambda w: m * costs.ravel() * w ** (m - 1),
        method="SLSQP",
        bounds=[(0, 1)] * (n * c),
        constraints=[
            LinearConstraint(np.kron(np.eye(n), np.ones(c)), 1, 1),
            # With exact sizes, the last follows from the rest.
            LinearConstraint(
                *(
                    a[: c - (low == high).all()]
                    for a in (np.kron(size_weights, np.eye(c)), low, high)
                )
            ),
        ],
        options={"ftol": 1e-13, "maxiter": 2000},
    )
    return solved.fun, solved.x.reshape(n, c)


@pytest.mark.filterwarnings("ignore:Values in x were outside bounds")
@pytest.mark.parametrize("m", [1.2, 1.5, 2, 3])
@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("reading", ["sized_fcm", "rows", "density"])
def test_memberships_are_slsqps(m, limits, reading):
    X, _ = reference.blobs(rows=(8, 3, 3), features=2, spread=2)
    density = np.ones(14) if reading == "sized_fcm" else reference.density(X, 3)
    options = {"m": m, "tol": 0, "max_iter": 2, **limits}
    if reading == "sized_fcm":
        model = SizedFCM(3, **options).fit(X)
    else:
        model = DFCM(3, n_neighbors=3, size_counts=reading, **options).fit(X)
    costs = density[:, None] ** m * reference.squared_distances(X, model.cluster_centers_)
    size_weights = density if reading == "density" else np.ones(14)
    best, memberships = slsqp(costs, m, size_weights, model.min_sizes_, model.max_sizes_)
    ours = (costs * model.memberships_**m).sum()
    assert model.objective_ == pytest.approx(ours, rel=1e-7)
    # SLSQP can stop a little short, by an amount that depends on the BLAS, but never go past.
    assert best * (1 - 1e-5) <= ours <= best * (1 + 1e-7)
    limits = Limits(model.min_sizes_, model.max_sizes_)
    assert limits.miss(size_weights @ model.memberships_).max() < 1e-8
    assert_allclose(model.memberships_, memberships, atol=1e-3)


def least_cost(cost, supply, low, high):
    n, c = cost.shape
    loads = np.kron(np.ones(n), np.eye(c))
    rows = np.kron(np.eye(n), np.ones(c))
    return linprog(cost.ravel(), np.vstack([loads, -loads]), np.r_[high, -low], rows, supply).fun


@pytest.mark.parametrize("seed", range(40))
def test_transport_is_linprogs(seed):
    rng = np.random.default_rng(seed)
    n, c = rng.integers(10, 120), rng.integers(2, 8)
    cost = rng.random((n, c)) + 2 * rng.random(c)
    cost = np.round(cost, 1) if seed % 5 == 0 else cost  # Many ties.
    supply = rng.uniform(0.1, 4, n) if seed % 3 == 0 else np.ones(n)
    sizes = np.bincount(rng.integers(c, size=n), supply, c)
    slack = rng.integers(0, 6, size=(2, c)) * (seed % 2)
    low, high = np.maximum(sizes - slack[0], 0), sizes + slack[1]
    flow = transport(cost, supply, Limits(low, high), rng.normal(size=c) * (seed % 4 == 1)).flow
    assert_allclose(flow.sum(axis=1), supply)
    assert flow.min() >= 0
    assert Limits(low, high).miss(flow.sum(axis=0)).max() < 1e-9
    assert (flow * cost).sum() == pytest.approx(least_cost(cost, supply, low, high))


@pytest.mark.parametrize("limits", LIMITS)
def test_ccm_labels_are_the_cheapest_for_its_centres(limits):
    X, _ = reference.blobs(rows=(8, 3, 3), features=2, spread=2)
    model = CCM(3, **limits).fit(X)
    cost = reference.squared_distances(X, model.cluster_centers_)
    best = least_cost(cost, np.ones(14), model.min_sizes_, model.max_sizes_)
    assert cost[np.arange(14), model.labels_].sum() == pytest.approx(best)
    assert model.objective_ == pytest.approx(best)


@pytest.mark.parametrize("seed", range(90))
def test_limits_hold_on_awkward_data(seed):
    rng = np.random.default_rng(seed)
    X, c = reference.awkward(rng), rng.integers(2, 8)
    sizes = 1 + rng.multinomial(len(X) - c, rng.dirichlet(np.ones(c)))
    low, high = np.maximum(sizes - rng.integers(5), 0), sizes + rng.integers(5)
    options = {"sizes": sizes} if seed % 2 else {"min_size": low, "max_size": high}
    method = [SizedFCM, DFCM, CCM][seed % 3]
    if method is not CCM:
        options["m"] = rng.choice([1.001, 1.05, 1.2, 1.5, 2, 3])
    model = method(c, n_init=2, random_state=seed, **options).fit(X)
    limits = Limits(*np.array([sizes, sizes] if seed % 2 else [low, high]))
    assert model.memberships_.min() >= 0
    assert_allclose(model.memberships_.sum(axis=1), 1)
    assert (limits.miss(model.memberships_.sum(axis=0)) <= 1e-5 * sizes).all()
    assert not limits.miss(np.bincount(model.labels_, minlength=c)).any()
    history = model.objective_history_
    assert (np.diff(history) <= 1e-7 * history[0]).all()


@pytest.mark.parametrize("seed", range(8))
def test_lagging_prices_end_where_exact_ones_do(seed):
    rng = np.random.default_rng(seed)
    c, m = [3, 5, 18][seed % 3], [1.2, 1.5, 2, 1.3][seed % 4]
    X = rng.normal(size=(c, 3))[rng.integers(c, size=600 * c)] * 5 + rng.normal(size=(600 * c, 3))
    options = {"m": m, "init": X[:c], "tol": 1e-5, "max_iter": 999, "max_size": 1.01 / c}
    lagging, exact = (SizedFCM(c, stop=s, **options).fit(X) for s in ("centers", "memberships"))
    assert lagging.objective_ == pytest.approx(exact.objective_, rel=1e-6)
    assert (np.diff(lagging.objective_history_) <= 1e-7 * lagging.objective_).all()


@pytest.mark.parametrize("method", [SizedFCM, CCM])
@pytest.mark.parametrize("seed", range(10))
def test_limits_on_weight_miss_by_less_than_the_heaviest_row(method, seed):
    X, _ = reference.blobs(seed, spread=2)
    weights = np.random.default_rng(seed).lognormal(size=len(X))
    model = method(3, sizes=[0.2, 0.3, 0.5]).fit(X, sample_weight=weights)
    misses = np.bincount(model.labels_, weights) - weights.sum() * np.array([0.2, 0.3, 0.5])
    assert model.size_miss_ == pytest.approx(np.abs(misses).max())
    assert model.size_miss_ <= weights.max()


@pytest.mark.parametrize("method", [SizedFCM, DFCM, CCM])
def test_the_order_of_the_sizes_only_renumbers_the_clusters(method):
    X, y = reference.blobs()
    for order in ([0, 1, 2], [2, 0, 1], [1, 0, 2]):
        labels = method(3, sizes=np.array([40, 30, 20])[order]).fit(X).labels_
        assert np.array(order)[labels].tolist() == y.tolist()


def test_sizes_hold_on_badly_scaled_data():
    X, y = reference.scaled("breast_tissue", "none")
    model = DFCM(6, m=1.5, sizes=np.bincount(y)).fit(X)
    assert_allclose(model.memberships_.sum(axis=0), np.bincount(y), rtol=1e-6)


def test_sizes_default_to_equal_with_the_remainder_first():
    X, _ = reference.blobs(rows=(40, 30, 22))
    assert np.bincount(SizedFCM(3).fit(X).labels_).tolist() == [31, 31, 30]


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"sizes": [40, 30, 30]}, r"40 \+ 30 \+ 30 = 100, but there are 90 rows"),
        ({"sizes": [45, 45]}, "2 values, but there are 3 clusters"),
        ({"sizes": [90, 0, 0]}, "cluster 1 empty"),
        ({"min_size": 31}, "3 x 31 = 93"),
        ({"max_size": 29}, "3 x 29 = 87"),
        ({"min_size": 20, "max_size": [10, 60, 60]}, "min_size 20 above max_size 10"),
        ({"sizes": "equal", "min_size": 5}, "not both"),
    ],
)
@pytest.mark.parametrize("method", [SizedFCM, CCM])
def test_impossible_sizes_are_refused_with_the_arithmetic(method, limits, cause):
    with pytest.raises(InputError, match=cause):
        method(3, **limits).fit(reference.blobs()[0])
