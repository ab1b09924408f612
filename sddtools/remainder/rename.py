"""Giving characters, states and taxa other ids, and following every reference to them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..matrix import OncePerCell
from ..model import (
    Answer,
    Cell,
    Character,
    Condition,
    Dataset,
    DirectiveEntry,
    Entity,
    KeyState,
    Lead,
    Record,
    StateValue,
    Taxon,
    TreeNode,
    replace,
)
from ..model.compact import changed

E = TypeVar("E", bound=Entity)

_REFERENCES: dict[type, dict[str, str]] = {
    Answer: {"character": "characters", "states": "states"},
    Character: {"implicit": "states", "implicit_if_named": "states"},
    Condition: {"character": "characters", "states": "states"},
    DirectiveEntry: {"characters": "characters"},
    KeyState: {"states": "states"},
    Lead: {"taxa": "taxa"},
    Taxon: {"variant_of": "taxa"},
    TreeNode: {
        "character": "characters",
        "carries_inapplicable_if": "states",
        "carries_applicable_if": "states",
    },
}
_WORDS = {"label", "detail", "media", "attributes", "xml", "scope"}
"""Fields that hold no reference, and are long to walk."""


def with_ids_of(full: Dataset, native: Dataset) -> Dataset:
    """Both must have the same characters and taxa in the same order."""
    return rename(
        native,
        [character.id for character in full.characters],
        [
            [state.id for state in (own if len(own.states) == len(kept.states) else kept).states]
            for own, kept in zip(full.characters, native.characters, strict=True)
        ],
        [taxon.id for taxon in full.taxa],
    )


def rename(
    dataset: Dataset,
    characters: Sequence[str],
    states: Sequence[Sequence[str]],
    taxa: Sequence[str],
) -> Dataset:
    """The new ids are given by position."""
    of_characters, of_taxa = _changed(dataset.characters, characters), _changed(dataset.taxa, taxa)
    of_states = {
        c.id: _changed(c.states, new) for c, new in zip(dataset.characters, states, strict=True)
    }
    if not (of_characters or of_taxa or any(of_states.values())):
        return dataset
    restate = Restater(of_characters, of_states, of_taxa)
    return replace(
        dataset,
        characters=tuple(
            replace(c, id=own, states=_with_ids(c.states, own_states))
            for c, own, own_states in zip(
                restate(dataset.characters), characters, states, strict=True
            )
        ),
        taxa=_with_ids(restate(dataset.taxa), taxa),
        trees=restate(dataset.trees),
        keys=restate(dataset.keys),
        directives=restate(dataset.directives),
    )


def _changed(old: Sequence[Entity], new: Sequence[str]) -> dict[str, str]:
    return {one.id: after for one, after in zip(old, new, strict=True) if one.id != after}


def _with_ids(entities: Sequence[E], ids: Sequence[str]) -> tuple[E, ...]:
    pairs = zip(entities, ids, strict=True)
    return tuple(one if one.id == new else replace(one, id=new) for one, new in pairs)


class Restater:
    """Entities keep their own ids; only what refers to them changes."""

    def __init__(
        self, characters: dict[str, str], states: dict[str, dict[str, str]], taxa: dict[str, str]
    ) -> None:
        any_state = {old: new for own in states.values() for old, new in own.items()}
        self._ids = {"characters": characters, "taxa": taxa, "states": any_state}
        self._states = states
        self._restated = OncePerCell(lambda key, cell: _cell(cell, states.get(key, {})))

    def __call__(self, value: Any, character: str = "") -> Any:
        if not any(self._ids.values()):
            return value
        if isinstance(value, tuple):
            return tuple(self(member, character) for member in value)
        if not isinstance(value, Record):
            return value
        if isinstance(value, Character):
            character = value.id
        elif isinstance(value, Condition | Answer):
            character = value.character
        references, changes = _REFERENCES.get(type(value), {}), {}
        for field in value.__dict__:
            if old := getattr(value, field):
                if field in references:
                    changes[field] = self._reference(old, references[field], character)
                elif field == "cells":
                    changes[field] = self._row(old)
                elif field not in _WORDS and not isinstance(old, str):
                    changes[field] = self(old, character)
        return replace(value, **changes) if changes else value

    def _reference(self, old: str | tuple[str, ...], kind: str, character: str) -> Any:
        ids = self._states.get(character, {}) if kind == "states" and character else self._ids[kind]
        return ids.get(old, old) if isinstance(old, str) else tuple(ids.get(i, i) for i in old)

    def _row(self, cells: dict[str, Cell]) -> dict[str, Cell]:
        characters = self._ids["characters"]
        return {characters.get(key, key): cell for key, cell in self._restated(cells).items()}


def _cell(cell: Cell, states: dict[str, str]) -> Cell:
    if not states:
        return cell
    values = tuple(
        changed(v, state=states.get(v.state, v.state)) if isinstance(v, StateValue) else v
        for v in cell.values
    )
    others = tuple(_cell(other, states) for other in cell.others)
    return changed(cell, values=values, others=others)
