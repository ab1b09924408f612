"""Cells in words: `rarely red <when young> to brown`, `3-5 or inapplicable`."""

import re
import sys
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from ...model import Measurement, ModifierUse, StateValue, Status, Value, replace
from ...model.cells import new_state, new_text
from ...model.compact import changed
from . import codes
from .decode import Unreadable, decimal
from .measurements import names_unit, parse_measurement, parse_measurements
from .names import Column
from .syntax import BY_ID, NUMBER, STATUSES, cell_keys

_LINK = re.compile(r"(?:^| )(or|and|to|with)(?= )")
_BRACKET = re.compile(r"<(?<!\(<)|>")
"""Leaves out the "<" of a state such as "few (<3)"."""
_FREQUENCY = re.compile(rf"{NUMBER} ?%?")
_MAX_MODIFIERS = 4
_MAX_PIECES = 40
"""How many link words one state's name may hold and still be found inside a longer phrase."""

Values = tuple[Value, ...]


def is_frequencies(node: dict[str, object], column: Column) -> bool:
    """Whether a mapping is of states to frequencies, and not a cell's long form."""
    if not (node and column.character.categorical):
        return False
    return cell_keys().isdisjoint(node) or all(
        column.states.matches(key) and _FREQUENCY.fullmatch(str(share))
        for key, share in node.items()
    )


def parse_frequency(text: str) -> Decimal:
    return decimal(text[:-1]).scaleb(-2) if text.endswith("%") else decimal(text)


def parse_phrase(text: str, column: Column) -> tuple[str, Values]:
    """The note that comes before the values, if any, and the values."""
    if column.textual:
        return "", (Status(code=STATUSES[text]) if text in STATUSES else new_text(text=text),)
    found = column.phrases.get(text)
    if found is None:
        found = column.phrases[text] = _parse(text, column)
    return found


def _parse(text: str, column: Column) -> tuple[str, Values]:
    if text.startswith(BY_ID):
        return "", (StateValue(state=column.states.id(text)),)
    whole = None if column.numeric and ">" in text.partition("<")[2] else _bare_term(text, column)
    if whole is not None:
        return "", (whole,)
    leading = ""
    values: list[Value] = []
    for position, (words, note) in enumerate(_split_notes(text)):
        if words:
            values += _linked_terms(words, column, follows=bool(values))
            if note:
                remark = values[-1].note
                note = f"{remark}; {note}" if remark else note
                values[-1] = changed(values[-1], note=note)
        elif position == 0:
            leading = note
        elif note:
            raise Unreadable(f'"{text}" has two notes together. Make them one.')
    return leading, tuple(values)


def _split_notes(text: str) -> list[tuple[str, str]]:
    """Stretches of words, each with the note in angle brackets that follows it."""
    result = []
    depth = start = opened = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "<":
            opened = opened if depth else bracket.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                result.append((text[start:opened].strip(), text[opened + 1 : bracket.start()]))
                start = bracket.end()
    return [*result, (text[start:].strip(), "")]


def _has_modifier(words: str, column: Column) -> bool:
    """A modifier that the data define wins over the same word in range notation."""
    starts = [0, *(link.end() + 1 for link in _LINK.finditer(words))]
    return any(any(column.modifiers.at_start(words[start:])) for start in starts)


@lru_cache(maxsize=8192)
def _state(identity: str) -> StateValue:
    return new_state(state=identity)


def _bare_term(words: str, column: Column) -> Value | None:
    status = STATUSES.get(words.lower())
    if column.numeric:
        if status or _has_modifier(words, column):
            return Status(code=status) if status else None
        try:
            return parse_measurement(words, column)
        except Unreadable:
            return None
    states = column.states.matches(words)
    if states and status:
        raise Unreadable(
            f'"{words}" is both a state of this character and a status. '
            f"Write {{state: {words}}} or {{status: {status}}}.",
            codes.AMBIGUOUS,
        )
    if len(states) > 1:
        raise column.states.refusal(words)
    return _state(states[0]) if states else Status(code=status) if status else None


def _terms(words: str, column: Column, room: int = _MAX_MODIFIERS) -> list[Value]:
    """Each way to read the words as one value. A whole name wins over a modifier and a name."""
    bare = _bare_term(words, column)
    if bare is not None or not room:
        return [] if bare is None else [bare]
    return [
        replace(value, modifiers=(ModifierUse(modifier=modifier), *value.modifiers))
        for modifier, rest in column.modifiers.at_start(words)
        for value in _terms(rest, column, room - 1)
    ]


def _linked_terms(words: str, column: Column, follows: bool) -> Values:
    if not follows and (bare := _bare_term(words, column)) is not None:
        return (bare,)
    if column.numeric and not follows and not _has_modifier(words, column):
        with suppress(Unreadable):  # read whole, so that "2-4 or 8-10 cm" shares its unit
            return parse_measurements(words, column)
    parts = _LINK.split(words if follows else f"or {words}")
    if parts[0]:
        raise Unreadable(f'After a note, "{words}" needs "or", "and", "to" or "with" before it.')
    parts = parts[1:]
    # Up to two readings of what comes before each link word, since two are enough to refuse.
    readings: dict[int, list[Values]] = {0: [()]}
    longest = column.states.longest + _MAX_MODIFIERS * column.modifiers.longest
    for start in range(0, len(parts), 2):
        link, joined = sys.intern(parts[start]), ""
        for end in range(start + 2, min(len(parts), start + 2 * _MAX_PIECES) + 1, 2):
            if start not in readings:
                break
            joined += f" {parts[end - 2]}{parts[end - 1]}" if end > start + 2 else parts[end - 1]
            if not column.numeric and end > start + 2 and len(joined.split()) > longest:
                break
            for value in _terms(joined.strip(), column):
                linked = value if value.link == link else changed(value, link=link)
                known = readings.setdefault(end, [])
                known[:] = [*known, *((*before, linked) for before in readings[start])][:2]
    found = readings.get(len(parts), [])
    if found and column.numeric:
        return _checked(min(found, key=len), words, column)  # "3 to 5" is one range
    if len(found) == 2:
        raise Unreadable(
            f'"{words}" can be split into states and modifiers in more than one way. '
            "Write a list, such as [a, {state: b, link: to}].",
            codes.AMBIGUOUS,
        )
    if found:
        return found[0]
    stuck = parts[max(readings) + 1].strip()
    if column.numeric:
        parse_measurement(stuck if follows or "or" in parts[2::2] else words, column)
        parse_measurement(stuck, column)
    raise column.states.refusal(stuck, ("unknown", "inapplicable", "variable"))


def _checked(values: Values, words: str, column: Column) -> Values:
    """Refuses a split that hides a fault of the whole, or cuts numbers off from their unit."""
    ranges = [value for value in values if isinstance(value, Measurement)]
    if len(ranges) > 1 and all(v.link == "to" and not v.modifiers for v in values[1:]):
        parse_measurement(words, column)
    if len(ranges) > 1:
        pieces = [piece for piece in _LINK.split(words) if re.search("[0-9]", piece)]
        if len({names_unit(piece) for piece in pieces}) > 1:
            raise Unreadable(
                f'In "{words}" the unit may not hold for every number. Give each its unit.',
                codes.BAD_RANGE,
            )
    return values
