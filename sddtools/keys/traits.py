"""What the taxa of a lead have, and the further characters that tell them from the other leads'."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import cache, cached_property, reduce
from itertools import pairwise
from math import inf, isfinite
from operator import or_
from typing import NamedTuple

from ..matrix import Resolved, TaxonSet, bits
from ..matrix.intervals import ANY_VALUE, Interval, intervals
from ..matrix.measured import RatioParts, ratio_cell
from ..matrix.questions import Question
from ..model import Character, Span, StateValue
from ..model.text import plain
from ..text.figures import places_measured
from ..text.frequency import RARE, implied_frequency
from .assemble import round_value
from .burdens import burden_of_asking, lacks_meaning, nested_states
from .graph import ANYTHING, Allowed
from .problem import Problem
from .types import Statement

_MOST_BURDEN = 1.0
"""Of the further characters of one couplet together."""
_LONGEST_LIST = 90
"""In letters, of the states of a further character."""
_RATIO = Character(type="real")


class Extent(NamedTuple):
    """One taxon's numbers."""

    outer: tuple[Interval, ...]
    usual: Interval
    places: int


class Traits:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._matrix = problem, problem.matrix
        self.extent, self.usual_states = cache(self._extent), cache(self._usual_states)
        self._of_cell = cache(_extent_of)
        self._nested = cache(lambda index: nested_states(self._matrix.characters[index]))

    def _extent(self, taxon: int, character: int, over: int | None = None) -> Extent | None:
        matrix, own = self._matrix, self._matrix.characters[character]
        if over is None:
            return self._of_cell(matrix.cell(taxon, character), own)
        cell = ratio_cell(matrix.taxa[taxon], _RATIO, RatioParts(own, matrix.characters[over], 1))
        return _extent_of(matrix.resolve(character, cell), _RATIO) if cell else None

    def _usual_states(self, cell: Resolved, character: int) -> int:
        """Its states, less those that are said to be rare."""
        position, rare = self._matrix.state_position[character], 0
        for value in cell.cell.all_values() if cell.cell and cell.states.bit_count() > 1 else ():
            if isinstance(value, StateValue) and value.state in position:
                share = implied_frequency(value, self._matrix.modifiers)
                if share is not None and share < RARE:
                    rare |= 1 << position[value.state]
                elif share and share > 1 - RARE:
                    rare |= ~(1 << position[value.state])
        return cell.states & ~rare or cell.states

    def with_rare(self, said: Statement, taxa: TaxonSet) -> Statement:
        if len(said.states) < 2:
            return said
        usual = every = 0
        for cell in {self._matrix.cell(taxon, said.character) for taxon in bits(taxa)}:
            usual, every = usual | self.usual_states(cell, said.character), every | cell.states
        rare = tuple(state for state in said.states if (every & ~usual) >> state & 1)
        return said if rare == said.states else said._replace(rare=rare)

    def with_range(
        self, said: Statement, taxa: TaxonSet, elsewhere: TaxonSet = 0, before: Allowed = ANYTHING
    ) -> Statement:
        """With the range of these taxa. Of one that is also `elsewhere`, only this lead's part.

        Of any other, whatever passes the cut is an extreme.
        """
        if not said.has_numbers:
            return said
        least, most = said.limits
        outer: list[Interval] = []
        usual: list[Interval] = []
        places = 0
        for taxon in bits(taxa):
            if not (own := self.extent(taxon, *said.subject)):
                continue
            allowed = before.after(said) if elsewhere >> taxon & 1 else before
            if parts := _clipped(own.outer, allowed.low, allowed.high):
                outer += parts
                places = max(places, own.places)
                for start, end in parts:
                    usual += _clipped([own.usual], max(start, least), min(end, most))
        if not outer:
            return said
        whole, core = _hull(outer), _hull(usual or _clipped(outer, least, most) or outer)
        cuts = {float(x): x for x in (said.low, said.high) if x is not None}
        lowest, low, high, highest = (
            cuts.get(x) or _decimal(x, places) for x in (whole[0], *core, whole[1])
        )
        extremes = None if lowest == low else lowest, None if highest == high else highest
        if (low is None and high is None) or (lowest is None) != (low is None):
            return said._replace(shown=Span(None, lowest, None, highest, None))
        high = None if highest is None else high
        return said._replace(shown=Span(extremes[0], low, None, high, extremes[1]))

    @cached_property
    def _by_worth(self) -> list[tuple[Question, TaxonSet, float]]:
        """Each question, with the taxa that have no plain answer, and its burden."""
        found = []
        for q in self._problem.questions:
            character = self._matrix.characters[q.character]
            lacking = q.unknown | q.answers[-1] | lacks_meaning(character, q)
            found.append((q, lacking, burden_of_asking(character, q)))
        return sorted(found, key=lambda one: one[2] - one[0].reliability / 2)

    def contrasts(
        self, sides: Sequence[TaxonSet], most: int, skip: Collection[int] = ()
    ) -> list[list[Statement]]:
        """What each side has of the characters that part them. Those that always do come first."""
        everyone = reduce(or_, sides)
        if most < 1 or not all(sides) or sum(map(int.bit_count, sides)) > everyone.bit_count():
            return []
        usable = [(q, cost) for q, lacking, cost in self._by_worth if not lacking & everyone]
        found: list[list[Statement]] = []
        taken, room = set(skip), _MOST_BURDEN
        for usually in (False, True):
            for question, cost in usable:
                if len(found) == most:
                    return found
                if question.character in taken or (cost > room and taken):
                    continue
                contrast = self._of_states if question.states else self._of_numbers
                said = contrast(question, sides, usually)
                if said and not (taken and self._is_awkward(said)):
                    found.append(said)
                    taken.add(question.character)
                    room -= cost
        return found

    def _is_awkward(self, column: Sequence[Statement]) -> bool:
        """It would make a long list, or set "cordate" against "deeply cordate"."""
        character = self._matrix.characters[column[0].character]
        side = {state: n for n, said in enumerate(column) for state in said.states}
        if any(
            a in side and side[a] != side.get(b, side[a])
            for a, b in self._nested(column[0].character)
        ):
            return True
        lists = (said.states for said in column if len(said.states) > 1)
        lengths = (sum(len(plain(character.states[n].label)) + 4 for n in own) for own in lists)
        return max(lengths, default=0) > _LONGEST_LIST

    def _of_states(
        self, question: Question, sides: Sequence[TaxonSet], usually: bool
    ) -> list[Statement]:
        index, seen, said = question.character, 0, []
        if not usually and any(a & sides[0] and a & sides[1] for a in question.answers):
            return []
        for side in sides:
            states = every = 0
            for taxon in bits(side):
                cell = self._matrix.cell(taxon, index)
                every |= cell.states
                states |= self.usual_states(cell, index) if usually else cell.states
                if states & seen:
                    return []
            seen |= states
            own = Statement(index, tuple(bits(states)), usually=states != every)
            said.append(own if usually else self.with_rare(own, side))
        return said

    def _of_numbers(
        self, question: Question, sides: Sequence[TaxonSet], usually: bool
    ) -> list[Statement]:
        index, hulls = question.character, list[Interval]()
        for side in sides:
            low, high = inf, -inf
            for taxon in bits(side):
                if not (own := self.extent(taxon, index)):
                    return []
                start, end = own.usual if usually else _hull(own.outer)
                low, high = min(low, start), max(high, end)
                if any(low <= b and a <= high for a, b in hulls):
                    return []
            hulls.append((low, high))
        whole = self._matrix.characters[index].type == "integer"
        ascending = sorted(hulls)
        cuts = [round_value(a[1], b[0], whole) for a, b in pairwise(ascending)]
        limits = dict(zip(ascending, pairwise([None, *cuts, None]), strict=True))
        said = []
        for side, hull in zip(sides, hulls, strict=True):
            own_range = self.with_range(between(index, None, *limits[hull], whole), side)
            span = own_range.shown
            if usually and span and (span.extreme_low, span.extreme_high) != (None, None):
                span = span._replace(extreme_low=None, extreme_high=None)
                own_range = own_range._replace(shown=span, usually=True)
            said.append(own_range)
        return said


def between(
    character: int, over: int | None, low: Decimal | None, high: Decimal | None, whole: bool
) -> Statement:
    """The numbers that are above one cut, and up to the next."""
    start = low + 1 if whole and low is not None else low
    above = low is not None and not whole
    return Statement(character, low=start, high=high, above_low=above, over=over)


def _extent_of(cell: Resolved, character: Character) -> Extent | None:
    outer = intervals(cell, character, errors=False) if cell.status == "known" else ANY_VALUE
    if outer == ANY_VALUE:
        return None
    usual = _hull(intervals(cell, character, usual=True, errors=False))
    usual = _hull(_clipped([usual], *_hull(outer)) or outer)
    places = max(map(places_measured, cell.measurements, cell.spans), default=0)
    if all(span.low is span.high is None for span in cell.spans) and len(outer) == 1:
        # From a mean and SD, whose central 80% are half as wide as their limits.
        (low, high), (span, *_) = outer[0], cell.spans
        if span.centre is not None and any(m.sd for m in cell.measurements):
            least, middle = 0 if span.centre > 0 else -inf, float(span.centre)
            usual = max((low + middle) / 2, least), (middle + high) / 2
            outer = ((max(low, least), high),)
            places = 0 if character.type == "integer" else max(places - 1, min(places, 1))
    if character.decimal_places is not None:
        places = min(places, max(character.decimal_places, 0))
    return Extent(outer, usual, places)


def _clipped(ranges: Sequence[Interval], low: float, high: float) -> list[Interval]:
    return [(max(a, low), min(b, high)) for a, b in ranges if a <= high and low <= b]


def _hull(ranges: Sequence[Interval]) -> Interval:
    return min(low for low, _ in ranges), max(high for _, high in ranges)


def _decimal(number: float, places: int) -> Decimal | None:
    return (
        Decimal(f"{Decimal(f'{number:.{places}f}').normalize() + 0:f}")
        if isfinite(number)
        else None
    )
