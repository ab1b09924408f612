"""The logic of conditions: joining them, comparing them, and finding the taxa that fit."""

from decimal import Decimal
from math import inf

from ...matrix import bits
from ..problem import Problem
from ..types import Statement
from .types import Conditions


def allows_numbers(said: Statement) -> bool:
    return said.any_number or said.low is not None or said.high is not None


def _start(said: Statement) -> tuple[Decimal, bool]:
    return Decimal(-inf) if said.low is None else said.low, said.above_low


def both(a: Statement, b: Statement) -> Statement:
    """What two statements about one character allow together, in its one spelling."""
    inapplicable = a.inapplicable and b.inapplicable
    if allows_numbers(a) and allows_numbers(b):
        later = max(a, b, key=_start)
        low, above = later.low, later.above_low
        high = min((x for x in (a.high, b.high) if x is not None), default=None)
        if low is None or high is None or low < high or (low == high and not above):
            unlimited = low is None and high is None
            return Statement(a.character, (), low, high, above, unlimited, inapplicable)
    states = a.states if a is b else tuple(sorted(set(a.states).intersection(b.states)))
    return Statement(a.character, states, inapplicable=inapplicable)


def implies(narrow: Conditions, wide: Conditions) -> bool:
    """Whatever meets the first meets the second."""
    own = {said.character: said for said in narrow}
    return all((mine := own.get(s.character)) and both(mine, s) == mine for s in wide)


class Fitting:
    """The taxa of which some specimen could meet a condition, as an integer's bits."""

    def __init__(self, problem: Problem) -> None:
        self.taxa = problem.taxa
        self.questions = {question.character: question for question in problem.questions}
        self._known: dict[Statement, int] = {}

    def all_of(self, conditions: Conditions) -> int:
        taxa = self.taxa
        for said in conditions:
            taxa &= self.one(said)
        return taxa

    def one(self, said: Statement) -> int:
        if (taxa := self._known.get(said)) is None:
            taxa = self._known[said] = self._find(said) & self.taxa
        return taxa

    def _find(self, said: Statement) -> int:
        question = self.questions[said.character]
        taxa = question.answers[-1] | question.may_lack if said.inapplicable else 0
        if said.states or allows_numbers(said):
            taxa |= question.unknown
        wanted = set(said.states)
        for states, giving in zip(question.states, question.answers, strict=False):
            if not wanted.isdisjoint(states):
                taxa |= giving
        if allows_numbers(said):
            low = -inf if said.low is None else float(said.low)
            high = inf if said.high is None else float(said.high)
            for taxon in bits(self.taxa & ~taxa & ~question.unknown):
                for start, end in question.intervals.get(taxon, ()):
                    if start <= high and (end > low if said.above_low else end >= low):
                        taxa |= 1 << taxon
        return taxa
