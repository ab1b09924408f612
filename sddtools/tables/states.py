"""Cells of states: "red/white", "red (80%), rarely white", "{red}&{white}"."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from ..model import (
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
from ..model.finding import fold
from ..model.text import escape, slug
from ..text.frequency import SHARES
from ..text.splitting import items_between
from .cells import is_missing

_STATUSES: dict[str, StatusCode] = {
    "inapplicable": "inapplicable",
    "not applicable": "inapplicable",
    "[not applicable]": "inapplicable",
    "variable": "variable",
    "not described": "unknown",
    "[?;?]": "unknown",
    "[;]": "unknown",
}
_OFTEN = "|".join(sorted(SHARES, key=len, reverse=True))
_NUMBERED = re.compile(r"(#?)(\d{1,3})(?: ?[-–] ?| to )#?(\d{1,3})")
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


IsLabel = Callable[[str], object]


class BadFrequency(ValueError):
    pass


def status_of(text: str) -> StatusCode | None:
    return "unknown" if is_missing(text) else _STATUSES.get(text.casefold())


def alternatives(text: str, is_label: IsLabel | None = None) -> list[str]:
    """Separators part nothing inside brackets or braces, or inside a known label."""
    if is_label and is_label(text):
        return [text]
    text = _ASIDE.sub(lambda found: f"/{found[1].removeprefix('or ')}", text)
    gaps = (found.span() for found in _PIECE.finditer(text) if found["gap"])
    return list(items_between(text, gaps, lambda run: is_label and is_label(_parts(run)[1]))) or [
        text
    ]


def _parts(piece: str) -> tuple[str, str, str]:
    """Any word for its frequency, the name, and any share."""
    piece, share = piece.rstrip("? "), ""
    if found := next(filter(None, (form.fullmatch(piece) for form in _WITH_SHARE)), None):
        piece, share = found["name"], found["share"]
    found = _MODIFIED.fullmatch(piece)
    return (found[1].lower(), found[2], share) if found else ("", piece, share)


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
    words = [word for word in SHARES if word in used]
    modifiers = tuple(Modifier(id=slug(word, ""), label=word, kind="frequency") for word in words)
    return (Concept(id="frequency", label="frequency", modifiers=modifiers),) if words else ()


class StateReader:
    """Collects one character's states. Names that differ in case or spacing are one."""

    def __init__(
        self, character: str, texts: Iterable[str], used_words: set[str], is_label: IsLabel | None
    ) -> None:
        """`is_label` knows the states of a character that is already defined."""
        self._character, self._used_words, self._is_label = character, used_words, is_label
        self._states: dict[str, State] = {}
        self._ids: set[str] = set()
        self._alone = {fold(piece) for text in texts for piece in alternatives(text, is_label)}
        self._has_plus = "+" in self._alone

    @property
    def states(self) -> tuple[State, ...]:
        states = list(self._states.values())
        if all(state.name.isdecimal() for state in states):
            states.sort(key=lambda state: Decimal(state.name))
        return tuple(states)

    def cell(self, text: str) -> Cell | None:
        values = [
            value for piece in alternatives(text, self._is_label) for value in self._values(piece)
        ]
        if self._status(text) == "unknown":
            return None
        return Cell(values=tuple(dict.fromkeys(values)))

    def _status(self, text: str) -> StatusCode | None:
        is_state = (self._has_plus and text in "-–−") or self._is_known(text)
        return None if is_state else status_of(text)

    def _is_known(self, name: str) -> bool:
        return bool(self._is_label and self._is_label(name))

    def _values(self, piece: str) -> list[Value]:
        if status := self._status(piece):
            return [Status(code=status)]
        word, names, share = ("", piece, "") if self._is_known(piece) else _parts(piece)
        frequency = None
        if share:
            frequency = Decimal(share.replace(",", ".").rstrip("% ")).scaleb(-2 * ("%" in share))
            if frequency > 1:
                raise BadFrequency(f'"{piece}" is more than all the specimens.')
        self._used_words.add(word)
        modifiers = (ModifierUse(modifier=slug(word, "")),) if word else ()
        values: list[Value] = [
            StateValue(state=self._id(name), frequency=frequency, link=link, modifiers=modifiers)
            for link, name in self._names(names)
        ]
        is_doubted = piece.endswith("?") and not names.endswith("?")
        return [*values, Status(code="unknown")] if is_doubted else values

    def _names(self, piece: str) -> list[tuple[Link, str]]:
        if piece.startswith("{") and piece.endswith("}"):
            return [("or", piece[1:-1].replace("}}", "}").strip())]
        if self._is_known(piece):
            return [("or", piece)]
        if self._is_label and (numbers := _NUMBERED.fullmatch(piece)):
            first, last = sorted(map(int, numbers.groups()[1:]))
            return [("or", f"{numbers[1]}{number}") for number in range(first, last + 1)]
        for word, link in _JOINED.items():
            names = [name.strip() for name in piece.split(word)]
            # "ovate to elliptic" is two states, and "close to the stem" is one.
            are_states = (fold(name) in self._alone or self._is_known(name) for name in names)
            if len(names) > 1 and all(names) and any(are_states):
                return [(link if index else "or", name) for index, name in enumerate(names)]
        return [("or", piece)]

    def _id(self, name: str) -> str:
        if (key := fold(name)) not in self._states:
            label = escape(name)
            self._states[key] = State(id=state_id(self._character, label, self._ids), label=label)
            self._ids.add(self._states[key].id)
        return self._states[key].id
