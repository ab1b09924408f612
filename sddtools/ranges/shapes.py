"""Distributions with a given mean and SD, and the mean and SD of a given distribution."""

from functools import lru_cache
from math import erfc, exp, inf, log, sqrt

from ..model.compact import unchecked
from ..model.distributions import (
    Distribution,
    Gamma,
    LogNormal,
    Mixture,
    Normal,
    SimpleDistribution,
    StudentT,
    TruncatedNormal,
    Uniform,
)
from .estimators import NORMAL, Moments, NoEstimate

FAMILIES = ("normal", "t", "truncated-normal", "log-normal", "gamma", "uniform")
T_DEGREES = 4
NEGLIGIBLE_BELOW_ZERO = 3.5
"""SDs between the mean and zero; a normal then has 0.02% below it."""
_WIDEST_TRUNCATED = 0.95
"""A normal cut at zero cannot have an SD as large as its mean."""
_new_normal, _new_truncated = unchecked(Normal), unchecked(TruncatedNormal)


def with_moments(family: str, mean: float, sd: float) -> SimpleDistribution:
    """A truncated normal is cut at zero."""
    if family == "normal":
        return _new_normal(mean=float(mean), sd=float(sd))
    if family == "t":
        return StudentT(location=mean, scale=sd * sqrt((T_DEGREES - 2) / T_DEGREES), df=T_DEGREES)
    if family == "uniform":
        return Uniform(low=mean - sd * sqrt(3), high=mean + sd * sqrt(3))
    if mean <= 0:
        raise NoEstimate(f"a {family} distribution needs a mean above zero")
    if family == "gamma":
        return Gamma(shape=(mean / sd) ** 2, scale=sd**2 / mean)
    if family == "log-normal":
        variance = log(1 + (sd / mean) ** 2)
        return LogNormal(mu=log(mean) - variance / 2, sigma=sqrt(variance))
    if sd / mean > _WIDEST_TRUNCATED:
        raise NoEstimate("a truncated normal cannot have an SD so near its mean, or above it")
    location, unit_mean = _truncated_with_cv(sd / mean)
    return TruncatedNormal(location=location * mean / unit_mean, scale=mean / unit_mean, low=0.0)


@lru_cache(maxsize=4096)
def _truncated_with_cv(cv: float) -> tuple[float, float]:
    """The location and mean of a unit normal that has this CV once it is cut at zero."""
    low, high = -6.0, 1 / cv + 1
    for _ in range(45):
        location = (low + high) / 2
        mean, sd = _truncated_moments(_new_truncated(location=location, scale=1.0, low=0.0))
        low, high = (location, high) if sd / mean > cv else (low, location)
    return location, mean


def for_size(mean: float, sd: float, reaches_zero: bool) -> SimpleDistribution:
    """For a quantity that cannot be negative."""
    if mean >= NEGLIGIBLE_BELOW_ZERO * sd:
        return _new_normal(mean=float(mean), sd=float(sd))
    if mean <= 0:
        return TruncatedNormal(location=0.0, scale=sd, low=0.0)
    can_be_cut = reaches_zero and sd / mean <= _WIDEST_TRUNCATED
    return with_moments("truncated-normal" if can_be_cut else "gamma", mean, sd)


def mixture(weighted: list[tuple[float, Distribution]]) -> Distribution:
    """Flattened, with weights that add up to 1."""
    if len(weighted) == 1:
        return weighted[0][1]
    total = sum(weight for weight, _ in weighted)
    flat = [(w / total * share, part) for w, whole in weighted for share, part in parts_of(whole)]
    return Mixture(
        parts=tuple(part for _, part in flat), weights=tuple(weight for weight, _ in flat)
    )


def parts_of(distribution: Distribution) -> list[tuple[float, SimpleDistribution]]:
    if not isinstance(distribution, Mixture):
        return [(1.0, distribution)]
    total = sum(distribution.weights)
    pairs = zip(distribution.weights, distribution.parts, strict=True)
    return [(weight / total, part) for weight, part in pairs if weight]


def moments(distribution: Distribution) -> Moments:
    match distribution:
        case Normal(mean=mean, sd=sd):
            return Moments(mean, sd)
        case StudentT(location=location, scale=scale, df=df):
            # With no finite variance, the scale is the only spread there is to give.
            return Moments(location, scale * sqrt(df / (df - 2)) if df > 2 else scale)
        case LogNormal(mu=mu, sigma=sigma):
            mean = exp(mu + sigma**2 / 2)
            return Moments(mean, mean * sqrt(exp(sigma**2) - 1))
        case Gamma(shape=shape, scale=scale):
            return Moments(shape * scale, sqrt(shape) * scale)
        case Uniform(low=low, high=high):
            return Moments((low + high) / 2, (high - low) / sqrt(12))
        case TruncatedNormal():
            return _truncated_moments(distribution)
    parts = [(weight, moments(part)) for weight, part in parts_of(distribution)]
    mean = sum(weight * part.mean for weight, part in parts)
    return Moments(mean, sqrt(sum(w * (p.sd**2 + (p.mean - mean) ** 2) for w, p in parts)))


def _truncated_moments(cut: TruncatedNormal) -> Moments:
    a = -inf if cut.low is None else (cut.low - cut.location) / cut.scale
    b = inf if cut.high is None else (cut.high - cut.location) / cut.scale
    near, far = (a, b) if a > -b else (-b, -a)  # on the side where erfc keeps its precision
    mass = (erfc(near / sqrt(2)) - erfc(far / sqrt(2))) / 2
    shift = (NORMAL.pdf(a) - NORMAL.pdf(b)) / mass
    edges = sum(sign * z * NORMAL.pdf(z) for sign, z in ((1, a), (-1, b)) if abs(z) != inf)
    return Moments(cut.location + cut.scale * shift, cut.scale * sqrt(1 + edges / mass - shift**2))
