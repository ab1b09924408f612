"""Finding the table among a sheet's titles, blank lines, repeated headers and footnotes."""

import re
from dataclasses import replace

from ..model import DataError, Diagnostic, Entity, Place, UsageError, find
from ..model.finding import fold
from . import codes
from .cells import is_missing
from .grid import Grid, column_letters
from .measures import is_measure
from .sources import Sheet, Table, name_of, read_sheets

_Rows = list[tuple[int, list[str]]]
_TOP = 40
_FOOTNOTE = re.compile(
    r"[#*†]|```|(?:notes?|sources?|total|generated|exported)\b|\(?\d+ rows", re.I
)
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_FIGURE = re.compile(r"[(\[<>≤≥~-]*\d[\d\W]*")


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
    file = name_of(table)
    sheets = [one for one in read_sheets(table, encoding) if one.rows]
    tables = [one for one in sheets if sum(_filled(row) > 1 for _, row in one.rows[:_TOP]) > 1]
    tables = sorted(tables or sheets, key=lambda one: one.hidden)
    if not tables:
        raise DataError([codes.UNREADABLE("The file is empty.", Place(file))])
    if sheet is not None and tables[0].name:
        chosen = find([Entity(id=one.name) for one in tables], sheet, "sheet")
        return [_grid(tables[chosen], file)]
    tables = [one for one in tables if not one.hidden] or tables
    grids = [_grid(one, file) for one in tables]
    for other in sheets:
        if other.name not in (one.name for one in tables):
            reason = "is hidden" if other.hidden else "holds no table"
            message = f'The sheet "{other.name}" {reason}, and is not read.'
            grids[0].diagnostics.append(codes.SKIPPED(message, Place(file)))
    return grids


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _has_figures(row: list[str]) -> bool:
    return any(map(_FIGURE.fullmatch, row))


def _names_measures(row: list[str]) -> bool:
    """Whether it can be the second row of a header: min, max, min, max."""
    measures = sum(map(is_measure, (cell for cell in row if len(cell) > 1 or cell == "n")))
    return measures > 1 and measures * 2 >= _filled(row) and not _has_figures(row)


def _needs_second_row(upper: list[str], lower: list[str]) -> bool:
    """Or "low, high" would be the states of the first taxon."""
    return not (upper[0] and lower[0]) or upper[0] == lower[0] or not all(upper[: len(lower)])


def _header_index(rows: _Rows) -> int:
    """The first row that is not plainly a title, a comment or a line such as "Author, Smith"."""
    top = [(line, row, _filled(row)) for line, row in rows[:_TOP]]
    widest = max(filled for _, _, filled in top)
    for index, (line, row, filled) in enumerate(top[:-1]):
        fuller = next((later for later in top[index + 1 :] if later[2] > filled), None)
        if row[0].startswith("# ") or (filled == 1 and row[0] and widest > 1):
            continue
        if fuller is None or not (row[0] or filled + 1 < fuller[2]):
            return index
        apart = fuller[0] - line > top.index(fuller) - index
        labelled = filled <= 2 and (row[0].endswith(":") or _has_figures(row))
        sparse = filled == 1 or filled * 2 <= fuller[2] or (filled <= 2 and apart) or labelled
        if not sparse or (filled > 1 and _has_figures(fuller[1]) and not labelled):
            return index
    return len(top) - 1 if len(top) < _TOP else 0


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """One heading from two rows. An upper heading spans the measures to its right."""
    width = max(len(upper), len(lower))
    header, group = [], ""
    for above, below in zip(_padded(upper, width), _padded(lower, width), strict=True):
        group = above or (group if is_measure(below) else "")
        header.append(group if fold(group) == fold(below) else f"{group} {below}".strip())
        if not is_measure(below):
            group = ""
    return header


def _padded(row: list[str], width: int) -> list[str]:
    return row if len(row) == width else (row + [""] * width)[:width]


def _fill_merged(sheet: Sheet, rows: _Rows) -> None:
    """A cell merged over several rows or columns holds for each of them."""
    by_line = dict(rows)
    for (top, left), (bottom, right) in sheet.merged:
        first = by_line.get(top + 1)
        if first and left < len(first) and (left == right or _filled(first) > 1):
            for line in range(top + 1, min(bottom + 1, rows[-1][0]) + 1):
                if row := by_line.get(line):
                    row[left : right + 1] = [first[left]] * len(row[left : right + 1])


def _grid(sheet: Sheet, file: str) -> Grid:
    def place(line: int, column: int = 0) -> Place:
        if sheet.name:
            return Place(file, cell=f"{sheet.name}!{column_letters(column)}{line}")
        return Place(file, line)

    start = _header_index(sheet.rows)
    if start and _names_measures(sheet.rows[start][1]) and any(sheet.rows[start - 1][1][1:]):
        start -= 1
    above, ((header_line, header), *body) = sheet.rows[:start], sheet.rows[start:]
    header_rows = [header]
    if body and _names_measures(body[0][1]) and _needs_second_row(header, body[0][1]):
        header_rows.append(body.pop(0)[1])
        header = _joined(*header_rows)
    notes: list[Diagnostic] = []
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
    rows = [_padded(row, width) for _, row in body]
    columns = [i for i in range(width) if header[i] or not all(is_missing(r[i]) for r in rows)]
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
    grid = grid.with_whole_headings()
    _check_headings(grid)
    return replace(grid, diagnostics=notes)


def _take_footer(body: _Rows, header_line: int) -> _Rows:
    """Remove totals and footnotes from the end."""
    end = len(body)
    while end > 1 and _filled(body[end - 1][1]) == 1:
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


def _numbers_the_rows(header: list[str], rows: list[list[str]], column: int) -> bool:
    """The index that R and pandas write before a column of names."""
    if header[column] not in ("", "Unnamed: 0", "#") or rows[0][column] not in ("0", "1"):
        return False
    counted = all(row[column] == str(n) for n, row in enumerate(rows, int(rows[0][column])))
    return counted and not _has_figures([row[column + 1] for row in rows])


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
