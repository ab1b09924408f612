"""The characters and items that a file lists, and the numbers that their ids stand for."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ....model import Diagnostic, Place
from . import codes
from .slots import NAME_ID, Cursor, Damage, Kind, SlotFile

Line = tuple[int, str]
"""DELTA text, after the offset of the bytes that it comes from."""

_DELETED_ID = NAME_ID + 1
TEXT_LENGTHS = {1: "H", 12: "i"}
"""The tags of an attribute's texts, with the layout of the length that follows."""
# The last two, "list" and "cyclic", are multistate types that DELTA text does not have.
_TYPES = {1: "UM", 2: "OM", 3: "IN", 4: "RN", 5: "TE", 6: "UM", 7: "UM"}


class Words(NamedTuple):
    feature: str
    states: list[str]
    """In order. A numeric character's unit is its one state."""
    notes: str


@dataclass
class StoredCharacter:
    offset: int
    number: int
    type: str
    exclusive: bool
    mandatory: bool
    states: dict[int, int]
    """State numbers by id."""
    implicit: tuple[int, int]
    """The ids for an absent attribute and for one with no value; negative if there is none."""
    wordings: dict[tuple[int, int], Words]
    """By language id and version within that language, the main one first."""
    images: tuple[int, ...]

    @property
    def multistate(self) -> bool:
        return self.type.endswith("M")

    @property
    def words(self) -> Words:
        return next(iter(self.wordings.values()))

    def state(self, key: int, offset: int) -> int:
        if not self.multistate or key not in self.states:
            raise Damage(offset, f"character {self.number} has no state with id {key}")
        return self.states[key]


@dataclass
class StoredItem:
    offset: int
    number: int
    name: str
    is_variant: bool
    attributes: dict[int, int]
    """Offsets in `blocks`, by character id."""
    blocks: Cursor
    images: tuple[int, ...]


def byte_place(path: Path, offset: int) -> Place:
    return Place(str(path), cell=f"byte {offset}")


class Contents:
    def __init__(self, file: SlotFile, path: Path) -> None:
        self.file, self.path = file, path
        self.diagnostics: list[Diagnostic] = []
        self.not_read: dict[str, list[str]] = defaultdict(list)
        """Names, by the kind of thing."""
        self.characters: dict[int, StoredCharacter] = {}
        self.items: dict[int, StoredItem] = {}
        masters = file.ids(Kind.MASTER)
        if len(masters) != 1:
            raise Damage(0, f"it has {len(masters)} tables of contents, not one")
        (major, minor, *counts), data = file.open(masters[0], Kind.MASTER, "2h5i", 0)
        self.offset = data.at
        if major:
            raise Damage(data.at - 24, f"its format version, {major}.{minor}, is not known")
        lists = [data.integers(count) for count in counts]
        if data.at != data.end or any(len(set(ids)) < len(ids) for ids in lists):
            raise Damage(self.offset, "the table of contents does not add up")
        characters, items, _, self.dependency_ids, self.directive_file_ids = lists
        for key in characters:
            self._read_character(key)
        for key in items:
            self._read_item(key)

    def place(self, offset: int) -> Place:
        return byte_place(self.path, offset)

    @contextmanager
    def going_on(self, part: str) -> Iterator[None]:
        """Damage to this part spoils no other."""
        try:
            yield
        except Damage as damage:
            self.report(damage, part)

    def report(self, damage: Damage, part: str) -> None:
        message = f"{part} is damaged: {damage}."
        self.diagnostics.append(codes.DAMAGED(message, self.place(damage.offset)))

    def _read_character(self, key: int) -> None:
        fixed, data = self.file.open(key, Kind.CHARACTER, "3iB6i", self.offset)
        kind, slots, used, flags, texts, absent, named, controlling, controls, images = fixed
        offset, number = data.at, len(self.characters) + 1
        order = data.integers(slots)[:used]
        if kind not in _TYPES or len(set(order)) != used or texts < 1:
            raise Damage(offset, f"character {number} has no valid type, states or text")
        if kind > 5:
            self.not_read["The list or cyclic type of characters"].append(str(number))
        wordings: dict[tuple[int, int], Words] = {}
        versions: dict[int, int] = defaultdict(int)
        for language, text in sorted(data.pairs(texts), key=lambda pair: pair[0] != 0):
            wordings[language, versions[language]] = self._words(text, order, offset)
            versions[language] += 1
        data.skip(4 * controlling)
        data.skip(4 * controls)
        self.characters[key] = StoredCharacter(
            offset,
            number,
            _TYPES[kind],
            exclusive=bool(flags & 1),
            mandatory=bool(flags & 2),
            states={state: place for place, state in enumerate(order, 1)},
            implicit=(absent, named),
            wordings=wordings,
            images=data.integers(images),
        )

    def _words(self, key: int, order: tuple[int, ...], asked_at: int) -> Words:
        (feature, notes, count), data = self.file.open(key, Kind.CHARACTER_TEXT, "8x3i", asked_at)
        texts = [data.text(size) for size in (feature, *data.integers(count), notes)]
        by_id = dict(enumerate(texts[1:-1]))
        return Words(texts[0], [by_id.get(state, "") for state in order], texts[-1])

    def _read_item(self, key: int) -> None:
        (count, end, images, flags), data = self.file.open(key, Kind.ITEM, "3iB", self.offset)
        offset, number = data.at, len(self.items) + 1
        image_ids = data.ahead(end).integers(images)
        table = [pair for pair in data.pairs(count) if pair[0] != _DELETED_ID]
        attributes, name = dict(table), ""
        if len(attributes) < len(table):
            raise Damage(offset, f"item {number} lists a character twice")
        if NAME_ID in attributes:
            block = data.ahead(attributes.pop(NAME_ID))
            block = block.part(block.integer())
            if block.at < block.end and (tag := block.take(1)[0]):
                if tag not in TEXT_LENGTHS:
                    raise Damage(block.at - 1, f"the name of item {number} is not text")
                name = block.text(*block.fields(TEXT_LENGTHS[tag]))
        self.items[key] = StoredItem(
            offset, number, name, bool(flags & 1), attributes, data, image_ids
        )
