"""What a user can say about how a table becomes a dataset."""

from typing import Literal

from fuzzbench.schema import Names, Strict


class Selection(Strict):
    """Which columns are clustered, and what happens to gaps."""

    label: str | None = None
    drop: Names = ()
    missing: Literal["drop", "mean", "median"] | None = None
