"""`fuzzbench run`."""

import sys
from pathlib import Path
from typing import Any

import click

from fuzzbench.cli import common, completion


@click.command()
@click.argument("config", shell_complete=completion.configs)
@click.option("--out", type=common.FOLDER, help="Where to save.  [default: results/<config name>]")
@common.repeats_option
@common.seed_option
@common.check_option
@common.timeout_option
@common.format_option
@common.execution_options
def run(
    config: str, out: Path | None, check: bool, format: str, how: dict[str, Any], **settings: Any
) -> None:
    """Run the experiment in a YAML config.

    CONFIG is a path, or a name from `fuzzbench list configs`.

    \b
    Example:
      fuzzbench run configs/table2.yaml --format latex
    """
    from fuzzbench.cli.study import carry_out
    from fuzzbench.experiments.plan import Plan

    plan = Plan.from_file(config, **settings)
    if not carry_out(plan, how, out or Path("results", plan.name), format, check):
        sys.exit(1)
