"""Names of algorithms and metrics. What a name stands for is imported when it is first used."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from fuzzbench.errors import InputError, unknown


def resolve(target: str) -> Any:
    """Import `module:name` from this package."""
    module, _, name = target.partition(":")
    return getattr(import_module(f"fuzzbench.{module}"), name)


@dataclass(frozen=True)
class Registry:
    kind: str
    targets: dict[str, str]
    aliases: dict[str, str] = field(default_factory=dict)

    def canonical(self, name: str) -> str:
        """The name that output uses, given any accepted spelling."""
        key = name.lower().replace("-", "_")
        key = self.aliases.get(key, key)
        if key not in self.targets:
            raise InputError(unknown(self.kind, name, self.targets))
        return key

    def __getitem__(self, name: str) -> Any:
        return resolve(self.targets[self.canonical(name)])


ALGORITHMS = Registry(
    "algorithm",
    {
        "fcm": "algorithms.fcm:FCM",
        "pcm": "algorithms.pcm:PCM",
        "cfcm": "algorithms.cfcm:CFCM",
        "dfcm": "algorithms.dfcm:DFCM",
        "sized_fcm": "algorithms.sized_fcm:SizedFCM",
        "ccm": "algorithms.ccm:CCM",
        "kmeans": "algorithms.kmeans:KMeans",
    },
    aliases={"sizedfcm": "sized_fcm", "k_means": "kmeans"},
)

METRICS = Registry(
    "metric",
    {
        "accuracy": "metrics.agreement:accuracy",
        "sum": "metrics.agreement:size_error",
        "ri": "metrics.agreement:rand_index",
        "ari": "metrics.agreement:adjusted_rand_index",
        "nmi": "metrics.agreement:normalized_mutual_information",
        "f_measure": "metrics.agreement:f_measure",
        "runtime": "metrics.effort:runtime",
        "iterations": "metrics.effort:iterations",
        "objective": "metrics.effort:objective",
    },
    aliases={"ar": "accuracy", "ac": "accuracy", "fm": "f_measure"},
)
