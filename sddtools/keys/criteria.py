"""XKey's division criteria (Delgado et al. 2006, section 3): ranking the ways to split a node."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from math import inf, log2
from typing import NamedTuple

from ..matrix import TaxonSet, bits
from ..matrix.questions import Question
from ..model import UsageError
from .problem import Problem
from .splits import groups_of, in_two
from .tree import Node

GREEDY = ("entropy", "gain-ratio", "gini", "dallwitz")
CRITERIA = ("search", *GREEDY)
READINGS = ("unknown", "indifferent", "inapplicable")
WORDS = {"criterion": CRITERIA, "leads": ("two", "many"), "missing": READINGS}
_LIMITS = {"rbase": (1, 5), "abase": (1, 5), "varywt": (0, 1), "reuse": (1, 5)}
_MOST_NUMERIC_LEADS = 4
_DIGITS = 9
"""Scores that agree to so many places are tied."""

SUITABLE, LAST_RESORT, IMPROPER = range(3)
"""A last resort is barred by the criterion. An improper split has a lead that keeps every taxon."""


@dataclass(frozen=True)
class Settings:
    criterion: str = "entropy"
    """With "search", candidates are ranked by entropy."""
    leads: str = "two"
    missing: str = "unknown"
    """How to read a cell that says nothing."""
    rbase: float = 1.4
    abase: float = 2.0
    varywt: float = 0.8
    reuse: float = 1.01
    priorities: Mapping[int, float] = field(default_factory=dict)
    """By a character's position. The highest wins a tie; it is 0 if not given."""
    keep_all: bool = False
    scored_first: bool = False
    """A character that some taxon lacks a value for is a last resort."""

    def __post_init__(self) -> None:
        for name, allowed in WORDS.items():
            if (given := getattr(self, name)) not in allowed:
                raise UsageError(f'--{name} is one of {", ".join(allowed)}, not "{given}".')
        for name, (least, most) in _LIMITS.items():
            if not least <= (given := getattr(self, name)) <= most:
                raise UsageError(f"--{name} is from {least} to {most}, not {given:g}.")
        if self.criterion == "search" and self.missing == "inapplicable":
            raise UsageError(f"--missing inapplicable needs a --criterion of {', '.join(GREEDY)}.")

    @property
    def two_leads(self) -> bool:
        return self.leads == "two"


class Candidate(NamedTuple):
    standing: int
    score: float
    """The lower the better; so a gain ratio is negated."""
    priority: float
    node: Node
    """The couplet, with its leads left open."""

    @property
    def question(self) -> Question:
        assert self.node.question
        return self.node.question

    def ties_with(self, other: "Candidate") -> bool:
        """Reliability and priority, too, leave them level."""
        return self[:3] == other[:3] and self.question.reliability == other.question.reliability


class _Scored(NamedTuple):
    standing: int
    score: float
    gain: float
    question: Question
    leads: list[tuple[int, int]]


class Ranker:
    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem, self.settings = problem, settings
        self.costs = {q: settings.rbase ** (5 - q.reliability) for q in problem.questions}
        classes: dict[float, int] = {}
        for taxon in bits(problem.taxa):
            frequency = settings.abase ** (problem.abundance(taxon) - 5)
            classes[frequency] = classes.get(frequency, 0) | 1 << taxon
        self._frequencies = list(classes.items())
        self.preferred = sorted(
            problem.questions,
            key=lambda q: (-settings.priorities.get(q.character, 0), -q.reliability, q.character),
        )
        self._ties = {question: place for place, question in enumerate(self.preferred)}
        by_sizes = settings.criterion in ("entropy", "gini") and len(classes) == 1
        self._goes_by_sizes = by_sizes and settings.two_leads and settings.missing != "inapplicable"
        self._goes_by_sizes &= not settings.scored_first
        self._score_of_sizes = cache(self._find_score_of_sizes)

    def dropped(self, question: Question, taxa: int) -> int:
        """Those that get no lead, because a missing value is read as inapplicable."""
        return question.unwritten & taxa if self.settings.missing == "inapplicable" else 0

    def couplet(self, question: Question, taxa: int, leads: Iterable[int]) -> Node:
        kept = taxa & ~self.dropped(question, taxa)
        branches = ((answers, Node(question.taxa_giving(answers, kept))) for answers in leads)
        return Node(taxa, question, tuple(b for b in branches if b[1].taxa))

    def rank(
        self,
        taxa: int,
        questions: Iterable[Question] | None = None,
        asked: Iterable[Question] = (),
    ) -> list[Candidate]:
        """Each character's best split of these taxa, the best first."""
        return [self._candidate(taxa, one) for one in self._ranked(taxa, questions, asked)]

    def best(
        self, taxa: TaxonSet, questions: Iterable[Question], asked: Iterable[Question]
    ) -> tuple[Node, list[Question]]:
        """The couplet to ask, or else an end; and the questions that may be of use below it."""
        if not self.is_worth_asking(taxa, SUITABLE):
            return Node(taxa), []
        most = taxa.bit_count() - 2
        useful = {q: n for q in questions if (n := (q.unknown & taxa).bit_count()) <= most}
        if self._goes_by_sizes and (winner := self._best_by_sizes(taxa, useful)):
            ranked = self._ranked(taxa, [winner], asked)
        else:
            ranked = self._ranked(taxa, useful, asked)
            useful = {one.question: 0 for one in ranked}
        if ranked and self.is_worth_asking(taxa, ranked[0].standing):
            return self._candidate(taxa, ranked[0]).node, list(useful)
        return Node(taxa), []

    def _best_by_sizes(self, taxa: TaxonSet, unknown: dict[Question, int]) -> Question | None:
        """No split beats one in halves, so most questions need no trial.

        `unknown` has each one's count of unscored taxa, and loses those that part nothing.
        """
        count, score_of = taxa.bit_count(), self._score_of_sizes
        best, least, its_tie = None, inf, -1
        fewest = unknown.__getitem__
        for unscored, questions in groupby(sorted(unknown, key=fewest), key=fewest):
            half = (count + unscored) // 2
            bound = score_of(half, count + unscored - half)
            if bound > least:
                break
            for question in questions:
                tie = self._ties[question]
                if bound == least and tie > its_tie:
                    continue
                halves = self.problem.sizes_in_two(question, taxa ^ taxa & question.unknown)
                if not halves:
                    del unknown[question]
                for left, right in halves:
                    score = score_of(left + unscored, right + unscored)
                    is_better = score <= least and (score < least or tie < its_tie)
                    if is_better and max(left, right) + unscored < count:
                        best, least, its_tie = question, score, tie
        return best

    def _find_score_of_sizes(self, *sizes: int) -> float:
        return round(sum(n * self._impurity((1 << n) - 1)[1] for n in sizes) / sum(sizes), _DIGITS)

    def _order(self, one: _Scored) -> tuple[int, float, int]:
        return one.standing, one.score, self._ties.get(one.question, 0)  # a cut has none

    def is_worth_asking(self, taxa: int, standing: int) -> bool:
        """DELTA goes on even where it can tell only some specimens of two taxa apart."""
        as_delta = self.settings.criterion == "dallwitz" and not self.settings.two_leads
        if as_delta and standing == SUITABLE:
            return True
        return standing != IMPROPER and self.problem.needs_splitting(taxa)

    def _candidate(self, taxa: int, one: _Scored) -> Candidate:
        priority = self.settings.priorities.get(one.question.character, 0)
        node = self.couplet(one.question, taxa, (answers for answers, _ in one.leads))
        return Candidate(one.standing, one.score, priority, node)

    def _ranked(
        self, taxa: int, questions: Iterable[Question] | None, asked: Iterable[Question]
    ) -> list[_Scored]:
        if taxa.bit_count() < 2:
            return []
        least_cost = 1.0
        if self.settings.criterion == "dallwitz":
            used = set(asked)
            least_cost = min((cost for q, cost in self.costs.items() if q not in used), default=1.0)
        before = self._impurity(taxa)
        found = []
        for question in self.problem.questions if questions is None else questions:
            options = (
                self._scored(question, taxa, leads, before, least_cost)
                for leads in self._options(question, taxa)
            )
            if one := min(options, key=_merit, default=None):
                found.append(one)
        gains = [one.gain for one in found if one.standing == SUITABLE]
        if self.settings.criterion == "gain-ratio" and gains:
            # Quinlan's rule: a split must first gain as much as the average one.
            least = sum(gains) / len(gains) - 10**-_DIGITS
            found = [
                one._replace(standing=LAST_RESORT)
                if one.standing == SUITABLE and one.gain < least
                else one
                for one in found
            ]
        return sorted(found, key=self._order)

    def _options(self, question: Question, taxa: int) -> Iterator[list[tuple[int, int]]]:
        """Ways to split: each lead's answers and its taxa."""
        unknown = question.unknown & taxa & ~self.dropped(question, taxa)
        is_classed = (
            question.states or self.problem.matrix.characters[question.character].key_states
        )
        if is_classed and not self.settings.two_leads:
            leads = [
                (1 << answer, mask & taxa | unknown)
                for answer, mask in enumerate(question.answers)
                if mask & taxa or (unknown and 1 << answer != question.inapplicable)
            ]
            if len({kept for _, kept in leads}) > 1:
                yield leads
            return
        groups = groups_of(question, taxa)
        if len(groups) < 2:
            return
        parts = False
        seen: set[tuple[int, int]] = set()
        for (left, a), (right, b) in in_two(question, groups):
            a, b = a | unknown, b | unknown
            # Among equally abundant taxa, only the sizes of the leads decide the score.
            shape = (a.bit_count(), b.bit_count()) if len(self._frequencies) == 1 else (a, b)
            is_proper = a != taxa != b
            if shape not in seen and (is_proper or not seen):
                seen |= {shape, shape[::-1]}
                parts = parts or is_proper
                yield [(left, a), (right, b)]
        few = not self.settings.two_leads and len(groups) <= _MOST_NUMERIC_LEADS
        if len(groups) > 2 and (few or not parts):
            yield [(answers, scored | unknown) for answers, scored in groups]

    def _impurity(self, taxa: int) -> tuple[float, float]:
        """The taxa's summed frequency, and how mixed they are."""
        criterion, count = self.settings.criterion, taxa.bit_count()
        if len(self._frequencies) == 1:
            return count, 1 - 1 / count if criterion == "gini" else log2(count)
        counts = [(f, (mask & taxa).bit_count()) for f, mask in self._frequencies]
        total = sum(f * n for f, n in counts)
        if criterion == "dallwitz":
            return total, log2(count)
        if criterion == "gini":
            return total, 1 - sum(n * (f / total) ** 2 for f, n in counts)
        return total, -sum(n * f / total * log2(f / total) for f, n in counts)

    def _scored(
        self,
        question: Question,
        taxa: int,
        leads: list[tuple[int, int]],
        before: tuple[float, float],
        least_cost: float,
    ) -> _Scored:
        settings = self.settings
        parts = [self._impurity(kept) for _, kept in leads]
        if dropped := self.dropped(question, taxa):
            parts.append((self._impurity(dropped)[0], before[1]))  # dropping a taxon gains nothing
        total = sum(weight for weight, _ in parts)
        score = sum(weight * impurity for weight, impurity in parts) / total
        gain = before[1] - score
        whole = sum(kept == taxa for _, kept in leads)
        standing = SUITABLE
        if settings.criterion == "gain-ratio":
            score = gain / sum(weight / total * log2(weight / total) for weight, _ in parts)
        elif settings.criterion == "dallwitz":
            count = taxa.bit_count()
            repeats = sum(kept.bit_count() for _, kept in leads) + dropped.bit_count() - count
            if repeats:
                weight = (1 - settings.varywt) / settings.varywt if settings.varywt else 1
                score += weight * (1 + 100 * whole) * repeats * (count + 8) / (count * log2(count))
            score = self.costs[question] + least_cost * score
            if dropped or question.answers[-1] & taxa or (repeats and not settings.varywt):
                standing = LAST_RESORT
        if (settings.two_leads and len(leads) > 2) or (
            settings.scored_first and question.unknown & taxa
        ):
            standing = LAST_RESORT
        standing = IMPROPER if whole else standing
        return _Scored(standing, round(score, _DIGITS) + 0.0, gain, question, leads)


def _merit(one: _Scored) -> tuple[int, float, float]:
    """Of one character's equal splits, the most even."""
    return one.standing, one.score, max(kept.bit_count() for _, kept in one.leads)
