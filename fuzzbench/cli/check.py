"""`fuzzbench check`."""

import sys
import textwrap
from contextlib import redirect_stdout

import click

from fuzzbench.cli import completion


@click.command()
@click.argument("method", metavar="FILE.py:CLASS", shell_complete=completion.algorithms)
def check(method: str) -> None:
    """Hold a method to the contract that ours meet, and explain each failure.

    \b
    Example:
      fuzzbench check examples/my_method.py:MyMethod
    """
    from fuzzbench.algorithms.contract import CHECKS
    from fuzzbench.registry import ALGORITHMS

    estimator, failed = ALGORITHMS[method], 0
    checks = [one for one in CHECKS if one.applies(estimator)]
    for one in CHECKS:
        with redirect_stdout(sys.stderr):
            problem = one.run(estimator) if one in checks else None
        failed += bool(problem)
        click.echo(f"{'FAILED' if problem else 'passed' if one in checks else 'n/a':8}{one.name}")
        if problem:
            click.echo(textwrap.indent(textwrap.fill(problem, 92), " " * 8))
    click.echo(
        f"{len(checks) - failed} of {len(checks)} checks passed. It does not promise the rest."
    )
    sys.exit(min(failed, 1))
