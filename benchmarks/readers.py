"""Every format: `load_dataset` beside a peer's read into an array, and `data show` as a process."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import io
from scipy.io import arff
from timing import RACE, overlapping, race, shape, show, whole_process

from fuzzbench import load_dataset

Readers = dict[str, Callable[[Path], Any]]


def _csv(**options: Any) -> Readers:
    return {"pandas": lambda path: pd.read_csv(path, **options).to_numpy()}


def files(frame: pd.DataFrame, folder: Path) -> Iterator[tuple[Path, Readers]]:
    frame.to_csv(path := folder / "plain.csv", index=False)
    yield path, _csv() | {"pandas, Arrow": _csv(engine="pyarrow")["pandas"]}
    frame.to_csv(path := folder / "packed.csv.gz", index=False)
    yield path, _csv()
    european = {"sep": ";", "decimal": ",", "encoding": "utf-16"}
    frame.to_csv(path := folder / "european.csv", index=False, **european)
    yield path, _csv(**european)
    frame.to_csv(path := folder / "aligned.txt", index=False, sep=" ")
    path.write_text(path.read_text().replace(" ", "  "))
    yield path, _csv(sep=r"\s+")
    head = "".join(f"@attribute {name} numeric\n" for name in frame)
    text = f"@relation rows\n{head}@data\n{frame.to_csv(index=False, header=False)}"
    (path := folder / "rows.arff").write_text(text)
    yield path, {"SciPy": arff.loadarff}
    frame.to_excel(path := folder / "rows.xlsx", index=False)
    yield path, {"pandas, calamine": lambda path: pd.read_excel(path, engine="calamine").to_numpy()}
    frame.to_parquet(path := folder / "rows.parquet")
    yield path, {"pandas": lambda path: pd.read_parquet(path).to_numpy()}
    np.save(path := folder / "rows.npy", frame.to_numpy().copy())
    yield path, {"NumPy": np.load}
    io.savemat(path := folder / "rows.mat", {"X": frame.to_numpy()})
    yield path, {"SciPy": io.loadmat}


def main() -> None:
    for n, d in [(100_000, 16), (500, 1000)]:
        frame, lines = pd.DataFrame(overlapping(n, d, 5).round(4)).add_prefix("x"), []
        with tempfile.TemporaryDirectory() as folder:
            for path, readers in files(frame, Path(folder)):
                peers = {name: partial(read, path) for name, read in readers.items()}
                measured = race(partial(load_dataset, path), peers)
                lines.append([path.name, *measured, *whole_process("data", "show", path)])
        show(lines, [shape(n, d), *RACE, "Process, s", "Process, MB"])
