"""Choosing one table from a file that holds several."""

from collections.abc import Sequence

from fuzzbench.data.table import folded
from fuzzbench.errors import InputError, unknown


def choose_part(
    name: str, kind: str, given: str | None, parts: Sequence[str], likely: Sequence[str]
) -> str:
    """The part that is `given` by name or by number from 1, or else the only `likely` one."""
    if given is None:
        if len(likely) != 1:
            listed = ", ".join(likely or parts) or "none"
            raise InputError(f"{name} has these {kind}s: {listed}; choose one with --sheet")
        return likely[0]
    by_key = {str(number): part for number, part in enumerate(parts, 1)}
    by_key |= {folded(part): part for part in parts}
    if given not in parts and folded(given) not in by_key:
        raise InputError(f"{name}: {unknown(kind, given, parts)}")
    return given if given in parts else by_key[folded(given)]
