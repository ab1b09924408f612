"""Distributions evaluated on arrays."""

from math import inf, lgamma, log, pi

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from ..model.distributions import (
    Distribution,
    Gamma,
    LogNormal,
    Normal,
    SimpleDistribution,
    StudentT,
    TruncatedNormal,
    Uniform,
)
from .shapes import parts_of

Floats = NDArray[np.float64]
_LOG_ROOT_TWO_PI = log(2 * pi) / 2


def density(distribution: Distribution, x: ArrayLike) -> Floats:
    at = np.asarray(x, dtype=float)
    with np.errstate(divide="ignore", invalid="ignore"):
        parts = [w * np.exp(_log_density(part, at)) for w, part in parts_of(distribution)]
    return np.asarray(np.sum(parts, axis=0))


def log_normal_area(low: ArrayLike, high: ArrayLike) -> Floats:
    """The log of a standard normal's area between two points, accurate in either tail."""
    flip = np.add(low, high) > 0
    near = special.log_ndtr(np.where(flip, np.negative(low), high))
    far = special.log_ndtr(np.where(flip, np.negative(high), low))
    with np.errstate(divide="ignore"):
        return np.asarray(near + np.log(-np.expm1(far - near)))


def _cuts(cut: TruncatedNormal) -> tuple[float, float]:
    low = -inf if cut.low is None else (cut.low - cut.location) / cut.scale
    return low, 1e9 if cut.high is None else (cut.high - cut.location) / cut.scale


def _log_density(part: SimpleDistribution, x: Floats) -> Floats:
    match part:
        case Normal(mean=mean, sd=sd):
            return -(((x - mean) / sd) ** 2) / 2 - log(sd) - _LOG_ROOT_TWO_PI
        case StudentT(location=location, scale=scale, df=df):
            height = lgamma((df + 1) / 2) - lgamma(df / 2) - log(df * pi) / 2 - log(scale)
            return height - (df + 1) / 2 * np.log1p(((x - location) / scale) ** 2 / df)
        case LogNormal(mu=mu, sigma=sigma):
            return np.where(
                x > 0, _log_density(Normal(mean=mu, sd=sigma), np.log(x)) - np.log(x), -inf
            )
        case Gamma(shape=shape, scale=scale):
            inside = special.xlogy(shape - 1, x / scale) - x / scale - lgamma(shape) - log(scale)
            return np.where(x >= 0, inside, -inf)
        case Uniform(low=low, high=high):
            return np.where((low <= x) & (x <= high), -log(high - low), -inf)
    (low, high), z = _cuts(part), (x - part.location) / part.scale
    whole = _log_density(Normal(mean=part.location, sd=part.scale), x)
    return np.where((low <= z) & (z <= high), whole - log_normal_area(low, high), -inf)
