"""Doing the work on a cell once, for all the taxa that share it.

Readers give equal cells as one object. Its address is ten times quicker to look up than its
hash, which counts in the loops that meet every cell of a data set.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress
from typing import Generic, TypeVar

from ..model import Cell

T = TypeVar("T")
Row = Mapping[str, Cell]
Written = list[tuple[Cell, list[int]]]
"""The distinct cells of a character, each with the rows that have it."""


def by_character(rows: Iterable[Row]) -> dict[str, Written]:
    """Rows turned into columns."""
    columns: dict[str, dict[int, tuple[Cell, list[int]]]] = defaultdict(dict)
    for index, row in enumerate(rows):
        for key, cell in row.items():
            column = columns[key]
            if group := column.get(id(cell)):
                group[1].append(index)
            else:
                column[id(cell)] = cell, [index]
    return {key: list(column.values()) for key, column in columns.items()}


class OncePerCell(Generic[T]):
    """Maps a row's cells through `make`, which also gets the character's id."""

    def __init__(self, make: Callable[[str, Cell], T]) -> None:
        self._make = make
        self._made: dict[str, dict[int, T]] = defaultdict(dict)
        self._rows: list[Row] = []
        """Held, so that no other cell comes to have the address of one of theirs."""

    def __call__(self, row: Row) -> dict[str, T]:
        self._rows.append(row)
        result = {}
        for key, cell in row.items():
            made, address = self._made[key], id(cell)
            if address not in made:
                made[address] = self._make(key, cell)
            result[key] = made[address]
        return result


def differing(rows: Iterable[Row], others: Iterable[Row]) -> Iterator[tuple[int, str]]:
    """The row and character of each cell in which two matrices differ."""
    are_equal: dict[tuple[int, int], bool] = {}
    for index, (row, other) in enumerate(zip(rows, others, strict=True)):
        for key in {**row, **other}:
            one, two = row.get(key), other.get(key)
            if one is not two:
                if (pair := (id(one), id(two))) not in are_equal:
                    are_equal[pair] = one == two
                if not are_equal[pair]:
                    yield index, key


def picking(rows: Iterable[Row], wanted: Callable[[Cell], bool]) -> Callable[[Row], list[str]]:
    """A way to list, for any of these rows, the characters whose cells are wanted."""
    cells = [cell for row in rows for cell in row.values()]
    distinct = dict(zip(map(id, cells), cells, strict=True))
    is_wanted = set(map(id, filter(wanted, distinct.values()))).__contains__
    return lambda row: list(compress(row, map(is_wanted, map(id, row.values()))))
