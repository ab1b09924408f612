"""The chance of observing each state of a character, for each taxon."""

from dataclasses import dataclass

import numpy as np

from ..matrix import Resolved, bits, is_misinterpretation
from ..model import Character, Modifier, StateValue
from ..text.frequency import RARE, implied_frequency, stated_frequency
from .columns import Column, Floats
from .observations import Observation
from .results import Verdict
from .settings import UNSCORED_DISCOUNT, Settings, at_reliability

_MISINTERPRETED = 0.3


@dataclass(frozen=True, slots=True)
class Lacking:
    """The chance that a specimen is seen to lack the part, by what its taxon's cell is."""

    unknown: float
    scored: float
    partly: float
    inapplicable: float


class StateTable:
    """A numeric character has one here too, with the single state "applicable"."""

    def __init__(
        self,
        character: Character,
        column: Column,
        modifiers: dict[str, Modifier],
        settings: Settings,
    ) -> None:
        self._character, self._modifiers, self._settings = character, modifiers, settings
        self._position = {state.id: i for i, state in enumerate(character.states)}
        self._count = count = len(character.states) or 1
        self.which, self.partly = column.which, column.partly_applicable
        own = np.zeros((len(column.cells), count))
        for row, cell in enumerate(column.cells[2:], 2):
            for state, share in self._shares(cell).items():
                own[row, state] = share
        self.listed = own > 0
        self._scored = np.asarray(self.listed.any(axis=1))
        taxa = np.bincount(self.which, minlength=len(own))
        self.overall: Floats = (taxa @ own + 0.5) / (taxa @ self._scored + 0.5 * count)
        """How common each state is, which is all that is known of an unscored taxon."""
        self.matches = self.listed & (own >= np.minimum(RARE, own.max(axis=1, keepdims=True)))
        self.unscored = ~self._scored
        self.unscored[1] = False
        own[self.unscored] = self.overall
        doubts = (
            n for n, cell in enumerate(column.cells) if cell.or_unknown or cell.misinterpreted
        )
        for row, listed, cell in ((own[n], self.listed[n], column.cells[n]) for n in doubts):
            if cell.or_unknown:
                row[:], listed[:] = (row + self.overall) / 2, True
            mistaken = list(bits(cell.misinterpreted))
            listed[mistaken] = True
            if mistaken and settings.calibrated:
                row *= 1 - _MISINTERPRETED
                row[mistaken] += _MISINTERPRETED / len(mistaken)
        self.chances = self._with_errors(own)
        """By distinct cell and state."""
        share = float((taxa[1] + 0.5) / (taxa[1:].sum() + 1))
        self.lacking = Lacking(share / 2, self._slip / 2, 0.5, 1 - self._slip)

    def _shares(self, cell: Resolved) -> dict[int, float]:
        states = list(bits(cell.states)) if self._character.states else [0]
        if len(states) < 2 or cell.cell is None:
            return dict.fromkeys(states, 1.0)
        stated = {}
        frequency = implied_frequency if self._settings.calibrated else stated_frequency
        for value in cell.cell.all_values():
            if type(value) is StateValue and not is_misinterpretation(value, self._modifiers):
                share = frequency(value, self._modifiers)
                if share and share > 0 and value.state in self._position:
                    stated[self._position[value.state]] = share
        others = len(states) - len(stated)
        shares = (
            dict.fromkeys(states, max(1 - sum(stated.values()), 0.05) / max(others, 1)) | stated
        )
        total = sum(shares.values())
        return {state: share / total for state, share in shares.items()}

    def _with_errors(self, own: Floats) -> Floats:
        settings = self._settings
        if not settings.calibrated:
            self._slip = settings.smoothing
            return (own + settings.smoothing) / (1 + settings.smoothing * self._count)
        self._slip = at_reliability(settings.misreading, self._character)
        slips = np.full_like(own, 1 / self._count)
        if self._character.type == "ordered" and self._count > 2:
            beside = np.zeros_like(own)  # a neighbouring state is the likeliest slip
            beside[:, 1:] += own[:, :-1]
            beside[:, :-1] += own[:, 1:]
            slips = np.where(self._scored[:, None], (slips + beside / 2) / 2, slips)
            slips /= slips.sum(axis=1, keepdims=True)
        return np.asarray((1 - self._slip) * own + self._slip * slips)

    def likelihoods(self, seen: Observation) -> Floats:
        """For each taxon."""
        result = np.zeros(len(self.which))
        if states := list(bits(seen.states)):
            chances = self.chances[:, states].sum(axis=1)
            matches = self.matches[:, states].any(axis=1)
            no_data = chances[0]
            # A taxon that lists many states gives each a small share, yet it does match.
            if self._settings.calibrated:
                chances[matches] = np.maximum(chances[matches], no_data)
            chances[self.unscored] *= UNSCORED_DISCOUNT * min(
                1, chances[matches].min(initial=1) / no_data
            )
            result += chances[self.which]
        if seen.inapplicable:
            chances = np.where(self.which == 0, self.lacking.unknown, self.lacking.scored)
            chances[self.partly] = self.lacking.partly
            chances[self.which == 1] = self.lacking.inapplicable
            result += chances
        return result

    def verdict(self, seen: Observation, taxon: int) -> Verdict:
        cell = self.which[taxon]
        if seen.inapplicable and (cell == 1 or self.partly[taxon]):
            return "fits"
        if self.unscored[cell]:
            return "no data"
        return "fits" if any(self.listed[cell, s] for s in bits(seen.states)) else "conflicts"
