"""The figures behind the plots of evidence. All taxa compete, whichever are drawn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...identify import Identifier
from ...identify.columns import Floats, Indexes
from ...identify.priors import Prior
from ...identify.results import evidence
from ...io.loading import Input
from ...model import UsageError
from . import style
from .marks import GivenMark, read_marks
from .subject import Subject

_REACH = 3.0
"""SDs on each side of a mean that are drawn."""
_CELLS_AT_ONCE = 1 << 20
Decibels = NDArray[np.float32]


class Scale(NamedTuple):
    character: int
    label: str
    low: float
    high: float
    is_log: bool
    is_count: bool

    def points(self, count: int) -> Floats:
        return (np.geomspace if self.is_log else np.linspace)(self.low, self.high, count)


class Field(NamedTuple):
    """Evidence along one character, or over two with a row for each value of the second."""

    points: list[Floats]
    decibels: dict[int, Decibels]
    """By taxon, of those drawn."""
    leader: Indexes
    best: Decibels
    """The leader's evidence, even if it is not drawn."""

    def foremost(self, count: int) -> list[int]:
        """The taxa that are favoured most widely, then that lead most widely, then peak highest."""

        def claim(taxon: int) -> tuple[int, int, float]:
            own = self.decibels[taxon]
            return int((own > 0).sum()), int((self.leader == taxon).sum()), float(own.max())

        chosen = set(sorted(self.decibels, key=claim, reverse=True)[:count])
        return [taxon for taxon in self.decibels if taxon in chosen]


class Odds:
    def __init__(
        self,
        subject: Subject,
        model: str = "calibrated",
        prior: Prior = None,
        marks: Sequence[GivenMark] = (),
        specimens: Input | None = None,
    ) -> None:
        if len(set(subject.characters)) < len(subject.characters):
            raise UsageError("Name two different characters.")
        self.subject = subject
        self._identifier = Identifier(subject.matrix.dataset, model, prior=prior)
        self.marks = read_marks(subject, self._identifier, marks, specimens)
        scored = [set(self._identifier.curves(c).estimates) for c in subject.characters]
        subject.keep(set.union(*scored), "a value")
        self.partly_scored = set(subject.taxa) - set.intersection(*scored)
        self.scales = [self._scale(*pair) for pair in enumerate(subject.characters)]

    def _scale(self, position: int, character: int) -> Scale:
        entry = self.subject.matrix.characters[character]
        estimates = self._identifier.curves(character).estimates
        if not estimates:
            raise UsageError(f'None of the taxa has a value for "{entry.name}".')
        own = [estimates[t] for t in self.subject.taxa if t in estimates] or estimates.values()
        means, sds = np.array([(estimate.mean, estimate.sd) for estimate in own]).T
        marked = [value for mark in self.marks if (value := mark.values[position]) is not None]
        low, high = (means - _REACH * sds).min(), (means + _REACH * sds).max()
        is_log = means.min() > 0 and means.max() > means.min() * style.LOG_AXIS_RATIO
        is_log = bool(is_log and all(value > 0 for value in marked))
        if is_log:
            low = min([max(low, means.min() / 3), *(value / 1.2 for value in marked)])
            high = max([high, *(value * 1.2 for value in marked)])
        else:
            margin = 0.03 * np.ptp([low, high, *marked]) or 1
            low = min([low, *(value - margin for value in marked)])
            high = max([high, *(value + margin for value in marked)])
            if min([*means, *marked]) >= 0:
                low = max(low, 0)
        label = self.subject.axis_label(character)
        return Scale(character, label, float(low), float(high), is_log, entry.type == "integer")

    def field(self, *scales: Scale) -> Field:
        """From these characters alone."""
        taxa, rivals = self.subject.taxa, len(self._identifier.names)
        steps = 600 if len(scales) == 1 else 220 if rivals <= 200 else 110
        points = [scale.points(steps) for scale in scales]
        grids = np.meshgrid(*points)
        shape, size = grids[0].shape, grids[0].size
        drawn, best = np.empty((len(taxa), size), np.float32), np.empty(size, np.float32)
        leader = np.empty(size, np.intp)
        at_once = max(1, _CELLS_AT_ONCE // rivals)
        for part in (slice(start, start + at_once) for start in range(0, size, at_once)):
            values = {
                scale.character + 1: grid.ravel()[part]
                for scale, grid in zip(scales, grids, strict=True)
            }
            decibels = evidence(self._identifier.log_probabilities(values))
            drawn[:, part] = decibels[:, taxa].T
            leader[part], best[part] = decibels.argmax(axis=1), decibels.max(axis=1)
        by_taxon = dict(zip(taxa, drawn.reshape(-1, *shape), strict=True))
        return Field(points, by_taxon, leader.reshape(shape), best.reshape(shape))

    def name(self, taxon: int) -> str:
        return style.shortened(self.subject.name(taxon)) + " †" * (taxon in self.partly_scored)

    def footnotes(self, named: Sequence[int]) -> list[str]:
        model = "Calibrated" if self._identifier.settings.calibrated else "Tyrrell's"
        priors = "unequal" if np.ptp(self._identifier.log_prior) else "equal"
        notes = [
            f"{model} model; {len(self._identifier.names):,} taxa compete, with {priors} priors."
        ]
        if self.partly_scored.intersection(named):
            notes.append("† Has a value for only one of the characters.")
        return notes
