"""YAML text to and from trees of plain values, on libyaml's events and with no constructor.

`parse` keeps every scalar as a string and every line number. `load` and `dump` are for
JSON-like data.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import yaml

from ..model import Code, DataError, Diagnostic, Place
from .reading import TOO_LARGE

MAX_DEPTH = 64
MAX_ALIASED_NODES = 2_000_000
WIDTH = 100

SYNTAX = Code(
    "yaml-syntax",
    "error",
    "The text is not YAML, or uses tags or several documents.",
    "Indent with spaces, and quote text that holds ': ' or ' #' or starts with punctuation.",
)
REPEATED_KEY = Code(
    "yaml-repeated-key",
    "error",
    "One mapping gives the same key, character or taxon twice. The first was read.",
    "Merge the two entries, or rename one.",
)


class Map(dict[str, Any]):
    """A mapping, with the line of each key in order."""

    __slots__ = ("lines",)
    lines: list[int]


class Seq(list[Any]):
    """A sequence, with the line of each item."""

    __slots__ = ("lines",)
    lines: list[int]


Node = str | Map | Seq


class Raw(str):
    """YAML that is written as it stands."""

    __slots__ = ()


_MERGE = object()
_ESCAPED_TAG = "!escaped"
"""For lone surrogates, which YAML has no way to write."""
_STRING_TAGS = (None, "!", "tag:yaml.org,2002:str")
_COLLECTION_TAGS = (None, "!", "tag:yaml.org,2002:map", "tag:yaml.org,2002:seq")
_HINTS = {
    "\t": "There is a tab here; use spaces",
    "\xa0": "There is a no-break space here; use ordinary spaces",
    "```": "Remove the Markdown fence (```)",
}


class _PlainScalars(dict[str, Any]):
    """Resolves each distinct unquoted scalar once, and shares the result."""

    def __init__(self, resolve: Callable[[str], Any]) -> None:
        super().__init__({"<<": _MERGE})
        self._resolve = resolve

    def __missing__(self, text: str) -> Any:
        value = self[text] = self._resolve(text)
        return value


class _Composer:
    """Builds the tree without recursion: libyaml's own composer overflows the C stack."""

    def __init__(self, file: str, resolve: Callable[[str], Any]) -> None:
        self.file = file
        self.problems: list[Diagnostic] = []
        self._scalars = _PlainScalars(resolve)
        self._anchors: dict[str, Any] = {}
        self._aliased = 0

    def _refuse(self, code: Code, message: str, line: int) -> DataError:
        return DataError([*self.problems, code(message, Place(self.file, line))])

    def compose(self, text: str) -> Any:
        next_event = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text).get_event
        scalar_event, scalars, may_merge = yaml.ScalarEvent, self._scalars, "<<" in text
        items: list[Any] = []
        lines: list[int] = []
        stack: list[tuple[list[Any], list[int], str | None]] = []
        while event := next_event():
            kind = type(event)
            if kind is scalar_event:
                lines.append(event.start_mark.line + 1)
                items.append(scalars[event.value] if event.implicit[0] else self._quoted(event))
                if event.anchor:
                    self._anchors[event.anchor] = items[-1]
            elif kind is yaml.SequenceStartEvent or kind is yaml.MappingStartEvent:
                lines.append(event.start_mark.line + 1)
                stack.append((items, lines, event.anchor))
                if len(stack) > MAX_DEPTH:
                    raise self.too_deep(lines[-1])
                if event.tag not in _COLLECTION_TAGS:
                    raise self._bad_tag(event)
                items, lines = [], []
            elif kind is yaml.SequenceEndEvent or kind is yaml.MappingEndEvent:
                node: Seq | Map
                if may_merge:
                    keyed = kind is yaml.MappingEndEvent
                    items = [
                        "<<" if item is _MERGE and (i % 2 or not keyed) else item
                        for i, item in enumerate(items)
                    ]
                if kind is yaml.SequenceEndEvent:
                    node = Seq(items)
                    node.lines = lines
                else:
                    node = self._mapping(items[::2], items[1::2], lines[::2])
                items, lines, anchor = stack.pop()
                items.append(node)
                if anchor:
                    self._anchors[anchor] = node
            elif kind is yaml.AliasEvent:
                lines.append(event.start_mark.line + 1)
                items.append(self._alias(event.anchor, len(stack), lines[-1]))
            elif kind is yaml.DocumentStartEvent and items:
                message = 'A second document starts here. Remove the "---".'
                raise self._refuse(SYNTAX, message, event.start_mark.line + 1)
        return "<<" if items == [_MERGE] else items[0] if items else scalars[""]

    def too_deep(self, line: int) -> DataError:
        return self._refuse(TOO_LARGE, f"Nesting passes the limit of {MAX_DEPTH} levels.", line)

    def _bad_tag(self, event: Any) -> DataError:
        message = f'The tag "{event.tag}" is not read. Put text that starts with "!" in quotes.'
        return self._refuse(SYNTAX, message, event.start_mark.line + 1)

    def _quoted(self, event: Any) -> Any:
        if event.tag in _STRING_TAGS:
            return event.value
        if event.tag == _ESCAPED_TAG:
            return re.sub(r"%([0-9A-F]{4})", lambda found: chr(int(found[1], 16)), event.value)
        raise self._bad_tag(event)

    def _alias(self, anchor: str, depth: int, line: int) -> Any:
        if anchor not in self._anchors:
            raise self._refuse(SYNTAX, f'No complete "&{anchor}" comes before "*{anchor}".', line)
        level = [self._anchors[anchor]]
        while level:
            self._aliased += len(level)
            if self._aliased > MAX_ALIASED_NODES:
                message = f"Aliases repeat more than the limit of {MAX_ALIASED_NODES:,} values."
                raise self._refuse(TOO_LARGE, message, line)
            if depth > MAX_DEPTH:
                raise self.too_deep(line)
            depth += 1
            nested = (n.values() if type(n) is Map else n for n in level if type(n) in (Map, Seq))
            level = [child for children in nested for child in children]
        return self._anchors[anchor]

    def _mapping(self, keys: list[Any], values: list[Any], lines: list[int]) -> Map:
        try:
            node = Map(zip(keys, values, strict=True))
        except TypeError:
            line = next(n for k, n in zip(keys, lines, strict=True) if type(k) in (Map, Seq))
            message = "A key must be text. Put it in quotes if it starts with a bracket."
            raise self._refuse(SYNTAX, message, line) from None
        node.lines = lines
        if len(node) == len(keys) and _MERGE not in node:
            return node
        first: dict[Any, tuple[Any, int]] = {}
        for key, value, line in zip(keys, values, lines, strict=True):
            if key in first:
                shown = "<<" if key is _MERGE else key
                message = f'"{shown}" is given twice: here and on line {first[key][1]}.'
                self.problems.append(REPEATED_KEY(message, Place(self.file, line)))
            else:
                first[key] = (value, line)
        merged, line = first.pop(_MERGE, (Seq(), 0))
        for source in merged if type(merged) is Seq else [merged]:
            if type(source) is not Map:
                raise self._refuse(SYNTAX, '"<<" merges mappings only.', line)
            for (key, value), source_line in zip(source.items(), source.lines, strict=True):
                first.setdefault(key, (value, source_line))
        node = Map((key, value) for key, (value, _) in first.items())
        node.lines = [line for _, line in first.values()]
        return node


def _compose(text: str, file: str, resolve: Callable[[str], Any]) -> tuple[Any, list[Diagnostic]]:
    composer = _Composer(file, resolve)
    try:
        return composer.compose(text), composer.problems
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and may get there first
            raise composer.too_deep(line) from None
        message = f"This is not YAML: {error.problem}"
        if error.context and error.context_mark:
            message += f" ({error.context} from line {error.context_mark.line + 1})"
        near = "".join(text.split("\n")[max(line - 2, 0) : line])
        message += next((f". {hint}" for mark, hint in _HINTS.items() if mark in near), "")
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        message = f"This is not YAML: {error.reason} (U+{error.character:04X})"
    raise DataError([*composer.problems, SYNTAX(f"{message}.", Place(file, line))])


def parse(text: str, file: str) -> tuple[Node, list[Diagnostic]]:
    """The tree, and any repeated keys. Raises DataError if there is no tree to be had."""
    return _compose(text, file, str)


_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,4000}")
_FLOAT = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def _resolve(text: str) -> Any:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    if text in (".inf", "-.inf", ".nan"):
        return float(text.replace(".", ""))
    return float(text) if _FLOAT.fullmatch(text) else text


def _without_lines(node: Any) -> Any:
    if type(node) is Map:
        return {k: _without_lines(v) for k, v in node.items()}
    return [_without_lines(item) for item in node] if type(node) is Seq else node


def load(text: str, file: str) -> Any:
    """JSON-like values. Raises DataError, with the line."""
    tree, problems = _compose(text, file, _resolve)
    if problems:
        raise DataError(problems)
    return _without_lines(tree)


_UNPRINTABLE = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_NEEDS_ESCAPES = re.compile(rf"[\n{_UNPRINTABLE}]")
_TO_ESCAPE = re.compile(rf'["\\\n{_UNPRINTABLE}]')
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NOT_PLAIN_START = re.compile(r"""[\s?:,\[\]{}#&*!|>'"%@`]|-(?![\d.])|\.\.\.""")
_NOT_PLAIN_IN_FLOW = re.compile(r"[,\[\]{}?:]")
_NOT_LITERAL = re.compile(rf"\A\s|\s\n\Z|[^\S\n]\n|[^\S\n]\Z|[{_UNPRINTABLE}]")
# What a YAML 1.1 or 1.2 parser would take for something other than a string.
_OTHER_TYPE = re.compile(
    r"|~|=|<<|null|true|false|yes|no|on|off|[-+]?\.(inf|nan)|[-+]?0[xob][\da-f_]+"
    r"|[-+]?[\d.][\d_.:]*(e[-+]?\d+)?|\d{4}-\d\d?-\d\d?([t ].*)?",
    re.IGNORECASE,
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_MAX_SIMPLE_KEY = 250


@lru_cache(maxsize=1 << 14)
def _string(text: str, in_flow: bool) -> str:
    if text.isprintable() or not _NEEDS_ESCAPES.search(text):
        if not (
            _NOT_PLAIN_START.match(text)
            or ": " in text
            or " #" in text
            or text[-1:].isspace()
            or text.endswith(":")
            or _OTHER_TYPE.fullmatch(text)
            or (in_flow and _NOT_PLAIN_IN_FLOW.search(text))
        ):
            return text
        if '"' in text or "\\" in text:
            return "'" + text.replace("'", "''") + "'"
    elif _SURROGATE.search(text):
        coded = re.sub(r"[%\ud800-\udfff]", lambda found: f"%{ord(found[0]):04X}", text)
        return f"{_ESCAPED_TAG} {_double_quoted(coded)}"
    return _double_quoted(text)


def _double_quoted(text: str) -> str:
    return '"' + _TO_ESCAPE.sub(lambda c: _ESCAPES.get(c[0], f"\\u{ord(c[0]):04X}"), text) + '"'


def inline(value: Any, in_flow: bool = False) -> str:
    """Any value on one line."""
    if isinstance(value, str):
        return value if type(value) is Raw else _string(value, in_flow)
    if isinstance(value, dict):
        return "{" + ", ".join([_flow_entry(key, item) for key, item in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join([inline(item, True) for item in value]) + "]"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, float):
        digits = repr(value).replace("inf", ".inf").replace("nan", ".nan")
        return digits if "." in digits else digits.replace("e", ".0e")
    if isinstance(value, int):
        return str(value)
    raise TypeError(f"YAML cannot hold a {type(value).__name__}.")


def _flow_entry(key: Any, value: Any) -> str:
    text = inline(key, True)
    return f"{'? ' if len(text) > _MAX_SIMPLE_KEY else ''}{text}: {inline(value, True)}"


class Block(dict[str, Any]):
    """A mapping that is written one entry a line, however short it is."""


def _room_left(value: Any, room: int) -> int:
    """Roughly, and giving up as soon as there is none."""
    if isinstance(value, str):
        return -1 if "\n" in value else room - len(value) - 2
    if not isinstance(value, dict | list | tuple):
        return room - 6
    if type(value) is Block and value:
        return -1
    room -= 2
    for item in (*value, *value.values()) if isinstance(value, dict) else value:
        room = _room_left(item, room)
        if room < 0:
            break
    return room


def _emit(head: str, value: Any, indent: str, out: list[str]) -> None:
    """Add `head`, which ends in a colon or a dash, and the value, whose lines get `indent`."""
    if isinstance(value, dict | list | tuple):
        if value and _room_left(value, WIDTH - len(head)) < 0:
            if head[-1] == "-":
                first = len(out)
                _emit_entries(value, indent, out)
                out[first] = f"{head} {out[first][len(indent) :]}"
            else:
                out.append(head)
                _emit_entries(value, indent, out)
            return
    elif type(value) is str and "\n" in value and not _NOT_LITERAL.search(value):
        out.append(f"{head} |" if value[-1] == "\n" else f"{head} |-")
        out.extend(line and indent + line for line in value.removesuffix("\n").split("\n"))
        return
    out.append(f"{head} {inline(value)}")


def _emit_entries(collection: Any, indent: str, out: list[str]) -> None:
    deeper = indent + "  "
    if not isinstance(collection, dict):
        for item in collection:
            _emit(f"{indent}-", item, deeper, out)
        return
    for key, value in collection.items():
        text = _string(key, False) if type(key) is str else inline(key)
        if len(text) > _MAX_SIMPLE_KEY:
            text = f"? {text}\n{indent}"
        if type(value) is Raw:
            out.append(f"{indent}{text}: {value}")
        else:
            _emit(f"{indent}{text}:", value, deeper, out)


def dump(value: Any) -> str:
    """YAML that `load` reads back exactly. What fits on a line is written on one."""
    if not (value and isinstance(value, dict | list | tuple)):
        return inline(value) + "\n"
    out: list[str] = []
    _emit_entries(value, "", out)
    return "\n".join(out) + "\n"
