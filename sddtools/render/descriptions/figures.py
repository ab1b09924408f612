"""Measurements as floras print them. Only what was reported: never an estimate."""

from decimal import ROUND_HALF_UP, Decimal, localcontext

from ...matrix import unit_shift
from ...model import Character, Measurement, Span, replace
from ...ranges.reported import as_percents
from ...text.figures import figure, is_summary, places_measured, range_words
from ...text.vocabulary import ENGLISH, Vocabulary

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


def as_measured(m: Measurement) -> Measurement:
    """A summary of specimens, with no more decimals than they were measured to."""
    if not is_summary(m):
        return m
    places = places_measured(m, m.span())

    def rounded(value: Decimal | None, places: int) -> Decimal | None:
        with localcontext(rounding=ROUND_HALF_UP):
            return None if value is None else Decimal(f"{value:.{places}f}")

    low, high = rounded(m.low, places), rounded(m.high, places)
    # The mean of small whole numbers, or a small SD, would say nothing without one more.
    fine = places + bool(m.sd and m.sd.scaleb(places) < 2)
    return replace(
        m,
        **{name: rounded(getattr(m, name), fine) for name in ("mean", "sd")},
        median=rounded(m.median, places),
        min=None if m.min == low else m.min,
        low=low,
        high=high,
        max=None if m.max == high else m.max,
        statistics=tuple(s for s in m.statistics if not s.type.startswith("Perc")),
    )


def range_alone(m: Measurement) -> Measurement:
    """Without what `tabulated` gives, if it has a range to stand in their place."""
    if m.mean is m.median is m.n is None:
        return m
    span = m.span()
    if span.low is None or span.high is None:
        return m
    return replace(m, mean=None, median=None, sd=None if m.mean is not None else m.sd, n=None)


def tabulated(m: Measurement, character: Character, say: Vocabulary) -> list[str]:
    """Its range, mean and SD, median and n. Empty if the text says all there is."""
    m = as_measured(m)
    if (bare := range_alone(m)) == m:
        return []

    def alone(**figures: Decimal | None) -> str:
        only = replace(Measurement(unit_prefix=m.unit_prefix), **figures)
        return worded(only, character, "–", False, say)[0]

    mean = alone(mean=m.mean, sd=m.sd) if m.mean is not None else ""
    count = "" if m.n is None else figure(m.n)
    return [worded(bare, character, "–", False, say)[0], mean, alone(centre=m.median), count]


def worded(
    m: Measurement, character: Character, dash: str, omit_lower: bool, say: Vocabulary = ENGLISH
) -> tuple[str, str]:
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
    figures = range_words(span, m.open_low, m.open_high, number, dash, say)
    if not figures and (first := next(iter(asides), "SD")) != "SD":
        value = asides.pop(first)
        is_lone = first == "mean" and not asides and m.n is None  # as SDD stores a single value
        figures = value if "±" in value or is_lone else f"{say(first)} {value}"
    remarks = [f"{say(name)} {value}" for name, value in asides.items()]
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
    figures = f"{say('c.')} {figures}" if m.approximate and figures else figures
    return figures, ", ".join(remarks)
