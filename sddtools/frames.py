"""A data set as a pandas DataFrame."""

from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, cast

from .io.loading import Data, read
from .matrix import Matrix, Resolved, bits
from .model import Character, StateValue, TextValue, UsageError
from .model.cells import SIZES
from .model.text import plain
from .privacy import without_private
from .tables.numeric import numeric_columns
from .tables.rows import TableRows, in_own_unit
from .tables.sources import pandas

if TYPE_CHECKING:
    from pandas import DataFrame

_FIGURES = (*SIZES, "n")
_LONG = ("taxon", "character", "status", "state", "frequency", "text", "unit", *_FIGURES)


def to_frame(data: Data, shape: Literal["wide", "long", "numeric"] = "wide") -> "DataFrame":
    """Turn a data set into a pandas DataFrame, with nothing private in it.

    Implicit, inherited and inapplicable values are filled in.

    Parameters:
        data: A data set, or its path.
        shape: "wide" has a row for each taxon and a column for each character, in the words of
            a table, and `read` takes it back. "long" has a row for each state or measurement,
            with the figures as reported. "numeric" has a row for each taxon and only numbers,
            for ordination or clustering: a column of 1 and 0 for each state, and the mean of
            each measurement, which is estimated where none is reported. Unknown is NaN.

    >>> sddtools.to_frame("samples/bamboos.yaml", "numeric").shape
    (4, 2)
    """
    pd = pandas()
    matrix = Matrix(without_private(read(data))[0])
    frame: Any
    if shape == "long":
        numbers = dict.fromkeys(("frequency", *_FIGURES), float)
        frame = pd.DataFrame(_long(matrix), columns=_LONG).astype(numbers)
    elif shape == "wide":
        header, *rows = TableRows(matrix.dataset).rows()
        cells = [[float(x) if isinstance(x, Decimal) else x or None for x in row] for row in rows]
        frame = pd.DataFrame(cells, columns=header).set_index("taxon")
    elif shape == "numeric":
        columns = list(numeric_columns(matrix))
        names = pd.Index([taxon.name for taxon in matrix.taxa], name="taxon")
        frame = pd.DataFrame([c for _, c in columns], [h for h, _ in columns], names, float).T
    else:
        raise UsageError(f'The shape of a frame is wide, long or numeric, not "{shape}".')
    return cast("DataFrame", frame)


def _long(matrix: Matrix) -> Iterator[dict[str, Any]]:
    for row, taxon in enumerate(matrix.taxa):
        for index, character in enumerate(matrix.characters):
            cell = matrix.cell(row, index)
            owner = {"taxon": taxon.name, "character": character.name, "status": cell.status}
            if cell.status == "known":
                yield from (owner | value for value in _values(cell, character))
            if cell.status == "inapplicable" or cell.or_inapplicable:
                yield owner | {"status": "inapplicable"}
            if cell.status == "known" and cell.or_unknown:
                yield owner | {"status": "unknown"}


def _values(cell: Resolved, character: Character) -> Iterator[dict[str, Any]]:
    values = list(cell.cell.all_values()) if cell.cell else []
    shares = {value.state: value.frequency for value in values if isinstance(value, StateValue)}
    for state in (character.states[position] for position in bits(cell.states)):
        yield {"state": state.name, "frequency": shares.get(state.id)}
    for measurement in cell.measurements:
        own = in_own_unit(measurement, character)
        yield {"unit": character.full_unit} | {name: getattr(own, name) for name in _FIGURES}
    yield from ({"text": plain(v.text)} for v in values if isinstance(v, TextValue))
    if cell.variable and not cell.states:
        yield {"status": "variable"}
