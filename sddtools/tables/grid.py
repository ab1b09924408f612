import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from ..model import DataError, Diagnostic, Entity, Place, find
from ..model.finding import fold
from ..ranges.units import find_unit, split_unit, whole_unit
from . import codes
from .cells import date_problem, is_missing, read_number
from .measures import is_measure, split_measure
from .sheet import Position

_ABOUT_HEADINGS = ("unit", "units", "statistic")
HEADER = -1
"""The header's row, for `Grid.place`."""


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def position_of(address: str) -> Position | None:
    """Of a cell such as B2."""
    found = re.match(r"([A-Z]{1,3})(\d{1,9})", address)
    if not found:
        return None
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(found[1])))
    return int(found[2]) - 1, column - 1


def place_in(file: str, sheet: str, at: Position) -> Place:
    if not sheet:
        return Place(file, at[0] + 1)
    return Place(file, cell=f"{sheet}!{column_letters(at[1])}{at[0] + 1}")


@dataclass(frozen=True)
class Grid:
    """A header and rows of tidied text, all of one length. Only the first heading may be empty."""

    header: list[str]
    rows: list[list[str]]
    file: str
    lines: list[int]
    """Where each row is in the file, from 1; the header's comes last."""
    columns: list[int]
    """Where each column is in the file, from 0."""
    sheet: str = ""
    title: str = ""
    decimal: str | None = None
    """The decimal mark, where the file's own numbers show it."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    turned: bool = False
    moved: Mapping[Position, Position] = field(default_factory=dict)
    """Where a table was put together, the true place of each cell that is not at its own."""
    comments: Mapping[Position, str] = field(default_factory=dict)

    def position(self, row: int, column: int) -> Position:
        """In the file."""
        if self.turned:
            row, column = column - 1, row + 1
        at = (self.lines[row] - 1, self.columns[column])
        return self.moved.get(at, at)

    def place(self, row: int = HEADER, column: int = 0) -> Place:
        return place_in(self.file, self.sheet, self.position(row, column))

    def comment(self, row: int, column: int) -> str:
        return self.comments.get(self.position(row, column), "") if self.comments else ""

    def comments_in(self, column: int) -> list[tuple[int, str]]:
        """Each with its row."""
        is_plain = not (self.turned or self.moved)
        if not self.comments or (
            is_plain and all(c != self.columns[column] for _, c in self.comments)
        ):
            return []
        return [(row, text) for row in range(len(self.rows)) if (text := self.comment(row, column))]

    def texts(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def with_columns(self, order: Sequence[int]) -> "Grid":
        header, *rows = ([row[i] for i in order] for row in (self.header, *self.rows))
        if self.turned:
            lines = [self.lines[i - 1] for i in (*order[1:], order[0])]
            return replace(self, header=header, rows=rows, lines=lines)
        return replace(self, header=header, rows=rows, columns=[self.columns[i] for i in order])

    def column(self, name: str) -> int:
        """By its heading, or its number from 1."""
        return find([Entity(id=heading) for heading in self.header], name, "column")

    def number(self, row: int, column: int) -> Decimal:
        """Raises DataError, naming the cell and the cause."""
        text = self.rows[row][column]
        try:
            return read_number(text, self.decimal)
        except ValueError as error:
            code = codes.DATE if date_problem(text) else codes.NUMBER
            message = f"{self.header[column]}: {error}"
            raise DataError([code(message, self.place(row, column))]) from None

    def transposed(self) -> "Grid":
        """The first column as the header. Places are still those of the file."""
        header, *rows = map(list, zip(self.header, *self.rows, strict=True))
        return replace(self, header=header, rows=rows, turned=not self.turned)

    def with_whole_headings(self) -> "Grid":
        """With any first rows of units or of measures moved into the headings."""
        name, *cells = self.rows[0]
        cells = ["" if is_missing(text) else text.strip("()[]") for text in cells]
        are_units = any(cells) and all(map(whole_unit, filter(None, cells)))
        if len(self.rows) < 2 or not (fold(name) in _ABOUT_HEADINGS or (not name and are_units)):
            return self
        header, last = [self.header[0]], ""
        for heading, text in zip(self.header[1:], cells, strict=True):
            last = heading or (last if is_measure(text) else "")
            said = find_unit(split_unit(split_measure(last)[0])[1])
            is_new = text and not (said and said == find_unit(text))
            header.append(f"{last} ({text})" if is_new else last)
        if self.turned:
            rest = replace(self, columns=[self.columns[0], *self.columns[2:]])
        else:
            rest = replace(self, lines=self.lines[1:])
        return replace(rest, header=header, rows=self.rows[1:]).with_whole_headings()
