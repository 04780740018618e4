"""Clustering a file a part at a time gives what clustering it whole does."""

import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import reference
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score

from fuzzbench import load_model
from fuzzbench.clustering.result import Clustering
from fuzzbench.data.readers import stream, text

X, Y = reference.blobs(rows=(1500, 900, 600), spread=3)  # Sorted by class.
FRAME = pd.DataFrame(X * [1, 100, 1] + 50, columns=list("abc")).round(3)
FRAME = FRAME.assign(code=[f"{n:05d}" for n in range(3000)], kind=np.array(list("xyz"))[Y])
SHARES = ["membership_0", "membership_1", "membership_2"]


@pytest.fixture
def run(cli, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", 9000)
    monkeypatch.setattr(stream, "_BATCH_CELLS", 2000)
    FRAME.to_csv("in.csv", index=False)

    def cluster(line, **options):
        cluster.said = cli("cluster", *line.split(), "--out", "out.csv", **options)
        return pd.read_csv("out.csv", dtype={"code": str})

    return cluster


@pytest.mark.parametrize(
    "options",
    [
        "-c 3",
        "-c 3 --scale zscore --weight a",
        "-c 3 --scale none --categorical kind",
        "--sizes 40%,35%,25%",
        "-c 3 --max-size 1100",
    ],
)
def test_fcm_is_exact(run, options):
    whole = run(f"in.csv {options} --set tol=1e-9")
    summary = run.said.stdout
    parts = run(f"in.csv {options} --set tol=1e-9 --chunk-rows 500")
    assert_allclose(parts[SHARES], whole[SHARES], atol=1e-6)
    assert parts.drop(columns=SHARES).equals(whole.drop(columns=SHARES))
    assert run.said.stdout.split("Centres")[1] == summary.split("Centres")[1]
    assert "3,000 rows in 3 clusters" in run.said.stdout and "Reading" in run.said.stderr


@pytest.mark.filterwarnings("ignore:.*did not converge")
@pytest.mark.parametrize("base", ["fcm", "hfcm", "fcom", "frfcm"])
@pytest.mark.parametrize("scheme", ["sp", "o"])
def test_a_file_sorted_by_class_clusters_as_the_whole_does(run, scheme, base):
    centers = 1 + 9 * np.eye(3)
    pd.DataFrame(centers[Y] + X - 3 * Y[:, None], columns=list("abc")).to_csv("in.csv", index=False)
    rows = run(
        f"in.csv -c 3 --algo {scheme}{base} --chunk-rows 300 --save-model m.json --plot p.png"
    )
    assert adjusted_rand_score(Y, rows["cluster"]) > 0.99
    assert_array_equal(load_model("m.json").predict("in.csv").labels, rows["cluster"])


def test_every_kind_of_source_gives_the_same_rows(run, cli):
    expected = run("in.csv -c 3 --chunk-rows 500")["cluster"]
    FRAME.to_parquet("in.parquet")
    Path("in.gz").write_bytes(gzip.compress(Path("in.csv").read_text().encode("utf-16")))
    Path("parts").mkdir()
    Path("parts/_SUCCESS").touch()
    FRAME[:1000].to_csv("parts/0.csv", index=False)
    FRAME[1000:].iloc[:, ::-1].to_csv("parts/1.csv", index=False, sep=";", decimal=",")
    for source in (
        "in.parquet --chunk-rows 9",
        "in.gz --chunk-rows 9",
        "parts",
        "- --chunk-rows 9",
    ):
        assert run(f"{source} -c 3", input=Path("in.csv").read_bytes())["cluster"].equals(expected)
    cli("cluster", "parts", "-c", 3, "--out", "out.parquet")
    assert pd.read_parquet("out.parquet")[list(FRAME)].equals(FRAME)
    assert (
        "inside the input"
        in cli("cluster", "parts", "-c", 3, "--out", "parts/o.csv", status=2).stderr
    )


@pytest.mark.parametrize("missing", ["drop", "mean", "median"])
def test_gaps_and_totals_are_those_of_the_whole_file(run, cli, missing):
    gappy = FRAME.assign(a=FRAME["a"].mask(FRAME.index % 700 == 699))
    pd.concat([gappy, gappy[list("abc")].sum().to_frame().T]).to_csv("in.csv", index=False)
    assert "a in row 701" in cli("cluster", "in.csv", "-c", 3, "--chunk-rows", 9, status=2).stderr
    line = f"in.csv -c 3 --missing {missing} --set tol=1e-9"
    assert_allclose(run(line + " --chunk-rows 500")[SHARES], run(line)[SHARES], atol=1e-6)


def test_a_nameless_class_column_is_found_in_a_sorted_file(run):
    np.savetxt("in.csv", np.c_[X, Y], fmt="%.4f %.4f %.4f %d")
    run("in.csv -c 3 --chunk-rows 500")
    assert "Carried along: column_4 (classes)" in run.said.stdout


@pytest.mark.parametrize(
    ("fault", "status"), [(KeyboardInterrupt, 1), (OSError(28, "No space"), 2)]
)
def test_a_fault_halfway_leaves_nothing(run, cli, monkeypatch, fault, status):
    output = Clustering.output

    def fail_later(part):
        if part.prepared.table.rows[0] > 1500:
            raise fault
        return output(part)

    monkeypatch.setattr(Clustering, "output", fail_later)
    cli("cluster", "in.csv", "-c", 3, "--chunk-rows", 500, "--out", "out.csv", status=status)
    assert [path.name for path in Path().iterdir()] == ["in.csv"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-c 3 --algo gk", "choose from fcm, sized_fcm, spfcm"),
        ("-c auto", "run `select` on a sample"),
    ],
)
def test_what_cannot_be_streamed_is_refused(run, cli, options, cause):
    assert cause in cli("cluster", "in.csv", "--chunk-rows", 9, *options.split(), status=2).stderr
