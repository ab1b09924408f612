"""What a new specimen of each taxon may show, from a character's ranges and specimens together."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import groupby
from math import exp, hypot, log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from ..model import Character, Estimate
from ..ranges.prediction import Measured, Prediction, has_no_sample, predict, with_specimens
from ..ranges.units import unit_in
from .estimates import MatrixEstimator, Outcome, can_be_negative
from .specimens import two_sources

ALLOWANCE = 0.15
"""How far another source's mean is typically off, as a share of it."""
_SHARE_OF_DIFFERENCES = 0.2
"""Sources differ more in a character in which taxa differ more."""
_MOST_ALLOWANCE = 0.3
_MOST_IN_SDS = 3.5
"""So that a character which hardly varies, such as a count of vertebrae, keeps its worth."""
_ALLOWANCE_IN_SDS = 1.0
"""For a scale with no true zero, such as temperature."""
_SHARED = 0.35
"""Of the allowance's variance, the part that is the same for all taxa."""
_FEWEST_TAXA = 3
_LARGEST_SMALL_COUNT = 12


class Comparison(NamedTuple):
    """A taxon's published range beside its specimens."""

    taxon: int
    published: Estimate
    own: Measured

    @property
    def log_ratio(self) -> float:
        return log(self.own.mean / self.published.mean)


def is_small_count(character: Character, mean: float) -> bool:
    """Everyone counts these alike, and they do not grow with the specimen."""
    is_small = character.type == "integer" and abs(mean) <= _LARGEST_SMALL_COUNT
    return is_small and not (character.unit and unit_in(character.full_unit))


def _allowance(estimates: Collection[Estimate], usual: float) -> float:
    sized = [estimate for estimate in estimates if estimate.mean > 0 and estimate.sd > 0]
    if not sized or not usual:
        return 0.0
    logs = [log(estimate.mean) for estimate in sized]
    centre = fmean(logs)
    between = sqrt(fmean((x - centre) ** 2 for x in logs))
    typical = exp(fmean(log(estimate.sd) for estimate in sized) - centre)
    share = hypot(usual, _SHARE_OF_DIFFERENCES * between)
    return min(share, _MOST_IN_SDS * typical, _MOST_ALLOWANCE)


def _common_factor(comparisons: list[Comparison], allowance: float) -> float:
    """By which the user's measurements exceed the published ones, whatever the taxon."""
    if not comparisons or not allowance:
        return 1.0
    middle = median(one.log_ratio for one in comparisons)
    expected = _SHARED * allowance**2
    if len(comparisons) >= _FEWEST_TAXA:  # enough to believe even another unit
        expected = max(expected, middle**2)
    total, weights = 0.0, 1 / expected
    for one in comparisons:
        noise = (1 - _SHARED) * allowance**2
        noise += (one.published.sd / one.published.mean) ** 2 / one.own.n
        # One misnamed specimen must not move every taxon.
        anchor, reach = middle * (len(comparisons) >= _FEWEST_TAXA), 2 * sqrt(noise)
        total += min(max(one.log_ratio, anchor - reach), anchor + reach) / noise
        weights += 1 / noise
    return exp(total / weights)


class ColumnPredictor:
    """For one numeric character. `outcomes` are the estimator's for it."""

    def __init__(self, estimator: MatrixEstimator, index: int, outcomes: Iterable[Outcome]) -> None:
        matrix = estimator.matrix
        self._character = matrix.characters[index]
        sources = two_sources(matrix, index)
        apart = {t: cell for t, (cell, _) in sources.items() if cell is not matrix.cell(t, index)}
        again = (o for o in estimator.column(index, apart) if o.taxon in apart) if apart else ()
        self._published = {o.taxon: o.estimate for o in (*outcomes, *again) if o.estimate}
        self._own = {taxon: own for taxon, (_, own) in sources.items() if taxon in self._published}
        cells = [cell for cell, _ in matrix.column(index)]
        is_signed = can_be_negative(self._character, cells)
        is_signed = is_signed or any(
            one.mean < 0 for one in (*self._own.values(), *self._published.values())
        )
        self._has_no_zero = is_signed or bool(self._character.cycle)

    def comparisons(self) -> Iterator[Comparison]:
        """Of the taxa that have both, where their ratio means something."""
        for taxon, own in () if self._has_no_zero else self._own.items():
            if own.mean > 0 and self._published[taxon].mean > 0:
                yield Comparison(taxon, self._published[taxon], own)

    def _needs_allowance(self, estimate: Estimate) -> bool:
        return has_no_sample(estimate) and not is_small_count(self._character, estimate.mean)

    def predictions(self, usual_allowance: float = ALLOWANCE) -> dict[int, Prediction]:
        if self._has_no_zero:
            allowance, size = _ALLOWANCE_IN_SDS * bool(usual_allowance), "one SD"
        else:
            allowance = _allowance(self._published.values(), usual_allowance)
            size = f"{allowance:.0%} of the value"
        taught = [one for one in self.comparisons() if self._needs_allowance(one.published)]
        factor = _common_factor(taught, allowance)

        @cache
        def from_range(estimate: Estimate) -> Prediction:
            if not (allowance and self._needs_allowance(estimate)):
                return predict(estimate, 0.0, self._has_no_zero)
            made = predict(estimate, allowance, self._has_no_zero).noting(
                f"With no sample known, a new specimen is allowed a further {size}, as sources "
                "differ."
            )
            if factor == 1:
                return made
            return made.scaled(factor).noting(
                f"Published values were multiplied by {factor:.3g}, as the specimens suggest."
            )

        result = {taxon: from_range(estimate) for taxon, estimate in self._published.items()}
        for taxon, own in self._own.items():
            estimate = self._published[taxon]
            n = None if estimate.n_assumed else estimate.n
            result[taxon] = with_specimens(result[taxon], n, own).noting(
                "For a new specimen, the published range and the specimens were combined."
            )
        return result


def predictions_of(
    estimator: MatrixEstimator, outcomes: Iterable[Outcome]
) -> dict[tuple[int, int], Prediction]:
    """By taxon and character, for outcomes that come a character at a time."""
    return {
        (taxon, index): prediction
        for index, own in groupby(outcomes, key=lambda outcome: outcome.character)
        for taxon, prediction in ColumnPredictor(estimator, index, own).predictions().items()
    }
