"""Columns of text as characters and their cells, whether the rows are taxa or specimens."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from ..model import Cell, Character, Code, Diagnostic, character_id, replace
from ..model.base import EMPTY
from ..model.cells import new_cell, new_status, new_text
from ..model.text import escape
from . import codes
from .combining import BadCell
from .cycles import read_cycle
from .grid import Grid
from .headings import Group, is_excluded, untagged
from .kinds import kind_of
from .numbers import NumberReader
from .phrases import IsLabel, status_of, unbraced
from .states import StateReader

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
        are_taxa: bool = True,
    ) -> None:
        """`taxa` has each row's. `labels` knows the states of columns that are already defined."""
        self._grid, self._report, self._labels = grid, report, labels
        self._texts = list(zip(*grid.rows, strict=True))
        self._numbers = NumberReader(grid, self._texts, taxa, row_size, report, may_list=are_taxa)
        self._are_taxa = are_taxa
        self._ids: set[str] = set()
        self.frequency_words: set[str] = set()

    def _id(self, name: str) -> str:
        made = character_id(escape(name), self._ids)
        self._ids.add(made)
        return made

    def read(self, group: Group) -> Iterator[tuple[Character, Cells]]:
        """One character, or one for each dimension of "length x width"; none if it is empty."""
        headings = (self._grid.header[column.position] for column in group.columns.values())
        is_left_out = any(map(is_excluded, headings))
        for character, cells in self._read(group):
            yield replace(character, excluded=True) if is_left_out else character, cells

    def _read(self, group: Group) -> Iterator[tuple[Character, Cells]]:
        column = group.first
        texts, place = self._texts[column.position], self._grid.place(column=column.position)
        paired = list(group.columns) != [""]
        kind = (
            "numeric"
            if paired
            else kind_of(column, Counter(texts), place, self._report, self._are_taxa)
        )
        heading = self._grid.header[column.position]
        name = untagged(heading)
        if kind == "numeric":
            for one in self._numbers.read(group):
                is_twin = one.unit and character_id(escape(one.name), ()) in self._ids
                name = f"{one.name} ({one.unit})" if is_twin else one.name
                character = Character(
                    id=self._id(name),
                    label=escape(name),
                    type="integer" if one.integer and column.tag != "numeric" else "real",
                    unit=one.unit,
                )
                yield character, one.cells
        elif kind == "text":
            known = {text: text_cell(text) for text in set(texts)}
            character = Character(id=self._id(name), label=escape(name), type="text")
            yield character, [known[text] for text in texts]
        elif kind == "states":
            yield self._categorical(name, column.position)
        else:
            self._report.append(codes.LAYOUT(f'"{heading}" has no values, and is left out.', place))

    def _categorical(self, name: str, index: int) -> tuple[Character, Cells]:
        identity, texts = self._id(name), self._texts[index]
        character = Character(id=identity, label=escape(name))
        cycle = self._are_taxa and index not in self._labels and read_cycle(identity, set(texts))
        if cycle:
            return replace(character, type="ordered", states=cycle[0]), [cycle[1][t] for t in texts]
        states = StateReader(
            identity, dict.fromkeys(texts), self.frequency_words, self._labels.get(index)
        )
        cells = read_states(states, self._grid, index, name, self._report)
        return replace(character, states=states.states), cells


def read_states(
    states: StateReader, grid: Grid, column: int, name: str, report: list[Diagnostic]
) -> Cells:
    texts = grid.texts(column)

    def tell(code: Code, text: str, message: str) -> None:
        report.append(
            code(f"{name}: {message}", grid.place(texts.index(text), column), character=name)
        )

    known: dict[str, Cell | None] = dict.fromkeys(texts)
    for text in known:
        try:
            known[text] = states.cell(text)
        except BadCell as bad:
            for row in (row for row, own in enumerate(texts) if own == text):
                place = grid.place(row, column)
                report.append(bad.code(f"{name}: {bad.message}", place, character=name))
    for text, other in states.phrases.doubts.items():
        message = f'In "{text}", each part is read as a state. If "{other}" is meant, write it out.'
        tell(codes.DOUBTFUL, text, message)
    for text in states.unordered_spans[:1]:
        tell(codes.UNORDERED, text, f'Nothing says which states lie inside "{text}".')
    return list(map(known.__getitem__, texts))


def text_cell(text: str, markup: Callable[[str], str] = escape) -> Cell | None:
    status = status_of(text)
    if status == "unknown":
        return None
    return new_cell(
        values=(new_status(code=status) if status else new_text(text=markup(unbraced(text))),)
    )
