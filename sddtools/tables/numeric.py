"""A data set as numbers alone, for ordination and clustering."""

from collections.abc import Iterator
from decimal import Decimal

from ..matrix import Matrix
from ..matrix.cells import Resolved
from ..matrix.estimates import MatrixEstimator
from ..model import Character, Estimate
from ..ranges.fitting import Settings
from .rows import in_own_unit

Numbers = list[float | Decimal | None]


def numeric_columns(matrix: Matrix, with_statistics: bool = False) -> Iterator[tuple[str, Numbers]]:
    """Each with its heading: 1 or 0 for a state, and the mean of a measurement. None is unknown."""
    estimator, rows = MatrixEstimator(matrix, Settings(), keep_stored=True), range(len(matrix.taxa))
    for index, character in enumerate(matrix.characters):
        cells = [matrix.cell(taxon, index) for taxon in rows]
        if character.numeric:
            made = {taxon: one for taxon, _, one, _ in estimator.column(index) if one}
            estimates = [made.get(taxon) for taxon in rows]
            heading = character.name + (character.full_unit and f" ({character.full_unit})")
            if with_statistics:
                yield from _statistics(heading, character, cells, estimates)
            else:
                yield heading, [one.mean if one else None for one in estimates]
        for position, state in enumerate(character.states):
            yield f"{character.name}: {state.name}", [_has_state(cell, position) for cell in cells]


def _statistics(
    heading: str, character: Character, cells: list[Resolved], estimates: list[Estimate | None]
) -> Iterator[tuple[str, Numbers]]:
    """What was reported is kept apart from what is estimated. A column with nothing is left out."""
    reported = {cell: _reported(cell, character) for cell in set(cells)}
    for name in ("min", "low", "high", "max", "mean", "sd", "n"):
        if any(name in figures for figures in reported.values()):
            yield f"{heading} {name}", [reported[cell].get(name) for cell in cells]
    if any(estimates):
        yield (
            f"{heading} [estimated mean]",
            [float(f"{e.mean:.6g}") if e else None for e in estimates],
        )
        yield f"{heading} [estimated SD]", [float(f"{e.sd:.6g}") if e else None for e in estimates]


def _reported(cell: Resolved, character: Character) -> dict[str, Decimal]:
    usual = [x for span in cell.spans for x in span[1:4] if x is not None]
    every = [x for span in cell.spans for x in span if x is not None]
    found: dict[str, Decimal | None] = {}
    if usual and not any(one.open_low for one in cell.measurements):
        found |= {"min": min(every), "low": min(usual)}
    if usual and not any(one.open_high for one in cell.measurements):
        found |= {"max": max(every), "high": max(usual)}
    if len(cell.measurements) == 1:
        own = in_own_unit(cell.measurements[0], character)
        found |= {"mean": own.mean, "sd": own.sd, "n": own.n}
    return {name: x for name, x in found.items() if x is not None}


def _has_state(cell: Resolved, state: int) -> float | None:
    if cell.states >> state & 1:
        return 1
    return 0 if cell.status == "inapplicable" or (cell.states and not cell.or_unknown) else None
