"""The default builder. At each node it finishes the most promising splits greedily, and keeps the
one whose finished key costs least.

A key's cost is its leads, plus charges for each step a taxon takes and for each taxon that may
end beside another name.
"""

from heapq import nsmallest
from itertools import chain, groupby
from math import inf, log2
from typing import NamedTuple

from ..matrix import bits
from .problem import Problem, Question
from .splits import Group, groups_of, in_several, in_two
from .tree import Node

STEP_COST = 0.3
"""In leads, for one taxon at one couplet of the most reliable character."""
UNRESOLVED_COST = 1.0
_RELIABILITY_BASE = 1.4
_AWKWARD = 0.5
"""In leads, for a couplet that must mention inapplicability."""
_MEASURING = 1.1
"""A measurement takes that much longer than a look."""
_WIDEST = 20
_GROWTH = 0.25


class TooLarge(Exception):
    pass


class Plan(NamedTuple):
    cost: float
    leads: int
    steps: float
    """The mean cost of the steps that a taxon takes."""
    unresolved: float
    """The share of specimens that end at several names."""
    node: Node


class _Split(NamedTuple):
    score: float
    order: int
    question: Question
    groups: list[Group]


class Search:
    def __init__(self, problem: Problem, two_leads: bool) -> None:
        self.problem, self.two_leads = problem, two_leads
        best = max((question.reliability for question in problem.questions), default=5)
        self.step_costs = {
            q: _RELIABILITY_BASE ** (best - q.reliability) * (1 if q.states else _MEASURING)
            for q in problem.questions
        }
        classes: dict[float, int] = {}
        for taxon in bits(problem.taxa):
            weight = 2 ** (problem.abundance(taxon) - 5)
            classes[weight] = classes.get(weight, 0) | 1 << taxon
        count = problem.taxa.bit_count()
        mean = sum(weight * mask.bit_count() for weight, mask in classes.items()) / max(count, 1)
        self._weights = [(weight / mean, mask) for weight, mask in classes.items()]
        self._sizes = [0.0] + [self._expected_cost(n) for n in range(1, count + 1)]
        self._plans: dict[int, Plan] = {}
        self._improved: set[int] = set()
        self._most_leads = inf
        self.work = 0
        """Counts what has been tried, so that effort is bounded alike on every machine."""

    def _expected_cost(self, taxa: int) -> float:
        """More than proportional, since a taxon that varies is keyed twice."""
        leads = (2 if self.two_leads else 1.5) * (taxa - 1) + (taxa > 1 and not self.two_leads) / 2
        return leads * (1 + _GROWTH * log2(max(taxa / 2, 1))) + STEP_COST * taxa * log2(taxa)

    def weight(self, taxa: int) -> float:
        if len(self._weights) == 1:
            return taxa.bit_count()
        return sum(weight * (mask & taxa).bit_count() for weight, mask in self._weights)

    def _splits(
        self, taxa: int, questions: list[Question], width: int
    ) -> tuple[list[_Split], list[Question]]:
        """The most promising splits, and the questions that may still be of use below."""
        separable, sizes = self.problem.separable, self._sizes
        # Taxa that nothing tells from any other here only ride along.
        core = sum(1 << taxon for taxon in bits(taxa) if separable[taxon] & taxa)
        if not core:
            return [], []
        count, charge = core.bit_count(), STEP_COST * self.weight(taxa)
        useful, found, worst = [], [], inf
        ranked = sorted(((q.unknown & core).bit_count(), q.character, q) for q in questions)
        self.work += len(ranked) // 4 + count // 4
        for unknown, _, question in ranked:
            if unknown > count - 2:
                break
            fixed = charge * self.step_costs[question]
            half = (count + unknown) // 2
            if (self.two_leads or unknown > count // 3) and fixed + 2 + 2 * sizes[half] > worst:
                useful.append(question)
                continue
            self.work += 1 + len(question.answers) // 4
            groups = groups_of(question, core)
            if len(groups) < 2:
                continue
            useful.append(question)
            fixed += _AWKWARD * bool((question.answers[-1] | question.may_lack) & taxa)
            options = in_two(question, groups)
            if not self.two_leads and len(groups) > 2:
                options = chain(options, in_several(question, groups, unknown, sizes))
            own = []
            for option in options:
                score = fixed + len(option)
                for _, scored in option:
                    size = scored.bit_count() + unknown
                    score += sizes[size] if size < count else inf
                self.work += 1
                if score < worst:
                    own.append(_Split(score, self.work, question, option))
            if own:
                found += own if len(own) < 3 else nsmallest(3, own)
                if len(found) >= width:
                    found = _distinct(found, core)[:width]
                    worst = found[-1].score if len(found) == width else inf
        return _distinct(found, core)[:width] or [self._last_resort(taxa, core, questions)], useful

    def _last_resort(self, taxa: int, core: int, questions: list[Question]) -> _Split:
        """Part some pair of taxa, with more than two leads if the answers' order leaves no choice."""
        first = next(bits(core))
        second = next(bits(self.problem.separable[first] & taxa))
        question = next(
            q for q in questions if not q.answers_of(1 << first) & q.answers_of(1 << second)
        )
        own = question.answers_of(1 << first)
        given = [1 << answer for answer, mask in enumerate(question.answers) if mask & taxa]
        if not question.ordered:
            given.sort(key=lambda answer: not answer & own)
        runs = [sum(run) for _, run in groupby(given, key=lambda answer: bool(answer & own))]
        return _Split(0, 0, question, [(answers, 0) for answers in runs])

    def _finish(self, taxa: int, split: _Split, questions: list[Question], width: int) -> Plan:
        question = split.question
        answers = with_riders(question, [given for given, _ in split.groups], taxa)
        children = [question.taxa_giving(given, taxa) for given in answers]
        plans, allowed = [], self._most_leads
        for child in children:
            plans.append(self.plan(child, questions, width))
            self._most_leads -= plans[-1].leads + 1
            if self._most_leads < 0:
                raise TooLarge
        self._most_leads = allowed
        return self.joined(taxa, question, answers, plans)

    def joined(self, taxa: int, question: Question, answers: list[int], plans: list[Plan]) -> Plan:
        weights = [self.weight(plan.node.taxa) for plan in plans]
        total, own_leads = sum(weights), 2 * len(plans) - 2 if self.two_leads else len(plans)
        leads, steps, unresolved = own_leads, self.step_costs[question], 0.0
        for weight, plan in zip(weights, plans, strict=True):
            leads += plan.leads
            steps += plan.steps * weight / total
            unresolved += plan.unresolved * weight / total
        awkward = _AWKWARD * bool((question.answers[-1] | question.may_lack) & taxa)
        cost = (
            leads + awkward + self.weight(taxa) * (STEP_COST * steps + UNRESOLVED_COST * unresolved)
        )
        branches = tuple(zip(answers, (plan.node for plan in plans), strict=True))
        return Plan(cost, leads, steps, unresolved, Node(taxa, question, branches))

    def end(self, taxa: int) -> Plan:
        shared = taxa & taxa - 1 != 0
        return Plan(UNRESOLVED_COST * self.weight(taxa) * shared, 0, 0, shared, Node(taxa))

    def plan(self, taxa: int, questions: list[Question] | None = None, width: int = 1) -> Plan:
        """With a width of 1, the best plan known, or else the greedy one."""
        known = self._plans.get(taxa)
        if known and (width == 1 or taxa in self._improved or not known.leads):
            return known
        splits, useful = self._splits(
            taxa, self.problem.questions if questions is None else questions, width
        )
        if not splits:
            best = self.end(taxa)
        else:
            trials = [(self._finish(taxa, split, useful, 1), split) for split in splits]
            best, split = min(trials, key=lambda trial: trial[0].cost)
            if width > 1:
                best = self._finish(taxa, split, useful, width)
                self._improved.add(taxa)
        self._plans[taxa] = best = known if known and known.cost < best.cost else best
        return best

    def greedy_within(self, taxa: int, most_leads: float) -> Plan:
        """Raises TooLarge as soon as the plan is sure to have more leads."""
        self._most_leads = most_leads
        try:
            return self.plan(taxa)
        finally:
            self._most_leads = inf

    def best(self, taxa: int, effort: int) -> Plan:
        """As wide a search as the effort allows, judged by what the greedy plan took."""
        self._plans.clear()
        start = self.work
        greedy = self.plan(taxa)
        each = (self.work - start + 1) * log2(taxa.bit_count() + 1) / 3
        return (
            self.plan(taxa, width=min(_WIDEST, int(effort / each) + 1)) if greedy.leads else greedy
        )


def _distinct(splits: list[_Split], core: int) -> list[_Split]:
    """The best first, and of those that part the taxa alike only the first."""
    shapes: dict[object, _Split] = {}
    for split in sorted(splits):
        unknown = split.question.unknown & core
        shapes.setdefault(frozenset(taxa | unknown for _, taxa in split.groups), split)
    return list(shapes.values())


def with_riders(question: Question, answers: list[int], taxa: int) -> list[int]:
    """Give a lead to each answer that only the riding taxa have."""
    offered = sum(answers)
    for position, mask in enumerate(question.answers):
        answer = 1 << position
        if mask & taxa and not answer & offered:
            leads = range(len(answers))
            if question.ordered and answer != question.inapplicable:
                values = [given & ~question.inapplicable for given in answers]
                lower = [lead for lead in leads if values[lead] & answer - 1]
                higher = [lead for lead in leads if values[lead]] or [0]
                lead = (
                    max(lower, key=lambda i: values[i] & answer - 1)
                    if lower
                    else min(higher, key=values.__getitem__)
                )
            else:
                lead = max(
                    leads, key=lambda i: (question.taxa_giving(answers[i], taxa) & mask).bit_count()
                )
            answers[lead] |= answer
    return answers
