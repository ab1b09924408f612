"""Choosing the taxa to key, where keying them all would swell the key."""

from ..matrix import bits
from .assemble import worth_scoring
from .problem import Problem
from .search import Search, TooLarge, with_riders
from .tree import Node, count_leads
from .types import SetAside

LEADS_A_TAXON = 3
_ALWAYS_ALLOWED = 150
"""A key of so few leads is never too long."""
_MOST_ENDS = 12
"""A vague taxon is let in only if it would be named at no more leads than this."""


def _allowed(taxa: int) -> int:
    return max(LEADS_A_TAXON * taxa.bit_count(), _ALWAYS_ALLOWED)


def _by_description(problem: Problem) -> list[int]:
    """The best described first: a character counts by how many taxa are scored for it."""
    score = dict.fromkeys(bits(problem.taxa), 0)
    for question in problem.questions:
        valued = problem.taxa & ~question.unknown
        if sum(map(bool, question.answers)) > 1:
            count = valued.bit_count()
            for taxon in bits(valued):
                score[taxon] += count * count
    return sorted((taxon for taxon in score if score[taxon]), key=lambda taxon: -score[taxon])


def key_what_fits(search: Search, effort: int, keep_all: bool) -> tuple[Node, list[SetAside]]:
    problem = search.problem
    ranked = _by_description(problem)
    described = sum(1 << taxon for taxon in ranked)
    if keep_all or not described:
        return search.best(problem.taxa, effort).node, []
    root = _whole(search, described, effort) or _part(search, ranked, effort)
    return root, [
        SetAside(
            taxon,
            "too few characters are scored" if described >> taxon & 1 else "no character is scored",
            worth_scoring(problem, taxon, root.taxa),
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
    root = search.best(taxa, effort).node
    return root if count_leads(root, search.two_leads) <= _allowed(taxa) else None


def _part(search: Search, ranked: list[int], effort: int) -> Node:
    """Key a well-described core with room to spare, then add the rest where they cost least."""
    low, high = 1, len(ranked)
    while high - low > max(1, low // 10):
        middle = min((low + high) // 2, max(4 * low, 64))
        taxa = sum(1 << taxon for taxon in ranked[:middle])
        most = 0.8 * LEADS_A_TAXON * middle
        low, high = (middle, high) if _greedy_leads(search, taxa, most) <= most else (low, middle)
    root = search.best(sum(1 << taxon for taxon in ranked[:low]), effort).node
    leads = count_leads(root, search.two_leads)
    waiting = ranked[low:]
    for most_added in (2, 4, 6, 10, 16):
        left = []
        for taxon in waiting:
            room = min(most_added, _allowed(root.taxa | 1 << taxon) - leads)
            if grown := _Insertion(search, taxon, room).into(root):
                root, leads = grown[0], leads + grown[1]
            else:
                left.append(taxon)
        waiting = left
    return root


class _Insertion:
    """Follows a taxon down every lead that it fits, and splits the ends that it reaches."""

    def __init__(self, search: Search, taxon: int, room: int) -> None:
        self._search, self._taxon, self._room = search, 1 << taxon, room

    def into(self, root: Node) -> tuple[Node, int] | None:
        """The new tree and the leads that it adds, or None if that is too many."""
        ends, waiting = [], [root]
        while waiting:
            node = waiting.pop()
            if node.question:
                waiting += (child for _, child in self._branches(node, fitting=True))
            else:
                ends.append(node)
            if len(ends) + len(waiting) > _MOST_ENDS:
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
