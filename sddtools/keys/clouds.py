"""Imagined specimens of each taxon, drawn as often as the identifier expects to meet them."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from ..matrix import Matrix
from ..matrix.estimates import MatrixEstimator
from ..matrix.predictions import ColumnPredictor
from ..matrix.specimens import specimen_values
from ..ranges.fitting import Settings
from ..ranges.prediction import Prediction

Floats = NDArray[np.float64]
StateShares = Callable[[int], Floats]
"""For a character: by taxon, the share of specimens that have each state."""

_OWN_SHAPE = 0.6
"""How far a drawn specimen follows a stored one. The rest is noise with the same covariance."""
_POOLING = 6
"""How many specimens the covariance of all the taxa counts for in each."""
_FEWEST = 3


class Clouds:
    """The draws are seeded, so the same data give the same key."""

    def __init__(self, matrix: Matrix, shares: StateShares) -> None:
        self._matrix, self._shares = matrix, cache(shares)
        self._predictions, self.stored = cache(self._find_predictions), cache(self._stored)
        self.is_sampled = cache(self._is_sampled)

    @cached_property
    def _estimator(self) -> MatrixEstimator:
        return MatrixEstimator(self._matrix, Settings(), keep_stored=True)

    def _find_predictions(self, index: int) -> dict[int, Prediction]:
        outcomes = self._estimator.column(index)
        return ColumnPredictor(self._estimator, index, outcomes).predictions()

    def _stored(self, taxon: int, index: int) -> Floats:
        """By specimen, with NaN where it was not measured."""
        own = specimen_values(self._matrix, taxon, index)
        return np.array([fmean(values) if values else np.nan for values in own])

    def _is_sampled(self, taxon: int, index: int) -> bool:
        """Whether all that is known of this measurement comes from enough stored specimens."""
        cell = self._matrix.cell(taxon, index)
        is_own = bool(cell.measurements and cell.cell and cell.cell.sample)
        return is_own and np.isfinite(self.stored(taxon, index)).sum() >= _FEWEST

    def drawn(self, taxa: Sequence[int], characters: Sequence[int], count: int) -> Floats:
        """By taxon, specimen and character: a number or a state. NaN where there is no model."""
        random = np.random.default_rng(0)
        result = np.full((len(taxa), count, len(characters)), np.nan)
        sampled = [[self.is_sampled(taxon, index) for index in characters] for taxon in taxa]
        for row, taxon in enumerate(taxa):
            for column, index in enumerate(characters):
                if not sampled[row][column]:
                    result[row, :, column] = self._alone(taxon, index, count, random)
        if np.any(sampled):
            self._add_sampled(result, taxa, characters, np.array(sampled), random)
        return result

    def _alone(self, taxon: int, index: int, count: int, random: np.random.Generator) -> Floats:
        evenly = (random.permutation(count) + 0.5) / count
        if self._matrix.characters[index].states:
            shares = self._shares(index)[taxon]
            return np.searchsorted(np.cumsum(shares) / shares.sum(), evenly).astype(float)
        if not (curve := self._predictions(index).get(taxon)):
            return np.full(count, np.nan)
        weights, locations, scales = np.array(curve.bells).T
        bell = random.choice(len(weights), count, p=weights / weights.sum())
        # The quantiles of Student's t with four degrees of freedom.
        root = 2 * np.sqrt(evenly * (1 - evenly))
        t = 2 * np.sign(evenly - 0.5) * np.sqrt(abs(np.cos(np.arccos(root) / 3) / root - 1))
        values: Floats = locations[bell] + scales[bell] * t
        return values if curve.least is None else np.maximum(values, curve.least)

    def _add_sampled(
        self,
        result: Floats,
        taxa: Sequence[int],
        characters: Sequence[int],
        sampled: NDArray[np.bool_],
        random: np.random.Generator,
    ) -> None:
        """Stored specimens are resampled whole, since a ratio rests on their correlations."""
        tables = {
            row: np.column_stack(
                [
                    self.stored(taxon, index) if is_own else np.full(size, np.nan)
                    for index, is_own in zip(characters, sampled[row], strict=True)
                ]
            )
            for row, taxon in enumerate(taxa)
            if sampled[row].any()
            and (size := len(self.stored(taxon, characters[sampled[row].argmax()])))
        }
        grows = ~(np.concatenate(list(tables.values())) <= 0).any(axis=0)
        means, residuals, counts = {}, {}, {}
        for row, table in tables.items():
            table[:, grows] = np.log(table[:, grows])
            counts[row] = np.isfinite(table).sum(axis=0).clip(min=2)
            means[row] = np.nansum(table, axis=0) / counts[row]
            # A gap is filled with the mean, which must not narrow the spread.
            stretch = np.sqrt(len(table) / (counts[row] - 1))
            residuals[row] = np.nan_to_num(table - means[row]) * stretch
        # Each taxon's spreads and correlations are drawn towards those of all the taxa.
        sds = {row: np.sqrt((own**2).mean(axis=0)) for row, own in residuals.items()}
        floor = np.mean(list(sds.values()), axis=0) / 10 + 1e-12
        sds = {row: np.maximum(own, floor) for row, own in sds.items()}
        typical = np.exp(np.log(list(sds.values())).mean(axis=0))
        scores = {row: own / sds[row] for row, own in residuals.items()}
        pooled = np.mean([own.T @ own / len(own) for own in scores.values()], axis=0)
        count = result.shape[1]
        for row, own in scores.items():
            weight = len(own) / (len(own) + _POOLING)
            shape = _OWN_SHAPE * weight
            noise = (weight - shape**2) * own.T @ own / len(own) + (1 - weight) * pooled
            spread = random.multivariate_normal(np.zeros(len(noise)), noise, count, "ignore")
            spread += shape * own[np.arange(count) % len(own)]
            spread *= sds[row] ** weight * typical ** (1 - weight)
            values = means[row] + spread * np.sqrt(1 + 3 / counts[row])
            values[:, grows] = np.exp(values[:, grows])
            result[row][:, sampled[row]] = values[:, sampled[row]]
