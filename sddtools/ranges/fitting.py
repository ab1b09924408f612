"""From one measurement to a centre, a spread and a shape. docs/estimates.md gives the rules."""

from dataclasses import dataclass, field
from decimal import Decimal
from math import isfinite, log, sqrt
from typing import NamedTuple

from ..model import Measurement, Span, UsageError, replace
from ..model.distributions import Distribution, TruncatedNormal
from . import estimators, shapes
from .estimators import Moments, NoEstimate, Summary, expected_width
from .reported import is_of_two_sources, reported_centre, reported_sd, without_sample

ASSUMED_N = 15
_FEWEST_ASSUMED = 8
_ASSUMED_PER_WIDTH = 80
"""A range that is narrow for its size tends to come from few specimens."""
METHODS = ("default", "tyrrell", "shi", *estimators.PUBLISHED)
_USUAL_SHARE = 0.9
_WEIGHT_OF_USUAL = 0.75
_FAR_EXTREME = 1.25
"""How many usual widths beyond the usual range an extreme must lie to get a tail of its own."""
_LARGEST = 1e100


@dataclass(frozen=True, slots=True)
class Settings:
    """The user's choices. What a cell itself says of n or credibility comes first."""

    method: str = "default"
    n: int | None = None
    credibility: float | None = None
    quartiles: bool = False
    family: str | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UsageError(f'There is no method "{self.method}". Use {", ".join(METHODS)}.')
        if self.family not in (None, *shapes.FAMILIES):
            names = ", ".join(shapes.FAMILIES)
            raise UsageError(f'There is no family "{self.family}". Use {names}.')
        if self.n is not None and not 2 <= self.n <= 10**9:
            raise UsageError("A range needs a sample size of at least 2.")
        if self.credibility is not None and not 0 < self.credibility < 1:
            raise UsageError("The credibility is a share between 0 and 1, such as 0.99.")
        if self.credibility is not None and self.method not in ("default", "tyrrell"):
            raise UsageError(f"The credibility belongs to Tyrrell's rule, not to {self.method}.")


class Context(NamedTuple):
    """What the character, and the other taxa's ranges for it, suggest."""

    is_count: bool = False
    can_be_negative: bool = False
    cv: float | None = None
    low_to_high: float | None = None
    width: float | None = None


@dataclass(slots=True)
class Fit:
    mean: float
    sd: float
    method: str
    n: int | None = None
    n_assumed: bool = False
    coverage: float | None = None
    freedom: float = 0.0
    """Degrees of freedom of the SD; 0 if it tells nothing of other taxa's."""
    is_final: bool = True
    """Whether the SD is exempt from pooling."""
    least_sd: float = 0.0
    reaches_zero: bool = False
    family: str = ""
    stated: Distribution | None = None
    tails: list[TruncatedNormal] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)


def fit(
    measurement: Measurement, span: Span, scale: float, context: Context, settings: Settings
) -> Fit:
    """`span` is in the character's unit, and `scale` brings the other figures to it."""
    if measurement.distribution is not None:
        return _stated(measurement.distribution)
    if settings.method == "default" and is_of_two_sources(measurement):
        bare = without_sample(measurement)
        span = span._replace(centre=None) if bare.centre is None else span
        published = _Fitter(bare, span, scale, context, settings).fit()
        return _with_sample(published, measurement, scale)
    return _Fitter(measurement, span, scale, context, settings).fit()


def _with_sample(published: Fit, sample: Measurement, scale: float) -> Fit:
    """The mean and SD of the range's specimens and the sample's, taken together."""
    mean, sd = float(sample.mean or 0) * scale, (reported_sd(sample) or 0) * scale
    old, new = published.n or ASSUMED_N, int(sample.n or 1)
    squares = (old - 1) * published.sd**2 + (new - 1) * sd**2
    squares += old * new / (old + new) * (mean - published.mean) ** 2
    published.mean = (old * published.mean + new * mean) / (old + new)
    published.sd = sqrt(squares / (old + new - 1))
    published.method, published.n, published.n_assumed = "combined", None, False
    return published


def _stated(distribution: Distribution) -> Fit:
    try:
        mean, sd = shapes.moments(distribution)
    except (ValueError, ArithmeticError):
        mean = sd = 0.0
    if not (sd > 0 and isfinite(mean + sd)):
        raise NoEstimate("the stated distribution has impossible parameters")
    return Fit(mean, sd, "stated", stated=distribution)


def recording_step(span: Span, is_count: bool) -> float:
    """The value of the last digit written."""
    exponents = [x.as_tuple().exponent for x in span if x is not None]
    finest = min((e for e in exponents if isinstance(e, int)), default=0)
    return 1.0 if is_count and finest >= 0 else 10.0 ** max(min(finest, 0), -12)


class _Fitter:
    def __init__(
        self,
        measurement: Measurement,
        span: Span,
        scale: float,
        context: Context,
        settings: Settings,
    ) -> None:
        self._given, self._context, self._settings = measurement, context, settings
        self._assumptions: list[str] = []
        self._step = recording_step(span, context.is_count)
        figures = [None if x is None else float(x) for x in span]
        self._lowest, self._low, self._centre, self._high, self._highest = figures
        self._figures = [x for x in figures if x is not None]
        self._scale = scale
        self._mean, self._sd = map(self._scaled, (measurement.mean, reported_sd(measurement)))
        if self._centre is None and self._sd:
            self._centre = self._scaled(reported_centre(measurement))
        own_n = measurement.n if measurement.n and measurement.n.is_finite() else None
        self._n_assumed = own_n is None and settings.n is None
        self._n = min(int(own_n), 10**9) if own_n else settings.n or ASSUMED_N

    def _scaled(self, figure: Decimal | float | None) -> float | None:
        return None if figure is None else float(figure) * self._scale

    def fit(self) -> Fit:
        self._check()
        if self._sd is not None and self._centre is not None:
            n = None if self._n_assumed else self._n
            mean = self._centre if self._mean is None else self._mean
            result = Fit(mean, self._sd, "reported", n, freedom=(n or ASSUMED_N) - 1)
        else:
            result = self._from_limits()
            if self._mean is not None and result.method in ("min-max", "flora"):
                result.mean = self._mean
                self._assumptions.append("reported-mean")
            if self._sd is not None:
                result.sd, result.is_final, result.tails = self._sd, True, []
                self._assumptions.append("reported-sd")
            elif not result.is_final or result.method == "single-value" or not result.sd:
                result.least_sd = self._step / sqrt(12)
        result.reaches_zero = min(self._figures) == 0
        result.assumptions = self._assumptions
        return result

    def _check(self) -> None:
        figures = self._figures
        if not figures:
            raise NoEstimate("there is no limit or typical value")
        if not all(abs(x) < _LARGEST for x in (*figures, self._sd or 0, self._mean or 0)):
            raise NoEstimate("a figure is infinite, or too large")
        if self._sd is not None and self._sd < 0:
            raise NoEstimate("the SD is negative")
        if self._sd is None or self._centre is None:
            if figures != sorted(figures):
                raise NoEstimate("the figures are out of order")
            if len(figures) == 5 and not any(figures):
                raise NoEstimate("all five figures are zero, which programs write for no data")
        credibility = self._given.credibility
        if credibility is not None and not 0 < credibility < 1:
            raise NoEstimate("the credibility is not between 0 and 1")

    def _from_limits(self) -> Fit:
        self._supply_missing_limit()
        outermost = min(self._figures), max(self._figures)
        credibility = self._given.credibility or self._settings.credibility
        method = self._settings.method
        if outermost[0] == outermost[1]:
            return self._single_value(outermost[0])
        if credibility or method == "tyrrell":
            credibility = credibility or 0.99
            return Fit(*estimators.tyrrell(outermost, credibility), "tyrrell", coverage=credibility)
        self._n = max(self._n, 2)
        if method != "default":
            return self._published(method, outermost)
        if self._settings.quartiles and self._low is not None:
            return self._published("shi", outermost)
        self._pass_open_limits()
        if self._lowest is None and self._highest is None:
            return self._min_max(outermost)
        return self._flora()

    def _sampled(self, moments: Moments, method: str, freedom: float = 0.0) -> Fit:
        """A fit that depends on the sample size; with any freedom, one that may be pooled."""
        return Fit(*moments, method, self._n, self._n_assumed, None, freedom, not freedom)

    def _supply_missing_limit(self) -> None:
        """A range with one end, such as "to 5 m" or "30+"."""
        given = self._given
        if self._centre is not None and self._low is None and self._high is None:
            if given.open_low != given.open_high and len(self._figures) == 1:
                side = (None, self._centre) if given.open_low else (self._centre, None)
                (self._low, self._high), self._centre = side, None
            else:
                return
        if self._centre is None and self._low is None and self._lowest is None:
            self._low = self._other_limit(self._figures[0], below=True)
            self._figures.insert(0, self._low)
        elif self._centre is None and self._high is None and self._highest is None:
            self._high = self._other_limit(self._figures[-1], below=False)
            self._figures.append(self._high)
        else:
            return
        self._given = replace(given, open_low=False, open_high=False)

    def _other_limit(self, limit: float, below: bool) -> float:
        context = self._context
        if limit > 0 and not context.can_be_negative:
            ratio = context.low_to_high or (1 / 3 if below else 1 / 2)
            own = "low-assumed" if below else "high-assumed"
            self._assumptions.append("limit-of-others" if context.low_to_high else own)
            return limit * ratio if below else limit / ratio
        if below and not context.can_be_negative:
            return 0.0
        if context.width is None:
            raise NoEstimate("there is one limit only, and nothing suggests the other")
        self._assumptions.append("limit-of-others")
        return limit - context.width if below else limit + context.width

    def _pass_open_limits(self) -> None:
        reach = (self._figures[-1] - self._figures[0]) / 2
        if self._given.open_high and self._highest is None:
            self._highest = self._figures[-1] + reach
            self._assumptions.append("open-limit")
        if self._given.open_low and self._lowest is None:
            self._lowest = self._figures[0] - reach
            self._lowest = self._lowest if self._context.can_be_negative else max(self._lowest, 0)
            self._assumptions.append("open-limit")

    def _spread_of_single(self, value: float) -> float:
        if self._context.is_count and not self._given.approximate and abs(value) <= 12:
            self._assumptions.append("exact-count")
            return 0.0
        self._assumptions.append("cv-of-others" if self._context.cv else "cv-assumed")
        return abs(value) * (self._context.cv or (0.15 if self._given.approximate else 0.1))

    def _single_value(self, value: float) -> Fit:
        return Fit(value, self._spread_of_single(value), "single-value")

    def _summary(self, outermost: tuple[float, float]) -> Summary:
        limits: tuple[float, float] | None = outermost
        quartiles = None
        if self._settings.quartiles and self._low is not None and self._high is not None:
            quartiles = self._low, self._high
            limits = None if None in (self._lowest, self._highest) else outermost
            self._assumptions.append("quartiles")
        median = self._scaled(self._given.median)
        if median is None:
            median = sum(quartiles or outermost) / 2 if self._centre is None else self._centre
            known = self._centre is not None
            self._assumptions.append("middle-is-median" if known else "midpoint-is-median")
        return Summary(self._n, median, limits, quartiles)

    def _published(self, method: str, outermost: tuple[float, float]) -> Fit:
        sample, formula = self._summary(outermost), method
        if method == "shi":
            skewed = estimators.is_skewed(sample)
            self._assumptions += ["skewed"] * skewed
            leans_right = estimators.wan(sample).mean > sample.median
            formula = "shi-lognormal" if skewed and leans_right and outermost[0] > 0 else "luo"
        result = self._sampled(estimators.PUBLISHED[formula](sample), method)
        result.family = "log-normal" if formula == "shi-lognormal" else ""
        return result

    def _min_max(self, limits: tuple[float, float]) -> Fit:
        freedom = 1.5 * log(self._n) ** 2
        if self._n_assumed and limits[0] > 0 and not self._context.can_be_negative:
            relative_width = 2 * (limits[1] - limits[0]) / sum(limits)
            self._n = min(max(round(_ASSUMED_PER_WIDTH * relative_width), _FEWEST_ASSUMED), self._n)
        if self._centre is None or self._mean is not None:
            moments = estimators.luo(Summary(self._n, sum(limits) / 2, limits))
            return self._sampled(moments, "min-max", freedom)
        shi = self._published("shi", limits)
        result = self._sampled(Moments(shi.mean, shi.sd), "min-max", freedom)
        result.family = shi.family
        return result

    def _flora(self) -> Fit:
        centre = self._centre
        low = next(x for x in (self._low, centre, self._high, self._lowest) if x is not None)
        high = next(x for x in (self._high, centre, self._low, self._highest) if x is not None)
        lowest = low if self._lowest is None else self._lowest
        highest = high if self._highest is None else self._highest
        usual_width = expected_width(self._n, _USUAL_SHARE)
        usual_sd = (high - low) / usual_width if high > low else self._spread_of_single(low)
        usual_centre = (low + high) / 2 if centre is None else centre

        far = _FAR_EXTREME * (usual_sd * usual_width or self._step / 2)
        if max(low - lowest, highest - high) > far:
            result = self._sampled(Moments(usual_centre, usual_sd), "flora")
            result.least_sd = self._step / sqrt(12)
            floor = None if self._context.can_be_negative else 0.0
            # The extreme is the 90th percentile of its tail.
            if highest - high > far / 2:
                result.tails.append(
                    TruncatedNormal(location=high, scale=(highest - high) / 1.645, low=high)
                )
            if low - lowest > far / 2:
                result.tails.append(
                    TruncatedNormal(location=low, scale=(low - lowest) / 1.645, low=floor, high=low)
                )
            self._assumptions.append("long-tail")
            return result
        weight = _WEIGHT_OF_USUAL
        mean = weight * usual_centre + (1 - weight) * (lowest + highest) / 2
        sd = weight * usual_sd + (1 - weight) * (highest - lowest) / expected_width(self._n)
        return self._sampled(Moments(mean, sd), "flora", 0.8 * (self._n - 1))


def shape(result: Fit, context: Context, settings: Settings) -> Distribution:
    """The distribution of a fit whose SD is settled."""
    if result.stated is not None:
        return result.stated
    if result.sd < result.least_sd:
        result.sd = result.least_sd
        result.assumptions.append("rounding")
    core: Distribution
    if family := settings.family or result.family:
        core = shapes.with_moments(family, result.mean, result.sd)
        result.assumptions += ["family-chosen"] * bool(settings.family)
    elif context.can_be_negative:
        core = shapes.with_moments("normal", result.mean, result.sd)
    else:
        core = shapes.for_size(result.mean, result.sd, result.reaches_zero)
        result.assumptions += ["not-negative"] * (core.family != "normal")
    if not result.tails:
        return core
    # The extreme is one specimen among n, and rare by the flora's own account.
    share = min(max(1 / ((result.n or ASSUMED_N) + 1), 0.02), 0.08)
    weighted: list[tuple[float, Distribution]] = [(1 - share * len(result.tails), core)]
    whole = shapes.mixture(weighted + [(share, tail) for tail in result.tails])
    result.mean, result.sd = shapes.moments(whole)
    return whole
