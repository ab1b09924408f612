"""The numbers that a cell allows. Keys, diagnoses, checks and identification all ask here."""

from math import exp, inf, isnan

from ..model import Character, Distribution, Measurement, Span
from ..model.distributions import LogNormal, Uniform
from ..ranges.reported import reported_centre, reported_sd, standard_error
from .cells import Resolved, unit_shift

Interval = tuple[float, float]
ANY_VALUE: tuple[Interval, ...] = ((-inf, inf),)
_SDS = 2.576
"""Where no limit is given, a mean and SD or a distribution stand for the central 99%."""


def intervals(
    cell: Resolved, character: Character, *, usual: bool = False, errors: bool = True
) -> tuple[Interval, ...]:
    """A missing or open end is no limit. With `usual`, the extremes are left out.

    With `errors`, a lone value is as wide as the character's stated error.
    """
    if cell.variable or cell.or_unknown:
        return ANY_VALUE
    found: tuple[Interval, ...] = ()
    for measurement, span in zip(cell.measurements, cell.spans, strict=True):
        low, high = _limits(measurement, span, character, usual)
        if low == high and errors and character.type == "real":
            factor = 1 + abs(float(character.percent_error or 0)) / 100
            error, ends = abs(float(character.error or 0)), (low / factor, low * factor)
            low, high = min(ends) - error, max(ends) + error
        if isnan(low) or isnan(high) or (low, high) in ANY_VALUE:
            return ANY_VALUE
        if found and measurement.link == "to":
            found, low, high = found[:-1], min(low, found[-1][0]), max(high, found[-1][1])
        found += ((low, high),)
    if character.xml and (cycle := character.cycle):
        start, end = map(float, cycle)
        if any(low <= start for low, _ in found):
            found += ((end, end),)  # the same point
    return found or ANY_VALUE


def _limits(m: Measurement, span: Span, character: Character, usual: bool) -> Interval:
    figures = [float(x) for x in (span[1:4] if usual else span) if x is not None]
    if m.sd or m.statistics or m.distribution:
        figures += _spread(m, character)
    if not figures or any(map(isnan, figures)):
        return ANY_VALUE[0]
    is_located = span.centre is not None or m.distribution
    has_floor = not m.open_low and (is_located or span[:2] != (None, None))
    has_ceiling = not m.open_high and (is_located or span[3:] != (None, None))
    return min(figures) if has_floor else -inf, max(figures) if has_ceiling else inf


def _spread(m: Measurement, character: Character) -> list[float]:
    """How far the statistics reach, on each side that has no limit of its own."""
    own, centre, sd = m.span(), reported_centre(m), reported_sd(m)
    if centre is not None and sd:
        scale = 10.0 ** unit_shift(m, character)
        reach = (centre - _SDS * abs(sd)) * scale, (centre + _SDS * abs(sd)) * scale
    elif m.distribution:
        reach = _central(m.distribution)
    elif standard_error(m):
        reach = ANY_VALUE[0]  # the specimens vary, and with no n nothing says how much
    else:
        return []
    is_single = len({x for x in own if x is not None}) < 2
    sides = zip(reach, (own[:2], own[3:]), strict=True)
    return [end for end, limits in sides if is_single or limits == (None, None)]


def _central(distribution: Distribution) -> Interval:
    from ..ranges.shapes import moments, parts_of

    ends: list[float] = []
    try:
        for _, part in parts_of(distribution):
            if isinstance(part, Uniform):
                ends += part.low, part.high
            elif isinstance(part, LogNormal):
                ends += exp(part.mu - _SDS * part.sigma), exp(part.mu + _SDS * part.sigma)
            else:
                mean, sd = moments(part)
                ends += mean - _SDS * sd, mean + _SDS * sd
        return min(ends), max(ends)
    except (ValueError, ArithmeticError):  # impossible parameters, which `validate` reports
        return ANY_VALUE[0]
