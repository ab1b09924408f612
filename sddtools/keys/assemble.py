"""From a tree to a numbered key whose leads are ready to be worded."""

from collections.abc import Sequence
from decimal import Decimal
from functools import reduce
from itertools import pairwise
from math import ceil, floor, inf, log10
from operator import or_

from ..matrix import bits, set_of
from ..matrix.questions import Question
from .problem import Problem
from .splits import with_neighbours
from .tree import Node, couplets_in_order
from .types import Couplet, Key, Lead, SetAside, Statement, Together

CONFIRMATORY = 2
"""The further characters of a lead, in a key for print."""


def assemble(
    problem: Problem,
    root: Node,
    *,
    two_leads: bool = False,
    confirmatory: int = 0,
    set_aside: Sequence[SetAside] = (),
) -> Key:
    couplets = couplets_of(problem, root, two_leads, confirmatory)
    ends = {c.taxa for node in couplets_in_order(root) for _, c in node.branches if not c.question}
    keyed, together = tuple(bits(root.taxa)), left_together(problem, root.taxa, ends)
    return Key(problem.matrix.dataset, couplets, keyed, tuple(set_aside), together)


def couplets_of(
    problem: Problem, root: Node, two_leads: bool = False, confirmatory: int = 0
) -> tuple[Couplet, ...]:
    """Answers that only unscored taxa could give are added to some lead here.

    With `two_leads`, a couplet that has more becomes a chain of couplets.
    """
    root = _shared(root)
    order = couplets_in_order(root)
    possible = _possible_answers(order)
    drafts: dict[Node, list[list[_Draft]]] = {}
    for node in order:
        assert node.question
        own = possible[node].get(node.question, -1)
        leads = _drafts(problem, node, own, confirmatory)
        drafts[node] = _chain(leads) if two_leads else [leads]
    numbers, count = {}, 1
    for node in order:
        numbers[node], count = count, count + len(drafts[node])
    couplets = []
    for node in order:
        for number, leads in enumerate(drafts[node], numbers[node]):
            finished = [
                Lead(said[0], said[1:], taxa=tuple(bits(child.taxa)))
                if child and not child.question
                else Lead(said[0], said[1:], numbers[child] if child else number + 1)
                for said, child in leads
            ]
            # The smaller group first, so that its leads stay close together.
            finished.sort(key=lambda lead: (lead.goto or 0, len(lead.taxa)))
            couplets.append(Couplet(number, tuple(finished)))
    return tuple(couplets)


_Draft = tuple[tuple[Statement, ...], Node | None]
"""A lead's statements, the main one first, and its node; None is the next couplet of a chain."""


def _shared(root: Node) -> Node:
    """The same tree with identical subkeys made one, and each couplet's smaller groups first."""
    distinct: dict[object, Node] = {}
    copies: dict[Node, Node] = {}

    def copy_of(node: Node) -> Node:
        return copies[node] if node.question else distinct.setdefault(node.taxa, node)

    for node in reversed(couplets_in_order(root)):
        branches = [(answers, copy_of(child)) for answers, child in node.branches]
        branches.sort(key=lambda branch: (branch[1].taxa.bit_count(), branch[0]))
        shape = (node.taxa, node.question, *branches)
        copies[node] = distinct.setdefault(shape, Node(node.taxa, node.question, tuple(branches)))
    return copy_of(root)


def _possible_answers(order: list[Node]) -> dict[Node, dict[Question, int]]:
    """At each couplet, what is left of the questions that every path to it has asked."""
    possible: dict[Node, dict[Question, int]] = {order[0]: {}} if order else {}
    for node in order:
        question = node.question
        assert question
        for answers, child in _covering(node, possible[node].get(question, -1)):
            here = possible[node] | ({question: answers} if question.states else {})
            earlier = possible.get(child, here)
            possible[child] = {q: mask | here[q] for q, mask in earlier.items() if q in here}
    return possible


def _covering(node: Node, possible: int) -> list[tuple[int, Node]]:
    """The branches, between them offering every answer that a specimen here could give."""
    question = node.question
    assert question
    needed = question.answers_of(node.taxa) & possible
    masks = [answers & needed or answers for answers, _ in node.branches]
    offered = sum(masks)
    largest = max(range(len(masks)), key=lambda lead: node.branches[lead][1].taxa.bit_count())
    if question.ordered:
        values = question.inapplicable - 1
        for lead, mask in enumerate(masks):
            if own := mask & values:
                between = (1 << own.bit_length()) - (own & -own)
                masks[lead] |= between & ~offered
        offered = sum(masks)
        with_neighbours(question, masks, needed & values & ~offered if offered & values else 0)
    masks[largest] |= needed & ~sum(masks)
    return [(mask, child) for mask, (_, child) in zip(masks, node.branches, strict=True)]


def _drafts(problem: Problem, node: Node, possible: int, confirmatory: int) -> list[_Draft]:
    assert node.question
    branches = _covering(node, possible)
    columns = [_statements(problem, node.question, node.taxa, branches)]
    others = sorted(problem.questions, key=lambda q: -q.reliability) if confirmatory else []
    for other in others:
        is_wanted = len(columns) <= confirmatory and other is not node.question
        if is_wanted and (alike := split_alike(other, node)):
            columns.append(_statements(problem, other, node.taxa, alike))
    said = zip(*columns, strict=True)
    return [(statements, child) for statements, (_, child) in zip(said, branches, strict=True)]


def split_alike(question: Question, node: Node) -> list[tuple[int, Node]] | None:
    """The branches of another question, if it parts the taxa in just the same way."""
    if (question.unknown | question.answers[-1]) & node.taxa:
        return None
    masks = [question.answers_of(child.taxa) for _, child in node.branches]
    if question.ordered:
        masks = [(1 << mask.bit_length()) - (mask & -mask) for mask in masks]
    if sum(mask.bit_count() for mask in masks) != reduce(or_, masks).bit_count():
        return None
    return [(mask, child) for mask, (_, child) in zip(masks, node.branches, strict=True)]


def _statements(
    problem: Problem, question: Question, taxa: int, branches: list[tuple[int, Node]]
) -> list[Statement]:
    lacking = question.inapplicable
    if question.states:
        return [
            Statement(
                question.character,
                tuple(sorted(s for a in bits(answers & ~lacking) for s in question.states[a])),
                inapplicable=bool(answers & lacking),
            )
            for answers, _ in branches
        ]
    whole = problem.matrix.characters[question.character].type == "integer"
    whole &= all(
        x in (-inf, inf) or x == int(x)
        for t in bits(taxa)
        for r in question.intervals.get(t, ())
        for x in r
    )
    valued = sorted(
        (answers & ~lacking, lead)
        for lead, (answers, _) in enumerate(branches)
        if answers & ~lacking
    )
    limits: list[Decimal | None] = [None]
    for (left, lower), (right, upper) in pairwise(valued):
        gap = question.gaps[left.bit_length() - 1]
        if not (
            problem.matrix.characters[question.character].key_states or question in problem.cuts
        ):
            next_gap = question.gaps[right.bit_length() - 1 :][:1]
            sides = taxa & ~branches[upper][1].taxa, taxa & ~branches[lower][1].taxa
            gap = _widened(question, gap, sides, limits[-1], next_gap[0][0] if next_gap else inf)
        limits.append(round_value(*gap, whole))
    bounds = dict(zip((lead for _, lead in valued), pairwise([*limits, None]), strict=False))
    result = []
    for lead, (answers, _) in enumerate(branches):
        low, high = bounds.get(lead, (None, None))
        result.append(
            Statement(
                question.character,
                low=low + 1 if whole and low is not None else low,
                high=high,
                above_low=low is not None and not whole,
                any_number=lead in bounds and len(bounds) == 1,
                inapplicable=bool(answers & lacking),
            )
        )
    return result


def _widened(
    question: Question,
    gap: tuple[float, float],
    sides: tuple[int, int],
    least: Decimal | None,
    most: float,
) -> tuple[float, float]:
    """The gap that the taxa here leave, given those kept out of the upper and the lower lead."""
    below, above = (
        [r for t in bits(side) for r in question.intervals.get(t, ())] for side in sides
    )
    start = max((high for _, high in below if high <= gap[0]), default=gap[0])
    end = min((low for low, _ in above if low >= gap[1]), default=gap[1])
    return max(start, -inf if least is None else min(float(least) + 1, gap[0])), max(
        min(end, most), gap[1]
    )


def round_value(start: float, end: float, whole: bool) -> Decimal:
    """The roundest number well inside a gap. For counts, the last that goes with its start."""
    if start == end or (whole and end - start <= 1):
        return Decimal(f"{start:.15g}")
    middle, margin = (start + end - whole) / 2, (end - start - whole) * 0.3
    for exponent in range(ceil(log10(max(abs(start), abs(end)))), -330, -1):
        for multiple in (10, 5, 2):
            step = Decimal(multiple).scaleb(exponent - 1)
            value = step * floor(middle / float(step) + 0.5)
            is_inside = start < value < end or (whole and value == start)
            if is_inside and (abs(float(value) - middle) <= margin or (whole and step == 1)):
                return Decimal(f"{value.normalize():f}")
    return Decimal(repr(middle))


def _chain(leads: list[_Draft]) -> list[list[_Draft]]:
    """Couplets that each part one lead from all that follow it."""
    if len(leads) <= 2:
        return [leads]

    def place(draft: _Draft) -> tuple[object, ...]:
        said = draft[0][0]
        return said.states, said.low is not None, said.low or 0, said.high is not None

    leads = sorted(((said[:1], child) for said, child in leads), key=place)
    return [
        [lead, ((_joined([said[0] for said, _ in leads[position:]]),), None)]
        for position, lead in enumerate(leads[:-2], 1)
    ] + [leads[-2:]]


def _joined(statements: list[Statement]) -> Statement:
    numeric = [s for s in statements if s.low is not None or s.high is not None]
    first = numeric[0] if numeric else statements[0]
    return Statement(
        first.character,
        tuple(sorted(state for statement in statements for state in statement.states)),
        first.low,
        None,
        first.above_low,
        bool(numeric) and first.low is None,
        any(statement.inapplicable for statement in statements),
    )


def left_together(problem: Problem, keyed: int, ends: set[int]) -> tuple[Together, ...]:
    """Each taxon that some other cannot be told from, with those others; the vaguest first."""
    companions = dict.fromkeys(bits(keyed), 0)
    for taxa in ends or {keyed}:
        for taxon in bits(taxa):
            companions[taxon] |= taxa
    told, groups = 0, []
    for taxon, mask in sorted(companions.items(), key=lambda pair: -pair[1].bit_count()):
        others = list(bits(mask & ~told & ~problem.matrix.families[taxon]))
        if others and not told >> taxon & 1:
            told |= 1 << taxon | sum(1 << t for t in others if companions[t] == mask)
            groups.append(Together((taxon, *others), problem.worth_scoring(set_of(others))(taxon)))
    return tuple(groups)
