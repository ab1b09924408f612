"""From the scores of a phylogenetic matrix, in any of its formats, to a data set."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model import (
    Cell,
    Character,
    Concept,
    Dataset,
    Diagnostic,
    Locator,
    Measurement,
    Modifier,
    ModifierUse,
    Place,
    State,
    StateValue,
    Status,
    Taxon,
    character_id,
    replace,
    state_id,
    taxon_id,
)
from ...model.text import escape
from ...ranges.units import split_unit
from ..base import Reading

GAP = -1
"""Among the positions of states, it stands for "inapplicable"."""
_UNCERTAIN = Modifier(id="uncertain", label="perhaps", kind="certainty")


class States(NamedTuple):
    positions: tuple[int, ...]
    uncertain: bool = False


Score = Status | Measurement | States | None
"""None is missing."""


def states_used(scores: Sequence[Score]) -> int:
    return max((max(s.positions) + 1 for s in set(scores) if isinstance(s, States)), default=0)


@dataclass
class Row:
    name: str
    place: Place
    cells: dict[str, Cell] = field(default_factory=dict)


@dataclass
class Group:
    """A set of taxa, and the characters scored for it."""

    title: str
    rows: list[Row] = field(default_factory=list)
    characters: list[Character] = field(default_factory=list)
    _ids: set[str] = field(default_factory=set)
    _has_doubts: bool = False

    def add(
        self, label: str, states: Sequence[str] | None, rows: Sequence[Row], scores: Sequence[Score]
    ) -> None:
        """Add a character, with a score for each of `rows`. With no `states` it is measured."""
        label = label or f"character {len(self.characters) + 1}"
        label, unit = split_unit(label) if states is None else (label, "")
        key = character_id(escape(label), self._ids)
        self._ids.add(key)
        own: dict[str, State] = {}
        for words in map(escape, states or ()):
            state = state_id(key, words, own)
            own[state] = State(id=state, label=words)
        character = Character(id=key, label=escape(label), states=tuple(own.values()))
        if states is None:
            character = replace(character, type="real", unit=unit)
        self.characters.append(character)
        made = {score: self._cell(score, character) for score in set(scores) if score is not None}
        for row, score in zip(rows, scores, strict=True):
            if score is not None:
                row.cells[key] = made[score]

    def _cell(self, score: Status | Measurement | States, character: Character) -> Cell:
        if not isinstance(score, States):
            return Cell(values=(score,))
        positions, uncertain = score
        self._has_doubts |= uncertain
        uses = (ModifierUse(modifier=_UNCERTAIN.id),) * uncertain
        states = (
            StateValue(state=character.states[p].id, modifiers=uses) for p in positions if p != GAP
        )
        return Cell(values=(*states, *(Status(code="inapplicable"),) * (GAP in positions)))

    def set_ordered(self, index: int, ordered: bool) -> None:
        if (character := self.characters[index]).categorical:
            self.characters[index] = replace(character, type="ordered" if ordered else "unordered")

    def dataset(self) -> Dataset:
        taxa: dict[str, Taxon] = {}
        for row in self.rows:
            key = taxon_id(escape(row.name), taxa)
            taxa[key] = Taxon(id=key, label=escape(row.name), cells=row.cells)
        concept = Concept(id="certainty", label="certainty", modifiers=(_UNCERTAIN,))
        return Dataset(
            label=escape(self.title),
            characters=tuple(self.characters),
            taxa=tuple(taxa.values()),
            concepts=(concept,) * self._has_doubts,
        )


def reading_of(groups: Sequence[Group], diagnostics: list[Diagnostic], file: str) -> Reading:
    def locator(places: list[Place]) -> Locator:
        return lambda taxon, _: Place(file) if taxon is None else places[taxon]

    locators = (locator([row.place for row in group.rows]) for group in groups)
    return Reading(tuple(group.dataset() for group in groups), diagnostics, tuple(locators))
