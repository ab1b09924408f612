"""Long tables, which have a row for each value: taxon, trait, value, unit."""

import re
from collections import Counter
from typing import NamedTuple

from ..model import DataError, Diagnostic
from ..model.finding import fold
from ..ranges.units import find_unit
from ..text.lists import listing, quoted
from . import codes
from .cells import is_missing
from .grid import HEADER, Grid
from .headings import looks_numeric
from .measures import is_measure
from .roles import key_of, names_specimen
from .sheet import Position
from .stacking import assembled

_ROLES = {
    "trait": r"(?:\w+ )?(?:trait|character|variable|attribute|parameter|feature|descriptor)s?"
    r"(?: (?:name|measured|label|type))?|measurement(?: type| name)?|measure",
    "value": r"(?:\w+ ){0,2}(?:values?|score)(?: \w+)?|(?:character )?state",
    "unit": r"(?:\w+ )?units?(?: \w+)?",
    "statistic": r"statistic|stat|value type",
}
_Cells = list[tuple[int, str, Position]]


class Long(NamedTuple):
    """The columns of a long table."""

    trait: int
    values: list[int]
    """One of values, or several of statistics."""
    unit: int | None
    statistic: int | None


def as_long(grid: Grid) -> Long | None:
    found: dict[str, int] = {}
    keys = list(map(key_of, grid.header))
    for column in sorted(range(len(keys)), key=lambda c: len(keys[c])):
        roles = [role for role, pattern in _ROLES.items() if re.fullmatch(pattern, keys[column])]
        if roles and not all(map(is_missing, grid.texts(column))):
            found.setdefault(roles[-1], column)
    measures = [
        c for c, heading in enumerate(grid.header) if len(heading) > 1 and is_measure(heading)
    ]
    values = [found["value"]] if "value" in found else measures
    if "trait" not in found or not values or all(map(looks_numeric, grid.texts(found["trait"]))):
        return None
    sizes = [c for c, heading in enumerate(grid.header) if heading == "n" and values is measures]
    return Long(found["trait"], values + sizes, found.get("unit"), found.get("statistic"))


class _Pivot:
    """Gives each trait a column, after those that are kept."""

    def __init__(self, grid: Grid, long: Long, kept: list[int]) -> None:
        self._grid, self._long, self._kept = grid, long, kept
        self.header = [grid.header[column] for column in kept]
        self._spots = {to: grid.position(HEADER, column) for to, column in enumerate(kept)}
        self._columns: dict[tuple[str, str, str], tuple[int, str]] = {}
        self.rows: list[_Cells] = []
        self._lines: list[int] = []

    def new_row(self, row: int) -> int:
        grid = self._grid
        self.rows.append(
            [(to, grid.rows[row][c], grid.position(row, c)) for to, c in enumerate(self._kept)]
        )
        self._lines.append(grid.lines[row])
        return len(self.rows) - 1

    def _said(self, row: int, column: int | None) -> str:
        text = "" if column is None else self._grid.rows[row][column]
        return "" if is_missing(text) else text

    def cells(self, row: int) -> _Cells:
        grid, long, cells = self._grid, self._long, []
        trait, unit = grid.rows[row][long.trait], self._said(row, long.unit)
        known = find_unit(unit)
        for column in (c for c in long.values if grid.rows[row][c]):
            if not trait:
                raise DataError(
                    [codes.NO_NAME("This value has no trait.", grid.place(row, column))]
                )
            measure = (
                grid.header[column]
                if is_measure(grid.header[column])
                else self._said(row, long.statistic)
            )
            measure = measure if is_measure(measure) else ""
            key = (fold(trait), fold(measure), known.kind if known else unit)
            if key not in self._columns:
                self._columns[key] = len(self.header), unit
                self._spots[len(self.header)] = grid.position(row, long.trait)
                shown = f"({unit})" if unit and measure != "n" else ""
                self.header.append(" ".join(filter(None, (trait, measure, shown))))
            (to, usual), text = self._columns[key], grid.rows[row][column]
            is_other = unit != usual and measure != "n" and not is_missing(text)
            cells.append((to, f"{text} {unit}" if is_other else text, grid.position(row, column)))
        return cells

    def grid(self) -> Grid:
        return assembled(self._grid, self.header, self._spots, self.rows, self._lines)


def _others(grid: Grid, long: Long) -> list[int]:
    return [
        c
        for c in range(len(grid.header))
        if c not in (long.trait, *long.values, long.unit, long.statistic)
    ]


def by_taxon(grid: Grid, long: Long, report: list[Diagnostic]) -> Grid:
    """A row for each taxon. Its name is in the first column."""
    pivot, rows = _Pivot(grid, long, [0]), dict[str, int]()
    given: dict[tuple[int, int], list[str]] = {}
    for row, (name, *_) in enumerate(grid.rows):
        if fold(name) not in rows:
            rows[fold(name)] = pivot.new_row(row)
        own = rows[fold(name)]
        for column, text, at in pivot.cells(row):
            texts = given.setdefault((own, column), [])
            if is_missing(text) or text in texts:
                continue
            if texts and looks_numeric(text):
                message = (
                    f'"{name}" has several values of "{pivot.header[column]}", so each row seems '
                    "to be a specimen. Use `sddtools summarize`."
                )
                raise DataError(
                    [codes.SPECIMENS(message, grid.place(row, long.values[0]), taxon=name)]
                )
            texts.append(text)
            pivot.rows[own].append((column, "; ".join(texts), at))
    message = f'Each row is one value of the trait that "{grid.header[long.trait]}" names.'
    report.append(codes.LAYOUT(message, grid.place()))
    filled = (c for c in _others(grid, long)[1:] if not all(map(is_missing, grid.texts(c))))
    if others := [quoted(grid.header[column]) for column in filled]:
        message = f"In a long table, the other columns are not read: {listing(others)}."
        report.append(codes.SKIPPED(message, grid.place()))
    return pivot.grid()


def by_specimen(grid: Grid, long: Long) -> tuple[Grid, int]:
    """A row for each specimen, and how many of the first columns say which it is.

    Rows are one specimen only if they have the same id, and no trait comes twice under any id.
    """
    others = _others(grid, long)
    pivot, owners = _Pivot(grid, long, others), [tuple(row[c] for c in others) for row in grid.rows]
    traits = Counter(zip(owners, grid.texts(long.trait), strict=True))
    has_ids = any(names_specimen(grid.header[c]) for c in others) and max(traits.values()) == 1
    rows: dict[object, int] = {}
    for row, owner in enumerate(owners):
        key = owner if has_ids else row
        if key not in rows:
            rows[key] = pivot.new_row(row)
        pivot.rows[rows[key]] += pivot.cells(row)
    return pivot.grid(), len(others)
