"""A second table under the first, with its columns in another order or with other columns."""

from dataclasses import replace
from itertools import pairwise

from ..model import Diagnostic
from ..model.finding import fold
from . import codes
from .grid import HEADER, Grid
from .headers import Header, filled, has_figures
from .roles import taxon_rank
from .sheet import Position, Rows


def second_table(rows: Rows, header: Header) -> int:
    """The index at which the next table begins, with its title; or that of the end."""
    own = [list(map(fold, row)) for _, row in rows[header.start : header.end]]
    corner, headings = fold(header.headings[0]), set(map(fold, header.headings[1:])) - {""}
    for index in range(header.end + 1, len(rows) - 1):
        (before, above), (line, row) = rows[index - 1 : index + 1]
        is_titled = (
            filled(above) == 1 and before > rows[index - 2][0] + 1 and index > header.end + 1
        )
        is_apart = line > before + 1 or is_titled
        if not (is_apart or row[0] == header.headings[0]):
            continue
        folded = list(map(fold, row))
        names_taxa = bool(corner) and (folded[0] == corner or taxon_rank(row[0]) is not None)
        repeats = 2 * len(headings.intersection(folded[1:])) > max(2, filled(row) - 1)
        if (
            (names_taxa or repeats)
            and filled(row) > 1
            and not has_figures(row)
            and folded not in own
        ):
            return index - is_titled
    return len(rows)


def stacked(grids: list[Grid], notes: list[Diagnostic]) -> Grid:
    """Columns meet by their headings. Tables with no column in common meet by their names."""
    first = grids[0]
    if len(grids) == 1:
        return first
    header = [first.header[0]]
    rows: list[list[tuple[int, str, Position]]] = []
    lines: list[int] = []
    named: dict[str, int] = {}
    positions: dict[object, int] = {}
    spots: dict[int, Position] = {}
    for grid in grids:
        # A bare "SD" is told from the others by the heading before it.
        keys = [
            (fold(a), fold(b)) if grid.header.count(b) > 1 else fold(b)
            for a, b in pairwise(grid.header)
        ]
        is_new = not positions.keys() & keys and grid is not first
        for column, key in enumerate(keys, 1):
            if positions.setdefault(key, len(header)) == len(header):
                spots[len(header)] = grid.position(HEADER, column)
                header.append(grid.header[column])
        targets = [0, *(positions[key] for key in keys)]
        for index, texts in enumerate(grid.rows):
            row = named.get(fold(texts[0]), len(rows)) if is_new else len(rows)
            if row == len(rows):
                rows.append([])
                lines.append(grid.lines[index])
            named.setdefault(fold(texts[0]), row)
            rows[row] += ((to, texts[c], grid.position(index, c)) for c, to in enumerate(targets))
        if grid is not first:
            message = "Another table begins here. Its columns are matched by their headings."
            notes.append(codes.LAYOUT(message, grid.place()))
    return assembled(first, header, spots, rows, lines)


def assembled(
    like: Grid,
    header: list[str],
    spots: dict[int, Position],
    rows: list[list[tuple[int, str, Position]]],
    lines: list[int],
) -> Grid:
    """A grid from cells that each bring their column and their place in the file."""
    moved = {(like.lines[HEADER] - 1, column): at for column, at in spots.items()}
    texts = [[""] * len(header) for _ in rows]
    for line, own, cells in zip(lines, texts, rows, strict=True):
        for column, text, at in cells:
            own[column], moved[line - 1, column] = text, at
    lines, columns = [*lines, like.lines[HEADER]], list(range(len(header)))
    return replace(like, header=header, rows=texts, lines=lines, columns=columns, moved=moved)
