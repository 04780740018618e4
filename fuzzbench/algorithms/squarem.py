"""SQUAREM (Varadhan and Roland 2008): a leap along the curve that two plain steps have traced.

Unlike Anderson's method it is repelled by saddles, as the plain iteration is.
"""

from fuzzbench.algorithms.rules import Step
from fuzzbench.kernels.centers import leap
from fuzzbench.kernels.jit import Floats

_SETTLED = 0.02  # While moves are larger, a leap may land in another optimum's basin.
_SHORTEST = 1.4  # A length of 1 is the plain step.


class Squarem:
    def __init__(self) -> None:
        self._longest = self._length = 4.0

    def target(self, before: Floats, centers: Floats, step: Step) -> Floats | None:
        """Where to leap, if anywhere, given that `before` led to `centers` and they to `step`."""
        if step.move > _SETTLED:
            return None
        target, self._length = leap(before, centers, step.centers, self._longest)
        return target if self._length >= _SHORTEST else None

    def learn(self, succeeded: bool) -> None:
        if not succeeded:
            self._longest = max(self._length / 4, 2.0)
        elif self._length == self._longest:
            self._longest *= 4
