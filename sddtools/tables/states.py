"""A column's cells of states, and the states that they have between them."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from functools import cached_property

from ..model import Cell, Concept, Link, Modifier, ModifierUse, State, StatusCode, Value, state_id
from ..model.cells import new_cell, new_state, new_status
from ..model.finding import fold
from ..model.text import escape, slug
from ..text.frequency import SHARES
from . import codes
from .combining import BadCell
from .glossary import glossary
from .phrases import IsLabel, Item, Phrases, status_of

_NUMBERED = re.compile(r"(#?)(\d{1,3})(?: ?[-–] ?| to )#?(\d{1,3})")
_POLYMORPHISM = re.compile(r"[({](\d(?: ?\d)+)[)}]")


def frequency_concept(used: set[str]) -> tuple[Concept, ...]:
    words = [word for word in SHARES if word in used]
    modifiers = tuple(Modifier(id=slug(word, ""), label=word, kind="frequency") for word in words)
    return (Concept(id="frequency", label="frequency", modifiers=modifiers),) if words else ()


class StateReader:
    """Collects one character's states. Names that differ in case, spacing or dashes are one."""

    def __init__(
        self, character: str, texts: Collection[str], used_words: set[str], is_label: IsLabel | None
    ) -> None:
        """`is_label` knows the states of a character that is already defined."""
        self._character, self._used_words, self._is_label = character, used_words, is_label
        self._states: dict[str, State] = {}
        self._ids: set[str] = set()
        self._texts = texts
        self._has_digits = any(len(text) == 1 and text.isdecimal() for text in texts)
        self.phrases = Phrases(texts, is_label)
        self.unordered_spans: list[str] = []
        """The cells that say "A to B" where nothing tells what lies between."""

    @property
    def states(self) -> tuple[State, ...]:
        states = list(self._states.values())
        if all(state.name.isdecimal() for state in states):
            states.sort(key=lambda state: Decimal(state.name))
        return tuple(states)

    def cell(self, text: str) -> Cell | None:
        if self._status(text) == "unknown":
            return None
        if self._has_digits and (found := _POLYMORPHISM.fullmatch(text)):
            text = "/".join(found[1].replace(" ", ""))
        elif re.fullmatch(r"\d+(?:,\d+)+", text) and not self.phrases.is_known(text):
            text = text.replace(",", "/")
        note, items = self.phrases.read(text)
        values = (value for item in self._spanned(items, text) for value in self._values(item))
        return new_cell(values=tuple(dict.fromkeys(values)), note=self._markup(note))

    def _status(self, text: str) -> StatusCode | None:
        status = status_of(text)
        if status and (
            self.phrases.is_known(text) or (fold(text) == "-" and "+" in self.phrases.company)
        ):
            return None
        return status

    @cached_property
    def _by_usual_spelling(self) -> dict[str, str]:
        read = (self.phrases.read(text)[1] for text in self._texts if text)
        return {glossary().usual(item.name): item.name for items in read for item in items}

    def _spanned(self, items: list[Item], text: str) -> Iterator[Item]:
        """With the states of the column that lie inside "linear to ovate"."""
        for index, item in enumerate(items):
            if item.link == "to" and index and not self._is_label:
                inner = glossary().between(items[index - 1].name, item.name)
                are_terms = all(
                    fold(end.name) in glossary().terms for end in (items[index - 1], item)
                )
                if inner is None and not are_terms and len(self._by_usual_spelling) > 2:
                    self.unordered_spans.append(text)
                for name in filter(None, map(self._by_usual_spelling.get, inner or ())):
                    yield Item(name, "to", item.often, is_literal=True)
            yield item

    def _values(self, item: Item) -> Iterator[Value]:
        note = self._markup(item.note)
        if not item.is_literal and (status := self._status(item.name)):
            yield new_status(code=status, note=note)
            return
        frequency = None
        if share := item.share:
            frequency = Decimal(share.replace(",", ".").rstrip("% ")).scaleb(-2 * ("%" in share))
            if frequency > 1:
                raise BadCell(
                    f'{share} of "{item.name}" is more than all the specimens.', codes.FREQUENCY
                )
        self._used_words.add(item.often)
        modifiers = (ModifierUse(modifier=slug(item.often, "")),) if item.often else ()
        for link, name in self._names(item):
            yield new_state(
                state=self._id(name), frequency=frequency, link=link, modifiers=modifiers, note=note
            )
        if item.is_doubted:
            yield new_status(code="unknown")

    def _names(self, item: Item) -> list[tuple[Link, str]]:
        numbers = self._is_label and not item.is_literal and _NUMBERED.fullmatch(item.name)
        if numbers and not self.phrases.is_known(item.name):
            first, last = sorted(map(int, numbers.groups()[1:]))
            return [("or", f"{numbers[1]}{number}") for number in range(first, last + 1)]
        return [(item.link, item.name)]

    def _markup(self, note: str) -> str:
        return escape(note)

    def _id(self, name: str) -> str:
        if (key := fold(name)) not in self._states:
            label = escape(name)
            self._states[key] = State(id=state_id(self._character, label, self._ids), label=label)
            self._ids.add(self._states[key].id)
        return self._states[key].id


def alternatives(text: str, is_label: IsLabel | None = None) -> list[str]:
    """What stands between the "or"s. They part nothing inside brackets, braces or a known label."""
    return Phrases((), is_label).alternatives(text)
