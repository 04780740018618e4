"""The totals of a clustering, which add up over the parts of a file."""

from dataclasses import dataclass
from typing import Any

from fuzzbench.kernels.jit import Floats, Integers

LEAST_CERTAIN = 10


@dataclass(frozen=True)
class Digest:
    n_read: int  # Rows in the table, clustered or not.
    rows: Integers  # This and the next three are by cluster.
    loads: Floats
    soft_mass: Floats
    moved_in: Integers
    heaviest: float
    doubtful: list[dict[str, Any]]  # The least certain rows, the very least first.

    def __add__(self, other: Digest) -> Digest:
        doubtful = sorted(
            self.doubtful + other.doubtful,
            key=lambda row: row["membership"] - row["rival_membership"],
        )
        return Digest(
            self.n_read + other.n_read, self.rows + other.rows, self.loads + other.loads,
            self.soft_mass + other.soft_mass, self.moved_in + other.moved_in,
            max(self.heaviest, other.heaviest), doubtful[:LEAST_CERTAIN],
        )  # fmt: skip
