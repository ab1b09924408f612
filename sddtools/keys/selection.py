"""Choosing the taxa to key, where keying them all would swell the key."""

from collections import defaultdict
from functools import reduce
from math import ceil
from operator import or_

from ..matrix import TaxonSet, bits, set_of
from ..model import UsageError
from .polish import polished
from .problem import Problem
from .search import Plan, Search, TooLarge
from .splits import with_riders
from .tree import Node, count_leads, restricted
from .types import SetAside

LEADS_A_TAXON = 3
MOST_LEADS = 50_000
_ALWAYS_ALLOWED = 500
"""A key of so few leads is never too long."""
_CORE_LEADS_A_TAXON = 2.5
_FEW_TAXA = 500
_LEAST_CORE = 2 / 3
_NEARLY_ALL = 0.95
_MOST_ENDS = 24
"""A vague taxon is let in only if it would be named at no more leads than this."""


def _allowed(taxa: int) -> int:
    return max(LEADS_A_TAXON * taxa.bit_count(), _ALWAYS_ALLOWED)


def _by_description(problem: Problem) -> list[int]:
    """The best described first: a character counts by how many taxa are scored for it."""
    weights: dict[TaxonSet, int] = defaultdict(int)
    for question in problem.questions:
        if sum(map(bool, question.answers)) > 1:
            valued = problem.taxa & ~question.unknown
            weights[valued] += valued.bit_count() ** 2
    score = dict.fromkeys(bits(problem.taxa), 0)
    for taxa, weight in weights.items():
        for taxon in bits(taxa):
            score[taxon] += weight
    return sorted((taxon for taxon in score if score[taxon]), key=lambda taxon: -score[taxon])


def key_what_fits(search: Search, effort: int, keep_all: bool) -> tuple[Node, list[SetAside]]:
    problem = search.problem
    ranked = _by_description(problem)
    described = set_of(ranked)
    if keep_all or not described:
        if _greedy_leads(search, problem.taxa, MOST_LEADS) > MOST_LEADS:
            raise UsageError(f"With every taxon kept, the key would pass {MOST_LEADS:,} leads.")
        return polished(search, search.best(problem.taxa, effort).node), []
    # A doomed attempt at a large key is the costliest step, and a small core foretells it.
    core = _core(search, ranked) if len(ranked) > _FEW_TAXA else None
    is_doomed = core and core[0].bit_count() < _LEAST_CORE * len(ranked)
    root = None if is_doomed else _whole(search, described, effort)
    if root is None:
        taxa, ranked = core or _core(search, ranked)
        plan = _best_without_riders(search, taxa, effort)
        root = _with_more(search, plan.node, plan.leads, ranked)
    elif problem.most_gaps is not None:  # a taxon that was vague in the first key may fit this one
        root = _with_more(search, root, count_leads(root, search.two_leads), ranked)
    if vague := _too_vague(problem, root):
        root = restricted(root, root.taxa & ~vague)
    to_score = problem.worth_scoring(root.taxa, own_only=problem.most_gaps is not None)
    return root, [
        SetAside(
            taxon,
            "too few of the key's characters are scored"
            if described >> taxon & 1
            else "no character is scored",
            to_score(taxon),
        )
        for taxon in bits(problem.taxa & ~root.taxa)
    ]


def _greedy_leads(search: Search, taxa: int, most: float) -> float:
    try:
        return search.greedy_within(taxa, most).leads
    except TooLarge:
        return float("inf")


def _whole(search: Search, taxa: int, effort: int) -> Node | None:
    """The search often halves a greedy key, so one that is too long gets its chance."""
    if _greedy_leads(search, taxa, 3 * _allowed(taxa)) > 3 * _allowed(taxa):
        return None
    root = polished(search, _best_without_riders(search, taxa, effort).node)
    return root if count_leads(root, search.two_leads) <= _allowed(taxa) else None


def _best_without_riders(search: Search, taxa: int, effort: int) -> Plan:
    """A vague taxon may add no leads, yet be named at so many that few give one name."""
    plan = search.best(taxa, effort)
    most = min(_MOST_ENDS, max(8, taxa.bit_count() // 2))
    clear = sum(1 << t for t, count in _ends_reached(plan.node, taxa).items() if count <= most)
    keep = search.problem.taxa_were_named or clear == taxa or clear.bit_count() < 2
    clear, problem = taxa if keep else clear, search.problem
    # Where many go, the key that is built without them may suit those that are less vague.
    is_much_changed = clear.bit_count() < _NEARLY_ALL * taxa.bit_count()
    if problem.most_gaps is not None and is_much_changed:
        plan = search.best(clear, effort)
    if (rest := clear & ~_too_vague(problem, plan.node)).bit_count() > 1:
        clear = rest
    return plan if clear == plan.node.taxa else search.best(clear, effort)


def _too_vague(problem: Problem, root: Node) -> TaxonSet:
    """The taxa that are unscored at too many of the couplets that they meet."""
    if problem.most_gaps is None:
        return 0
    more_than = [0] * (problem.most_gaps + 1)
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.question:
            unscored = node.taxa & node.question.unknown
            for count, taxa in enumerate(more_than if unscored else ()):
                more_than[count], unscored = taxa | unscored, taxa & unscored
            waiting += (child for _, child in node.branches)
    return more_than[-1] if (root.taxa & ~more_than[-1]).bit_count() > 1 else 0


def _ends_reached(root: Node, taxa: TaxonSet) -> dict[int, int]:
    """For each taxon, at how many leads it would be named."""
    digits: list[TaxonSet] = []  # every taxon's count at once, in binary
    waiting = [(root, taxa)]
    while waiting:
        node, here = waiting.pop()
        if node.question:
            passed = [(c, node.question.taxa_giving(answers, here)) for answers, c in node.branches]
            strays = here & ~reduce(or_, (taxa for _, taxa in passed))
            waiting += [(passed[0][0], passed[0][1] | strays), *passed[1:]]
            continue
        for place, digit in enumerate(digits):
            digits[place], here = digit ^ here, digit & here
        digits += [here] * bool(here)
    counts = dict.fromkeys(bits(taxa), 0)
    for place, digit in enumerate(digits):
        for taxon in bits(digit):
            counts[taxon] += 1 << place
    return counts


def _core(search: Search, ranked: list[int]) -> tuple[int, list[int]]:
    """The most taxa that make a compact key, and all the taxa by how well they would fit it.

    Taxa fit if they are scored for the characters that the key asks, and the key asks those that
    its taxa are scored for. So the two are grown together.
    """
    everyone = set_of(ranked)
    core, size, growth = 1 << ranked[0], 16, 1.5
    while growth > 1.05 and core != everyone:
        taxa = set_of(ranked[:size])
        most = _CORE_LEADS_A_TAXON * size + 30
        if _greedy_leads(search, taxa, most) <= most:
            core, ends = taxa, _ends_reached(search.plan(taxa).node, everyone)
            ranked = sorted(ranked, key=ends.__getitem__)
        else:
            growth **= 0.5
        size = min(ceil(core.bit_count() * growth), len(ranked))
    return core, ranked


def _with_more(search: Search, root: Node, leads: int, ranked: list[int]) -> Node:
    """Add the other taxa while there is room, the cheapest first."""
    waiting = [taxon for taxon in ranked if not root.taxa >> taxon & 1]
    for most_added in (2, 4, 8, 16, 32):
        left = []
        for taxon in waiting:
            room = min(most_added, _allowed(root.taxa | 1 << taxon) - leads)
            insertion = _Insertion(search, taxon, room)
            if grown := insertion.into(root):
                root, leads = grown[0], leads + grown[1]
            elif not insertion.is_too_vague:
                left.append(taxon)
        waiting = left
    return root


class _Insertion:
    """Follows a taxon down every lead that it fits, and splits the ends that it reaches."""

    def __init__(self, search: Search, taxon: int, room: int) -> None:
        self._search, self._taxon, self._room = search, 1 << taxon, room
        self.is_too_vague = False
        """It reaches too many ends, and would reach no fewer in a larger key."""

    def into(self, root: Node) -> tuple[Node, int] | None:
        """The new tree and the leads that it adds, or None if that is too many."""
        ends, waiting, gaps = [], [root], self._search.problem.most_gaps or _MOST_ENDS
        while waiting:
            node = waiting.pop()
            if node.question:
                waiting += (child for _, child in self._branches(node, fitting=True))
                gaps -= bool(node.question.unknown & self._taxon)
            else:
                ends.append(node)
            if len(ends) + len(waiting) > _MOST_ENDS or gaps < 0:
                self.is_too_vague = True
                return None
        added = 0
        for end in ends:
            added += self._search.plan(end.taxa | self._taxon).leads
            if added > self._room:
                return None
        return self._grown(root), added

    def _branches(self, node: Node, fitting: bool) -> list[tuple[int, Node]]:
        question = node.question
        assert question
        if question.unknown & self._taxon:
            return list(node.branches)
        answers = with_riders(question, [given for given, _ in node.branches], self._taxon)
        branches = zip(answers, (child for _, child in node.branches), strict=True)
        return [b for b in branches if not fitting or question.taxa_giving(b[0], self._taxon)]

    def _grown(self, node: Node) -> Node:
        question = node.question
        if question is None:
            return self._search.plan(node.taxa | self._taxon).node
        branches = tuple(
            (answers, self._grown(child) if question.taxa_giving(answers, self._taxon) else child)
            for answers, child in self._branches(node, fitting=False)
        )
        return Node(node.taxa | self._taxon, question, branches)
