"""A column of a table as a character, with a value for each row."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from decimal import Decimal

from ..model import Character, DataError, Diagnostic, Measurement, State
from ..model.entity import character_id, state_id
from ..model.text import escape
from ..ranges.notation import RangeError, parse_range, read_range
from ..ranges.units import split_unit
from ..tables import HEADER, Grid, date_problem, is_missing
from . import codes
from .spellings import unify
from .statistics import decimal_places

_LARGEST, _SMALLEST = Decimal("1e50"), Decimal("1e-50")
_FIGURES = re.compile(r"(?:ca?\.? ?|[\W_]*)\d[\d\W]*(?:[eE][-+]?\d+)?")
_ALTERNATIVES = re.compile(r"(?<=\D)/|/(?=\D)| or ")


@dataclass(frozen=True)
class Column:
    """The values are by a cell's text, so that each is read once."""

    index: int
    character: Character
    numbers: dict[str, Decimal]
    states: dict[str, tuple[str, ...]]
    places: int = 0


class ColumnReader:
    def __init__(self, grid: Grid, rows: list[int], index: int, found: list[Diagnostic]) -> None:
        self._grid, self._index, self._found = grid, index, found
        self._heading = grid.header[index]
        self._rows: dict[str, list[int]] = {}
        for row in rows:
            self._rows.setdefault(grid.rows[row][index], []).append(row)
        self._rows = {text: at for text, at in self._rows.items() if not is_missing(text)}

    def read(self, is_categorical: bool, taken: Container[str]) -> Column | None:
        if not self._rows:
            message = f'The column "{self._heading}" has no values, and was left out.'
            self._found.append(codes.LAYOUT(message, self._grid.place(HEADER, self._index)))
            return None
        if is_categorical:
            return self._categorical(taken)
        label, unit = split_unit(self._heading)
        units = {text: self._own_unit(text) for text in self._rows}
        figures = sum(len(self._rows[text]) for text, own in units.items() if own is not None)
        if figures and (unit or figures * 2 >= sum(map(len, self._rows.values()))):
            return self._numeric(label, unit, units, taken)
        if figures:
            message = f'"{self._heading}" has more words than numbers, so each was read as a state.'
            self._found.append(codes.COLUMN_ROLE(message, self._grid.place(HEADER, self._index)))
        return self._categorical(taken)

    def _own_unit(self, text: str) -> str | None:
        """None if the text is no figure at all, sound or not."""
        if _FIGURES.fullmatch(text) and text[-1].isdigit():
            return ""
        if not any(map(str.isdigit, text)):
            return None
        try:
            unit = read_range(text, decimal=self._grid.decimal)[0].unit
        except RangeError:
            unit = ""
        return unit or ("" if _FIGURES.fullmatch(text) or date_problem(text) else None)

    def _numeric(
        self, label: str, unit: str, units: dict[str, str | None], taken: Container[str]
    ) -> Column:
        needs_units = not unit and any(units.values())
        if needs_units:
            unit = Counter(filter(None, units.values())).most_common(1)[0][0]
        is_mostly_bare = Counter(map(bool, units.values())).most_common(1)[0][0] is False
        numbers = {}
        for text, rows in self._rows.items():
            try:
                if needs_units and bool(units[text]) == is_mostly_bare:
                    has, others = ("a", "do not") if is_mostly_bare else ("no", "do")
                    raise RangeError(
                        f'"{text}" has {has} unit, but other cells {others}. Put the unit of the '
                        "plain numbers in the heading."
                    )
                numbers[text] = self._number(text, rows[0], unit)
            except RangeError as error:
                message = f"{self._heading}: {error}"
                places = (self._grid.place(row, self._index) for row in rows)
                self._found += (codes.BAD_NUMBER(message, at, character=label) for at in places)
        decimals = decimal_places(numbers.values())
        is_count = not unit and all(x == x.to_integral_value() for x in numbers.values())
        if is_count:
            numbers = {text: Decimal(int(x)) for text, x in numbers.items()}
        character = Character(
            id=character_id(escape(label), taken),
            label=escape(label.replace("_", " ")),
            type="integer" if is_count else "real",
            unit=escape(unit),
        )
        return Column(self._index, character, numbers, {}, decimals)

    def _number(self, text: str, row: int, unit: str) -> Decimal:
        try:
            number = self._grid.number(row, self._index)
        except DataError:
            if problem := date_problem(text):
                raise RangeError(problem) from None
            given = parse_range(text, unit, decimal=self._grid.decimal)
            if given.centre is None or given != Measurement(centre=given.centre):
                raise RangeError(f'"{text}" is not one exact value, as a specimen has.') from None
            number = given.centre
        if number and not _SMALLEST < abs(number) < _LARGEST:
            raise RangeError(f'"{text}" is too large or too small to be a measurement.')
        return Decimal(f"{number:f}")

    def _categorical(self, taken: Container[str]) -> Column:
        key = character_id(escape(self._heading), taken)
        parts = {
            text: [part.strip() for part in _ALTERNATIVES.split(text) if part.strip()] or [text]
            for text in self._rows
        }
        uses: Counter[str] = Counter()
        places = {}
        for text, rows in reversed(self._rows.items()):
            places.update(dict.fromkeys(parts[text], self._grid.place(rows[0], self._index)))
        for text, rows in self._rows.items():
            uses.update(dict.fromkeys(parts[text], len(rows)))
        names = unify(uses, places, f"{self._heading} state", self._found)
        ids: dict[str, str] = {}
        used: set[str] = set()
        for name in sorted(set(names.values()), key=lambda name: name.casefold()):
            ids[name] = state_id(key, escape(name), used)
            used.add(ids[name])
        character = Character(
            id=key,
            label=escape(self._heading.replace("_", " ")),
            states=tuple(State(id=state, label=escape(name)) for name, state in ids.items()),
        )
        states = {text: tuple(dict.fromkeys(ids[names[p]] for p in parts[text])) for text in parts}
        return Column(self._index, character, {}, states)
