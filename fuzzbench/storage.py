"""Where bundled files and caches live, and how files are written."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from platformdirs import user_cache_path

from fuzzbench.errors import InputError

_PACKAGE = Path(__file__).parent
# A wheel holds configs/, datasets/ and the like inside the package; a checkout, beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def cache_folder() -> Path:
    """The folder for compiled kernels and downloads."""
    return Path(os.environ.get("FUZZBENCH_CACHE") or user_cache_path("fuzzbench"))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a stream that replaces `path` in one step, so that a reader never sees half a file."""
    path = path.resolve()
    if path.exists() and not path.is_file():  # A pipe or a device must stay one.
        with path.open("wb") as stream:
            yield stream
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as stream:
            if path.exists():  # A private file stays private.
                shutil.copymode(path, partial)
            yield stream
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def check_distinct_files(inputs: Iterable[str | Path | None], outputs: Iterable[Path]) -> None:
    """Refuse to write over an input, under any of its names, or twice to one file."""

    def identity(path: str | Path) -> object:
        try:
            status = os.fstat(0) if str(path) == "-" else Path(path).expanduser().stat()
        except OSError:
            return Path(path).resolve()
        return status.st_dev, status.st_ino

    taken = {identity(path): "the input" for path in inputs if path}
    for path in outputs:
        if what := taken.get(identity(path)):
            raise InputError(
                f"{path} is also {what}, and would be overwritten; choose another name"
            )
        taken[identity(path)] = "another output"


def ensure_writable(folder: Path) -> None:
    """Make the folder, and fail now, not after the work, if files cannot be written in it."""
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK | os.X_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
