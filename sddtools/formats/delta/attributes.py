"""The grammar of one attribute, such as 12<mostly>,1/2<rarely>."""

import re
from decimal import Decimal
from weakref import WeakValueDictionary

from ...model import Cell, Character, Link, Measurement, StateValue, Value, replace
from ...model.cells import new_cell, new_measurement, new_state, new_status, new_text
from .numbers import NUMBER, BadEntry
from .text_in import comment_to_markup

MAX_NESTING = 8
COMMENT = "<[^<>]*+>"
for _ in range(MAX_NESTING - 1):
    COMMENT = f"<(?:[^<>]++|{COMMENT})*+>"

_COMMENTS = re.compile(f"({COMMENT})")
_LEADING_COMMENTS = re.compile(f"(?:{COMMENT})*+")
_CHOICE = re.compile(f"((?:[^/<>]++|<[^<>]*+>|{COMMENT})*+)/")
_JOINED = re.compile(f"((?:[^&<>]++|{COMMENT})*+)&")
_STATE = re.compile(f"([&-]?)([0-9]{{1,9}})(?:{COMMENT})*+")
_SPAN = re.compile(
    rf"(?:\(({NUMBER})-\))?({NUMBER})(?:-({NUMBER}))?(?:-({NUMBER}))?(?:\(-({NUMBER})\))?"
)
_STATUSES = {
    "U": new_status(code="unknown"),
    "V": new_status(code="variable"),
    "-": new_status(code="inapplicable"),
}
_LINKS: dict[str, Link] = {"": "or", "&": "and", "-": "to"}


class NoSuchState(BadEntry):
    pass


def _split_comments(text: str) -> tuple[str, str]:
    """The text without its comments, and those as one note."""
    bare, _, rest = text.partition("<")
    if not rest:
        return text, ""
    if "<" not in rest and rest[-1] == ">":
        return bare, comment_to_markup(rest[:-1])
    pieces = _COMMENTS.split(text)
    notes = [comment_to_markup(comment[1:-1]) for comment in pieces[1::2]]
    return "".join(pieces[::2]), " ".join(filter(None, notes))


class AttributeParser:
    """Parses the attributes of one character, sharing equal cells and values among them."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self._is_text = character.type == "text"
        states = character.states if character.categorical else ()
        self._states = {str(number): state.id for number, state in enumerate(states, 1)}
        self.regular: dict[str, Cell] = {}
        """Attributes that had nothing to report, without their character number."""
        self._choices: dict[str, tuple[Value, ...]] = {}

    def parse(self, text: str) -> Cell:
        """`text` follows the character number, and its brackets pair up."""
        note = ""
        if text[:1] == "<":
            if self._is_text and text[-1] == ">" and text.count("<") == 1:
                words = comment_to_markup(text[1:-1])
                return new_cell(values=(new_text(text=words),) if words else ())
            leading = _LEADING_COMMENTS.match(text)
            assert leading
            note, text = _split_comments(leading[0])[1], text[leading.end() :]
        if not text:
            if note and self._is_text:
                return new_cell(values=(new_text(text=note),))
            return new_cell(values=(), note=note)
        if text[0] != ",":
            raise BadEntry("a comma is due after the character number")
        choices = _CHOICE.findall(f"{text[1:]}/") if "<" in text else text[1:].split("/")
        values: list[Value] = []
        known = self._choices
        for choice in choices:
            values += known.get(choice) or known.setdefault(choice, self._choice(choice))
        return new_cell(values=tuple(values), note=note)

    def _choice(self, text: str) -> tuple[Value, ...]:
        if state := self._states.get(text):
            return (new_state(state=state),)
        bare, note = _split_comments(text)
        if state := self._states.get(bare):
            return (new_state(state=state, note=note),)
        if status := _STATUSES.get(bare.upper()):
            return (replace(status, note=note) if note else status,)
        if not bare:
            raise BadEntry("a value is missing")
        if self.character.categorical:
            return self._joined_states(text)
        if self.character.numeric:
            if "&" not in bare:
                return (_measurement(text, bare, note, "or"),)
            spans = _JOINED.findall(f"{text}&")
            return tuple(
                _measurement(span, *_split_comments(span), "and" if index else "or")
                for index, span in enumerate(spans)
            )
        raise BadEntry("a text character takes its text in <>, with no comma")

    def _state(self, number: str) -> str:
        states = self.character.states
        if not 1 <= int(number) <= len(states):
            raise NoSuchState(f"there is no state {number} (the last is {len(states)})")
        return states[int(number) - 1].id

    def _joined_states(self, text: str) -> tuple[Value, ...]:
        values: list[Value] = []
        position = 0
        while position < len(text):
            found = _STATE.match(text, position)
            if not found or bool(found[1]) != bool(values):
                raise BadEntry("states are whole numbers joined by /, & or -")
            note = _split_comments(found[0])[1]
            values.append(new_state(state=self._state(found[2]), link=_LINKS[found[1]], note=note))
            position = found.end()
        return tuple(values)


_LIVE: WeakValueDictionary[tuple[str, ...], AttributeParser] = WeakValueDictionary()


def parser_for(character: Character) -> AttributeParser:
    """While a reading is held, reading the same characters again reuses its work."""
    key = (character.id, character.type, *(state.id for state in character.states))
    return _LIVE.get(key) or _LIVE.setdefault(key, AttributeParser(character))


def _measurement(text: str, bare: str, note: str, link: Link) -> Measurement:
    found = _SPAN.fullmatch(bare)
    if not found or (not text.startswith(bare) and re.search(r"[0-9.]<.*>[0-9.]", text)):
        hint = "; the decimal mark is a point" if "," in bare else ""
        raise BadEntry(f"a measurement is written like 5, 4-6 or (2-)4-5-6(-9){hint}")
    lowest, first, second, third, highest = [Decimal(x) if x else None for x in found.groups()]
    if second is None:
        low, centre, high = None, first, None
    elif third is None:
        low, centre, high = first, None, second
    else:
        low, centre, high = first, second, third
    return new_measurement(
        min=lowest, low=low, centre=centre, high=high, max=highest, link=link, note=note
    )


def irregularity(cell: Cell, character: Character) -> str:
    """What Open DELTA accepts here but CONFOR does not, if anything."""
    previous: Value | None = None
    for value in cell.values:
        if previous is not None and value.link != "or":
            if previous.link not in ("or", value.link):
                return "it joins values with both & and -"
            pair = (previous, value)
            if any(isinstance(v, Measurement) and v.span().count(None) < 4 for v in pair):
                return "it joins ranges with &"
            if value.link == "to" and character.type == "ordered":
                order = [state.id for state in character.states]
                first, second = (order.index(v.state) for v in pair if isinstance(v, StateValue))
                if first > second:
                    return "its range of ordered states descends"
        previous = value
    return "V is for states only" if not character.categorical and cell.has("variable") else ""
