"""The specimens that a data set holds, and which figures of a cell come from them."""

from collections.abc import Sequence
from statistics import fmean

from ..model import Cell, Measurement, Span, replace
from ..ranges.prediction import Measured
from ..ranges.reported import is_of_two_sources, last_digit, reported_sd, without_sample
from .cells import Resolved, unit_shift
from .grid import Matrix
from .measured import measured_values


def specimen_values(matrix: Matrix, taxon: int, character: int) -> list[list[float]]:
    """Each specimen's exact measurements, in the character's unit. Withheld ones are left out."""
    own = matrix.characters[character]
    return measured_values(matrix.taxa[taxon], own, matrix.ratio_parts(character))


def stored_values(matrix: Matrix, taxon: int, character: int) -> list[float]:
    return [value for own in specimen_values(matrix, taxon, character) for value in own]


def published_part(cell: Resolved, specimens: Sequence[Sequence[float]]) -> list[Measurement]:
    """The cell's measurements, less whatever only summarises these specimens' values."""
    values = [value for own in specimens for value in own]
    counts = len(values), sum(map(bool, specimens))
    is_linked = bool(cell.cell and cell.cell.sample)
    if not values:
        return list(cell.measurements)
    low, high = min(values), max(values)

    def is_among_them(span: Span) -> bool:
        figures = ((float(x), last_digit(x)) for x in span if x is not None)
        return all(low - slack < x < high + slack for x, slack in figures)

    part = []
    for given, span in zip(cell.measurements, cell.spans, strict=True):
        centre = Span(None, None, span.centre, None, None)
        if given.n in counts and span.centre is not None and is_among_them(centre):
            if not is_among_them(span):
                part.append(without_sample(given))
        elif not is_linked:
            part.append(given)
    return part


def two_sources(matrix: Matrix, character: int) -> dict[int, tuple[Resolved, Measured]]:
    """For each taxon that has both: its published values alone, and its specimens."""
    found = {}
    for cell, taxa in matrix.column(character):
        if not cell.measurements:
            continue
        merged = _merged_in(matrix, character, cell)
        for taxon in taxa:
            specimens = (
                specimen_values(matrix, taxon, character) if matrix.taxa[taxon].samples else ()
            )
            # Parts of one specimen are not independent, so their mean counts once.
            means = [fmean(own) for own in specimens if own]
            if means and (part := published_part(cell, specimens)):
                alone = cell if tuple(part) == cell.measurements else _of(matrix, character, part)
                found[taxon] = alone, Measured.of(means)
            elif merged and merged[1].n != len(means):
                found[taxon] = merged
    return found


def _of(matrix: Matrix, character: int, values: Sequence[Measurement]) -> Resolved:
    return matrix.resolve(character, Cell(values=tuple(replace(v, link="or") for v in values)))


def _merged_in(matrix: Matrix, character: int, cell: Resolved) -> tuple[Resolved, Measured] | None:
    """Where only the statistics of the specimens are left, beside a range that is not theirs."""
    given, *others = cell.measurements
    if others or given.mean is None or not given.n or not is_of_two_sources(given):
        return None
    scale, n = 10.0 ** unit_shift(given, matrix.characters[character]), int(given.n or 1)
    squares = (n - 1) * ((reported_sd(given) or 0) * scale) ** 2
    own = Measured(max(n, 1), float(given.mean) * scale, squares)
    return _of(matrix, character, [without_sample(given)]), own
