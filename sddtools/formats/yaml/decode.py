"""Nodes to types of the model, guided by the types themselves. Every problem is reported."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from types import NoneType
from typing import Any, TypeVar, cast

from ...files.yamltext import Map, Node, Seq
from ...model import Code, Diagnostic, Media, Place, Text, Wording
from ...model.base import defaults_of
from ...model.text import caption, slug
from . import codes
from .syntax import BOOLEANS, ID_FROM_LABEL, LANGUAGE, NUMBER, OWN_LANGUAGE, fields_of, form_of

T = TypeVar("T")
Readers = Mapping[str, Callable[[Node], Any]]
"""Functions that read certain keys, in place of the reading that their type implies."""

_NUMBER = re.compile(NUMBER)
_INTEGER = re.compile(r"[-+]?[0-9]{1,4000}")
_NOTHING = ("", "~", "null")
_INFINITIES = {".inf": float("inf"), "-.inf": float("-inf")}


class Unreadable(Exception):
    """A node cannot be read. Whoever knows its line reports it; with no code, that is done."""

    def __init__(self, message: str = "", code: Code | None = codes.BAD_VALUE) -> None:
        super().__init__(message)
        self.message = message
        self.code = code


def expected(what: str, node: Node) -> Unreadable:
    if isinstance(node, str):
        found = f'"{node}"' if node else "nothing"
    else:
        found = "a list" if isinstance(node, Seq) else "a mapping"
    return Unreadable(f"Expected {what}, but found {found}.")


def suggestion(word: str, choices: Collection[str]) -> str:
    from rapidfuzz import fuzz, process

    close = process.extractOne(
        word, list(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=65
    )
    if close:
        return f'Did you mean "{close[0]}"?'
    shown = "; ".join(list(choices)[:30]) or "none"
    return f"The choices are: {shown}{'...' if len(choices) > 30 else '.'}"


def string(node: Node) -> str:
    if not isinstance(node, str):
        raise expected("text (in quotes if it has a colon or starts with a bracket)", node)
    return node


def decimal(node: Node) -> Decimal:
    if isinstance(node, str) and _NUMBER.fullmatch(digits := node.strip().replace("−", "-")):
        return Decimal(digits)
    if isinstance(node, str) and node in _INFINITIES:
        return Decimal(_INFINITIES[node])
    raise expected("a number such as 2.5", node)


def mapping(node: Node) -> Map:
    if isinstance(node, Map):
        return node
    if node == "":
        return make_map(())
    raise expected('"key: value" pairs', node)


def make_map(given: Iterable[tuple[str, Node, int]]) -> Map:
    result = Map()
    result.lines = []
    for key, value, line in given:
        result[key] = value
        result.lines.append(line)
    return result


def entries(node: Map) -> Iterator[tuple[str, Node, int]]:
    return zip(node, node.values(), node.lines, strict=True)


def split(node: Map, keys: Collection[str]) -> tuple[Map, Map]:
    """The entries that have these keys, and the rest."""
    return (
        make_map(entry for entry in entries(node) if entry[0] in keys),
        make_map(entry for entry in entries(node) if entry[0] not in keys),
    )


def line_of(node: Map, key: str) -> int:
    return node.lines[list(node).index(key)]


class Decoder:
    """Reads the nodes of one file, and collects what is wrong with them."""

    def __init__(self, file: str, diagnostics: list[Diagnostic]) -> None:
        self.file = file
        self.diagnostics = diagnostics
        self.taxon: str | None = None
        self.character: str | None = None
        self.readers: dict[type, Readers] = {}

    def report(self, problem: Unreadable, line: int, key: str = "") -> None:
        if problem.code:
            where = ", ".join(part for part in (self.taxon, self.character, key) if part)
            message = f"{where}: {problem.message}" if where else problem.message
            place = Place(self.file, line)
            found = problem.code(message, place, taxon=self.taxon, character=self.character)
            self.diagnostics.append(found)

    def attempt(self, read: Callable[[Any], T], node: Node, line: int, key: str = "") -> T | None:
        try:
            return read(node)
        except Unreadable as problem:
            self.report(problem, line, key)
            return None

    def section(self, node: Map, key: str) -> Map:
        """The mapping under a key; empty if there is none."""
        found = self.attempt(mapping, node[key], line_of(node, key), key) if key in node else None
        return found or make_map(())

    def each(self, read: Callable[[Node], T], node: Node) -> tuple[T, ...]:
        """The items of a list that can be read. One item needs no list around it."""
        if not isinstance(node, Seq):
            return () if node == "" else (read(node),)
        items = []
        for item, line in zip(node, node.lines, strict=True):
            try:
                items.append(read(item))
            except Unreadable as problem:
                self.report(problem, line)
        return tuple(items)

    def fields(
        self, cls: type, node: Node, readers: Readers | None = None, also: Collection[str] = ()
    ) -> dict[str, Any]:
        """The fields that can be read, by name. The keys in `also` are left to the caller."""
        known, found = fields_of(cls), {}
        readers = readers or self.readers.get(cls, {})
        for key, value, line in entries(mapping(node)):
            if key in also:
                continue
            try:
                if key in readers:
                    found[known[key].name if key in known else key] = readers[key](value)
                elif key in known:
                    found[known[key].name] = self.value(known[key].type, value)
                else:
                    self.unknown_key(key, value, line, dict.fromkeys([*known, *readers, *also]))
            except Unreadable as problem:
                self.report(problem, line, key)
        return found

    def unknown_key(self, key: str, value: Node, line: int, choices: Collection[str]) -> None:
        advice = suggestion(key, choices)
        if value == "" and ":" in key:
            advice = "Put a space after the colon."
        elif value == "" and not advice.startswith("Did"):
            advice = "Inside { }, text with a comma needs quotes, and decimals take a point."
        self.report(Unreadable(f'Unknown key "{key}". {advice}', codes.UNKNOWN_KEY), line)

    def record(self, cls: type[T], node: Node, readers: Readers | None = None) -> T:
        if cls is Media and isinstance(node, str):
            node = make_map([("source", node, 0)])
        return self.build(cls, mapping(node), self.fields(cls, node, readers))

    def build(self, cls: type[T], node: Map, found: dict[str, Any]) -> T:
        for key, field in fields_of(cast(type, cls)).items():
            if field.required and field.name not in found:
                raise Unreadable(f'"{key}" is missing.', None if key in node else codes.BAD_VALUE)
        if cls in ID_FROM_LABEL and "id" not in found:
            found["id"] = slug(caption(found.get("label", "")), cls.__name__.lower())
        return cls(**found)

    def text(self, node: Node) -> Text:
        if isinstance(node, str):
            return node
        if isinstance(node, Seq):
            return self.each(partial(self.record, Wording), node)
        for language in node:
            if language != OWN_LANGUAGE and not re.fullmatch(LANGUAGE, language):
                raise Unreadable(
                    f'"{language}" is not a language code such as en or pt-BR. '
                    "Text that has a colon needs quotes."
                )
        return tuple(
            Wording(text=string(words), language="" if language == OWN_LANGUAGE else language)
            for language, words in node.items()
        )

    def value(self, kind: Any, node: Node) -> Any:
        match form_of(kind):
            case "text", _:
                return self.text(node)
            case "union", options:
                return self._union(options, node)
            case "record", _:
                return self.record(kind, node)
            case "list", (item, _):
                return self.each(partial(self.value, item), node)
            case "pair", items:
                if not isinstance(node, Seq) or len(node) != len(items):
                    raise expected(f"a list of {len(items)} items", node)
                return tuple(map(self.value, items, node))
            case "mapping", (_, item):
                return {key: self.value(item, inner) for key, inner in mapping(node).items()}
            case "choice", words:
                allowed = {word.casefold(): word for word in words}
                return allowed[choice(node, allowed)]
        return _SCALARS[kind](node)

    def _union(self, options: tuple[Any, ...], node: Node) -> Any:
        if NoneType in options and node in _NOTHING:
            return None
        kinds = [kind for kind in options if kind is not NoneType]
        if len(kinds) == 1:
            return self.value(kinds[0], node)
        key = kinds[0].TAG
        tagged = {defaults_of(kind)[key]: kind for kind in kinds}
        tag, rest = split(mapping(node), [key])
        if key not in tag:
            raise Unreadable(f'"{key}" is missing. It is one of: {", ".join(tagged)}.')
        return self.record(tagged[choice(tag[key], tagged)], rest)


def choice(node: Node, choices: Collection[str]) -> str:
    word = string(node).casefold()
    if word not in choices:
        raise Unreadable(f'"{node}" is not allowed. {suggestion(word, [c for c in choices if c])}')
    return word


def _integer(node: Node) -> int:
    if not _INTEGER.fullmatch(str(node)):
        raise expected("a whole number", node)
    return int(str(node))


def _boolean(node: Node) -> bool:
    if str(node).lower() not in BOOLEANS:
        raise expected("true or false", node)
    return BOOLEANS[str(node).lower()]


_SCALARS = {str: string, Decimal: decimal, float: decimal, int: _integer, bool: _boolean}
