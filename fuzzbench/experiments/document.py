"""A YAML file, read as its author means it, that can say where each of its settings stands."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from fuzzbench.errors import InputError
from fuzzbench.schema import Place

MAX_BYTES, MAX_VALUES, MAX_DEPTH = 2_000_000, 200_000, 30
_TAG = "tag:yaml.org,2002:"
_DIGITS = r"[0-9][0-9_]*"


class _Loader(yaml.SafeLoader):
    """Plain values as in YAML 1.2: 1e-3 is a number, and no, 007 and 2024-01-31 are text."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


for _name, _pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "merge": "<<",
    "int": r"[-+]?(0|[1-9][0-9_]{0,30})",
    "float": rf"[-+]?(({_DIGITS}\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|{_DIGITS}[eE][-+]?[0-9]+)",
}.items():
    _Loader.add_implicit_resolver(_TAG + _name, re.compile(f"(?:{_pattern})$"), None)


def _at(mark: Any) -> str:
    return f"{mark.name}, line {mark.line + 1}, column {mark.column + 1}: "


def _children(node: Node) -> list[Node]:
    if isinstance(node, MappingNode):
        return [part for pair in node.value for part in pair]
    return node.value if isinstance(node, SequenceNode) else []


def _check(root: Node) -> None:
    """Refuse repeated keys, and aliases that would expand without bound."""
    waiting = [(root, 0)]
    for node, depth in waiting:
        if len(waiting) > MAX_VALUES or depth > MAX_DEPTH:
            raise InputError(
                f"{_at(node.start_mark)}with its aliases expanded, the file has more than "
                f"{MAX_VALUES:,} values or {MAX_DEPTH} levels"
            )
        waiting += [(child, depth + 1) for child in _children(node)]
        seen: dict[str, Node] = {}
        for key, _ in node.value if isinstance(node, MappingNode) else ():
            first = seen.setdefault(key.value, key) if isinstance(key, ScalarNode) else key
            if first is not key:
                line = first.start_mark.line + 1
                raise InputError(f"{_at(key.start_mark)}{key.value} is already set on line {line}")


def _syntax_error(error: yaml.MarkedYAMLError, content: bytes = b"") -> InputError:
    problem = f"{error.context}, {error.problem}" if error.context else str(error.problem)
    if "'\\t'" in problem:
        problem = "YAML is indented with spaces, not tabs"
    elif (place := content.find("\N{NO-BREAK SPACE}".encode())) >= 0:  # Web pages have them.
        line = len(content[: place + 1].splitlines())
        problem += f"; line {line} has a no-break space, which is no space to YAML"
    return InputError(_at(error.problem_mark) + problem)


@dataclass(frozen=True)
class Document:
    """Keys and values, each of which remembers its file and line."""

    root: MappingNode

    @classmethod
    def read(cls, path: Path) -> Document:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the {MAX_BYTES:,} bytes that a config may be")
        content = path.read_bytes()
        try:
            loader = _Loader(content)
            loader.name = str(path)
            root = loader.get_single_node()
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(error, content) from None
        except yaml.reader.ReaderError as error:
            raise InputError(
                f"{path} is not UTF-8 text (at byte {error.position}); save it as UTF-8"
            ) from None
        except RecursionError:
            raise InputError(f"{path} has more than {MAX_DEPTH} levels") from None
        if not isinstance(root, MappingNode):
            raise InputError(f"{path} should be YAML with keys and values, such as 'datasets: ...'")
        _check(root)
        return cls(root)

    def node(self, key: str) -> Node | None:
        return next((value for name, value in self.root.value if name.value == key), None)

    def over(self, base: Document) -> Document:
        """This document, with the top-level keys that only `base` has."""
        inherited = [pair for pair in base.root.value if self.node(pair[0].value) is None]
        return self._with(self.root.value + inherited)

    def replacing(self, key: str, node: Node | None) -> Document:
        pairs = [(name, node if name.value == key else old) for name, old in self.root.value]
        return self._with([pair for pair in pairs if pair[1] is not None])

    def _with(self, pairs: list[Any]) -> Document:
        return Document(MappingNode(self.root.tag, pairs, self.root.start_mark))

    def values(self) -> dict[str, Any]:
        try:
            return _Loader("").construct_document(self.root)
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(error) from None

    def _mark(self, place: Place) -> Any:
        node: Node = self.root
        mark = node.start_mark
        for step in place:
            if isinstance(node, SequenceNode) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                mark = node.start_mark
            elif isinstance(node, MappingNode):
                for key, value in node.value:
                    if key.value == str(step):
                        node, mark = value, key.start_mark
        return mark

    def locate(self, place: Place) -> str:
        """The start of an error message about the setting at `place`."""
        return _at(self._mark(place))

    def beside(self, place: Place, name: str) -> Path:
        """The file that the setting at `place` names, relative to the file in which it stands."""
        return Path(self._mark(place).name).parent / Path(name).expanduser()


def keep_digits(node: Node) -> None:
    """Read the decimals under `node` as text, since 0.060 says more than 0.06."""
    if node.tag == _TAG + "float":
        node.tag = _TAG + "str"
    for child in _children(node):
        keep_digits(child)


def parse_value(text: str) -> Any:
    """A value from the command line, read as it would be in a config. 1,2 is a list."""
    listed = f"[{text}]" if "," in text and not text.startswith("[") else text
    try:
        node = yaml.compose(listed, _Loader)
        if node is not None:
            _check(node)
        return yaml.load(listed, _Loader)
    except yaml.YAMLError, RecursionError:
        raise InputError(f"cannot read the value {text!r:.60}") from None
