"""Size limits on new rows, around centres that stay where they are."""

from typing import Any

import numpy as np

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.rules import Assignment
from fuzzbench.algorithms.sizes.limits import Limits
from fuzzbench.algorithms.sizes.prices import TIGHT, PricedRule
from fuzzbench.algorithms.sizes.rounding import label_cost, labels_within
from fuzzbench.kernels.jit import Floats
from fuzzbench.kernels.matrix import Matrix


def assign_within(model: Any, X: Floats, weights: Floats, limits: Limits) -> Assignment:
    """The labels meet the limits. So do the memberships, if the model's are FCM's or hard."""
    memberships, labels = model.assign(X)
    kept = weights > 0
    matrix, centers = Matrix(X[kept], model.n_threads), model.cluster_centers_
    frame = Frame.around(
        np.sort(np.vstack([matrix.ranges, centers]), axis=0)[[0, -1]], shift=True, rescale=True
    )
    rows, centers = Rows.sorted(matrix, weights[kept], frame), frame.inward(centers)
    if model.traits.memberships == "hard":
        cost = rules.squared_distances(rows, centers)
    else:
        if model.traits.memberships == "fcm":
            variance = rules.squared_distances(rows, centers).min(axis=1).mean()
            rule = PricedRule(model.m_, limits, variance)
            rule.solve(rows, centers, TIGHT)
            memberships[kept] = rule.assign(rows, centers)[0]
        cost = label_cost(memberships[kept][rows.order])
    labels[kept] = rows.restore(labels_within(cost, rows.size_weights, limits)[0])
    if model.traits.memberships == "hard":
        memberships = np.eye(len(centers))[labels]
    return memberships, labels
