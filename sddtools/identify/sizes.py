"""Shape as well as size, where no specimens show how measurements are correlated.

A specimen may be large or small all over. So beside the taxon's curves taken one by one, there
are multivariate t in which every two measurements have the same correlation. Each of those has
one common factor, which makes its distance a few sums, and needs no matrix to be inverted.

These take a range at its word, but for size. A source that is off in other ways is left to the
curves one by one, which have the allowance for it.
"""

from collections.abc import Sequence
from math import lgamma, log, pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .columns import Floats
from .curves import Curves

MODELS = ((0.45, 0.5), (0.15, 0.97))
"""The share of specimens that follow each correlation. The rest vary independently."""
INDEPENDENT = 1 - sum(share for share, _ in MODELS)
DEGREES = 8


def log_t_height(degrees: float, size: int) -> float:
    """Of the standard t in so many dimensions, at its centre."""
    return lgamma((degrees + size) / 2) - lgamma(degrees / 2) - size * log(degrees * pi) / 2


def _distinct(taken: NDArray[Any]) -> NDArray[Any]:
    """One row serves specimens that all have the same measurements."""
    return taken[:1] if (taken == taken[0]).all() else taken


def _by_row(lefts: list[Floats], rights: list[Floats]) -> Floats:
    """The sum of their products, a row at a time, so that no result depends on its batch."""
    return np.asarray((np.hstack(lefts)[:, None] @ np.vstack(rights))[:, 0])


class Sizes:
    """For some characters, each measured with a given error (or 0, for the character's own)."""

    def __init__(self, curves: Sequence[Curves], errors: Floats) -> None:
        shape = len(curves), len(curves[0].unscored)
        self.grows = np.zeros(shape)
        """By character and taxon: 1 if it takes part."""
        self._location, self._scale, self._noise = np.zeros(shape), np.ones(shape), np.zeros(shape)
        self._narrowing = np.ones(shape)
        for row, (one, error) in enumerate(zip(curves, errors, strict=True)):
            taxa, bells = one.scored[one.grows], one.starts[one.grows]
            self.grows[row, taxa] = 1
            self._location[row, taxa], self._scale[row, taxa] = (
                one.location[bells],
                one.scale[bells],
            )
            self._narrowing[row, taxa] = one.narrowing[one.grows]
            self._noise[row] = one.errors(self._location[row], error) ** 2 / 3

    def distances(
        self, values: Floats, correlation: float, *, with_allowance: bool
    ) -> tuple[Floats, Floats]:
        """By specimen and taxon: the squared distance, and the log determinant. NaN is left out."""
        taken, x = (~np.isnan(values)).astype(float), np.nan_to_num(values)
        scale = self._scale if with_allowance else self._scale * self._narrowing
        own = (1 - correlation) * scale**2 + self._noise
        weight, at = self.grows / own, self._location
        pull = weight * scale * np.sqrt(correlation)
        squares = _by_row([x * x, -2 * x, taken], [weight, weight * at, weight * at**2])
        shared = _by_row([x, -taken], [pull, pull * at])
        taken = _distinct(taken)
        strength = 1 + _by_row([taken], [pull * pull * own])
        log_determinant = np.log(strength) + _by_row([taken], [self.grows * np.log(own)])
        return (squares - shared * shared / strength).clip(min=0), log_determinant

    def gains(self, values: Floats, one_by_one: Floats) -> Floats:
        """What to add to `one_by_one`, the summed log likelihoods of those that take part."""
        counts = (_distinct(~np.isnan(values)) @ self.grows).astype(np.intp)
        heights = np.array([log_t_height(DEGREES, size) for size in range(len(self.grows) + 1)])
        base, power = heights[counts] - one_by_one, (DEGREES + counts) / 2
        terms = []
        for share, correlation in MODELS:
            distance, log_determinant = self.distances(values, correlation, with_allowance=False)
            terms.append(
                base + (log(share) - log_determinant / 2) - power * np.log1p(distance / DEGREES)
            )
        peak = np.maximum.reduce(terms).clip(min=0)
        total = sum((np.exp(term - peak) for term in terms), INDEPENDENT * np.exp(-peak))
        return np.asarray((peak + np.log(total)) * (counts > 1))
