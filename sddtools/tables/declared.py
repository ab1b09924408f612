"""Columns whose character is already defined, as it is in a workbook."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import pairwise

from ..model import Cell, Character, Diagnostic, Finder, replace
from ..model.cells import new_cell, new_state
from ..model.finding import fold
from . import codes
from .columns import Cells, read_states, text_cell
from .combining import BadCell
from .grid import Grid
from .headings import Column, Group
from .numbers import NumberReader
from .phrases import split_notes, unbraced
from .states import StateReader
from .taxa import with_note, with_unknowns

_ALTERNATIVE = re.compile(r"(\{(?:[^}]|\}\})*\}|.+?)(?: or |$)")


class _ListedStates(StateReader):
    def __init__(
        self, character: Character, ids: Mapping[str, str], texts: Collection[str], used: set[str]
    ) -> None:
        super().__init__(character.id, texts, used, lambda name: fold(name) in ids)
        self._listed, self._known = character.states, ids
        self._with_or = [name for name in ids if " or " in name]
        self._state_of = cache(lambda name: ids.get(fold(unbraced(name)), ""))
        self._value = cache(lambda state, note: new_state(state=state, note=note))

    def cell(self, text: str) -> Cell | None:
        if state := self._known.get(fold(text)):
            return new_cell(values=(self._value(state, ""),))
        return self._plain_list(text) or super().cell(text)

    def _plain_list(self, text: str) -> Cell | None:
        """Nearly every cell is whole states with "or" between them, which needs no grammar."""
        values = []
        for index, (words, note) in enumerate(split_notes(text)):
            if not (words or note):
                continue
            if index and not words.startswith("or "):
                return None
            names = _ALTERNATIVE.findall(words[3:] if index else words)
            states = list(map(self._state_of, names))
            if not (states and all(states)) or (self._with_or and self._could_join(names)):
                return None
            values += [self._value(state, "") for state in states[:-1]]
            values.append(self._value(states[-1], note))
        return new_cell(values=tuple(dict.fromkeys(values))) if values else None

    def _could_join(self, names: list[str]) -> bool:
        """Whether neighbours may be the parts of one name, such as "red or brown"."""
        starts = (f"{fold(first)} or {fold(second)}" for first, second in pairwise(names))
        return any(name.startswith(start) for start in starts for name in self._with_or)

    def _markup(self, note: str) -> str:
        return note

    def _id(self, name: str) -> str:
        if state := self._known.get(fold(name)):
            return state
        advice = Finder(self._listed, "state").advice(name)
        advice = "" if advice.startswith("Give") else f" {advice}"
        raise BadCell(f'"{name}" is not one of its states.{advice}', codes.STATE)


class DeclaredReader:
    """Notes and texts are markup here, so that their italics are kept."""

    def __init__(self, grid: Grid, report: list[Diagnostic], frequency_words: set[str]) -> None:
        self._grid, self._report, self._words = grid, report, frequency_words
        self._texts: Sequence[Sequence[str]] = list(zip(*grid.rows, strict=True))
        names = self._texts[0] if grid.rows else ()
        self._numbers = NumberReader(grid, self._texts, names, None, report, markup=str)

    def read(
        self, column: int, character: Character, ids: Mapping[str, str]
    ) -> tuple[Character, Cells]:
        """`ids` has each state's, by its folded names. With none, the cells give the states."""
        if not self._grid.rows:
            return character, []
        texts = self._texts[column]
        if character.numeric:
            cells = self._measured(column, character)
        elif character.categorical:
            distinct = dict.fromkeys(texts)
            states = (
                _ListedStates(character, ids, distinct, self._words)
                if ids
                else StateReader(character.id, distinct, self._words, None)
            )
            cells = read_states(states, self._grid, column, character.name, self._report)
            character = character if ids else replace(character, states=states.states)
        else:
            known = {text: text_cell(text, str) for text in set(texts)}
            cells = list(map(known.__getitem__, texts))
        if "?" in texts:
            cells = with_unknowns(cells, texts)
        for row, comment in self._grid.comments_in(column):
            cells[row] = with_note(cells[row], comment)
        return character, cells

    def _measured(self, column: int, character: Character) -> Cells:
        tag = "integer" if character.type == "integer" else "numeric"
        own = Column(column, character.name, character.full_unit, "", tag)
        first, *others = self._numbers.read(Group({"": own}))
        if others or first.unit != character.full_unit:
            fault = (
                "several dimensions" if others else f"figures in {first.unit}, and it has no unit"
            )
            message = f'The column of "{character.name}" has {fault}.'
            self._report.append(codes.NUMBER(message, self._grid.place(column=column)))
        return first.cells
