"""Ids for the file: each object's own where that is valid and free, otherwise one like it."""

import re
from collections import defaultdict, deque
from functools import cache

from lxml import etree

from ...files.xmltext import FORBIDDEN
from ...model.text import unused

_ASCII_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


@cache
def _name_schema() -> etree.XMLSchema:
    return etree.XMLSchema(
        etree.fromstring(
            '<schema xmlns="http://www.w3.org/2001/XMLSchema">'
            '<element name="id" type="NCName"/></schema>'
        )
    )


def is_valid(identifier: str) -> bool:
    if identifier.isascii():
        return bool(_ASCII_NAME.fullmatch(identifier))
    if FORBIDDEN.search(identifier) or identifier != identifier.strip():
        return False
    # XML Schema has its own, older list of letters.
    element = etree.Element("id")
    element.text = identifier
    return _name_schema().validate(element)


class FileIds:
    def __init__(self) -> None:
        self.taken: set[str] = set()
        self.wanted: set[str] = set()
        """Ids that objects have, which no made-up one may take from them."""

    def __contains__(self, identifier: object) -> bool:
        return identifier in self.taken or identifier in self.wanted

    def claim(self, identifier: str) -> str:
        if identifier in self.taken or not is_valid(identifier):
            return self.fresh(identifier)
        self.taken.add(identifier)
        return identifier

    def fresh(self, stem: str) -> str:
        if not is_valid(stem):
            stem = re.sub(r"[^A-Za-z0-9_.-]+", "_", stem)
            stem = stem if stem[:1].isalpha() else f"id{stem}"
        identifier = unused(stem, self)
        self.taken.add(identifier)
        return identifier


class Ids:
    """The ids of one data set's objects, by kind and by the id that they have in the model."""

    def __init__(self, file: FileIds) -> None:
        self.file = file
        self._refs: dict[str, dict[str, str]] = defaultdict(dict)
        self._unwritten: dict[tuple[str, str], deque[str]] = defaultdict(deque)

    def claim(self, kind: str, identifier: str, required: bool = False) -> str:
        written = self.file.claim(identifier) if identifier or required else ""
        self.alias(kind, identifier, written)
        self._unwritten[kind, identifier].append(written)
        return written

    def invent(self, kind: str, stem: str) -> str:
        """The id of an object that the writer makes up."""
        written = self.file.fresh(stem)
        self.alias(kind, written, written)
        self._unwritten[kind, written].append(written)
        return written

    def alias(self, kind: str, identifier: str, written: str) -> None:
        if written:
            self._refs[kind].setdefault(identifier, written)

    def define(self, kind: str, identifier: str) -> str:
        """The id for an object's own element. Twins get theirs in the order they claimed."""
        return self._unwritten[kind, identifier].popleft()

    def known(self, kind: str, identifier: str) -> str:
        return self._refs[kind].get(identifier, "")

    def ref(self, kind: str, identifier: str) -> str:
        """A dangling reference is written as it is; the schema decides whether it may stay."""
        if not identifier or (found := self.known(kind, identifier)):
            return found if identifier else ""
        # These kinds are borrowed when read, so one must not meet another data set's by chance.
        if kind in ("Character", "TaxonName", "DescriptiveConcept") and identifier in self.file:
            return ""
        return identifier if is_valid(identifier) else ""

    def state(self, character: str, state: str) -> str:
        """Empty if the data set has no such state, under this character or another."""
        return self.known(f"states of {character}", state) or self.known("StateDefinition", state)
