"""Columns of text as characters and their cells, whether the rows are taxa or specimens."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..model import Cell, Character, Diagnostic, Status, TextValue, character_id, replace
from ..model.base import EMPTY
from ..model.text import escape
from . import codes
from .grid import Grid
from .headings import Group, is_excluded, untagged
from .kinds import kind_of
from .numbers import NumberReader
from .states import BadFrequency, IsLabel, StateReader, status_of

Cells = list[Cell | None]
"""One for each row."""


class ColumnReader:
    def __init__(
        self,
        grid: Grid,
        taxa: Sequence[str],
        report: list[Diagnostic],
        row_size: int | None = None,
        labels: Mapping[int, IsLabel] = EMPTY,
    ) -> None:
        """`taxa` has each row's. `labels` knows the states of columns that are already defined."""
        self._grid, self._report, self._labels = grid, report, labels
        self._texts = list(zip(*grid.rows, strict=True))
        self._numbers = NumberReader(grid, self._texts, taxa, row_size, report)
        self._ids: set[str] = set()
        self.frequency_words: set[str] = set()

    def _id(self, name: str) -> str:
        made = character_id(escape(name), self._ids)
        self._ids.add(made)
        return made

    def read(self, group: Group, has_codes: bool = True) -> Iterator[tuple[Character, Cells]]:
        """One character, or one for each dimension of "length x width"; none if it is empty."""
        headings = (self._grid.header[column.position] for column in group.columns.values())
        is_left_out = any(map(is_excluded, headings))
        for character, cells in self._read(group, has_codes):
            yield replace(character, excluded=True) if is_left_out else character, cells

    def _read(self, group: Group, has_codes: bool) -> Iterator[tuple[Character, Cells]]:
        column = group.first
        texts, place = self._texts[column.position], self._grid.place(column=column.position)
        paired = list(group.columns) != [""]
        kind = (
            "numeric" if paired else kind_of(column, Counter(texts), place, self._report, has_codes)
        )
        heading = self._grid.header[column.position]
        name = untagged(heading)
        if kind == "numeric":
            for one in self._numbers.read(group):
                character = Character(
                    id=self._id(one.name),
                    label=escape(one.name),
                    type="integer" if one.integer and column.tag != "numeric" else "real",
                    unit=one.unit,
                )
                yield character, one.cells
        elif kind == "text":
            known = {text: _text_cell(text) for text in set(texts)}
            character = Character(id=self._id(name), label=escape(name), type="text")
            yield character, [known[text] for text in texts]
        elif kind == "states":
            yield self._categorical(name, column.position)
        else:
            self._report.append(codes.LAYOUT(f'"{heading}" has no values, and is left out.', place))

    def _categorical(self, name: str, index: int) -> tuple[Character, Cells]:
        identity, texts = self._id(name), self._texts[index]
        known: dict[str, Cell | None] = dict.fromkeys(texts)
        states = StateReader(identity, known, self.frequency_words, self._labels.get(index))
        for text in known:
            try:
                known[text] = states.cell(text)
            except BadFrequency as error:
                place = self._grid.place(texts.index(text), index)
                self._report.append(codes.FREQUENCY(str(error), place, character=name))
        character = Character(id=identity, label=escape(name), states=states.states)
        return character, list(map(known.__getitem__, texts))


def _text_cell(text: str) -> Cell | None:
    status = status_of(text)
    if status == "unknown":
        return None
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1].replace("}}", "}")
    return Cell(values=(Status(code=status) if status else TextValue(text=escape(text)),))
