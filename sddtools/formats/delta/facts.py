"""Reading the directives that add facts to characters and items."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from ...model import (
    Character,
    Condition,
    Diagnostic,
    KeyState,
    Media,
    Rule,
    Taxon,
    canonical_rules,
    replace,
)
from ...model.text import plain, slug
from . import codes
from .attributes import COMMENT
from .character_list import END_OF_TEXT
from .entries import for_each_entry
from .numbers import NUMBER, BadEntry, parse_number, parse_positions
from .scan import RawDirective
from .text_in import comment_to_markup, label_to_markup

_NUMBERED_TEXT = re.compile(r"\s*([0-9:-]+)\s*\.")
_IMAGE_PART = re.compile(rf"{COMMENT}|[^\s<>]+|[<>]")
_INTERVAL = re.compile(rf"~({NUMBER})|({NUMBER})(?:(~)|-({NUMBER}))?")

_IMPLICIT = ("implicit", "implicit_if_named")

FLAGS = {
    "MANDATORY CHARACTERS": "mandatory",
    "USE NORMAL VALUES": "use_normal_values",
    "EXCLUDE CHARACTERS": "excluded",
    "EXCLUDE ITEMS": "excluded",
}
NUMBERS = {
    "CHARACTER RELIABILITIES": "reliability",
    "ITEM ABUNDANCES": "abundance",
    "ABSOLUTE ERROR": "error",
    "PERCENT ERROR": "percent_error",
    "DECIMAL PLACES": "decimal_places",
}
TEXTS = {
    "CHARACTER NOTES": "detail",
    "CHARACTER HEADINGS": "heading",
    "ITEM SUBHEADINGS": "subheading",
}
ABOUT_ITEMS = ("EXCLUDE ITEMS", "INCLUDE ITEMS", "ITEM ABUNDANCES", "ITEM WEIGHTS")


def name_key(label: str) -> str:
    """Directives find an item by its name alone."""
    return plain(label).casefold()


def _on_scale(text: str) -> Decimal:
    value = parse_number(text)
    if not 0 <= value <= 10:
        raise BadEntry("the value must be from 0 to 10")
    return value


def _from_weight(text: str) -> Decimal:
    weight = parse_number(text)
    if not Decimal("0.03") <= weight <= 32:
        raise BadEntry("a weight must be from 1/32 to 32")
    return Decimal(f"{max(0, 5 + math.log2(weight)):.8g}")


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", text):
        raise BadEntry(f'"{text}" is not a small whole number')
    return int(text)


_VALUES: dict[str, tuple[str, Callable[[str], object]]] = {
    **{name: (field, parse_number) for name, field in NUMBERS.items()},
    "CHARACTER RELIABILITIES": ("reliability", _on_scale),
    "CHARACTER WEIGHTS": ("reliability", _from_weight),
    "ITEM ABUNDANCES": ("abundance", _on_scale),
    "ITEM WEIGHTS": ("abundance", _from_weight),
    "DECIMAL PLACES": ("decimal_places", _whole),
}


class Facts:
    """Collects what the directives say, then gives the characters and taxa that result."""

    def __init__(
        self, characters: list[Character], taxa: list[Taxon], diagnostics: list[Diagnostic]
    ) -> None:
        self._characters, self._taxa = characters, taxa
        self._diagnostics = diagnostics
        self._of: dict[str, dict[int, dict[str, Any]]] = {
            "character": defaultdict(dict),
            "item": defaultdict(dict),
        }
        self._off: dict[int, list[Condition]] = defaultdict(list)
        self._on: dict[int, dict[str, list[Condition]]] = defaultdict(lambda: defaultdict(list))
        self._media_ids: dict[str, str] = {}
        self._taken_media_ids: set[str] = set()
        self.variable: set[tuple[int, str]] = set()
        """The characters whose implicit value is V, each with the field that it would be in."""
        self.unattached: list[tuple[RawDirective, str]] = []
        """Sections for names that no item has."""

    def read(self, directive: RawDirective) -> None:
        name = directive.name
        kind = "item" if name in ABOUT_ITEMS else "character"
        each = partial(for_each_entry, [directive], diagnostics=self._diagnostics)
        if name in FLAGS:
            each(partial(self._flag, kind, FLAGS[name], True))
        elif name in ("INCLUDE CHARACTERS", "INCLUDE ITEMS"):
            for index in range(self._count(kind)):
                self._of[kind][index].setdefault("excluded", True)
            each(partial(self._flag, kind, "excluded", False))
        elif name in _VALUES:
            each(partial(self._value, kind, *_VALUES[name]))
        elif name == "IMPLICIT VALUES":
            each(self._implicit)
        elif name.endswith(("DEPENDENT CHARACTERS", "APPLICABLE CHARACTERS")):
            each(partial(self._dependency, name == "APPLICABLE CHARACTERS"))
        elif name == "KEY STATES":
            each(self._key_states)
        elif name in TEXTS:
            each(partial(self._about_characters, TEXTS[name], _prose), sections=True)
        elif name == "CHARACTER IMAGES":
            each(partial(self._about_characters, "media", self._images), sections=True)
        elif name == "ITEM HEADINGS":
            each(partial(self._about_item, directive, "heading", _prose), sections=True)
        elif name == "TAXON IMAGES":
            each(partial(self._about_item, directive, "media", self._images), sections=True)

    def characters(self) -> tuple[Character, ...]:
        by_id = {character.id: (i, character) for i, character in enumerate(self._characters)}
        facts = self._of["character"]
        for index in self._off.keys() | self._on.keys():
            rules = [Rule(effect="inapplicable", conditions=tuple(self._off[index]))]
            rules += (
                Rule(effect="applicable", conditions=tuple(listed))
                for listed in self._on[index].values()
            )
            facts[index]["rules"] = canonical_rules(rules, by_id)
        return tuple(replace(c, **facts[i]) for i, c in enumerate(self._characters))

    def taxa(self) -> tuple[Taxon, ...]:
        return tuple(replace(taxon, **self._of["item"][i]) for i, taxon in enumerate(self._taxa))

    def _count(self, kind: str) -> int:
        return len(self._taxa if kind == "item" else self._characters)

    def _positions(self, text: str, kind: str = "character") -> list[int]:
        return parse_positions(text, self._count(kind), kind)

    def _states(self, index: int, text: str, separator: str) -> tuple[str, ...]:
        states = self._characters[index].states
        if not states:
            raise BadEntry(f"character {index + 1} has no states")
        return tuple(states[i].id for i in parse_positions(text, len(states), "state", separator))

    def _flag(self, kind: str, field: str, value: bool, entry: str) -> None:
        for index in self._positions(entry, kind):
            self._of[kind][index][field] = value

    def _value(self, kind: str, field: str, parse: Callable[[str], object], entry: str) -> None:
        numbers, _, text = entry.partition(",")
        value = parse(text)
        for index in self._positions(numbers, kind):
            self._of[kind][index][field] = value

    def _implicit(self, entry: str) -> None:
        numbers, _, text = entry.partition(",")
        if not re.fullmatch("([0-9]+|[UV])(:([0-9]+|[UV]))?", text):
            raise BadEntry("a state number, U or V is due after the comma")
        for index in self._positions(numbers):
            for field, value in zip(_IMPLICIT, text.split(":"), strict=False):
                # Like a state, U and V are only for a character that has states.
                (state,) = self._states(index, value if value.isdecimal() else "1", ":")
                self._of["character"][index][field] = state if value.isdecimal() else ""
                if value == "V":
                    self.variable.add((index, field))

    def _dependency(self, switches_on: bool, entry: str) -> None:
        controllers, _, rest = entry.partition(",")
        states, _, dependents = rest.partition(":")
        for controller in self._positions(controllers):
            key = self._characters[controller].id
            condition = Condition(character=key, states=self._states(controller, states, "/"))
            for index in self._positions(dependents):
                (self._on[index][key] if switches_on else self._off[index]).append(condition)

    def _key_states(self, entry: str) -> None:
        numbers, _, classes = entry.partition(",")
        for index in self._positions(numbers):
            self._of["character"][index]["key_states"] = tuple(
                _interval(part)
                if self._characters[index].numeric
                else KeyState(states=self._states(index, part, "&"))
                for part in classes.split("/")
            )

    def _about_characters(self, field: str, parse: Callable[[str], Any], section: str) -> None:
        opening = _NUMBERED_TEXT.match(section)
        if not opening:
            raise BadEntry("a # is followed by character numbers and a dot")
        value = parse(section[opening.end() :])
        for index in self._positions(opening[1]):
            _extend(self._of["character"][index], field, value)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        numbered = reversed(list(enumerate(self._taxa)))
        return {name_key(str(taxon.label)): index for index, taxon in numbered}

    def _about_item(
        self, directive: RawDirective, field: str, parse: Callable[[str], Any], section: str
    ) -> None:
        name, *rest = END_OF_TEXT.split(section, maxsplit=1)
        number = _NUMBERED_TEXT.match(section)
        index = self._by_name.get(name_key(_prose(name))) if rest else None
        if index is not None:
            _extend(self._of["item"][index], field, parse(rest[0]))
        elif number:
            for index in self._positions(number[1], "item"):
                _extend(self._of["item"][index], field, parse(section[number.end() :]))
        elif rest:
            message = f'{directive.name} names "{plain(_prose(name))}", which no item is called.'
            place = directive.file.place(max(directive.start, directive.file.text.find(section)))
            self._diagnostics.append(codes.NO_SUCH_ITEM(message, place))
            self.unattached.append((directive, section))
        else:
            raise BadEntry("a # is followed by an item's name and a slash")

    def _images(self, text: str) -> tuple[Media, ...]:
        images: list[tuple[list[str], list[str]]] = []
        for part in _IMAGE_PART.findall(" ".join(text.split())):
            if part in ("<", ">") or (part[0] == "<" and not images):
                raise BadEntry("each image is a file name, then its overlays in paired < >")
            if part[0] == "<":
                images[-1][1].append(part)
            elif images and not images[-1][1] and not re.search(r"\.\w+$|://", images[-1][0][-1]):
                images[-1][0].append(part)  # a name with a space in it
            else:
                images.append(([part], []))
        return tuple(self._image(" ".join(name), " ".join(overlays)) for name, overlays in images)

    def _image(self, source: str, overlays: str) -> Media:
        if source not in self._media_ids:
            self._media_ids[source] = slug(source, "file", self._taken_media_ids, "image.")
            self._taken_media_ids.add(self._media_ids[source])
        return Media(
            id=self._media_ids[source], source=source, overlays=comment_to_markup(overlays)
        )


def _prose(text: str) -> str:
    return label_to_markup(text)[0]


def _extend(facts: dict[str, Any], field: str, value: Any) -> None:
    """A second note or list of images adds to the first."""
    if field not in facts:
        facts[field] = value
    else:
        facts[field] += f"<p>{value}" if isinstance(value, str) else value


def _interval(text: str) -> KeyState:
    found = _INTERVAL.fullmatch(text)
    if not found:
        raise BadEntry(f'"{text}" is none of 5, 2-5, ~5 and 5~')
    at_most, low, is_open, high = found.groups()
    if at_most:
        return KeyState(high=Decimal(at_most))
    return KeyState(low=Decimal(low), high=None if is_open else Decimal(high or low))
