"""The plot of a clustering, which shows how certain each row is."""

from pathlib import Path

import numpy as np
from matplotlib import colormaps

from fuzzbench.clustering.result import Clustering
from fuzzbench.report.canvas import Plane, drawing, finish, some_rows

_CLOSE_CALL = 0.2
_MAX_NUMBERED = 40


def plot_certainty(result: Clustering, path: Path) -> None:
    """The rows, faded by their doubt, beside a histogram of their certainty."""
    data, partition, certainty = result.prepared.data, result.partition, result.certainty
    flat = len(data.features) <= 2  # Then the columns' own units can be shown.
    X, centers = (data.X, result.model.centers) if flat else (partition.X, partition.centers)
    plane, shown = Plane.of(X, data.features), some_rows(len(X))
    spots, middles, names = plane.place(X[shown]), plane.place(centers), plane.names
    if len(data.features) == 1:
        spots[1], middles[1], names = certainty[shown], 1.0, (names[0], "certainty")
    palette = colormaps["tab10"] if len(centers) <= 10 else colormaps["tab20"]
    colours = palette(result.labels[shown] % palette.N)
    colours[:, 3] = 0.25 + 0.75 * np.clip(certainty[shown] / max(certainty.max(), 1e-9), 0, 1)
    size = float(np.clip(12_000 / len(shown), 4, 36))
    with drawing(path, 2, size=5) as (rows, histogram):
        rows.scatter(
            spots[0], spots[1], s=size, c=colours, linewidths=0, rasterized=len(shown) > 2000
        )
        marks = {"close call": ("o", certainty < _CLOSE_CALL * certainty.max())}
        if result.limits:
            marks = {"close call": ("o", marks["close call"][1] & ~result.moved)}
            marks["moved by a limit"] = "x", result.moved
        for label, (marker, marked) in marks.items():
            style = {"color": "0.2", "fillstyle": "none", "ms": 1.1 * size**0.5, "mew": size / 50}
            rows.plot(*spots[:, marked[shown]], marker, label=label, **style)  # type: ignore[arg-type]
        for index, middle in enumerate(middles.T[:_MAX_NUMBERED]):
            box = {"boxstyle": "circle", "fc": "white", "ec": palette(index % palette.N), "lw": 2}
            rows.annotate(str(index), middle, ha="center", va="center", bbox=box)
        sampled = f" ({len(shown):,} rows shown)" * (len(shown) < len(X))
        rows.set(xlabel=names[0], ylabel=names[1], title=f"Paler rows are less certain{sampled}")
        histogram.hist(certainty, bins=40, range=(min(certainty.min(), 0), 1), color="0.45")
        histogram.set(xlabel="own membership less the strongest other", ylabel="rows")
        histogram.set_title("Certainty")
        finish([rows], f"{data.name}: {len(centers)} clusters by {result.model.algorithm}")
