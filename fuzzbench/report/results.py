"""The table of results, with the published values and verdicts beside ours."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict

from fuzzbench.analysis.cells import Cell, summarise
from fuzzbench.analysis.verdicts import VERDICTS
from fuzzbench.experiments.config import TableEntry
from fuzzbench.experiments.runner import Study
from fuzzbench.registry import METRICS
from fuzzbench.report.protocol import marked, protocol
from fuzzbench.report.table import Table, block

_CSV = ["dataset", "algorithm", "metric", "value", "mean", "std", "runs", "published", "verdict"]
_MARKS: dict[str, tuple[Callable[[Cell], bool], str]] = {
    "‡": (lambda cell: cell.merged, "Centres merged, so fewer clusters were found than asked for."),
    "!": (lambda cell: not cell.converged, "Stopped at max_iter before it converged."),
    "°": (lambda cell: cell.reused, "Timed in an earlier run; --fresh times it again."),
    "~": (lambda cell: cell.contended, "Timed beside other jobs, so not to be compared closely."),
    "§": (lambda cell: cell.zero_by_construction, "Zero by construction: the sizes were enforced."),
}


def results_table(study: Study, layout: TableEntry) -> Table:
    plan, config, cells = study.plan, study.plan.config, summarise(study)
    # The metrics of each column: those that are joined stand where the first of them would.
    columns = list(dict.fromkeys(layout.join if m in layout.join else (m,) for m in config.metrics))
    headings = ["/".join(METRICS[name].heading for name in column) for column in columns]
    names = marked(plan)

    def lines(dataset: str, methods: list[str]) -> dict[str, list[str]]:
        row = [
            (column is columns[0], [cells[dataset, method, name] for name in column])
            for method in methods
            for column in columns
        ]
        return {
            "ours": [_ours(joined, first) for first, joined in row],
            "seen": [_times_seen(joined[0]) if first else "" for first, joined in row],
            "paper": [_published(joined) for _, joined in row],
            "verdict": [_verdict(joined) for _, joined in row],
        }

    if layout.algorithms == "across":
        stub, groups = ["Dataset", ""], [(shown, headings) for shown in names.values()]
        blocks = [block(s.name, lines(s.name, list(names))) for s in plan.subjects]
    else:
        stub, groups = ["Dataset", "Algorithm", ""], [("", headings)]
        blocks = []
        for subject in plan.subjects:
            below = [line for m in names for line in block(names[m], lines(subject.name, [m]))]
            blocks.append([[subject.name * (i == 0), *line] for i, line in enumerate(below)])
    named = len(stub) - 1
    if all(line[named] == "ours" for some in blocks for line in some):
        stub = stub[:named]
        blocks = [[line[:named] + line[named + 1 :] for line in some] for some in blocks]
    records = [
        asdict(cell)
        | {"published": None if cell.published is None else float(cell.published)}
        | {"timed": METRICS[cell.metric].timed}
        for cell in cells.values()
    ]
    notes = protocol(study) + _legend(study, list(cells.values()))
    return Table("results", config.title, stub, groups, blocks, records, _CSV, notes)


def _ours(joined: list[Cell], first: bool) -> str:
    """The marks that are about a whole run go on its method's `first` column only."""
    if not joined[0].runs:
        return "failed"
    text = "/".join("n/a" if c.value is None else METRICS[c.metric].show(c.value) for c in joined)
    lone, metric = joined[0], METRICS[joined[0].metric]
    if len(joined) == 1 and lone.times_seen is None and metric.needs_classes:
        spread = metric.show(lone.std or 0.0)
        text += f" ± {spread}" if float(spread) else ""
    marks = (mark for mark in _MARKS if first or mark in "§°~")
    return text + "".join(mark for mark in marks if any(map(_MARKS[mark][0], joined)))


def _times_seen(cell: Cell) -> str:
    return f"{cell.times_seen} of {cell.runs}" if cell.times_seen not in (None, cell.runs) else ""


def _published(joined: list[Cell]) -> str:
    values = [
        "-" if c.published is None else f"{c.published.scaleb(2 * METRICS[c.metric].percent):f}"
        for c in joined
    ]
    return "" if set(values) == {"-"} else "/".join(values)


def _verdict(joined: list[Cell]) -> str:
    verdicts = [cell.verdict or "-" for cell in joined]
    return "/".join(verdicts) if len(set(verdicts)) > 1 else joined[0].verdict or ""


def tally(verdicts: list[str | None]) -> str:
    counts = Counter(verdicts)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])


def _legend(study: Study, cells: list[Cell]) -> list[str]:
    config = study.plan.config
    values = "Values: the mean of the repeats, ± their standard deviation where that shows."
    if any(cell.times_seen for cell in cells):
        values = (
            "Values: the paper reports one run, so a score on fixed data is the commonest outcome, "
            'with how often it was "seen" unless always; a tie goes to the lower objective. '
            "The rest are means."
        )
    lines = [values] * (config.repeats > 1)
    lines += [f"{mark} {text}" for mark, (test, text) in _MARKS.items() if any(map(test, cells))]
    if any(cell.runs and cell.value is None for cell in cells):
        lines.append(
            "n/a: the metric does not apply to this method, or is undefined for its result."
        )
    if len(study.failures):
        lines.append(f"{len(study.failures)} of {len(study.runs)} runs failed, and are left out.")
    if verdicts := [cell.verdict for cell in cells if cell.verdict]:
        judged = dict.fromkeys(c.metric for c in cells if c.verdict not in (None, "quoted"))
        close = ", ".join(f"{METRICS[name].close:g} for {name}" for name in judged)
        lines.append(
            f"Verdicts on {config.published.source}: {tally([*verdicts])}. matches: rounds to "
            f"the published digits. close: within {close or 'a margin'}. differs: further off. "
            "calibrated: agrees, but the data or a setting were chosen by this cell, "
            "so it does not count. "
            "quoted: not comparable, such as a time on other hardware, or another protocol's value."
        )
    elif config.published.results and len(config.tables) == 1:
        lines.append(
            f"No cell of {config.published.source} was found under these names of datasets and "
            "algorithms; published_as gives the paper's name for one."
        )
    return lines
