"""Gustafson-Kessel clustering."""

from fuzzbench.algorithms.parts.ellipsoids import Ellipsoids, Elliptic
from fuzzbench.algorithms.traits import Traits


class GK(Elliptic):
    """FCM for ellipsoids of equal volume: each cluster has its own covariance, `covariances_`."""

    traits = Traits(
        objective="sum u^m det(F)^(1/d) (x - v)' F^-1 (x - v)",
        source="Gustafson and Kessel 1978; conditioning by Babuska et al. 2002",
        memberships="shares",
        descends=False,  # It does, until an eigenvalue meets its floor.
    )
    rule_type = Ellipsoids
