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


class _Algorithms(Registry):
    """It also takes the names that `plugins` describes."""

    def canonical(self, name: str) -> str:
        if ":" in name:
            return name
        if name.endswith(".py"):
            raise InputError(f"name the class too, as in {name}:MyMethod")
        try:
            return super().canonical(name)
        except InputError:
            from fuzzbench.plugins import installed

            if name.lower() not in installed():
                raise
            return name.lower()

    def __getitem__(self, name: str) -> Any:
        if (key := self.canonical(name)) in self.targets:
            return super().__getitem__(key)
        return resolve("algorithms.foreign:outside_method")(key)


ALGORITHMS = _Algorithms(
    "algorithm",
    {
        "fcm": "algorithms.fcm:FCM",
        "pcm": "algorithms.pcm:PCM",
        "cfcm": "algorithms.cfcm:CFCM",
        "dfcm": "algorithms.dfcm:DFCM",
        "sized_fcm": "algorithms.sized_fcm:SizedFCM",
        "ccm": "algorithms.ccm:CCM",
        "kmeans": "algorithms.kmeans:KMeans",
        "fcm_sas": "algorithms.fcm_sas:FCMSAS",
        "rl_fcm": "algorithms.rl_fcm:RLFCM",
        "rca": "algorithms.rca:RCA",
        "fwfcm": "algorithms.fwfcm:FeatureWeightFCM",
        "frfcm": "algorithms.frfcm:FRFCM",
        "kfcm": "algorithms.kfcm:KFCM",
        "wgfcm": "algorithms.wgfcm:WGFCM",
        "ifcm": "algorithms.ifcm:IFCM",
        "pso_ifcm": "algorithms.swarm_ifcm:PSOIFCM",
        "ga_ifcm": "algorithms.swarm_ifcm:GAIFCM",
        "abc_ifcm": "algorithms.swarm_ifcm:ABCIFCM",
        "gk": "algorithms.gk:GK",
        "gg": "algorithms.gg:GathGeva",
        "fpcm": "algorithms.fpcm:FPCM",
        "pfcm": "algorithms.pfcm:PFCM",
        "noise_fcm": "algorithms.noise:NoiseFCM",
        "entropy_fcm": "algorithms.entropy:EntropyFCM",
        "fcmdd": "algorithms.medoids:FCMedoids",
        "polynomial_fcm": "algorithms.polynomial:PolynomialFCM",
        "gmm": "algorithms.gmm:GMM",
        "self_adapting_fcm": "algorithms.self_adapting:SelfAdaptingFCM",
        "hfcm": "algorithms.hfcm:HFCM",
        "fcom": "algorithms.fcom:FCOM",
        "spfcm": "algorithms.incremental:SPFCM",
        "ofcm": "algorithms.incremental:OFCM",
        "sphfcm": "algorithms.incremental:SPHFCM",
        "ohfcm": "algorithms.incremental:OHFCM",
        "spfcom": "algorithms.incremental:SPFCOM",
        "ofcom": "algorithms.incremental:OFCOM",
        "spfrfcm": "algorithms.incremental:SPFRFCM",
        "ofrfcm": "algorithms.incremental:OFRFCM",
    },
    aliases={
        "sizedfcm": "sized_fcm",
        "k_means": "kmeans",
        "rlfcm": "rl_fcm",
        "wfcm": "fwfcm",
        "gustafson_kessel": "gk",
        "gath_geva": "gg",
        "noise": "noise_fcm",
        "fcmedoids": "fcmdd",
    },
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
        "fuzzy_ri": "metrics.agreement:fuzzy_rand_index",
        "clusters": "metrics.effort:clusters",
        "features": "metrics.effort:features",
        "runtime": "metrics.effort:runtime",
        "iterations": "metrics.effort:iterations",
        "objective": "metrics.effort:objective",
        "pc": "metrics.validity:partition_coefficient",
        "mpc": "metrics.validity:modified_partition_coefficient",
        "pe": "metrics.validity:partition_entropy",
        "xie_beni": "metrics.validity:xie_beni",
        "kwon": "metrics.validity:kwon",
        "fukuyama_sugeno": "metrics.validity:fukuyama_sugeno",
        "pbmf": "metrics.validity:pbmf",
        "fuzzy_silhouette": "metrics.validity:fuzzy_silhouette",
        "squared_silhouette": "metrics.validity:squared_silhouette",
        "li_yu": "metrics.validity:li_yu",
        "li_yu_printed": "metrics.validity:li_yu_printed",
        "first_errors": "metrics.suspects:first_errors",
        "suspects": "metrics.suspects:suspects",
        "suspects_right": "metrics.suspects:suspects_right",
        "suspects_wrong": "metrics.suspects:suspects_wrong",
        "relabelled_right": "metrics.suspects:relabelled_right",
        "relabelled_wrong": "metrics.suspects:relabelled_wrong",
    },
    aliases={
        "ar": "accuracy",
        "ac": "accuracy",
        "fm": "f_measure",
        "xb": "xie_beni",
        "fs": "fukuyama_sugeno",
        "partition_coefficient": "pc",
        "partition_entropy": "pe",
    },
)
