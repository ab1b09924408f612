"""Specimens' measurements as numbers, and the ratios that follow from them."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from math import isfinite
from statistics import fmean
from typing import NamedTuple

from ..model import Cell, Character, Taxon, replace
from .cells import resolve
from .distinct import by_character

_DIGITS = 3
_LARGEST = 1e100


class RatioParts(NamedTuple):
    above: Character
    below: Character
    factor: float
    """Brings the two to one unit."""


def ratio_parts(
    character: Character, characters: Sequence[Character], position: Mapping[str, int]
) -> RatioParts | None:
    """None unless it is a ratio of two other measurements, neither of which is a ratio itself."""
    if not character.ratio or character.type != "real":
        return None
    parts = [characters[position[key]] for key in character.ratio if key in position]
    if len(parts) != 2 or len(set(character.ratio)) != 2:
        return None
    if not all(part.numeric and not part.ratio for part in parts):
        return None
    from ..ranges.units import RangeError, convert

    try:
        factor = convert(Decimal(1), parts[0].full_unit, parts[1].full_unit, difference=True)
    except RangeError:  # as for mass over length
        factor = Decimal(1)
    return RatioParts(parts[0], parts[1], float(factor))


def measured_values(
    taxon: Taxon, character: Character, parts: RatioParts | None = None
) -> list[list[float]]:
    """By specimen. A ratio that was not recorded is worked out from its `parts`."""
    key = character.id
    cells = [specimen.cells.get(key) for sample in taxon.samples for specimen in sample.specimens]
    values: list[list[float]] = [[]] * len(cells)
    if key in taxon.cells and taxon.cells[key].has("withheld"):
        return values
    if parts:
        pairs = zip(*(measured_values(taxon, part) for part in parts[:2]), strict=True)
        values = [_ratio(above, below, parts.factor) for above, below in pairs]
    for cell, rows in by_character({key: cell} if cell else {} for cell in cells).get(key, ()):
        centres = (span.centre for span in resolve(cell, character, {}, {}, "written").spans)
        exact = [float(x) for x in centres if x is not None and x.is_finite() and abs(x) < _LARGEST]
        for row in rows:
            values[row] = exact
    return values


def _ratio(above: list[float], below: list[float], factor: float) -> list[float]:
    if not (above and below and fmean(below)):
        return []
    ratio = factor * fmean(above) / fmean(below)
    return [ratio] if isfinite(ratio) and abs(ratio) < _LARGEST else []


def ratio_cell(taxon: Taxon, character: Character, parts: RatioParts) -> Cell | None:
    """The summary of its specimens' ratios. The limits are rounded outwards, to hold them all."""
    values = [value for own in measured_values(taxon, character, parts) for value in own]
    if not values:
        return None
    from .summaries import describe

    exact = [Decimal(f"{value:.12g}") for value in values]
    places = min(max(_DIGITS - 1 - max(map(abs, exact)).adjusted(), 0), 12)
    summary = describe(exact, places, is_count=False)

    def outwards(value: Decimal, rounding: str) -> Decimal:
        return value.scaleb(places).to_integral_value(rounding).scaleb(-places)

    limits = {"min": outwards(min(exact), ROUND_FLOOR), "max": outwards(max(exact), ROUND_CEILING)}
    return Cell(values=(replace(summary, **limits),))
