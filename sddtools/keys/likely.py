"""Couplets that hold for most specimens, where none holds for all."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from math import floor, inf, nextafter

import numpy as np

from ..matrix import bits
from ..matrix.intervals import intervals
from .assemble import round_value
from .burdens import burden
from .clouds import Clouds, Floats, StateShares
from .graph import ANYTHING, Fork, Settled, Way, in_order, narrowed
from .partition import Cut, Part, Partitioner
from .problem import Problem
from .traits import Traits, between
from .types import Lead, Statement

Subject = tuple[int, int | None]
COUPLETS_A_TAXON = 2
_DRAWN, _DRAWN_IN_ALL = (200, 1500), 16_000
_PRICE, _SAMPLED_PRICE = 0.4, 0.015
"""The share of one taxon's specimens that a couplet must put right."""
_AS_LIKELY = 0.6
"""A taxon that arrives so often, beside the commonest, is no rare name."""
_NOTICED = 0.05
"""A taxon is named where so many of its specimens are expected, even if no stored one comes."""
_RATIO_WORTH = 0.95
_MOST_IN_RATIOS = 20


class Likely:
    def __init__(self, problem: Problem, traits: Traits, shares: StateShares) -> None:
        self.matrix, self.traits = problem.matrix, traits
        self.clouds = Clouds(problem.matrix, shares)
        self._reliability = {q.character: q.reliability for q in problem.questions}

    def fork(self, taxa: Sequence[int], characters: Sequence[int], settled: Settled) -> Fork | None:
        """The likely couplets for the taxa of one lead, if any are worth printing."""
        count = min(max(_DRAWN_IN_ALL // len(taxa), _DRAWN[0]), _DRAWN[1])
        sampled = any(self.clouds.is_sampled(t, c) for c in characters for t in taxa)
        count = count if sampled else _DRAWN[0]
        values = self.clouds.drawn(taxa, characters, count).reshape(-1, len(characters))
        owners = np.repeat(np.arange(len(taxa)), count)
        arrives = np.ones(len(owners), bool)
        for column, index in enumerate(characters):
            own, allowed = values[:, column], settled.get((index, None), ANYTHING)
            if self.matrix.characters[index].type == "integer":
                own[:] = own.round()
            if allowed.states >= 0:
                arrives &= np.isin(own, list(bits(allowed.states)))
            arrives &= ~((own < allowed.low) | (own > allowed.high))
        values, owners = values[arrives], owners[arrives]
        if len(set(owners.tolist())) < len(taxa):
            return None
        subjects: list[Subject] = [(index, None) for index in characters]
        ratios = self._ratios(taxa, characters, values)
        subjects += [(characters[a], characters[b]) for a, b in ratios]
        values = np.column_stack([values, *(values[:, a] / values[:, b] for a, b in ratios)])
        has_states = [bool(self.matrix.characters[index].states) for index, _ in subjects]
        worth = np.array([self._worth(subject, taxa) for subject in subjects])
        price = count * (_SAMPLED_PRICE if sampled else _PRICE)
        partitioner = Partitioner(values, owners, has_states, worth / worth.max(), price)
        root = partitioner.tree(COUPLETS_A_TAXON * len(taxa))
        return _Writer(self, taxa, subjects, values, root).start(settled) if root.cut else None

    def _worth(self, subject: Subject, taxa: Sequence[int]) -> float:
        own = [index for index in subject if index is not None]
        heaviest = max(burden(self.matrix.characters[index]) for index in own)
        worth = 1.05 ** (min(self._reliability[index] for index in own) - heaviest)
        if all(self.clouds.is_sampled(taxon, index) for taxon in taxa for index in own):
            # What could not be measured on many stored specimens will be missing from new ones.
            stored = (sum(self.clouds.stored(taxon, index) for index in own) for taxon in taxa)
            worth *= np.mean([np.isfinite(values).mean() for values in stored]) ** 2
        return float(worth * (_RATIO_WORTH if subject[1] is not None else 1))

    def _ratios(
        self, taxa: Sequence[int], characters: Sequence[int], values: Floats
    ) -> list[tuple[int, int]]:
        """Pairs of columns in one unit that were measured on the same specimens, larger first."""
        clouds, every = self.clouds, self.matrix.characters
        columns = [
            n
            for n, index in enumerate(characters)
            if not every[index].ratio
            and all(clouds.is_sampled(t, index) for t in taxa)
            and not any((clouds.stored(t, index) <= 0).any() for t in taxa)
            and values[:, n].min() > 0
        ][:_MOST_IN_RATIOS]
        columns.sort(key=lambda n: -np.median(values[:, n]))

        def go_together(a: int, b: int) -> bool:
            both = (np.isfinite(clouds.stored(t, a) + clouds.stored(t, b)).sum() for t in taxa)
            return every[a].full_unit == every[b].full_unit and min(both) > 2

        pairs = combinations(columns, 2)
        return [(a, b) for a, b in pairs if go_together(characters[a], characters[b])]


class _Writer:
    """Turns a tree of cuts into couplets, and finds every taxon that the data let arrive."""

    def __init__(
        self,
        likely: Likely,
        taxa: Sequence[int],
        subjects: list[Subject],
        values: Floats,
        root: Part,
    ) -> None:
        self._likely, self._taxa, self._root = likely, taxa, root
        self._subjects, self._values = subjects, values
        ends = root.ends()
        counts = np.array([end.counts for end in ends])
        named = counts >= _AS_LIKELY * counts.max(axis=1, keepdims=True)
        for taxon in np.flatnonzero(~named.any(axis=0)).tolist():
            named[counts[:, taxon].argmax(), taxon] = True
        self._named = dict(zip(ends, named, strict=True))
        self._right = (counts * named).sum(axis=0) / root.counts
        numeric = {c for c, _ in subjects if likely.matrix.characters[c].numeric}
        self._is_sampled = [
            bool(numeric)
            and all(likely.clouds.is_sampled(t, c) for c in numeric if likely.traits.extent(t, c))
            for t in taxa
        ]
        for n, taxon in enumerate(taxa):
            # The cuts were fitted to these specimens: half of one is lost at each end, as in C4.5.
            stored = sum(len(sample.specimens) for sample in likely.matrix.taxa[taxon].samples)
            if self._is_sampled[n] and stored:
                self._right[n] *= max(1 - named[:, n].sum() / (2 * stored), 0.5)

    def start(self, settled: Settled) -> Fork:
        fork = self._fork(self._root, settled)
        fork.right = dict(zip(self._taxa, self._right.tolist(), strict=True))
        return fork

    def _fork(self, part: Part, settled: Settled) -> Fork:
        assert part.cut
        ways = []
        for said, side in zip(self._statements(part, part.cut, settled), part.sides, strict=True):
            here = narrowed(settled, said)
            if side.cut:
                ways.append(Way(Lead(said), self._fork(side, here)))
                continue
            order = np.argsort(-side.counts, kind="stable")
            named, expected = self._named[side], side.counts / self._root.counts >= _NOTICED
            rare = (
                n
                for n in order
                if not named[n]
                and ((self._is_sampled[n] and expected[n]) or self._can_come(n, here))
            )
            taxa = tuple(self._taxa[n] for n in order if named[n])
            ways.append(Way(Lead(said, taxa=taxa, rarely=tuple(self._taxa[n] for n in rare))))
        ways.sort(key=lambda way: _leads_below(way))
        return Fork(ways, is_likely=True)

    def _statements(self, part: Part, cut: Cut, settled: Settled) -> list[Statement]:
        index, over = self._subjects[cut.column]
        matrix = self._likely.matrix
        if cut.states:
            given = 0
            for taxon in self._taxa:
                cell = matrix.cell(taxon, index)
                given |= (cell.states | cell.misinterpreted) & settled.get(
                    (index, None), ANYTHING
                ).states
            sides = given & cut.states, given & ~cut.states
            return [Statement(index, tuple(bits(states))) for states in sides]
        whole = over is None and matrix.characters[index].type == "integer"
        limit = self._round_cut(part, cut, whole)
        return [between(index, over, None, limit, whole), between(index, over, limit, None, whole)]

    def _round_cut(self, part: Part, cut: Cut, whole: bool) -> Decimal:
        """In the gap between the taxa's usual ranges if there is one; else near the best cut."""
        extents = [
            (self._likely.traits.extent(self._taxa[n], *self._subjects[cut.column]), not position)
            for position, side in enumerate(part.sides)
            for n in np.flatnonzero(np.any([self._named[e] for e in side.ends()], axis=0)).tolist()
        ]
        start = max((e.usual[1] for e, is_first in extents if e and is_first), default=inf)
        end = min((e.usual[0] for e, is_first in extents if e and not is_first), default=-inf)
        if start + whole <= end and not start <= cut.most < end and not any(self._is_sampled):
            return round_value(start, end, whole)
        if whole:
            return Decimal(floor(cut.most))
        values = self._values[part.rows, cut.column]
        slack = float(np.subtract(*np.percentile(values, [75, 25]))) / 40
        low, high = cut.most - slack, cut.most + slack
        if start <= cut.most < end and not any(self._is_sampled):
            low, high = start, end
        limit = round_value(low, high, False)
        # It is no finer than the measurements, or by one place for published ranges.
        places = max((e.places for e, _ in extents if e), default=15) + (not any(self._is_sampled))
        if -int(limit.as_tuple().exponent) <= places:
            return limit
        return Decimal(floor(cut.most * 10**places)).scaleb(-places)

    def _can_come(self, position: int, settled: Settled) -> bool:
        """By its ranges and states; or, where its ranges only summarise them, by its specimens."""
        likely, taxon = self._likely, self._taxa[position]
        fits = np.array(True)
        for (index, over), allowed in settled.items():
            cell, character = likely.matrix.cell(taxon, index), likely.matrix.characters[index]
            if character.states:
                if cell.states and not (cell.states | cell.misinterpreted) & allowed.states:
                    fits = fits & bool(cell.or_unknown or cell.or_inapplicable)
            elif over is not None or likely.clouds.is_sampled(taxon, index):
                own = likely.clouds.stored(taxon, index)
                own = own if over is None else own / likely.clouds.stored(taxon, over)
                low, high = nextafter(allowed.low, -inf), nextafter(allowed.high, inf)
                fits = fits & ~((own < low) | (own > high))
            elif cell.status == "known":
                fits = fits & _overlaps(intervals(cell, character), allowed.low, allowed.high)
        return bool(fits.any())


def _overlaps(ranges: Sequence[tuple[float, float]], low: float, high: float) -> bool:
    return any(a <= high and low <= b for a, b in ranges)


def _leads_below(way: Way) -> int:
    return sum(len(fork.ways) for fork in in_order(way.fork))
