"""What a user can say about how a file becomes a table, and a table a dataset."""

import io
from typing import Literal

from pydantic import NonNegativeInt, field_validator

from fuzzbench.schema import Names, Strict

WHITESPACE = " "  # As a separator, it stands for any run of spaces and tabs.
_SEPARATORS = {
    "tab": "\t",
    "\\t": "\t",
    "space": WHITESPACE,
    "whitespace": WHITESPACE,
    "\\s+": WHITESPACE,
    "comma": ",",
    "semicolon": ";",
}
Missing = Literal["drop", "mean", "median"]


class Reading(Strict):
    """How a file is laid out. What is not given is worked out."""

    sep: str | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    skip: NonNegativeInt = 0
    header: bool | None = None
    sheet: str | None = None

    @field_validator("sep")
    @classmethod
    def _is_one_character(cls, given: str | None) -> str | None:
        sep = _SEPARATORS.get(str(given).lower(), given)
        if sep is not None and (len(sep) != 1 or not sep.isascii() or sep in '"\r\n\0'):
            raise ValueError(f"sep should be one ASCII character, tab or space, not {given!r}")
        return sep

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, name: str | None) -> str | None:
        try:
            io.TextIOWrapper(io.BytesIO(), name or "utf-8")
        except LookupError:
            raise ValueError(f"unknown encoding {name!r}; try utf-8 or cp1252") from None
        return name


class Gaps(Strict):
    """What happens to missing values, and to rows of totals."""

    missing: Missing | None = None
    keep_totals: bool = False


class Selection(Gaps):
    """Which columns are clustered."""

    label: str | None = None
    columns: Names = ()
    drop: Names = ()
    categorical: Names = ()
