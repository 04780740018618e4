"""What the shell may complete an argument or an option to."""

from collections.abc import Callable, Iterable
from glob import escape, glob
from pathlib import Path
from typing import Any

from click.shell_completion import CompletionItem

from fuzzbench.registry import ALGORITHMS, METRICS

type Completer = Callable[[Any, Any, str], list[CompletionItem]]


def _completer(
    *, files: bool, commas: bool = False
) -> Callable[[Callable[[], Iterable[str]]], Completer]:
    """Offer the names that a function lists. With `commas`, each item of a list is one."""

    def of(names: Callable[[], Iterable[str]]) -> Completer:
        def complete(_context: Any, _parameter: Any, typed: str) -> list[CompletionItem]:
            before = typed[: typed.rfind(",") + 1] if commas else ""
            words = [before + name for name in names() if (before + name).startswith(typed)]
            if files and not words:
                return [CompletionItem(typed, type="file")]
            # A shell offers either its files or our words, so beside names we list the files.
            paths = glob(escape(typed) + "*") if files else []  # noqa: PTH207
            words += [path + "/" * Path(path).is_dir() for path in sorted(paths)]
            return list(map(CompletionItem, words))

        return complete

    return of


@_completer(files=True, commas=True)
def algorithms() -> Iterable[str]:
    from fuzzbench.plugins import installed

    return ALGORITHMS.targets | installed()


@_completer(files=False, commas=True)
def metrics() -> Iterable[str]:
    return METRICS.targets


@_completer(files=True)
def datasets() -> Iterable[str]:
    from fuzzbench.data.catalogue import entries

    return entries()


@_completer(files=True)
def configs() -> Iterable[str]:
    from fuzzbench.experiments.config import bundled_configs

    return bundled_configs()


@_completer(files=False)
def papers() -> Iterable[str]:
    from fuzzbench.experiments.config import bundled_papers

    return bundled_papers()
