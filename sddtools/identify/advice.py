"""Which character to look at next: the information that its answer is expected to give."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .columns import Flags, Floats

LEAST_GAIN = 1e-4
"""Bits. A character that promises no more is not suggested."""


class Adviser:
    """Holds every character's chances side by side, so that one product serves them all."""

    def __init__(self, tables: Iterable[tuple[int, Floats, Flags]]) -> None:
        """For each character: its position, chances by taxon and answer, and where it applies."""
        self.characters: list[int] = []
        blocks, entropies = [], []
        for character, chances, applicable in tables:
            self.characters.append(character)
            weighed = (chances * applicable[:, None]).astype(np.float32).T
            blocks.append(weighed)
            entropies.append(-_x_log_x(weighed).sum(axis=0))
        self._starts = np.cumsum([0, *map(len, blocks)])[:-1]
        self._chances = np.vstack(blocks) if blocks else None
        self._entropies = np.array(entropies)

    def gains(self, probabilities: Floats) -> Floats:
        """Bits, for each of `characters`. One that may not apply is worth that much less."""
        if self._chances is None:
            return np.zeros(0)
        # Denormal numbers would slow the products a hundredfold.
        weights = np.where(probabilities > 1e-15, probabilities, 0).astype(np.float32)
        answers = (self._chances @ weights).astype(float)
        applies = np.add.reduceat(answers, self._starts)
        uncertainty = _x_log_x(applies) - np.add.reduceat(_x_log_x(answers), self._starts)
        return np.asarray((uncertainty - self._entropies @ weights).clip(min=0))


def _x_log_x(x: NDArray[np.floating[Any]]) -> NDArray[np.floating[Any]]:
    return np.asarray(x * np.log2(np.where(x > 0, x, 1)))
