"""The likelihood of a measurement for each taxon, one character at a time."""

from math import log, sqrt

import numpy as np

from ..matrix.intervals import intervals
from ..matrix.predictions import is_small_count
from ..model import Character, Estimate
from ..ranges.prediction import Prediction, t4_cumulative
from .columns import Column, Flags, Floats, Indexes
from .results import Verdict
from .settings import UNSCORED_DISCOUNT, Settings, at_reliability

MATCHING_SDS = 2.5
CONFLICTING_SDS = 3.3
LEAST_DENSITY = 1e-300


class Curves:
    """Each scored taxon's curve is a sum of bells: Student's t, or normals in Tyrrell's model."""

    def __init__(
        self,
        character: Character,
        estimates: dict[int, Estimate],
        predictions: dict[int, Prediction],
        column: Column,
        settings: Settings,
    ) -> None:
        self._settings = settings
        self.error = abs(float(character.error or 0))
        self.relative_error = abs(float(character.percent_error or 0)) / 100
        self.estimates, self.inapplicable = estimates, column.which == 1
        self.predictions = predictions = {taxon: predictions[taxon] for taxon in estimates}
        self.is_count = character.type == "integer"
        self.allowed = [intervals(cell, character) for cell in column.cells]
        """For each distinct cell. These values fit it, however unlikely its curve makes them."""
        self._which = column.which
        self.scored: Indexes = np.fromiter(estimates, np.intp, len(estimates))
        self.unscored = ~self.inapplicable
        self.unscored[self.scored] = False
        bells = [prediction.bells for prediction in predictions.values()]
        self.starts: Indexes = np.cumsum([0, *map(len, bells)], dtype=np.intp)[:-1]
        """Where each scored taxon's bells begin."""
        flat = np.array([bell for own in bells for bell in own]).reshape(-1, 3)
        self.weight, self.location, self.scale = np.ascontiguousarray(flat.T)
        self.grows: Flags = np.array(
            [
                len(p.bells) == 1 and not is_small_count(character, p.mean)
                for p in predictions.values()
            ],
            dtype=bool,
        )
        """By scored taxon: whether its curve is one bell, which may follow the specimen's size."""
        self.narrowing: Floats = np.array([p.narrowing for p in predictions.values()])
        self.floor = at_reliability(settings.error_floor, character)

    def errors(self, values: Floats, given: Floats) -> Floats:
        """Half-widths: the user's, or else the character's."""
        return np.where(given > 0, given, self.error + np.abs(values) * self.relative_error)

    def error_of(self, value: float, given: float) -> float:
        return given or self.error + abs(value) * self.relative_error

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

    def lacks_or_has_wrongly(self, value: float, taxon: int) -> bool:
        """Having a part that the taxon lacks, or none of what it has, is no matter of degree."""
        if taxon not in self.predictions:
            return bool(self.inapplicable[taxon])
        allowed = self.allowed[self._which[taxon]]
        return self.is_count and value == 0 and all(low > 0 for low, _ in allowed)

    def verdict(self, value: float, given_error: float, taxon: int) -> Verdict:
        if self.lacks_or_has_wrongly(value, taxon):
            return "conflicts"
        if taxon not in self.predictions:
            return "no data"
        # A cell's own limits already allow for the character's error, where they should.
        allowed = self.allowed[self._which[taxon]]
        if any(low - given_error <= value <= high + given_error for low, high in allowed):
            return "fits"
        error = self.error_of(value, given_error)
        for _, location, scale in self.predictions[taxon].bells:
            if (value - location) ** 2 <= CONFLICTING_SDS**2 * (scale**2 + error**2 / 3):
                return "close"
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
