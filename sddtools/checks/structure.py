"""Checks of definitions, ids and the references between them."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from ..model import (
    Character,
    CharacterTree,
    Code,
    Hierarchy,
    HierarchyNode,
    Lead,
    StoredKey,
    TreeNode,
)
from ..text.lists import listing, quoted
from . import codes
from .numbers import bounds_problems, order_problems, proportion_problems
from .report import Problem, Report
from .values import state_problems

_COLLECTIONS = (
    "characters",
    "taxa",
    "concepts",
    "trees",
    "names",
    "hierarchies",
    "descriptions",
    "keys",
    "vouchers",
    "agents",
    "publications",
    "areas",
    "audiences",
    "spare_media",
)


def check_structure(report: Report) -> None:
    _Structure(report).check()


def cycles(links: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Circles that share no member, such that none is left without them."""
    left = dict(links)
    while True:
        try:
            TopologicalSorter(left).prepare()
        except CycleError as error:
            members = error.args[1][:0:-1]
        else:
            return
        yield members
        for member in members:
            del left[member]


def _repeated(ids: Iterable[str]) -> list[str]:
    return [key for key, count in Counter(ids).items() if key and count > 1]


def _duplicates(ids: Iterable[str], kind: str) -> Iterator[Problem]:
    for key in _repeated(ids):
        yield codes.DUPLICATE_ID, f"several {kind} with the id {quoted(key)}"


def _dangling(ids: Iterable[str], known: Container[str], kind: str) -> Iterator[Problem]:
    for key in dict.fromkeys(ids):
        if key and key not in known:
            yield codes.DANGLING, f"a reference to the {kind} {quoted(key)}, which does not exist"


def _circles(links: Mapping[str, Iterable[str]], kind: str) -> Iterator[Problem]:
    for members in cycles(links):
        yield codes.REFERENCE_CYCLE, f"a circle of {kind}: {listing(map(quoted, members))}"


def _node_problems(
    nodes: Sequence[TreeNode | HierarchyNode | Lead], kind: str
) -> Iterator[Problem]:
    parents = {node.id: (node.parent,) for node in nodes if node.id}
    yield from _duplicates((node.id for node in nodes), f"{kind}s")
    yield from _dangling((node.parent for node in nodes), parents, f"parent {kind}")
    yield from _circles(parents, f"{kind}s")


class _Structure:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._dataset = dataset = report.dataset
        self._characters = report.matrix.position
        self._names = {name.id for name in dataset.names}
        self._taxa = {taxon.id: taxon for taxon in dataset.taxa}
        self._concepts = {concept.id for concept in dataset.concepts}
        self._keys = {key.id for key in dataset.keys}
        self._leads = {lead.id for key in dataset.keys for lead in key.leads}

    def _add(self, owner: str, problems: Iterable[Problem], taxon: int | None = None) -> None:
        for code, words in problems:
            self._report.add(code, f"{owner} has {words}.", taxon)

    def _unknown_names(self, ids: Iterable[str]) -> Iterator[Problem]:
        return _dangling(ids, self._names, "taxon name")

    def check(self) -> None:
        dataset = self._dataset
        self._check_ids()
        self._add("The data set", self._dataset_problems())
        for index, character in enumerate(dataset.characters):
            for code, words in self._character_problems(index, character):
                self._report.about_character(code, index, f"has {words}")
        self._check_dependency_cycles()
        self._check_taxa()
        for modifier in dataset.modifiers().values():
            problems = proportion_problems(modifier.lower, modifier.upper)
            self._add(f"The modifier {quoted(modifier.name)}", problems)
        for tree in dataset.trees:
            self._add(f"The character tree {quoted(tree.name)}", self._tree_problems(tree))
        for hierarchy in dataset.hierarchies:
            problems = self._hierarchy_problems(hierarchy)
            self._add(f"The hierarchy {quoted(hierarchy.name)}", problems)
        for key in dataset.keys:
            self._add(f"The key {quoted(key.name)}", self._key_problems(key))
        for description in dataset.descriptions:
            if unknown := list(self._unknown_names(description.scope.names)):
                self._add(f"The description {quoted(description.name)}", unknown)

    def _check_ids(self) -> None:
        for field in _COLLECTIONS:
            entities = getattr(self._dataset, field)
            sharing = defaultdict(list)
            for index, entity in enumerate(entities):
                sharing[entity.id].append(index)
            for key in _repeated(entity.id for entity in entities):
                names = listing(quoted(entities[index].name) for index in sharing[key])
                self._report.add(
                    codes.DUPLICATE_ID,
                    f"The {field.replace('_', ' ')} {names} share the id {quoted(key)}.",
                    sharing[key][1] if field == "taxa" else None,
                    sharing[key][1] if field == "characters" else None,
                )

    def _dataset_problems(self) -> Iterator[Problem]:
        dataset = self._dataset
        yield from self._unknown_names(dataset.scope.names)
        yield from _duplicates((m.id for c in dataset.concepts for m in c.modifiers), "modifiers")
        yield from _duplicates((s.id for c in dataset.concepts for s in c.states), "shared states")
        listed = (c for d in dataset.directives for entry in d.entries for c in entry.characters)
        yield from _dangling(listed, self._characters, "character")
        subkeys = {k.id: {lead.subkey: 0 for lead in k.leads} for k in dataset.keys if k.id}
        yield from _circles(subkeys, "keys")

    def _character_problems(self, index: int, character: Character) -> Iterator[Problem]:
        if character.categorical and not character.states:
            yield codes.NO_STATES, "no states"
        if character.states and not character.categorical:
            yield codes.WRONG_KIND, f"states, but its type is {character.type}"
        if len(self._report.matrix.state_position[index]) < len(character.states):
            yield from _duplicates((state.id for state in character.states), "states")
        for state in filter(None, (character.implicit, character.implicit_if_named)):
            yield from self._states(index, [state], "as its implicit value")
        for key_state in character.key_states:
            yield from self._states(index, key_state.states, "among its key states")
            yield from order_problems("a key state", key_state.low, key_state.high)
        yield from bounds_problems("the reliability", character.reliability, 0, 10)
        yield from bounds_problems("the error", character.error, 0)
        yield from bounds_problems("the percent error", character.percent_error, 0)
        if character.ratio and not self._report.matrix.ratio_parts(index):
            yield (
                codes.BAD_RATIO,
                f"a ratio of {listing(map(quoted, character.ratio))}, which cannot be worked out",
            )
        for condition in (c for rule in character.rules for c in rule.conditions):
            controller = self._characters.get(condition.character)
            if controller is None:
                name = quoted(condition.character)
                yield codes.BAD_CONTROLLER, f"a rule on {name}, which is no character"
            elif not self._dataset.characters[controller].categorical:
                name = self._report.character(controller)
                yield codes.BAD_CONTROLLER, f"a rule on {name}, which is not multistate"
            else:
                yield from self._states(controller, condition.states, "in a rule")

    def _states(self, character: int, states: Iterable[str], where: str) -> Iterator[Problem]:
        for state in states:
            for code, words in state_problems(self._report, character, state):
                yield code, f"{where} {words}"

    def _check_dependency_cycles(self) -> None:
        if not self._report.matrix.dependencies.has_cycle:
            return
        controllers = {
            character.id: [c.character for rule in character.rules for c in rule.conditions]
            for character in self._dataset.characters
        }
        for members in cycles(controllers):
            first, *rest = sorted(self._characters[member] for member in members)
            through = f" through {listing(map(self._report.character, rest))}" if rest else ""
            words = f"depends on itself{through}"
            self._report.about_character(codes.DEPENDENCY_CYCLE, first, words)

    def _check_taxa(self) -> None:
        variants = {t.id: (t.variant_of,) for t in self._dataset.taxa if t.variant_of}
        circles = list(cycles(variants))
        circular = {member for members in circles for member in members}
        for members in circles:
            names = listing(self._taxa[member].name for member in members)
            self._add("The data set", [(codes.REFERENCE_CYCLE, f"a circle of variants: {names}")])
        for index, taxon in enumerate(self._dataset.taxa):
            problems: list[tuple[Code, str]] = [
                *self._unknown_names(taxon.scope.names),
                *_dangling([taxon.variant_of], self._taxa, "main item"),
                *bounds_problems("the abundance", taxon.abundance, 0, 10),
            ]
            if taxon.samples:
                problems += _duplicates((sample.id for sample in taxon.samples), "samples")
            if taxon.variant_of in variants and taxon.id not in circular:
                main = self._taxa[taxon.variant_of].name
                problems.append((codes.VARIANT_OF_VARIANT, f"the variant {main} as its main item"))
            if problems:
                self._add(taxon.name, problems, index)

    def _tree_problems(self, tree: CharacterTree) -> Iterator[Problem]:
        yield from self._unknown_names(tree.scope.names)
        yield from _node_problems(tree.nodes, "node")
        yield from _dangling((n.character for n in tree.nodes), self._characters, "character")
        yield from _dangling((n.concept for n in tree.nodes), self._concepts, "concept")
        shared = {state.id for concept in self._dataset.concepts for state in concept.states}
        carried = (
            state
            for node in tree.nodes
            for state in (*node.carries_inapplicable_if, *node.carries_applicable_if)
            if not self._report.state_owner(state)
        )
        yield from _dangling(carried, shared, "state")

    def _hierarchy_problems(self, hierarchy: Hierarchy) -> Iterator[Problem]:
        names = (name for node in hierarchy.nodes for name in (node.name, *node.synonyms))
        yield from self._unknown_names([*hierarchy.scope.names, *names])
        yield from _node_problems(hierarchy.nodes, "node")

    def _key_problems(self, key: StoredKey) -> Iterator[Problem]:
        leads = key.leads
        yield from self._unknown_names([*key.scope.names, *(lead.name for lead in leads)])
        yield from _node_problems(leads, "lead")
        yield from _dangling((lead.subkey for lead in leads), self._keys, "key")
        yield from _dangling((lead.goto for lead in leads), self._leads, "lead")
        yield from _dangling((t for lead in leads for t in lead.taxa), self._taxa, "taxon")
        answers = [answer for lead in leads for answer in lead.answers]
        yield from _dangling((a.character for a in answers), self._characters, "character")
        for answer in answers:
            yield from order_problems("a lead", answer.low, answer.high)
            if answer.character in self._characters:
                character = self._characters[answer.character]
                yield from self._states(character, answer.states, "in a lead")
        parents = {lead.id: lead.parent for lead in leads if lead.id}
        continued = {lead.parent for lead in leads if lead.parent}
        for lead in leads:
            if not (lead.name or lead.taxa or lead.subkey or lead.goto or lead.id in continued):
                yield codes.DEAD_END, f"a lead, {quoted(lead.id)}, that goes nowhere"
        if any(lead.goto for lead in leads):
            # A couplet is known by the lead above it.
            onward: dict[str, list[str]] = defaultdict(list)
            for lead in (lead for lead in leads if lead.id):
                onward[lead.parent].append(lead.id)
                if lead.goto in parents:
                    target = lead.goto if lead.goto_lead_itself else parents[lead.goto]
                    onward[lead.id].append(target)
            jumps = {lead.id for lead in leads if lead.goto}
            for members in cycles(onward):
                if back := [quoted(member) for member in members if member in jumps]:
                    yield codes.REFERENCE_CYCLE, f"a way round in a circle through {listing(back)}"
