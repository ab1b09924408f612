"""The file of a key's choices. It names characters and states, so it outlives their order."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from ..files import yamltext
from ..files.reading import read_text
from ..io.saving import save_file
from ..matrix import bits
from ..matrix.questions import Question
from ..model import DataError, Dataset, Entity, Finder, Model, UsageError, replace
from ..model.stored import first_fault
from .criteria import WORDS, Ranker, Settings
from .editing import statements_of
from .problem import Problem
from .tree import Node, couplets_in_order

VERSION = 1
_MARK = "sddtools-choices"
_DEEPEST = 200
T = TypeVar("T", bound=Model)


class Named(Model):
    id: str = ""
    label: str = ""


Name = str | Named
"""A string is an id or a label."""


class ChosenLead(Model):
    states: tuple[Name, ...] = ()
    over: Decimal | None = None
    up_to: Decimal | None = None
    any_number: bool = False
    inapplicable: bool = False
    next: str = ""
    """The name of a couplet."""


class ChosenCouplet(Model):
    name: str = ""
    character: Name
    leads: tuple[ChosenLead, ...] = ()
    """If there are none, the criterion chooses them."""
    cut: Decimal | None = None
    """The user's own limit for a measurement, which is kept even where ranges cross it."""


class Priority(Model):
    character: Name
    priority: Decimal


class Choices(Model):
    criterion: str = ""
    leads: str = ""
    missing: str = ""
    priorities: tuple[Priority, ...] = ()
    couplets: tuple[ChosenCouplet, ...] = ()
    """The first is the start."""


def read_choices(path: Path) -> Choices:
    tree, problems = yamltext.parse(read_text(path, None), str(path))
    if problems:
        raise DataError(problems)
    if not isinstance(tree, yamltext.Map) or _MARK not in tree:
        raise UsageError(f'{path} is no file of choices: it lacks the line "{_MARK}: {VERSION}".')
    if tree[_MARK] != str(VERSION):
        raise UsageError(f"{path} is of version {tree[_MARK]}, and this sddtools reads {VERSION}.")

    def converted(value: Any, kind: type[T], place: str) -> T:
        try:
            return kind.model_validate(value)
        except ValueError as error:
            raise UsageError(f"{place}: {first_fault(error)}.") from None

    if isinstance(couplets := tree.get("couplets"), yamltext.Seq):
        for couplet, line in zip(couplets, couplets.lines, strict=True):
            converted(couplet, ChosenCouplet, f"{path}, line {line}")
    choices = converted({k: v for k, v in tree.items() if k != _MARK and v}, Choices, str(path))
    if fault := _fault(choices):
        raise UsageError(f"{path}: {fault}.")
    words = {}
    for name, allowed in WORDS.items():
        words[name] = word = getattr(choices, name).lower()
        if word and word not in allowed:
            raise UsageError(f'{path}: {name} is one of {", ".join(allowed)}, not "{word}".')
    return replace(choices, **words)


def _fault(choices: Choices) -> str | None:
    names = [couplet.name for couplet in choices.couplets]
    leads = [lead for couplet in choices.couplets for lead in couplet.leads]
    places = {name: place for place, name in enumerate(names)}
    targets = {lead.next for lead in leads}
    numbers = [p.priority for p in choices.priorities]
    numbers += (x for lead in leads for x in (lead.over, lead.up_to) if x is not None)
    numbers += (couplet.cut for couplet in choices.couplets if couplet.cut is not None)
    if not all(number.is_finite() for number in numbers):
        return "limits and priorities must be finite numbers"
    depths = [0] * len(names)
    for place, couplet in enumerate(choices.couplets):
        if place and (not couplet.name or couplet.name not in targets):
            subject = _words(couplet.character)
            return f'the couplet on "{subject}" needs a `name` that some lead gives as its `next`'
        if couplet.name and places[couplet.name] != place:
            return f'two couplets are named "{couplet.name}"'
        for target in filter(None, (lead.next for lead in couplet.leads)):
            if places.get(target, -1) <= place:
                return f'a lead goes to "{target}", but no later couplet has that name'
            depths[places[target]] = max(depths[places[target]], depths[place] + 1)
    return f"it is over {_DEEPEST} couplets deep" if max(depths, default=0) > _DEEPEST else None


def save_choices(
    path: Path, problem: Problem, settings: Settings, root: Node, *, force: bool = False
) -> None:
    characters = problem.matrix.characters
    order = couplets_in_order(root)
    names = {node: f"n{number}" for number, node in enumerate(order, 1)}

    def named(entity: Entity) -> dict[str, str]:
        return {"id": entity.id, "label": entity.name}

    def couplet(node: Node) -> dict[str, Any]:
        assert node.question
        character, leads = characters[node.question.character], []
        for said, (_, child) in zip(statements_of(problem, node), node.branches, strict=True):
            lead = {
                "states": [named(character.states[state]) for state in said.states],
                "over": said.low is not None and yamltext.Raw(f"{said.low:f}"),
                "up_to": said.high is not None and yamltext.Raw(f"{said.high:f}"),
                "any_number": said.any_number,
                "inapplicable": said.inapplicable,
                "next": names.get(child),
            }
            leads.append({key: value for key, value in lead.items() if value})
        cut = problem.cuts.get(node.question)
        own = {} if cut is None else {"cut": yamltext.Raw(f"{cut:f}")}
        return {"name": names[node], "character": named(character), **own, "leads": leads}

    content = {
        _MARK: VERSION,
        "criterion": settings.criterion,
        "leads": settings.leads,
        "missing": settings.missing,
        "priorities": [
            {"character": named(characters[index]), "priority": yamltext.Raw(f"{priority:.15g}")}
            for index, priority in settings.priorities.items()
        ],
        "couplets": list(map(couplet, order)),
    }
    # The choices that were replayed may be saved again, with whatever was added to them.
    resumed = path.is_file() and re.search(f"(?m)^{_MARK}:".encode(), path.read_bytes())
    text = yamltext.dump({k: v for k, v in content.items() if v})
    save_file(path, text.encode(), force=force, rewriting=bool(resumed))


def _words(name: Name) -> str:
    return name if isinstance(name, str) else name.label or name.id


def _find(entities: Sequence[Entity], name: Name, notes: list[str]) -> int | None:
    """A label counts for more than an id, since some programs number their ids afresh."""
    id, label = (name, name) if isinstance(name, str) else (name.id, name.label)
    finder = Finder(entities, "")
    by_id, by_label = finder.with_id(id), finder.candidates(label)
    if by_id is not None and (isinstance(name, str) or not label or by_id in by_label):
        return by_id
    if len(by_label) == 1:
        return min(by_label)
    if by_id is not None:
        notes.append(f'"{label}" is taken to be "{entities[by_id].name}", which has its id.')
    return by_id


def priorities_in(choices: Choices, dataset: Dataset, notes: list[str]) -> dict[int, float]:
    result = {}
    for one in choices.priorities:
        if (index := _find(dataset.characters, one.character, notes)) is None:
            notes.append(f'The priority of "{_words(one.character)}" names no one character.')
        else:
            result[index] = float(one.priority)
    return result


def replay(choices: Choices, problem: Problem, settings: Settings, notes: list[str]) -> Node:
    """The tree that the choices begin. What no longer applies is added to `notes`."""
    if not choices.couplets:
        return Node(problem.taxa)
    player = _Player(choices, Ranker(problem, settings), notes)
    root = player.node(choices.couplets[0], problem.taxa)
    if unreached := [c for c in choices.couplets if c.name not in player.reached]:
        listed = ", ".join(f'{c.name} ("{_words(c.character)}")' for c in unreached)
        notes.append(f"These choices are no longer reached: {listed}.")
    return root


class _Player:
    def __init__(self, choices: Choices, ranker: Ranker, notes: list[str]) -> None:
        self._ranker, self._notes = ranker, notes
        self._characters = ranker.problem.matrix.characters
        self._questions = {q.character: q for q in ranker.problem.questions}
        self._couplets = {couplet.name: couplet for couplet in choices.couplets}
        self._nodes: dict[tuple[str, int], Node] = {}
        self.reached: set[str] = set()

    def node(self, couplet: ChosenCouplet, taxa: int) -> Node:
        self.reached.add(couplet.name)
        if (couplet.name, taxa) not in self._nodes:
            self._nodes[couplet.name, taxa] = self._node(couplet, taxa)
        return self._nodes[couplet.name, taxa]

    def _note(self, couplet: ChosenCouplet, text: str) -> None:
        name = f" {couplet.name}" if couplet.name else ""
        self._notes.append(f'The choice{name} of "{_words(couplet.character)}" {text}.')

    def _node(self, couplet: ChosenCouplet, taxa: int) -> Node:
        index = _find(self._characters, couplet.character, self._notes)
        if index not in self._questions:
            cause = "no one character has that name" if index is None else "it is not included"
            self._note(couplet, f"no longer applies: {cause}")
            return Node(taxa)
        question, leads = self._questions[index], {}
        if couplet.cut is not None and not question.states:
            question = self._ranker.problem.cut_at(index, couplet.cut)
        free = 2 * question.inapplicable - 1
        for lead in couplet.leads:
            if answers := self._answers(couplet, question, lead) & free:
                leads[answers], free = lead.next, free & ~answers
        if leads:
            leads |= dict.fromkeys(self._rest(question, free, taxa), "")
            node = self._ranker.couplet(question, taxa, leads)
        else:
            node = next((one.node for one in self._ranker.rank(taxa, [question])), Node(taxa))
        if all(child.taxa == taxa for _, child in node.branches) or len(node.branches) < 2:
            self._note(couplet, "no longer applies: it does not part the taxa there")
            below = [leads[answers] for answers, _ in node.branches if leads.get(answers)]
            return self.node(self._couplets[below[0]], taxa) if below else Node(taxa)
        branches = [
            (a, self.node(self._couplets[leads[a]], child.taxa) if leads.get(a) else child)
            for a, child in node.branches
        ]
        return Node(taxa, question, tuple(branches))

    def _answers(self, couplet: ChosenCouplet, question: Question, lead: ChosenLead) -> int:
        answers = question.inapplicable * lead.inapplicable
        for name in lead.states:
            state = _find(self._characters[question.character].states, name, self._notes)
            if state is None:
                self._note(couplet, f'names a state that it does not have: "{_words(name)}"')
            answers |= sum(1 << a for a, states in enumerate(question.states) if state in states)
        if lead.any_number or lead.over is not None or lead.up_to is not None:
            if question.states:
                self._note(couplet, "gives numbers for a character that has states")
            else:
                first = 0 if lead.over is None else _cut(question, lead.over)
                end = len(question.gaps) + 1 if lead.up_to is None else _cut(question, lead.up_to)
                answers |= max((1 << end) - (1 << first), 0)
        return answers

    def _rest(self, question: Question, free: int, taxa: int) -> list[int]:
        """Leads for the answers that the taxa give and the choice does not mention."""
        given = [1 << answer for answer in bits(free) if question.answers[answer] & taxa]
        if question.states and not self._ranker.settings.two_leads:
            return given
        leads: list[int] = []
        for answer in given:
            is_parted = question.ordered and leads and ~free & answer - (leads[-1] & -leads[-1])
            if leads and not is_parted:
                leads[-1] |= answer
            else:
                leads.append(answer)
        return leads


def _cut(question: Question, limit: Decimal) -> int:
    """How many answers lie below the gap in the data that is nearest to the limit."""
    value = float(limit)
    distances = [max(start - value, value - end, 0) for start, end in question.gaps]
    return 1 + min(reversed(range(len(distances))), key=distances.__getitem__, default=0)
