"""Finished runs, by a hash of all that they depend on.

It is one SQLite file, so a run is there whole or not at all, and processes can share it.
"""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from fuzzbench.errors import InputError
from fuzzbench.experiments.record import environment
from fuzzbench.storage import cache_folder, ensure_writable

VERSION = 1
_MAX_RUN_BYTES = 500_000_000  # SQLite holds twice this in one value.
_PATIENCE = 60.0  # Seconds to wait for another process's write.


def digest(*parts: Any) -> str:
    text = json.dumps(
        parts, sort_keys=True, default=lambda value: getattr(value, "tolist", value.__repr__)()
    )
    return hashlib.sha256(text.encode()).hexdigest()


@cache
def code_digest(*packages: str) -> str:
    """Of some of our packages' sources, and of the libraries under them."""
    root = Path(__file__).parent.parent
    files = sorted(file for package in packages for file in (root / package).rglob("*.py"))
    sources = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    return digest(sources, environment()["versions"])


class Store:
    """A run's `facts` are JSON, with its scores so far. `arrays` are as `outcome` packs them."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or cache_folder() / "runs.sqlite"
        try:
            ensure_writable(self.path.parent)
        except OSError:
            if path:
                raise
            self._open(":memory:")  # A cache that cannot be written costs only the refits.
        else:
            self._open(self.path)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise InputError(
                f"the run store {self.path} cannot be used ({error}); move it away, or give --store"
            ) from None

    def _open(self, path: Path | str) -> None:
        with self._explained():
            self.db = db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
            try:
                db.execute("BEGIN IMMEDIATE")
                [[version]] = db.execute("PRAGMA user_version")
                if version > VERSION:
                    raise InputError(
                        f"{path} has format version {version}, not {VERSION}; upgrade fuzzbench"
                    )
                if not version:
                    if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                        raise InputError(f"{path} is a database, but not a run store")
                    db.execute("CREATE TABLE facts (key TEXT PRIMARY KEY, json TEXT NOT NULL)")
                    db.execute("CREATE TABLE arrays (key TEXT PRIMARY KEY, bytes BLOB NOT NULL)")
                    db.execute(f"PRAGMA user_version = {VERSION}")
                db.execute("COMMIT")
                self._log_ahead()
            except BaseException:
                db.close()
                raise

    def _log_ahead(self) -> None:
        """Commits then need not wait for the disk. SQLite will not wait for others to allow it."""
        for _ in range(100):
            try:
                self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
                return
            except sqlite3.OperationalError:
                time.sleep(0.05)

    def close(self) -> None:
        self.db.close()

    def facts(self, key: str) -> Any:
        with self._explained():
            row = self.db.execute("SELECT json FROM facts WHERE key = ?", (key,)).fetchone()
        return row and json.loads(row[0])

    def arrays(self, key: str) -> bytes:
        with self._explained():
            return self.db.execute("SELECT bytes FROM arrays WHERE key = ?", (key,)).fetchone()[0]

    def put(self, key: str, facts: Any, arrays: bytes | None = None) -> None:
        if arrays and len(arrays) > _MAX_RUN_BYTES:
            return
        with self._explained(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            self.db.execute("REPLACE INTO facts VALUES (?, ?)", (key, json.dumps(facts)))
            if arrays:
                self.db.execute("REPLACE INTO arrays VALUES (?, ?)", (key, arrays))
