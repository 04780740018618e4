"""The errors and warnings that users meet."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from traceback import extract_tb


class InputError(ValueError):
    """Bad usage or input. The message names the cause and is shown without a traceback."""


class UnavailableError(InputError):
    """A dataset that the user must supply is not there. An experiment goes on without it."""


class FitWarning(UserWarning):
    """A fit ended, but there is something to know before its result is used."""


class MergedCentersWarning(FitWarning):
    """Two centres of a fit nearly coincide, so it found fewer clusters than it was asked for."""


def described(error: BaseException) -> str:
    """An error from other people's code, in one line, with where in that code it arose."""
    if isinstance(error, InputError):
        return str(error)
    frames = extract_tb(error.__traceback__)
    theirs = [f for f in frames if not Path(f.filename).is_relative_to(Path(__file__).parent)]
    own = [f for f in theirs if "site-packages" not in f.filename and f.filename[0] != "<"]
    where = "".join(f" ({Path(f.filename).name}, line {f.lineno})" for f in (own or theirs)[-1:])
    return f"{type(error).__name__}: {' '.join(str(error).split()):.300}".removesuffix(": ") + where


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not one of `known`, and what may have been meant.

    >>> unknown("algorithm", "fmc", ["fcm", "kmeans"])
    "unknown algorithm 'fmc'; did you mean 'fcm'?"
    """
    choices = {choice.lower(): choice for choice in known}
    typed = name.lower()
    close = [choice for choice in choices if sorted(choice) == sorted(typed)]
    close = close or get_close_matches(typed, choices, n=1)
    if close:
        return f"unknown {kind} {name!r}; did you mean {choices[close[0]]!r}?"
    return f"unknown {kind} {name!r}; choose from: {', '.join(choices.values()) or 'none'}"
