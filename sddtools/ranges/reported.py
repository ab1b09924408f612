"""The limits, mean and SD that a measurement reports, in whichever statistics it gives them."""

from decimal import Decimal
from math import isfinite, sqrt
from statistics import NormalDist
from typing import NamedTuple

from ..model import Measurement, Span, Statistic, replace


class _Bounds(NamedTuple):
    """Two values, and how many SDs above the mean each lies."""

    low: Decimal
    high: Decimal
    low_score: float
    high_score: float

    @property
    def sd(self) -> float:
        return float(self.high - self.low) / (self.high_score - self.low_score)


def as_percents(lower: Decimal, upper: Decimal) -> tuple[Decimal, Decimal]:
    """SDD's schema writes the tenth percentile as 0.1, and many programs as 10."""
    if upper > 1:
        return lower, upper
    return (lower * 100).normalize() + 0, (upper * 100).normalize() + 0


def _pair(m: Measurement, stem: str) -> tuple[Statistic, Statistic] | None:
    """The outermost, if there are several."""
    usable = [s for s in m.statistics if s.parameter and (s.value + s.parameter).is_finite()]
    usable.sort(key=lambda statistic: statistic.value)
    lower, upper = ([s for s in usable if s.type == stem + end] for end in ("Lower", "Upper"))
    return (lower[0], upper[-1]) if lower and upper and lower[0].value < upper[-1].value else None


def _score(percent: Decimal) -> float:
    return NormalDist().inv_cdf(min(max(float(percent) / 100, 0.001), 0.999))


def _bounds(m: Measurement) -> _Bounds | None:
    """From a range of percentiles, or of so many SDs."""
    found = None
    if pair := _pair(m, "Perc"):
        percents = as_percents(*(one.parameter or Decimal() for one in pair))
        found = _Bounds(pair[0].value, pair[1].value, *map(_score, percents))
    elif pair := _pair(m, "SDRange"):
        below, above = (abs(float(one.parameter or 0)) for one in pair)
        found = _Bounds(pair[0].value, pair[1].value, -below, above)
    return found if found and found.low_score < found.high_score else None


def limits_of(m: Measurement) -> Span:
    """Its span, in which a range of percentiles or SDs stands in for missing limits."""
    span = m.span()
    if m.statistics and span.low is span.high is None and (bounds := _bounds(m)):
        return span._replace(low=bounds.low, high=bounds.high)
    return span


def standard_error(m: Measurement) -> float | None:
    """Of the mean: as stated, or from a confidence interval."""
    if pair := _pair(m, "ConfInterval"):
        level = as_percents(Decimal(), pair[1].parameter or Decimal())[1]
        return float(pair[1].value - pair[0].value) / (2 * _score(50 + level / 2) or 1)
    return _positive(m.statistic("SEMean"))


def _positive(number: Decimal | None) -> float | None:
    return float(number) if number and number.is_finite() and number > 0 else None


def reported_sd(m: Measurement) -> float | None:
    """In the measurement's own unit. An SD of zero says nothing."""
    if m.sd is not None or not m.statistics:
        return float(m.sd) if m.sd else None
    if variance := _positive(m.statistic("Var", "VarP")):
        return sqrt(variance)
    if (error := standard_error(m)) and (n := _positive(m.n)):
        return error * sqrt(n)
    if sd := _positive(m.statistic("SDP")):
        return sd
    if (cv := _positive(m.statistic("CV", "CVC"))) and m.mean:
        return cv * abs(float(m.mean))
    span = m.span()
    bounds = _bounds(m) if span.low is span.high is None else None
    return bounds.sd if bounds and isfinite(bounds.sd) else None


def reported_centre(m: Measurement) -> float | None:
    """The mean, or else a typical value, or else what a range of percentiles implies."""
    span = m.span()
    if (centre := span.centre if m.mean is None else m.mean) is not None:
        return float(centre)
    bounds = _bounds(m) if m.statistics and span.low is span.high is None else None
    return float(bounds.low) - bounds.low_score * bounds.sd if bounds else None


def is_of_two_sources(m: Measurement) -> bool:
    """Whether its limits cannot be those of the sample that its mean, SD and n describe.

    That is what a published range looks like once a few specimens are merged into it.
    """
    span = m.span()
    limits = [float(x) for x in (*span[:2], *span[3:]) if x is not None]
    n, sd = _positive(m.n), reported_sd(m)
    if m.mean is None or not n or len(set(limits)) < 2 or (sd is None is m.sd and n > 1):
        return False
    # Either figure may have been rounded by half its last digit.
    most = (sd or 0) + last_digit(m.sd) / 2 if m.sd is not None else (sd or 0) * 1.5
    slack = max(map(last_digit, (m.mean, span.low, span.high))) * (n > 1)
    reach = max(abs(limit - float(m.mean)) for limit in limits)
    # No sample spans more SDs than the first bound, or strays beyond the second (Samuelson's).
    return max(limits) - min(limits) - slack > most * sqrt(
        2 * max(n - 1, 0)
    ) or reach - slack > most * (n - 1) / sqrt(n)


def without_sample(m: Measurement) -> Measurement:
    """The published range alone."""
    return replace(m, **dict.fromkeys(("mean", "median", "mode", "sd", "n")), statistics=())


def last_digit(number: Decimal | None) -> float:
    """Its value: 0.1 for 23.4."""
    exponent = None if number is None else number.as_tuple().exponent
    return 10.0 ** min(exponent, 100) if isinstance(exponent, int) else 0.0
