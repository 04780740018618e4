"""Other people's methods: checking them, running them safely, and importing their results."""

import io
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.io
from numpy.testing import assert_allclose

import fuzzbench as fb
from fuzzbench import plugins

EXAMPLE = Path(__file__).parent.parent / "examples" / "my_method.py"
METHODS = """
import os, signal, time
from dataclasses import replace
import numpy as np
from fuzzbench import FuzzyMethod

class Plain(FuzzyMethod):
    pass

class Unshared(FuzzyMethod):
    def memberships(self, distances):
        return 1 / (1 + distances)

class Naive(FuzzyMethod):
    traits = replace(FuzzyMethod.traits, scale_invariant=True)

    def distances(self, X, centers):
        return super().distances(X, centers) + 1e-9

    def centers(self, X, memberships, weights, previous):
        return super().centers(X, memberships, np.ones(len(X)), previous)

class Moody:
    def __init__(self, n_clusters=2, mood="fine"):
        self.n_clusters, self.mood = n_clusters, mood

    def fit(self, X):
        print("chatter")
        if self.mood == "raises":
            raise KeyError("oops")
        if self.mood == "crashes":
            os.kill(os.getpid(), signal.SIGSEGV)
        if self.mood == "hangs":
            open("pid", "w").write(str(os.getpid()))
            10 ** 10 ** 9  # It never lets go of the interpreter.
        self.labels_ = np.arange(len(X)) * self.n_clusters // len(X)
        self.labels_ = self.labels_ * np.nan if self.mood == "nan" else self.labels_
        X[:] = 0
"""
MOODS = """
datasets: iris
algorithms:
  - {name: "methods.py:Moody", grid: {mood: [raises, crashes, nan, hangs, fine]}}
  - fcm
metrics: accuracy
repeats: 1
timeout: 3
"""


@pytest.fixture(autouse=True)
def methods(cli):
    Path("methods.py").write_text(METHODS)
    plugins.forget()


def cells(result):
    return pd.read_csv(io.StringIO(result.stdout), index_col=["algorithm", "metric"])["value"]


def test_the_bare_base_is_fcm():
    X = fb.load_dataset("seeds").X
    ours, bare = (
        method(3, init=X[:3], tol=1e-9).fit(X)
        for method in (fb.FCM, plugins.load("methods.py:Plain"))
    )
    assert_allclose(bare.memberships_, ours.memberships_, atol=1e-8)
    assert bare.objective_ == pytest.approx(ours.objective_)


def test_check_passes_the_example_and_explains_each_failure(cli):
    assert "FAILED" not in cli("check", f"{EXAMPLE}:MyMethod").stdout
    assert "memberships add up to" in cli("check", "methods.py:Unshared", status=1).stdout
    said = " ".join(cli("check", "methods.py:Naive", status=1).stdout.split())
    assert "FAILED weights centres changed by" in said and "fixed epsilon" in said
    assert "FAILED  bad input" in cli("check", "methods.py:Moody", status=1).stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("methods.py", "name the class too"),
        ("methods.py:Plian", "did you mean 'Plain'"),
        ("absent.py:A", "there is no file"),
        ("broken.py:A", "ZeroDivisionError: division by zero (broken.py, line 2)"),
        ("no_such_module:A", "No module named"),
    ],
)
def test_a_bad_plug_in_stops_before_any_work(cli, name, cause):
    Path("broken.py").write_text("\n1 / 0")
    assert cause in cli("compare", "--algos", f"fcm,{name}", "iris", status=2).stderr


def test_all_kinds_of_method_share_one_table_and_exceptions_are_marked(cli):
    shutil.copy(EXAMPLE, "mine.py")
    algos = "mine.py:MyMethod,methods.py:Plain,fcm,sklearn.mixture:GaussianMixture"
    line = f"compare --algos {algos} iris --repeats 2 --set MyMethod.width=1e6 --out study"
    found = cells(cli(*line.split(), "--format", "csv"))
    assert found["MyMethod", "ari"] == found["Plain", "ari"] == found["fcm", "ari"]
    assert found["GaussianMixture", "accuracy"] > 0.9
    text = " ".join(Path("study/tables.txt").read_text().split())
    assert "GaussianMixture*" in text and "Plain*" not in text
    assert "as the rest do: MyMethod, Plain, GaussianMixture" in text
    assert cells(cli("run", "study/repeat.yaml", "--format", "csv")).equals(found)


def test_a_package_registers_through_an_entry_point(cli, monkeypatch):
    info = Path("site/theirs-1.0.dist-info")
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: theirs\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[fuzzbench.algorithms]\ntheirs = theirs_fuzzy:Plain\n")
    Path("site/theirs_fuzzy.py").write_text(METHODS)
    command = [sys.executable, "-m", "fuzzbench", "compare", "--algos", "theirs", "iris"]
    monkeypatch.setenv("PYTHONPATH", str(Path("site").resolve()))
    assert "theirs       89.3" in subprocess.check_output(command, text=True)


def assert_each_fault_cost_one_run(result):
    runs = pd.read_csv("results/study/runs.csv")
    causes = ["KeyError: 'oops' (methods.py", "Segmentation", "NaN", "time-out of 3 s"]
    assert all(cause in error for cause, error in zip(causes, runs["error"], strict=False))
    assert runs["accuracy"][4:].round(3).tolist() == [1, 0.893]
    assert "chatter" not in result.stdout


def test_a_fault_costs_only_its_run_and_is_not_stored(cli, config):
    assert_each_fault_cost_one_run(cli("run", config(MOODS), "--jobs", 2, status=1))
    again = cli("run", config(MOODS.replace("hangs, ", "")), status=1)
    assert "2 of 5 runs came from the store" in again.stderr


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_on_dask_too_and_its_workers_live_on(cli, config, client):
    before = client.run(os.getpid)
    client.run(os.chdir, Path.cwd())
    result = cli("run", config(MOODS), "--scheduler", client.scheduler.address, status=1)
    assert_each_fault_cost_one_run(result)
    assert client.run(os.getpid) == before


def wait_until(test):
    for _ in range(1200):
        if test():
            return
        time.sleep(0.05)
    pytest.fail("it never came to pass")


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("ps"), reason="needs Linux and ps")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_a_killed_study_leaves_no_worker_and_resumes(cli, config, ending):
    moody = '{name: "methods.py:Moody", params: {mood: %s}}'
    text = f"datasets: iris\nrepeats: 1\nalgorithms: [fcm, pfcm, {moody}]"
    command = [sys.executable, "-m", "fuzzbench", "run", config(text % "hangs")]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as study:
        wait_until(lambda: Path("pid").exists() and Path("pid").read_text())
        study.send_signal(getattr(signal, ending))
    wait_until(lambda: not is_running(Path("pid").read_text()))
    assert "2 of 3 runs came from the store" in cli("run", config(text % "fine")).stderr


def test_an_edit_to_a_plug_ins_helper_refits(cli):
    Path("helper.py").write_text("COUNT = 3")
    Path("own.py").write_text(
        "import numpy as np\nclass Own:\n  def fit(self, X):\n    import helper\n"
        "    self.labels_ = np.arange(len(X)) * helper.COUNT // len(X)"
    )
    line = ["compare", "--algos", "own.py:Own", "iris", "--repeats", "1", "--format", "csv"]
    assert cells(cli(*line))["Own", "accuracy"] == 1
    assert "from the store" in cli(*line).stderr
    Path("helper.py").write_text("COUNT = 1")
    assert cells(cli(*line))["Own", "accuracy"] == pytest.approx(1 / 3)


def test_results_from_elsewhere_are_scored_as_ours(cli):
    result = fb.cluster("iris", 3)
    u, labels = result.memberships, result.labels
    Path("r").mkdir()
    pd.DataFrame(u, index=range(1, 151)).add_prefix("V").to_csv("r/iris.csv")
    scipy.io.savemat("matlab.mat", {"U": u.T})
    np.savetxt("runs.txt", np.c_[labels + 1, 3 - labels], fmt="%d")
    Path("words.csv").write_text("\n".join(np.array(["a", "b", "c"])[labels]))
    result.save("ours.csv")
    names = ["r", "matlab.mat", "runs.txt", "words.csv", "ours.csv"]
    algos = ",".join(["fcm", *(f"imported:{name}" for name in names)])
    line = f"compare --algos {algos} iris --metrics ari,pc,runtime --format csv"
    found = cells(cli(*line.split())).unstack()
    assert_allclose(found["ari"], found["ari"]["fcm"])
    assert_allclose(found["pc"][["r", "matlab", "ours"]], found["pc"]["fcm"], atol=1e-4)
    assert found["runtime"].notna().sum() == 1
    assert (
        "has 150 rows, but wine has 178"
        in cli("compare", "--algos", "imported:ours.csv", "wine", status=2).stderr
    )


def test_a_model_file_can_never_name_code(cli):
    refused = cli(
        "cluster", "iris", "-c", 3, "--algo", "methods.py:Plain", "--save-model", "m.json", status=2
    )
    assert "cannot be saved" in refused.stderr
    cli("cluster", "iris", "-c", 3, "--save-model", "m.json")
    Path("m.json").write_text(Path("m.json").read_text().replace('"fcm"', '"methods.py:Plain"'))
    assert "unknown algorithm" in cli("predict", "m.json", "iris", status=2).stderr


def test_a_gap_in_imported_memberships_is_placed(cli):
    Path("u.csv").write_text("a,b\n" + "0.25,0.75\n" * 149 + "0.5,\n")
    assert "b in row 151" in cli("compare", "--algos", "imported:u.csv", "iris", status=2).output
