"""Fits on real worker processes, which the tests start on loopback."""

import os
import signal

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
import reference
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score

import fuzzbench as fb
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.data.readers import text

X, Y = reference.blobs(rows=(30_000, 20_000, 10_000), spread=2.5)
X = X.round(1) + 20  # Many rows are equal, so sizes must part some of them.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore:.*did not converge")


@pytest.fixture
def one_worker_dies(client, monkeypatch):
    """On the third pass over the rows."""
    total, passes = Parts.total, []

    def total_with_a_death(*arguments):
        passes.append(None)
        if len(passes) == 3:
            os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)
        return total(*arguments)

    monkeypatch.setattr(Parts, "total", total_with_a_death)
    yield
    assert len(passes) > 3
    client.wait_for_workers(2)


def test_fcm_gives_the_in_memory_result_though_a_worker_is_killed(one_worker_dies):
    weights = np.arange(len(X)) % 3
    options = {"m": 1.7, "init": X[[0, 40_000, -1]], "tol": 0, "max_iter": 6}
    local = fb.FCM(3, **options).fit(X, sample_weight=weights)
    spread = fb.FCM(3, **options).fit(da.from_array(X, (17_000, 2)), sample_weight=weights)
    assert_allclose(spread.cluster_centers_, local.cluster_centers_, rtol=1e-12)
    assert_allclose(spread.objective_history_, local.objective_history_)
    assert_allclose(spread.memberships_.compute(), local.memberships_, atol=1e-10)


def test_default_fcm_on_a_dataframe_with_an_empty_partition(client):
    frame = pd.DataFrame(X, columns=list("abc"))
    parts = dd.from_pandas(frame, npartitions=6)
    parts, frame = parts.map_partitions(lambda part: part[part.index >= 10_000]), frame[10_000:]
    local, spread = (fb.FCM(3, tol=1e-7).fit(rows) for rows in (frame, parts))
    assert_allclose(spread.cluster_centers_, local.cluster_centers_, atol=1e-5)
    assert_array_equal(spread.predict(parts).compute(), local.labels_)
    assert spread.feature_names_in_.tolist() == ["a", "b", "c"]


@pytest.mark.parametrize("limits", [{"sizes": [25_000, 15_000, 20_000]}, {"min_size": 18_000}])
def test_sizes_hold_exactly_and_cost_no_more_than_in_memory(client, limits):
    local, spread = (
        fb.SizedFCM(3, tol=1e-6, **limits).fit(rows) for rows in (X, da.from_array(X, (15_000, 3)))
    )
    labels, memberships = da.compute(spread.labels_, spread.memberships_)
    assert spread.objective_ == pytest.approx(local.objective_)
    assert sorted(np.bincount(labels)) == pytest.approx(
        sorted(np.bincount(local.labels_)), abs=3 * ("sizes" not in limits)
    )
    assert (np.bincount(labels) >= spread.min_sizes_).all()
    ours, theirs = (
        np.log(u[range(len(X)), k]).sum()
        for u, k in ((memberships, labels), (local.memberships_, local.labels_))
    )
    assert ours == pytest.approx(theirs, rel=1e-4)


@pytest.mark.parametrize("method", [fb.OFCM, fb.OHFCM, fb.OFCOM, fb.OFRFCM])
def test_the_online_methods_cluster_each_partition_where_it_is(client, method):
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=6000)
    rows = 5 + 9 * np.eye(3)[labels] + rng.normal(size=(6000, 3))
    model = method(3).fit(da.from_array(rows, (1000, 3)))
    assert model.n_chunks_ == 6
    assert adjusted_rand_score(labels, model.labels_.compute()) > 0.99


def test_bad_requests_are_named(client):
    rows = da.from_array(np.r_[X[:100], [[np.nan] * 3]], (60, 3))
    for model, cause in ((fb.FCM(3), "in part 1.*NaN"), (fb.GK(3), "needs all the rows")):
        with pytest.raises(fb.InputError, match=cause):
            model.fit(rows)


def test_the_command_survives_a_worker_that_dies_with_its_rows(
    client, cli, monkeypatch, one_worker_dies
):
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", 200_000)
    pd.DataFrame(X, columns=list("abc")).to_csv("in.csv", index=False)
    line = "cluster in.csv -c 3 --set tol=1e-8 --out"
    cli(*line.split(), "spread.csv", "--scheduler", client.scheduler.address)
    cli(*line.split(), "local.csv")
    assert_allclose(pd.read_csv("spread.csv"), pd.read_csv("local.csv"), atol=1e-6)
