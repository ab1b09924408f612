"""Whether a sample's range, mean, SD and size can be true together, allowing for rounding."""

from collections.abc import Iterator
from decimal import Decimal
from math import sqrt

from ..model import Measurement
from ..ranges.reported import last_digit
from ..text.figures import figure
from . import codes
from .report import Problem


def _slack(number: Decimal) -> float:
    return last_digit(number) / 2 * (1 + 1e-9)


def impossible_statistics(m: Measurement, *, is_one_sample: bool) -> Iterator[Problem]:
    """Unless `is_one_sample`, the range may be a published one that specimens were merged into."""
    if m.mean is None and m.sd is None:
        return
    lowest, low, _, high, highest = m.span()
    low, high = low if lowest is None else lowest, high if highest is None else highest
    if low is None or high is None:
        return
    limits = f"its range of {figure(low)} to {figure(high)}"
    floor, ceiling = float(low) - _slack(low), float(high) + _slack(high)
    if m.mean is not None:
        is_below = float(m.mean) + _slack(m.mean) < floor and not m.open_low
        is_above = float(m.mean) - _slack(m.mean) > ceiling and not m.open_high
        if is_below or is_above or low > high:
            yield codes.IMPOSSIBLE_STATISTICS, f"the mean {figure(m.mean)}, outside {limits}"
            return
    if m.sd is None or m.sd < 0 or low > high or m.open_low or m.open_high:
        return
    n = float(m.n) if m.n is not None and m.n >= 2 else None
    least, most = _sd_limits(low, high, m.mean, n)
    sd, slack = float(m.sd), _slack(m.sd)
    sample = f"{limits}{f' and n = {figure(m.n)}' if m.n and n else ''}"
    if sd - slack > most:
        words = f"the SD {figure(m.sd)}, too large for {sample} (at most {most:.3g})"
        yield codes.IMPOSSIBLE_STATISTICS, words
    elif n and is_one_sample and sd + slack < least:
        words = f"the SD {figure(m.sd)}, too small for {sample} (at least {least:.3g})"
        if least <= (sd + slack) * sqrt(n) and (sd - slack) * sqrt(n) <= most and sd:
            words += f"; it would fit as a standard error, for an SD of {sd * sqrt(n):.3g}"
        yield codes.IMPOSSIBLE_STATISTICS, words


def _sd_limits(
    low: Decimal, high: Decimal, mean: Decimal | None, n: float | None
) -> tuple[float, float]:
    """It is least if all but the two extremes lie at the mean, and most if none lies between."""
    slack = _slack(low) + _slack(high)
    width, size = float(high - low), n or 2
    most = (width + slack) / 2 * sqrt(size / (size - 1))
    above = below = max(width - slack, 0) / 2
    if mean is not None:
        reach = (
            max(float(mean - low) - _slack(mean) - _slack(low), 0),
            max(float(high - mean) - _slack(mean) - _slack(high), 0),
        )
        if max(reach) > above:
            above, below = reach
    # Some authors divide by n, and not by n - 1.
    return sqrt((above * above + below * below) / size), most
