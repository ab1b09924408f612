"""Rules by their content, in words that outlast any renumbering."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from ...model import Entity, Finder
from ..types import Statement
from .conditions import allows_numbers
from .types import Conditions, RuleBase


def _names(entities: Sequence[Entity]) -> list[str]:
    """Each one's label, or its id where the label could mean another."""
    labels, ids = Counter(entity.name for entity in entities), {entity.id for entity in entities}
    return [e.name if labels[e.name] == 1 and e.name not in ids else e.id for e in entities]


class Names:
    """Looks up and gives the names of a base's taxa, characters and states."""

    def __init__(self, base: RuleBase) -> None:
        self.characters = base.dataset.characters
        self._rows = base.taxa
        self._taxa = [base.dataset.taxa[row] for row in base.taxa]
        self.taxon = dict(zip(base.taxa, _names(self._taxa), strict=True))
        self.character = _names(self.characters)
        self.states = cache(lambda index: _names(self.characters[index].states))
        self._taxon_finder = Finder(self._taxa, "taxon")
        self._character_finder = Finder(self.characters, "character")

    def find_taxon(self, name: str) -> int | None:
        place = self._taxon_finder.named(name)
        return None if place is None else self._rows[place]

    def find_character(self, name: str) -> int | None:
        return self._character_finder.named(name)

    def find_state(self, character: int, name: str) -> int | None:
        return Finder(self.characters[character].states, "state").named(name)

    def conditions(self, conditions: Conditions) -> dict[str, dict[str, Any]]:
        """As JSON gives them, and as an override takes them."""
        return {self.character[said.character]: self._condition(said) for said in conditions}

    def _condition(self, said: Statement) -> dict[str, Any]:
        result: dict[str, Any] = {}
        if said.states:
            result["states"] = [self.states(said.character)[state] for state in said.states]
        if said.low is not None:
            result["above" if said.above_low else "from"] = float(said.low)
        if said.high is not None:
            result["to"] = float(said.high)
        if allows_numbers(said) and not result:
            result["any_number"] = True
        return result | ({"inapplicable": True} if said.inapplicable else {})

    def in_words(self, conditions: Conditions) -> str:
        return " AND ".join(map(self._in_words, conditions))

    def _in_words(self, said: Statement) -> str:
        choices = [self.states(said.character)[state] for state in said.states]
        if allows_numbers(said):
            low = f"{'above' if said.above_low else 'from'} {said.low}" * (said.low is not None)
            high = f"up to {said.high}" * (said.high is not None)
            unit = self.characters[said.character].full_unit
            choices.append(" ".join(filter(None, (low, high, unit))) if low or high else "any")
        choices += ["inapplicable"] * said.inapplicable
        return f"{self.character[said.character]}: {' or '.join(choices) or 'nothing'}"
