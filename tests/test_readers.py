"""Files as people save them give what the clean file gives, or a message that names the cause."""

import gzip
import io
import random
import re
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
import xlwt
from numpy.testing import assert_array_equal

from fuzzbench import InputError, load_dataset
from fuzzbench.data import readers
from fuzzbench.data.options import Reading
from fuzzbench.data.readers import text as text_reader

HEADER = ["name", "spend", "visits", "rate"]
ROWS = [
    ["Zoë", 1200.5, 3, 0.15],
    ["Ana", 830.25, 12, 0.2],
    ["Bo", 15000.75, 7, 0.35],
    ["Cy", 99.9, 1, 0.05],
    ["Di", 410.0, 9, 0.1],
]
X = np.array([row[1:] for row in ROWS])


def joined(sep=",", rows=(HEADER, *ROWS)):
    return "".join(sep.join(map(str, row)) + "\n" for row in rows)


CLEAN = joined()
GERMAN = joined(";").replace(".", ",")
BARE = joined(rows=X)


@pytest.fixture
def saved(tmp_path):
    def write(content, name="rows.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


SAME = {
    **{f"separator {sep!r}": joined(sep) for sep in (";", "\t", "|", " ", ":", "~", ", ", "   ")},
    "decimal commas": GERMAN,
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "space before a quote": joined(", ").replace("\n", ', "a, b"\n'),
    "thousands points": GERMAN.replace("1200", "1.200").replace("15000", "15.000"),
    "thousands spaces": GERMAN.replace("1200", "1\xa0200").replace("15000", "15\u202f000"),
    "dollars": CLEAN.replace("1200.5", '"$1,200.50"').replace("99.9", "$99.90"),
    "euros": GERMAN.replace("830,25", "830,25 €"),
    "percent": CLEAN.replace("0.15", "15%").replace("0.35", "35 %"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": joined("\t").encode("utf-16"),
    "Windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "no last line end": CLEAN.strip(),
    "title": "Sales, by customer\n\n" + CLEAN,
    "padded title": "Sales,,,\n,,,\n" + CLEAN,
    "details": "Exported,2024-01-31\nYear,2024\n" + CLEAN,
    "comments": "# made by hand\n# twice\n" + CLEAN,
    "group names": "who,money,habits,habits\n" + CLEAN,
    "units": CLEAN.replace("rate\n", "rate\n,EUR,count,share\n"),
    "empty rows": CLEAN.replace("Bo", "\n,,,\n  \nBo") + "\n\n",
    "totals": CLEAN + "Total,17541.4,32,\n",
    "nameless totals": CLEAN + ",17541.4,32,0.85\n",
    "subtotals": CLEAN.replace("Bo", "North total,2030.75,15,\nBo") + "Average,3508,6,0.2\n",
    "footnote": CLEAN + "\nFigures are rounded\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "Excel's hint": "sep=;\n" + GERMAN,
    "line break in a cell": CLEAN.replace("Ana", '"A\nna, ""x"""'),
    "aligned by tabs": joined("\t").replace("Bo\t", "Bo\t\t"),
    "R's row names": joined(" ").removeprefix("name "),
    "NumPy's header": "# spend visits rate\n" + joined(" ", X),
    "ARFF": "% A comment\n@RELATION r\n@attribute name string\n@attribute 'spend' real\n"
    "@attribute visits integer\n@attribute rate numeric\n@data\n"
    + joined(rows=ROWS).replace("Ana", r"'A, \'n\' a'"),
}  # fmt: skip


@pytest.mark.parametrize("variant", SAME)
def test_a_variant_gives_what_the_clean_file_gives(saved, variant):
    data = load_dataset(saved(SAME[variant]))
    assert_array_equal(data.X, X)
    assert data.features == ("spend", "visits", "rate")


@pytest.mark.parametrize(
    "content",
    [
        BARE,
        BARE.replace(",", ";").replace(".", ","),
        "".join(f"{a:10} {b:5} {c:8}\n" for a, b, c in X),
        "A title\n\n" + BARE,
        "0,1,2\n" + BARE,
        "2021,2022,2023\n" + BARE,
    ],
)
def test_a_file_without_names_loses_no_row(saved, content):
    assert_array_equal(load_dataset(saved(content, "rows.data")).X, X)


AMBIGUOUS = [
    ("a;b\n1,234;7\n5,678;3\n", "decimals or thousands.*row.*--decimal", {"decimal": ","}, 1.234),
    ("a;b\n1.234;7\n5.678;3\n", "decimals or thousands", {"decimal": ","}, 1234),
    ("x\n1,5\n2,5\n3,75\n", "--sep", {"sep": ";"}, 1.5),
    ("1.5,oops,3\n4.5,5,6\n7.5,8,1\n", "--no-header", {"header": False, "missing": "mean"}, 1.5),
    ("shop,2023\nA,5\nB,9\nC,2\n", "--header", {"header": True}, 5),
    (
        "n,x\nИван Петров,2\nНала Допуди,5\n".encode("cp1251"),
        "--encoding",
        {"encoding": "cp1251"},
        2,
    ),
]


@pytest.mark.parametrize(("content", "cause", "options", "first"), AMBIGUOUS)
def test_an_ambiguous_file_names_the_option_that_settles_it(saved, content, cause, options, first):
    with pytest.raises(InputError, match=cause):
        load_dataset(saved(content))
    assert load_dataset(saved(content), **options).X[0, 0] == first


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("a,b\n", "no rows below its header"),
        (CLEAN.replace("Bo", "Bo, Jr"), "row 4 .* has 5 cells, but the table has 4"),
        (CLEAN.replace("Bo", '"Bo'), "row 4 .* opens a quote"),
        (CLEAN.replace("Ana", '"Ana').replace("Cy", '"Cy"'), "row 3 .* opens a quote"),
        (CLEAN.replace(".", ","), "4 names, but its rows have 6"),
        (CLEAN.replace("830.25", "about 800"), r"spend is not a number in row 3 \('about 800'\)"),
        (CLEAN.replace("830.25", "inf"), r"not a number in row 3 \('inf'\)"),
        (
            CLEAN.replace("830.25", "").replace("0.05", "n/a"),
            "2 missing values: spend in row 3; rate in row 5",
        ),
        (CLEAN + "Ed,,,\n", "3 missing values"),
        (CLEAN.replace("Zoë,1200.5,3,0.15", "Zoë,NA,NA,NA"), "3 missing values: spend in row 2"),
        (CLEAN.replace("830.25", "€8").replace("99.9", "$9"), "mixes the currencies"),
        ("a,b\nx,y\nz,w\n", r"no column to cluster: a \(text\)"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged or cut short"),
        (b"PK\x03\x04 and no more", "damaged or cut short"),
        (b"PAR1\x15 and no more", "damaged Parquet"),
        (b"\x93NUMPY\x01\x00", "not a whole array"),
        (b"MATLAB 5.0 MAT-file", "damaged MATLAB"),
        (random.Random(0).randbytes(500), "--encoding"),
        (
            "@relation r\n@attribute a real\n@attribute b real\n@data\n1,2\n3,4,5\n",
            "line 6 .* 3 values",
        ),
    ],
)
def test_a_bad_file_names_its_fault(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        load_dataset(saved(content))


def test_rows_and_their_numbers_survive_the_joins_of_blocks(saved, monkeypatch):
    rng = random.Random(0)
    texts = ["".join(rng.choices('ab,"\n ', k=rng.randrange(6))) for _ in range(900)]
    texts[300:600] = ["plain"] * 300
    frame = pd.DataFrame({"x": np.arange(900) / 8, "text": texts, "y": 1})
    monkeypatch.setattr(text_reader, "BLOCK_CHARACTERS", 100)
    table = readers.read_table(str(saved(frame.to_csv(index=False))), Reading())
    assert table.cells["text"].to_pylist() == texts
    assert table.rows.tolist() == list(range(2, 902))


def test_a_file_past_the_limit_is_refused_even_if_packed(saved, monkeypatch):
    monkeypatch.setattr(readers.content, "MAX_BYTES", 1000)
    for content in (CLEAN * 20, gzip.compress(CLEAN.encode() * 20)):
        with pytest.raises(InputError, match="more than 1,000 bytes"):
            load_dataset(saved(content))


def test_a_workbook_with_a_choice_of_sheet(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    sheet = book.create_sheet("Données")
    sheet["B2"] = "A title"
    for row in [[], [*HEADER, "joined"], *([*row, date(2024, 1, 31)] for row in ROWS)]:
        sheet.append([None, *row])
    book.save(path)
    assert_array_equal(load_dataset(path).X, X)  # The other sheet is empty.
    book.active["A1"] = "Notes"
    book.save(path)
    assert_array_equal(load_dataset(path).X, X)
    for row in ROWS:
        book.active.append(row)
    book.save(path)
    with pytest.raises(InputError, match="Sheet, Données; choose one with --sheet"):
        load_dataset(path)
    for name in ("données", 2):
        assert_array_equal(load_dataset(path, sheet=name).X, X)
    sheet["C6"] = "#DIV/0!"
    book.save(path)
    with pytest.raises(InputError, match="spend in row 6"):
        load_dataset(path, sheet=2)


def test_an_old_workbook_with_a_number_typed_as_text(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("one", cell_overwrite_ok=True)
    for i, row in enumerate([HEADER, *ROWS]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    sheet.write(1, 1, "1,200.5")
    book.save(tmp_path / "book.xls")
    assert_array_equal(load_dataset(tmp_path / "book.xls").X, X)


def test_parquet_leaves_out_its_index_and_its_categories(tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEADER, index=[5, 80, 3, 9, 41]).astype({"name": "category"})
    frame.assign(tags=[[1], [], [2, 3], [], []]).to_parquet(tmp_path / "rows.parquet")
    assert_array_equal(load_dataset(tmp_path / "rows.parquet").X, X)


def test_npy_in_any_layout_and_never_a_pickle(saved):
    def npy(array):
        np.save(stream := io.BytesIO(), array)
        return saved(stream.getvalue(), "rows.npy")

    for array in (X, np.asfortranarray(X), X.astype(">f8"), np.rec.fromarrays(X.T, names="a,b,c")):
        assert_array_equal(load_dataset(npy(array)).X, X)
    for array, cause in ((X.astype(object), "pickle"), (X[None], "shape"), (X * 1j, "complex")):
        with pytest.raises(InputError, match=cause):
            load_dataset(npy(array))


@pytest.mark.parametrize("matrix", [X, X.T, scipy.sparse.csc_array(X)], ids=["", "T", "sparse"])
def test_mat_with_its_labels(tmp_path, matrix):
    path = tmp_path / "rows.mat"
    scipy.io.savemat(path, {"fea": matrix, "gnd": [1, 1, 2, 2, 2], "k": 2, "about": "text"})
    data = load_dataset(path)
    assert_array_equal(data.X, X)
    assert data.class_sizes == [2, 3]
    scipy.io.savemat(path, {"train": X, "test": X[:2]})
    with pytest.raises(InputError, match="train, test; choose one with --sheet"):
        load_dataset(path)
    assert len(load_dataset(path, sheet="test").X) == 2


def test_keel_and_sparse_arff(saved):
    declared = "@relation r\n@attribute a real [0, 9]\n@attribute b integer[0,9]\n"
    keel = "@attribute c real\n@attribute k{1, 2}\n@inputs a, b\n@outputs k\n@data\n"
    data = load_dataset(
        saved(declared + keel + "1.5, 2, 7, 1\n3.5, <null>, 8, 2\n"), missing="mean"
    )
    assert (data.X.tolist(), data.classes) == ([[1.5, 2], [3.5, 2]], ("1", "2"))
    sparse = "@attribute k {no, 'y, es'}\n@data\n{0 1.5, 2 'y, es'}\n{1 4}\n{}\n"
    data = load_dataset(saved(declared + sparse))
    assert (data.X.tolist(), data.classes) == ([[1.5, 0], [0, 4], [0, 0]], ("y, es", "no"))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_large_aligned_and_arff_files_keep_every_row_and_its_number(tmp_path, end):
    X = np.random.default_rng(0).normal(size=(60_000, 3)).round(5)
    aligned = [f"  {a:<14}\t{b:>12} {c}   " for a, b, c in X.tolist()]
    head = ["@relation r", *(f"@attribute {name} real" for name in "abc"), "@data"]
    arff = head + [f"{a}, {b} ,{c}" for a, b, c in X.tolist()]
    for lines in (aligned, arff, [*arff[:9], "", *arff[9:]], [*aligned[:400], " ", *aligned[400:]]):
        (path := tmp_path / "rows").write_bytes(end.join([*lines, ""]).encode())
        assert np.array_equal(load_dataset(path).X, X)
        lines = [*lines[:-2], lines[-2].replace(str(X[-2, 1]), "?"), lines[-1]]
        path.write_bytes(end.join(lines).encode())
        with pytest.raises(InputError, match=f"row {len(lines) - 1}"):
            load_dataset(path)
