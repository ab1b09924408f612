"""A column of the matrix as arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..matrix import NOTHING, RULED_OUT, Matrix, Resolved, TaxonSet

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Column(NamedTuple):
    cells: list[Resolved]
    """The first is unknown and the second inapplicable."""
    which: Indexes
    """For each taxon, its cell."""
    partly_applicable: Flags


def as_flags(taxa: TaxonSet, count: int) -> Flags:
    packed = np.frombuffer(taxa.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").astype(bool)


def column_of(matrix: Matrix, character: int) -> Column:
    count, lacking = len(matrix.taxa), matrix.lacking(character)
    cells, own = [NOTHING, RULED_OUT], [0] * count
    for cell, taxa in matrix.column(character):
        if cell.status == "known" or cell.misinterpreted:
            cells.append(cell)
        elif cell.status != "inapplicable":
            continue
        number = 1 if cell.status == "inapplicable" else len(cells) - 1
        for taxon in taxa:
            own[taxon] = number
    which = np.array(own, np.intp)
    is_unknown = np.array([cell.status == "unknown" for cell in cells])[which]
    which[is_unknown & as_flags(lacking.always, count)] = 1
    is_open = [c.or_inapplicable or c.or_unknown or (c.variable and not c.states) for c in cells]
    return Column(cells, which, np.array(is_open)[which] | as_flags(lacking.at_times, count))
