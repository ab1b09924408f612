"""Several measurements of a specimen: their likelihood, and how far they lie from each taxon."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..matrix import Matrix
from .columns import Flags, Floats
from .curves import Curves
from .joint import Joint, sampled_characters
from .observations import Observation
from .settings import Settings
from .sizes import Sizes

TYPICAL_CORRELATION = 0.2
"""Between measurements, in judging whether a specimen is like a taxon at all."""
JOINT_STRICTNESS = 1.25
"""A covariance from specimens is not a t's scale, so distances by it are multiplied by this."""
MOSTLY = 0.75
"""The share of the data that must rest on specimens, for their correlations to judge a specimen."""


class Departures(NamedTuple):
    """Of one specimen from each taxon, over the characters that the taxon is scored for."""

    squared: Floats
    counts: Floats
    each: dict[int, Floats]
    """By character: the squared distance of that measurement."""
    is_joint: bool


class Measurements:
    def __init__(self, matrix: Matrix, curves: Callable[[int], Curves], settings: Settings) -> None:
        self._matrix, self._curves, self._settings = matrix, curves, settings
        self._sizes = lru_cache(maxsize=64)(self._new_sizes)

    @cached_property
    def joint(self) -> Joint | None:
        sampled = sampled_characters(self._matrix) if self._settings.calibrated else []
        curves = {index: self._curves(index) for index in sampled if self._curves(index).estimates}
        return Joint(self._matrix, curves, self._settings) if len(curves) > 1 else None

    @cached_property
    def ratios(self) -> list[tuple[int, int, int, float]]:
        """Those that follow from a specimen's measurements: each, its parts, and their factor.

        Where specimens show how the parts are correlated, their ratio would say nothing new.
        """
        matrix, found = self._matrix, []
        for index, character in enumerate(matrix.characters):
            if not character.excluded and (parts := matrix.ratio_parts(index)):
                above, below = matrix.position[parts.above.id], matrix.position[parts.below.id]
                if not (self.joint and {above, below} <= set(self.joint.characters)):
                    found.append((index, above, below, parts.factor))
        return found

    def _new_sizes(self, characters: tuple[int, ...], errors: tuple[float, ...]) -> Sizes:
        return Sizes([self._curves(index) for index in characters], np.array(errors))

    def log_likelihoods(self, values: Mapping[int, Floats], errors: Mapping[int, Floats]) -> Floats:
        """By specimen and taxon, tempered. NaN is a measurement that was not taken."""
        joined = [c for c in self.joint.characters if c in values] if self.joint else []
        logs = self._summed(values, errors, joined)
        if self.joint and len(joined) > 1 and (share := self.joint.share) < 1:
            # Correlations from a few specimens count only as far as specimens make up the data.
            logs = share * logs + (1 - share) * self._summed(values, errors, [])
        return logs

    def _summed(
        self, values: Mapping[int, Floats], errors: Mapping[int, Floats], joined: list[int]
    ) -> Floats:
        count, calibrated = len(next(iter(values.values()))), self._settings.calibrated
        total, growing = np.zeros((2, count, len(self._matrix.taxa)))
        together = np.zeros(count, dtype=bool)
        if len(joined) > 1:
            together = self._add_joint(total, joined, values, errors)
        alone = {c: np.where(together & (c in joined), np.nan, x) for c, x in values.items()}
        for index, column in alone.items():
            taken, curves = ~np.isnan(column), self._curves(index)
            if not taken.any():
                continue
            rows = slice(None) if taken.all() else taken
            logs = curves.log_likelihoods(column[rows], errors[index][rows])
            if curves.grows.sum() == logs.shape[1]:
                growing[rows] += logs
            else:
                grows = np.zeros(logs.shape[1], dtype=bool)
                grows[curves.scored] = curves.grows
                growing[rows] += logs * grows
                total[rows] += logs * ~grows
        total += growing
        if not calibrated:
            return np.asarray(total)
        table = np.column_stack(list(alone.values()))
        taken_alone = (~np.isnan(table)).sum(axis=1)
        if taken_alone.max() > 1:
            for rows, pattern in _alike(np.column_stack([errors[index] for index in alone])):
                sizes = self._sizes(tuple(alone), tuple(pattern))
                total[rows] += sizes.gains(table[rows], growing[rows])
        sources = taken_alone + together
        total /= 1 + self._settings.tempering * (sources[:, None] - 1).clip(min=0)
        return np.asarray(total)

    def _add_joint(
        self,
        total: Floats,
        joined: list[int],
        values: Mapping[int, Floats],
        errors: Mapping[int, Floats],
    ) -> Flags:
        """Returns which specimens had several of the correlated characters."""
        assert self.joint
        table = np.column_stack([values[index] for index in joined])
        widths = np.column_stack([self._curves(i).errors(values[i], errors[i]) for i in joined])
        widths[np.isnan(table)] = -1
        for rows, pattern in _alike(widths):
            if len(taken := np.flatnonzero(pattern >= 0)) > 1:
                columns = [self.joint.characters.index(joined[i]) for i in taken]
                total[rows] += self.joint.log_likelihoods(
                    columns, table[rows][:, taken], pattern[taken]
                )
        return np.asarray((widths >= 0).sum(axis=1) > 1)

    def departures(self, seen: Sequence[Observation]) -> Departures:
        measured = {one.character: one for one in seen if one.value is not None}
        squared, counts = np.zeros((2, len(self._matrix.taxa)))
        each: dict[int, Floats] = {}
        joined = [c for c in self.joint.characters if c in measured] if self.joint else []
        if self.joint and len(joined) > 1 and self.joint.share >= MOSTLY:
            columns = [self.joint.characters.index(index) for index in joined]
            given = [measured.pop(index) for index in joined]
            errors = [self._curves(o.character).error_of(o.value or 0, o.error) for o in given]
            whole, parts = self.joint.departures(
                columns, np.array([one.value for one in given]), np.array(errors)
            )
            squared += JOINT_STRICTNESS * whole
            counts += self.joint.has_data[:, columns].sum(axis=1)
            each = dict(zip(joined, parts.T, strict=True))
        is_joint = bool(each)
        for index, one in measured.items():
            curves, each[index] = self._curves(index), np.zeros(len(counts))
            if len(curves.scored):
                error = curves.error_of(one.value or 0, one.error)
                own = curves.distances(np.array([one.value]), np.array([error]))[0] ** 2
                each[index][curves.scored] = own
                squared[curves.scored] += own * ~curves.grows
                counts[curves.scored] += 1
        if measured:
            sizes = self._sizes(tuple(measured), tuple(one.error for one in measured.values()))
            values = np.array([[one.value for one in measured.values()]])
            squared += sizes.distances(values, TYPICAL_CORRELATION, with_allowance=True)[0][0]
        return Departures(squared, counts, each, is_joint)


def _alike(table: Floats) -> Iterator[tuple[Flags | slice, Floats]]:
    """Each distinct row, after the rows that equal it."""
    if (table == table[0]).all():
        yield slice(None), table[0]
        return
    patterns, which = np.unique(table, axis=0, return_inverse=True)
    for number, pattern in enumerate(patterns):
        yield which.ravel() == number, pattern
