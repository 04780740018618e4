"""What a paper reports, as data."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from fuzzbench.registry import METRICS
from fuzzbench.schema import Names, PlacedError, Strict, listed

MetricName = Annotated[str, AfterValidator(METRICS.canonical)]
MetricNames = Annotated[tuple[MetricName, ...], BeforeValidator(listed)]
Rating = Literal["applicable", "partially applicable", "inapplicable"]


class Facts(Strict):
    """A dataset as the paper describes it."""

    classes: int
    features: int
    rows: int
    sizes: tuple[int, ...]


class ClaimedGain(Strict):
    """By how many percent an algorithm is said to beat each of some others, on average."""

    algorithm: str
    over: Names
    at: str
    percent: dict[MetricName, tuple[float, ...]]

    @model_validator(mode="after")
    def _has_a_value_for_each(self) -> Self:
        if any(len(values) != len(self.over) for values in self.percent.values()):
            raise PlacedError(f"each metric needs {len(self.over)} values", "percent")
        return self


class Published(Strict):
    source: str = "the paper"
    single_run: bool = False
    metrics: MetricNames = ()
    percent: MetricNames = ()  # The metrics that the paper prints times 100.
    quoted: MetricNames = ()  # Those that cannot be compared with ours. Times never can.
    # By dataset and algorithm: a value for each of `metrics`, with the digits as printed.
    results: dict[
        str, dict[str, Annotated[tuple[Decimal | None, ...], BeforeValidator(listed)]]
    ] = {}
    datasets: dict[str, Facts] = {}
    ratings: dict[str, dict[str, Rating]] = {}  # By algorithm and group of datasets.
    growth: dict[str, str] = {}  # By algorithm.
    gains: tuple[ClaimedGain, ...] = ()

    @model_validator(mode="after")
    def _has_a_value_for_each_metric(self) -> Self:
        for dataset, row in self.results.items():
            for algorithm, values in row.items():
                place = "results", dataset, algorithm
                if len(values) != len(self.metrics):
                    names = ", ".join(self.metrics) or "none"
                    message = f"{len(values)} values do not fit the published metrics ({names})"
                    raise PlacedError(message, *place)
                for name, value in zip(self.metrics, values, strict=True):
                    if value and value > 1 and METRICS[name].percent and name not in self.percent:
                        message = f"{name} {value} is above 1; add 'percent: [{name}]'"
                        raise PlacedError(message, *place)
        return self

    def value(self, dataset: str, algorithm: str, metric: str) -> Decimal | None:
        """A cell as a fraction, to the digits that the paper prints."""
        values = self.results.get(dataset, {}).get(algorithm, ())
        value = dict(zip(self.metrics, values, strict=False)).get(metric)
        return value.scaleb(-2) if value is not None and metric in self.percent else value
