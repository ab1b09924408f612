"""The logic of conditions: joining them, comparing them, and finding the taxa that fit."""

from decimal import Decimal
from math import inf

from ...matrix import bits
from ..problem import Problem, Question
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
    states = tuple(state for state in a.states if state in b.states)
    return Statement(a.character, states, inapplicable=inapplicable)


def implies(narrow: Conditions, wide: Conditions) -> bool:
    """Whatever meets the first meets the second."""
    own = {said.character: said for said in narrow}
    return all((mine := own.get(s.character)) and both(mine, s) == mine for s in wide)


class Fitting:
    """The taxa of which some specimen could meet a condition, as an integer's bits."""

    def __init__(self, problem: Problem) -> None:
        self.taxa, self._matrix = problem.taxa, problem.matrix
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
        taxa = self._lacking(question) if said.inapplicable else 0
        if said.states or allows_numbers(said):
            taxa |= question.unknown
        for states, giving in zip(question.states, question.answers, strict=False):
            if any(state in said.states for state in states):
                taxa |= giving
        if allows_numbers(said):
            low = -inf if said.low is None else float(said.low)
            high = inf if said.high is None else float(said.high)
            for taxon in bits(self.taxa & ~taxa):
                for start, end in question.intervals.get(taxon, ()):
                    if start <= high and (end > low if said.above_low else end >= low):
                        taxa |= 1 << taxon
        return taxa

    def _lacking(self, question: Question) -> int:
        """A key allows any unscored dependent to be inapplicable; its controllers may not."""
        matrix, index = self._matrix, question.character
        gates = [gate for gate in matrix.gates if gate.dependents >> index & 1]
        taxa = question.answers[-1]
        for taxon in bits(question.may_lack & self.taxa):
            if matrix.cell(taxon, index).or_inapplicable or any(
                all(self._may_be_off(taxon, *pair) for pair in gate.off_states) for gate in gates
            ):
                taxa |= 1 << taxon
        return taxa

    def _may_be_off(self, taxon: int, controller: int, off_states: int) -> bool:
        matrix = self._matrix
        cell = matrix.cell(taxon, controller)
        ruled_out = (matrix.ruled_out[taxon] | matrix.partly_ruled_out[taxon]) >> controller & 1
        is_open = cell.status != "known" or cell.or_unknown or cell.or_inapplicable
        return bool(is_open or ruled_out or cell.states & off_states)
