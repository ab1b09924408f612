"""Measurements as floras print them. Only what was reported: never an estimate."""

from decimal import ROUND_HALF_UP, Decimal, localcontext

from ...matrix import unit_shift
from ...model import Character, Measurement, Span
from ...ranges.reported import as_percents
from ...text.figures import figure, range_words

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
    figures = range_words(span, m.open_low, m.open_high, number, dash)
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
            percents = as_percents(lower.parameter, upper.parameter)
            if (lower.value, upper.value) != (m.low, m.high):  # else the range has said it
                limits = Span(None, lower.value, None, upper.value, None)
                shares = f"{dash.join(map(figure, percents))}%"
                remarks.append(f"{shares} range {range_words(limits, number=number, dash=dash)}")
    for s in statistics:
        if not s.type.startswith("ObserverEst"):
            parameter = "" if s.parameter is None else f" [{figure(s.parameter)}]"
            value = number(s.value) if s.type in _STATISTICS else figure(s.value)
            remarks.append(f"{_STATISTICS.get(s.type, s.type)}{parameter} {value}")
    if m.n is not None and (figures or remarks):
        remarks.append(f"n = {figure(m.n)}")
    return f"c. {figures}" if m.approximate and figures else figures, ", ".join(remarks)
