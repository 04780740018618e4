"""Default fits to convergence: what leaps and a sample's starts save, and the memory it takes."""

from functools import partial

from fcm import LAYOUTS
from timing import megabytes, overlapping, seconds_each, shape, show

from fuzzbench import DFCM, FCM, PCM, KMeans, SizedFCM, load_dataset
from fuzzbench.data.scaling import Scaling


def savings() -> None:
    real = [load_dataset(name) for name in ("glass", "yeast", "segment", "pendigits")]
    cases = [(d.name, Scaling.of(d.X, "minmax").apply(d.X), len(d.classes)) for d in real]
    for size in [(200_000, 2, 12), (200_000, 16, 10)]:
        cases.append((shape(*size), overlapping(*size, spread=6), size[2]))
    lines = []
    for name, X, c in cases:
        # Ten starts are the default on a sample; a number makes them run on all the rows.
        models = FCM(c), FCM(c, accelerate=False), FCM(c, accelerate=False, n_init=10)
        times = seconds_each({repr(model): partial(model.fit, X) for model in models}, 3)
        counts = [model.n_iter_ for model in models[:2]]
        gap = models[0].objective_ / models[1].objective_ - 1
        lines.append([name, *(1000 * t for t in times.values()), *counts, f"{gap:.0e}"])
    headers = ["Default, ms", "No leaps", "Nor a sample", "Iterations", "Without leaps"]
    show(lines, ["Data", *headers, "Change in objective"])


def memory() -> None:
    lines = []
    cases = [(FCM, 10**6, layout) for layout in LAYOUTS] + [(FCM, 10**7, "")]
    for method, n, layout in cases + [(one, 10**6, "") for one in (KMeans, PCM, SizedFCM, DFCM)]:
        X, model = LAYOUTS[layout](overlapping(n, 16, 10, spread=8)), method(10)
        seconds = seconds_each({"": partial(model.fit, X)}, 1)[""]
        result = (model.memberships_.nbytes + model.labels_.nbytes) / 1e6
        size = X.size * (4 if layout == "float32" else 8) / 1e6
        beyond = megabytes(partial(model.fit, X)) - result
        lines.append(
            [method.__name__, f"{shape(n, 16, 10)} {layout}", seconds, size, result, beyond]
        )
    show(lines, ["Method", "Data", "Seconds", "Input, MB", "Result, MB", "Peak beyond both, MB"])


def main() -> None:
    savings()
    memory()
