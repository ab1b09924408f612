"""Whether figures can be true together."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import isclose, isfinite

from ..matrix import unit_shift
from ..model import UNIT_PREFIXES, Character, Distribution, Measurement, StateValue, Value
from ..model.base import stated_fields
from ..model.distributions import Mixture
from ..text.cells import distribution_words
from ..text.figures import figure
from . import codes
from .report import Problem
from .statistics import impossible_statistics

Number = Decimal | float

_POSITIVE = ("sd", "scale", "sigma", "shape", "df")
_SPREADS = {"SDP", "Var", "VarP", "MeanDev", "MeanDevMode", "TotalRange", "InterqRange"}
_SPREADS |= {"SEMean", "SEVar"}
_NAMES = {
    "min": "minimum",
    "low": "lower limit",
    "centre": "typical value",
    "high": "upper limit",
    "max": "maximum",
    "sd": "SD",
    "n": "sample size",
}
_CENTRES = ("centre", "mean", "median", "mode")
_FIGURES = ("min", "low", *_CENTRES, "high", "max", "sd", "n")


def is_finite(number: Number) -> bool:
    return not (isinstance(number, Decimal) and number.is_nan()) and isfinite(number)


def bounds_problems(
    name: str, number: Number | None, lowest: int, highest: int | None = None
) -> Iterator[Problem]:
    if number is None:
        return
    if not is_finite(number) or number < lowest or (highest is not None and number > highest):
        allowed = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"
        yield codes.IMPOSSIBLE_NUMBER, f"{name} {figure(number)}, which must be {allowed}"


def order_problems(name: str, low: Decimal | None, high: Decimal | None) -> Iterator[Problem]:
    if low is not None and high is not None and not (low.is_nan() or high.is_nan()) and low > high:
        yield codes.REVERSED_RANGE, f"{name} from {figure(low)} down to {figure(high)}"


def proportion_problems(lower: Decimal | None, upper: Decimal | None) -> Iterator[Problem]:
    yield from bounds_problems("the proportion", lower, 0, 1)
    yield from bounds_problems("the proportion", upper, 0, 1)
    yield from order_problems("proportions", lower, upper)


def distribution_problems(distribution: Distribution) -> Iterator[Problem]:
    if fault := _distribution_fault(distribution):
        yield codes.BAD_DISTRIBUTION, f"{distribution_words(distribution)}, {fault}"


def _distribution_fault(distribution: Distribution) -> str:
    if isinstance(distribution, Mixture):
        weights = distribution.weights
        if len(weights) != len(distribution.parts):
            return "which needs one weight for each part"
        if not all(w >= 0 for w in weights) or not isclose(sum(weights), 1, abs_tol=0.011):
            return "whose weights must be 0 or more and add up to 1"
        return next(filter(None, map(_distribution_fault, distribution.parts)), "")
    given = stated_fields(distribution)
    for name, number in given.items():
        if not isfinite(number):
            return f"whose {name} is not a finite number"
        if name in _POSITIVE and number <= 0:
            return f"whose {name} must be above 0"
    if "low" in given and "high" in given and given["low"] >= given["high"]:
        return "whose low must be below its high"
    return ""


def is_plain_and_sound(m: Measurement, whole: bool) -> bool:
    """A quick yes for the usual (a-)b-c-d(-e); no means that it needs a closer look."""
    if m.statistics or m.distribution or m.unit_prefix or m.credibility is not None:
        return False
    if not (m.mean is m.median is m.mode is m.sd is m.n is None):
        return False
    before = None
    for x in (m.min, m.low, m.centre, m.high, m.max):
        if x is not None:
            if not x.is_finite() or (before is not None and x < before):
                return False
            if whole and x != x.to_integral_value():
                return False
            before = x
    return True


def measurement_problems(
    m: Measurement, character: Character, *, is_one_sample: bool
) -> Iterator[Problem]:
    given: dict[str, Decimal] = {f: x for f in _FIGURES if (x := getattr(m, f)) is not None}

    def named(field: str) -> str:
        return f"{_NAMES.get(field, field)} {figure(given[field])}"

    def above(first: str, second: str) -> bool:
        return first in given and second in given and given[first] > given[second]

    if not all(map(is_finite, [*given.values(), *(s.value for s in m.statistics)])):
        yield codes.IMPOSSIBLE_NUMBER, "a figure that is not a finite number"
        return
    yield from _statistics_problems(m)
    if character.type == "integer" and not unit_shift(m, character):
        # Between two limits, the typical value may be a mean.
        lone = ("centre",) if m.low is None and m.high is None else ()
        for field in ("min", "low", *lone, "mode", "high", "max"):
            if field in given and given[field] != int(given[field]):
                yield codes.FRACTION, f"the {named(field)}, which is not a whole number"
                break
    if character.cycle:
        return  # a range of angles or months may pass through zero
    impossible = list(impossible_statistics(m, is_one_sample=is_one_sample))
    yield from impossible
    usual = [field for field in _CENTRES if field != "mean" or not impossible]
    for first, second in (("low", "high"), ("min", "max")):
        if above(first, second):
            yield codes.REVERSED_RANGE, f"the {named(first)} above the {named(second)}"
            return
    for code, lowest, inner, highest in (
        (codes.INCOHERENT_RANGE, "min", ("low", *_CENTRES, "high"), "max"),
        (codes.DOUBTFUL_STATISTICS, "low", usual, "high"),
    ):
        for field in inner:
            if above(lowest, field):
                yield code, f"the {named(field)} below the {named(lowest)}"
                return
            if above(field, highest):
                yield code, f"the {named(field)} above the {named(highest)}"
                return


def _statistics_problems(m: Measurement) -> Iterator[Problem]:
    yield from bounds_problems("the SD", m.sd, 0)
    yield from bounds_problems("the sample size", m.n, 0)
    yield from bounds_problems("the credibility", m.credibility, 0, 1)
    if m.n is not None and m.n != int(m.n):
        yield codes.IMPOSSIBLE_NUMBER, f"the sample size {figure(m.n)}, which is not whole"
    if m.unit_prefix and m.unit_prefix not in UNIT_PREFIXES:
        yield codes.DANGLING, f'the unknown unit prefix "{m.unit_prefix}"'
    if m.distribution:
        yield from distribution_problems(m.distribution)
    for statistic in m.statistics:
        if statistic.type in _SPREADS:
            yield from bounds_problems(statistic.type, statistic.value, 0)
        elif statistic.type.endswith("Lower"):
            stem = statistic.type.removesuffix("Lower")
            yield from order_problems(stem, statistic.value, m.statistic(f"{stem}Upper"))


def frequency_problems(values: Sequence[Value]) -> Iterator[Problem]:
    states = [value for value in values if isinstance(value, StateValue)]
    given = [state.frequency for state in states if state.frequency is not None]
    if impossible := [p for x in given for p in bounds_problems("the frequency", x, 0, 1)]:
        yield impossible[0]
    elif all(state.link == "or" for state in states[1:]):
        total = sum(given)
        # Three thirds written as 0.33 add up.
        slack = Decimal("0.005") * len(given)
        if total > 1 + slack or (len(given) == len(values) and total < 1 - slack):
            yield codes.FREQUENCY_SUM, f"frequencies that add up to {figure(total)}"
