"""The figures that a config can ask for."""

from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.ticker import FuncFormatter, NullFormatter

from fuzzbench.analysis.cells import summarise
from fuzzbench.analysis.ratings import growth
from fuzzbench.data.scaling import Scaling
from fuzzbench.experiments.runner import Study
from fuzzbench.registry import METRICS
from fuzzbench.report.canvas import COLOURS, MARKERS, Plane, drawing, finish, some_rows
from fuzzbench.report.protocol import OWN_PROTOCOL, marked, origin


def _styles(study: Study) -> dict[str, dict[str, Any]]:
    plan = study.plan
    return {
        method.name: {
            "color": colour,
            "marker": marker,
            "label": marked(plan)[method.name]
            .replace("†", " (given class sizes)")
            .removesuffix(OWN_PROTOCOL),
        }
        for method, colour, marker in zip(plan.methods, cycle(COLOURS), cycle(MARKERS))
    }


def _panel_title(study: Study, index: int) -> str:
    subject = study.plan.subjects[index]
    return subject.name + " (reconstructed)" * (origin(subject) == "reconstructed")


def centers(study: Study, path: Path) -> None:
    """The first repeat's rows by class, with the class means and each method's centres."""
    plan, styles = study.plan, _styles(study)
    with drawing(path, len(plan.subjects)) as panels:
        for index, (subject, panel) in enumerate(zip(plan.subjects, panels, strict=True)):
            data, scaling = subject.data, Scaling.of(subject.data.X, plan.config.scale)
            # Two features are shown in their own units; more, as the methods saw them.
            flat = len(data.features) <= 2
            X = data.X if flat else scaling.apply(data.X)
            plane, shown = Plane.of(X, data.features), some_rows(len(X))
            y = np.zeros(len(X), dtype=int) if data.y is None else data.y
            colours = colormaps["tab20"](y[shown] % 10 * 2 + 1)
            across, up = plane.place(X[shown])
            panel.scatter(across, up, s=7, c=colours, linewidths=0)
            if data.y is not None:
                means = np.array([X[y == k].mean(axis=0) for k in range(len(data.classes))])
                panel.plot(*plane.place(means), "k+", markersize=13, label="class mean", zorder=3)
            for name, style in styles.items():
                if fit := study.examples.get((subject.name, name)):
                    found = fit.model.cluster_centers_
                    spots = plane.place(scaling.undo(found) if flat else found)
                    panel.plot(*spots, **style, linestyle="", fillstyle="none", mew=2, ms=9)
            panel.set(
                title=_panel_title(study, index), xlabel=plane.names[0], ylabel=plane.names[1]
            )
            if subject.entry.mixture:
                panel.set_aspect("equal", adjustable="datalim")
        finish(panels, plan.config.title)


def convergence(study: Study, path: Path) -> None:
    """The first repeat's objectives, each mapped to [0, 1], since their scales are unrelated."""
    plan, styles = study.plan, _styles(study)
    with drawing(path, len(plan.subjects), size=3.6) as panels:
        for index, (subject, panel) in enumerate(zip(plan.subjects, panels, strict=True)):
            for name, style in styles.items():
                if fit := study.examples.get((subject.name, name)):
                    history = fit.model.objective_history_
                    scaled = Scaling.of(history[:, None], "minmax").apply(history[:, None])
                    panel.plot(np.arange(1, len(history) + 1), scaled, **style, markersize=3)
            panel.set(title=_panel_title(study, index), xlabel="iteration")
            panel.set_ylabel("objective, mapped to [0, 1]")
        finish(panels, plan.config.title)


def time_growth(study: Study, path: Path) -> None:
    styles = _styles(study)
    with drawing(path, size=5.5) as [panel]:
        for name, measured in growth(study).items():
            panel.loglog(measured.rows, measured.seconds, **styles[name])
        for axis in (panel.xaxis, panel.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
            axis.set_minor_formatter(NullFormatter())
        panel.set(xlabel="rows", ylabel="seconds for a fit (median)")
        panel.grid(alpha=0.3)
        finish([panel], study.plan.config.title)


def grid(study: Study, path: Path) -> None:
    """The first metric over one algorithm's grid of two parameters."""
    plan, cells = study.plan, summarise(study)
    name, [(down, ys), (across, xs)] = (
        plan.config.metrics[0],
        plan.config.algorithms[0].grid.items(),
    )
    with drawing(path, len(plan.subjects)) as panels:
        for index, (subject, panel) in enumerate(zip(plan.subjects, panels, strict=True)):
            flat = [cells[subject.name, method.name, name].value for method in plan.methods]
            values = np.array(flat, dtype=float).reshape(len(ys), len(xs))
            colours = "Blues" if METRICS[name].better == "higher" else "Blues_r"
            panel.imshow(values, colours, origin="lower", aspect="auto", alpha=0.6)
            for (y, x), value in np.ndenumerate(values):
                panel.text(x, y, METRICS[name].show(float(value)), ha="center", va="center", size=8)
            panel.set_xticks(range(len(xs)), map(str, xs))
            panel.set_yticks(range(len(ys)), map(str, ys))
            title = f"{_panel_title(study, index)}: {METRICS[name].heading}"
            panel.set(title=title, xlabel=across, ylabel=down)
        finish(panels, plan.config.title)


FIGURES = {"grid": grid, "centers": centers, "convergence": convergence, "growth": time_growth}
