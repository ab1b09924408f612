"""One cell as an attribute. What DELTA has no syntax for is said in comments, or left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from ...matrix import is_misinterpretation, unit_shift
from ...model import (
    Cell,
    Character,
    Measurement,
    Modifier,
    StateValue,
    Status,
    TextValue,
    Value,
    replace,
)
from ...model.text import Text, caption, escape, main
from ...text.figures import span_words
from .lines import LONGEST_WORD, WIDTH, split_long_words
from .numbers import format_number
from .text_out import markup_to_comment

_SYMBOLS = {"unknown": "U", "inapplicable": "-", "variable": "V"}
_JOINS = {"or": "/", "and": "&", "with": "&", "to": "-"}
_MAX_DIGITS = 24


@dataclass(slots=True)
class _Written:
    figures: str
    note: str
    value: Value


class CellWriter:
    def __init__(self, character: Character, number: int, modifiers: dict[str, Modifier]) -> None:
        self._character, self._number = character, str(number)
        self._states = {state.id: i for i, state in enumerate(character.states, 1)}
        self._modifiers = modifiers
        self._is_text = not (character.numeric or self._states)
        self.has_fractions = False

    def write(self, cell: Cell) -> str:
        """Empty if the cell says nothing that DELTA can."""
        values: Sequence[Value] = list(cell.all_values()) if cell.others else cell.values
        if self._is_text and len(values) == 1 and isinstance(values[0], TextValue):
            return self._number + (_comment(values[0].text) or ",U")
        kinds = set(map(type, values))
        if Status in kinds and cell.has("withheld"):
            return f"{self._number},U"
        if self._is_text and TextValue in kinds:
            texts = [main(value.text) for value in values if isinstance(value, TextValue)]
            return self._number + (_comment("; ".join(texts)) or ",U")
        note = _comment(cell.note) if cell.note else ""
        if not values:
            return "" if note and self._is_text else self._number + note  # or it passes for text
        if Status in kinds and len(values) > 1:
            values = [
                v for v in values if not isinstance(v, Status) or v.code in _SYMBOLS
            ] or values
        if self._character.type == "ordered":
            values = self._with_ascending_spans(list(filter(self._is_sayable, values)))
        written = map(self._value, values)
        return f"{self._number}{note},{_choices([w for w in written if w.figures]) or 'U'}"

    def _is_sayable(self, value: Value) -> bool:
        if isinstance(value, StateValue):
            # A state that the taxon lacks would pass for one that it has.
            return (
                value.state in self._states
                and value.frequency != 0
                and not (value.modifiers and is_misinterpretation(value, self._modifiers))
            )
        if isinstance(value, Measurement):
            return self._character.numeric
        return isinstance(value, Status)

    def _with_ascending_spans(self, values: list[Value]) -> list[Value]:
        start = 0
        for end in range(1, len(values) + 1):
            if end == len(values) or values[end].link != "to":
                span = [v for v in values[start:end] if isinstance(v, StateValue)]
                ascending = sorted(span, key=lambda value: self._states[value.state])
                if len(span) == end - start and span != ascending:
                    links = (value.link for value in span)
                    values[start:end] = (replace(v, link=next(links)) for v in ascending)
                start = end
        return values

    def _value(self, value: Value) -> "_Written":
        if type(value) is StateValue and not value.modifiers and value.frequency is None:
            note = _comment(value.note)[1:-1] if value.note else ""
            return _Written(str(self._states.get(value.state, "")), note, value)
        modifiers = (self._modifiers.get(use.modifier) for use in value.modifiers)
        words = [escape(caption(modifier.label)) for modifier in modifiers if modifier]
        figures = self._figures(value, words) if self._is_sayable(value) else ""
        if value.note:
            words.append(main(value.note))
        note = _comment(", ".join(words))[1:-1] if words else ""
        return _Written(figures, note, value)

    def _figures(self, value: Value, words: list[str]) -> str:
        if isinstance(value, StateValue):
            if value.frequency is not None:
                words.append(f"{float(value.frequency):.1%}".replace(".0%", "%"))
            return str(self._states[value.state])
        if isinstance(value, Measurement):
            return self._span(value, words)
        assert isinstance(value, Status)
        if value.code in _SYMBOLS and (self._states or value.code != "variable"):
            return _SYMBOLS[value.code]
        words.append(value.code.replace("-", " "))
        return "U"

    def _span(self, value: Measurement, words: list[str]) -> str:
        shift = unit_shift(value, self._character)
        span = value.span()
        figures = [x for x in span if x is not None]
        if not figures or not all(map(_is_plain, figures)):
            return ""
        lowest, low, centre, high, highest = span.scaled(shift) if shift else span
        if centre is not None and low is not None and high is not None:
            if value.centre is None and not low <= centre <= high:
                centre = None  # an incoherent mean would make CONFOR refuse the range
        elif centre is not None:
            lowest = low if lowest is None else lowest
            highest = high if highest is None else highest
            low = high = None
        open_low = value.open_low or (low is None and high is not None and lowest is None)
        open_high = value.open_high or (high is None and low is not None and highest is None)
        words += ["about"] * value.approximate + ["or less"] * open_low + ["or more"] * open_high
        shown = (lowest, low, centre, high, highest)
        text = span_words([None if x is None else format_number(x) for x in shown])
        self.has_fractions |= "." in text
        return text


def _is_plain(number: Decimal) -> bool:
    """Whether it can be written without an exponent in a reasonable space."""
    return number.is_finite() and abs(number.adjusted()) < 15 and len(str(number)) < _MAX_DIGITS


def _choices(values: list[_Written]) -> str:
    """CONFOR takes a comment only at the end of a choice, and a line break only in a comment."""
    pieces: list[str] = []
    comment, unbroken, last = "", 0, len(values) - 1
    for index, written in enumerate(values):
        unbroken += len(written.figures) + 1
        if written.note:
            comment = f"{comment} {written.note}" if comment else written.note
        join = "" if index == last else "/"
        if join and values[index + 1].value.link != "or":
            join = _join(written.value, values[index + 1].value)
            if join == "&" and unbroken > LONGEST_WORD - 20:
                join = "/"  # the same states, and it gives the line a place to break
            if join != "/":
                pieces.append(written.figures + join)
                continue
        if comment:
            _, space, word = comment.rpartition(" ")
            unbroken = len(word) + (2 if space else unbroken + 2)
            if len(comment) > 25 and " " not in comment[:25]:
                comment = f"\n{comment}"
        if join and unbroken > WIDTH - 25:
            comment, unbroken = f"{comment}\n", 0
        pieces.append(f"{written.figures}<{comment}>{join}" if comment else written.figures + join)
        comment = ""
    return "".join(pieces)


def _join(before: Value, after: Value) -> str:
    if type(before) is not type(after) or isinstance(after, Status):
        return "/"
    return "/" if isinstance(after, Measurement) and after.link == "to" else _JOINS[after.link]


def _comment(text: Text) -> str:
    return _bracketed(main(text))


@lru_cache(maxsize=4096)
def _bracketed(markup: str) -> str:
    inside = split_long_words(markup_to_comment(markup)).strip(" ")
    return f"<{inside}>" if inside else ""
