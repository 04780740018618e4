"""Where bundled files and caches live, and how files are written."""

import errno
import os
import secrets
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
# A wheel holds configs/, datasets/ and results/ inside the package; a checkout, beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def cache_folder() -> Path:
    """The folder for compiled kernels and downloads."""
    return Path(os.environ.get("FUZZBENCH_CACHE") or user_cache_path("fuzzbench"))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that a reader never sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def ensure_writable(folder: Path) -> None:
    """Make the folder, and fail now, not after the work, if files cannot be written in it."""
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK | os.X_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
