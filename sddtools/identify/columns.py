"""A matrix turned on its side: for each character, its distinct cells and who has each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..matrix import NOTHING, RULED_OUT, Matrix, Resolved

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Column(NamedTuple):
    cells: list[Resolved]
    """The first is unknown and the second inapplicable."""
    which: Indexes
    """For each taxon, its cell."""
    partly_applicable: Flags


def _as_flags(masks: list[int], width: int) -> Flags:
    size = width // 8 + 1
    packed = np.frombuffer(b"".join(m.to_bytes(size, "little") for m in masks), np.uint8)
    return np.unpackbits(packed.reshape(-1, size), axis=1, bitorder="little").astype(bool)


class Columns:
    def __init__(self, matrix: Matrix) -> None:
        self._rows = matrix.rows
        self._ruled_out = _as_flags(matrix.ruled_out, len(matrix.characters))
        self._partly = _as_flags(matrix.partly_ruled_out, len(matrix.characters))

    def __getitem__(self, character: int) -> Column:
        cells, known = [NOTHING, RULED_OUT], {id(NOTHING): 0}
        which = []
        for cell in [row.get(character, NOTHING) for row in self._rows]:
            position = known.get(id(cell))
            if position is None:
                if cell.status == "known" or cell.misinterpreted:
                    position = len(cells)
                    cells.append(cell)
                else:
                    position = int(cell.status == "inapplicable")
                known[id(cell)] = position
            which.append(position)
        positions = np.array(which, dtype=np.intp)
        positions[(positions == 0) & self._ruled_out[:, character]] = 1
        sometimes = np.array([cell.or_inapplicable for cell in cells])[positions]
        return Column(cells, positions, sometimes | self._partly[:, character])
