"""One method's mean gain over another, beside the gain that a paper claims."""

import statistics
from dataclasses import dataclass

from fuzzbench.analysis.cells import summarise
from fuzzbench.experiments.runner import Study


@dataclass(frozen=True)
class Gain:
    algorithm: str
    over: str
    at: str
    metric: str
    value: float | None  # The difference between the means over the datasets.
    relative: float | None  # That, as a share of the other method's mean.
    published: float  # As a fraction.
    settled: bool

    @property
    def verdict(self) -> str:
        if self.value is None:
            return "not run"
        return "same way" if (self.value > 0) == (self.published > 0) else "other way"


def gains(study: Study) -> list[Gain]:
    """A claim's `at` is a point of the methods' grid, or else a group of datasets."""
    plan, cells, found = study.plan, summarise(study), []
    for claim in plan.config.published.gains:
        grouped = [subject for subject in plan.subjects if subject.entry.group == claim.at]
        suffix = "" if grouped else f" ({claim.at})"
        for metric, values in claim.percent.items():
            for other, published in zip(claim.over, values, strict=True):
                sides = [
                    [
                        cells.get((subject.name, name + suffix, metric))
                        for subject in grouped or plan.subjects
                    ]
                    for name in (claim.algorithm, other)
                ]
                both = [cell for side in sides for cell in side]
                value = relative = None
                if all(cell and cell.mean is not None for cell in both):
                    ours, theirs = (
                        statistics.mean(cell.mean or 0 for cell in filter(None, side))
                        for side in sides
                    )
                    value, relative = ours - theirs, (ours - theirs) / theirs if theirs else None
                settled = all(cell and cell.settled for cell in both)
                found.append(
                    Gain(
                        claim.algorithm,
                        other,
                        claim.at,
                        metric,
                        value,
                        relative,
                        published / 100,
                        settled,
                    )
                )
    return found
