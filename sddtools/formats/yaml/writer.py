"""Data sets to a YAML file, with whatever the reader would assume left out."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from ...files.yamltext import Block, Raw, dump, inline
from ...matrix import OncePerCell
from ...model import (
    Cell,
    Character,
    Condition,
    Dataset,
    KeyState,
    Rule,
    Sample,
    Taxon,
    canonical_rules,
    character_id,
    state_id,
    taxon_id,
)
from ...model.text import main, plain, unused
from ..base import Output, WriteOptions
from .encode import encode, fields, one_or_list
from .names import Columns, Terms
from .syntax import ABOUT, BY_ID, RULE_KEYS, VERSION, default_label, default_type
from .write_cells import cell_form

_LEADING = ("id", "title", "detail", "language")
_SYLLABLES = re.compile(r"[^\W\d_]{2,}")


def write(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    forms = [_DatasetWriter(dataset).form() for dataset in datasets]
    body = forms[0] if len(forms) == 1 else {"datasets": forms}
    return Output(dump({"sddtools": VERSION, **body}).encode())


def _character_keys(characters: Sequence[Character]) -> list[str]:
    """A character's id, unless that is as opaque as "c12" and the label can do better."""
    taken = {character.id for character in characters} | {ABOUT}
    keys: dict[str, None] = {}
    for character in characters:
        key, label = character.id, plain(character.label, "bare").casefold()
        telling = not label or any(word in label for word in _SYLLABLES.findall(key.casefold()))
        if key in keys or key in ("", ABOUT) or key.startswith(BY_ID):
            key = character_id(character.label, taken)
        elif not telling and key != character_id(character.label, ()):
            key = character_id(character.label, taken) if _SYLLABLES.search(label) else key
        taken.add(key)
        keys[key] = None
    return list(keys)


def _taxon_keys(taxa: Sequence[Taxon]) -> list[str]:
    keys: dict[str, None] = {}
    labels = {main(taxon.label) for taxon in taxa}
    taken = set(labels)
    for taxon in taxa:
        key = main(taxon.label)
        if not key or key in keys or key.startswith(BY_ID):
            key = unused(key.removeprefix(BY_ID).replace("=", " ") or "taxon", taken)
        taken.add(key)
        keys[key] = None
    return list(keys)


class _DatasetWriter:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        characters = dataset.characters
        self._columns = Columns(characters, list(dataset.modifiers().values()))
        self._by_id = {c.id: (index, c) for index, c in enumerate(characters)}
        self._character_keys = _character_keys(characters)
        self._taxon_keys = _taxon_keys(dataset.taxa)
        self._key_of = {c.id: key for c, key in zip(characters, self._character_keys, strict=True)}
        self._taxon_key_of = {t.id: k for t, k in zip(dataset.taxa, self._taxon_keys, strict=True)}
        self._taxon_ids: set[str] = set()
        self._entries = OncePerCell(self._entry)

    def form(self) -> dict[str, Any]:
        dataset = self._dataset
        rest = fields(dataset, without=("characters", "taxa"))
        result = {key: rest.pop(key) for key in _LEADING if key in rest}
        if dataset.characters:
            forms = map(self._character, self._character_keys, dataset.characters)
            result["characters"] = Block(zip(self._character_keys, forms, strict=True))
        if dataset.taxa:
            forms = map(self._taxon, self._taxon_keys, dataset.taxa)
            result["taxa"] = Block(zip(self._taxon_keys, forms, strict=True))
        return result | rest

    def _character_name(self, identity: str) -> str:
        return self._key_of.get(identity) or BY_ID + identity

    def _character(self, key: str, character: Character) -> dict[str, Any]:
        result: dict[str, Any] = {}
        if character.id != key:
            result["id"] = character.id
        if character.label != default_label(key):
            result["label"] = encode(character.label)
        if character.type != default_type(bool(character.states)):
            result["type"] = character.type
        if character.states:
            result["states"] = _states(character)
        own = Terms(character.states, "state")
        writers = {
            "implicit": own.name,
            "implicit_if_named": own.name,
            "ratio": lambda parts: [self._character_name(part) for part in parts],
            "key_states": lambda classes: [_key_state(own, one) for one in classes],
        }
        result |= self._rules(character.rules)
        return result | fields(character, writers, ("id", "label", "type", "states", "rules"))

    def _rules(self, rules: tuple[Rule, ...]) -> dict[str, Any]:
        if not rules:
            return {}
        short: dict[str, dict[str, Any]] = {}
        for key, effect in RULE_KEYS.items():
            for rule in rules:
                if rule.effect == effect and len(rule.conditions) == 1:
                    form = self._condition(rule.conditions[0])
                    if form["states"]:
                        short.setdefault(key, {})[form["character"]] = form["states"]
        complete = sum(map(len, short.values())) == len(rules)
        if complete and canonical_rules(rules, self._by_id) == rules:
            return short
        writers = {"conditions": lambda conditions: [self._condition(c) for c in conditions]}
        return {"rules": [fields(rule, writers) for rule in rules]}

    def _condition(self, condition: Condition) -> dict[str, Any]:
        name = self._columns[condition.character].states.name
        writers = {
            "character": self._character_name,
            "states": lambda states: one_or_list([name(state) for state in states]),
        }
        return fields(condition, writers)

    def _taxon(self, key: str, taxon: Taxon) -> Block:
        about: dict[str, Any] = {}
        if taxon.id != taxon_id(taxon.label, self._taxon_ids):
            about["id"] = taxon.id
        self._taxon_ids.add(taxon.id)
        if taxon.label != key:
            about["label"] = encode(taxon.label)
        writers = {
            "variant_of": lambda main: self._taxon_key_of.get(main) or BY_ID + main,
            "samples": lambda samples: [self._sample(sample) for sample in samples],
        }
        about |= fields(taxon, writers, ("id", "label", "cells"))
        return self._row(Block({ABOUT: about} if about else {}), taxon.cells)

    def _sample(self, sample: Sample) -> dict[str, Any]:
        def specimen(one: Any) -> dict[str, Any]:
            return fields(one, {"cells": partial(self._row, Block())})

        return fields(sample, {"specimens": lambda specimens: list(map(specimen, specimens))})

    def _row(self, row: Block, cells: dict[str, Cell]) -> Block:
        row.update(self._entries(cells).values())
        return row

    def _entry(self, character: str, cell: Cell) -> tuple[str, Raw]:
        form = cell_form(self._columns[character], cell)
        return self._character_name(character), Raw(inline(form))


def _states(character: Character) -> list[Any]:
    taken: set[str] = set()
    result = []
    for state in character.states:
        form = fields(state, without=("id",))
        if state.id != state_id(character.id, state.label, taken):
            form = {"id": state.id} | form
        taken.add(state.id)
        bare = form.keys() == {"label"} and isinstance(state.label, str)
        result.append(state.label if bare else form)
    return result


def _key_state(states: Terms, key_state: KeyState) -> Any:
    form = fields(key_state, {"states": lambda ids: one_or_list([states.name(i) for i in ids])})
    return form["states"] if form.keys() == {"states"} else form
