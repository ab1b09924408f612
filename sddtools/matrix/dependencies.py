"""Which characters the states of others make inapplicable."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..model import Character
from .cells import Resolved
from .sets import CharacterSet, StateSet, TaxonSet, bits, set_of

OffStates = tuple[tuple[int, StateSet], ...]
"""Each controller, with the states of it that switch the dependents off."""


class Gate(NamedTuple):
    """A rule, shared by its dependents: they are off where every controller is off."""

    off_states: OffStates
    dependents: CharacterSet


class Lacking(NamedTuple):
    """The taxa to which the rules say that a character does not apply."""

    always: TaxonSet = 0
    at_times: TaxonSet = 0
    """For some specimens at least. These include those of `always`."""
    possibly: TaxonSet = 0
    """Those too for which a controller is unknown."""

    def __or__(self, other: "Lacking") -> "Lacking":
        return Lacking(*map(int.__or__, self, other))


class Dependencies:
    def __init__(self, characters: Sequence[Character]) -> None:
        self._characters = characters
        self._position = {character.id: i for i, character in enumerate(characters)}
        dependents: dict[OffStates, CharacterSet] = defaultdict(int)
        sorter: TopologicalSorter[int] = TopologicalSorter()
        for index, character in enumerate(characters):
            for off_states in self._off_states(character) if character.rules else ():
                dependents[off_states] |= 1 << index
                sorter.add(index, *(controller for controller, _ in off_states))
        self.gates = [Gate(*gate) for gate in dependents.items()]
        """Controllers come before their dependents, unless there is a cycle."""
        self.has_cycle = False
        try:
            rank = {character: place for place, character in enumerate(sorter.static_order())}
            self.gates.sort(key=lambda gate: max(rank[c] for c, _ in gate.off_states))
        except CycleError:
            self.has_cycle = True
        self.gates_of: dict[int, list[Gate]] = {}
        for gate in self.gates:
            for dependent in bits(gate.dependents):
                self.gates_of.setdefault(dependent, []).append(gate)

    def _off_states(self, character: Character) -> Iterator[OffStates]:
        merged: dict[int, StateSet] = defaultdict(int)
        for rule in character.rules:
            listed: dict[int, StateSet] = defaultdict(int)
            for condition in rule.conditions:
                controller = self._position.get(condition.character)
                if controller is not None and self._characters[controller].categorical:
                    states = enumerate(self._characters[controller].states)
                    listed[controller] |= set_of(i for i, s in states if s.id in condition.states)
            if rule.effect == "applicable":
                every = {c: (1 << len(self._characters[c].states)) - 1 for c in listed}
                listed = {c: every[c] & ~states for c, states in listed.items()}
                if len(listed) > 1:
                    yield tuple(listed.items())
                    continue
            for controller, mask in listed.items():
                merged[controller] |= mask
        yield from ((pair,) for pair in merged.items())

    def closed(
        self, column: Callable[[int], Iterable[tuple[Resolved, TaxonSet]]], taxa: TaxonSet
    ) -> dict[Gate, Lacking]:
        """For which of the taxa each gate is closed, given each controller's cells."""
        found: dict[Gate, Lacking] = {}
        for gate in self.gates:
            whole = Lacking(taxa, taxa, taxa)
            for controller, off_states in gate.off_states:
                own = _switched_off(column(controller), off_states, taxa)
                whole = Lacking(*map(int.__and__, whole, own | self.lacking(controller, found)))
            found[gate] = whole
        return found

    def lacking(self, character: int, closed: Mapping[Gate, Lacking]) -> Lacking:
        result = Lacking()
        for gate in self.gates_of.get(character, ()):
            result |= closed.get(gate, Lacking())
        return result

    def ruled_out(self, row: Mapping[int, Resolved]) -> CharacterSet:
        """The characters that one set of cells makes inapplicable."""
        closed = self.closed(lambda index: [(row[index], 1)] if index in row else [], 1)
        result = 0
        for gate, lacking in closed.items():
            result |= gate.dependents * lacking.always
        return result


def _switched_off(
    column: Iterable[tuple[Resolved, TaxonSet]], off_states: StateSet, everyone: TaxonSet
) -> Lacking:
    always = at_times = never = 0
    for cell, taxa in column:
        is_sure = cell.states and not (cell.states & ~off_states or cell.or_unknown)
        if is_sure or cell.status == "inapplicable":
            always |= taxa
        elif cell.states & off_states or cell.or_inapplicable:
            at_times |= taxa
        elif cell.status == "known" and not cell.or_unknown:
            never |= taxa
    return Lacking(always, always | at_times, everyone & ~never)
