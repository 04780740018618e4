"""The commands, as a user runs them."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.image import imread

from fuzzbench.report.formats import render
from fuzzbench.report.table import Table

SMALL = """
datasets: [iris, set2]
algorithms: [fcm, dfcm]
metrics: [ac, sum, runtime]
repeats: 2
published: {metrics: [accuracy], percent: [accuracy], results: {iris: {fcm: 89.30, dfcm: 50}}}
"""
NASTY = r"=1+1 & 50% [a]_b_ #$x^{2}$ \input{x} <b>|~ -- ü α"
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def test_compare_prints_each_method_with_marks_and_protocol(cli):
    result = cli("compare", "--algos", "fcm,pcm,cfcm,dfcm", "iris")
    lines = [line.split() for line in result.stdout.splitlines()]
    assert lines[2][:8] == ["iris", "fcm", "89.3", "0.107", "0.880", "0.729", "0.743", "0.893"]
    assert lines[3][1].endswith("‡")
    assert (lines[5][0], lines[5][2]) == ("dfcm†", "0.000§")
    assert "min-max" in result.stdout
    assert not list(Path().iterdir())


def test_compare_takes_settings(cli):
    options = "--scale none --set m=2 --set fcm.tol=1e-6 --metrics fm,objective --repeats 1"
    result = cli("compare", "--algos", "FCM", "iris", "--format", "csv", *options.split())
    cells = pd.read_csv(io.StringIO(result.stdout), index_col="metric")["value"]
    assert cells.round(4).to_dict() == {"f_measure": 0.8923, "objective": 60.5057}


def test_run_prints_csv_and_saves_everything(cli, config):
    printed = cli(
        "run", config(SMALL + "figures: [centers, convergence, growth]"), "--format", "csv"
    )
    header = "dataset,algorithm,metric,value,mean,std,runs,published,verdict"
    assert printed.stdout.splitlines()[0] == header
    cells = pd.read_csv(io.StringIO(printed.stdout), index_col=[0, 1, 2])
    assert len(cells) == 12
    fcm = cells.loc["iris", "fcm", "accuracy"]
    assert (fcm["value"], fcm["published"], fcm["verdict"]) == (
        pytest.approx(134 / 150),
        0.893,
        "close",
    )
    folder = Path("results/study")
    assert (folder / "results.csv").read_text() == printed.stdout
    assert len(pd.read_csv(folder / "runs.csv")) == 8
    assert len(json.loads((folder / "tables.json").read_bytes())["tables"][0]["rows"]) == 12
    record = json.loads((folder / "record.json").read_bytes())
    assert len(record["datasets"]["iris"]["sha256"]) == 64
    assert len(set(record["datasets"]["set2"]["data_seeds"])) == 2
    assert record["versions"]["numba"] and record["hardware"]["cores"]
    for name in ("centers", "convergence", "growth"):
        assert imread(folder / f"{name}.png").std() > 0.05


def test_check_fails_only_when_our_numbers_move(cli, config):
    path = config(SMALL)
    assert "nothing to check study against" in cli("run", path, "--check", status=2).stderr
    assert "differs" in cli("run", path, "--out", "results/reference/study").stdout
    cli("run", path, "--check")
    moved = cli("run", config(SMALL + "params: {m: 1.5}"), "--check", status=1)
    assert "results, iris, fcm, accuracy: value is 0.88, but was 0.893" in moved.stderr
    fewer = cli("run", config(SMALL.replace(", set2", "")), "--check", status=1)
    assert "in the reference, but not run" in fewer.stderr


@pytest.mark.parametrize("name", ["table1", "table2"])
def test_the_bundled_reference_holds_from_any_folder(cli, name):
    assert "as in the reference" in cli("run", f"configs/{name}.yaml", "--check").stderr


def test_a_failed_run_keeps_its_row_and_the_others_go_on(cli, config):
    text = "datasets: iris\nalgorithms: [fcm, {name: kmeans, params: {n_clusters: 150}}]"
    result = cli("run", config(text), "--repeats", 1, status=1)
    assert "89.3" in result.stdout and "failed" in result.stdout
    assert "kmeans failed on iris: n_clusters=150 is more than the 149 distinct" in result.stderr
    assert pd.read_csv("results/study/runs.csv")["error"].notna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("compare --algos fcm,dfmc iris", "did you mean 'dfcm'"),
        ("compare --algos fcm breast", "breast_tissue"),
        ("compare --algos fcm iris --set m", "NAME=VALUE"),
        ("compare --algos fcm iris --set m=0.5", "m must be a number above 1"),
        ("compare --algos fcm iris --metrics nim", "did you mean 'nmi'"),
        ("comapre", "did you mean 'compare'"),
        ("run missing.yaml", "there is no config file missing.yaml"),
        ("run table1 --out /dev/null/x", "/dev/null/x: Not a directory"),
        ("reproduce dcfm", "did you mean 'dfcm'"),
        ("data show irs", "did you mean 'iris'"),
    ],
)
def test_bad_usage_gets_one_message_and_status_2(cli, arguments, message):
    result = cli(*arguments.split(), status=2)
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("kind", "name"),
    [("algorithms", "dfcm"), ("datasets", "set1"), ("metrics", "nmi"), ("configs", "table2")],
)
def test_list(cli, kind, name):
    listed = pd.read_csv(io.StringIO(cli("list", kind, "--format", "csv").stdout))
    assert name in listed["name"].tolist()
    assert len(cli("list", kind).stdout.splitlines()) == len(listed) + 2


def test_data_show_gives_credit_and_gaps(cli):
    shown = cli("data", "show", "breast_cancer_wisconsin").stdout
    assert "W. Wolberg" in shown and "CC BY 4.0" in shown
    assert next(line for line in shown.splitlines() if "bare_nuclei  " in line).split()[-1] == "16"


def test_help_imports_nothing_slow():
    script = "import sys, fuzzbench.cli; print({'numpy', 'pandas', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_wide_table_is_split_to_fit_the_terminal():
    groups = [(name * 20, ["a", "b"]) for name in "xyz"]
    table = Table("t", "", ["row"], groups, [[["one", *"123456"]]], [], [])
    lines = render([table], "table", width=70).splitlines()
    assert max(map(len, lines)) <= 70
    assert [line.split() for line in lines if "one" in line] == [["one", *"1234"], ["one", *"56"]]


@pytest.fixture
def nasty_study(cli, config):
    text = f"title: &t '{NASTY}'\ndatasets: [{{name: iris, as: *t}}, {{name: wine, as: '[x]'}}]\n"
    cli("run", config(text + "algorithms: [{name: ccm, as: *t}]\nnotes: *t\nfigures: centers"))
    return Path("results/study")


def test_users_text_stays_text_in_markdown_and_csv(nasty_study):
    markdown = (nasty_study / "tables.md").read_text(encoding="utf-8")
    assert r"\[a\]\_b\_ \#\$x^{2}\$ \\input{x} \<b\>\|\~" in markdown
    for name in ("results.csv", "runs.csv"):
        assert pd.read_csv(nasty_study / name)["dataset"][0] == "'" + NASTY


@needs_latex
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,graphicx"])
def test_latex_compiles_and_users_text_stays_text(cli, nasty_study, packages):
    table2 = cli("run", "table2", "--repeats", 1, "--format", "latex").stdout
    body = (nasty_study / "tables.tex").read_text(encoding="utf-8") + table2
    preamble = rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}"
    Path("paper.tex").write_text(f"{preamble}\n{body}\\end{{document}}", encoding="utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", "paper.pdf", "-"], text=True)
    assert "=1+1 & 50% [a]" in text and r"\input{x}" in text and "[x]" in text
    assert "88.0/0.133" in text


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs bash")
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("c", "check cluster compare"),
        ("compare --algos fcm,sized", "fcm,sized_fcm"),
        ("compare --metrics xie", "xie_beni"),
        ("cluster see", "seeds seen.csv"),
        ("cluster rows.csv --sc", "--scale --scheduler"),
        ("run table2_", "table2_stated"),
        ("reproduce d", "dfcm"),
    ],
)
def test_bash_completes(tmp_path, line, offered):
    (tmp_path / "seen.csv").touch()
    script = f"""
        eval "$(_FUZZBENCH_COMPLETE=bash_source fuzzbench)"
        COMP_WORDS=(fuzzbench {line}) COMP_CWORD={len(line.split())}
        _fuzzbench_completion fuzzbench; echo "${{COMPREPLY[@]}}"
    """
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], cwd=tmp_path, env=env, capture_output=True)
    assert done.stdout.decode().strip() == offered


def test_examples_never_replace_a_users_edits(cli):
    cli("examples")
    Path("examples/my_method.py").write_text("mine")
    assert "Kept examples/my_method.py" in cli("examples").output
    assert Path("examples/my_method.py").read_text() == "mine"
