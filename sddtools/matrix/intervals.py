"""The numbers that a cell allows, for work that needs hard limits."""

from math import inf, isnan

from ..model import Character
from . import Resolved, unit_shift

Interval = tuple[float, float]
ANY_VALUE: tuple[Interval, ...] = ((-inf, inf),)
_SDS = 2.576
"""A mean and SD with no limits stand for the central 99%."""


def intervals(cell: Resolved, character: Character, *, usual: bool = False) -> tuple[Interval, ...]:
    """A missing or open end is no limit. With `usual`, the extremes are left out."""
    found: tuple[Interval, ...] = ()
    for index, span in enumerate(cell.spans):
        measurement = cell.measurements[index]
        figures = sorted([float(x) for x in (span[1:4] if usual else span) if x is not None])
        if not figures or isnan(sum(figures)):
            return ANY_VALUE
        low, high = figures[0], figures[-1]
        if low == high and measurement.sd:
            reach = _SDS * abs(float(measurement.sd.scaleb(unit_shift(measurement, character))))
            low, high = low - reach, high + reach
        elif low == high and character.type == "real":
            factor = 1 + abs(float(character.percent_error or 0)) / 100
            error = abs(float(character.error or 0))
            low, high = (
                min(low / factor, low * factor) - error,
                max(low / factor, low * factor) + error,
            )
        if measurement.open_low or span[0] is span[1] is span[2] is None:
            low = -inf
        if measurement.open_high or span[2] is span[3] is span[4] is None:
            high = inf
        if index and measurement.link == "to":
            found, low, high = found[:-1], min(low, found[-1][0]), max(high, found[-1][1])
        found += ((low, high),)
    return found or ANY_VALUE
