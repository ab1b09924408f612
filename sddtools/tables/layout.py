"""Which way round a table is, and where the names of its taxa are."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from ..model import DataError, Diagnostic
from ..model.finding import fold
from ..model.names import parse_name
from ..ranges.units import split_unit
from . import codes
from .cells import is_missing
from .grid import Grid
from .headings import looks_numeric
from .kinds import is_xper
from .long import as_long, by_taxon
from .measures import split_measure
from .naming import name_column, numbers_rows, whole_names
from .roles import holds_notes, is_label, taxon_rank

_CHARACTER = re.compile(
    r"(?:char(?:acter(?:istic)?)?|feature|trait|descriptor|variable|measurement|attribute)s?"
    r"(?: name)?|caract[eè]res?|car[aá]cter(?:es)?|merkmale?"
)
_SAMPLE = 200


def taxa_in_rows(grid: Grid, report: list[Diagnostic]) -> Grid:
    """The grid with a taxon in each row, and its name in the first column."""
    corner = fold(grid.header[0])
    if len(grid.header) < 2:
        message = "There is one column only. Cells are parted by commas, semicolons or tabs."
        raise DataError([codes.NO_NAME(message, grid.place())])
    if not corner and is_xper(grid):
        if not _share(grid.header[1:], _is_binomial) > _share(grid.texts(0), _is_binomial):
            return grid
    elif (long := as_long(grid)) or not (_names_taxa(corner) or _CHARACTER.fullmatch(corner)):
        named = name_column(grid, range(len(grid.header)), report)
        if named is not None and (long or named):
            message = f'The taxa are named in the column "{grid.header[named]}".'
            report.append(codes.LAYOUT(message, grid.place(column=named)))
            grid = _named_by(grid, named)
            return by_taxon(grid, long, report) if (long := as_long(grid)) else grid
        if long or (numbers_rows(grid.texts(0)) and is_label(grid.header[0])):
            message = 'No column is known to have the names of the taxa. Head it "taxon".'
            message += " If all rows are of one taxon, use `sddtools summarize --taxon NAME`."
            raise DataError([codes.NO_NAME(message, grid.place())])
        for index, heading in enumerate(grid.header):
            if re.fullmatch("(?:character|feature|trait|descriptor)s?", fold(heading)):
                if not all(map(_is_binomial, grid.header[:index])):
                    message = f'"{heading}" should be the first column, with only taxa beside it.'
                    raise DataError([codes.ORIENTATION(message, grid.place(column=index))])
                return taxa_in_rows(_first(grid, index), report)
    if _is_binomial(grid.header[0]) and _share(grid.header, _is_binomial) == 1:
        message = f'"{grid.header[0]}" seems to be a taxon, so the rows have no names.'
        raise DataError([codes.NO_NAME(message, grid.place())])
    if all(looks_numeric(row[0]) or is_missing(row[0]) for row in grid.rows) and (
        _has_unit(grid.header[0]) or split_measure(grid.header[0])[1]
    ):
        message = f'The first column, "{grid.header[0]}", holds figures where names should be.'
        code = codes.SPECIMENS if _share(grid.header[1:], _is_binomial) >= 0.5 else codes.NO_NAME
        raise DataError([code(message, grid.place())])
    turn, reasons, against_corner = _decide(grid, corner)
    if turn and all(looks_numeric(row[0]) for row in grid.rows) and corner:
        message = f'The rows are values of "{grid.header[0]}", as in a frequency table.'
        if not _CHARACTER.fullmatch(corner):
            raise DataError([codes.SPECIMENS(message, grid.place())])
    message = f"Each {'column' if turn else 'row'} is a taxon, going by {' and '.join(reasons)}."
    report.append((codes.DOUBTFUL if against_corner else codes.LAYOUT)(message, grid.place()))
    if turn:
        return _without_remarks(grid, report).transposed().with_whole_headings()
    return _named_by(grid, 0)


def _names_taxa(heading: str) -> bool:
    """A genus may only be part of the name."""
    return taxon_rank(heading) is not None and fold(heading) != "genus"


def _without_remarks(grid: Grid, report: list[Diagnostic]) -> Grid:
    """Among columns of taxa, one of notes is no taxon."""
    kept = []
    for index, heading in enumerate(grid.header):
        if index and holds_notes(heading):
            message = f'The column "{heading}" is not read as a taxon.'
            report.append(codes.SKIPPED(message, grid.place(column=index)))
        else:
            kept.append(index)
    if len(kept) < 2:
        raise DataError([codes.NO_NAME("No column is a taxon.", grid.place())])
    return grid.with_columns(kept)


def _first(grid: Grid, column: int, dropped: Sequence[int] = ()) -> Grid:
    others = (i for i in range(len(grid.header)) if i != column and i not in dropped)
    return grid.with_columns([column, *others])


def _named_by(grid: Grid, column: int) -> Grid:
    """With whole names in the first column. A genus stays a character too, for keys to genera."""
    names, parts = whole_names(grid, column, (i for i in range(len(grid.header)) if i != column))
    dropped = [part for part in parts if fold(grid.header[part]) != "genus"]
    if column and len(grid.rows) > 1 and numbers_rows(grid.texts(0)) and is_label(grid.header[0]):
        dropped.append(0)
    grid = _first(grid, column, dropped)
    for row, name in zip(grid.rows, names, strict=True):
        row[0] = name
    return grid


def _decide(grid: Grid, corner: str) -> tuple[bool, list[str], bool]:
    """Whether taxa are in columns, why, and whether the corner cell says otherwise."""
    rows = [row[1:_SAMPLE] for row in grid.rows[:_SAMPLE]]
    columns = list(zip(*rows, strict=True))
    top, side = grid.header[1:_SAMPLE], [row[0] for row in grid.rows[:_SAMPLE]]
    # Above zero speaks for taxa in rows.
    kinds = _agreement(columns, looks_numeric) - _agreement(rows, looks_numeric)
    down, across = (_agreement(lines, _word) for lines in (columns, rows))
    names = _share(side, _is_binomial) - _share(top, _is_binomial)
    evidence = {
        "the units and measures in the labels": 2
        * (any(map(_has_unit, top)) - any(map(_has_unit, side))),
        "where numbers and words lie": 2 * ((kinds > 0.2) - (kinds < -0.2)),
        "where states repeat": (down > 3 * across + 0.1) - (across > 3 * down + 0.1),
        "the scientific names": (names >= 0.5) - (names <= -0.5),
    }
    total, weights = sum(evidence.values()), evidence.values()
    reasons = [reason for reason, weight in evidence.items() if weight * total > 0]
    if _CHARACTER.fullmatch(corner):
        return True, [f'the corner cell "{grid.header[0]}"'], False
    if _names_taxa(corner) or corner in ("genus", "family"):
        # "Species" may head the top row as well as the first column.
        if total <= -3 and max(weights) <= 0:
            return True, reasons, True
        if total < 0 and names <= -0.5 and max(weights) <= 0 and corner != "taxon":
            message = f'"{grid.header[0]}" heads the first column, but the names are along the top.'
            raise DataError([codes.ORIENTATION(message, grid.place())])
        return False, [f'the corner cell "{grid.header[0]}"'], False
    if abs(total) >= 2 or (total and min(weights) * max(weights) == 0):
        return total < 0, reasons, False
    message = f'The taxa could be "{side[0]}" and those below, or "{top[0]}" and those beside it.'
    raise DataError([codes.ORIENTATION(message, grid.place())])


def _word(text: str) -> str | None:
    return None if looks_numeric(text) else fold(text)


def _agreement(lines: Iterable[Sequence[str]], key: Callable[[str], object]) -> float:
    """The chance that two cells of one line are alike. With no pairs, nothing is unlike."""
    alike = pairs = 0
    for line in lines:
        counts = Counter(key(text) for text in line if not is_missing(text))
        del counts[None]
        alike += sum(count * (count - 1) for count in counts.values())
        pairs += counts.total() * (counts.total() - 1)
    return alike / pairs if pairs else float(key is looks_numeric)


def _share(labels: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, labels)) / len(labels)


def _is_binomial(label: str) -> bool:
    name = parse_name(label)
    return bool(name and (name.is_latin or re.fullmatch(r" (?:spp?\b.*|[A-Z0-9])", name.rest)))


def _has_unit(label: str) -> bool:
    stem, measure = split_measure(label)
    if _is_binomial(label) and not label.endswith((")", "]")):
        return False
    return measure in ("min", "max", "mean", "sd") or bool(split_unit(stem)[1])
