"""Algorithms from outside: `file.py:Class`, `module:Class`, and packages' entry points."""

import ast
import hashlib
import importlib
import importlib.util
import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points, packages_distributions, version
from pathlib import Path
from typing import Any

from fuzzbench.errors import InputError, described, unknown

GROUP = "fuzzbench.algorithms"
IMPORTED = "imported:"
_loaded: dict[str, Any] = {}


@cache
def installed() -> dict[str, str]:
    return {point.name.lower(): point.value for point in entry_points(group=GROUP)}


def file_of(name: str) -> Path | None:
    place = name.rpartition(":")[0]
    return Path(place).expanduser() if place.endswith(".py") else None


def relocated(name: str, move: Callable[[str], object]) -> str:
    """The name, with any path in it put through `move`."""
    if name.startswith(IMPORTED):
        return f"{IMPORTED}{move(name.removeprefix(IMPORTED))}"
    place, _, attribute = name.rpartition(":")
    return f"{move(place)}:{attribute}" if file_of(name) else name


def short_name(name: str) -> str:
    """What a table calls it."""
    return (
        Path(name.removeprefix(IMPORTED)).stem if name.startswith(IMPORTED) else name.split(":")[-1]
    )


def load(name: str) -> Any:
    """The class. Importing a file runs its code, once for each version of it."""
    if name in _loaded:
        return _loaded[name]
    place, _, attribute = installed().get(name, name).rpartition(":")
    file = file_of(name)
    if file and not file.is_file():
        raise InputError(f"there is no file {file}")
    try:
        module = (
            _import_file(file.resolve(), fingerprint(name))
            if file
            else importlib.import_module(place)
        )
    except (Exception, SystemExit) as error:
        raise InputError(f"{place} cannot be imported: {described(error)}") from None
    if not isinstance(getattr(module, attribute, type), type):
        raise InputError(f"{name} should be a class, not an instance or a function")
    classes = [
        key
        for key, value in vars(module).items()
        if isinstance(value, type) and hasattr(value, "fit")
    ]
    if not hasattr(getattr(module, attribute, None), "fit"):
        raise InputError(f"{place}: {unknown('estimator class', attribute, classes)}")
    return _loaded.setdefault(name, getattr(module, attribute))


def forget() -> None:
    """Look at the files again when they are next asked for, as they may have been edited."""
    _loaded.clear()


@cache
def _import_file(file: Path, digest: str) -> Any:
    sys.dont_write_bytecode = True  # Python's cache can miss an edit made within the same second.
    sys.path.insert(0, str(file.parent))  # For its own imports, which may come at any time.
    local = {str(file.parent / name) for name in local_sources(file)}
    for key, module in list(sys.modules.items()):
        if getattr(module, "__dict__", {}).get("__file__") in local and key != "__main__":
            del sys.modules[key]  # An older version, or a helper of one.
    importlib.invalidate_caches()
    spec = importlib.util.spec_from_file_location(f"fuzzbench_plugin_{digest[:12]}", file)
    assert spec
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def local_sources(file: Path) -> dict[str, bytes]:
    """The file, and all that it imports from its own folder, even inside functions."""
    folder, waiting, found = file.parent, [file], {}
    while waiting:
        if (name := (path := waiting.pop()).relative_to(folder).as_posix()) in found:
            continue
        found[name] = path.read_bytes()
        try:
            nodes = list(ast.walk(ast.parse(found[name])))
        except SyntaxError:  # Importing it will say where.
            continue
        modules = [
            alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names
        ]
        modules += [
            node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module
        ]
        for top in {module.split(".")[0] for module in modules}:
            waiting += [*folder.glob(f"{top}.py"), *(folder / top).rglob("*.py")]
    return dict(sorted(found.items()))


def fingerprint(name: str) -> str:
    """It changes when the code does."""
    file = file_of(name)
    if file is None:
        module = sys.modules[load(name).__module__]
        owners = packages_distributions().get(module.__name__.split(".")[0], [])
        parts = [*map(version, owners), local_sources(Path(module.__file__ or ""))]
        return hashlib.sha256(repr(parts).encode()).hexdigest()
    return hashlib.sha256(repr(local_sources(file.resolve())).encode()).hexdigest()
