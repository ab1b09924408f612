"""The likelihood of a measurement for each taxon, one character at a time."""

from functools import cache, partial
from itertools import pairwise
from math import exp, log, sqrt
from statistics import NormalDist

import numpy as np

from ..matrix.intervals import intervals
from ..model import Character, Estimate
from ..model.distributions import Gamma, LogNormal, SimpleDistribution, Uniform
from ..ranges.shapes import moments, parts_of
from .columns import Column, Floats, Indexes
from .results import Verdict
from .settings import UNSCORED_DISCOUNT, Settings, at_reliability

MATCHING_SDS = 2.5
CONFLICTING_SDS = 3.3
_SLICES = 7
LEAST_DENSITY = 1e-300


def t4_cumulative(z: Floats) -> Floats:
    """Student's t with four degrees of freedom has this closed form."""
    u = z / np.sqrt(z * z + 4)
    return np.asarray(0.5 + u * (3 - u * u) / 4)


def _inflation(estimate: Estimate) -> float:
    """A small sample leaves the mean and SD themselves in doubt."""
    if estimate.n is None or estimate.n < 2:
        return 1.0
    if estimate.method in ("reported", "flora"):
        return sqrt(1 + 1.3 / estimate.n)
    return sqrt(1 + 0.41 / log(estimate.n))


def _slices(part: SimpleDistribution) -> list[tuple[float, float]] | None:
    """Equally likely stretches of a shape that is far from a bell: a centre and width for each."""
    shares = [(edge + 0.15) / (_SLICES + 0.3) for edge in range(_SLICES + 1)]
    scores = map(NormalDist().inv_cdf, shares)
    match part:
        case Uniform(low=low, high=high):
            edges = [low + (high - low) * edge / _SLICES for edge in range(_SLICES + 1)]
        case LogNormal(mu=mu, sigma=sigma) if sigma > 0.25:
            edges = [exp(mu + sigma * z) for z in scores]
        case Gamma(shape=shape, scale=scale) if shape < 4:  # by Wilson and Hilferty's cube
            cubes = (max(1 - 1 / (9 * shape) + z / (3 * sqrt(shape)), 0) ** 3 for z in scores)
            edges = [shape * scale * cube for cube in cubes]
        case _:
            return None
    least = (edges[-1] - edges[0]) / 1000
    return [((a + b) / 2, max(b - a, least)) for a, b in pairwise(edges)]


def _bells(estimate: Estimate, calibrated: bool) -> list[tuple[float, float, float]]:
    """The weight, location and scale of each bell that makes up a taxon's curve."""
    is_chosen = estimate.method == "stated" or "family-chosen" in estimate.assumptions
    if not calibrated and not is_chosen and estimate.method != "alternatives":
        return [(1.0, estimate.mean, estimate.sd)]
    inflation = _inflation(estimate) if calibrated else 1.0
    bells = []
    for weight, part in parts_of(estimate.distribution):
        # A gamma that only keeps a range above zero says too little of the shape to be followed.
        slices = _slices(part) if is_chosen or isinstance(part, LogNormal) else None
        if slices:
            bells += [(weight / _SLICES, at, 0.6 * width * inflation) for at, width in slices]
        else:
            mean, sd = moments(part)
            bells.append((weight, mean, sd * inflation))
    return bells


class Curves:
    """Each scored taxon's curve is a sum of bells: Student's t, or normals in Tyrrell's model."""

    def __init__(
        self,
        character: Character,
        estimates: dict[int, Estimate],
        column: Column,
        settings: Settings,
    ) -> None:
        self._settings = settings
        self.error = abs(float(character.error or 0))
        self.relative_error = abs(float(character.percent_error or 0)) / 100
        self.estimates, self.inapplicable = estimates, column.which == 1
        self.allowed = [intervals(cell, character) for cell in column.cells]
        """For each distinct cell. These values fit it, however unlikely its curve makes them."""
        self._which = column.which
        self.scored: Indexes = np.fromiter(estimates, np.intp, len(estimates))
        self.unscored = ~self.inapplicable
        self.unscored[self.scored] = False
        bells_of = cache(partial(_bells, calibrated=settings.calibrated))
        self._bells = {taxon: bells_of(estimate) for taxon, estimate in estimates.items()}
        bells = self._bells.values()
        self.starts: Indexes = np.cumsum([0, *map(len, bells)], dtype=np.intp)[:-1]
        """Where each scored taxon's bells begin."""
        flat = np.array([bell for own in bells for bell in own]).reshape(-1, 3)
        self.weight, self.location, self.scale = np.ascontiguousarray(flat.T)
        self.floor = at_reliability(settings.error_floor, character)

    def errors(self, values: Floats, given: Floats) -> Floats:
        """Half-widths: the user's, or else the character's."""
        return np.where(given > 0, given, self.error + np.abs(values) * self.relative_error)

    def _by_taxon(self, by_bell: Floats, combine: np.ufunc = np.add) -> Floats:
        if len(self.starts) == len(self.weight):
            return by_bell
        return np.asarray(combine.reduceat(by_bell, self.starts, axis=1))

    def _variances(self, errors: Floats) -> Floats:
        """An error is spread evenly over its interval, and adds its variance to each bell's."""
        same = errors[:1] if (errors == errors[0]).all() else errors
        return np.asarray(self.scale**2 + same[:, None] ** 2 / 3)

    def distances(self, values: Floats, errors: Floats) -> Floats:
        """By value and scored taxon: how many SDs away its nearest bell is."""
        away = np.abs(values[:, None] - self.location) / np.sqrt(self._variances(errors))
        return self._by_taxon(away, np.minimum)

    def densities(self, values: Floats, errors: Floats) -> Floats:
        """By value and scored taxon, in the calibrated model and before the error floor."""
        variances = self._variances(errors)
        u = values[:, None] - self.location
        u *= u
        u *= 0.25 / variances
        u += 1
        power = np.sqrt(u)
        power *= u
        power *= u
        return self._by_taxon(np.divide(0.375 * self.weight / np.sqrt(variances), power, out=power))

    def _tyrrell(self, values: Floats, errors: Floats) -> Floats:
        z = (values[:, None] - self.location) / self.scale
        logs = -z * z / 2 - np.log(self.scale * sqrt(2 * np.pi))
        if (wide := errors > 0).any():
            from ..ranges.densities import log_normal_area

            half = errors[wide, None] / self.scale
            area = log_normal_area(z[wide] - half, z[wide] + half)
            # Where the interval is too narrow to tell its ends apart, it is the density times it.
            logs[wide] = np.where(
                np.isfinite(area), area, logs[wide] + np.log(2 * errors[wide, None])
            )
        return self._by_taxon(logs + np.log(self.weight), np.logaddexp)

    def log_likelihoods(self, values: Floats, given_errors: Floats) -> Floats:
        """By value and taxon."""
        errors = self.errors(values, given_errors)
        taxa, scored = len(self.unscored), len(self.scored)
        if not scored:
            slip = log(self.floor if self._settings.calibrated else self._settings.smoothing)
            return np.tile(slip * self.inapplicable, (len(values), 1))
        if self._settings.calibrated:
            own = self.densities(values, errors)
            overall = own.mean(axis=1, keepdims=True) + LEAST_DENSITY
            own += overall * (self.floor / (1 - self.floor))
            logs, log_overall = np.log(own, out=own), np.log(overall)
            slip = log(self.floor / (1 - self.floor))
        else:
            logs = self._tyrrell(values, errors)
            log_overall = np.logaddexp.reduce(logs, axis=1, keepdims=True) - log(scored)
            slip = log(self._settings.smoothing)
        if scored == taxa:
            return logs
        matches = self.distances(values, errors) <= MATCHING_SDS
        weakest_match = logs.min(axis=1, keepdims=True, where=matches, initial=np.inf)
        no_data = np.minimum(log_overall, weakest_match) + log(UNSCORED_DISCOUNT)
        result = np.where(
            self.inapplicable, np.minimum(log_overall + slip, no_data + slip / 2), no_data
        )
        result[:, self.scored] = logs
        return np.asarray(result)

    def verdict(self, value: float, given_error: float, taxon: int) -> Verdict:
        if taxon not in self._bells:
            return "conflicts" if self.inapplicable[taxon] else "no data"
        error = given_error or self.error + abs(value) * self.relative_error
        if any(low <= value <= high for low, high in self.allowed[self._which[taxon]]):
            return "fits"
        for _, location, scale in self._bells[taxon]:
            if (value - location) ** 2 <= CONFLICTING_SDS**2 * (scale**2 + error**2 / 3):
                return "fits"
        return "conflicts"

    def binned(self, most_bins: int) -> Floats:
        """By taxon, the chance of a measurement in each of some classes that suit the data."""
        shares = np.arange(1, most_bins) / most_bins
        reach = np.concatenate([self.location - self.scale, self.location + self.scale])
        edges = np.unique(np.quantile(reach, shares))
        spread = np.sqrt(self._variances(self.errors(np.median(edges)[None], np.zeros(1))))
        below = self._by_taxon(
            self.weight * t4_cumulative((edges[:, None] - self.location) / spread)
        )
        own = np.diff(below, axis=0, prepend=0, append=1).T.clip(min=0)
        result = np.tile(own.mean(axis=0), (len(self.unscored), 1))
        result[self.scored] = own * (1 - self.floor) + own.mean(axis=0) * self.floor
        return result
