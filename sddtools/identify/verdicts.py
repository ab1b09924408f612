"""Whether a specimen is like any taxon at all, and which observations say that it is not."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .columns import Floats
from .curves import Curves
from .measurements import Departures, Measurements
from .observations import Observation
from .results import Verdict, too_many_conflicts
from .states import StateTable

LEAST_TYPICAL = 0.05
DEGREES = 8
"""Of the F distribution that squared distances follow. It must be even."""
TELLING = 4.0
"""The squared distance from which a measurement is named as unlike the taxon."""


class Judgement(NamedTuple):
    fits_nothing: bool
    doubtful: list[int]
    outside: list[int]
    typicality: float | None


def typicalities(squared: Floats, counts: Floats) -> Floats:
    """The chance of so large a squared distance, over so many measurements: the tail of F."""
    near = DEGREES / (DEGREES + squared)
    term, total = np.ones_like(near), np.ones_like(near)
    for step in range(1, DEGREES // 2):
        term = term * near * (counts / 2 + step - 1) / step
        total += term
    return np.asarray((1 - (1 - near) ** (counts / 2) * total).clip(min=0))


class Judge:
    """In Tyrrell's model there are no `measurements`, and conflicts of all kinds are counted."""

    def __init__(
        self,
        state_table: Callable[[int], StateTable],
        curves: Callable[[int], Curves],
        measurements: Measurements | None,
    ) -> None:
        self._state_table, self._curves, self._measurements = state_table, curves, measurements

    def verdict(self, seen: Observation, taxon: int) -> Verdict:
        if seen.value is None:
            return self._state_table(seen.character).verdict(seen, taxon)
        return self._curves(seen.character).verdict(seen.value, seen.error, taxon)

    def _is_counted(self, seen: Observation, taxon: int) -> bool:
        """Whether it is right or wrong for the taxon, and no matter of degree."""
        if seen.value is None or self._measurements is None:
            return True
        return self._curves(seen.character).lacks_or_has_wrongly(seen.value, taxon)

    def _is_slip(self, seen: Observation, taxon: int) -> bool:
        return self._is_counted(seen, taxon) and self.verdict(seen, taxon) == "conflicts"

    def judge(self, seen: Sequence[Observation], best: int, taxa: int) -> Judgement:
        verdicts = [self.verdict(one, best) for one in seen]
        pairs = list(zip(seen, verdicts, strict=True))
        doubtful = [one.character for one, said in pairs if said == "conflicts"]
        outside = [one.character for one, said in pairs if said == "close"]
        compared = len(seen) - verdicts.count("no data")
        slips = sum(self._is_slip(one, best) for one in seen)
        far, typical = None, np.zeros(taxa)
        if self._measurements and any(one.value is not None for one in seen):
            far = self._measurements.departures(seen)
            typical = typicalities(far.squared, far.counts)

        def measures_alike(taxon: int) -> bool:
            if far is None or not far.counts[taxon] or typical[taxon] >= LEAST_TYPICAL:
                return True
            # Only specimens can show that values which each fit do not go together.
            said = (self.verdict(one, taxon) for one in seen if one.value is not None)
            return not far.is_joint and all(word in ("fits", "no data") for word in said)

        def could_be(taxon: int) -> bool:
            return not any(self._is_slip(one, taxon) for one in seen)

        def fits(taxon: int) -> bool:
            is_alike = could_be(taxon) and measures_alike(taxon)
            return is_alike and any(self.verdict(one, taxon) != "no data" for one in seen)

        is_unlike = not measures_alike(best)
        is_misfit = is_unlike or slips >= too_many_conflicts(compared)
        fits_nothing = is_misfit and not any(map(fits, range(taxa)))
        if far is None:
            return Judgement(fits_nothing, doubtful, outside, None)
        if fits_nothing and is_unlike:
            named = {*doubtful, *_most_unlike(far, best)}
            doubtful = [one.character for one in seen if one.character in named]
        ranked = (int(t) for t in np.argsort(-typical) if far.counts[t])
        nearest = next((taxon for taxon in ranked if taxon == best or could_be(taxon)), None)
        return Judgement(
            fits_nothing, doubtful, outside, None if nearest is None else float(typical[nearest])
        )


def _most_unlike(far: Departures, taxon: int) -> list[int]:
    least = min(TELLING, max(own[taxon] for own in far.each.values()) / 2)
    return [character for character, own in far.each.items() if own[taxon] >= least]
