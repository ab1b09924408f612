"""The data of a stored directive, as text. Each public method reads one shape."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from ..numbers import format_pairs, format_ranges
from . import text
from .contents import Contents, StoredCharacter, StoredItem
from .slots import NAME_ID, Cursor, Damage

_Listed = Mapping[int, StoredCharacter | StoredItem]
_UNBOUNDED = 1e38


def _ranges(ids: Iterable[int], listed: _Listed) -> list[str]:
    """Deleting a character or an item leaves its id in the directives, so such ids are skipped."""
    return format_ranges(sorted(listed[key].number - 1 for key in ids if key in listed))


class Arguments:
    def __init__(self, contents: Contents) -> None:
        self._characters, self._items = contents.characters, contents.items

    def none(self, data: Cursor) -> str:
        return ""

    def text(self, data: Cursor) -> str:
        return text.verbatim(data.counted_text())

    def number(self, data: Cursor) -> str:
        return data.number()

    def character(self, data: Cursor) -> str:
        return "".join(_ranges(data.integers(1), self._characters))

    def item(self, data: Cursor) -> str:
        return "".join(_ranges(data.integers(1), self._items))

    def characters(self, data: Cursor, separator: str = " ") -> str:
        return separator.join(_ranges(data.integers(data.count()), self._characters))

    def items(self, data: Cursor) -> str:
        return " ".join(_ranges(data.integers(data.count()), self._items))

    def character_sets(self, data: Cursor) -> str:
        return " ".join(self.characters(data, ":") for _ in range(data.count()))

    def character_values(self, data: Cursor) -> str:
        values = [(data.integer(), data.number()) for _ in range(data.count())]
        return _pairs(values, self._characters)

    def item_values(self, data: Cursor) -> str:
        return _pairs([(data.integer(), data.number()) for _ in range(data.count())], self._items)

    def allowed_values(self, data: Cursor) -> str:
        values = [
            (data.integer(), ":".join(data.number() for _ in range(3))) for _ in range(data.count())
        ]
        return _pairs(values, self._characters)

    def presets(self, data: Cursor) -> str:
        entries = [data.integers(3) for _ in range(data.count())]
        return " ".join(
            f"{self._characters[key].number},{column}:{group}"
            for key, column, group in entries
            if key in self._characters
        )

    def item_characters(self, data: Cursor) -> str:
        entries = [(data.integer(), self.characters(data)) for _ in range(data.count())]
        return _sections(entries, self._item_openings)

    def character_texts(self, data: Cursor) -> str:
        delimiter, entries = _texts(data)
        openings = {key: f"{c.number}." for key, c in self._characters.items()}
        return f"{delimiter}\n{_sections(entries, openings)}"

    def item_texts(self, data: Cursor) -> str:
        delimiter, entries = _texts(data)
        return f"{delimiter}\n{_sections(entries, self._item_openings)}"

    def numbered_texts(self, data: Cursor) -> str:
        if data.end - data.at < 8 or data.ahead(4).integer() != NAME_ID:
            return self.text(data)  # early versions kept the list as typed
        delimiter, entries = _texts(data)
        openings = {key: f"{key}." for key in sorted(key for key, _ in entries)}
        return f"{delimiter}\n{_sections(entries, openings)}"

    def key_states(self, data: Cursor) -> str:
        classes: dict[int, list[tuple[float, str]]] = defaultdict(list)
        for _ in range(data.count()):
            key, rank = data.integer(), float(data.number())
            values = data.part(5 * data.count())
            if character := self._characters.get(key):
                classes[character.number].append((rank, _key_state(values, character)))
        return " ".join(
            f"{number},{'/'.join(words for _, words in sorted(listed))}"
            for number, listed in sorted(classes.items())
        )

    @cached_property
    def _item_openings(self) -> dict[int, str]:
        """A name, unless two items share it."""
        uses = Counter(item.name for item in self._items.values())
        return {
            key: f" {text.label(item.name)}" if uses[item.name] == 1 else f"{item.number}."
            for key, item in self._items.items()
        }


def _pairs(values: list[tuple[int, str]], listed: _Listed) -> str:
    placed = {listed[key].number - 1: value for key, value in values if key in listed}
    return " ".join(format_pairs(sorted(placed.items())))


def _sections(entries: list[tuple[int, str]], openings: dict[int, str]) -> str:
    order = {key: place for place, key in enumerate(openings)}
    present = sorted((e for e in entries if e[0] in order), key=lambda entry: order[entry[0]])
    return "\n".join(f"#{openings[key]} {words}" for key, words in present)


def _texts(data: Cursor) -> tuple[str, list[tuple[int, str]]]:
    """The delimiter, if any, and each text by id."""
    delimiter, has_comments, entries = "", False, []
    for index in range(data.count()):
        key, words = data.integer(), data.counted_text()
        has_comments |= index == 0 and key == NAME_ID
        remark = data.counted_text() if has_comments else ""
        if index == 0 and key <= 0:
            delimiter = words[:1].strip()
            continue
        if delimiter and delimiter not in words:
            words = f"{delimiter}{words}{delimiter}" if words else ""
        elif not delimiter or words[0] != delimiter:
            words = text.prose(words)
        entries.append((key, f"{text.comment(remark)} {words}" if remark else words))
    return delimiter, entries


def _key_state(values: Cursor, character: StoredCharacter) -> str:
    offset, count = values.at, (values.end - values.at) // 5
    if not count or (character.type != "UM" and count != 2):
        raise Damage(offset, f"a key state of character {character.number} has {count} values")
    if character.multistate:
        states = sorted({character.state(values.fields("ix")[0], offset) for _ in range(count)})
        return ("&" if character.type == "UM" else "-").join(map(str, states))
    low, high = values.number(), values.number()
    if float(low) < -_UNBOUNDED:
        return f"~{high}"
    if float(high) > _UNBOUNDED:
        return f"{low}~"
    return low if low == high else f"{low}-{high}"
