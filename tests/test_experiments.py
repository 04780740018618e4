"""Running plans, and reducing their runs to cells."""

import time
from decimal import Decimal

import pandas as pd
import pytest

from fuzzbench import DFCM, FCM, run
from fuzzbench.analysis.cells import summarise
from fuzzbench.analysis.ratings import Growth, Rating
from fuzzbench.analysis.verdicts import judge
from fuzzbench.experiments import runner, task
from fuzzbench.experiments.plan import Plan
from fuzzbench.registry import METRICS


@pytest.fixture(scope="module")
def table2():
    return summarise(runner.execute(Plan.from_file("table2")))


@pytest.mark.parametrize(
    ("dataset", "accuracy", "size_error"),
    [
        ("Iris", 88.0, 0.133),
        ("Seeds", 89.0, 0.067),
        ("Tea", 49.7, 0.305),
        ("Breast", 51.9, 0.547),
        ("Cancer", 92.8, 0.081),
        ("Wisconsin", 93.8, 0.060),
    ],
)
def test_fcm_gives_the_published_cells(table2, dataset, accuracy, size_error):
    assert round(100 * table2[dataset, "FCM", "accuracy"].value, 1) == accuracy
    assert round(table2[dataset, "FCM", "sum"].value, 3) == size_error


def test_cells_say_how_they_were_made(table2):
    tea = table2["Tea", "FCM", "accuracy"]
    assert tea.mean < tea.value  # One run found the other optimum.
    assert (tea.times_seen, tea.runs, tea.verdict) == (9, 10, "matches")
    drawn = table2["Set3", "FCM", "accuracy"]
    assert (drawn.value, drawn.times_seen, drawn.verdict) == (drawn.mean, None, "calibrated")
    assert table2["Cancer", "FCM", "sum"].verdict == "calibrated"
    assert str(table2["Wisconsin", "FCM", "sum"].published) == "0.060"
    assert table2["Iris", "FCM", "runtime"].verdict == "quoted"
    assert table2["Iris", "PCM", "accuracy"].merged
    assert {key[1] for key, cell in table2.items() if cell.given_sizes} == {"DFCM"}


@pytest.mark.parametrize(
    ("value", "published", "metric", "calibrated", "verdict"),
    [
        (0.8805, "0.880", "accuracy", False, "matches"),
        (0.8806, "0.880", "accuracy", False, "close"),
        (0.895, "0.880", "accuracy", False, "close"),
        (0.8951, "0.880", "accuracy", False, "differs"),
        (0.029, "0.000", "sum", False, "close"),
        (0.031, "0.000", "sum", False, "differs"),
        (0.880, "0.880", "accuracy", True, "calibrated"),
        (0.5, "0.880", "accuracy", True, "differs"),
        (0.01, "0.01", "runtime", False, "quoted"),
    ],
)
def test_the_verdict_rule(value, published, metric, calibrated, verdict):
    options = {"calibrated": calibrated, "quoted": False}
    assert judge(value, Decimal(published), METRICS[metric], **options) == verdict


def test_reordering_or_renaming_changes_no_result(config):
    common = "params: {init: random, n_init: 1}\nmetrics: ari\nrepeats: 3\n"
    first = run(config(common + "datasets: [set1, glass]\nalgorithms: [fcm, kmeans]"))
    second = run(
        config(common + "datasets: [glass, {name: set1, as: z}]\nalgorithms: [kmeans, fcm]"),
        fresh=True,
    )
    first, second = (runs.drop(columns="seconds") for runs in (first, second))
    keys = ["dataset", "algorithm", "repeat"]
    pd.testing.assert_frame_equal(
        *(r.sort_values(keys).set_index(keys).reset_index(drop=True) for r in (first, second))
    )
    assert first["ari"].nunique() > 6
    assert first.groupby(["dataset", "repeat"])["seed"].nunique().max() == 1
    assert set(run(config(common + "datasets: set1\nalgorithms: fcm"), seed=1)["seed"]).isdisjoint(
        first["seed"]
    )


def test_labels_reach_a_fit_only_as_sizes(config, monkeypatch):
    calls, fit = [], DFCM.fit

    def spy(self, *arguments, **options):
        calls.append((len(arguments), arguments[0].shape, options, self.sizes))
        return fit(self, *arguments, **options)

    monkeypatch.setattr(DFCM, "fit", spy)
    text = "datasets: wine\nalgorithms: [dfcm, {name: dfcm, as: equal, params: {sizes: equal}}]"
    assert run(config(text), repeats=1)["given_sizes"].tolist() == [True, False]
    assert (calls[0], calls[-1]) == ((1, (178, 13), {}, [59, 71, 48]), (1, (178, 13), {}, "equal"))


def test_auto_m_is_resolved_once_for_all_methods(config):
    runs = run(config("datasets: [sonar, iris]\nalgorithms: [fcm, cfcm, dfcm]"), repeats=2)
    assert runs.groupby("dataset")["m"].agg(set).to_dict() == {"iris": {2.0}, "sonar": {1.7}}


def test_runtime_leaves_out_compilation(config, monkeypatch):
    clock, kernels, fit = [0.0], [0], FCM.fit

    def compile_once(self, X):
        clock[0] += 2.0 if kernels[0] else 100.0
        kernels[0] = 1
        return fit(self, X)

    monkeypatch.setattr(FCM, "fit", compile_once)
    monkeypatch.setattr(task, "loaded_kernels", lambda: kernels[0])
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    runs = run(config("datasets: iris\nalgorithms: fcm\nparams: {m: 2}"), repeats=2)
    assert runs["runtime"].tolist() == [2.0, 2.0]


def test_ratings_and_growth():
    assert Rating([0.0, 0.05], [False, False]).word == "applicable"
    assert Rating([0.0, 0.0], [False, True]).word == "partially applicable"
    assert Rating([0.06, 0.3], [False, False]).word == "inapplicable"
    assert Growth([10, 100, 1000], [1.0, 100.0, 1000.0]).exponents == pytest.approx([2, 1])
