"""The default builder. At each node it finishes the most promising splits greedily, and keeps the
one whose finished key costs least.

A key's cost is its leads, plus charges for each step a taxon takes and for each taxon that may
end beside another name.
"""

from collections.abc import Sequence
from functools import cache
from heapq import nsmallest
from itertools import chain, groupby, islice
from math import inf, log2, sqrt
from typing import NamedTuple

from ..matrix import bits
from ..matrix.questions import Question
from ..matrix.separation import separated_by
from .assemble import CONFIRMATORY, split_alike
from .burdens import burden_of_asking, lacks_meaning, nested_states
from .problem import Problem
from .splits import Group, groups_of, in_several, in_two, with_riders
from .tree import Node, leads_of

_STEP_COST = 0.3
"""In leads, for one taxon at one couplet of the most reliable character."""
_UNRESOLVED_COST = 1.0
_RELIABILITY_BASE = 1.4
_AWKWARD = 0.2
"""In leads, for a couplet that must mention inapplicability."""
_MEANINGLESS = 2.0
"""In a key for print, more for one that cannot say why."""
_CONFUSING = 1.5
"""And for one whose leads have "cordate" and "deeply cordate"."""
_UNSUPPORTED = 0.25
"""And for each further character that a couplet lacks, in a key to `_MOST_SUPPORTED` taxa."""
_MOST_SUPPORTED = 60
_READERS = 8
"""A lead that is hard to read costs as much again for every so many taxa that must pass it."""
_MEASURING = 1.1
"""A measurement takes that much longer than a look."""
_WIDEST = 20
_FINALISTS = 5
_DEEPEST = 3
_RIVALS = 20
_SPARE = 4
"""More splits than are wanted get the closer look of `_rescored`."""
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
        self.step_cost = _STEP_COST
        best = max((question.reliability for question in problem.questions), default=5)
        self.step_costs = {
            q: _RELIABILITY_BASE ** (best - q.reliability) * (1 if q.states else _MEASURING)
            for q in problem.questions
        }
        characters = problem.matrix.characters
        self._burdens = {
            q: (
                burden_of_asking(characters[q.character], q),
                lacks_meaning(characters[q.character], q),
            )
            for q in (problem.questions if problem.for_print else ())
        }
        self._nested = {
            q: [1 << a | 1 << b for a, b in pairs]
            for q in self._burdens
            if (pairs := nested_states(characters[q.character]))
            and len(q.states) == len(characters[q.character].states)
        }
        is_small = problem.taxa.bit_count() <= _MOST_SUPPORTED
        self._supporting = [q for q, (cost, _) in self._burdens.items() if is_small and cost < 0.5]
        self._unsupported: dict[object, float] = {}
        classes: dict[float, int] = {}
        for taxon in bits(problem.taxa):
            weight = 2 ** (problem.abundance(taxon) - 5)
            classes[weight] = classes.get(weight, 0) | 1 << taxon
        count = problem.taxa.bit_count()
        mean = sum(weight * mask.bit_count() for weight, mask in classes.items()) / max(count, 1)
        self.weights = [(weight / mean, mask) for weight, mask in classes.items()]
        self._sizes = [0.0] + [self._expected_cost(n) for n in range(1, count + 2)]
        self._plans: dict[int, Plan] = {}
        self._rivals: dict[int, dict[object, _Split]] = {}
        self._levels: dict[int, int] = {}
        self._width, self._most_work = 1, inf
        self._core, self._cost_by_pairs = cache(self._find_core), cache(self._find_cost_by_pairs)
        self._most_leads = inf
        self.work = 0
        """Counts what has been tried, so that effort is bounded alike on every machine."""

    def _expected_cost(self, taxa: int) -> float:
        """More than proportional, since a taxon that varies is keyed twice."""
        leads = (2 if self.two_leads else 1.5) * (taxa - 1) + (taxa > 1 and not self.two_leads) / 2
        return leads * (1 + _GROWTH * log2(max(taxa / 2, 1))) + self.step_cost * taxa * log2(taxa)

    def weight(self, taxa: int) -> float:
        if len(self.weights) == 1:
            return taxa.bit_count()
        return sum(weight * (mask & taxa).bit_count() for weight, mask in self.weights)

    def _find_core(self, taxa: int) -> int:
        """Taxa that nothing tells from any other here only ride along."""
        separable = self.problem.separable
        return sum(1 << taxon for taxon in bits(taxa) if separable[taxon] & taxa)

    def _splits(
        self, taxa: int, questions: list[Question], width: int
    ) -> tuple[list[_Split], list[Question]]:
        """The most promising splits, and the questions that may still be of use below."""
        core, sizes = self._core(taxa), self._sizes
        if not core:
            return [], []
        count, charge = core.bit_count(), self.step_cost * self.weight(core)
        found, worst = [], inf
        is_trial = self._most_leads < inf  # of whether the taxa fit, which may be rough
        wanted, width = width, width + _SPARE * (count > 4 and not is_trial)
        self.work += len(questions) // 4 + count // 4
        unscored = {q: n for q in questions if (n := (q.unknown & core).bit_count()) <= count - 2}
        for question in sorted(unscored, key=unscored.__getitem__):
            unknown, fixed = unscored[question], charge * self.step_costs[question]
            least = 2 + 2 * sizes[(count + unknown) // 2]
            if (self.two_leads or unknown > count // 3) and fixed + least > worst:
                if charge + least > worst:  # no step costs less, and the rest are worse known
                    break
                continue
            self.work += 1 + len(question.answers) // 4
            groups = groups_of(question, core)
            if len(groups) < 2:
                del unscored[question]
                continue
            fixed += self._awkwardness(question, taxa)
            options = in_two(question, groups)
            if not self.two_leads and len(groups) > 2:
                options = chain(options, in_several(question, groups, unknown, sizes))
            own = []
            for option in options:
                score = fixed + len(option)
                if question in self._nested:
                    score += self._confusion(question, taxa, [answers for answers, _ in option])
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
        found = _distinct(found, core)[:width]
        if len(found) > wanted:
            found = sorted(found, key=lambda split: self._rescored(split, core))[:wanted]
        return found or [self._last_resort(taxa, core, questions)], list(unscored)

    def _rescored(self, split: _Split, core: int) -> float:
        """Only separable pairs need keying, so a group may cost less than its size suggests."""
        children = [taxa | split.question.unknown & core for _, taxa in split.groups]
        savings = (self._sizes[taxa.bit_count()] - self._cost_by_pairs(taxa) for taxa in children)
        return split.score - 0.7 * sum(savings)

    def _find_cost_by_pairs(self, taxa: int) -> float:
        others = map(self.problem.separable.__getitem__, bits(taxa))
        twice_pairs = sum(map(int.bit_count, map(taxa.__and__, others)))
        size, fraction = divmod(0.5 + sqrt(0.25 + twice_pairs), 1)
        low, high = self._sizes[int(size) : int(size) + 2]
        return low + fraction * (high - low)

    def _last_resort(self, taxa: int, core: int, questions: list[Question]) -> _Split:
        """Part some pair of taxa, with more than two leads if the answers' order forces it."""
        first = next(bits(core))
        second = next(bits(self.problem.separable[first] & taxa))
        question = next(q for q in questions if separated_by(q, first, 1 << second))
        own = question.answers_of(1 << first)
        given = [1 << answer for answer, mask in enumerate(question.answers) if mask & taxa]
        if not question.ordered:
            given.sort(key=lambda answer: not answer & own)
        runs = [sum(run) for _, run in groupby(given, key=lambda answer: bool(answer & own))]
        return _Split(0, 0, question, [(answers, 0) for answers in runs])

    def _finish(self, taxa: int, split: _Split, questions: list[Question], level: int) -> Plan:
        question = split.question
        answers = with_riders(question, [given for given, _ in split.groups], taxa)
        children = [question.taxa_giving(given, taxa) for given in answers]
        plans, allowed = [], self._most_leads
        for child in children:
            plans.append(self.plan(child, questions, level))
            self._most_leads -= plans[-1].leads + 1
            if self._most_leads < 0:
                raise TooLarge
        self._most_leads = allowed
        return self.joined(taxa, question, answers, plans)

    def joined(self, taxa: int, question: Question, answers: list[int], plans: list[Plan]) -> Plan:
        weights = [self.weight(plan.node.taxa) for plan in plans]
        total, own_leads = sum(weights), leads_of(len(plans), self.two_leads)
        leads, steps, unresolved = own_leads, self.step_costs[question], 0.0
        for weight, plan in zip(weights, plans, strict=True):
            leads += plan.leads
            steps += plan.steps * weight / total
            unresolved += plan.unresolved * weight / total
        cost = (
            leads
            + self._awkwardness(question, taxa, answers)
            + self.step_cost * steps * self.weight(self._core(taxa))
        )
        cost += _UNRESOLVED_COST * unresolved * self.weight(taxa)
        branches = tuple(zip(answers, (plan.node for plan in plans), strict=True))
        return Plan(cost, leads, steps, unresolved, Node(taxa, question, branches))

    def end(self, taxa: int) -> Plan:
        shared = taxa & taxa - 1 != 0
        return Plan(_UNRESOLVED_COST * self.weight(taxa) * shared, 0, 0, shared, Node(taxa))

    def plan(self, taxa: int, questions: list[Question] | None = None, level: int = 0) -> Plan:
        """Level 0 is greedy. Each further level judges its splits by the level below."""
        known = self._plans.get(taxa)
        if self.work > self._most_work:
            level = 0
        if known and (self._levels[taxa] >= level or known.leads <= 2):
            return known
        questions = self.problem.questions if questions is None else questions
        splits, useful = self._splits(taxa, questions, self._width if level else 1)
        best = self.end(taxa)
        for depth in range(level + 1 if splits else 0):
            trials = [(self._finish(taxa, split, useful, depth), split) for split in splits]
            if len(trials) > 1:
                trials.sort(key=lambda trial: self._cost_with_sharing(trial[0]))
            best = trials[0][0]
            if level:
                rivals = self._rivals.setdefault(taxa, {})
                rivals |= {(s.question, *s.groups): s for _, s in trials[:_RIVALS]}
            splits = [split for _, split in trials[: 1 if depth + 1 == level else _FINALISTS]]
        if known and self._cost_with_sharing(known) < self._cost_with_sharing(best):
            best = known
        self._plans[taxa], self._levels[taxa] = best, level
        return best

    def _cost_with_sharing(self, plan: Plan) -> float:
        """A subkey that several leads go to is printed once."""
        seen, waiting, leads = {plan.node.taxa}, [plan.node], 0
        while waiting:
            branches = waiting.pop().branches
            leads += leads_of(len(branches), self.two_leads)
            for _, child in branches:
                if child.question and child.taxa not in seen:
                    seen.add(child.taxa)
                    waiting.append(child)
        self.work += len(seen) // 4
        return plan.cost - plan.leads + leads

    def rivals(self, taxa: int) -> list[Node]:
        """The other splits that came near to winning, each finished in the best way known."""
        splits = self._rivals.get(taxa, {}).values()
        return [self._finish(taxa, split, self.problem.questions, 0).node for split in splits]

    def printed_cost(self, node: Node) -> float:
        """A couplet's leads, and more if it is awkward or rests on one character."""
        assert node.question
        leads = leads_of(len(node.branches), self.two_leads)
        answers = [given for given, _ in node.branches]
        awkwardness = self._awkwardness(node.question, node.taxa, answers)
        return leads + awkwardness + self._lack_of_support(node)

    def _lack_of_support(self, node: Node) -> float:
        """A split that other characters bear out is a natural one, and safer to follow."""
        if not self._supporting:
            return 0
        shape = node.question, *(child.taxa for _, child in node.branches)
        if shape not in self._unsupported:
            others = (q for q in self._supporting if q is not node.question)
            found = islice((q for q in others if split_alike(q, node)), CONFIRMATORY)
            missing = CONFIRMATORY - len(list(found))
            self._unsupported[shape] = _UNSUPPORTED * missing * _readers(node.taxa)
        return self._unsupported[shape]

    def greedy_within(self, taxa: int, most_leads: float) -> Plan:
        """Raises TooLarge as soon as the plan is sure to have more leads."""
        self._most_leads = most_leads
        try:
            return self.plan(taxa)
        finally:
            self._most_leads = inf

    def best(self, taxa: int, effort: int) -> Plan:
        """As wide and deep a search as the effort allows, judged by what the greedy plan took."""
        self._plans.clear()
        self._rivals.clear()
        start = self.work
        plan = self.plan(taxa)
        # A key that mostly ends in groups is a coarse sorting, and its length matters more.
        if plan.unresolved > 0.5:
            self.step_cost = _STEP_COST / 2
            self._plans.clear()
        each = (self.work - start + 1) * log2(taxa.bit_count() + 1) / 3
        self._width = min(_WIDEST, int(effort / each) + 1)
        for level in range(1, _DEEPEST + 1 if self._width > 1 else 0):
            plan = self.plan(taxa, level=level)
            self._most_work = start + effort
        self._most_work = inf
        return self._freshest(self.plan(taxa).node.taxa, set())

    def _freshest(self, taxa: int, done: set[int]) -> Plan:
        """A plan may hold subkeys for which better have since been found."""
        plan = self._plans[taxa]
        if plan.node.question and taxa not in done:
            done.add(taxa)
            answers = [given for given, _ in plan.node.branches]
            plans = [self._freshest(child.taxa, done) for _, child in plan.node.branches]
            plan = self._plans[taxa] = self.joined(taxa, plan.node.question, answers, plans)
        return plan

    def _awkwardness(self, question: Question, taxa: int, leads: Sequence[int] = ()) -> float:
        cost = _AWKWARD * bool((question.answers[-1] | question.may_lack) & taxa)
        if question not in self._burdens:
            return cost
        length, meaningless = self._burdens[question]
        reading = length + _MEANINGLESS * bool(meaningless & taxa)
        return 3 * cost + reading * _readers(taxa) + self._confusion(question, taxa, leads)

    def _confusion(self, question: Question, taxa: int, leads: Sequence[int]) -> float:
        pairs = self._nested.get(question, ())
        parted = any(sum(bool(answers & pair) for answers in leads) > 1 for pair in pairs)
        return _CONFUSING * _readers(taxa) if parted else 0


def _readers(taxa: int) -> float:
    return 1 + (taxa.bit_count() - 2) / _READERS


def _distinct(splits: list[_Split], core: int) -> list[_Split]:
    """The best first, and of those that part the taxa alike only the first."""
    shapes: dict[object, _Split] = {}
    for split in sorted(splits):
        unknown = split.question.unknown & core
        shapes.setdefault(frozenset(taxa | unknown for _, taxa in split.groups), split)
    return list(shapes.values())
