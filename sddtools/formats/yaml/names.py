"""What the names in a file refer to, and the best name to write for an id."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from ...files.yamltext import Node
from ...model import Character, Entity, Finder, UsageError, Value
from ...model.text import caption, main, plain
from . import codes
from .decode import Unreadable, string, suggestion
from .syntax import BY_ID


class Roster:
    """Characters or taxa: by their key in this file, or else as users name them anywhere."""

    def __init__(
        self, entities: Sequence[Entity], kind: str, keys: Mapping[str, int], by_number: bool
    ) -> None:
        self._entities = entities
        self._kind = kind
        self._by_number = by_number
        self._finder = Finder(entities, kind)
        self._found: dict[str, int | str] = dict(keys)
        self.positions = {entity.id: index for index, entity in enumerate(entities)}

    def position(self, name: str) -> int:
        if name not in self._found:
            self._found[name] = self._search(name)
        found = self._found[name]
        if isinstance(found, str):
            raise Unreadable(found, codes.UNKNOWN_NAME)
        return found

    def _search(self, name: str) -> int | str:
        try:
            if name.startswith(BY_ID):
                return self.positions[name.removeprefix(BY_ID)]
            position = self._finder(name)
        except KeyError:
            return f'No {self._kind} has "{name}".'
        except UsageError as error:
            return str(error)
        entity = self._entities[position]
        if name.isdecimal() and not self._by_number and name not in (entity.id, entity.name):
            return f'There is no {self._kind} "{name}". Only an overlay refers to them by number.'
        return position

    def id(self, node: Node) -> str:
        name = string(node)
        if name.startswith(BY_ID) and name not in self._found:
            return name.removeprefix(BY_ID)
        return self._entities[self.position(name)].id


def _loose(words: str) -> str:
    return " ".join(words.casefold().split())


class Terms:
    """States or modifiers. Never by number: where states are counts, 3 is not the third."""

    def __init__(self, entities: Sequence[Entity], kind: str) -> None:
        self._entities = entities
        self._kind = kind
        self._names: dict[str, str] = {}

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        """For each id, its names from the most to the least readable."""
        return {e.id: [plain(e.label), caption(e.label), e.id] for e in self._entities}

    @cached_property
    def _exact(self) -> dict[str, list[str]]:
        result: dict[str, list[str]] = {}
        # Later passes win, so that "red" beside "red <dark>" names the first.
        for place in (2, 0, 1):
            tier: dict[str, list[str]] = {}
            for identity, forms in self._forms.items():
                tier.setdefault(forms[place], []).append(identity)
            result |= tier
        result.pop("", None)
        return result

    @cached_property
    def _inexact(self) -> dict[str, list[str]]:
        result: dict[str, list[str]] = {}
        for entity in self._entities:
            others = () if isinstance(entity.label, str) else [plain(w.text) for w in entity.label]
            for form in {*map(_loose, [*self._forms[entity.id], main(entity.label), *others])}:
                result.setdefault(form, []).append(entity.id)
        result.pop("", None)
        return result

    @cached_property
    def _lengths(self) -> dict[str, set[int]]:
        """By their first word, how many words the names have."""
        result: dict[str, set[int]] = {}
        for name in self._inexact:
            result.setdefault(name.partition(" ")[0], set()).add(name.count(" ") + 1)
        return result

    @cached_property
    def longest(self) -> int:
        """How many words the longest name has."""
        return max(map(max, self._lengths.values()), default=0)

    def at_start(self, words: str) -> Iterator[tuple[str, str]]:
        """The id of each term that the words start with, and the words that follow it."""
        for count in self._lengths.get(words.partition(" ")[0].casefold(), ()):
            *name, rest = words.split(" ", count)
            if len(name) == count:
                yield from ((identity, rest) for identity in self.matches(" ".join(name)))

    def matches(self, name: str) -> list[str]:
        return self._exact.get(name) or self._inexact.get(_loose(name), [])

    def id(self, node: Node) -> str:
        name = string(node)
        if name.startswith(BY_ID):
            return name.removeprefix(BY_ID)
        found = self.matches(name)
        if len(found) != 1:
            raise self.refusal(name)
        return found[0]

    def refusal(self, name: str, also: Sequence[str] = ()) -> Unreadable:
        if found := self.matches(name):
            message = f'"{name}" names more than one {self._kind}. Use an id: {", ".join(found)}.'
        else:
            advice = suggestion(name, [*map(self.name, self._forms), *also])
            message = f'There is no {self._kind} "{name}". {advice}'
        return Unreadable(message, codes.UNKNOWN_NAME)

    def name(self, identity: str) -> str:
        """A name that `id` turns back into this id."""
        if identity not in self._names:
            usable = (
                form
                for form in self._forms.get(identity, ())
                if self._exact.get(form) == [identity] and not form.startswith(BY_ID)
            )
            self._names[identity] = next(usable, BY_ID + identity)
        return self._names[identity]


Marks = Callable[[], set[str]]
"""Gives the decimal marks that the file's numeric cells show."""


class Column:
    """What the cells of one character may say. An undefined character has no states."""

    def __init__(self, character: Character, modifiers: Terms, marks: Marks) -> None:
        self.character = character
        self.unit = character.full_unit if character.numeric else ""
        self.marks = marks
        self.states = Terms(character.states, "state")
        self.modifiers = modifiers
        self.name = character.name
        self.numeric = character.numeric
        self.textual = not (character.numeric or character.categorical)
        self.phrases: dict[str, tuple[str, tuple[Value, ...]]] = {}
        """Those parsed so far: lists differ far more often than their items do."""
        self.words: dict[tuple[Value, ...], str | None] = {}
        """The phrases written so far."""


class Columns(dict[str, Column]):
    """By character id."""

    def __init__(
        self, characters: Sequence[Character], modifiers: Sequence[Entity], marks: Marks = set
    ) -> None:
        self._marks = marks
        self._modifiers = Terms(modifiers, "modifier")
        super().__init__({c.id: Column(c, self._modifiers, marks) for c in characters})

    def __missing__(self, identity: str) -> Column:
        column = self[identity] = Column(Character(id=identity), self._modifiers, self._marks)
        return column
