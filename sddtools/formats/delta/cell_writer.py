"""One cell as an attribute. What DELTA has no syntax for is said in comments, or left out."""

from decimal import Decimal

from msgspec.structs import replace

from ...matrix import unit_shift
from ...model import Cell, Character, Measurement, Modifier, StateValue, Status, TextValue, Value
from ...model.text import Text, caption, escape, main
from .lines import WIDTH, split_long_words
from .numbers import format_number
from .text_out import markup_to_comment

_SYMBOLS = {"unknown": "U", "inapplicable": "-", "variable": "V"}
_JOINS = {"or": "/", "and": "&", "with": "&", "to": "-"}
_MAX_DIGITS = 24


class CellWriter:
    def __init__(self, character: Character, number: int, modifiers: dict[str, Modifier]) -> None:
        self._character, self._number = character, str(number)
        self._states = {state.id: i for i, state in enumerate(character.states, 1)}
        self._modifiers = modifiers
        self._written: dict[int, str] = {}
        self._values: dict[int, tuple[str, str, Value]] = {}  # holds each value, to keep its id
        self.has_fractions = False

    def write(self, cell: Cell) -> str:
        """Empty if the cell says nothing that DELTA can."""
        text = self._written.get(id(cell))
        if text is None:
            text = self._written[id(cell)] = self._attribute(cell)
        return text

    def _attribute(self, cell: Cell) -> str:
        values = list(cell.all_values())
        if cell.has("withheld"):
            return f"{self._number},U"
        texts = [main(value.text) for value in values if isinstance(value, TextValue)]
        if texts and not (self._character.numeric or self._states):
            return self._number + (_comment("; ".join(texts)) or ",U")
        note = _comment(cell.note)
        choices = self._choices(self._sayable(values))
        if not choices and values:
            choices = "U"
        if not choices and not (self._character.numeric or self._states):
            return "" if note else self._number  # a lone comment would pass for its text
        return f"{self._number}{note},{choices}" if choices else self._number + note

    def _sayable(self, values: list[Value]) -> list[Value]:
        kept = [value for value in values if self._is_sayable(value)]
        if any(not isinstance(value, Status) or value.code in _SYMBOLS for value in kept):
            kept = [v for v in kept if not isinstance(v, Status) or v.code in _SYMBOLS]
        if self._character.type == "ordered" and any(value.link == "to" for value in kept):
            self._make_spans_ascend(kept)
        return kept

    def _is_sayable(self, value: Value) -> bool:
        if isinstance(value, StateValue):
            # A state that the taxon lacks would pass for one that it has.
            lacked = value.frequency == 0 or any(
                self._modifiers[use.modifier].kind == "misinterpretation"
                for use in value.modifiers
                if use.modifier in self._modifiers
            )
            return value.state in self._states and not lacked
        if isinstance(value, Measurement):
            figures = [x for x in value.span() if x is not None]
            return self._character.numeric and bool(figures) and all(map(_is_plain, figures))
        return isinstance(value, Status)

    def _make_spans_ascend(self, values: list[Value]) -> None:
        start = 0
        for end in range(1, len(values) + 1):
            if end == len(values) or values[end].link != "to":
                span = [v for v in values[start:end] if isinstance(v, StateValue)]
                ascending = sorted(span, key=lambda value: self._states[value.state])
                if len(span) == end - start and span != ascending:
                    links = (value.link for value in span)
                    values[start:end] = (replace(v, link=next(links)) for v in ascending)
                start = end

    def _choices(self, values: list[Value]) -> str:
        """CONFOR takes a comment only at the end of a choice, and a line break only in one."""
        pieces: list[str] = []
        notes: list[str] = []
        unbroken = 0
        for index, value in enumerate(values):
            figures, note, _ = self._values.get(id(value)) or self._value(value)
            pieces.append(figures)
            unbroken += len(figures) + 1
            if note:
                notes.append(note)
            following = values[index + 1] if index + 1 < len(values) else None
            join = _join(value, following) if following else ""
            if join in ("/", ""):
                comment = " ".join(notes)
                unbroken = len(comment.rpartition(" ")[2]) + (0 if " " in comment else unbroken)
                if len(comment) > 30 and " " not in comment[:30]:
                    comment = f"\n{comment}"
                if join and unbroken > WIDTH - 35:
                    comment, unbroken = f"{comment}\n", 0
                if comment:
                    pieces.append(f"<{comment}>")
                notes = []
            pieces.append(join)
        return "".join(pieces)

    def _value(self, value: Value) -> tuple[str, str, Value]:
        words = [
            escape(caption(self._modifiers[use.modifier].label))
            for use in value.modifiers
            if use.modifier in self._modifiers
        ]
        figures = self._figures(value, words)
        note = ", ".join(filter(None, [*words, main(value.note)]))
        written = self._values[id(value)] = figures, _comment(note)[1:-1], value
        return written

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
        lowest, low, centre, high, highest = (
            x.scaleb(shift) if shift and x is not None else x for x in value.span()
        )
        if centre is not None and low is not None and high is not None:
            if value.centre is None and not low <= centre <= high:
                centre = None  # an incoherent mean would make CONFOR refuse the range
        elif centre is not None:
            lowest = low if lowest is None else lowest
            highest = high if highest is None else highest
            low = high = None
        usual = [x for x in (low, centre, high) if x is not None]
        open_low = value.open_low or (low is None and high is not None and lowest is None)
        open_high = value.open_high or (high is None and low is not None and highest is None)
        words += ["about"] * value.approximate + ["or less"] * open_low + ["or more"] * open_high
        text = "-".join(map(format_number, usual))
        if lowest is not None:
            text = f"({format_number(lowest)}-){text}"
        if highest is not None:
            text = f"{text}(-{format_number(highest)})"
        self.has_fractions |= "." in text
        return text


def _is_plain(number: Decimal) -> bool:
    """Whether it can be written without an exponent in a reasonable space."""
    return number.is_finite() and abs(number.adjusted()) < 30 and len(f"{number:f}") < _MAX_DIGITS


def _join(before: Value, after: Value) -> str:
    if type(before) is not type(after) or isinstance(after, Status):
        return "/"
    return "/" if isinstance(after, Measurement) and after.link == "to" else _JOINS[after.link]


def _comment(text: Text) -> str:
    inside = split_long_words(markup_to_comment(main(text))).strip(" ") if text else ""
    return f"<{inside}>" if inside else ""
