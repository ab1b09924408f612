"""Restating one data set's references in the ids of another, so that the two compare."""

from typing import Any

from msgspec.structs import replace

from ..model import (
    Answer,
    Cell,
    Character,
    Condition,
    DirectiveEntry,
    KeyState,
    Lead,
    Record,
    StateValue,
    Taxon,
    TreeNode,
)

_REFERENCES: dict[type, dict[str, str]] = {
    Answer: {"character": "characters", "states": "states"},
    Character: {"implicit": "states", "implicit_if_named": "states"},
    Condition: {"character": "characters", "states": "states"},
    DirectiveEntry: {"characters": "characters"},
    KeyState: {"states": "states"},
    Lead: {"taxa": "taxa"},
    StateValue: {"state": "states"},
    Taxon: {"variant_of": "taxa"},
    TreeNode: {
        "character": "characters",
        "carries_inapplicable_if": "states",
        "carries_applicable_if": "states",
    },
}


class Restater:
    """Entities keep their own ids; only what refers to them changes."""

    def __init__(
        self, characters: dict[str, str], states: dict[str, dict[str, str]], taxa: dict[str, str]
    ) -> None:
        any_state = {old: new for own in states.values() for old, new in own.items()}
        self._ids = {"characters": characters, "taxa": taxa, "states": any_state}
        self._states = states
        self._cells: dict[tuple[str, int], Cell] = {}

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
        for field in value.__struct_fields__:
            if old := getattr(value, field):
                if field in references:
                    changes[field] = self._reference(old, references[field], character)
                else:
                    changes[field] = self._row(old) if field == "cells" else self(old, character)
        return replace(value, **changes)

    def _reference(self, old: str | tuple[str, ...], kind: str, character: str) -> Any:
        ids = self._states.get(character, {}) if kind == "states" and character else self._ids[kind]
        return ids.get(old, old) if isinstance(old, str) else tuple(ids.get(i, i) for i in old)

    def _row(self, cells: dict[str, Cell]) -> dict[str, Cell]:
        row = {}
        for character, cell in cells.items():
            if self._states.get(character):
                if (character, id(cell)) not in self._cells:
                    self._cells[character, id(cell)] = self(cell, character)
                cell = self._cells[character, id(cell)]
            row[self._ids["characters"].get(character, character)] = cell
        return row
