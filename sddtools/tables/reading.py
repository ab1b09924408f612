"""Finding the table among a sheet's titles, blank lines, repeated headers and footnotes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..model import DataError, Diagnostic, Entity, Place, UsageError, find
from ..model.finding import fold
from ..text.lists import listing
from . import codes
from .cells import is_missing
from .grid import Grid, column_letters, place_in
from .headers import TOP, filled, find_header, has_figures, padded
from .measures import is_measure
from .naming import numbers_rows
from .roles import taxon_rank
from .sheet import PROBLEMS, Rows, Sheet
from .sources import Table, name_of, read_sheets
from .stacking import second_table, stacked

_FOOTNOTE = re.compile(
    r"[#*†]|```|(?:notes?|sources?|total|generated|exported)\b|\(?\d+ rows", re.I
)
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum:?", re.IGNORECASE)


def read_grid(table: Table, encoding: str | None = None, sheet: str | int | None = None) -> Grid:
    """The table in a file. `sheet` is a name, or a number from 1 among the sheets with tables.

    Raises DataError if the table cannot be made out, and UsageError if a sheet must be picked.
    """
    grids = read_grids(table, encoding, sheet)
    if len(grids) > 1:
        names = "; ".join(f"{number}: {grid.sheet}" for number, grid in enumerate(grids, 1))
        raise UsageError(f"{table} has {len(grids)} sheets ({names}). Pick one with --dataset.")
    return grids[0]


def read_grids(
    table: Table, encoding: str | None = None, sheet: str | int | None = None
) -> list[Grid]:
    """A grid for each sheet that holds a table, or for the one named."""
    return grids_of(read_sheets(table, encoding), name_of(table), sheet)


def grids_of(sheets: Sequence[Sheet], file: str, sheet: str | int | None = None) -> list[Grid]:
    sheets = [one for one in sheets if one.rows and one.name != PROBLEMS]
    tables = [one for one in sheets if sum(filled(row) > 1 for _, row in one.rows[:TOP]) > 1]
    tables = sorted(tables or sheets, key=lambda one: one.hidden)
    if not tables:
        raise DataError([codes.UNREADABLE("The file is empty.", Place(file))])
    if sheet is not None and tables[0].name:
        chosen = find([Entity(id=one.name) for one in tables], sheet, "sheet")
        return [grid_of(tables[chosen], file)]
    tables = [one for one in tables if not one.hidden] or tables
    grids = [grid_of(one, file) for one in tables]
    for other in sheets:
        if other.name not in (one.name for one in tables):
            reason = "is hidden" if other.hidden else "holds no table"
            message = f'The sheet "{other.name}" {reason}, and is not read.'
            grids[0].diagnostics.append(codes.SKIPPED(message, Place(file)))
    return grids


def grid_of(sheet: Sheet, file: str) -> Grid:
    """With the tables that stand under the first joined to it."""
    notes: list[Diagnostic] = []
    rows, grids = _visible(sheet, file, notes), []
    while rows:
        start = second_table(rows, find_header(rows, sheet.looks.merged))
        grids.append(_grid(replace(sheet, rows=rows[:start]), file, notes))
        rows = rows[start:]
    if not grids:
        raise DataError([codes.UNREADABLE("Every row is hidden.", Place(file))])
    return replace(stacked(grids, notes), diagnostics=notes)


def _visible(sheet: Sheet, file: str, notes: list[Diagnostic]) -> Rows:
    """What is hidden may be private or unfinished. A filter hides rows only for a while."""
    looks = sheet.looks
    lines = [line for line, _ in sheet.rows if line - 1 in looks.hidden_rows]
    columns = sorted(
        c
        for c in looks.hidden_columns
        if any(r[c : c + 1] != [""] * (c < len(r)) for _, r in sheet.rows)
    )
    if lines and looks.is_filtered:
        message = f"A filter hides {len(lines):,} of the rows. They are read all the same."
        notes.append(codes.LAYOUT(message, place_in(file, sheet.name, (lines[0] - 1, 0))))
        lines = []
    for kind, names, at in (
        ("rows", list(map(str, lines)), (min(lines, default=0) - 1, 0)),
        ("columns", list(map(column_letters, columns)), (0, min(columns, default=0))),
    ):
        if names:
            message = f"Hidden {kind} are not read: {listing(names)}. Unhide them if they are data."
            notes.append(codes.SKIPPED(message, place_in(file, sheet.name, at)))
    if not (lines or columns):
        return sheet.rows
    gone = set(lines)
    shown = (
        (line, ["" if c in looks.hidden_columns else text for c, text in enumerate(row)])
        for line, row in sheet.rows
        if line not in gone
    )
    return [(line, row) for line, row in shown if any(row)]


def _fill_merged(sheet: Sheet, rows: Rows) -> None:
    """A cell merged over several rows or columns holds for each of them."""
    by_line = dict(rows)
    for (top, left), (bottom, right) in sheet.looks.merged:
        first = by_line.get(top + 1)
        if first and left < len(first) and (left == right or filled(first) > 1):
            for line in range(top + 1, min(bottom + 1, rows[-1][0]) + 1):
                if row := by_line.get(line):
                    row[left : right + 1] = [first[left]] * len(row[left : right + 1])


def _grid(sheet: Sheet, file: str, notes: list[Diagnostic]) -> Grid:
    def place(line: int) -> Place:
        return place_in(file, sheet.name, (line - 1, 0))

    header, start, end = find_header(sheet.rows, sheet.looks.merged)
    above, body, header_line = sheet.rows[:start], sheet.rows[end:], sheet.rows[start][0]
    header_rows = [row for _, row in sheet.rows[start:end]]
    title = " ".join(
        cell for _, row in above for cell in row if cell[:3] not in ("", "```")
    ).lstrip("# ")
    if title:
        notes.append(codes.TITLE(f'"{title}" is read as the title.', place(above[0][0])))
    titles = [row for _, row in above]
    body = [(line, row) for line, row in body if row not in header_rows and row not in titles]
    for line, row in _take_footer(body, header_line):
        words = " ".join(cell for cell in row if cell)
        notes.append(codes.SKIPPED(f'"{words}" is not read as data.', place(line)))
    if not body:
        raise DataError([codes.UNREADABLE("There are no rows under a header.", place(header_line))])
    _fill_merged(sheet, body)

    width = len(header)
    named = max(index for index, heading in enumerate(header) if heading) + 1
    errors = []
    for line, row in body:
        if any(row[width:]):
            message = f"This row has {len(row)} cells, and the header has {width}."
            errors.append(codes.RAGGED(message, place(line)))
        elif len(row) < named:
            message = f"This row has {len(row)} of the header's {named} cells."
            notes.append(codes.SHORT_ROW(message, place(line)))
    if errors:
        raise DataError(errors)
    rows = [padded(row, width) for _, row in body]
    columns = [i for i in range(width) if header[i] or not all(is_missing(r[i]) for r in rows)]
    columns = [i for i in columns if not _repeats_a_column(header, rows, i)]
    if len(columns) > 2 and _numbers_the_rows(header, rows, columns[0]):
        del columns[0]
    if len(columns) < width:
        header, rows = [header[i] for i in columns], [[row[i] for i in columns] for row in rows]
    # In a heading that is all capitals, (M) is metres and not males.
    header = [
        h.replace("(M)", "(m)") if h.isupper() and "(F)" not in str(header) else h for h in header
    ]
    lines = [line for line, _ in body] + [header_line]
    grid = Grid(header, rows, file, lines, columns, sheet.name, title, sheet.decimal)
    grid = replace(grid, comments=sheet.looks.comments).with_whole_headings()
    _check_headings(grid)
    return grid


def _take_footer(body: Rows, header_line: int) -> Rows:
    """Remove totals and footnotes from the end."""
    end = len(body)
    while end > 1 and filled(body[end - 1][1]) == 1:
        end -= 1
    spaced = body[end - 1][0] - header_line > 1.5 * end if body else False
    for index in range(end, len(body)):
        words = "".join(body[index][1])
        apart = not spaced and body[index][0] > body[index - 1][0] + 1 and len(words.split()) > 3
        if _FOOTNOTE.match(words) or apart:
            end = index
            break
    else:
        end = len(body)
    if end > 2 and _TOTAL.fullmatch(next(cell for cell in body[end - 1][1] if cell)):
        end -= 1
    footer = body[end:]
    del body[end:]
    return footer


def _repeats_a_column(header: list[str], rows: list[list[str]], column: int) -> bool:
    """Tables that were joined often have the column of names twice, word for word."""
    if taxon_rank(header[column]) is None:
        return False
    first = header.index(header[column])
    return first < column and all(row[first] == row[column] for row in rows)


def _numbers_the_rows(header: list[str], rows: list[list[str]], column: int) -> bool:
    """The index that R and pandas write before a column of names."""
    counted = header[column] in ("", "Unnamed: 0", "#") and numbers_rows(
        [row[column] for row in rows]
    )
    return counted and not has_figures([row[column + 1] for row in rows])


def _check_headings(grid: Grid) -> None:
    first: dict[str, str] = {}
    errors = []
    for index, heading in enumerate(grid.header):
        letters = column_letters(grid.columns[index])
        earlier = first.setdefault(fold(heading), letters)
        if index and not heading:
            row = next(i for i, row in enumerate(grid.rows) if not is_missing(row[index]))
            message = f'Column {letters} holds "{grid.rows[row][index]}" but has no heading.'
            errors.append(codes.HEADING(message, grid.place(row, index)))
        elif earlier != letters and not is_measure(heading):
            message = f'Columns {earlier} and {letters} are both headed "{heading}".'
            errors.append(codes.HEADING(message, grid.place(column=index)))
    if errors:
        raise DataError(errors)
