"""Which columns are clustered: the user's word first, and then what they seem to be."""

from dataclasses import dataclass

from fuzzbench.data.options import Selection
from fuzzbench.data.roles import CLASSES, Roles
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError

NOT_CHOSEN = "not chosen"


@dataclass(frozen=True)
class Choice:
    features: list[str]
    categorical: set[str]
    carried: dict[str, str]  # By column, why it is no feature.
    label: str | None
    suspects: dict[str, str]  # Features that may be none, and what they look like.


def choose_columns(
    table: DataTable, selection: Selection, roles: Roles, label: str | None, weight: str | None
) -> Choice:
    chosen, ignored = set(table.find(selection.columns)), set(table.find(selection.drop))
    categorical = set(table.find(selection.categorical))
    wanted = chosen | categorical
    for use, names in (("ignored", ignored), ("the label", {label})):
        if both := wanted.intersection(names):
            raise InputError(f"column {min(both)} cannot be both clustered and {use}")
    reasons = dict.fromkeys(table.names, NOT_CHOSEN) if chosen else roles.carried.copy()
    reasons |= dict.fromkeys(ignored, "ignored")
    reasons |= {name: why for name, why in ((weight, "the weight"), (label, CLASSES)) if name}
    carried = {n: reasons[n] for n in table.names if n in reasons and n not in wanted}
    features = [name for name in table.names if name not in carried]
    if not features:
        raise InputError(
            f"{table.name} has no column to cluster: {listed_with_reasons(carried)}. Name some "
            "with --columns or --categorical, or check --sep"
        )
    likely = [n for n in carried if roles.carried.get(n) == CLASSES and n not in ignored]
    if label is None and (table.label in likely or len(likely) == 1):
        label = table.label if table.label in likely else likely[0]
    suspects = {n: why for n, why in roles.suspects.items() if n not in carried and n not in wanted}
    return Choice(features, categorical, carried, label, suspects)


def listed_with_reasons(reasons: dict[str, str], most: int = 30) -> str:
    shown = [f"{name} ({why})" for name, why in list(reasons.items())[:most]]
    return ", ".join(shown) + f" and {len(reasons) - most:,} more" * (len(reasons) > most)
