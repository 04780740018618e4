"""The validity indices, and choosing c and m with them."""

import io
import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import reference
from matplotlib.image import imread
from sklearn.metrics import rand_score, silhouette_samples

import fuzzbench as fb
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import METRICS

# On Fisher's iris for c = 2, 3 and 4, from a separate NumPy program.
IRIS = {
    "pc": [0.8922, 0.7834, 0.7068],
    "pe": [0.1957, 0.3955, 0.5611],
    "mpc": [0.7844, 0.6751, 0.6091],
    "xie_beni": [0.0542, 0.1369, 0.1953],
    "kwon": [8.3943, 21.9577, 32.0719],
    "fukuyama_sugeno": [-371.2855, -444.5639, -432.9638],
    "pbmf": [28.3913, 43.9004, 45.3787],
    "fuzzy_silhouette": [0.7137, 0.6208, 0.5822],
    "squared_silhouette": [0.8845, 0.8091, 0.7704],
    "li_yu_printed": [678.68, 985.47, 1127.36],
    "li_yu": [574.32, 613.54, 555.01],
}


def fitted(name, model):
    data = fb.load_dataset(name)
    return Fit(data, model.fit(data.X), 0.0)


def table(result):
    return pd.read_csv(io.StringIO(result.stdout))


def test_select_gives_each_index_and_its_pick(cli):
    found = table(
        cli(
            *[
                "select",
                "iris",
                "-c",
                "2..4",
                "--scale",
                "none",
                "--set",
                "tol=1e-9",
                "--format",
                "csv",
            ]
        )
    )
    for name, expected in IRIS.items():
        own = found[found["index"] == name]
        assert own["value"].tolist() == pytest.approx(expected, rel=1e-5, abs=1e-4)
        best = (np.argmax if METRICS[name].better == "higher" else np.argmin)(expected)
        assert own["picked"].tolist() == [index == best for index in range(3)]


def test_the_indices_are_the_peers():
    expected = json.loads((Path(__file__).parent / "peers.json").read_text())["indices"]
    fit = fitted("iris_uci", fb.FCM(3, m=2, tol=1e-10))
    assert {name: METRICS[name](fit) for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "distance"), [("fuzzy_silhouette", "euclidean"), ("squared_silhouette", "sqeuclidean")]
)
def test_silhouettes_are_scikit_learns(name, distance):
    fit = fitted("glass", fb.FCM(6, m=1.3))
    leads = np.diff(np.sort(fit.model.memberships_)[:, -2:]).ravel()
    scores = silhouette_samples(fit.data.X, fit.model.labels_, metric=distance)
    assert METRICS[name](fit) == pytest.approx(np.average(scores, weights=leads))


def test_the_fuzzy_rand_index_is_its_sum_over_pairs():
    fit = fitted("seeds", fb.FCM(4))
    memberships, y = fit.model.memberships_, fit.data.y
    alike = 1 - np.abs(memberships[:, None] - memberships).sum(axis=2) / 2
    gaps = np.abs(alike - (y[:, None] == y))[np.triu_indices(len(y), 1)]
    assert METRICS["fuzzy_ri"](fit) == pytest.approx(1 - gaps.mean())
    hard = fitted("seeds", fb.KMeans(4))
    assert METRICS["fuzzy_ri"](hard) == pytest.approx(rand_score(y, hard.model.labels_))


def test_an_index_that_does_not_apply_is_said_not_to(cli):
    assert all(math.isnan(METRICS[name](fitted("iris", fb.FCM(1)))) for name in IRIS)
    line = "compare --algos fcm,kmeans,noise_fcm --metrics pc,xb --repeats 2 iris"
    lines = cli(*line.split()).stdout.splitlines()
    assert [line.split().count("n/a") for line in lines[2:5]] == [0, 1, 2]
    assert (
        json.loads(cli(*line.split(), "--format", "json").stdout)["tables"][0]["rows"][2]["value"]
        is None
    )
    assert (
        "do not apply to kmeans's memberships: pc, mpc, pe"
        in cli("select", "iris", "--algo", "kmeans").stdout
    )


@pytest.mark.parametrize("count", [2, 4, 6])
def test_select_and_auto_agree_on_clear_clusters(cli, count):
    X = np.eye(6)[np.arange(300) % count] + np.random.default_rng(0).normal(size=(300, 6)) / 12
    np.save("rows.npy", X)
    printed = cli("select", "rows.npy", "--scale", "none", "--format", "json").stdout
    [found] = json.loads(printed)["tables"]
    assert f"Recommended: {count} clusters" in found["notes"][0]
    stability = {r["clusters"]: r["value"] for r in found["rows"] if r["index"] == "stability"}
    assert stability[count] == 1 > stability[10]
    assert (
        f"in {count} clusters" in cli("cluster", "rows.npy", "-c", "auto", "--scale", "none").stdout
    )


def test_auto_stays_within_what_the_limits_allow():
    assert np.bincount(fb.cluster("iris", "auto", max_size=12).labels).max() <= 12
    assert np.bincount(fb.cluster("iris", "auto", min_size="40%").labels).min() >= 60


def test_the_fuzzifier_is_advised_and_drawn(cli):
    line = "select iris -c 3 --scale none --fuzzifier --format csv --plot a.png"
    assert table(cli(*line.split()))["m"].tolist()[:3] == [2, 1.7, 3.1786]
    assert imread("a.png").std() > 0.05
    merging = table(cli(*["select", "sonar", "-c", "2", "--fuzzifier", "--format", "csv"]))["m"][3]
    # FCM's mean is a stable optimum from m = 1 / (1 - 2 lambda) on (Yu, Cheng and Huang 2004).
    X = reference.scaled("sonar")[0]
    directions = (X - X.mean(axis=0)) / np.linalg.norm(X - X.mean(axis=0), axis=1, keepdims=True)
    largest = np.linalg.eigvalsh(directions.T @ directions / len(X))[-1]
    assert merging == pytest.approx(1 / (1 - 2 * largest), abs=0.03)


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-c 1..4", "from 2"), ("-c 2..999", "limit of 200"), ("--algo rca", "finds its own count")],
)
def test_a_bad_sweep_is_refused(cli, options, cause):
    assert cause in cli("select", "iris", *options.split(), status=2).stderr


def test_a_config_scores_the_indices_and_draws_a_grid(cli, config):
    text = "datasets: [iris, wine]\nalgorithms: {name: fcm, grid: {n_clusters: [2, 3, 4], %s}}\n"
    printed = cli(
        "run", config(text % "" + "metrics: [xb, li_yu_printed]\ntables: picks"), "--format", "csv"
    )
    assert table(printed).query("metric == 'xie_beni'")["right"].tolist() == [0, 1]
    cli("run", config(text % "m: [1.5, 2]" + "figures: grid"))
    assert imread("results/study/grid.png").std() > 0.05
