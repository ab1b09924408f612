"""An overlay's statistics added to a published range."""

from collections.abc import Mapping

from ...files.yamltext import Map
from ...model import Cell, Measurement, replace
from ...model.cells import FIGURES
from . import codes
from .decode import Unreadable
from .names import Column
from .read_cells import CellReader
from .syntax import fields_of

_UNITLESS = frozenset({"n", "credibility", "note", "modifiers", "approximate"})
_FOR_EVERY_RANGE = frozenset({"credibility"})


def amend_cell(
    reader: CellReader, published: Mapping[str, Cell], column: Column, node: Map
) -> Cell | None:
    """The published cell with these statistics, or None if the node is a cell of its own."""
    cell = published.get(column.character.id)
    if cell is None or not node or not node.keys() <= fields_of(Measurement).keys() - {*FIGURES}:
        return None
    if node.keys() == {"note"}:
        return replace(cell, **reader.value_fields(Measurement, column, node))
    ranges = [value for value in cell.all_values() if isinstance(value, Measurement)]
    if not ranges:
        return None
    if len(ranges) > 1 and not node.keys() <= _FOR_EVERY_RANGE:
        raise Unreadable(
            f"The cell has {len(ranges)} ranges, and these figures could belong to any. "
            "Give the whole cell, as in [{range: 2-4, n: 5}, 8-10].",
            codes.AMBIGUOUS,
        )
    changes = reader.value_fields(Measurement, column, node)
    own = column.character.unit_prefix
    theirs = ranges[0].unit_prefix or own
    if (changes.get("unit_prefix") or own) != theirs and not node.keys() <= _UNITLESS:
        raise Unreadable(
            f'The range in this cell has the unit prefix "{theirs or "noprefix"}". Give the '
            "figures in that unit and name it with unit_prefix, or give the range too.",
            codes.AMBIGUOUS,
        )

    def amended(record: Cell) -> Cell:
        values = (replace(v, **changes) if isinstance(v, Measurement) else v for v in record.values)
        return replace(record, values=tuple(values), others=tuple(map(amended, record.others)))

    return replace(amended(cell), derived="")
