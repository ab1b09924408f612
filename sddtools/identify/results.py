"""What an identification says, and how sure it is."""

from dataclasses import dataclass
from functools import cache
from math import log
from typing import Literal

import numpy as np

from ..model.views import MOST_ROWS, Brief, html_table
from .columns import Floats

Verdict = Literal["fits", "close", "conflicts", "no data"]
DECIBELS = 10 / log(10)
EQUIVOCAL_DB = 3.0
STRENGTHS = ((20.0, "strong"), (10.0, "good"), (EQUIVOCAL_DB, "weak"), (-EQUIVOCAL_DB, "equivocal"))
"""The word for evidence of at least so many decibels; below the last it is AGAINST."""
AGAINST = "against"
SLIP_RATE = 0.1
"""Of a fair observer: the share of observations that conflict with the right taxon."""


@dataclass(frozen=True, slots=True)
class Candidate:
    taxon: str
    probability: float
    evidence_db: float
    number: int
    """In the data set, from 1."""


@dataclass(frozen=True, repr=False)
class Identification(Brief):
    """The taxa, ranked for one specimen."""

    specimen: str
    candidates: tuple[Candidate, ...]
    """Best first."""
    equivocal: bool
    fits_nothing: bool
    """The specimen is unlike every taxon, by more than variation and slips would explain."""
    doubtful: tuple[str, ...]
    """The characters that say so; or else those whose observations look mistaken."""
    typicality: float | None = None
    """The share of the nearest taxon's own specimens that would measure as far from it."""
    tied: tuple[str, ...] = ()
    """The taxa that share first place, if several do."""
    outside: tuple[str, ...] = ()
    """The measurements that lie a little outside the best taxon's description."""

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    def _repr_html_(self) -> str:
        doubts = ["fits no taxon"] * self.fits_nothing + ["equivocal"] * self.equivocal
        doubts += ["tied"] * bool(self.tied)
        rows = (
            (one.taxon, f"{one.probability:.3g}", f"{one.evidence_db:.1f}")
            for one in self.candidates[:MOST_ROWS]
        )
        caption = ", ".join([f"Specimen {self.specimen}", *doubts])
        return html_table(caption, ("Taxon", "Probability", "Evidence (dB)"), rows)


@dataclass(frozen=True, slots=True)
class Reason:
    """What one observation says of one taxon."""

    character: str
    observed: str
    described: str
    verdict: Verdict
    evidence_db: float
    """How much lower the taxon's evidence would be without it."""


@dataclass(frozen=True, slots=True)
class Separator:
    """A character that would part taxa which the observations leave level."""

    character: str
    number: int
    """In the data set, from 1."""
    values: dict[str, tuple[str, ...]]
    """Each description, with the taxa that have it."""


@dataclass(frozen=True, slots=True)
class Advice:
    character: str
    number: int
    """In the data set, from 1."""
    bits: float
    """The information expected of its answer."""


def normalise(log_scores: Floats) -> Floats:
    """Log probabilities, along the last axis, in place."""
    log_scores -= log_scores.max(axis=-1, keepdims=True)
    log_scores -= np.log(np.exp(log_scores).sum(axis=-1, keepdims=True))
    return log_scores


def evidence(log_probabilities: Floats) -> Floats:
    """Jaynes's evidence in decibels, along the last axis.

    The leader's odds are taken against the sum of the rest, as 1 - p would round to zero.
    """
    leader = log_probabilities.argmax(axis=-1)[..., None]
    rest = log_probabilities.copy()
    np.put_along_axis(rest, leader, -np.inf, axis=-1)
    against = np.log1p(-np.exp(rest))
    with np.errstate(invalid="ignore"):
        np.put_along_axis(against, leader, np.logaddexp.reduce(rest, axis=-1)[..., None], axis=-1)
    return np.asarray(DECIBELS * (log_probabilities - against))


def strength(decibels: float) -> str:
    return next((word for least, word in STRENGTHS if decibels >= least), AGAINST)


@cache
def too_many_conflicts(compared: int) -> int:
    """The fewest that mean a taxon does not fit: half, or more than 95% of observers make."""
    chance, tail = (1 - SLIP_RATE) ** compared, 1.0
    for count in range((compared + 1) // 2):
        if tail < 0.05:
            return count
        tail -= chance
        chance *= (compared - count) / (count + 1) * SLIP_RATE / (1 - SLIP_RATE)
    return max(1, (compared + 1) // 2)
