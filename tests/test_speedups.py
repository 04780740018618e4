"""What makes fits quick and lean must leave their answers alone."""

import os
import pickle
import platform
import subprocess
import sys
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from reference import fcm_memberships, squared_distances, weighted_means

import fuzzbench as fb
from fuzzbench.algorithms import in_place, inputs, rules
from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.rows import Rows
from fuzzbench.experiments.plan import Plan
from fuzzbench.kernels import crew
from fuzzbench.kernels.matrix import Matrix
from fuzzbench.registry import ALGORITHMS
from fuzzbench.report.protocol import exceptions


def blobs(n, d, c, spread=6, seed=0):
    rng = np.random.default_rng(seed)
    centers = rng.normal(size=(c, d)) * spread / np.sqrt(d)
    return centers[rng.integers(c, size=n)] + rng.normal(size=(n, d))


def plain_step(X, centers, m):
    u = fcm_memberships(distances := squared_distances(X, centers), m)
    return u, weighted_means(X, u**m), (u**m * distances).sum()


@pytest.fixture
def all_in_place(monkeypatch):
    def switch_on():
        for module in (in_place, inputs):
            monkeypatch.setattr(module, "LARGEST_COPY", 0)
        monkeypatch.setattr(in_place, "_PIECE", 1)

    return switch_on


@pytest.mark.filterwarnings("ignore::fuzzbench.MergedCentersWarning")
@pytest.mark.parametrize("seed", range(40))
def test_a_step_of_any_shape_and_m_is_the_formula(seed):
    rng = np.random.default_rng(seed)
    n, d, c = rng.integers(40, 2000), int(150 ** rng.random()), int(35 ** rng.random())
    m = rng.choice([1.1, 1.2, 1.4, 1.5, 2, 3, rng.uniform(1.02, 2), rng.uniform(2, 9)])
    X, start = blobs(n, d, c, seed=seed), rng.normal(size=(c, d))
    model = fb.FCM(c, m=m, init=start, tol=0, max_iter=1).fit(X)
    u, _, objective = plain_step(X, centers := plain_step(X, start, m)[1], m)
    np.testing.assert_allclose(model.cluster_centers_, centers, rtol=0, atol=1e-12)
    np.testing.assert_allclose(model.memberships_, u, rtol=1e-10)
    assert model.objective_ == pytest.approx(objective, rel=1e-12)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it names an x86 processor")
def test_the_narrowest_vectors_give_the_formula_too():
    tests = "a_step_of_any_shape or every_layout"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        __file__,
        "-k",
        tests,
    ]
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    done = subprocess.run(command, env=generic, cwd=Path(__file__).parent, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def _unaligned(X):
    return np.frombuffer(b"." + X.tobytes(), offset=1).reshape(X.shape)


LAYOUTS = {
    "fortran": np.asfortranarray,
    "a slice": lambda X: np.c_[X, X][:, : X.shape[1]],
    "strided": lambda X: X.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "backwards": lambda X: X[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": _unaligned,
    "frame": pd.DataFrame,
    "mixed frame": lambda X: pd.DataFrame(X).astype({0: "uint8", X.shape[1] - 1: "int32"}),
    "nullable frame": lambda X: pd.DataFrame(X).astype("Int64"),
    "float32 fortran": lambda X: np.asfortranarray(X, "float32"),
} | {
    kind: lambda X, kind=kind: X.astype(kind)
    for kind in ("float32", "float16", "int64", "int16", "uint8", ">f8")
}


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("d", [1, 3, 8, 21])
def test_every_layout_and_type_gives_the_same_bits(d, large, all_in_place):
    if large:
        all_in_place()
    X = (blobs(701, d, 3, spread=30) * 2 + 128).round().clip(0, 255)
    expected = fb.FCM(3, m=1.7).fit(X)
    for name, recast in LAYOUTS.items():
        model = fb.FCM(3, m=1.7).fit(given := recast(X))
        assert np.array_equal(model.memberships_, expected.memberships_), name
        assert np.array_equal(model.predict_memberships(given), expected.memberships_), name


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ALGORITHMS.targets)
def test_rows_read_in_place_fit_as_packed_ones_do(name, all_in_place):
    X, method = blobs(700, 3, 3, spread=14, seed=1) + 20, ALGORITHMS[name]
    if name == "rl_fcm":  # Its later iterations turn on rounding.
        method = partial(method, max_iter=5)
    weights = np.arange(700) % 3 + 1.0 if method().traits.weighted else None
    packed = method().fit_weighted(X, weights)
    predicted = packed.predict_memberships(X)
    all_in_place()
    model = pickle.loads(pickle.dumps(method().fit_weighted(X, weights)))
    np.testing.assert_allclose(model.memberships_, packed.memberships_, atol=1e-6)
    np.testing.assert_allclose(model.predict_memberships(X), predicted, atol=1e-6)


def test_many_rows_fit_alike_in_any_order_and_on_any_threads():
    X = np.r_[blobs(150_000, 16, 4), np.full((5, 16), 300.0)]
    order = np.random.default_rng(0).permutation(len(X))
    one, four = (fb.FCM(5, n_threads=count).fit(X) for count in (1, 4))
    assert np.array_equal(one.memberships_, four.memberships_)
    shuffled = fb.FCM(5).fit(X[order])
    np.testing.assert_allclose(shuffled.memberships_, one.memberships_[order], atol=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_a_sample_keeps_a_small_remote_group_whether_or_not_a_plain_draw_meets_it(seed):
    X = np.r_[blobs(60_000, 16, 4), np.full((5, 16), 300.0)]
    assert np.bincount(fb.FCM(5, random_state=seed).fit(X).labels_).min() == 5


def test_many_rows_with_few_distinct_ones():
    X = np.zeros((300_000, 8))
    X[-1] = 1
    assert np.bincount(fb.FCM(2).fit(X).labels_).min() == 1
    with pytest.raises(fb.InputError, match="the 2 distinct rows"):
        fb.FCM(3).fit(X)


@pytest.mark.parametrize(
    ("method", "layout"),
    [(fb.FCM, "fortran"), (fb.FCM, "mixed frame"), (fb.KMeans, "a slice"), (fb.PCM, "float32")],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_fit_does_not_copy_its_input(method, layout):
    X = LAYOUTS[layout](np.abs(blobs(300_000, 32, 4, spread=20)))
    method(4).fit(X[:40_000])
    tracemalloc.start()
    model = method(4, n_threads=2).fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - model.memberships_.nbytes - model.labels_.nbytes < 8 * X.size / 4


def test_a_crew_gives_the_same_bits_whoever_turns_up():
    X = blobs(20_000, 12, 6)
    rule, frame = rules.fuzzy(1.7), Frame.unmoved(12)
    alone, helped = (Rows.sorted(Matrix(X, count), None, frame) for count in (1, 6))
    assert alone.work(None, X[:6]) in crew.WORK
    for first in range(300):
        centers = X[first : first + 6] + 0.1
        assert np.array_equal(rule.sums(helped, centers), rule.sums(alone, centers))


def test_a_leader_redoes_spans_that_a_stuck_helper_holds():
    X = blobs(20_000, 12, 6)
    rows, centers = Rows.sorted(Matrix(X, 1), None, Frame.unmoved(12)), X[:6] + 0.1
    expected = rules.fuzzy(2.0).step(rows, centers).centers
    np.testing.assert_allclose(expected, plain_step(X, centers, 2)[1])
    (own,) = rows._crew.values()
    board = own._shared[2]
    board[crew._CLAIMED + 1 : crew._CLAIMED + 4] = 10**9  # Claimed, and never to be finished.
    moved = rules.fuzzy(2.0).step(rows, centers + 1).centers
    np.testing.assert_allclose(moved, plain_step(X, centers + 1, 2)[1])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_leaps_reach_the_same_optimum_in_fewer_passes():
    passes = np.zeros(2)
    for name in ("iris", "glass", "ecoli", "vehicle", "yeast", "segment"):
        data = fb.load_dataset(name)
        X = (data.X - data.X.min(axis=0)) / np.maximum(np.ptp(data.X, axis=0), 1e-9)
        for seed in range(3):
            settings = {"m": 1.4, "n_init": 1, "tol": 1e-7, "max_iter": 5000, "random_state": seed}
            plain, quick = (
                fb.FCM(len(data.classes), accelerate=on, **settings).fit(X) for on in (False, True)
            )
            np.testing.assert_allclose(quick.memberships_, plain.memberships_, atol=1e-3)
            assert (np.diff(quick.objective_history_) <= 1e-12 * quick.objective_).all()
            moved = fb.FCM(len(data.classes), **settings | {"tol": 1e-4})
            here, there = moved.fit(X).memberships_, moved.fit(3 * X + 100).memberships_
            np.testing.assert_allclose(here, there, atol=1e-8)
            passes += plain.n_iter_, quick.n_iter_
    assert passes[1] < passes[0] / 2


def test_studies_iterate_plainly_unless_told_otherwise(config):
    text = "{datasets: glass, repeats: 1, metrics: [iterations], params: {m: 2, n_init: 1}, "
    entries = "[fcm, {name: fcm, grid: {accelerate: [false, true]}}]"
    unset, plain, quick = fb.run(path := config(f"{text} algorithms: {entries}}}"))["iterations"]
    assert unset == plain > quick
    assert exceptions(Plan.from_file(path)) == ["fcm (accelerate=True)"]
