"""One sheet of a file, before any of its cells is known to be a header."""

from dataclasses import dataclass, field

Position = tuple[int, int]
"""A row and a column, from 0."""
Rows = list[tuple[int, list[str]]]
"""Rows that are not empty, each with its line."""

MAX_CELLS = 100_000_000
MAX_SPARSE_CELLS = 10_000_000
"""Of a sheet with under one cell in a thousand filled. Empty cells take memory too."""
PROBLEMS = "Problems found"
"""The sheet on which `validate` lists them."""
SOURCE_MARK = "[source]"
"""Begins the part of a comment that gives the phrase which the cell was read from."""
PROBLEM_MARK = "[sddtools]"
"""Begins the part of a comment that `validate` wrote, which is no note."""


@dataclass
class Looks:
    """What a workbook shows of a sheet besides its values."""

    merged: list[tuple[Position, Position]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    is_filtered: bool = False
    comments: dict[Position, str] = field(default_factory=dict)
    units: dict[Position, str] = field(default_factory=dict)
    """What a number's format puts after it: a unit, or the sign of a percentage."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a text file."""
    rows: Rows
    decimal: str | None
    looks: Looks = field(default_factory=Looks)
    hidden: bool = False


def most_cells(filled: int) -> int:
    return min(MAX_CELLS, max(MAX_SPARSE_CELLS, 1000 * filled))
