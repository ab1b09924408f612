"""What a user says of a specimen, read from their words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import isfinite
from statistics import fmean

from ..matrix import Matrix, bits
from ..matrix.estimates import can_be_negative
from ..model import Character, Finder, StatusCode, UsageError
from ..ranges.notation import parse_range
from ..ranges.units import RangeError, unit_in
from ..tables.states import alternatives, status_of

Value = str | float | Sequence[str | float] | None
Specimen = Mapping[str, Value] | Mapping[int, Value] | Iterable[str] | Iterable["Observation"]
"""Values by character, or texts such as "leaf_width=7.5±0.5"."""

_REPEAT_SEPARATOR = re.compile(r"\s*;\s*|,\s+|,(?=[0-9]*\.)|(?<=\.[0-9]),|(?<=\.[0-9]{2}),")
_UNIT = re.compile(r"(?:[^\W\d]|[°%])[^\d)]*(?:(?<=m)[23])?$")
_PERCENT_ERROR = re.compile(r"(.+?)(?:±|\+/?-)\s*([0-9]+(?:[.,][0-9]+)?)\s*%")
LARGEST = 1e15


@dataclass(frozen=True, slots=True)
class Observation:
    character: int
    """Its position, from 0."""
    states: int = 0
    """The states that it may have, as bits."""
    inapplicable: bool = False
    value: float | None = None
    error: float = 0.0
    """Half the width of the interval round `value`; 0 if the character's own error applies."""

    def words(self, character: Character) -> str:
        if self.value is not None:
            error = f" ± {self.error:.4g}" if self.error else ""
            return f"{self.value:.6g}{error} {character.full_unit}".rstrip()
        names = [character.states[state].name for state in bits(self.states)]
        return " or ".join(names + ["inapplicable"] * self.inapplicable)


class Observer:
    """Reads observations of one data set's characters."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix, dataset = matrix, matrix.dataset
        self.dataset, self._characters = dataset, dataset.characters
        self.find = Finder(dataset.characters, "character")
        self._state_finder = cache(
            lambda i: Finder(self._characters[i].states, f'"{self._characters[i].name}" state')
        )

    def specimen(self, given: Specimen) -> list[Observation]:
        """A character given twice is a repeated measurement, or a second possible state."""
        if isinstance(given, str):
            given = [given]
        elif hasattr(given, "dropna"):  # a row of a DataFrame
            given = given.dropna().to_dict()
        values: dict[int, list[str | float]] = {}
        ready: dict[int, Observation] = {}
        for item in given.items() if isinstance(given, Mapping) else given:
            if isinstance(item, Observation):
                ready[item.character] = item
                continue
            name, value = self._split(item) if isinstance(item, str) else item
            several = (
                [value] if isinstance(value, str) or not isinstance(value, Iterable) else value
            )
            values.setdefault(self.find(name), []).extend(v for v in several if v is not None)
        read = (self.observe(index, several) for index, several in values.items())
        return list((ready | {one.character: one for one in read if one}).values())

    @staticmethod
    def _split(text: str) -> tuple[str, str]:
        name, equals, value = text.partition("=")
        if not equals:
            raise UsageError(f'"{text}" is not an observation. Write CHARACTER=VALUE.')
        return name, value

    def observe(
        self, index: int, values: Sequence[str | float], decimal: str | None = None
    ) -> Observation | None:
        """None if nothing was observed."""
        character = self._characters[index]
        if character.numeric:
            return self._measured(index, values, decimal)
        if not character.states:
            raise UsageError(f'"{character.name}" holds text, which cannot identify a specimen.')
        states, inapplicable = 0, False
        for text in (f"{v:g}" if isinstance(v, float) else str(v).strip() for v in values):
            for word in alternatives(text, partial(self.is_state, index)):
                if (state := self._state_finder(index).get(word)) is not None:
                    states |= 1 << state
                elif _status(word) == "inapplicable":
                    inapplicable = True
                elif _status(word) != "unknown":
                    self._state_finder(index)(word)  # raises, with a suggestion
        return Observation(index, states, inapplicable) if states or inapplicable else None

    def is_state(self, index: int, words: str) -> bool:
        return self._state_finder(index).get(words) is not None

    def is_signed(self, index: int) -> bool:
        """Sizes and counts are not, unless the data have one below zero. An index may be."""
        character = self._characters[index]
        is_size = character.type == "integer" or unit_in(character.full_unit)
        return not is_size or can_be_negative(character, (c for c, _ in self._matrix.column(index)))

    def _measured(
        self, index: int, values: Sequence[str | float], decimal: str | None
    ) -> Observation | None:
        character = self._characters[index]
        intervals = []
        for value in values:
            if not isinstance(value, str):
                intervals += [(float(value), 0.0)] * (value == value)
            elif _status(value) == "inapplicable":
                return Observation(index, inapplicable=True)
            elif _status(value) != "unknown":
                texts = _REPEAT_SEPARATOR.split(value.strip())
                unit = _UNIT.search(texts[-1])  # in "7; 8 mm" it serves both
                if unit and not _PERCENT_ERROR.fullmatch(texts[-1]):
                    texts = [with_unit(text, unit[0]) for text in texts]
                intervals += (_interval(text, character, decimal) for text in texts)
        if not intervals:
            return None
        if not all(isfinite(x) and abs(x) < LARGEST for pair in intervals for x in pair):
            raise UsageError(f'The value for "{character.name}" is too large.')
        if min(intervals)[0] < 0 and not self.is_signed(index):
            raise UsageError(f'The value for "{character.name}" cannot be negative.')
        # Parts of one specimen are not independent, so their mean counts once.
        centres, errors = zip(*intervals, strict=True)
        return Observation(index, value=fmean(centres), error=fmean(errors))


def _status(text: str) -> StatusCode | None:
    """A dash that is typed means inapplicable, as in DELTA. In a table it is an empty cell."""
    return "inapplicable" if text.strip() == "-" else status_of(text.strip())


def with_unit(text: str, unit: str) -> str:
    """A number with no unit of its own takes its heading's."""
    return f"{text} {unit}" if unit and text[-1:].isdecimal() and not _UNIT.search(text) else text


def _interval(text: str, character: Character, decimal: str | None) -> tuple[float, float]:
    """A centre and half a width."""
    if (found := _PERCENT_ERROR.fullmatch(text)) and unit_in(character.full_unit) != unit_in("%"):
        value, _ = _interval(found[1].strip(), character, decimal)
        return value, abs(value) * float(found[2].replace(",", ".")) / 100
    try:
        measurement = parse_range(text, character.full_unit, decimal=decimal)
    except RangeError as error:
        raise UsageError(f'For "{character.name}": {error}') from None
    _, low, centre, high, _ = measurement.span()
    if centre is not None:
        error_of_own = measurement.sd or (abs(centre) / 10 if measurement.approximate else 0)
        return float(centre), float(error_of_own)
    if low is None or high is None:
        raise UsageError(f'For "{character.name}": "{text}" has one limit. Give a value or both.')
    return float(low + high) / 2, float(high - low) / 2
