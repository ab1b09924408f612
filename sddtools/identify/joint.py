"""Measurements taken together, where specimens show how they are correlated.

Each taxon is a multivariate t. Its means and SDs are those of its cells, so a taxon with no
specimens takes part too; its covariance is shrunk towards that of all taxa.
"""

from collections.abc import Mapping
from math import log

import numpy as np

from ..matrix import Matrix
from ..matrix.specimens import specimen_values
from .columns import Flags, Floats
from .curves import LEAST_DENSITY, Curves
from .settings import Settings
from .sizes import log_t_height

_FEWEST_SPECIMENS = 10
_MOST_CHARACTERS = 200
_LOSES_PRECISION = 1e8
"""Beyond this squared distance, a blunder cannot be subtracted; it is left out of the sum."""


def _measurements(taxon: int, matrix: Matrix, characters: list[int]) -> Floats:
    """By specimen and character, with NaN where there is no single public value."""
    columns = [specimen_values(matrix, taxon, character) for character in characters]
    return np.array([[own[0] if len(own) == 1 else np.nan for own in c] for c in columns]).T


def sampled_characters(matrix: Matrix) -> list[int]:
    """The numeric characters that enough specimens share to show correlations."""
    counts: dict[str, int] = {}
    for specimen in (u for t in matrix.taxa for sample in t.samples for u in sample.specimens):
        for character in specimen.cells:
            counts[character] = counts.get(character, 0) + 1
    sampled = [
        index
        for index, character in enumerate(matrix.characters)
        if character.numeric
        and not character.ratio
        and counts.get(character.id, 0) >= _FEWEST_SPECIMENS
    ]
    return sampled if 2 <= len(sampled) <= _MOST_CHARACTERS else []


def _nearest_correlation(matrix: Floats) -> Floats:
    """Pairs measured on different specimens need not add up to a possible matrix."""
    values, vectors = np.linalg.eigh(matrix)
    mended = (vectors * values.clip(min=1e-4)) @ vectors.T
    return np.asarray(mended / np.sqrt(np.outer(mended.diagonal(), mended.diagonal())))


class Joint:
    def __init__(self, matrix: Matrix, curves: Mapping[int, Curves], settings: Settings) -> None:
        self.characters = list(curves)
        self._curves, self.degrees = list(curves.values()), settings.joint_degrees
        shape = len(matrix.taxa), len(curves)
        self.means, variances = np.full(shape, np.nan), np.full(shape, np.nan)
        doubts, published = np.zeros((2, *shape))
        for column, one in enumerate(self._curves):
            made = one.predictions.values()
            self.means[one.scored, column] = [p.mean for p in made]
            variances[one.scored, column] = [p.sd**2 for p in made]
            doubts[one.scored, column] = [p.doubt**2 for p in made]
            published[one.scored, column] = [p.published_share for p in made]
        self.has_data: Flags = ~np.isnan(self.means)
        products, pairs, measured = self._correlations(matrix)
        self.share = float((measured * (1 - published))[self.has_data].mean())
        """How much of the data rests on specimens, and not on published values."""
        counts = pairs.diagonal(axis1=1, axis2=2)

        # An unscored taxon could be like any other.
        spread = np.nanmean(variances, axis=0) + np.nanvar(self.means, axis=0)
        self.means = np.where(self.has_data, self.means, np.nanmean(self.means, axis=0))
        variances = np.where(self.has_data, variances, 2 * spread)
        typical = self._typical_variances(variances, counts)
        # Few specimens for so many characters would show correlations that are not there.
        doubt = shape[1] ** 2 / (counts.max(axis=1).sum() + 1)
        pooled = _nearest_correlation(
            (products.sum(axis=0) + doubt * np.eye(shape[1])) / (pairs.sum(axis=0) + doubt)
        )
        self.covariances = np.empty((shape[0], shape[1], shape[1]))
        for taxon, n in enumerate(counts.max(axis=1)):
            own_sd, typical_sd = np.sqrt(variances[taxon]), np.sqrt(typical[taxon])
            own = (products[taxon] + pooled * (n - pairs[taxon] + 1e-9)) / (n + 1e-9)
            if not (pairs[taxon] == n).all():
                own = _nearest_correlation(own)
            share = n / (n + settings.pooling)
            blend = share * own * np.outer(own_sd, own_sd)
            blend += (1 - share) * pooled * np.outer(typical_sd, typical_sd)
            self.covariances[taxon] = blend * (1 + 1 / (n + 1) if n else 1.1)
            self.covariances[taxon] += np.diag(doubts[taxon])

    def _correlations(self, matrix: Matrix) -> tuple[Floats, Floats, Flags]:
        """By taxon and pair of characters: the correlation times its freedom, and that freedom.

        Also, by taxon and character, whether any specimen was measured.
        """
        measured = np.zeros_like(self.has_data)
        size = len(self.characters)
        products, pairs = np.zeros((2, len(matrix.taxa), size, size))
        for index in range(len(matrix.taxa)):
            table = _measurements(index, matrix, self.characters)
            # Specimens may not speak for a cell that is withheld or unscored.
            present = ~np.isnan(table) & self.has_data[index]
            measured[index] = present.any(axis=0)
            table = np.where(present, table, 0)
            centred = (table - table.sum(axis=0) / present.sum(axis=0).clip(min=1)) * present
            squares = (centred**2).T @ present
            scale = np.sqrt(squares * squares.T)
            pairs[index] = (present.T @ present.astype(float) - 1).clip(min=0) * (scale > 0)
            products[index] = pairs[index] * (centred.T @ centred) / np.where(scale > 0, scale, 1)
        return products, pairs, measured

    def _typical_variances(self, variances: Floats, counts: Floats) -> Floats:
        """What other taxa suggest for each: larger organs vary more, by a power fitted here."""
        result = variances.copy()
        for column in range(variances.shape[1]):
            weights = np.minimum(counts[:, column], 30)
            sampled = weights > 0
            if not sampled.any():
                continue
            sizes = self.means[sampled, column]
            x = np.log(sizes) if (sizes > 0).all() else np.zeros(len(sizes))
            y, w = np.log(variances[sampled, column]), weights[sampled]
            x -= np.average(x, weights=w)
            # With few taxa the slope stays near 1, between a constant SD and a constant CV.
            slope = np.clip(((w * x) @ y + 3) / ((w * x) @ x + 3), 0, 2)
            level = np.average(np.exp(y - slope * x), weights=w)
            result[sampled, column] = level * np.exp(slope * x)
        return result

    def _scatter(self, columns: list[int], errors: Floats) -> Floats:
        return np.asarray(self.covariances[:, columns][:, :, columns] + np.diag(errors**2 / 3))

    def departures(
        self, columns: list[int], values: Floats, errors: Floats
    ) -> tuple[Floats, Floats]:
        """For one specimen: its squared distance from each taxon, over what that is scored for.

        Also, by taxon and character, that of each measurement from what the others suggest.
        """
        known = self.has_data[:, columns]
        both = known[:, :, None] & known[:, None, :]
        precision = np.linalg.inv(
            np.where(both, self._scatter(columns, errors), np.eye(len(columns)))
        )
        away = (values - self.means[:, columns]) * known
        pulled = np.einsum("tab,tb->ta", precision, away)
        each = pulled**2 / precision.diagonal(axis1=1, axis2=2)
        return (away * pulled).sum(axis=1).clip(min=0), each

    def log_likelihoods(self, columns: list[int], values: Floats, errors: Floats) -> Floats:
        """By specimen and taxon, for specimens that all have these of the characters."""
        size = len(columns)
        curves = [self._curves[column] for column in columns]
        scatter = self._scatter(columns, errors)
        precision = np.linalg.inv(scatter)
        half_log_det = np.linalg.slogdet(scatter)[1] / 2
        own = precision.diagonal(axis1=1, axis2=2)
        away = values[None] - self.means[:, None, columns]
        pulled = away @ precision
        distance = np.einsum("tsc,tsc->ts", away, pulled).clip(min=0)
        whole = self._log_t(distance, size) - half_log_det[:, None]

        # Any one measurement may be a blunder: then the rest speak, and it could be anything.
        without = (distance[..., None] - pulled**2 / own[:, None]).clip(min=0)
        for position in range(size) if distance.max() > _LOSES_PRECISION else ():
            others = away * (np.arange(size) != position)
            pull = others @ precision
            left = (
                np.einsum("tsc,tsc->ts", others, pull)
                - pull[..., position] ** 2 / own[:, [position]]
            )
            without[..., position] = left.clip(min=0)
        rest = self._log_t(without, size - 1) - (half_log_det[:, None] + np.log(own) / 2)[:, None]
        for position, one in enumerate(curves):
            overall = one.densities(values[:, position], np.full(len(values), errors[position]))
            rest[..., position] += np.log(overall.mean(axis=1) * one.floor / size + LEAST_DENSITY)
        peak = np.maximum(whole, rest.max(axis=2))
        result = peak + np.log(np.exp(whole - peak) + np.exp(rest - peak[..., None]).sum(axis=2))
        result += np.sum([log(one.floor) * one.inapplicable for one in curves], axis=0)[:, None]
        return np.asarray(result.T)

    def _log_t(self, distance: Floats, size: int) -> Floats:
        df = self.degrees
        return np.asarray(log_t_height(df, size) - (df + size) / 2 * np.log1p(distance / df))
