"""`cluster` and `predict`, as a user runs them."""

import io
import json
import os
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.image import imread
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linear_sum_assignment

import fuzzbench
from fuzzbench import InputError, load_model
from fuzzbench.data import writers
from fuzzbench.registry import ALGORITHMS

HERE = Path(__file__).parent
CUSTOMERS = HERE.parent / "examples" / "customers.csv"


@pytest.fixture
def rows(cli):
    """Run a command on a copy of the example, and return the rows that it writes."""
    shutil.copy(CUSTOMERS, "in.csv")

    def run(line, **options):
        printed = cli(*line.split(), "--out", "-", **options).stdout
        return pd.read_csv(io.StringIO(printed), dtype={"Customer ID": str})

    return run


def counts(frame):
    return np.bincount(frame["cluster"].dropna().astype(int)).tolist()


def test_every_input_row_comes_out_unchanged_with_its_cluster(rows, cli):
    summary = cli("cluster", "in.csv", "-c", 3, "--out", "out.csv").stdout
    before, after = (Path(name).read_text().splitlines() for name in ("in.csv", "out.csv"))
    assert [line.rsplit(",", 4)[0] for line in after] == before
    assert after[0].endswith(",cluster,membership_0,membership_1,membership_2")
    assert "Clustered: Spend, Visits, Discount." in summary
    assert "Customer ID (an id), Region (text), Joined (text)" in summary
    piped = rows("cluster - -c 3", input=CUSTOMERS.read_bytes())
    assert piped.equals(rows("cluster in.csv -c 3"))
    assert_array_equal(piped.filter(like="membership").to_numpy().argmax(axis=1), piped["cluster"])


@pytest.mark.parametrize("algo", ["sized_fcm", "ccm", "dfcm"])
@pytest.mark.parametrize(
    ("limits", "low", "high"),
    [
        ("--sizes 20,70,30", [20, 70, 30], [20, 70, 30]),
        ("--sizes 50%,30%,20%", [60, 36, 24], [60, 36, 24]),
        ("-c 7 --sizes equal", [18] + [17] * 6, [18] + [17] * 6),
        ("-c 3 --min-size 35", [35] * 3, [120] * 3),
        ("--min-size 0,50,10 --max-size 10%,100%,30", [0, 50, 10], [12, 120, 30]),
    ],
)
def test_limits_on_rows_hold_exactly(rows, algo, limits, low, high):
    sizes = np.array(counts(rows(f"cluster in.csv --algo {algo} {limits}")))
    assert (low <= sizes).all() and (sizes <= high).all()


def test_limits_on_weight_miss_by_at_most_one_row_and_the_miss_is_told(rows, cli):
    line = "cluster in.csv -c 4 --sizes equal --weight spend"
    frame = rows(line)
    spend = frame["Spend"].str.replace("[$,]", "", regex=True).astype(float)
    miss = (spend.groupby(frame["cluster"]).sum() - spend.sum() / 4).abs().max()
    assert 0 < miss <= spend.max()
    assert f"the largest miss is {miss:.5g}" in " ".join(cli(*line.split()).stdout.split())


def test_a_limit_below_one_is_a_weight_if_there_are_weights():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.exponential(size=200), "tonnes": 0.01})
    result = fuzzbench.cluster(frame, 4, weight="tonnes", max_size=0.6)
    assert np.bincount(result.labels).max() == 60


def test_the_summary_agrees_with_the_rows(rows, cli):
    frame = rows("cluster in.csv -c 3 --sizes equal")
    printed = cli("cluster", "in.csv", "-c", 3, "--sizes", "equal", "--format", "json").stdout
    clusters, centers, doubtful = (pd.DataFrame(t["rows"]) for t in json.loads(printed)["tables"])
    assert_allclose(clusters[["rows", "soft_mass"]], 40)
    X, V = fuzzbench.load_dataset("in.csv").X, centers.set_index("column").to_numpy().T
    pulls = frame.filter(like="membership").to_numpy() ** 2
    assert_allclose(V, pulls.T @ X / pulls.sum(axis=0)[:, None], rtol=1e-3)
    nearest = (((X[:, None] - V) / np.ptp(X, axis=0)) ** 2).sum(axis=2).argmin(axis=1)
    assert_array_equal(frame["moved"], nearest != frame["cluster"])
    assert clusters["moved_in"].sum() == frame["moved"].sum() > 0
    assert frame["Customer ID"][doubtful["row"] - 2].tolist() == doubtful["name"].tolist()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--sizes 50,30,20", "50 + 30 + 20 = 100, but there are 120 rows"),
        ("--sizes 50,30,20", "write 50%,30%,20%"),
        ("--sizes 50%,30%", "50% + 30% = 80%, not 100%"),
        ("--sizes 50%,60", "all as counts or all as percentages"),
        ("--sizes big,small", "not 'big'"),
        ("-c 3 --min-size 41", "3 x 41 = 123, but there are 120 rows"),
        ("-c 3 --max-size 39", "3 x 39 = 117"),
        ("-c 3 --sizes 60,60", "2 values, but there are 3 clusters"),
        ("--sizes equal", "give the number of clusters"),
        ("-c 3 --sizes equal --algo fcm", "fcm takes no size limits"),
        ("-c 3 --weight region", "Region is not a number in rows 2"),
        ("-c 121", "more than the 120 distinct rows"),
        ("-c 3000000", "limit of 250,000,000 memberships"),
        ("-c 3 --out in.csv", "also the input"),
        ("-c 3 --save-model link.csv", "also the input"),
        ("-c 3 --out a.csv --save-model a.csv", "also another output"),
        ("-c 3 --out a.doc", "should end in .csv"),
        ("-c 3 --plot a.csv", "should end in .png"),
        ("-c 3 --sheet 1", "no sheet to choose"),
    ],
)
def test_a_bad_request_is_refused_with_nothing_written(rows, cli, options, cause):
    os.link("in.csv", "link.csv")
    assert cause in cli("cluster", "in.csv", *options.split(), status=2).stderr
    assert sorted(os.listdir()) == ["in.csv", "link.csv"]  # noqa: PTH208
    assert Path("in.csv").read_bytes() == CUSTOMERS.read_bytes()


def test_a_study_does_not_overwrite_its_data(rows, cli):
    cli("data", "export", "iris", "--out", "results.csv")
    refused = cli("compare", "--algos", "fcm", "results.csv", "--out", ".", status=2)
    assert "also the input" in refused.stderr


def test_a_failed_write_leaves_the_old_file(rows, cli, monkeypatch):
    Path("out.csv").write_text("old")
    Path("out.csv").chmod(0o600)
    with monkeypatch.context() as patch:
        patch.setattr(writers.Output, "batches", lambda _: os.write(-1, b""))
        cli("cluster", "in.csv", "-c", 2, "--out", "out.csv", status=2)
    assert (Path("out.csv").read_text(), len(list(Path().iterdir()))) == ("old", 2)
    cli("cluster", "in.csv", "-c", 2, "--out", "out.csv")
    assert Path("out.csv").stat().st_mode & 0o777 == 0o600


def test_rows_left_out_stay_in_the_output_and_out_of_the_sizes(rows):
    with Path("in.csv").open("a") as file:
        file.write("0999,West,,,3,5%\nTotal,,,$999999,999,\n")
    frame = rows("cluster in.csv --sizes 100,20 --missing drop")
    assert counts(frame) == [100, 20]
    assert frame["Customer ID"][frame["cluster"].isna()].tolist() == ["0999", "Total"]


def test_an_earlier_result_is_kept_and_not_clustered(rows, cli):
    cli("cluster", "in.csv", "-c", 2, "--out", "first.csv")
    again = rows("cluster first.csv -c 3")
    assert again["previous_cluster"].equals(pd.read_csv("first.csv")["cluster"])
    assert again["cluster"].equals(rows("cluster in.csv -c 3")["cluster"])


def test_text_stays_text_in_every_format(cli):
    texts = ["=1+1", "007", "@x", "1e5", "12345678901234567890", 'a,"b"\nc', "http://a.b", " é "]
    frame = pd.DataFrame({"=name": texts, "code": [f"00{n}" for n in range(8)]})
    frame.assign(x=np.arange(8) / 4 - 1).to_csv("in.csv", index=False)
    for suffix in ("csv", "xlsx", "parquet"):
        cli("cluster", "in.csv", "-c", 2, "--out", f"out.{suffix}")
    assert pd.read_csv("out.csv", dtype=str)[list(frame)].equals(frame)
    assert pd.read_parquet("out.parquet")[list(frame)].equals(frame)
    first, second, third, *_ = openpyxl.load_workbook("out.xlsx").active.columns
    assert [cell.value for cell in first] == ["=name", *texts]
    assert {cell.data_type for cell in first + second} == {"s"}
    assert third[1].value == -1
    # What was safe in a workbook must not become a formula in CSV.
    cli("cluster", "out.xlsx", "-c", 2, "--out", "again.csv")
    assert Path("again.csv").read_text().splitlines()[1].startswith("'=1+1,000,-1,")


def test_the_same_command_gives_the_same_bytes(rows, cli):
    line = "cluster in.csv --sizes 70,50 --out {0}.xlsx --save-model {0}.json --plot {0}.png"
    assert cli(*line.format("a").split()).stdout == cli(*line.format("b").split()).stdout
    for suffix in ("xlsx", "json", "png"):
        assert Path(f"a.{suffix}").read_bytes() == Path(f"b.{suffix}").read_bytes()
    assert imread("a.png").std() > 0.05


@pytest.mark.parametrize("options", ["-c 1", "-c 2 --columns visits", "-c 2 --algo kmeans"])
def test_the_smallest_jobs_can_be_drawn(rows, options):
    assert len(rows(f"cluster in.csv {options} --plot a.svg")) == 120
    assert "<svg" in Path("a.svg").read_text()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("algorithm", ALGORITHMS.targets)
def test_a_saved_model_agrees_with_its_fit_row_by_row(tmp_path, algorithm):
    limits = {"sizes": [30, 70, 20]} if hasattr(ALGORITHMS[algorithm], "sizes") else {}
    fitted = fuzzbench.cluster(CUSTOMERS, 3, algorithm=algorithm, scale="zscore", **limits)
    fitted.model.save(tmp_path / "model.json")
    model = load_model(tmp_path / "model.json")
    frame = pd.read_csv(CUSTOMERS).iloc[:, ::-1].rename(columns=str.lower)
    batch = model.predict(frame)
    assert_array_equal(batch.labels, fitted.labels)
    assert_allclose(batch.memberships, fitted.memberships, atol=1e-12)
    assert_array_equal(model.centers, fitted.model.centers)
    for row in (0, 57, 119):
        assert_array_equal(
            model.predict(frame[row : row + 1]).memberships[0], batch.memberships[row]
        )


@pytest.mark.parametrize("algo", ["fcm", "sized_fcm", "kmeans", "pcm"])
def test_predict_applies_sizes_to_the_batch_at_least_cost(rows, algo):
    rows(f"cluster in.csv -c 3 --algo {algo} --save-model m.json")
    Path("new.csv").write_text("\n".join(CUSTOMERS.read_text().splitlines()[:13]))
    assert counts(rows("predict m.json new.csv --sizes 2,7,3")) == [2, 7, 3]
    result = load_model("m.json").predict("new.csv", sizes=[2, 7, 3])
    cost = result.partition.distances if algo == "kmeans" else -np.log(result.memberships + 1e-100)
    seats = cost[:, np.repeat(range(3), [2, 7, 3])]
    assert cost[range(12), result.labels].sum() == pytest.approx(
        seats[linear_sum_assignment(seats)].sum()
    )
    if algo != "pcm":
        assert_allclose(result.memberships.sum(axis=0), [2, 7, 3])


def test_predict_fills_gaps_from_the_fit_and_names_what_it_lacks(rows, cli):
    rows("cluster in.csv -c 3 --categorical region --save-model m.json")
    Path("new.csv").write_text("region,spend,visits,discount\nnorth,900,,5%\nMars,900,4,5%\n")
    refused = cli("predict", "m.json", "new.csv", status=2).stderr
    assert "not a category that the model knows in row 3 ('Mars'); visits in row 2" in refused
    filled = load_model("m.json").predict("new.csv", missing="median").prepared.data
    assert filled.X[0, filled.features.index("Visits")] == pd.read_csv("in.csv")["Visits"].median()
    assert (
        "lacks the model's columns Region, Spend"
        in cli("predict", "m.json", "iris", status=2).stderr
    )


def test_a_damaged_model_is_refused_wherever_the_damage_is(tmp_path):
    path = tmp_path / "model.json"
    fuzzbench.cluster(CUSTOMERS, sizes=[30, 90], algorithm="dfcm").model.save(path)
    whole = path.read_text()

    def damaged(part):
        for key, value in list(part.items()):
            for wrong in (None, [1.0] * 9, "x"):
                part[key] = wrong
                yield
            part[key] = value
            if isinstance(value, dict):
                yield from damaged(value)

    content = json.loads(whole)
    for key in ("state", "scaling", "fills"):
        for _ in damaged(content[key]):
            path.write_text(json.dumps(content))
            with pytest.raises(InputError, match="damaged model"):
                load_model(path)
    for text, cause in (
        (whole[:500], "not a whole model"),
        (CUSTOMERS.read_text(), "not a model"),
        (whole.replace('"version": 1', '"version": 99'), "format version 99.*upgrade"),
    ):
        path.write_text(text)
        with pytest.raises(InputError, match=cause):
            load_model(path)


@pytest.mark.parametrize("path", sorted((HERE / "models").glob("*.json")), ids=lambda p: p.stem)
def test_models_of_every_released_format_still_predict(path):
    expected = pd.read_csv(path.with_suffix(".csv"))
    frame = load_model(path).predict(path.with_suffix(".csv")).to_frame()
    ours = [name for name in expected if name.startswith(("cluster", "membership"))]
    assert_allclose(frame[ours], expected[ours], atol=1e-9)
