"""What `run`, `reproduce` and `compare` do with a plan."""

from pathlib import Path
from typing import Any

from fuzzbench.analysis.drift import drift, read_reference
from fuzzbench.cli.common import say, show
from fuzzbench.cli.progress import progress
from fuzzbench.experiments.plan import Plan
from fuzzbench.experiments.runner import Execution, execute
from fuzzbench.report.folder import folder_files, write_folder
from fuzzbench.report.tables import build_tables
from fuzzbench.schema import checked
from fuzzbench.storage import check_distinct_files, ensure_writable

_MAX_LINES = 20


def carry_out(
    plan: Plan, how: dict[str, Any], out: Path | None, format: str = "table", check: bool = False
) -> bool:
    """Run, print, save and check. Returns whether no run failed and no number moved."""
    reference = read_reference(plan.name) if check else None
    execution = checked(Execution, how | ({"fresh": True} if check else {}))
    plan = plan.without_external_data() if check else plan
    if out:
        check_distinct_files([s.entry.path for s in plan.subjects], folder_files(plan, out))
        ensure_writable(out)
    if plan.n_runs:
        say(f"{plan.name}: {plan.n_runs} runs")
    with progress(plan.name, plan.n_runs) as on_run:
        study = execute(plan, execution, on_run)
    if reused := int(study.runs["reused"].eq(True).sum()):
        say(f"{plan.name}: {reused} of {plan.n_runs} runs came from the store")
    tables = build_tables(study)
    if out:
        write_folder(study, tables, out)
    show(tables, format)
    if out:
        say(f"{plan.name}: saved in {out}; open report.html")
    failures = study.failures[["algorithm", "dataset", "error"]].drop_duplicates().to_numpy()
    problems = [f"{method} failed on {dataset}: {error}" for method, dataset, error in failures]
    if reference is not None:
        moved = drift({table.kind: table.records for table in tables}, reference)
        say(f"{plan.name}: {f'{len(moved)} differences from' if moved else 'as in'} the reference")
        problems += moved
    for line in problems[:_MAX_LINES]:
        say(f"  {line}")
    if len(problems) > _MAX_LINES:
        say(f"  and {len(problems) - _MAX_LINES} more")
    return not problems
