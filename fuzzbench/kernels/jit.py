"""The decorators that compile kernels, and their cache on disk."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba import types
from numpy.typing import NDArray

from fuzzbench.storage import cache_folder

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_kernels: list[Any] = []


def _sources_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


# Numba misses a change to a function that is called from another file, so each version of this
# folder's sources gets its own cache.
_CACHE = Path(numba.config.CACHE_DIR or cache_folder() / "kernels") / _sources_digest()


def _compiled(function: Callable[..., Any], **options: bool) -> Any:
    compiled = numba.njit(function, **_OPTIONS, **options)
    # Numba would compile it again for each constant that another kernel calls it with.
    template = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: template(tuple(map(types.unliteral, args)), kws)
    return compiled


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` on first use, to be called from Python, and keep it on disk."""
    compiled = _compiled(function)
    callers_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        with suppress(RuntimeError):  # No folder is writable: compile in every process.
            compiled.enable_caching()
    finally:
        numba.config.CACHE_DIR = callers_cache
    _kernels.append(compiled)
    return cast(Function, compiled)


def part[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a piece of a kernel. It cannot allocate, which spares it reference counting."""
    return cast(Function, _compiled(function, _nrt=False, no_cpython_wrapper=True))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a piece of a kernel that takes or returns lanes, and so must stay in registers."""
    return cast(
        Function, _compiled(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)
    )


def loaded_kernels() -> int:
    """How many kernels are in memory. A timing during which this rose includes compilation."""
    return sum(len(compiled.overloads) for compiled in _kernels)
