"""From several trees with different roots to one rule base."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...formats.registry import run_for
from ...io.loading import Data, StrPath, read
from ...matrix import bits, set_of
from ...model import Finder, UsageError
from ...model.finding import References
from ..assemble import couplets_of
from ..criteria import IMPROPER, Ranker, Settings
from ..pooling import pool
from ..problem import Problem, problem_of
from ..tree import Node, couplets_in_order
from ..types import SetAside, Statement
from ..xkey import build_tree
from .conditions import Fitting, both
from .overrides import apply_overrides, read_overrides
from .reinforcer import Draft, reinforce
from .types import Conclusion, Rule, RuleBase

_MOST_PATHS = 100_000


def build_rules(
    dataset: Data,
    *,
    trees: int = 5,
    roots: References = None,
    criterion: str = "entropy",
    leads: str = "two",
    taxa: References = None,
    characters: References = None,
    within: str | int | None = None,
    rank: str | None = None,
    equal_reliabilities: bool = False,
    overrides: StrPath | None = None,
) -> RuleBase:
    """Make a rule base for an expert system, from several trees with different roots.

    Parameters:
        dataset: A data set, or its path.
        trees: How many trees to grow, each from one of the best characters.
        roots: The characters that start the trees, in place of `trees`.
        criterion, leads, taxa, characters, within, rank, equal_reliabilities: As for
            `prepare_key`.
        overrides: A file of an expert's certainty factors.

    >>> len(sddtools.build_rules("samples/maples", trees=3).roots)
    3
    """
    if trees < 1:
        raise UsageError(f"A rule base needs at least one tree, not {trees}.")
    settings = Settings(criterion, leads)
    wanted = [] if overrides is None else read_overrides(Path(overrides))
    if taxa is not None and (within is not None or rank is not None):
        raise UsageError("Choose the taxa either by listing them or by --within and --rank.")
    dataset, pooled = pool(run_for(read(dataset), "key").applied(), within, rank)
    problem = problem_of(dataset, pooled or taxa, characters, equal_reliabilities)
    starts = Finder(dataset.characters, "character").all(roots) or []
    grown, set_aside = _grow(problem, settings, starts, len(starts) or trees)
    problem = Problem(problem.matrix, grown[0].taxa, problem.questions)
    drafts = [draft for tree in grown for draft in _paths(problem, tree)]
    kept, findings = reinforce(drafts, Fitting(problem))
    position = {dataset.taxa[row].id: row for row in bits(problem.taxa)}
    main = {row: position.get(dataset.taxa[row].variant_of, row) for row in position.values()}
    weights = {t: settings.abase ** (problem.abundance(t) - 5) for t in sorted(set(main.values()))}
    total = sum(weights.values())
    rules = []
    for conditions, rows in sorted(kept, key=lambda d: ([*bits(d[1])], len(d[0]))):
        named = sorted({main[row] for row in bits(rows)})
        here = sum(weights[taxon] for taxon in named)
        conclusions = (
            Conclusion(t, certainty_factor(weights[t] / total, weights[t] / here)) for t in named
        )
        rules.append(Rule(conditions, tuple(conclusions)))
    base = RuleBase(
        dataset,
        tuple(rules),
        tuple(weights),
        tuple(question.character for question in problem.questions),
        tuple(tree.question.character for tree in grown if tree.question),
        len(drafts),
        tuple(findings),
        tuple(set_aside),
    )
    return apply_overrides(base, wanted) if wanted else base


def certainty_factor(prior: float, posterior: float) -> float:
    """MYCIN's, from p(x) and p(x|a)."""
    if posterior == 1:
        return 1.0
    return (posterior - prior) / (1 - prior if posterior > prior else prior)


def _grow(
    problem: Problem, settings: Settings, starts: Sequence[int], count: int
) -> tuple[list[Node], list[SetAside]]:
    """The first tree settles which taxa the base covers."""
    forced = _openings(problem, settings, starts[:1])[0] if starts else None
    first, set_aside = build_tree(problem, settings, forced)
    if not first.question:
        raise UsageError("No character tells any two of these taxa apart, so there are no rules.")
    problem = Problem(problem.matrix, first.taxa, problem.questions, is_known_to_fit=True)
    grown, uses = [first], Counter[int]()
    for opening in _openings(problem, settings, starts[1:]) if count > 1 else ():
        if len(grown) < count and opening.question is not first.question:
            # Ties go to characters that earlier trees lack, which is what more trees are for.
            uses.subtract(
                {n.question.character for n in couplets_in_order(grown[-1]) if n.question}
            )
            grown.append(build_tree(problem, replace(settings, priorities=uses), opening)[0])
    return grown, set_aside


def _openings(problem: Problem, settings: Settings, wanted: Sequence[int]) -> list[Node]:
    """First couplets: on these characters, or else on all that serve, the best first."""
    ranked = Ranker(problem, settings).rank(problem.taxa)
    if not wanted:
        return [candidate.node for candidate in ranked if candidate.standing != IMPROPER]
    nodes = {candidate.question.character: candidate.node for candidate in ranked}
    for character in wanted:
        if character not in nodes:
            raise UsageError(
                f'"{problem.matrix.characters[character].name}" cannot start a tree: it is '
                "excluded, is text, or does not divide these taxa."
            )
    return [nodes[character] for character in wanted]


def _paths(problem: Problem, tree: Node) -> Iterator[Draft]:
    """A rule for each way from the root to a name."""
    couplets = couplets_of(problem, tree)
    waiting: list[tuple[int, dict[int, Statement]]] = [(1, {})] if couplets else []
    for _ in range(_MOST_PATHS):
        if not waiting:
            return
        number, above = waiting.pop()
        for lead in couplets[number - 1].leads:
            said = lead.statement
            path = above | {said.character: both(above.get(said.character, said), said)}
            if lead.goto:
                waiting.append((lead.goto, path))
            else:
                yield tuple(path[c] for c in sorted(path)), set_of(lead.taxa)
    raise UsageError(f"A tree gives over {_MOST_PATHS:,} rules. Include fewer taxa.")
