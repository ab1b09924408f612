"""A key built step by step: XKey's semi-automatic and interactive modes."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from ..matrix import bits
from ..matrix.questions import Question
from ..model import UsageError
from .assemble import round_value
from .criteria import Candidate, Ranker, Settings
from .problem import Problem
from .tree import Node
from .types import Statement
from .xkey import LEADS_A_TAXON, LEADS_ALWAYS_ALLOWED

Path = tuple[int, ...]
"""The lead taken at each couplet from the root, from 0."""


class Editor:
    """`root` is the tree so far. Give it to `build_tree` as the presets to finish it."""

    def __init__(self, problem: Problem, settings: Settings, root: Node | None = None) -> None:
        self.problem, self.ranker = problem, Ranker(problem, settings)
        self.root = root or Node(problem.taxa)
        self._earlier: list[Node] = []

    def _trail(self, path: Path) -> list[Node]:
        trail = [self.root]
        for lead in path:
            trail.append(trail[-1].branches[lead][1])
        return trail

    def node(self, path: Path) -> Node:
        return self._trail(path)[-1]

    def walk(self) -> Iterator[tuple[Path, Node]]:
        waiting: list[tuple[Path, Node]] = [((), self.root)]
        while waiting:
            path, node = waiting.pop()
            yield path, node
            waiting += reversed([((*path, n), b[1]) for n, b in enumerate(node.branches)])

    def is_open(self, node: Node) -> bool:
        return not node.question and self.problem.needs_splitting(node.taxa)

    def next_open(self) -> Path | None:
        return next((path for path, node in self.walk() if self.is_open(node)), None)

    def candidates(self, path: Path) -> list[Candidate]:
        *above, node = self._trail(path)
        return self.ranker.rank(node.taxa, asked=(n.question for n in above if n.question))

    def cut(self, path: Path, character: int, limit: Decimal) -> Candidate:
        """A couplet at the user's own limit. A taxon that crosses it takes both leads."""
        own, taxa = self.problem.matrix.characters[character], self.node(path).taxa
        if not own.numeric or all(q.character != character for q in self.problem.questions):
            raise UsageError(f'"{own.name}" is no measurement, or is not included.')
        ranked = self.ranker.rank(taxa, [self.problem.cut_at(character, limit)])
        if not ranked or all(child.taxa == taxa for _, child in ranked[0].node.branches):
            raise UsageError(f'A cut of "{own.name}" at {limit} does not part the taxa here.')
        return ranked[0]

    def add(self, path: Path, candidate: Candidate) -> None:
        """This replaces whatever was there."""
        self._put(path, candidate.node)

    def delete(self, path: Path) -> None:
        """The couplet goes, with all below it, and its lead is open again."""
        node = self.node(path)
        if not node.question:
            raise UsageError("There is no couplet there to delete.")
        self._put(path, Node(node.taxa))

    def undo(self) -> None:
        if not self._earlier:
            raise UsageError("There is nothing to undo.")
        self.root = self._earlier.pop()

    def _put(self, path: Path, new: Node) -> None:
        for node, lead in zip(self._trail(path)[-2::-1], path[::-1], strict=True):
            branches = list(node.branches)
            branches[lead] = branches[lead][0], new
            new = Node(node.taxa, node.question, tuple(branches))
        self._earlier.append(self.root)
        self.root = new

    def settle_ties(self, ask: Callable[[Path, list[Candidate]], Candidate | None]) -> None:
        """Take the best character at each open lead, asking at ties until the answer is None."""
        room = max(LEADS_A_TAXON * self.problem.taxa.bit_count(), LEADS_ALWAYS_ALLOWED)
        waiting = [path for path, node in self.walk() if self.is_open(node)][::-1]
        while waiting and room > 0:
            path = waiting.pop()
            ranked = self.candidates(path)
            is_tie = len(ranked) > 1 and ranked[0].ties_with(ranked[1])
            chosen = ask(path, ranked) if is_tie else ranked[0]
            if chosen is None:
                return
            self.add(path, chosen)
            branches = list(enumerate(chosen.node.branches))
            waiting += ((*path, n) for n, (_, child) in reversed(branches) if self.is_open(child))
            room -= len(branches)


def statements_of(problem: Problem, node: Node) -> list[Statement]:
    """What each lead says so far. The finished key may choose rounder limits, and add states."""
    question = node.question
    assert question
    values = [answers & ~question.inapplicable for answers, _ in node.branches]
    limits = _limits(problem, question, values)
    return [
        Statement(
            question.character,
            tuple(
                sorted(s for a in bits(own if question.states else 0) for s in question.states[a])
            ),
            *limits.get(own, (None, None)),
            above_low=own in limits and limits[own][0] is not None,
            any_number=own in limits and len(limits) == 1,
            inapplicable=answers != own,
        )
        for own, (answers, _) in zip(values, node.branches, strict=True)
    ]


def _limits(
    problem: Problem, question: Question, values: list[int]
) -> dict[int, tuple[Decimal | None, Decimal | None]]:
    if question.states:
        return {}
    in_order = sorted(filter(None, values))
    whole = problem.matrix.characters[question.character].type == "integer"
    cuts = [round_value(*question.gaps[own.bit_length() - 1], whole) for own in in_order[:-1]]
    return dict(zip(in_order, zip([None, *cuts], [*cuts, None], strict=True), strict=False))
