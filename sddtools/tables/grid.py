from dataclasses import dataclass, field, replace
from decimal import Decimal

from ..model import DataError, Diagnostic, Entity, Place, find
from ..model.finding import fold
from ..ranges.units import find_unit, split_unit
from . import codes
from .cells import date_problem, is_missing, read_number
from .measures import is_measure, split_measure

_ABOUT_HEADINGS = ("unit", "units", "statistic")
HEADER = -1
"""The header's row, for `Grid.place`."""


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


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

    def place(self, row: int = HEADER, column: int = 0) -> Place:
        if self.turned:
            row, column = column - 1, row + 1
        if not self.sheet:
            return Place(self.file, self.lines[row])
        cell = f"{self.sheet}!{column_letters(self.columns[column])}{self.lines[row]}"
        return Place(self.file, cell=cell)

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
        are_units = any(cells) and all(map(find_unit, filter(None, cells)))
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
