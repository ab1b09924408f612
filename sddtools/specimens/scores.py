"""What each row of a table of specimens says of each character."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ..model import (
    Cell,
    Character,
    Diagnostic,
    Measurement,
    Place,
    State,
    StateValue,
    replace,
    state_id,
)
from ..model.base import stated_fields
from ..model.finding import fold
from ..model.text import escape
from ..tables import Grid
from ..tables import codes as table_codes
from ..tables.columns import Cells, ColumnReader
from ..tables.headings import Group, whole_column
from . import codes
from .layout import Layout
from .spellings import unify

_LARGEST, _SMALLEST = Decimal("1e50"), Decimal("1e-50")
_OWN_CODES = {
    table_codes.NUMBER.name: codes.BAD_NUMBER,
    table_codes.DATE.name: codes.BAD_NUMBER,
    table_codes.UNIT.name: codes.BAD_NUMBER,
    table_codes.MIXED.name: codes.COLUMN_ROLE,
    table_codes.LAYOUT.name: codes.LAYOUT,
}


class Scores(NamedTuple):
    column: int
    character: Character
    cells: Cells
    """Each is one exact value, or some states."""


def read_scores(layout: Layout, found: list[Diagnostic]) -> Iterator[Scores]:
    taxa = {entry.row: entry.taxon for entry in layout.entries}
    rows = [
        cells if row in taxa else [""] * len(cells) for row, cells in enumerate(layout.grid.rows)
    ]
    grid, report = dataclasses.replace(layout.grid, rows=rows), list[Diagnostic]()
    reader = ColumnReader(
        grid, [taxa.get(row, "") for row in range(len(rows))], report, are_taxa=False
    )
    for index in layout.characters if taxa else ():
        column = whole_column(index, grid.header[index])
        column = column._replace(tag="states") if index in layout.categorical else column
        for character, cells in reader.read(Group({"": column})):
            own = Scores(
                index, replace(character, label=str(character.label).replace("_", " ")), cells
            )
            if character.numeric:
                yield _exact(own, grid, found)
            elif character.states:
                yield _with_one_spelling(own, grid, found)
            else:
                layout.labels.append(index)
    for one in report:
        code = _OWN_CODES.get(one.code)
        found.append(code(one.message, one.place, character=one.character) if code else one)


def _exact(scores: Scores, grid: Grid, found: list[Diagnostic]) -> Scores:
    known: dict[str, Cell | None] = {}
    for row, cell in enumerate(scores.cells):
        text = grid.rows[row][scores.column]
        try:
            if text not in known:
                known[text] = cell and _exact_cell(cell, scores.character.type == "integer")
        except ValueError as cause:
            message = f'{grid.header[scores.column]}: "{text}" {cause}.'
            place = grid.place(row, scores.column)
            found.append(codes.BAD_NUMBER(message, place, character=scores.character.name))
    return scores._replace(cells=[known.get(row[scores.column]) for row in grid.rows])


def _exact_cell(cell: Cell, is_count: bool) -> Cell | None:
    given = cell.values[0]
    if not isinstance(given, Measurement):
        return None
    if len(cell.values) > 1 or stated_fields(given).keys() != {"centre"} or given.centre is None:
        raise ValueError("is not one exact value, as a specimen has")
    if given.centre and not _SMALLEST < abs(given.centre) < _LARGEST:
        raise ValueError("is too large or too small to be a measurement")
    number = Decimal(int(given.centre) if is_count else f"{given.centre:f}")
    return cell if number.same_quantum(given.centre) else Cell(values=(Measurement(centre=number),))


def _with_one_spelling(scores: Scores, grid: Grid, found: list[Diagnostic]) -> Scores:
    """Each state under its commonest spelling, in alphabetical order."""
    character, texts = scores.character, [row[scores.column] for row in grid.rows]
    known = dict(zip(texts, scores.cells, strict=True))
    uses, places = Counter[str](), dict[str, Place]()
    for text, count in Counter(texts).items():
        for spelling in _spellings(text, known[text], character):
            uses[spelling] += count
            places.setdefault(spelling, grid.place(texts.index(text), scores.column))
    names = unify(uses, places, f"{character.name} state", found)
    states: dict[str, State] = {}
    for name in sorted(set(names.values()), key=str.casefold):
        key = state_id(character.id, escape(name), [state.id for state in states.values()])
        states[name] = State(id=key, label=escape(name))
    for text, cell in known.items():
        ids = dict.fromkeys(states[names[one]].id for one in _spellings(text, cell, character))
        known[text] = Cell(values=tuple(StateValue(state=key) for key in ids)) if ids else None
    character = replace(character, states=tuple(states.values()))
    return Scores(scores.column, character, [known[text] for text in texts])


def _spellings(text: str, cell: Cell | None, character: Character) -> list[str]:
    """The cell's states, as this text writes them."""
    ids = {value.state for value in cell.values if isinstance(value, StateValue)} if cell else ()
    names = [state.name for state in character.states if state.id in ids]
    return [text if fold(text) == fold(name) else name for name in names]
