"""Measurements as floras print them. Only what was reported: never an estimate."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal, localcontext

from ...checks.wording import figure
from ...matrix import unit_shift
from ...model import Character, Measurement, Span

_STATISTICS = {
    "HMean": "harmonic mean",
    "GeoMean": "geometric mean",
    "InterqMean": "interquartile mean",
    "TrimMean": "trimmed mean",
    "SDP": "population SD",
    "SEMean": "SE",
    "MeanDev": "mean deviation",
    "TotalRange": "width of range",
    "InterqRange": "interquartile range",
    "PercLower": "lower percentile",
    "PercUpper": "upper percentile",
    "ConfIntervalLower": "lower confidence limit",
    "ConfIntervalUpper": "upper confidence limit",
    "SDRangeLower": "lower SD limit",
    "SDRangeUpper": "upper SD limit",
    "MinOC": "minimum without outliers",
    "MaxOC": "maximum without outliers",
}
"""Those that are in the character's unit."""


def worded(m: Measurement, character: Character, dash: str, omit_lower: bool) -> tuple[str, str]:
    """What goes before the unit, and the statistics that go in brackets after it."""
    shift = unit_shift(m, character)

    def number(value: Decimal) -> str:
        value = value.scaleb(shift) if shift else value
        if character.decimal_places is None or character.type != "real":
            return figure(value)
        with localcontext(rounding=ROUND_HALF_UP):
            return f"{value:.{min(max(character.decimal_places, 0), 20)}f}"

    span = m.span()
    named = {"mean": m.mean, "median": m.median, "mode": m.mode, "SD": m.sd}
    asides = {name: number(value) for name, value in named.items() if value is not None}
    if "mean" in asides and "SD" in asides:
        asides["mean"] += f" ± {asides.pop('SD')}"
    if span.centre is not None and m.centre is None and m.statistic("ObserverEstCentral") is None:
        span = span._replace(centre=None)  # it is among the asides, by its name
    if omit_lower and span.high is not None:
        span = Span(None, None, span.high, None, span.extreme_high)
    figures = _range(span, m, number, dash)
    if not figures and (first := next(iter(asides), "SD")) != "SD":
        value = asides.pop(first)
        is_lone = first == "mean" and not asides and m.n is None  # as SDD stores a single value
        figures = value if "±" in value or is_lone else f"{first} {value}"
    remarks = [f"{name} {value}" for name, value in asides.items()]
    statistics = list(m.statistics)
    pair = [s for kind in ("PercLower", "PercUpper") for s in statistics if s.type == kind]
    if len(pair) == 2 and pair[0].type != pair[1].type:
        lower, upper = pair
        if lower.parameter and upper.parameter and lower.parameter < upper.parameter:
            statistics = [s for s in statistics if s not in pair]
            if (lower.value, upper.value) != (m.low, m.high):  # else the range has said it
                limits = Span(None, lower.value, None, upper.value, None)
                shares = f"{figure(lower.parameter)}{dash}{figure(upper.parameter)}%"
                remarks.append(f"{shares} range {_range(limits, Measurement(), number, dash)}")
    for s in statistics:
        if not s.type.startswith("ObserverEst"):
            parameter = "" if s.parameter is None else f" [{figure(s.parameter)}]"
            value = number(s.value) if s.type in _STATISTICS else figure(s.value)
            remarks.append(f"{_STATISTICS.get(s.type, s.type)}{parameter} {value}")
    if m.n is not None and (figures or remarks):
        remarks.append(f"n = {figure(m.n)}")
    return f"c. {figures}" if m.approximate and figures else figures, ", ".join(remarks)


def _range(span: Span, m: Measurement, number: Callable[[Decimal], str], dash: str) -> str:
    lowest, low, centre, high, highest = span
    usual = [x for x in (low, centre, high) if x is not None]
    if not usual:
        return ""
    negative = any(x is not None and x.is_signed() for x in span)
    to = " to " if negative else dash
    text = to.join(map(number, usual[:1] if len(set(usual)) == 1 else usual))
    no_floor, no_ceiling = low is centre is None, centre is high is None
    if lowest is not None:
        text = f"({number(lowest)}{to.rstrip()}){' ' * negative}{text}"
    if highest is not None:
        text = f"{text}{' ' * negative}({to.lstrip()}{number(highest)})"
    if no_floor and lowest is None:
        text = f"up to {text}"
    elif m.open_low:
        text = f"up to {text}" if len(usual) == 1 and lowest is None else f"≤{text}"
    if no_ceiling and highest is None:
        return f"at least {text}"
    return f"{text} or more" if m.open_high else text
