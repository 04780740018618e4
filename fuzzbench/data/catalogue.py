"""The datasets that come with fuzzbench, as datasets/catalogue.yaml lists them."""

import hashlib
from dataclasses import replace
from functools import cache
from typing import Any

import yaml
from pyarrow import csv

from fuzzbench.data.gaussians import Mixture
from fuzzbench.data.options import Selection
from fuzzbench.data.table import DataTable
from fuzzbench.errors import InputError, unknown
from fuzzbench.storage import BUNDLED

_FOLDER = BUNDLED / "datasets"


class Entry(Selection):
    """A file or a mixture. A variant is its base's file with another selection."""

    title: str
    aliases: tuple[str, ...] = ()
    variant_of: str | None = None
    family: str | None = None  # Files that papers call by one name. An audit tries them all.
    file: str | None = None
    sha256: str | None = None
    gaussians: Mixture | None = None
    reconstructed: bool = False
    uci: int | None = None
    credit: str | None = None
    doi: str | None = None
    licence: str | None = None
    copied_from: str | None = None
    note: str | None = None
    external: bool = False  # Its licence keeps it out of the package.

    def table(self, name: str) -> DataTable:
        path = _FOLDER / str(self.file)
        if hashlib.sha256(path.read_bytes()).hexdigest() != self.sha256:
            raise InputError(f"{path} does not match its checksum; install fuzzbench again")
        cells = csv.read_csv(path)
        table = DataTable.of(name, cells.columns, cells.column_names)
        carried = dict.fromkeys(self.drop, "not in this variant")
        return replace(table, label=self.label, carried=carried, curated=True)


def _read(name: str) -> Any:
    loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    return yaml.load((_FOLDER / name).read_bytes(), loader)


@cache
def entries() -> dict[str, Entry]:
    listed = _read("catalogue.yaml")
    return {
        name: Entry(**{"label": "class", **listed.get(fields.get("variant_of"), {}), **fields})
        for name, fields in listed.items()
    }


@cache
def suites() -> dict[str, list[str]]:
    return _read("suites.yaml")


def canonical(name: str) -> str:
    """The catalogue's name for a dataset, given any accepted spelling."""
    key = name.lower().replace("-", "_")
    for known, entry in entries().items():
        if key == known or key in entry.aliases:
            return known
    choices = [
        known for known, entry in entries().items() if key in f"{known} {entry.title.lower()}"
    ]
    if len(choices) > 1 and len(key) > 2:
        lines = "".join(f"\n  {choice}: {entries()[choice].title}" for choice in choices)
        raise InputError(f"the dataset name {name!r} is ambiguous; choose from:{lines}")
    raise InputError(unknown("dataset", name, entries()))
