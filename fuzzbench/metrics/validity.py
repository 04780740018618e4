"""Validity indices: how good a partition is, without any true classes.

An index that is undefined, as with one cluster, is NaN. None builds an n-by-n array.
"""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from fuzzbench.kernels.jit import Floats
from fuzzbench.metrics import silhouettes
from fuzzbench.metrics.base import Metric, adds_up, is_soft, metric
from fuzzbench.metrics.partition import Partition


def index(heading: str, **traits: Any) -> Callable[[Callable[[Partition], float]], Metric]:
    def declare(measure: Callable[[Partition], float]) -> Metric:
        @wraps(measure)
        def of_fit(fit: Any) -> float:
            with np.errstate(divide="ignore", invalid="ignore"):
                return float(measure(fit.partition)) if fit.partition.n_clusters > 1 else math.nan

        return metric(heading, **{"applies": adds_up, **traits}, needs_classes=False, index=True)(
            of_fit
        )

    return declare


@index("PC", better="higher", applies=is_soft)
def partition_coefficient(partition: Partition) -> float:
    """Partition coefficient: the mean of a row's summed squared memberships, from 1/c to 1."""
    return partition.crispness


@index("MPC", better="higher", applies=is_soft)
def modified_partition_coefficient(partition: Partition) -> float:
    """The partition coefficient, stretched to run from 0 to 1 for any c."""
    return 1 - (1 - partition.crispness) * partition.n_clusters / (partition.n_clusters - 1)


@index("PE", better="lower", applies=is_soft)
def partition_entropy(partition: Partition) -> float:
    """Partition entropy: the mean entropy of a row's memberships, in nats."""
    return partition.entropy


@index("XB", better="lower", style=".4g")
def xie_beni(partition: Partition) -> float:
    """Xie-Beni: FCM's objective J over n times the least squared distance between centres."""
    return partition.scatter / (partition.n_rows * partition.gaps.min())


@index("Kwon", better="lower", style=".4g")
def kwon(partition: Partition) -> float:
    """Kwon: J plus the centres' mean squared distance from the data's mean, over that distance."""
    return (partition.scatter + partition.offsets.mean()) / partition.gaps.min()


@index("FS", better="lower", style=".4g")
def fukuyama_sugeno(partition: Partition) -> float:
    """Fukuyama-Sugeno: J less the centres' scatter about the data's mean."""
    return partition.scatter - float(partition.pulls @ partition.offsets)


@index("PBMF", better="higher", style=".4g")
def pbmf(partition: Partition) -> float:
    """PBMF: (the data's spread x the widest gap between centres / (c x the fuzzy spread))^2."""
    whole = cdist(partition.mean[None], partition.X).sum()
    within = partition.spread
    return (
        (whole / within / partition.n_clusters) ** 2 * partition.gaps.max() if within else math.nan
    )


@index("Sil", better="higher", applies=lambda _: True)
def fuzzy_silhouette(partition: Partition) -> float:
    """The rows' silhouettes, weighted by each row's lead in membership. On at most 5,000 rows."""
    return silhouettes.weighted(partition, *silhouettes.euclidean(partition))


@index("Sil²", better="higher", applies=lambda _: True)
def squared_silhouette(partition: Partition) -> float:
    """The fuzzy silhouette with squared distances, as in R's fclust, on all the rows."""
    return silhouettes.weighted(partition, *silhouettes.squared(partition))


def between_over_within(
    centers: Floats, pulls: Floats, middle: Floats, scatter: float, n_rows: float
) -> float:
    between = float(pulls @ ((centers - middle) ** 2).sum(axis=1)) / max(len(centers) - 1, 1)
    return float(between * (n_rows - len(centers)) / max(scatter, 1e-200 * between + 1e-300))


def _li_yu(partition: Partition, middle: Floats) -> float:
    pulls, scatter = partition.pulls, partition.scatter
    ratio = between_over_within(partition.centers, pulls, middle, scatter, partition.n_rows)
    return ratio if scatter else math.nan


@index("L", better="higher", style=".4g")
def li_yu(partition: Partition) -> float:
    """Li and Yu's L(c): the scatter between clusters over that within, about the data's mean."""
    return _li_yu(partition, partition.mean)


@index("L printed", better="higher", style=".4g")
def li_yu_printed(partition: Partition) -> float:
    """L(c) as printed, about a point that slides towards the origin as c grows."""
    pulls = (partition.memberships**partition.m).sum(axis=1)
    return _li_yu(partition, pulls @ partition.X / partition.n_rows)
