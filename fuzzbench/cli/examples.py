"""`fuzzbench examples`."""

from pathlib import Path

import click

from fuzzbench.cli import common
from fuzzbench.storage import BUNDLED, write_atomically


@click.command()
@click.argument("folder", type=common.FOLDER, default="examples", metavar="[DIR]")
def examples(folder: Path) -> None:
    """Copy the files that the manual uses into examples/, or into DIR.

    A file that is already there is left as it is.

    \b
    Example:
      fuzzbench examples
    """
    for file in sorted(filter(Path.is_file, (BUNDLED / "examples").iterdir())):
        if (copy := folder / file.name).exists():
            common.say(f"Kept {copy}")
        else:
            write_atomically(copy, file.read_bytes())
            common.say(f"Wrote {copy}")
