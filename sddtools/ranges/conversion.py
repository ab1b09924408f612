"""A measurement, with its statistics and its distribution, in another unit."""

from collections.abc import Callable
from decimal import Decimal
from math import log
from typing import Any

from ..model import Distribution, Estimate, Measurement, replace
from ..model.cells import SIZES
from ..model.distributions import Gamma, LogNormal, Mixture
from .units import RangeError, convert

Rescale = Callable[[Decimal, bool], Decimal]
"""From a figure, and whether it is a spread such as an SD, to the figure in the other unit."""

_UNITLESS = ("CV", "Skew", "Kurt", "N")
_POSITIONS = (
    *("Perc", "CI", "ConfInterval", "SDRange", "Observer", "Min", "Max"),
    *("MeanP", "MeanM", "Trim", "InterqMean", "HMean", "GeoMean"),
)
_SQUARED = ("Var", "SEVar")


def converted(value: Measurement, source: str, target: str) -> Measurement:
    """Raises RangeError if the units do not fit."""
    if source == target or convert(Decimal(1), source, target) == 1:
        return value
    return rescaled(value, lambda x, spread: convert(x, source, target, difference=spread))


def rescaled(value: Measurement, rescale: Rescale) -> Measurement:
    fields: dict[str, Any] = {
        name: rescale(number, name == "sd")
        for name in SIZES
        if (number := getattr(value, name)) is not None
    }
    statistics = []
    for one in value.statistics:
        number = one.value
        if not one.type.startswith(_UNITLESS):
            number = rescale(number, not one.type.startswith(_POSITIONS))
        if one.type.startswith(_SQUARED):
            number = rescale(number, True)
        statistics.append(replace(one, value=number))
    distribution = value.distribution and _distribution(value.distribution, rescale)
    return replace(value, **fields, statistics=tuple(statistics), distribution=distribution)


def rescaled_estimate(estimate: Estimate, rescale: Rescale) -> Estimate:
    distribution = _distribution(estimate.distribution, rescale)
    return replace(estimate, **_parameters(estimate.__dict__, rescale), distribution=distribution)


def _distribution(model: Distribution, rescale: Rescale) -> Distribution:
    if isinstance(model, Mixture):
        return replace(model, parts=tuple(_distribution(part, rescale) for part in model.parts))
    if isinstance(model, LogNormal | Gamma) and rescale(Decimal(0), False):
        raise RangeError(f"A {model.family} distribution cannot move to a scale with another zero.")
    if isinstance(model, LogNormal):
        return replace(model, mu=model.mu + log(rescale(Decimal(1), True)))
    return replace(model, **_parameters(model.__dict__, rescale))


def _parameters(fields: dict[str, Any], rescale: Rescale) -> dict[str, float]:
    return {
        name: float(rescale(Decimal(repr(fields[name])), name in ("sd", "scale")))
        for name in ("mean", "location", "low", "high", "sd", "scale")
        if fields.get(name) is not None
    }
