"""No run is repeated, and none is reused wrongly."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import fuzzbench as fb
from fuzzbench.experiments import runner
from fuzzbench.experiments.outcome import as_model
from fuzzbench.experiments.store import Store

STUDY = (
    "datasets: [iris, set2]\nalgorithms: [fcm, fcm_sas]\nmetrics: [accuracy, runtime]\nrepeats: 2\n"
)
SCORES = ["accuracy", "xie_beni", "suspects", "fuzzy_ri", "iterations", "features"]


def test_reordering_a_new_metric_or_more_jobs_refits_nothing(config):
    first = fb.run(config(STUDY))
    changed = "datasets: [set2, iris]\nalgorithms: [fcm_sas, {name: fcm, as: F}]\nrepeats: 2\n"
    changed += f"metrics: {SCORES}"
    again, fresh = (fb.run(config(changed), jobs=2, fresh=fresh) for fresh in (False, True))
    assert (first["reused"].any(), again["reused"].all(), fresh["reused"].any()) == (
        False,
        True,
        False,
    )
    assert again[SCORES].equals(fresh[SCORES])
    assert fresh["contended"].all() and not again["contended"].any()


@pytest.mark.parametrize("change", ["seed: 1", "scale: zscore", "params: {tol: 1e-5}", "code"])
def test_what_a_run_depends_on_refits_it(config, monkeypatch, change):
    fb.run(config(STUDY))
    if change == "code":
        monkeypatch.setattr(runner, "code_digest", lambda *_: "edited")
    assert not fb.run(config(STUDY + change * (change != "code")))["reused"].any()


def test_reused_times_are_marked_and_check_refits(cli, config):
    path = config(STUDY)
    assert "°" not in cli("run", path, "--out", "results/reference/study").stdout
    assert "°" in cli("run", path).stdout
    assert "from the store" not in cli("run", path, "--check").stderr


def test_two_processes_share_a_store(config, tmp_path):
    path = config("datasets: iris\nalgorithms: kmeans\nparams: {n_init: 1}\nrepeats: 300")
    code = f"import fuzzbench; fuzzbench.run({str(path)!r}, store={str(tmp_path / 'both')!r})"
    processes = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert fb.run(path, store=tmp_path / "both")["reused"].all()


def test_a_file_that_is_not_our_store_is_left_alone(config, tmp_path):
    (tmp_path / "text").write_text("Some notes. " * 50)
    for name, statement in (("other", "CREATE TABLE a (b)"), ("later", "PRAGMA user_version = 99")):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.execute(statement)
    for name, cause in (
        ("text", "not a database"),
        ("other", "not a run store"),
        ("later", "upgrade"),
    ):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(fb.InputError, match=cause):
            fb.run(config(STUDY), store=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "stores").glob("*.sqlite")), ids=lambda p: p.stem
)
def test_stores_of_every_released_format_still_open(path, tmp_path):
    with closing(Store(Path(shutil.copy(path, tmp_path)))) as store:
        [[key]] = store.db.execute("SELECT key FROM arrays")
        model = as_model(store.facts(key), store.arrays(key))
        assert store.facts(key)["scores"]["accuracy"] == pytest.approx(134 / 150)
    agreeing = model.memberships_.argmax(axis=1) == model.labels_
    assert agreeing.shape == (150,) and agreeing.all()
