"""The base of FCM and of the methods that start from its solution."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import islice
from typing import Any, ClassVar

from fuzzbench.algorithms import rules
from fuzzbench.algorithms.alternating import Alternating
from fuzzbench.algorithms.loop import MERGED, Solution, ranked
from fuzzbench.algorithms.options import FLAG, above, estimator, one_of, option
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.kernels.jit import Floats

# What m="auto" tries after 2, and the contrast between centres that it then asks for.
_LOWER_M = (1.9, 1.8, 1.7, 1.6, 1.5, 1.4, 1.3, 1.2, 1.15, 1.1, 1.05, 1.02, 1.01)
_CLEARLY_APART = 5 * MERGED


@estimator
class Fuzzy(Alternating):
    """Holds the fuzzifier m, and finds FCM's optima with it."""

    _advice_on_merging: ClassVar[str] = 'Lower m (m="auto" does so) or n_clusters.'

    m: float | str = option("auto", above(1) | one_of("auto"))
    accelerate: bool = option(True, FLAG)

    def _fcm_optima(self, rows: Rows, warm_up: bool = True) -> list[Solution]:
        """The optima that FCM's restarts reach, the best first. Sets `m_`."""
        pilot = self._pilot(rows)
        found = self._search(pilot, warm_up or pilot is not rows)
        if isinstance(self.init, str):
            found = [solution.renumbered() for solution in found]
        return found if pilot is rows else [self._on_all_rows(rows, found[0], warm_up)]

    def _on_all_rows(self, rows: Any, trial: Solution, warm_up: bool) -> Solution:
        # A sample's chance lumps hold centres apart a little longer than all the rows do.
        chosen = trial.rule.m
        for self.m_ in (chosen, *(m for m in _LOWER_M if m < chosen and self.m == "auto")):
            best = self._iterate(rules.fuzzy(self.m_), rows, trial.centers, warm_up)
            if _apart(best) or (self.m_ == 2 and not best.merged_pairs()):
                break
        return best

    def _fcm_on_parts(self, parts: Parts, sample: Rows, warm_up: bool) -> Solution:
        if isinstance(self.init, str) or self.m == "auto":
            return self._on_all_rows(parts, self._fcm_optima(sample)[0], warm_up)
        self.m_ = float(self.m)
        return self._iterate(
            rules.fuzzy(self.m_), parts, next(self._starts(sample, self.m_)), warm_up
        )

    def resume(self, rows: Rows, last: Solution) -> Solution:
        """Go on from a solution that this estimator found, on other rows."""
        return self._iterate(last.rule, rows, last.centers)

    def _search(self, rows: Rows, warm_up: bool) -> list[Solution]:
        def optima(starts: Iterable[Floats]) -> list[Solution]:
            rule = rules.fuzzy(self.m_)
            return ranked(self._iterate(rule, rows, centers, warm_up) for centers in starts)

        self.m_ = 2.0 if self.m == "auto" else float(self.m)
        found = optima(self._starts(rows, self.m_))
        if self.m != "auto" or not found[0].merged_pairs():
            return found
        for self.m_ in _LOWER_M:
            # One start is enough to rule a value out.
            if _apart(optima(islice(self._starts(rows, self.m_), 1))[0]):
                found = optima(self._starts(rows, self.m_))
                if _apart(found[0]):
                    return found
        return optima(self._starts(rows, self.m_))


class FromFCM(Fuzzy):
    """The base of the methods that iterate a rule of their own from FCM's optima."""

    # Off if the rule takes its scales from the start, since objectives then do not compare.
    _every_optimum: ClassVar[bool] = True

    @abstractmethod
    def _rule_from(self, rows: Rows, start: Solution) -> rules.Rule: ...

    def resume(self, rows: Rows, last: Solution) -> Solution:
        return self._iterate(self._rule_from(rows, last), rows, last.centers)

    def _solve(self, rows: Rows) -> Solution:
        optima = self._fcm_optima(rows)[: None if self._every_optimum else 1]
        return ranked(self._iterate(self._rule_from(rows, s), rows, s.centers) for s in optima)[0]


def _apart(solution: Solution) -> bool:
    return bool(solution.contrasts().min() >= _CLEARLY_APART)
