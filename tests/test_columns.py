"""Which columns and rows of a user's table are clustered."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from fuzzbench import InputError, load_dataset
from fuzzbench.data.numbers import read_numbers
from fuzzbench.data.sources import source_of

RNG = np.random.default_rng(0)
BASE = pd.DataFrame({"Width": RNG.random(40), "Height": RNG.integers(100, 200, 40)})
FEW, MANY = np.arange(40) % 3, RNG.choice(90_000, 40, replace=False) + 10_000


@pytest.fixture
def prepared(tmp_path):
    def prepare(frame, header=True, **options):
        frame.to_csv(tmp_path / "rows.csv", index=False, header=header)
        return source_of(tmp_path / "rows.csv", **options).prepare()

    return prepare


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("CustomerID", MANY, "an id"),
        ("store_id", FEW, "an id"),
        ("Account No.", MANY, "an id"),
        ("zip", MANY, "an id"),
        ("anything", np.arange(40) + 1001, "a row counter"),
        ("anything", RNG.permutation(50)[:40], "a row counter"),
        ("anything", [f"{n:03d}" for n in FEW], "codes"),
        ("Class", FEW, "classes"),
        ("cluster", FEW, "an earlier result"),
        ("membership_0", RNG.random(40), "an earlier result"),
        ("anything", ["2024-01-31"] * 40, "text"),
        ("joined", 45_000 + FEW * 40, "dates"),
        ("order date", MANY, "dates"),
        ("anything", [""] * 40, "empty"),
    ],
)
def test_a_column_that_measures_nothing_is_carried_unless_chosen(prepared, name, values, why):
    frame = BASE.assign(**{name: values})
    assert prepared(frame).carried == {name: why}
    if why not in ("text", "empty"):
        assert prepared(frame, columns=[name.upper(), "1"]).data.features == ("Width", name)


@pytest.mark.parametrize(
    "name", ["paid", "acid", "number of visits", "body mass index", "keys", "classes taken"]
)
def test_a_measure_with_a_like_name_is_clustered(prepared, name):
    assert prepared(BASE.assign(**{name: MANY})).carried == {}


@pytest.mark.parametrize("place", [0, 2])
def test_without_a_header_classes_are_found_by_their_place(prepared, place):
    frame = BASE.copy()
    frame.insert(place, "k", FEW)
    data = prepared(frame, header=False).data
    assert_array_equal(data.X, BASE)
    assert_array_equal(data.y, FEW)
    assert prepared(frame).suspects == {"k": "classes"}


def test_a_nameless_id_is_carried_and_a_named_one_is_questioned(prepared):
    frame = pd.concat([pd.Series(MANY, name="matricule"), BASE], axis=1)
    assert prepared(frame, header=False).carried == {"column_1": "an id"}
    assert prepared(frame).suspects == {"matricule": "an id"}


def test_categories_become_columns_of_zero_and_one(prepared):
    frame = BASE.assign(land=["NA", "de", " DE", "fr"] * 10)
    data = prepared(frame, categorical="LAND").data
    assert data.features[2:] == ("land=DE", "land=fr", "land=NA")
    assert data.X[:4, 2:].tolist() == [[0, 0, 1], [1, 0, 0], [1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"drop": "widht"}, "did you mean 'Width'"),
        ({"columns": "4"}, "run from 1 to 3"),
        ({"columns": "1-2", "drop": "width"}, "both clustered and ignored"),
        ({"columns": "1-2", "label": "height"}, "both clustered and the label"),
        ({"columns": "word"}, "give --categorical word"),
    ],
)
def test_a_bad_choice_of_columns_is_named(prepared, options, cause):
    with pytest.raises(InputError, match=cause):
        prepared(BASE.assign(word="a"), **options)


def test_a_record_that_resembles_a_total_is_kept(prepared):
    names = [f"firm {n}" for n in range(40)]
    names[7], names[-1] = "Total", "Total Energies"
    assert prepared(BASE.assign(firm=names, grade=["average", "good"] * 20)[::-1]).used.all()
    with_totals = pd.concat([BASE, BASE.sum().to_frame().T])
    assert prepared(with_totals).used.sum() == 40
    assert prepared(with_totals, keep_totals=True).used.sum() == 41


@pytest.mark.parametrize("missing", ["mean", "median"])
def test_gaps_and_strays_are_filled_as_pandas_would(prepared, missing):
    frame = BASE.astype(object)
    frame.iloc[3, 0], frame.iloc[9, 1] = None, "tall"
    expected = frame.apply(pd.to_numeric, errors="coerce")
    result = prepared(frame, missing=missing)
    np.testing.assert_allclose(result.data.X, expected.fillna(expected.agg(missing)))
    assert "row 11 ('tall')" in result.row_notes[0]


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("$1,200", ".", 1200),
        ("-$3.50", ".", -3.5),
        ("($300)", ".", -300),
        ("−4", ".", -4),
        ("12.5%", ".", 0.125),
        ("1'234.5", ".", 1234.5),
        ("₹1,23,456", ".", 123456),
        ("1.234,5 EUR", ",", 1234.5),
        ("1,5E3", ",", 1500),
        ("1,23", ".", np.nan),
        ("31.01.2024", ",", np.nan),
        ("1$2", ".", np.nan),
    ],
)
def test_formatted_numbers(text, mark, value):
    assert_array_equal(read_numbers(pa.chunked_array([[text, "word"]])).by_mark[mark][0], value)


def test_a_config_finds_its_file_beside_itself(cli, tmp_path):
    (tmp_path / "study").mkdir()
    cli("data", "export", "iris", "--out", "study/mine.xlsx")
    (tmp_path / "study/c.yaml").write_text(
        "datasets: [mine.xlsx, {path: mine.xlsx, label: class, drop: 1, as: b}]\nalgorithms: fcm"
    )
    assert "mine.xlsx  89.3" in cli("run", "study/c.yaml").stdout
    assert "89.3" in cli("compare", "--algos", "fcm", "study/mine.xlsx").stdout
    assert load_dataset("study/mine.xlsx").checksum == load_dataset("iris").checksum


@pytest.mark.parametrize("name", ["set1", "wisconsin_683", "wholesale_spending", "sonar"])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "csv.gz", "parquet"])
def test_an_export_reads_back_as_the_dataset(cli, name, suffix):
    cli("data", "export", name, "--out", f"rows.{suffix}")
    assert load_dataset(f"rows.{suffix}").checksum == load_dataset(name).checksum
