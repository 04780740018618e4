"""Every command as a whole process, with nothing taken from the store."""

import os
import shutil
import tempfile
from pathlib import Path

from timing import overlapping, show, whole_process, write_csv

COMPARE = "compare --algos fcm,pcm,cfcm,dfcm iris --fresh"
COMMANDS = {  # With their rounds.
    "--help": 5,
    "list algorithms": 3,
    "data show iris": 3,
    "data export rows.csv --out rows.parquet": 3,
    COMPARE: 7,
    "compare --algos examples/my_method.py:MyMethod,fcm iris --fresh": 3,
    "check examples/my_method.py:MyMethod": 1,
    "run table2 --fresh": 3,
    "report results/table2": 3,
    "audit dfcm_as_stated --fresh": 1,
    "reproduce --fresh --jobs 2": 1,
    "cluster examples/customers.csv --sizes 50%,30%,20% --out groups.xlsx": 3,
    "cluster rows.csv -c 5 --out groups.csv --save-model model.json": 3,
    "predict model.json rows.csv --out groups.csv": 3,
    "select rows.csv": 1,
    "select noise.csv": 1,
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parent.parent / "examples", Path(folder, "examples"))
        for name, spread in (("rows.csv", 6), ("noise.csv", 0)):
            write_csv(overlapping(100_000, 10, 5, spread), Path(folder, name))
        cold = os.environ | dict.fromkeys(["FUZZBENCH_CACHE", "NUMBA_CACHE_DIR"], f"{folder}/cache")
        lines = [
            [f"`{command}`", *whole_process(*command.split(), rounds=rounds, cwd=folder)]
            for command, rounds in COMMANDS.items()
        ]
        first = whole_process(*COMPARE.split(), cwd=folder, env=cold)
    show([*lines, ["The first `compare` on a machine", *first]], ["Command", "Seconds", "Peak MB"])
