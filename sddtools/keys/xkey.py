"""XKey's top-down builder, and finishing a tree that someone has begun.

Presets are a tree whose ends are still open. To force the root, pass the `node` of one of
`Ranker(problem, settings).rank(problem.taxa)`.
"""

from collections.abc import Callable
from functools import cache

from ..matrix import bits, set_of
from ..matrix.questions import Question
from ..model import UsageError
from .criteria import Ranker, Settings
from .problem import Problem
from .search import Search, TooLarge
from .selection import key_what_fits
from .tree import Node, couplets_in_order, restricted
from .types import SetAside

EFFORT = 400_000
_EFFORT_FOR_PRINT = 200_000
"""Half, which pays for the further characters and the likely couplets."""
LEADS_A_TAXON = 8
LEADS_ALWAYS_ALLOWED = 1500
_KEEP_ALL_FACTOR = 5
_FIRST_TRY = 128
"""Larger sets are keyed in growing parts, since a key that fails costs the most."""

_TOO_VAGUE = "too many characters are unscored or variable"

Built = tuple[Node, list[SetAside]]


def build_tree(problem: Problem, settings: Settings, presets: Node | None = None) -> Built:
    """The finished tree, and the taxa that it leaves out."""
    start = presets or Node(problem.taxa)
    if settings.criterion == "search":
        return _searched(problem, settings, start)
    grown = _what_fits(problem, settings, start)
    lacking: dict[int, list[int]] = {}
    for node in couplets_in_order(grown):
        assert node.question
        dropped = node.taxa
        for _, child in node.branches:
            dropped &= ~child.taxa
        for taxon in bits(dropped):
            lacking.setdefault(taxon, []).append(node.question.character)
    root = restricted(grown, grown.taxa & ~set_of(lacking))
    if not root.taxa:
        raise UsageError("Reading missing values as inapplicable leaves no taxon to key.")
    to_score = problem.worth_scoring(root.taxa)
    return root, [
        SetAside(
            taxon, "a missing value is read as inapplicable", (*dict.fromkeys(lacking[taxon]),)
        )
        if taxon in lacking
        else SetAside(taxon, _TOO_VAGUE, to_score(taxon))
        for taxon in bits(problem.taxa & ~root.taxa)
    ]


def _searched(problem: Problem, settings: Settings, start: Node) -> Built:
    search = Search(problem, settings.two_leads)
    effort = _EFFORT_FOR_PRINT if problem.for_print else EFFORT
    root, set_aside = key_what_fits(search, effort, settings.keep_all)
    if not start.question:
        return root, set_aside

    @cache
    def searched(taxa: int) -> Node:
        return search.best(taxa, effort * taxa.bit_count() // root.taxa.bit_count()).node

    return _with_ends(restricted(start, root.taxa), searched), set_aside


def _with_ends(node: Node, finish: Callable[[int], Node]) -> Node:
    if not node.question:
        return finish(node.taxa)
    branches = tuple((answers, _with_ends(child, finish)) for answers, child in node.branches)
    return Node(node.taxa, node.question, branches)


def _what_fits(problem: Problem, settings: Settings, start: Node) -> Node:
    """A tree for as many of the best described taxa as keep it to a usable size."""
    scored = dict.fromkeys(bits(problem.taxa), 0)
    for question in problem.questions:
        for taxon in bits(problem.taxa & ~question.unknown):
            scored[taxon] += 1
    ranked = sorted(scored, key=lambda taxon: -scored[taxon])

    def attempt(count: int) -> Node | None:
        most = max(LEADS_A_TAXON * count, LEADS_ALWAYS_ALLOWED)
        most *= _KEEP_ALL_FACTOR if settings.keep_all else 1
        taxa = set_of(ranked[:count])
        try:
            return _Grower(Ranker(problem, settings), most).grow(restricted(start, taxa))
        except (TooLarge, RecursionError):
            if settings.keep_all:
                raise UsageError(
                    f"The {settings.criterion} key for all these taxa passes {most:,} leads, since "
                    "each unknown or variable cell puts a taxon under several. Leave out "
                    "--keep-all, or include fewer taxa."
                ) from None
            return None

    if settings.keep_all:
        return attempt(len(ranked)) or start
    if any(scored.values()):
        ranked = [taxon for taxon in ranked if scored[taxon]]
    if problem.is_known_to_fit:  # so nearly all of them will fit this tree too
        count = len(ranked)
        while not (tree := attempt(count)):
            count = count * 4 // 5
        return tree
    best, low, high = Node(1 << ranked[0]), 1, len(ranked) + 1
    while low < len(ranked) and (high > len(ranked) or high - low > max(1, low // 4)):
        growing = high > len(ranked)
        count = min(max(2 * low, _FIRST_TRY), len(ranked)) if growing else (low + high) // 2
        if tree := attempt(count):
            best, low = tree, count
        else:
            high = count
    return best


class _Grower:
    """Depth first. Raises TooLarge once the tree, written out in full, has too many leads."""

    def __init__(self, ranker: Ranker, most_leads: int) -> None:
        self._ranker, self._room = ranker, most_leads
        self._path: list[Question] = []
        self._reused: set[Question] = set()
        self._known: dict[int, tuple[Node, int]] = {}

    def grow(self, node: Node, questions: list[Question] | None = None) -> Node:
        if questions is None:
            questions = self._ranker.preferred
        if node.question:
            return self._below(node, questions)
        if known := self._known.get(node.taxa):
            self._spend(known[1])
            self._finish_path()
            return known[0]
        room = self._room
        chosen, useful = self._ranker.best(node.taxa, questions, self._path)
        grown = self._below(chosen, useful)
        self._known[node.taxa] = grown, room - self._room
        return grown

    def _below(self, node: Node, questions: list[Question]) -> Node:
        if not node.question:
            self._finish_path()
            return node
        self._spend(len(node.branches))
        self._path.append(node.question)
        branches = tuple([(a, self.grow(child, questions)) for a, child in node.branches])
        self._path.pop()
        return Node(node.taxa, node.question, branches)

    def _spend(self, leads: int) -> None:
        self._room -= leads
        if self._room < 0:
            raise TooLarge

    def _finish_path(self) -> None:
        """A character becomes cheaper once, when the first path through it ends."""
        for question in set(self._path) - self._reused:
            self._reused.add(question)
            self._ranker.costs[question] /= self._ranker.settings.reuse
