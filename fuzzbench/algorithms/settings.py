"""Parameters as a config or the command line gives them, checked and handed to their algorithms."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fuzzbench.errors import InputError, unknown
from fuzzbench.plugins import short_name
from fuzzbench.registry import ALGORITHMS
from fuzzbench.schema import placed

_FLAGS = {"yes": True, "on": True, "no": False, "off": False}


def defaults(algorithm: str) -> dict[str, Any]:
    """The parameters that a config may set. Seeds come from its `seed`."""
    return {k: v for k, v in ALGORITHMS[algorithm].parameters().items() if k != "random_state"}


def checked_param(algorithm: str, key: str, value: Any, *place: str | int) -> Any:
    with placed(*place, about=f"{algorithm}: "):
        if key not in defaults(algorithm):
            raise InputError(unknown("parameter", key, defaults(algorithm)))
        if isinstance(defaults(algorithm)[key], bool) and isinstance(value, str):
            value = _FLAGS.get(value.lower(), value)
        ALGORITHMS[algorithm](**{key: value}).check_params()
    return value


def shared_params(params: dict[str, Any], algorithms: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Hand `m` to each algorithm that takes it, and `pcm.m` to that one."""
    shares: dict[str, dict[str, Any]] = {algorithm: {} for algorithm in algorithms}
    for written in sorted(params, key=lambda key: "." in key):
        owner, _, key = written.rpartition(".")
        with placed("params", written):
            takers = [name for name in algorithms if key in defaults(name)]
            if owner:
                takers = [name for name in algorithms if short_name(name) == owner]
                takers = takers or [ALGORITHMS.canonical(owner)]
            if owner and takers[0] not in algorithms:
                raise InputError(f"{written} is set, but {owner} is not among the algorithms")
            if key == "random_state":
                raise InputError("set seed, not random_state")
            if not takers and algorithms:
                known = {param: None for name in algorithms for param in defaults(name)}
                raise InputError(unknown("parameter", key, known))
        for name in takers:
            shares[name][key] = checked_param(name, key, params[written], "params", written)
    return shares


@contextmanager
def quiet_fits() -> Iterator[list[warnings.WarningMessage]]:
    """Collect the fits' warnings, for a caller that reports them in its own way."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield caught
