"""A matrix as a key builder needs it. A set of taxa, or of answers, is an integer's bits."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from ..matrix import Matrix, Resolved, bits
from ..matrix.intervals import ANY_VALUE, Interval, intervals
from ..model import Character, on_scale
from ..suitability import why_unsuitable


@dataclass(eq=False)
class Question:
    """A character, with the taxa that can give each answer to it.

    The answers are states, or for a numeric character the stretches between `gaps`. One more
    answer follows them: inapplicable.
    """

    character: int
    ordered: bool
    reliability: float
    answers: list[int]
    """For each, the scored taxa that can give it."""
    unknown: int
    """Taxa that could give any answer. They are in none of `answers`."""
    unwritten: int
    """Those of them whose cells are simply missing, with no explicit "unknown"."""
    may_lack: int
    """Those of them to which the character may not apply."""
    states: list[tuple[int, ...]] = field(default_factory=list)
    """The states that each answer stands for; several, where KEY STATES joins them."""
    gaps: list[Interval] = field(default_factory=list)
    """Between one numeric answer and the next. It has no width if KEY STATES fixes it."""
    intervals: dict[int, tuple[Interval, ...]] = field(default_factory=dict)
    """By taxon, for a numeric character."""

    @property
    def inapplicable(self) -> int:
        """The bit of that answer."""
        return 1 << len(self.answers) - 1

    def taxa_giving(self, answers: int, taxa: int) -> int:
        """Those of `taxa` that a lead with these answers must keep."""
        result = self.unknown
        for answer in bits(answers):
            result |= self.answers[answer]
        return result & taxa

    def answers_of(self, taxa: int) -> int:
        """Every answer that a specimen of one of these taxa could give."""
        given = sum(1 << answer for answer, mask in enumerate(self.answers) if mask & taxa)
        if self.unknown & taxa:
            given |= self.inapplicable - 1 | self.inapplicable * bool(self.may_lack & taxa)
        return given


@dataclass(eq=False)
class Problem:
    matrix: Matrix
    taxa: int
    questions: list[Question]
    taxa_were_named: bool = False

    @cached_property
    def separable(self) -> dict[int, int]:
        """For each taxon, those that some character always tells it from."""
        result = dict.fromkeys(bits(self.taxa), 0)
        for question in self.questions:
            scored = self.taxa & ~question.unknown
            fitting = dict.fromkeys(bits(scored), 0)
            for mask in question.answers:
                for taxon in bits(mask & scored):
                    fitting[taxon] |= mask
            for taxon, alike in fitting.items():
                result[taxon] |= scored & ~alike
        families: dict[str, int] = defaultdict(int)
        rows = self.matrix.taxa
        for taxon in result:
            families[rows[taxon].main_id] |= 1 << taxon
        # A variant is the same taxon as its main item.
        return {t: m & ~families[rows[t].main_id] for t, m in result.items()}

    def needs_splitting(self, taxa: int) -> bool:
        separable = self.separable
        return any(separable[taxon] & taxa for taxon in bits(taxa))

    def abundance(self, taxon: int) -> float:
        return on_scale(self.matrix.taxa[taxon].abundance)


def make_problem(
    matrix: Matrix,
    taxa: Iterable[int] | None = None,
    characters: Iterable[int] | None = None,
    *,
    equal_reliabilities: bool = False,
) -> Problem:
    """Taxa and characters that are named override the data's exclusions."""
    named = taxa is not None
    if taxa is None:
        taxa = (index for index, taxon in enumerate(matrix.taxa) if not taxon.excluded)
    if characters is None:
        characters = (
            index
            for index, c in enumerate(matrix.characters)
            if not c.excluded
            and not why_unsuitable(c)
            and (c.reliability != 0 or equal_reliabilities)
        )
    chosen = sum(1 << taxon for taxon in set(taxa))
    cells: dict[int, dict[int, tuple[Resolved, list[int]]]] = {
        index: {}
        for index in sorted(characters)
        if matrix.characters[index].numeric or matrix.characters[index].states
    }
    for taxon in bits(chosen):
        for index, cell in matrix.rows[taxon].items():
            if index in cells:
                cells[index].setdefault(id(cell), (cell, []))[1].append(taxon)
    off, partly, maybe = (
        _by_character(masks, chosen)
        for masks in (matrix.ruled_out, matrix.partly_ruled_out, matrix.may_be_ruled_out)
    )
    questions = []
    for index, column in cells.items():
        character = matrix.characters[index]
        groups = [(cell, sum(1 << taxon for taxon in members)) for cell, members in column.values()]
        question = _question(index, character, groups, chosen, off[index], partly[index])
        question.may_lack |= question.unknown & maybe[index]
        if not equal_reliabilities:
            question.reliability = on_scale(character.reliability)
        questions.append(question)
    return Problem(matrix, chosen, questions, named)


def _by_character(characters_of: list[int], taxa: int) -> dict[int, int]:
    """From each taxon's set of characters to each character's set of taxa."""
    alike: dict[int, int] = defaultdict(int)
    for taxon in bits(taxa):
        alike[characters_of[taxon]] |= 1 << taxon
    result: dict[int, int] = defaultdict(int)
    for characters, members in alike.items():
        for index in bits(characters):
            result[index] |= members
    return result


def _question(
    index: int,
    character: Character,
    groups: list[tuple[Resolved, int]],
    taxa: int,
    off: int,
    partly: int,
) -> Question:
    known = [(c, m) for c, m in groups if c.status == "known" and not c.or_unknown]
    question = Question(index, character.type != "unordered", 5.0, [], 0, 0, 0)
    if character.numeric:
        _add_numeric_answers(question, character, known)
    else:
        _add_state_answers(question, character, known)
    valued = written = lacking = may_lack = 0
    for mask in question.answers:
        valued |= mask
    for cell, mask in groups:
        written |= mask * bool(cell.cell and cell.cell.values)
        lacking |= mask * (cell.status == "inapplicable")
        may_lack |= mask * cell.or_inapplicable
    # A value that a rule forbids is an error in the data: the key serves either reading.
    lacking |= off | valued & (partly | may_lack)
    question.answers.append(lacking)
    question.unknown = taxa & ~valued & ~lacking
    question.unwritten = question.unknown & ~written
    question.may_lack = question.unknown & may_lack
    return question


def _add_state_answers(
    question: Question, character: Character, known: list[tuple[Resolved, int]]
) -> None:
    position = {state.id: index for index, state in enumerate(character.states)}
    classes = [tuple(position[s] for s in k.states if s in position) for k in character.key_states]
    # Key states that overlap or leave gaps would make a key that cannot always be answered.
    if not all(classes) or sorted(s for one in classes for s in one) != list(
        range(len(character.states))
    ):
        classes = [(state,) for state in range(len(character.states))]
    question.states = sorted(classes)
    answer_of = {state: answer for answer, one in enumerate(question.states) for state in one}
    question.answers = [0] * len(classes)
    for cell, mask in known:
        for state in bits(cell.states):
            question.answers[answer_of[state]] |= mask


def _add_numeric_answers(
    question: Question, character: Character, known: list[tuple[Resolved, int]]
) -> None:
    ranges = [
        (intervals(cell, character, usual=character.use_normal_values), m) for cell, m in known
    ]
    ranges = [(own, mask) for own, mask in ranges if own != ANY_VALUE]
    lows = {low for own, _ in ranges for low, _ in own}
    highs = {high for own, _ in ranges for _, high in own}
    if character.key_states:
        whole = character.type == "integer"
        limits = sorted(
            {
                float(k.high)
                for k in character.key_states
                if k.high is not None and k.high.is_finite()
            }
        )
        question.gaps = [(limit, limit + whole) for limit in limits]
    else:
        # Only a gap from some range's end to another's start can part any two taxa.
        ends = pairwise(sorted(lows | highs))
        question.gaps = [(a, b) for a, b in ends if a in highs and b in lows]
    starts, ends_of_gaps = [a for a, _ in question.gaps], [b for _, b in question.gaps]
    question.answers = [0] * (len(question.gaps) + 1)
    for own, mask in ranges:
        question.intervals |= dict.fromkeys(bits(mask), own)
        for low, high in own:
            # A range that reaches into a gap, or touches one of no width, lies on both sides.
            first = min(bisect_left(starts, low), bisect_right(ends_of_gaps, low))
            last = max(bisect_left(starts, high), bisect_right(ends_of_gaps, high))
            for answer in range(first, last + 1):
                question.answers[answer] |= mask
