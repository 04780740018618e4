"""Writes the generated part of each page, which is all that follows `MARK`."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import click

from fuzzbench.cli import main
from fuzzbench.cli.listing import LISTS
from fuzzbench.data.catalogue import entries
from fuzzbench.experiments.config import bundled_papers
from fuzzbench.registry import ALGORITHMS
from fuzzbench.report.formats import render
from fuzzbench.report.scorecard import scorecard
from fuzzbench.report.table import Table

ROOT = Path(__file__).parent.parent
MARK = "<!-- `make docs` writes what follows. -->\n"


def table(records: list[dict[str, object]]) -> str:
    return re.sub(r"(?<=[ -])[ -]{2,}(?=\|)", "", render([Table.plain("", records)], "markdown"))


def helps(group: click.Group, path: str = "fuzzbench") -> Iterator[str]:
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from helps(command, f"{path} {name}")
            continue
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        usage = " ".join([path, name, *(p.metavar or str(p.name).upper() for p in arguments)])
        about = re.sub(r"\x08\nExamples?:\n", "", inspect.cleandoc(command.help or ""))
        yield f"### {usage}\n\n{about.replace('  fuzzbench', '    fuzzbench')}\n"
        options = (p for p in command.params if isinstance(p, click.Option))
        if records := [{"option": spelling(option), "meaning": option.help} for option in options]:
            yield table(records)


def spelling(option: click.Option) -> str:
    value = option.metavar or "|".join(getattr(option.type, "choices", [option.type.name.upper()]))
    return ", ".join(option.opts + option.secondary_opts) + f" {value}" * (not option.is_flag)


def reference() -> str:
    shared = ALGORITHMS["fcm"].parameters()
    algorithms = []
    for record in LISTS["algorithms"]():
        if record["name"] in ALGORITHMS.targets:
            own = ALGORITHMS[record["name"]].parameters()
            changed = [f"{k}={v!r}" for k, v in own.items() if k not in shared or shared[k] != v]
            changed += [f"no {name}" for name in shared if name not in own]
            algorithms.append(record | {"parameters beside FCM's": ", ".join(changed)})
    parts = ["## Algorithms\n", table(algorithms)]
    for kind in ("metrics", "datasets", "suites", "configs"):
        parts += [f"## {kind.title()}\n", table(list(LISTS[kind]()))]
    return "\n".join([*parts, "## Commands\n", *helps(main)])


def terms() -> str:
    keys = "file", "credit", "doi", "licence", "copied_from"
    files = (entry for entry in entries().values() if entry.file and not entry.variant_of)
    return table([{key.replace("_", " "): getattr(entry, key) for key in keys} for entry in files])


def pages() -> dict[Path, str]:
    generated = {"docs/reference.md": reference(), "datasets/LICENSES.md": terms()}
    for paper, paths in bundled_papers().items():
        cards = scorecard(paper, [path.stem for path in paths], ROOT / "results/reference")
        generated[f"docs/papers/{paper}.md"] = render(cards, "markdown").replace("### ", "## ")
    texts = {}
    for name, text in generated.items():
        page = ROOT / name
        prose = page.read_text("utf-8").partition(MARK)[0] if page.exists() else f"# {page.stem}"
        texts[page] = f"{prose.rstrip()}\n\n{MARK}\n{text}"
    return texts


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
