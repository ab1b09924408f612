"""Dependency rules, which SDD lists on tree nodes and the model on characters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...model import Character, CharacterTree, Condition, Rule, TreeNode, replace

Owners = Mapping[str, Sequence[str]]


def state_owners(characters: Iterable[Character]) -> Owners:
    """The characters that use each state."""
    owners: dict[str, list[str]] = defaultdict(list)
    for character in characters:
        for state in character.states:
            owners[state.id].append(character.id)
    return dict(owners)


def _carriers(tree: CharacterTree) -> Iterator[tuple[str, int]]:
    """Each character with the position of each node whose rules cover it."""
    groups = {node.id: i for i, node in enumerate(tree.nodes) if node.id and not node.character}
    for start, leaf in enumerate(tree.nodes):
        seen: set[int] = set()
        position = start if leaf.character else None
        while position is not None and position not in seen:
            seen.add(position)
            node = tree.nodes[position]
            if node.carries_inapplicable_if or node.carries_applicable_if:
                yield leaf.character, position
            position = groups.get(node.parent)


def rules_in(trees: Iterable[CharacterTree], owners: Owners) -> dict[str, list[Rule]]:
    """By dependent character. A state that no character has gets a controller of ""."""
    rules: dict[str, list[Rule]] = defaultdict(list)
    for tree in trees:
        for character, position in _carriers(tree):
            node = tree.nodes[position]
            if states := node.carries_inapplicable_if:
                rules[character].append(
                    Rule(effect="inapplicable", conditions=_held(states, owners, character))
                )
            if states := node.carries_applicable_if:
                rules[character].append(
                    Rule(effect="applicable", conditions=_held(states, owners, character))
                )
    return rules


def _held(states: Iterable[str], owners: Owners, dependent: str) -> tuple[Condition, ...]:
    listed: dict[str, list[str]] = defaultdict(list)
    for state in states:
        users = owners.get(state, [""])
        # A shared state does not make a character that uses it its own controller.
        for controller in [user for user in users if user != dependent] or users:
            listed[controller].append(state)
    return tuple(
        Condition(character=controller, states=tuple(own)) for controller, own in listed.items()
    )


class Outstanding:
    """The rules still to be written, as lists of the ids that states have in the file."""

    def __init__(self) -> None:
        self.off: dict[str, list[str]] = defaultdict(list)
        self.on: dict[str, list[list[str]]] = defaultdict(list)
        self._said_off: dict[str, set[str]] = defaultdict(set)
        self._said_on: dict[str, set[frozenset[str]]] = defaultdict(set)

    def agreeing_nodes(self, tree: CharacterTree) -> list[TreeNode]:
        """The tree's nodes, carrying only the rules that hold for every character beneath."""
        beneath: dict[int, list[str]] = defaultdict(list)
        for character, position in _carriers(tree):
            beneath[position].append(character)
        nodes = list(tree.nodes)
        for position, characters in beneath.items():
            node = nodes[position]
            off, on = node.carries_inapplicable_if, node.carries_applicable_if
            for character in characters:
                off = tuple(state for state in off if state in self.off[character])
                on = on if set(on) in map(set, self.on[character]) else ()
            for character in characters:
                self.mark_said(character, off, on)
            nodes[position] = replace(node, carries_inapplicable_if=off, carries_applicable_if=on)
        return nodes

    def mark_said(self, character: str, off: Iterable[str], on: Iterable[str]) -> None:
        self._said_off[character].update(off)
        self._said_on[character].add(frozenset(on))

    def nodes_for(self, character: str) -> list[TreeNode]:
        """One node, or more where the character has several "applicable" rules."""
        off = tuple(s for s in self.off[character] if s not in self._said_off[character])
        on = [tuple(s) for s in self.on[character] if frozenset(s) not in self._said_on[character]]
        return [
            TreeNode(
                character=character,
                carries_inapplicable_if=() if position else off,
                carries_applicable_if=states,
            )
            for position, states in enumerate(on or [()])
        ]
