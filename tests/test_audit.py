import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from sklearn.preprocessing import minmax_scale, scale

from fuzzbench import InputError
from fuzzbench.analysis.audit import search as searching
from fuzzbench.analysis.audit.impossible import oddities
from fuzzbench.analysis.audit.search import search
from fuzzbench.experiments.plan import Plan

SCALERS = {"none": np.array, "minmax": minmax_scale, "zscore": scale}


def rows_of(result):
    return {table["kind"]: table["rows"] for table in json.loads(result.stdout)["tables"]}


def test_it_rediscovers_the_dfcm_protocol():
    plan = Plan.from_file("dfcm_as_stated")
    found = search(plan, plan.methods[0], lambda _: None)
    assert plan.config.scale == "none" and found.protocol.scale == "minmax"
    assert "m" not in found.protocol.params
    data = {name: trial.variant.words for name, trial in found.best.items()}
    assert data.pop("Cancer") == "wdbc"
    assert data.pop("Wholesale") == "wholesale, without region"
    assert data.pop("Wisconsin") == "breast_cancer_wisconsin, without bare_nuclei"
    assert set(data.values()) == {"as stated"}


def scores(X, y, m):
    """Textbook FCM, and other libraries' scores."""
    centers = np.array([X[y == k].mean(axis=0) for k in range(3)])
    for _ in range(500):
        shares = ((X[:, None] - centers) ** 2).sum(axis=2) ** (-1 / (m - 1))
        pulls = (shares / shares.sum(axis=1, keepdims=True)) ** m
        centers = pulls.T @ X / pulls.sum(axis=0)[:, None]
    labels = shares.argmax(axis=1)
    counts = pd.crosstab(y, labels).to_numpy()
    accuracy = counts[linear_sum_assignment(-counts)].sum() / len(y)
    nmi = normalized_mutual_info_score(y, labels, average_method="geometric")
    values = accuracy, adjusted_rand_score(y, labels), nmi
    return [f"{value:.4f}" for value in values]


@pytest.mark.parametrize(
    ("seed", "scaling", "m", "dropped", "missing"),
    [(0, "zscore", 1.5, "c", "drop"), (1, "minmax", 3, "a", "median"), (2, "none", 2, "d", "mean")],
)
def test_it_finds_a_hidden_protocol(cli, config, monkeypatch, seed, scaling, m, dropped, missing):
    # The search is narrowed for speed. The DFCM paper's test makes the whole one.
    monkeypatch.setattr(searching, "_STOPS", searching._STOPS[1:])
    monkeypatch.setattr(searching, "_STARTS", searching._STARTS[:1])
    rng, results = np.random.default_rng(seed), {}
    for name in ("plain", "other", "wide", "gappy"):
        y = np.repeat(range(3), 70)
        X = (np.eye(3, 4)[y] * 2.6 + rng.normal(size=(210, 4))) * [1, 1.3, 1.6, 1.2]
        table = pd.DataFrame(X**3 / 30 + X, columns=[*"abcd"]).round(4)
        if name == "gappy":
            table.loc[rng.choice(210, 50, replace=False), "b"] = np.nan
        table.assign(kind=[f"k{k}" for k in y]).to_csv(f"{name}.csv", index=False)
        used = table.drop(columns=[dropped] * (name == "wide"))
        used = used.dropna() if missing == "drop" else used.fillna(used.agg(missing))
        results[name] = {"fcm": scores(SCALERS[scaling](used.to_numpy()), y[used.index], m)}
    stated = {
        "datasets": [
            {"path": f"{name}.csv", "as": name, "label": "kind", "missing": "drop"}
            for name in results
        ],
        "scale": "none",
        "params": {"m": 2},
        "algorithms": ["fcm"],
        "metrics": ["accuracy", "ari", "nmi"],
        "repeats": 2,
        "published": {
            "single_run": True,
            "metrics": ["accuracy", "ari", "nmi"],
            "results": results,
        },
    }
    found = rows_of(cli("audit", config(yaml.safe_dump(stated)), "--format", "json"))["search"]
    assert [row["fit"] for row in found] == ["exact"] * 4
    recovered = Plan.from_file("results/study_audit/recovered.yaml").config
    assert (recovered.scale, recovered.params["m"]) == (scaling, m)
    assert [entry.drop for entry in recovered.datasets] == [(), (), (dropped,), ()]
    assert recovered.datasets[3].missing == missing
    again = rows_of(cli("run", "results/study_audit/recovered.yaml", "--format", "json"))["results"]
    assert {row["verdict"] for row in again} == {"matches", "calibrated"}
    assert {row["verdict"] for row in again if row["dataset"] == "wide"} == {"calibrated"}


def paper(results, more="", single_run="true"):
    return (
        "datasets: [iris, wdbc]\nalgorithms: [fcm, kmeans]\nmetrics: [accuracy, sum]\nrepeats: 2\n"
        f"published: {{single_run: {single_run}, metrics: [accuracy, sum], results: {results}}}\n"
    ) + more


def test_invented_numbers_leave_the_stated_protocol(cli, config):
    text = paper("{iris: {fcm: [0.2101, 0.9113], kmeans: [0.3101, 0.5]}}")
    tables = rows_of(cli("audit", config(text), "--format", "json"))
    assert [(r["data"], r["fit"], r["exact fits"]) for r in tables["search"]] == [
        ("as stated", "none", 0)
    ]
    assert len(tables["robustness"]) == 9
    assert Path("results/study_audit/report.html").read_text().count('alt="robustness"') == 1


@pytest.mark.parametrize(
    ("cell", "kinds", "words"),
    [
        ("iris: {fcm: [0.893, 0.133]}", [], ""),
        ("iris: {fcm: [0.89, 0.13]}", [], ""),
        ("iris: {fcm: [0.957, null]}", ["not a count"], "n = 139, 140, 141, 161 would fit"),
        ("iris: {fcm: [0.960, 0.133]}", ["Sum too large"], "= 0.081"),
        ("wdbc: {fcm: [0.627, 0.745]}", ["one cluster"], "all 569 rows"),
        ("wdbc: {fcm: [0.6552, null]}", ["not a count", "one cluster"], "a known copy's 699"),
    ],
)
def test_impossible_numbers(config, cell, kinds, words):
    found = list(oddities(Plan.from_file(config(paper(f"{{{cell}}}")))))
    assert [one.kind for one in found] == kinds
    assert words in " ".join(one.finding for one in found)


def test_no_real_count_is_called_impossible(config):
    cells = {f"a{k}": [f"{k / 569:.3f}", f"{2 * (569 - k) / 569:.3f}"] for k in range(360, 570)}
    assert not list(oddities(Plan.from_file(config(paper(json.dumps({"wdbc": cells}))))))


def test_a_mean_need_not_be_a_count(config):
    text = paper("{iris: {fcm: [0.957, null]}}", single_run="false")
    assert not list(oddities(Plan.from_file(config(text))))


@pytest.mark.parametrize(
    ("claim", "theirs", "ours"),
    [
        ("that: fcm, beats: kmeans, on: 1", "holds", "holds"),
        ("that: fcm, beats: kmeans", "does not hold", "does not hold"),  # They tie on wdbc.
        ("that: kmeans, beats: fcm, on: average", "holds", "does not hold"),
        ("that: fcm, reaches: 0.89, datasets: iris", "holds", "holds"),
        ("that: fcm, reaches: 0.900, datasets: iris", "holds", "does not hold"),
        ("that: fcm, beats: theirs", "cannot be tested", "cannot be tested"),
        ("that: fcm, beats: kmeans, metric: runtime", "cannot be tested", "cannot be tested"),
    ],
)
def test_claims(cli, config, claim, theirs, ours):
    results = (
        "{iris: {fcm: [0.9, 0], kmeans: [0.8, 0], theirs: [0.5, 0]},"
        " wdbc: {fcm: [0.6, 0], kmeans: [0.9, 0]}}"
    )
    text = paper(results, f"tables: claims\nclaims: [{{text: It is so., {claim}}}]")
    [row] = rows_of(cli("run", config(text), "--format", "json"))["claims"]
    assert (row["in_the_paper"], row["verdict"]) == (theirs, ours)


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("that: fmc, beats: kmeans", "line 6.*did you mean 'fcm'"),
        ("that: fcm", "exactly one of beats and reaches"),
        ("that: fcm, reaches: 98.7", "as a fraction"),
        ("that: fcm, beats: kmeans, on: 3", "only 2 datasets"),
    ],
)
def test_bad_claims(config, claim, message):
    with pytest.raises(InputError, match=message):
        Plan.from_file(config(paper("{}", f"claims: [{{text: So., {claim}}}]")))


def test_an_audit_needs_something_published(cli, config):
    result = cli("audit", config("datasets: iris\nalgorithms: fcm"), status=2)
    assert "published results or claims" in result.stderr
