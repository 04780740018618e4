"""`fuzzbench audit`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion
from fuzzbench.errors import InputError, unknown


@click.command()
@click.argument("config", shell_complete=completion.configs)
@click.option(
    "--column", metavar="NAME", help="The method whose column to explain.  [default: the first]"
)
@click.option(
    "--out", type=common.FOLDER, help="Where to save.  [default: results/<config name>_audit]"
)
@common.format_option
@common.execution_options
def audit(
    config: str, column: str | None, out: Path | None, format: str, how: dict[str, Any]
) -> None:
    """Audit a paper: impossible numbers, its real protocol, robustness, and its claims.

    CONFIG has the protocol that the paper states, and its published values.

    \b
    Example:
      fuzzbench audit dfcm_as_stated
    """
    from fuzzbench.analysis.audit.impossible import oddities
    from fuzzbench.analysis.audit.robustness import robustness
    from fuzzbench.analysis.audit.search import recovered, search, searchable
    from fuzzbench.cli.progress import stages
    from fuzzbench.experiments.config import TableEntry
    from fuzzbench.experiments.plan import Plan
    from fuzzbench.experiments.runner import Execution, execute
    from fuzzbench.report import audit as shown
    from fuzzbench.report.claims import claims_table
    from fuzzbench.report.folder import folder_files, repeating, write_folder
    from fuzzbench.report.results import results_table
    from fuzzbench.storage import check_distinct_files, ensure_writable, write_atomically

    plan, execution = Plan.from_file(config), Execution(**how)
    if not (plan.config.published.results or plan.config.claims) or not plan.methods:
        raise InputError(f"{config} needs algorithms, and published results or claims to audit")
    methods = {method.name: method for method in plan.methods if searchable(plan, method)}
    if column and column not in methods:
        raise InputError(unknown("published column", column, methods))
    out = out or Path("results", f"{plan.name}_audit")
    inputs = [config, *(subject.entry.path for subject in plan.subjects)]
    check_distinct_files(inputs, [*folder_files(plan, out), out / "recovered.yaml"])
    ensure_writable(out)
    with stages("Auditing") as on_progress:
        method = methods.get(column or next(iter(methods), ""))
        found = None
        if method:
            found = search(plan, method, lambda name: on_progress(f"Searching {name}", 0))
        best = recovered(plan, found) if found else plan
        study = execute(best, execution)
        robust = robustness(best, execution, lambda name: on_progress(f"Running {name}", 0))
    claims = replace(claims_table(study), title="4. Claims, under the recovered protocol")
    tables = [shown.oddities_table(plan, list(oddities(plan))), shown.search_table(plan, found)]
    tables += [shown.robustness_table(robust), claims]
    if robust:
        shown.plot_robustness(robust, out / "robustness")
    write_atomically(out / "recovered.yaml", repeating(best, out))
    results = results_table(study, TableEntry(kind="results", algorithms="down"))
    write_folder(study, [*tables, results], out, ["robustness"] * bool(robust))
    common.show(tables, format)
    common.say(f"Saved in {out}: report.html, and the protocol as recovered.yaml")
    if len(study.failures):
        common.say(f"{len(study.failures)} runs failed; report.html has the reasons")
        sys.exit(1)
