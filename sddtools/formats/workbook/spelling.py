"""Cells and rules as they are typed in a workbook. The remainder takes what these leave out."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...matrix.cells import is_misinterpretation
from ...model import (
    Cell,
    Character,
    Measurement,
    Modifier,
    Rule,
    StateValue,
    Status,
    TextValue,
    Value,
)
from ...model.finding import fold
from ...model.text import main
from ...tables.phrases import braced, reads_as_itself, split_notes, status_of
from ...tables.rows import in_own_unit, notation, with_en_dashes
from ...text.frequency import SHARES

_STATUS_WORDS = {
    "unknown": ("unknown", "not known"),
    "inapplicable": ("inapplicable", "not applicable"),
    "variable": ("variable",),
    "withheld": ("withheld",),
}


class Names(NamedTuple):
    """What a sheet calls a character and its states."""

    character: str
    states: Mapping[str, str]
    """By id."""


def safe(name: str) -> str:
    return name if reads_as_itself(name) and "=" not in name else braced(name)


def rules_text(rules: Sequence[Rule], effect: str, names: Mapping[str, Names]) -> str:
    """ "leaves = absent or scaly; habit = tree". Either side of "//" is enough."""
    said = []
    for rule in (rule for rule in rules if rule.effect == effect):
        conditions = []
        for condition in (c for c in rule.conditions if c.character in names):
            own = names[condition.character]
            if states := [safe(own.states[s]) for s in condition.states if s in own.states]:
                is_plain = not any(mark in own.character for mark in ("=", ";", "{", "}", "//"))
                name = own.character if is_plain else braced(own.character)
                conditions.append(f"{name} = {' or '.join(states)}")
        said.append((" // " if effect == "applicable" else "; ").join(conditions))
    return "; ".join(filter(None, said))


class Speller:
    """For the cells of one character."""

    def __init__(self, character: Character, names: Names, modifiers: dict[str, Modifier]) -> None:
        self._character, self._names, self._modifiers = character, names.states, modifiers
        self._safe = {key: safe(name) for key, name in names.states.items()}
        taken = set(map(fold, names.states.values()))
        self._statuses = {
            code: next((word for word in words if word not in taken), "")
            for code, words in _STATUS_WORDS.items()
        }

    def text(self, cell: Cell) -> str:
        values = list(cell.all_values()) if cell.others else cell.values
        if len(values) == 1 and not (values[0].note or values[0].modifiers):
            only = values[0]
            if type(only) is StateValue and only.frequency is None:
                return self._names.get(only.state, "")
            if type(only) is Status and only.code == "unknown":
                return "?"
        if not (self._character.categorical or self._character.numeric):
            return self._free_text(values)
        text, was_often = "", False
        for value in values:
            if words := self._words(value):
                often, note = self._asides(value)
                # A word of frequency would cover the next value too, and "4 or 5" is a range.
                is_apart = (was_often and not often) or (
                    self._character.numeric and not isinstance(value, Status)
                )
                link = (
                    "; "
                    if is_apart and (value.link == "or" or self._character.numeric)
                    else f" {value.link} "
                )
                text += f"{link if text else ''}{often}{words}{note}"
                was_often = bool(often)
        return text

    def _free_text(self, values: Sequence[Value]) -> str:
        text = "; ".join(main(value.text) for value in values if isinstance(value, TextValue))
        if text:
            return braced(text) if status_of(text) or text[0] == "{" else text
        statuses = (self._statuses.get(v.code) for v in values if isinstance(v, Status))
        return next(
            (word for word in statuses if word and word != "unknown"), "?" if values else ""
        )

    def _words(self, value: Value) -> str:
        if isinstance(value, StateValue):
            if value.frequency == 0 or is_misinterpretation(value, self._modifiers):
                return ""
            name, share = self._safe.get(value.state, ""), value.frequency
            is_share = name and share and share.is_finite() and 0 < share <= 1
            return f"{name} ({share.scaleb(2):f}%)" if share and is_share else name
        if isinstance(value, Measurement) and self._character.numeric:
            text = with_en_dashes(notation(in_own_unit(value, self._character), False)[0])
            return re.sub(r"± \S+", r"\g<0> SD", text) if "±" in text else text
        return self._statuses.get(value.code, "") if isinstance(value, Status) else ""

    def _asides(self, value: Value) -> tuple[str, str]:
        """A word of frequency, to go before it, and a note."""
        if not (value.note or value.modifiers):
            return "", ""
        words = [
            self._modifiers[u.modifier].name
            for u in value.modifiers
            if u.modifier in self._modifiers
        ]
        often = next(
            (w for w in words if w.lower() in SHARES and isinstance(value, StateValue)), ""
        )
        note = "; ".join(
            filter(None, (*(word for word in words if word != often), main(value.note)))
        )
        is_readable = split_notes(f"x <{note}>") == [("x", note), ("", "")]
        return often and f"{often.lower()} ", f" <{note}>" if note and is_readable else ""
