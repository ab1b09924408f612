"""Some documents, read together so that their descriptions teach each other."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..files import yamltext
from ..files.reading import read_text
from ..model import DataError, Diagnostic, Finder, Place, Taxon
from ..model.finding import Ambiguous
from ..model.names import parse_name, without_authority
from ..model.text import escape
from ..tables.glossary import Glossary, glossary, own_document
from . import codes
from .columns import Column, Columns
from .grammar.abbreviations import Abbreviations, definitions
from .grammar.describing import Description
from .grammar.lexicon import Lexicon
from .grammar.statements import Statement
from .grammar.tokens import phrases_of
from .headings import is_family
from .keys import PrintedKey, is_unconditional, split_keys
from .lines import unreadable
from .sections import says_anything
from .sources import open_document
from .treatments import Treatment, stated_unit, treatments_of

_SECTIONS = {
    "states": dict,
    "parts": dict,
    "series": list,
    "alike": list,
    "positions": str,
    "kinds": str,
    "degrees": str,
    "abbreviations": dict,
}


def _is_section(name: str, section: object) -> bool:
    if name not in _SECTIONS or not isinstance(section, _SECTIONS[name]):
        return False
    if isinstance(section, dict):
        section = list(section.values())
    return not isinstance(section, list) or all(isinstance(one, str) for one in section)


def _extended(path: Path, encoding: str | None) -> Glossary:
    document: Any = yamltext.load(read_text(path, encoding), str(path))
    sections = dict(document) if isinstance(document, dict) else {"": None}
    fault = "" if sections.pop("sddtools-glossary", 1) == 1 else "This release reads version 1."
    for name, section in sections.items():
        if not _is_section(name, section):
            fault = (
                f'"{name}" is no section, or is not words with commas between. The sections are: '
                f"{', '.join(_SECTIONS)}."
            )
    if fault:
        raise DataError([codes.GLOSSARY(fault, Place(str(path)))])
    return Glossary(own_document(), sections)


class Corpus:
    def __init__(
        self, paths: Sequence[Path], encoding: str | None = None, own_glossary: Path | None = None
    ) -> None:
        words = _extended(own_glossary, encoding) if own_glossary else glossary()
        self.treatments: list[Treatment] = []
        self.keys: list[PrintedKey] = []
        self.diagnostics: list[Diagnostic] = []
        self.title = ""
        methods: list[tuple[str, Abbreviations]] = []
        self._of_keys: dict[str, tuple[str, Abbreviations]] = {}
        """By file: the unit and the abbreviations of its leads."""
        for path in paths:
            document = open_document(path, encoding)
            keys, lines = split_keys(document)
            found = list(treatments_of(document, lines, words))
            if not (keys or any(one.description.text for one in found)):
                raise unreadable(path, "No description and no key was found.")
            for one in (one for one in found if " " in one.name):
                if not says_anything(one.description.text, words):
                    self._describe_by_leads(one, keys)
            described = [one for one in found if one.description.text]
            self.treatments += described
            self.keys += keys
            self.title = self.title or document.title
            whole = "\n".join(line.text for line in document.lines)
            unit, defined = stated_unit(document), definitions(whole)
            methods += (
                (unit, Abbreviations(one.description.text, defined, words)) for one in described
            )
            if keys:
                self._of_keys[document.file] = unit, Abbreviations(whole, defined, words)
        phrases = [phrases_of(one.description.text) for one in self.treatments]
        self.lexicon = Lexicon(words, phrases)
        self.descriptions = [
            Description(one.description.text, own, self.lexicon, *stated)
            for one, own, stated in zip(self.treatments, phrases, methods, strict=True)
        ]
        self.columns = Columns(self.descriptions, self.lexicon)

    def read_lead(self, key: PrintedKey, text: str) -> list[Statement]:
        methods = self._of_keys[key.document.file]
        return Description(text, phrases_of(text), self.lexicon, *methods).statements

    def _describe_by_leads(self, treatment: Treatment, keys: list[PrintedKey]) -> None:
        name, message = treatment.name, f"{treatment.name} has no description."
        finder = Finder([Taxon(label=escape(name))], "taxon")
        for key in keys:
            ends = [x for x in key.leads if x.name and finder.named(plain_name(x.name)) is not None]
            for lead in key.path_to(ends[0]) if len(ends) == 1 else ():
                if is_unconditional(lead.text):
                    treatment.description.add(lead.text.rstrip("."), lead.number, ". ")
                    message = f"{name} has no description. Its scores are what its leads say."
        self.diagnostics.append(codes.NO_DESCRIPTION(message, treatment.beginning(), taxon=name))

    @cached_property
    def described(self) -> dict[str, list[int]]:
        """The positions of each name's descriptions."""
        found: dict[str, list[int]] = {}
        for index, treatment in enumerate(self.treatments):
            found.setdefault(treatment.name, []).append(index)
        return found

    @cached_property
    def groups(self) -> set[str]:
        """The taxa that have described ones below them, to which a key goes on."""
        above = {group for name in self.described for group in groups_of(name)}
        families = filter(is_family, self.described) if above else ()
        return above.union(families)

    @cached_property
    def rows(self) -> list[str]:
        return list(self.described)

    def beginning(self, name: str) -> Place:
        """Of its first treatment."""
        return self.treatments[self.described[name][0]].beginning()

    def said(self, name: str, column: Column) -> tuple[str, list[tuple[int, Statement]]]:
        """By its own description, or else by that of its species or genus; and whose that is."""
        for owner in (name, *groups_of(name)):
            own = self.described.get(owner, ())
            found = [(index, one) for index in own for one in column.statements.get(index, ())]
            # What a genus is said to have in prose is often true of only some species.
            if found := [(index, one) for index, one in found if owner == name or not one.is_prose]:
                return owner, _without_rough_bounds(found)
        return name, []

    @cached_property
    def _finder(self) -> Finder:
        return Finder([Taxon(label=escape(name)) for name in self.rows], "taxon")

    def row_named(self, printed: str) -> str:
        """The taxon that a lead ends in, if it is described."""
        try:
            found = self._finder.named(plain_name(printed))
        except Ambiguous:
            found = None
        return "" if found is None else self._finder.entities[found].name


def plain_name(printed: str) -> str:
    """Without its author, or the words that say it is new."""
    name = parse_name(printed)
    return without_authority(printed[: name.italic[-1][1]]) if name and name.species else printed


def groups_of(name: str) -> list[str]:
    """Its species, if it is below one, and its genus."""
    words = name.split()
    length = 3 if words[1:2] == ["×"] else 2
    return [
        " ".join(words[:count])
        for count in (length, 1)
        if len(words) > count and not words[count - 1].endswith(".")
    ]


def _without_rough_bounds(found: list[tuple[int, Statement]]) -> list[tuple[int, Statement]]:
    """ "less than 15 cm high" adds nothing to "3-8 cm high" beside it."""
    exact = [(at, one) for at, one in found if one.is_hedged or " than " not in one.text]
    return exact if any(not one.is_hedged for _, one in exact) else found
