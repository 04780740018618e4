"""What all figures share: their style, a plane to draw rows on, and saving."""

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fuzzbench.kernels.jit import Floats
from fuzzbench.storage import replacing

MAX_POINTS = 20_000
COLOURS = ("#009e73", "#d55e00", "#0072b2", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "os^DvP"


@contextmanager
def drawing(
    path: Path, n_panels: int = 1, size: float = 4.2, width: float | None = None
) -> Iterator[list[Axes]]:
    """Yield the panels of a figure, and then save it as `path` implies, or else as PNG and PDF."""
    also_pdf, path = not path.suffix, path if path.suffix else path.with_suffix(".png")
    style = {
        "svg.hashsalt": "fuzzbench",
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        n_columns = math.ceil(math.sqrt(n_panels))
        n_rows = math.ceil(n_panels / n_columns)
        figure = Figure(
            (width or 1.2 * size * n_columns, size * n_rows + 0.7), layout="constrained"
        )
        yield [figure.add_subplot(n_rows, n_columns, index + 1) for index in range(n_panels)]
        for target in (path, *[path.with_suffix(".pdf")] * (also_pdf)):
            kind = target.suffix[1:].lower()
            undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(kind)
            with replacing(target) as stream:
                figure.savefig(stream, format=kind, dpi=120, metadata=undated)
            figure.set_layout_engine("none")  # It is laid out now, and doing so is slow.


def finish(panels: Sequence[Axes], title: str) -> None:
    """Add the title, and one legend for all the panels."""
    figure = panels[0].figure
    figure.suptitle(title, wrap=True)
    # Not `get_legend_handles_labels`, which drops a user's name that starts with an underscore.
    artists = [line for line in panels[0].lines if not str(line.get_label()).startswith("_child")]
    names = [str(line.get_label()) for line in artists]
    figure.legend(artists, names, loc="outside lower center", ncols=5, frameon=False)


def some_rows(n_rows: int) -> np.ndarray:
    """As many rows as a scatter plot can show, in an order that lets no group hide another."""
    return np.random.default_rng(0).choice(n_rows, min(n_rows, MAX_POINTS), replace=False)


@dataclass(frozen=True)
class Plane:
    """The first two principal components of a matrix with more than two columns."""

    mean: Floats
    axes: Floats
    names: tuple[str, str]

    @classmethod
    def of(cls, X: Floats, features: Sequence[str]) -> Plane:
        if X.shape[1] <= 2:
            return cls(np.zeros(X.shape[1]), np.eye(X.shape[1], 2), (*features, "")[:2])  # type: ignore[arg-type]
        sample = X[some_rows(len(X))]
        _, spreads, directions = np.linalg.svd(sample - sample.mean(axis=0), full_matrices=False)
        shares = spreads**2 / max((spreads**2).sum(), 1e-300)
        first, second = (f"component {i + 1} ({shares[i]:.0%} of the variance)" for i in (0, 1))
        return cls(sample.mean(axis=0), directions[:2].T, (first, second))

    def place(self, points: Floats) -> Floats:
        """The horizontal and the vertical coordinates, as two rows."""
        return ((points - self.mean) @ self.axes).T
