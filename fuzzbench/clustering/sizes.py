"""Sizes as a user writes them: counts, weights, percentages or "equal"."""

import math
from collections.abc import Sequence
from typing import Any

from fuzzbench.algorithms.sizes.limits import Amount, Limits, resolve_limits
from fuzzbench.data.columns import Prepared
from fuzzbench.errors import InputError
from fuzzbench.schema import Names, Strict


class Sizes(Strict):
    sizes: Names = ()
    min_size: Names = ()
    max_size: Names = ()

    @property
    def limited(self) -> bool:
        return bool(self.sizes or self.min_size or self.max_size)

    @property
    def count(self) -> int | None:
        """How many clusters the lists imply."""
        longest = max(map(len, (self.sizes, self.min_size, self.max_size)))
        return longest if longest > 1 else None

    def as_params(self, amount: Amount) -> dict[str, Any]:
        """The estimators' parameters, in which a value below 1 is a share."""
        total = amount.total

        def bound(name: str, text: str) -> float:
            value = _number(name, text)
            if text.endswith("%") or (not amount.counts_rows and value < 1):
                share = value / (100 if text.endswith("%") else total)
                return share if share < 1 else max(share * total, 1)
            return value

        params: dict[str, Any] = {"sizes": self._exact()} if self.sizes else {}
        for name, texts in (("min_size", self.min_size), ("max_size", self.max_size)):
            if values := [bound(name, text) for text in texts]:
                params[name] = values if len(values) > 1 else values[0]
        return params

    def _exact(self) -> str | list[float]:
        if [text.lower() for text in self.sizes] == ["equal"]:
            return "equal"
        values = [_number("sizes", text) for text in self.sizes]
        percent = [text.endswith("%") for text in self.sizes]
        if any(percent) and not all(percent):
            raise InputError("give the sizes all as counts or all as percentages")
        if all(percent) and abs(sum(values) - 100) > 1e-4:
            raise InputError(
                f"the sizes add up to {' + '.join(self.sizes)} = {sum(values):g}%, not 100%"
            )
        return [value / 100 for value in values] if all(percent) else values

    def feasible_counts(self, amount: Amount, usual: range) -> range:
        """The usual cluster counts, moved into those that one minimum and maximum allow."""
        params, total = self.as_params(amount), amount.total
        low, high = params.get("min_size", 0), params.get("max_size", total)
        low, high = (size * total if size < 1 else size for size in (low, high))
        if amount.counts_rows:
            low, high = math.ceil(low - 1e-9), math.floor(high + 1e-9)
        first = max(math.ceil(total / max(high, 1e-9) - 1e-9), usual.start)
        last = min(math.floor(total / low + 1e-9) if low > 0 else math.inf, first + len(usual) - 1)
        if self.limited:
            self.resolve(amount, first)
        return range(first, int(last) + 1)

    def resolve(self, amount: Amount, n_clusters: int, row_notes: Sequence[str] = ()) -> Limits:
        params = self.as_params(amount)
        try:
            return resolve_limits(*map(params.get, Sizes.model_fields), n_clusters, amount)  # type: ignore[call-arg, arg-type]
        except InputError as error:
            hints = [str(error), *(note for note in row_notes if note.startswith("without"))]
            if isinstance(params.get("sizes"), list) and sum(params["sizes"]) == 100:
                hints.append(f"for percentages, write {'%,'.join(self.sizes)}%")
            raise InputError("; ".join(hints)) from None


def _number(name: str, text: str) -> float:
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{name} takes numbers or percentages, such as 50,30,20, not {text!r}")
    return value


def amount_of(prepared: Prepared) -> Amount:
    weights = prepared.weights
    return Amount(len(prepared.data.X), True, True) if weights is None else Amount.of(weights)
