"""Digests of a version of a data set, which tell later who has changed what since."""

from collections.abc import Sequence
from zlib import crc32

from ..matrix.distinct import OncePerCell
from ..model import Cell, Dataset, Entity, Measurement, Model, StateValue, Status
from ..model.base import stated_fields
from ..model.cells import SIZES
from ..model.stored import to_json
from ..model.text import main

Marks = dict[str, int]
"""By field. One that has its default is left out."""
PARTS = ("id", "characters", "taxa", "states", "cells")
"""The fields that are no one value."""
_FIGURES = (*SIZES, "n", "open_low", "open_high", "approximate")


class Origin(Model):
    """All is by id, and in the order of the data set."""

    own: Marks
    characters: dict[str, Marks]
    states: dict[str, dict[str, Marks]]
    taxa: dict[str, Marks]
    cells: dict[str, list[int]]
    """For each taxon, one for each character. 0 is no cell."""


def _digest(text: str) -> int:
    return crc32(text.encode(errors="replace")) or 1


def marks_of(entity: Entity) -> Marks:
    stated = stated_fields(entity).items()
    return {
        name: _digest(to_json(value, sort_keys=True)) for name, value in stated if name not in PARTS
    }


def cell_mark(cell: Cell | None) -> int:
    """Of what a person would call its content. An estimate or a picture is no edit."""
    if cell is None:
        return 0
    said: list[object] = [main(cell.note)]
    for value in cell.all_values():
        said += (value.link, main(value.note), *(use.modifier for use in value.modifiers))
        if isinstance(value, StateValue):
            said += (value.state, value.frequency)
        elif isinstance(value, Measurement):
            said += (getattr(value, name) for name in _FIGURES)
        else:
            said.append(value.code if isinstance(value, Status) else main(value.text))
    return _digest("\t".join(map(str, said)))


def origin_of(dataset: Dataset) -> Origin:
    def by_id(entities: Sequence[Entity]) -> dict[str, Marks]:
        return {entity.id: marks_of(entity) for entity in entities}

    marks, characters = OncePerCell(lambda _, cell: cell_mark(cell)), by_id(dataset.characters)
    rows = ((taxon.id, marks(taxon.cells)) for taxon in dataset.taxa)
    return Origin.model_construct(
        own=marks_of(dataset),
        characters=characters,
        states={character.id: by_id(character.states) for character in dataset.characters},
        taxa=by_id(dataset.taxa),
        cells={key: [row.get(character, 0) for character in characters] for key, row in rows},
    )
