"""What the directives for DELTA's KEY program mean for our keys."""

from typing import Any

from ..formats.runs import JobRun, Preset
from ..matrix import TaxonSet
from ..matrix.questions import Question
from .criteria import Ranker, Settings
from .problem import Problem
from .tree import Node

_WEIGHTS = ("rbase", "abase", "varywt", "reuse")
_SCORED_FIRST = "TREAT UNKNOWN AS INAPPLICABLE"
Path = tuple[int, ...]
"""The leads that are taken from the start of the key."""


def settings_of(run: JobRun, given: dict[str, Any], unobeyed: list[str]) -> Settings:
    """What is `given` overrides the run. What comes to nothing is added to `unobeyed`."""
    stated = {name: x for name in _WEIGHTS if (x := run.number(name.upper())) is not None}
    scored_first = run.has(_SCORED_FIRST)
    criterion = "dallwitz" if scored_first else "search"
    options: dict[str, Any] = {"criterion": criterion, **stated, **given}
    settings = Settings(**options, scored_first=scored_first)
    used = {"dallwitz": _WEIGHTS, "search": ()}.get(settings.criterion, ("abase",))
    changed = (name for name, x in stated.items() if x != getattr(Settings(), name))
    idle = [name.upper() for name in changed if name not in used and name not in given]
    idle += [_SCORED_FIRST] * (scored_first and settings.criterion == "search")
    unobeyed += (f"*{name} is not obeyed; with --criterion dallwitz it is." for name in idle)
    return settings


def preset_tree(run: JobRun, problem: Problem, settings: Settings, unobeyed: list[str]) -> Node:
    """The start of a key. As in KEY, a preset couplet has a lead for each state.

    KEY numbers the unfinished groups of a column from the top of its tabular key. So a group can
    be found only if all that lies to its left and above it is preset or finished.
    """
    presets = run.presets()
    if run.number("NUMBER OF CONFIRMATORY CHARACTERS"):
        cause = "KEY's confirmatory characters take up columns, so its place is not known"
        unobeyed += (_note(preset, cause) for preset in presets if preset.column > 1)
        presets = [preset for preset in presets if preset.column <= 1]
    if not presets:
        return Node(problem.taxa)
    ranker, questions = Ranker(problem, settings), {q.character: q for q in problem.questions}
    waiting = {(preset.column, preset.group): preset for preset in presets}
    couplets: dict[Path, Node] = {}
    groups: list[tuple[Path, TaxonSet]] = [((), problem.taxa)]
    for column in range(1, len(presets) + 1):
        below: list[tuple[Path, TaxonSet]] = []
        is_known = True
        for number, (path, taxa) in enumerate(groups, 1):
            preset = waiting.pop((column, number), None)
            node = _couplet(ranker, questions.get(preset.character), taxa) if preset else None
            if preset and not node:
                unobeyed.append(_note(preset, "it is left out, or does not part the taxa there"))
            if node:
                couplets[path] = node
                leads = enumerate(node.branches)
                below += [((*path, lead), child.taxa) for lead, (_, child) in leads] * is_known
            else:
                is_known = False
        groups = [(path, taxa) for path, taxa in below if problem.needs_splitting(taxa)]
    cause = "there is no such group, or the couplets before it are not all preset"
    unobeyed += (_note(preset, cause) for preset in waiting.values())

    def tree(path: Path, end: Node) -> Node:
        node = couplets.get(path, end)
        leads = enumerate(node.branches)
        branches = tuple((answers, tree((*path, lead), child)) for lead, (answers, child) in leads)
        return Node(node.taxa, node.question, branches)

    return tree((), Node(problem.taxa))


def _couplet(ranker: Ranker, question: Question | None, taxa: TaxonSet) -> Node | None:
    if question is None:
        return None
    if question.states or ranker.problem.matrix.characters[question.character].key_states:
        given = question.answers_of(taxa)
        leads = (1 << answer for answer in range(len(question.answers)) if given >> answer & 1)
        node = ranker.couplet(question, taxa, leads)
    else:
        node = next((one.node for one in ranker.rank(taxa, [question])), Node(taxa))
    return node if any(child.taxa != taxa for _, child in node.branches) else None


def _note(preset: Preset, cause: str) -> str:
    entry = f"{preset.character + 1},{preset.column}:{preset.group}"
    return f"*PRESET CHARACTERS {entry} is not obeyed: {cause}."
