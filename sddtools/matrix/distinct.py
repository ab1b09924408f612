"""Doing the work on a cell once, for all the taxa that share it.

Readers give equal cells as one object. Its address is ten times quicker to look up than its
hash, which counts in the loops that meet every cell of a data set.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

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


def once_per_cell(make: Callable[[str, Cell], T]) -> Callable[[Row], dict[str, T]]:
    """A function that maps a row's cells through `make`, which also gets the character's id."""
    known: dict[str, dict[int, tuple[T, Cell]]] = defaultdict(dict)

    def mapped(row: Row) -> dict[str, T]:
        result = {}
        for key, cell in row.items():
            column = known[key]
            if not (made := column.get(id(cell))):
                made = column[id(cell)] = (
                    make(key, cell),
                    cell,
                )  # held, so that no other takes its address
            result[key] = made[0]
        return result

    return mapped
