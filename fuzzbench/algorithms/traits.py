"""What a method says of itself."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Traits:
    """What a method promises. The contract tests hold it to these."""

    objective: str
    source: str
    # confirmed: against the source or another program. recalled: from the literature, unchecked.
    formulas: Literal["confirmed", "recalled", "reconstructed"] = "confirmed"
    shift_invariant: bool = True
    scale_invariant: bool = True  # To one unit for all columns.
    # "fcm" is FCM's own rule, at any prices; "shares" is any other that adds up to 1.
    memberships: Literal["fcm", "shares", "hard", "typicalities"] = "fcm"
    descends: bool = True  # The objective never rises.
    finds_count: bool = False  # `n_clusters` is only the most that it may find.
    weighted: bool = True
    min_features: int = 1
    in_parts: bool = False  # It has `_solve_parts`, for rows on a disk or on Dask.
    compiled: bool = True  # Its work is done in our kernels, which a time should be read with.
    needs_moments: bool = False
