"""What each taxon may answer when a character is asked."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import accumulate, pairwise
from math import isfinite
from operator import or_, xor

from ..model import Character, on_scale
from .grid import Column, Matrix
from .intervals import ANY_VALUE, Interval, intervals
from .sets import AnswerSet, TaxonSet, bits, members, set_of


@dataclass(eq=False)
class Question:
    """A character, with the taxa that can give each answer to it.

    The answers are states, or for a numeric character the stretches between `gaps`. One more
    answer follows them: inapplicable.
    """

    character: int
    ordered: bool
    reliability: float
    answers: list[TaxonSet] = field(default_factory=list)
    """For each, the scored taxa that can give it."""
    unknown: TaxonSet = 0
    """Taxa that could give any answer. They are in none of `answers`."""
    unwritten: TaxonSet = 0
    """Those of them whose cells are simply missing, with no explicit "unknown"."""
    may_lack: TaxonSet = 0
    """Those of them to which the character may not apply."""
    states: list[tuple[int, ...]] = field(default_factory=list)
    """The states that each answer stands for; several, where KEY STATES joins them."""
    gaps: list[Interval] = field(default_factory=list)
    """Between one numeric answer and the next. It has no width if KEY STATES fixes it."""
    intervals: dict[int, tuple[Interval, ...]] = field(default_factory=dict)
    """By taxon, for a numeric character."""
    groups: dict[AnswerSet, list[int]] = field(default_factory=dict)
    """The taxa that have a value, by the answers that it gives."""
    _giving: dict[AnswerSet, TaxonSet] = field(default_factory=dict)

    @cached_property
    def inapplicable(self) -> AnswerSet:
        """The bit of that answer."""
        return 1 << len(self.answers) - 1

    def taxa_giving(self, answers: AnswerSet, taxa: TaxonSet) -> TaxonSet:
        """Those of `taxa` that a lead with these answers must keep."""
        if answers not in self._giving:
            giving = map(self.answers.__getitem__, bits(answers))
            self._giving[answers] = reduce(or_, giving, self.unknown)
        return self._giving[answers] & taxa

    @cached_property
    def _own(self) -> dict[int, AnswerSet]:
        return {taxon: answers for answers, taxa in self.groups.items() for taxon in taxa}

    def ranges_of(self, taxa: TaxonSet) -> set[AnswerSet]:
        """The answers of each of these taxa that has a value, bar inapplicable."""
        return set(filter(None, map(self._own.get, members(taxa))))

    def scored_answers(self, taxa: TaxonSet) -> AnswerSet:
        """Those that the scored among these taxa can give."""
        if taxa.bit_count() * 2 > len(self.answers):
            return set_of(answer for answer, mask in enumerate(self.answers) if mask & taxa)
        return reduce(
            or_, self.ranges_of(taxa), self.inapplicable if self.answers[-1] & taxa else 0
        )

    def answers_of(self, taxa: TaxonSet) -> AnswerSet:
        """Every answer that a specimen of one of these taxa could give."""
        given = self.scored_answers(taxa)
        if self.unknown & taxa:
            given |= self.inapplicable - 1 | self.inapplicable * bool(self.may_lack & taxa)
        return given


def ask(matrix: Matrix, index: int, taxa: TaxonSet, *, for_keys: bool = False) -> Question:
    """`for_keys` obeys KEY STATES and USE NORMAL VALUES, which hide real gaps and overlaps."""
    character, column = matrix.characters[index], matrix.column(index)
    if taxa != matrix.everyone:
        chosen = ((cell, [t for t in rows if taxa >> t & 1]) for cell, rows in column)
        column = [group for group in chosen if group[1]]
    question = Question(index, character.type != "unordered", on_scale(character.reliability))
    known = [group for group in column if group[0].status == "known"]
    add_groups = _add_numeric_groups if character.numeric else _add_state_groups
    count = add_groups(question, character, known, for_keys)
    # A group's taxa come in at its first answer and go out after its last.
    changes, valued = [0] * (count + 1), 0
    for answers, rows in question.groups.items():
        valued |= (group := set_of(rows))
        for answer in bits(answers ^ answers << 1):
            changes[answer] ^= group
    rules = matrix.lacking(index)
    marked = set_of(t for cell, rows in column if cell.or_inapplicable for t in rows)
    lacking = set_of(t for c, rows in column if c.status == "inapplicable" for t in rows)
    # A value that a rule forbids is an error in the data, and either may be right.
    vague = set_of(t for _, rows in known for t in rows) & ~valued if rules.always else 0
    lacking |= rules.always & taxa & ~vague | valued & (rules.at_times | marked)
    question.answers = [*accumulate(changes[:-1], xor), lacking]
    question.unknown = taxa & ~valued & ~lacking
    question.may_lack = question.unknown & (marked | rules.possibly)
    explicit = (t for c, rows in column if c.cell and c.cell.values for t in rows)
    question.unwritten = question.unknown & ~set_of(explicit) if for_keys else 0
    return question


def _add_state_groups(
    question: Question, character: Character, known: Column, for_keys: bool
) -> int:
    position = {state.id: index for index, state in enumerate(character.states)}
    key_states = character.key_states if for_keys else ()
    classes = [tuple(position[s] for s in k.states if s in position) for k in key_states]
    every = list(range(len(character.states)))
    # Key states that overlap or leave gaps would make a key that cannot always be answered.
    if not all(classes) or sorted(state for one in classes for state in one) != every:
        classes = [(state,) for state in every]
    question.states = sorted(classes)
    answer_of = {state: answer for answer, one in enumerate(question.states) for state in one}
    for cell, rows in known:
        # Whoever mistakes a state must still be led to the taxon.
        answers = cell.states | cell.misinterpreted
        if len(classes) < len(every):
            answers = set_of(answer_of[state] for state in bits(answers))
        if cell.states and not cell.or_unknown:
            question.groups.setdefault(answers, []).extend(rows)
    return len(classes)


def _add_numeric_groups(
    question: Question, character: Character, known: Column, for_keys: bool
) -> int:
    usual = for_keys and character.use_normal_values
    ranges: dict[tuple[Interval, ...], list[int]] = {}
    for cell, rows in known:
        ranges.setdefault(intervals(cell, character, usual=usual), []).extend(rows)
    ranges.pop(ANY_VALUE, None)
    if for_keys and character.key_states:
        highs = {float(k.high) for k in character.key_states if k.high is not None}
        step = character.type == "integer"
        question.gaps = [(high, high + step) for high in sorted(filter(isfinite, highs))]
    else:
        # Only a gap from some range's end to another's start can part any two taxa.
        lows = {low for own in ranges for low, _ in own}
        highs = {high for own in ranges for _, high in own}
        ends = pairwise(sorted(lows | highs))
        question.gaps = [(a, b) for a, b in ends if a in highs and b in lows]
    starts, ends_of_gaps = [a for a, _ in question.gaps], [b for _, b in question.gaps]
    for own, rows in ranges.items():
        question.intervals |= dict.fromkeys(rows, own)
        answers = 0
        for low, high in own:
            # A range that reaches into a gap, or touches one of no width, lies on both sides.
            first = min(bisect_left(starts, low), bisect_right(ends_of_gaps, low))
            last = max(bisect_left(starts, high), bisect_right(ends_of_gaps, high))
            answers |= (2 << last) - (1 << first)
        question.groups.setdefault(answers, []).extend(rows)
    return len(question.gaps) + 1
