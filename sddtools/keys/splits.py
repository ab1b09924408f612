"""The ways that one character can part a set of taxa."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from ..matrix import AnswerSet, TaxonSet, bits
from ..matrix.questions import Question

Group = tuple[AnswerSet, TaxonSet]
"""Some answers, and the scored taxa that give any of them."""
Sizes = Sequence[float]
"""The expected cost of keying so many taxa."""

_MANY_ANSWERS = 12
_MOST_LEADS = 12
_MOST_TO_ENUMERATE = 5


def groups_of(question: Question, taxa: TaxonSet) -> list[Group]:
    """The answers that these taxa give. One that only adds a lead joins another that covers it."""
    groups: list[Group] = []
    if not question.ordered:
        for position, everyone in enumerate(question.answers):
            if mask := everyone & taxa:
                _add_group(groups, 1 << position, mask, absorb=True)
        return groups
    # Ordered answers may join only their neighbour; "inapplicable" may join any.
    answers = last = 0
    for start, end in pairwise(_edges(question, taxa)):
        if not (mask := question.answers[start] & taxa):
            continue
        both, run = last | mask, (1 << end) - (1 << start)
        if both in (last, mask):
            answers, last = answers | run, both
        else:
            groups.append((answers, last))
            answers, last = run, mask
    if last:
        groups.append((answers, last))
    if lacking := question.answers[-1] & taxa:
        _add_group(groups, question.inapplicable, lacking, absorb=False)
    return groups


def _edges(question: Question, taxa: TaxonSet) -> Iterable[int]:
    """The ordered answers at which the taxa that give them may change."""
    count = len(question.answers)
    if count < _MANY_ANSWERS or taxa.bit_count() > 2 * count:
        return range(count)
    edges = 0
    for own in question.ranges_of(taxa):
        edges |= own ^ own << 1
    return bits(edges)


def _add_group(groups: list[Group], answers: int, taxa: int, absorb: bool) -> None:
    for index in range(len(groups) - 1, -1, -1):
        other_answers, other = groups[index]
        if other | taxa == other:
            groups[index] = other_answers | answers, other
            return
        if absorb and other | taxa == taxa:
            answers |= groups.pop(index)[0]
    groups.append((answers, taxa))


def in_two(question: Question, groups: list[Group]) -> Iterator[list[Group]]:
    if len(groups) == 2:
        yield groups
    elif question.ordered:
        yield from _cuts(question, groups)
    elif len(groups) <= _MOST_TO_ENUMERATE:
        first, *rest = groups
        sides = [(first, (0, 0))]
        for answers, taxa in rest:
            sides = [
                pair
                for a, b in sides
                for pair in (((a[0] | answers, a[1] | taxa), b), (a, (b[0] | answers, b[1] | taxa)))
            ]
        yield from ([a, b] for a, b in sides if b[0])
    else:
        yield _balanced(groups)
        if len(apart := _components(groups, ordered=False)) > 1:
            yield _balanced(apart)


def sizes_in_two(question: Question, scored: TaxonSet) -> set[tuple[int, int]]:
    groups = groups_of(question, scored)
    splits = in_two(question, groups) if len(groups) > 1 else ()
    return {(left.bit_count(), right.bit_count()) for (_, left), (_, right) in splits}


def _cuts(question: Question, groups: list[Group]) -> Iterator[list[Group]]:
    lacking = groups[-1] if groups[-1][0] == question.inapplicable else None
    values = groups[:-1] if lacking else groups
    after = [(0, 0)]
    for group in reversed(values):
        after.append(_joined(after[-1], group))
    if lacking:
        yield [after[-1], lacking]
    before = (0, 0)
    for group, rest in zip(values, after[-2:0:-1], strict=False):
        before = _joined(before, group)
        if lacking:
            yield [_joined(before, lacking), rest]
            yield [before, _joined(rest, lacking)]
        else:
            yield [before, rest]


def _joined(a: Group, b: Group) -> Group:
    return a[0] | b[0], a[1] | b[1]


def _balanced(groups: list[Group]) -> list[Group]:
    """The largest groups first, each to the side that it swells least."""
    sides = [(0, 0), (0, 0)]
    for group in sorted(groups, key=lambda group: -group[1].bit_count()):
        growth = [
            (taxa | group[1]).bit_count() ** 1.5 - taxa.bit_count() ** 1.5 for _, taxa in sides
        ]
        side = growth[1] < growth[0] or (not sides[1][0] and bool(sides[0][0]))
        sides[side] = _joined(sides[side], group)
    return sides


def _components(groups: list[Group], ordered: bool) -> list[Group]:
    """Groups joined until no taxon is in two."""
    result: list[Group] = []
    for group in groups:
        touching = [index for index, other in enumerate(result) if other[1] & group[1]]
        for index in reversed(
            range(touching[0], len(result)) if ordered and touching else touching
        ):
            group = _joined(group, result.pop(index))
        result.append(group)
    return result


def in_several(
    question: Question, groups: list[Group], unknown: int, sizes: Sizes
) -> Iterator[list[Group]]:
    """Every answer apart, then ever fewer leads, joining those that it costs least to."""
    if len(groups) > _MOST_LEADS:
        groups = _components(groups, question.ordered)
    while len(groups) > 2:
        if len(groups) <= _MOST_LEADS:
            yield groups
        if len(groups) == 3:
            return
        costs = [sizes[taxa.bit_count() + unknown] for _, taxa in groups]
        count = len(groups)
        neighbours = question.ordered or count > _MOST_LEADS
        pairs = (
            zip(range(count - 1), range(1, count), strict=True)
            if neighbours
            else combinations(range(count), 2)
        )
        _, a, b = min(
            (sizes[(groups[a][1] | groups[b][1]).bit_count() + unknown] - costs[a] - costs[b], a, b)
            for a, b in pairs
        )
        groups = [*groups[:a], _joined(groups[a], groups[b]), *groups[a + 1 : b], *groups[b + 1 :]]


def with_neighbours(question: Question, answers: list[AnswerSet], strays: AnswerSet) -> None:
    """Add each ordered answer that no lead offers to the nearest below it, or else the lowest."""
    while strays:
        first = strays & -strays
        run = strays & ~(strays + first)
        values = [given & ~question.inapplicable for given in answers]
        below = [given & first - 1 for given in values]
        nearest = max(below) or min(filter(None, values), default=values[0])
        answers[(below if any(below) else values).index(nearest)] |= run
        strays ^= run


def with_riders(question: Question, answers: list[AnswerSet], taxa: TaxonSet) -> list[AnswerSet]:
    """Give a lead to each answer that only the riding taxa have."""
    strays = question.scored_answers(taxa) & ~sum(answers)
    if question.ordered:
        with_neighbours(question, answers, strays & ~question.inapplicable)
        strays &= question.inapplicable
    for stray in bits(strays):
        riders = question.answers[stray] & taxa
        company = [question.taxa_giving(given, riders).bit_count() for given in answers]
        answers[company.index(max(company))] |= 1 << stray
    return answers
