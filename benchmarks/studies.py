"""What a study costs beyond its fits, over 10,000 tiny runs."""

import tempfile
import time
from pathlib import Path

from timing import whole_process

import fuzzbench

CONFIG = """
datasets: iris
algorithms: {name: fcm, params: {m: 2, n_init: 1}}
metrics: [accuracy]
repeats: 10000
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "study.yaml")
        config.write_text(CONFIG)
        fuzzbench.run(config, repeats=2, store=Path(folder, "warm"))
        for jobs in (1, 2):
            store = Path(folder, f"store{jobs}")
            for kind in ("first", "again"):
                start = time.perf_counter()
                runs = fuzzbench.run(config, jobs=jobs, store=store)
                seconds = time.perf_counter() - start
                fits = runs["seconds"][~runs["reused"]].sum() / jobs
                each = 1000 * (seconds - fits) / len(runs)
                print(f"{jobs} jobs, {kind}: {seconds:.1f} s, {each:.2f} ms a run beyond the fits")
        study = (
            "compare",
            "--algos",
            "fcm,pfcm,gk",
            "suite:classic",
            "--repeats",
            30,
            "--store",
            store,
        )
        for kind in ("first", "again"):
            print(f"1,350 runs on suite:classic, {kind}: {whole_process(*study)[0]:.1f} s")
        tiny = "compare", "--algos", "fcm", "iris", "--repeats", 1, "--store", store
        print(f"One run: {whole_process(*tiny)[0]:.1f} s")
