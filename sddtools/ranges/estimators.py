"""Published estimators of a mean and SD from a sample's range, quartiles and median."""

from collections.abc import Callable
from functools import cache
from math import exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from ..model import SddtoolsError

NORMAL = NormalDist()


class NoEstimate(SddtoolsError, ValueError):
    """The figures do not allow an estimate. The message says why."""


class Summary(NamedTuple):
    """A sample of `n`, with its limits, its quartiles, or both."""

    n: int
    median: float
    limits: tuple[float, float] | None = None
    quartiles: tuple[float, float] | None = None

    def logs(self) -> "Summary":
        def both(pair: tuple[float, float] | None) -> tuple[float, float] | None:
            return pair and (log(pair[0]), log(pair[1]))

        if min(self.limits or self.quartiles or (self.median,)) <= 0:
            raise NoEstimate("a log-normal needs limits above zero")
        return Summary(self.n, log(self.median), both(self.limits), both(self.quartiles))


class Moments(NamedTuple):
    mean: float
    sd: float


@cache
def expected_width(n: int, upper_share: float = 1.0) -> float:
    """How many SDs a sample spans between a quantile and its mirror image (Blom's scores)."""
    rank = n if upper_share == 1 else upper_share * n + 1 - upper_share
    return 2 * NORMAL.inv_cdf((rank - 0.375) / (n + 0.25))


@cache
def expected_range(n: int) -> float:
    """Tippett's d2, by the trapezium rule, which is exact enough for so smooth a curve."""
    shares = (NORMAL.cdf(step / 20) for step in range(-200, 201))
    return sum(1 - share**n - (1 - share) ** n for share in shares) / 20


def _middle(pair: tuple[float, float]) -> float:
    return (pair[0] + pair[1]) / 2


def _width(pair: tuple[float, float]) -> float:
    return pair[1] - pair[0]


def _blended_sd(sample: Summary, weight_of_range: float) -> float:
    from_range = sample.limits and _width(sample.limits) / expected_width(sample.n)
    from_quartiles = sample.quartiles and _width(sample.quartiles) / expected_width(sample.n, 0.75)
    if from_range is None or from_quartiles is None:
        return from_range or from_quartiles or 0.0
    return weight_of_range * from_range + (1 - weight_of_range) * from_quartiles


def _limits_of(sample: Summary) -> tuple[float, float]:
    if sample.limits is None:
        raise NoEstimate("this method needs the smallest and largest values")
    return sample.limits


def tyrrell(limits: tuple[float, float], credibility: float) -> Moments:
    """Tyrrell (2019): the limits enclose the central share `credibility` of a normal."""
    return Moments(_middle(limits), _width(limits) / (2 * NORMAL.inv_cdf((1 + credibility) / 2)))


def hozo(sample: Summary) -> Moments:
    """Hozo, Djulbegovic & Hozo (2005)."""
    limits, n = _limits_of(sample), sample.n
    mean = (_middle(limits) + sample.median) / 2 if n <= 25 else sample.median
    if n <= 15:
        return Moments(
            mean, sqrt((_width(limits) ** 2 + (_middle(limits) - sample.median) ** 2) / 12)
        )
    return Moments(mean, _width(limits) / (4 if n <= 70 else 6))


def d2(sample: Summary) -> Moments:
    """Tippett (1925); Walter & Yao (2007)."""
    return Moments(sample.median, _width(_limits_of(sample)) / expected_range(sample.n))


def wan(sample: Summary) -> Moments:
    """Wan, Wang, Liu & Tong (2014)."""
    limits, quartiles, median = sample.limits, sample.quartiles, sample.median
    if quartiles is None:
        mean = (_middle(_limits_of(sample)) + median) / 2
    elif limits is None:
        mean = (2 * _middle(quartiles) + median) / 3
    else:
        mean = (_middle(limits) + 2 * _middle(quartiles) + median) / 4
    return Moments(mean, _blended_sd(sample, 0.5))


def luo(sample: Summary) -> Moments:
    """The mean of Luo et al. (2018); the SD of Wan or, given five numbers, Shi et al. (2020)."""
    limits, quartiles, n = sample.limits, sample.quartiles, sample.n
    if quartiles is None:
        weighted = [(4 / (4 + n**0.75), _limits_of(sample))]
    elif limits is None:
        weighted = [(0.7 + 0.39 / n, quartiles)]
    else:
        weighted = [(2.2 / (2.2 + n**0.75), limits), (0.7 - 0.72 / n**0.55, quartiles)]
    mean = sample.median + sum(w * (_middle(pair) - sample.median) for w, pair in weighted)
    return Moments(mean, _blended_sd(sample, 1 / (1 + 0.07 * n**0.6)))


def skewness_test(sample: Summary) -> tuple[float, float]:
    """Shi's statistic and its 5% critical value. The data are skewed if the first is as large."""

    def lean(pair: tuple[float, float]) -> float:
        return 2 * abs(_middle(pair) - sample.median) / _width(pair) if _width(pair) else 0.0

    limits, quartiles, n = sample.limits, sample.quartiles, sample.n
    if quartiles is None:
        return lean(_limits_of(sample)), 1 / log(n + 9) + 2.5 / (n + 1)
    if limits is None:
        return lean(quartiles), 2.65 / sqrt(n) - 6 / n**2
    statistic = max(2.65 * log(0.6 * n) / sqrt(n) * lean(limits), lean(quartiles))
    return statistic, 3 / sqrt(n) - 40 / n**3


def is_skewed(sample: Summary) -> bool:
    statistic, critical = skewness_test(sample)
    return sample.n >= 5 and statistic >= critical


def _log_scale(sample: Summary) -> tuple[float, float, float, float, float]:
    """The log mean, unbiased second and fourth powers of the log SD, and Shi's two constants."""
    mean, sd = luo(sample.logs())
    n = sample.n
    if sample.quartiles is None:
        second, fourth, a, b = 1.01 + 0.25 / log(n) ** 2, 1 + 2.23 / log(n) ** 2, 0.565, 0.37
    elif sample.limits is None:
        second, fourth, a, b = 1 + 1.58 / n, 1 + 19.2 / n**1.2, 0.57, 0.75
    else:
        second, fourth, a, b = 1 + 0.28 / log(n) ** 2, 1 + 3.93 / n, 0.405, 0.315
    return mean, sd**2 / second, sd**4 / fourth, a, b


def shi_log_moments(sample: Summary) -> Moments:
    """The mean and SD of the logarithms."""
    mean, variance, *_ = _log_scale(sample)
    return Moments(mean, sqrt(variance))


def shi_lognormal(sample: Summary) -> Moments:
    """The bias-corrected estimator of Shi et al. (2020) for log-normal data."""
    mu, v, q, a, b = _log_scale(sample)
    if v > 25:
        raise NoEstimate("the limits are too many powers of ten apart for a log-normal")

    def bias(power: int, fourth_power: int) -> float:
        return 1 + (power * a * v + fourth_power * b * q) / sample.n

    variance = exp(2 * mu + 2 * v) / bias(4, 16) - exp(2 * mu + v) / bias(4, 4)
    return Moments(exp(mu + v / 2) / bias(1, 1), sqrt(max(variance, 0.0)))


PUBLISHED: dict[str, Callable[[Summary], Moments]] = {
    "hozo": hozo,
    "wan": wan,
    "luo": luo,
    "shi-lognormal": shi_lognormal,
    "d2": d2,
}
