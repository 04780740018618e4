"""Datasets from the UCI Machine Learning Repository, downloaded once."""

import hashlib
import io
import json
import socket
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from http.client import HTTPException
from pathlib import Path

from fuzzbench.data import catalogue
from fuzzbench.data.options import Reading
from fuzzbench.data.readers.text import text_blocks
from fuzzbench.data.table import DataTable, joined
from fuzzbench.errors import InputError
from fuzzbench.storage import cache_folder, write_atomically

TIMEOUT = 30.0  # Seconds of silence from the server.


@dataclass(frozen=True)
class Download:
    title: str
    doi: str | None
    features: list[str]
    targets: list[str]
    csv: str

    def table(self, name: str) -> DataTable:
        stream = io.StringIO(self.csv, newline="")
        table = joined(text_blocks(name, stream, Reading(sep=",", header=True)))
        others = {column: "not a feature" for column in table.names if column not in self.features}
        label = self.targets[0] if len(self.targets) == 1 else None
        notes = (f"UCI's targets are {', '.join(self.targets) or 'not given'}",)
        return replace(table, notes=notes, decimal=".", label=label, carried=others, curated=True)


def cache_path(uci_id: int) -> Path:
    return cache_folder() / "uci" / f"{uci_id}.json"


def fetch(uci_id: int, refresh: bool = False, must_keep: bool = False) -> Download:
    """The dataset from the cache if it is there and whole, or else from UCI."""
    path = cache_path(uci_id)
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(path.read_bytes())
        download = Download(**stored["download"])
        if stored["sha256"] == _digest(download) and not refresh:
            return download
    download = _download(uci_id)
    # A cache that cannot be written costs only another download.
    with nullcontext() if must_keep else suppress(OSError):
        stored = {"sha256": _digest(download), "download": asdict(download)}
        write_atomically(path, json.dumps(stored))
    return download


def _digest(download: Download) -> str:
    return hashlib.sha256(json.dumps(asdict(download)).encode()).hexdigest()


def _download(uci_id: int) -> Download:
    import pandas as pd
    from ucimlrepo.fetch import DatasetNotFoundError, fetch_ucirepo

    callers_timeout = socket.getdefaulttimeout()
    socket.setdefaulttimeout(TIMEOUT)  # ucimlrepo has no time-out of its own.
    try:
        fetched = fetch_ucirepo(id=uci_id)
    except DatasetNotFoundError:
        cause = "UCI has no such dataset, or does not serve it as a table"
    except TimeoutError:
        cause = f"UCI did not answer within {TIMEOUT:g} seconds"
    except HTTPException:
        cause = "UCI closed the connection early; try again"
    except OSError:
        cause = "UCI cannot be reached; check the network"
    except json.JSONDecodeError:
        cause = "the answer was a page, not UCI's data; a proxy or a login may be in the way"
    except pd.errors.EmptyDataError:
        cause = "UCI sent an empty file"
    except (KeyError, ValueError, TypeError) as error:
        cause = f"UCI's answer is incomplete or malformed ({error})"
    else:
        features, targets = (
            [] if frame is None else list(frame)
            for frame in (fetched.data.features, fetched.data.targets)
        )
        title, doi = fetched.metadata.name or f"uci:{uci_id}", fetched.metadata.dataset_doi
        return Download(title, doi, features, targets, fetched.data.original.to_csv(index=False))
    finally:
        socket.setdefaulttimeout(callers_timeout)
    copies = [name for name, entry in catalogue.entries().items() if entry.uci == uci_id]
    hint = f". A copy comes with fuzzbench, as {copies[0]!r}" if copies else ""
    raise InputError(f"cannot fetch uci:{uci_id}: {cause}{hint}")
