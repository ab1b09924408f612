"""A whole data set."""

from collections.abc import Sequence
from unicodedata import normalize

from .base import Record
from .characters import Character, CharacterTree, Concept, Modifier
from .diagnostics import UsageError
from .entity import NO_SCOPE, Entity, Media, Scope
from .keys import StoredKey
from .taxa import Description, Hierarchy, Taxon, TaxonName
from .text import plain


class DirectiveEntry(Record):
    """Characters that a directive lists together, and any value it gives them."""

    characters: tuple[str, ...]
    value: str = ""


class Directive(Record):
    """A DELTA directive that is kept to be written back."""

    name: str
    data: str = ""
    entries: tuple[DirectiveEntry, ...] = ()
    """Replaces `data` where that lists characters, so that it follows them when they move."""
    file: str = "specs"
    after: str = ""
    """The data directive that it follows in that file."""
    numbering: str = ""
    """Where `data` may hold character or item numbers, a digest of the order they assume."""


class Dataset(Entity):
    """The union of what DELTA, SDD and our YAML can say. `label` is the title."""

    language: str = ""
    characters: tuple[Character, ...] = ()
    taxa: tuple[Taxon, ...] = ()
    concepts: tuple[Concept, ...] = ()
    trees: tuple[CharacterTree, ...] = ()
    names: tuple[TaxonName, ...] = ()
    hierarchies: tuple[Hierarchy, ...] = ()
    descriptions: tuple[Description, ...] = ()
    keys: tuple[StoredKey, ...] = ()
    scope: Scope = NO_SCOPE
    vouchers: tuple[Entity, ...] = ()
    """Specimens in collections, which scopes refer to."""
    agents: tuple[Entity, ...] = ()
    publications: tuple[Entity, ...] = ()
    areas: tuple[Entity, ...] = ()
    audiences: tuple[Entity, ...] = ()
    spare_media: tuple[Media, ...] = ()
    """Media that nothing in the model holds; uninterpreted XML may refer to them."""
    file_xml: tuple[str, ...] = ()
    """Contacts and extensions of the SDD file that this data set opens."""
    directives: tuple[Directive, ...] = ()

    def modifiers(self) -> dict[str, Modifier]:
        return {m.id: m for concept in self.concepts for m in concept.modifiers}

    def character(self, reference: str | int) -> Character:
        return self.characters[find(self.characters, reference, "character")]

    def taxon(self, reference: str | int) -> Taxon:
        return self.taxa[find(self.taxa, reference, "taxon")]


class Finder:
    """Looks entities up as users name them: by id, by label, or by number from 1."""

    def __init__(self, entities: Sequence[Entity], kind: str) -> None:
        self._entities = entities
        self._kind = kind
        self._ids = {entity.id: index for index, entity in enumerate(entities)}
        self._labels: list[dict[str, list[int]]] = []

    def _by_label(self, words: str) -> list[int]:
        if not self._labels:
            exact: dict[str, list[int]] = {}
            loose: dict[str, list[int]] = {}
            for index, entity in enumerate(self._entities):
                exact.setdefault(entity.name, []).append(index)
                forms = (entity.name, plain(entity.label), plain(entity.label, "bare"), entity.id)
                for form in {_fold(form) for form in forms if form}:
                    loose.setdefault(form, []).append(index)
            self._labels = [exact, loose]
        return self._labels[0].get(words) or self._labels[1].get(_fold(words), [])

    def get(self, reference: str | int) -> int | None:
        """The position from 0. An int is always a number; a string is one as a last resort."""
        words = str(reference).strip()
        if isinstance(reference, str):
            if words in self._ids:
                return self._ids[words]
            matches = self._by_label(words)
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = ", ".join(str(index + 1) for index in matches)
                raise UsageError(f'"{words}" names more than one {self._kind}: numbers {numbers}.')
        is_number = words.isdecimal() and len(words) < 10 and 1 <= int(words) <= len(self._entities)
        return int(words) - 1 if is_number else None

    def __call__(self, reference: str | int) -> int:
        position = self.get(reference)
        if position is None:
            words = str(reference).strip()
            raise UsageError(f'There is no {self._kind} "{words}". {self._advice(words)}')
        return position

    def _advice(self, words: str) -> str:
        from rapidfuzz import process

        names = [entity.name for entity in self._entities]
        close = process.extractOne(words, names, processor=_fold, score_cutoff=70)
        if close and not words.isdecimal():
            return f'Did you mean "{close[0]}"?'
        if len(names) <= 8:
            return f"The choices are: {'; '.join(names) or 'none'}."
        return f"Give a label, an id, or a number from 1 to {len(names)}."


def _fold(words: str) -> str:
    return " ".join(normalize("NFC", words).replace("_", " ").casefold().split())


def find(entities: Sequence[Entity], reference: str | int, kind: str) -> int:
    return Finder(entities, kind)(reference)
