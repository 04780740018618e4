"""Configs: what they mean, and how their faults are reported."""

import pytest

from fuzzbench import FCM, InputError, run
from fuzzbench.analysis.drift import read_reference
from fuzzbench.experiments.config import bundled_configs
from fuzzbench.experiments.plan import Plan

START = "datasets: [iris]\nalgorithms: [fcm, dfcm]\n"
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 12)
)
TEN = list(range(2, 12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (START + "repeets: 3", "line 3, column 1: unknown key 'repeets'; did you mean 'repeats'"),
        ("datasets: [iris]\nalgorithms: [fcm, dfmc]", "line 2, column 19: .*did you mean 'dfcm'"),
        ("algorithms: fcm\ndatasets:\n- iris\n- seds", "line 4, column 3: .*did you mean 'seeds'"),
        ("algorithms: fcm\ndatasets:\n- {name: iris, dorp: a}", "line 3, column 16: .*'drop'"),
        (START + "metrics: [acuracy]", "line 3, column 11: .*did you mean 'accuracy'"),
        (START + "scale: minmx", "line 3.*did you mean 'minmax'"),
        (START + "params:\n  m: 2\n  tole: 1", "line 5, column 3: .*did you mean 'tol'"),
        (START + "params: {m: 1}", "line 3.*m must be a number above 1"),
        (START + "params: {pcm.m: 2}", "pcm is not among the algorithms"),
        (START + "params: {sizes: [50, 50, 40]}", "dfcm on iris: .* = 140, but there are 150 rows"),
        (START + "params: {n_clusters: 151}", "more than the 150 rows"),
        (START + "repeats: 0", "line 3.*repeats: should be greater than 0"),
        (START + "repeats: 3\nrepeats: 4", "line 4, column 1: repeats is already set on line 3"),
        (START + "notes: [{datasets: Iris, text: x}]", "line 3.*did you mean 'iris'"),
        (START + "figures: [centres]", "did you mean 'centers'"),
        (START + "published: nowhere.yaml", "line 3.*no other file"),
        (START + "published: {metrics: ar, results: {iris: {fcm: 89}}}", "percent: \\[accuracy\\]"),
        (START + "params:\n\tm: 2", "line 4.*spaces, not tabs"),
        (START + "title: [unclosed", "line 3.*expected ',' or ']'"),
        (START + "title: !!python/object/apply:print [x]", "line 3.*constructor"),
        (START + "repeats: 1000000", "2,000,000 runs are more than the limit"),
        ("datasets: [iris]\nalgorithms: [fcm, fcm]", "line 2, column 19: two algorithms"),
        ("datasets: [iris]\nalgorithms: [{name: fcm, params: {sizes: 1}}]", "unknown parameter"),
        ("datasets: [iris]", "algorithms is missing"),
        ("algorithms: [fcm]", "datasets is missing"),
        ("- just a list", "keys and values"),
        ("", "keys and values"),
        (BOMB, "more than 200,000 values"),
        ("a: &a [*a]", "30 levels"),
        ("a: " + "[" * 5000, "30 levels"),
        (
            "datasets: iris\nalgorithms: [{name: fcm, grid: "
            f"{{m: {TEN}, tol: {TEN}, max_iter: {TEN}, n_init: {TEN}, n_clusters: {TEN}}}}}]",
            "100,000 methods",
        ),
    ],
    ids=lambda value: value[-40:],
)
def test_a_fault_is_reported_with_its_place_before_any_fit(config, monkeypatch, text, message):
    monkeypatch.setattr(FCM, "fit", lambda *_: pytest.fail("a fit was started"))
    with pytest.raises(InputError, match=f"study.yaml.*{message}"):
        run(config(text))


def test_values_mean_what_they_seem_to(config):
    plan = Plan.from_file(
        config(
            "datasets: [{name: iris, as: no}, {name: iris, as: 007}, {name: tae, as: 2024-01-31}]\n"
            "algorithms: [dfcm]\nparams: {tol: 1e-3, exact_sizes: no, density_sample: 1_000}"
        )
    )
    assert [subject.name for subject in plan.subjects] == ["no", "007", "2024-01-31"]
    assert plan.methods[0].params == {"tol": 0.001, "exact_sizes": False, "density_sample": 1000}


def test_parameters_reach_the_algorithms_that_take_them(config):
    text = """
        datasets: iris
        params: {pcm.m: 3, m: 1.5, tol: 0.01}
        algorithms: [kmeans, pcm, {name: FCM, params: {tol: 0.1}, grid: {n_init: [1, 2]}}]
    """
    assert {method.name: method.params for method in Plan.from_file(config(text)).methods} == {
        "kmeans": {"tol": 0.01},
        "pcm": {"m": 3, "tol": 0.01},
        "fcm (n_init=1)": {"m": 1.5, "tol": 0.1, "n_init": 1},
        "fcm (n_init=2)": {"m": 1.5, "tol": 0.1, "n_init": 2},
    }


def test_a_config_extends_another_and_faults_are_placed_in_their_own_file(config):
    config(START + "repeats: 3\nseed: 5", "base.yaml")
    plan = Plan.from_file(config("extends: base.yaml\nrepeats: 2"))
    assert (plan.config.repeats, plan.config.seed, len(plan.methods)) == (2, 5, 2)
    config(START + "sede: 5", "base.yaml")
    with pytest.raises(InputError, match=r"base\.yaml, line 3"):
        Plan.from_file(config("extends: base.yaml"))
    config("extends: study.yaml", "base.yaml")
    with pytest.raises(InputError, match="extend one another"):
        Plan.from_file(config("extends: base.yaml"))


def test_a_real_file_wins_over_a_bundled_config(tmp_path, monkeypatch, config):
    monkeypatch.chdir(tmp_path)
    assert len(Plan.from_file("configs/table2.yaml").subjects) == 12
    (tmp_path / "configs").mkdir()
    config(START, "configs/table2.yaml")
    assert len(Plan.from_file("configs/table2.yaml").subjects) == 1
    with pytest.raises(InputError, match="did you mean 'table2'"):
        Plan.from_file("tabel2")


@pytest.mark.parametrize("name", bundled_configs())
def test_bundled_configs_are_valid_and_have_reference_outputs(name):
    assert Plan.from_file(name).name == name
    assert read_reference(name)


def test_a_no_break_space_is_named(cli, config):
    text = "scale: none\ndatasets:\N{NO-BREAK SPACE}iris\nalgorithms: fcm\n"
    assert "line 2 has a no-break space" in cli("run", config(text), status=2).output
