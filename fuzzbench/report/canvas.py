"""What all figures share: their style, a plane to draw rows on, and saving."""

import io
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
from fuzzbench.storage import write_atomically

MAX_POINTS = 20_000


@contextmanager
def drawing(path: Path, n_panels: int = 1, size: float = 4.2) -> Iterator[list[Axes]]:
    """Yield the panels of a figure, and then save it in the format that `path` implies."""
    style = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        n_columns = math.ceil(math.sqrt(n_panels))
        n_rows = math.ceil(n_panels / n_columns)
        figure = Figure((1.2 * size * n_columns, size * n_rows + 0.7), layout="constrained")
        yield [figure.add_subplot(n_rows, n_columns, index + 1) for index in range(n_panels)]
        picture = io.BytesIO()
        figure.savefig(picture, format=path.suffix[1:].lower(), dpi=120)
    write_atomically(path, picture.getvalue())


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
    def of(cls, X: Floats, features: Sequence[str]) -> "Plane":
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
