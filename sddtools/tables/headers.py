"""Finding a table's header, of one row or two, among the titles above it."""

import re
from typing import NamedTuple

from ..model.finding import fold
from .measures import is_measure
from .sheet import Position, Rows

TOP = 40
"""The rows that are searched."""
_FIGURE = re.compile(r"[(\[<>≤≥~-]*\d[\d\W]*")


class Header(NamedTuple):
    headings: list[str]
    start: int
    end: int
    """Its rows are `rows[start:end]`."""


def find_header(rows: Rows, merged: list[tuple[Position, Position]]) -> Header:
    start = _header_index(rows)
    upper = rows[start - 1][1] if start else []
    if any(upper[1:]) and (_names_measures(rows[start][1]) or _are_groups(rows, start - 1, merged)):
        start -= 1
    upper, lower = rows[start][1], rows[start + 1][1] if start + 1 < len(rows) else []
    if _names_measures(lower) and _needs_second_row(upper, lower):
        return Header(_joined(upper, lower), start, start + 2)
    if _are_groups(rows, start, merged):
        return Header(_joined(_spread(rows[start], lower, merged), lower), start, start + 2)
    return Header(upper, start, start + 1)


def _are_groups(rows: Rows, index: int, merged: list[tuple[Position, Position]]) -> bool:
    """Whether this row names groups of the headings under it: Leaf, over length and width."""
    if index + 2 >= len(rows) or rows[index][0] + 1 != rows[index + 1][0]:
        return False
    (line, upper), (_, lower) = rows[index : index + 2]
    upper = padded(upper, len(lower))
    under_gaps = [below for above, below in zip(upper[1:], lower[1:], strict=True) if not above]
    if not any(under_gaps) or has_figures(lower) or not any(upper[1:]):
        return False
    is_merged = any(top == line - 1 and 0 < left < right for (top, left), (_, right) in merged)
    labels = filled(upper[1:])
    # The names' heading stands in one of the two rows. In both, the lower is a taxon.
    if upper[0] and lower[0] and fold(upper[0]) != fold(lower[0]):
        return is_merged
    return is_merged or labels > 1 or not lower[0]


def _spread(
    upper: tuple[int, list[str]], lower: list[str], merged: list[tuple[Position, Position]]
) -> list[str]:
    """Each label over all its columns: those it is merged over, or else up to the next."""
    line, labels = upper[0], padded(list(upper[1]), max(len(upper[1]), len(lower)))
    spans = [
        (left, right) for (top, left), (_, right) in merged if top == line - 1 and left < right
    ]
    for column in range(2, len(lower)):
        is_covered = not spans or any(left < column <= right for left, right in spans)
        if is_covered and lower[column] and lower[column - 1] and not labels[column]:
            labels[column] = labels[column - 1]
    return labels


def filled(row: list[str]) -> int:
    return len(row) - row.count("")


def has_figures(row: list[str]) -> bool:
    return any(map(_FIGURE.fullmatch, row))


def _names_measures(row: list[str]) -> bool:
    """Whether it can be the second row of a header: min, max, min, max."""
    measures = sum(map(is_measure, (cell for cell in row if len(cell) > 1 or cell == "n")))
    return measures > 1 and measures * 2 >= filled(row) and not has_figures(row)


def _needs_second_row(upper: list[str], lower: list[str]) -> bool:
    """Or "low, high" would be the states of the first taxon."""
    return not (upper[0] and lower[0]) or upper[0] == lower[0] or not all(upper[: len(lower)])


def _header_index(rows: Rows) -> int:
    """The first row that is not plainly a title, a comment or a line such as "Author, Smith"."""
    top = [(line, row, filled(row)) for line, row in rows[:TOP]]
    widest = max(count for _, _, count in top)
    for index, (line, row, count) in enumerate(top[:-1]):
        fuller = next((later for later in top[index + 1 :] if later[2] > count), None)
        if row[0].startswith("# ") or (count == 1 and row[0] and widest > 1):
            continue
        if fuller is None or not (row[0] or count + 1 < fuller[2]):
            return index
        apart = fuller[0] - line > top.index(fuller) - index
        labelled = count <= 2 and (row[0].endswith(":") or has_figures(row))
        sparse = count == 1 or count * 2 <= fuller[2] or (count <= 2 and apart) or labelled
        if not sparse or (count > 1 and has_figures(fuller[1]) and not labelled):
            return index
    return len(top) - 1 if len(top) < TOP else 0


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """One heading from two rows. An upper heading spans the measures to its right."""
    width = max(len(upper), len(lower))
    header, group = [], ""
    for above, below in zip(padded(upper, width), padded(lower, width), strict=True):
        group = above or (group if is_measure(below) else "")
        header.append(group if fold(group) == fold(below) else f"{group} {below}".strip())
        if not is_measure(below):
            group = ""
    return header


def padded(row: list[str], width: int) -> list[str]:
    return row if len(row) == width else (row + [""] * width)[:width]
