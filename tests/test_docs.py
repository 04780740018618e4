"""The examples in the manual run, and say what the manual says that they do."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
import yaml

from fuzzbench import __version__

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```(python|yaml|console)\n(.*?)^```", re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda p: p.stem,
)
def test_examples_run(page, cli, config):
    cli("examples")
    names = {}
    for language, text in EXAMPLE.findall(page.read_text("utf-8")):
        if language == "python":
            exec(text, names)
        elif language == "yaml":
            cli("run", config(text))
        else:
            for command, shown in re.findall(
                r"^\$ fuzzbench (.*)\n((?:[^$\n].*\n|\n)*)", text, re.M
            ):
                status = 2 if shown.startswith("Error") else 0
                printed = " ".join(cli(*shlex.split(command), status=status).output.split())
                for passage in shown.split("..."):
                    assert " ".join(passage.split()) in printed


def test_generated_pages_are_up_to_date():
    for page, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert page.read_text("utf-8") == text, f"{page.name} is stale; run `make docs`"


def test_the_citation_names_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == __version__
