"""What a fit cost, and where it ended."""

from fuzzbench.metrics.base import Fit, metric


@metric("Time (s)", better="lower", style=".4f", needs_classes=False, timed=True)
def runtime(fit: Fit) -> float:
    """Seconds for the fit alone, with its FCM start and densities, and without compilation."""
    return fit.seconds


@metric("Iterations", better="lower", style=".1f", close=0.0, needs_classes=False)
def iterations(fit: Fit) -> float:
    """Iterations of the method's own loop, in the restart that was kept."""
    return float(fit.model.n_iter_)


@metric("Objective", better="lower", style=".6g", close=0.0, needs_classes=False)
def objective(fit: Fit) -> float:
    """The method's own objective at the end. It does not compare between methods."""
    return float(fit.model.objective_)


@metric("c", better="lower", style=".3g", close=0.0, needs_classes=False)
def clusters(fit: Fit) -> float:
    """How many clusters have rows. It is for the methods that find their own count."""
    return float(len(set(fit.model.labels_.tolist())))


@metric("Features", better="lower", style=".1f", close=0.0, needs_classes=False)
def features(fit: Fit) -> float:
    """How many features the method kept."""
    return float(len(getattr(fit.model, "kept_features_", fit.data.features)))
