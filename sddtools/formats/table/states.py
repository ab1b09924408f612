"""Cells of states: "red/white", "red (80%), rarely white", "{red}&{white}"."""

import re
from collections.abc import Iterable
from decimal import Decimal

from ...model import (
    Cell,
    Concept,
    Link,
    Modifier,
    ModifierUse,
    State,
    StateValue,
    Status,
    StatusCode,
    Value,
    state_id,
)
from ...model.finding import fold
from ...model.text import escape
from ...tables import is_missing

FREQUENCY_WORDS = ("rarely", "occasionally", "sometimes", "often", "mostly", "usually")
_STATUSES: dict[str, StatusCode] = {
    "inapplicable": "inapplicable",
    "not applicable": "inapplicable",
    "[not applicable]": "inapplicable",
    "variable": "variable",
    "not described": "unknown",
    "[?;?]": "unknown",
    "[;]": "unknown",
}
_OFTEN = "|".join(FREQUENCY_WORDS)
_PIECE = re.compile(
    r"\{(?:[^}]|\}\})*\}|\([^()]*\)|\[[^\[\]]*\]|\d[,/]\d+ ?%|\b0,\d+|\bn/a\b"
    r"|(?P<gap> and/or |,? or |[/|;,&])",
    re.IGNORECASE,
)
_ASIDE = re.compile(rf" ?\(((?:or|{_OFTEN}) [^()]+)\)$", re.IGNORECASE)
_SHARE = r"(?P<share>\d+(?:[.,]\d+)? ?%|0?[.,]\d+|1[.,]0+)"
_WITH_SHARE = (
    re.compile(rf"(?P<name>.+?) ?[(\[]{_SHARE}[)\]]"),
    re.compile(rf"(?P<name>.+?) ?[:=] ?{_SHARE}"),
    re.compile(r"(?P<name>.*[^\W\d]|\{.*\}) (?P<share>\d+(?:[.,]\d+)? ?%)"),
    re.compile(r"(?P<share>\d+(?:[.,]\d+)? ?%) (?P<name>[^\W\d].*)"),
)
_MODIFIED = re.compile(rf"({_OFTEN}) (.+)", re.IGNORECASE)
_JOINED: dict[str, Link] = {" to ": "to", " and ": "and", " + ": "and", "+": "and"}


class BadFrequency(ValueError):
    pass


def status_of(text: str) -> StatusCode | None:
    return "unknown" if is_missing(text) else _STATUSES.get(text.casefold())


def alternatives(text: str) -> list[str]:
    """Separators inside brackets or braces part nothing."""
    text = _ASIDE.sub(lambda found: f"/{found[1].removeprefix('or ')}", text)
    gaps = [found for found in _PIECE.finditer(text) if found["gap"]]
    starts, ends = [0, *(g.end() for g in gaps)], [*(g.start() for g in gaps), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(starts, ends, strict=True))
    return [piece for piece in pieces if piece] or [text]


def braced(name: str) -> str:
    return "{" + name.replace("}", "}}") + "}"


def reads_as_itself(name: str) -> bool:
    """Whether a state's name needs no braces."""
    return not (
        re.search(r"[\d{}()\[\]/|;,&+?]| (?:or|to|and) |^[=@'-]", name, re.IGNORECASE)
        or status_of(name)
        or _MODIFIED.match(name)
    )


def frequency_concept(used: set[str]) -> tuple[Concept, ...]:
    words = [word for word in FREQUENCY_WORDS if word in used]
    modifiers = tuple(Modifier(id=word, label=word, kind="frequency") for word in words)
    return (Concept(id="frequency", label="frequency", modifiers=modifiers),) if words else ()


class StateReader:
    """Collects one character's states. Names that differ in case or spacing are one."""

    def __init__(self, character: str, texts: Iterable[str], used_words: set[str]) -> None:
        self._character = character
        self._used_words = used_words
        self._states: dict[str, State] = {}
        self._ids: set[str] = set()
        self._alone = {fold(piece) for text in texts for piece in alternatives(text)}
        self._has_plus = "+" in self._alone

    @property
    def states(self) -> tuple[State, ...]:
        states = list(self._states.values())
        if all(state.name.isdecimal() for state in states):
            states.sort(key=lambda state: Decimal(state.name))
        return tuple(states)

    def cell(self, text: str) -> Cell | None:
        values = [value for piece in alternatives(text) for value in self._values(piece)]
        if self._status(text) == "unknown":
            return None
        return Cell(values=tuple(dict.fromkeys(values)))

    def _status(self, text: str) -> StatusCode | None:
        return None if self._has_plus and text in "-–−" else status_of(text)

    def _values(self, piece: str) -> list[Value]:
        if status := self._status(piece):
            return [Status(code=status)]
        if piece.endswith("?"):
            return [*self._values(piece.rstrip("? ")), Status(code="unknown")]
        frequency = None
        if found := next(filter(None, (form.fullmatch(piece) for form in _WITH_SHARE)), None):
            piece, share = found["name"], found["share"].replace(",", ".")
            frequency = Decimal(share.rstrip("% ")).scaleb(-2 if "%" in share else 0)
            if frequency > 1:
                raise BadFrequency(f'"{found[0]}" is more than all the specimens.')
        modifiers: tuple[ModifierUse, ...] = ()
        if found := _MODIFIED.fullmatch(piece):
            self._used_words.add(found[1].lower())
            piece, modifiers = found[2], (ModifierUse(modifier=found[1].lower()),)
        return [
            StateValue(state=self._id(name), frequency=frequency, link=link, modifiers=modifiers)
            for link, name in self._names(piece)
        ]

    def _names(self, piece: str) -> list[tuple[Link, str]]:
        if piece.startswith("{") and piece.endswith("}"):
            return [("or", piece[1:-1].replace("}}", "}").strip())]
        for word, link in _JOINED.items():
            names = [name.strip() for name in piece.split(word)]
            # "ovate to elliptic" is two states, and "close to the stem" is one.
            if len(names) > 1 and all(names) and any(fold(name) in self._alone for name in names):
                return [(link if index else "or", name) for index, name in enumerate(names)]
        return [("or", piece)]

    def _id(self, name: str) -> str:
        if (key := fold(name)) not in self._states:
            label = escape(name)
            self._states[key] = State(id=state_id(self._character, label, self._ids), label=label)
            self._ids.add(self._states[key].id)
        return self._states[key].id
