"""Validity indices: how good a partition is, without any true classes."""

import math

import numpy as np

from fuzzbench.metrics.partition import Partition


def partition_coefficient(partition: Partition) -> float:
    return float(np.vdot(partition.memberships, partition.memberships) / partition.n_rows)


def xie_beni(partition: Partition) -> float:
    if partition.n_clusters < 2:
        return math.nan
    least = float(partition.gaps.min())
    return partition.scatter / (partition.n_rows * least) if least else math.inf
