"""The bytes of a file or of standard input, unpacked."""

import bz2
import gzip
import io
import lzma
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from fuzzbench.errors import InputError

STANDARD_INPUT = "-"
MAX_BYTES = 2_000_000_000
ZIP = b"PK\x03\x04"
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY&SY": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}


def display_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def unpacked(stream: IO[bytes]) -> IO[bytes]:
    start = stream.read(16)
    stream.seek(0)
    return next(
        (opened(stream) for magic, opened in _DECOMPRESSORS.items() if start.startswith(magic)),
        stream,
    )


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is damaged or cut short ({error})") from None


def read_bytes(path: str) -> bytes:
    def check_size(size: int) -> None:
        if size > MAX_BYTES:
            raise InputError(
                f"{display_name(path)} holds more than {MAX_BYTES:,} bytes, the most that is read "
                "into memory; `cluster --chunk-rows` has no such limit"
            )

    def read_all(stream: IO[bytes]) -> bytes:
        content = io.BytesIO()
        while piece := stream.read(1 << 24):
            content.write(piece)
            check_size(content.tell())
        return content.getvalue()

    if path == STANDARD_INPUT:
        content = read_all(sys.stdin.buffer)
    else:
        file = Path(path).expanduser()
        if not file.exists() or file.is_dir():
            hint = "; it is a folder, which only `cluster` takes" * file.is_dir()
            raise InputError(f"there is no file {path}{hint}")
        check_size(file.stat().st_size)
        with file.open("rb") as stream:
            content = read_all(stream)
    with unpacking(display_name(path)):
        if (inner := unpacked(outer := io.BytesIO(content))) is not outer:
            content = read_all(inner)
        if content.startswith(ZIP):
            parts = zipfile.ZipFile(io.BytesIO(content)).filelist
            check_size(sum(part.file_size for part in parts))
    return content
