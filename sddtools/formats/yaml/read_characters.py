"""Characters, new or changed by an overlay."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...files.yamltext import REPEATED_KEY, Map, Node, Seq
from ...model import Character, Condition, KeyState, Rule, State, canonical_rules, replace, state_id
from . import codes
from .decode import Decoder, Readers, Unreadable, entries, mapping, split
from .names import Roster, Terms
from .syntax import RULE_KEYS, default_label, default_type

_NAMING_STATES = ("implicit", "implicit_if_named", "key_states", "ratio", "rules", *RULE_KEYS)
"""Keys that are read once every character has its states."""


class CharacterReader:
    def __init__(self, decoder: Decoder, base: Sequence[Character], overlay: bool) -> None:
        self._decoder = decoder
        self._overlay = overlay
        self._keys: dict[str, int] = {}
        self._pending: dict[int, Map] = {}
        self._terms: dict[str, Terms] = {}
        self.characters = list(base)
        self.lines: dict[int, int] = {}
        self.roster = self._new_roster()

    def _new_roster(self) -> Roster:
        return Roster(list(self.characters), "character", self._keys, self._overlay)

    def read(self, changed: Map, new: Map) -> None:
        taken = {c.id for c in self.characters} | {c.name for c in self.characters}
        for section, read in ((changed, self._change), (new, partial(self._add, taken))):
            for key, node, line in entries(section):
                self._decoder.character = key
                self._decoder.attempt(partial(read, key, line), node, line)
        self.roster = self._new_roster()
        by_id = {c.id: (index, c) for index, c in enumerate(self.characters)}
        for index, node in self._pending.items():
            self._decoder.character = self.characters[index].name
            self.characters[index] = self._linked(self.characters[index], node, by_id)
        self._decoder.character = None

    def _add(self, taken: set[str], key: str, line: int, node: Node) -> None:
        body = self._decoder.attempt(mapping, node, line) or mapping("")
        found = self._decoder.fields(Character, body, also=("states", *_NAMING_STATES))
        found = {"id": key, "label": default_label(key), **found}
        if taken.intersection((key, default_label(key), found["id"])):
            message = 'This character is there already. Change it under "characters".'
            raise Unreadable(message, REPEATED_KEY)
        states = self._new_states(found["id"], (), body, "states")
        found.setdefault("type", default_type(bool(body.get("states"))))
        self._keys[key] = len(self.characters)
        self._note(len(self.characters), line, body)
        self.characters.append(Character(states=states, **found))

    def _change(self, key: str, line: int, node: Node) -> None:
        index = self.roster.position(key)
        if index in self.lines:
            message = f"The same character is changed on line {self.lines[index]}."
            raise Unreadable(message, REPEATED_KEY)
        character, body = self.characters[index], mapping(node)
        readers: Readers = {"id": refuse_new_id, "states": partial(self._changed_states, character)}
        found = self._decoder.fields(Character, body, readers, ("new_states", *_NAMING_STATES))
        states = found.pop("states", character.states)
        states += self._new_states(character.id, states, body, "new_states")
        self.characters[index] = replace(character, states=states, **found)
        self._note(index, line, body)

    def _note(self, index: int, line: int, body: Map) -> None:
        self.lines[index] = line
        if not body.keys().isdisjoint(_NAMING_STATES):
            self._pending[index] = split(body, _NAMING_STATES)[0]

    def _new_states(
        self, character: str, before: Sequence[State], body: Map, key: str
    ) -> tuple[State, ...]:
        taken = {state.id for state in before}

        def state(node: Node) -> State:
            found = {"label": node} if isinstance(node, str) else self._decoder.fields(State, node)
            if "id" not in found:
                found["id"] = state_id(character, found.get("label", ""), taken)
            taken.add(found["id"])
            return State(**found)

        def states(node: Node) -> tuple[State, ...]:
            if node != "" and not isinstance(node, Seq):
                raise Unreadable("Expected a list, such as [red, white].")
            return self._decoder.each(state, node)

        found = self._decoder.fields(Character, split(body, [key])[0], {key: states})
        return tuple(found.get(key, ()))

    def _changed_states(self, character: Character, node: Node) -> tuple[State, ...]:
        if not isinstance(node, Map):
            raise Unreadable(
                "An overlay changes states by name, as in {red: {label: scarlet}}, "
                'and adds them with "new_states".'
            )
        terms, changes = Terms(character.states, "state"), {}
        for name, body, line in entries(node):
            if (identity := self._decoder.attempt(terms.id, name, line)) is not None:
                changes[identity] = self._decoder.fields(State, body, {"id": refuse_new_id})
        return tuple(replace(state, **changes.get(state.id, {})) for state in character.states)

    def _states_of(self, character: str) -> Terms:
        if character not in self._terms:
            index = self.roster.positions.get(character)
            states = () if index is None else self.characters[index].states
            self._terms[character] = Terms(states, "state")
        return self._terms[character]

    def _linked(
        self, character: Character, node: Map, by_id: dict[str, tuple[int, Character]]
    ) -> Character:
        each, own = self._decoder.each, Terms(character.states, "state")

        def key_state(node: Node) -> KeyState:
            if isinstance(node, Map):
                return self._decoder.record(KeyState, node, {"states": partial(each, own.id)})
            return KeyState(states=each(own.id, node))

        def state_or_none(node: Node) -> str:
            return own.id(node) if node else ""

        rule = partial(
            self._decoder.record, Rule, readers={"conditions": partial(each, self._condition)}
        )
        readers: dict[str, Any] = {
            "implicit": state_or_none,
            "implicit_if_named": state_or_none,
            "key_states": partial(each, key_state),
            "ratio": partial(each, self.roster.id),
            "rules": partial(each, rule),
            **{key: partial(self._short_rules, effect) for key, effect in RULE_KEYS.items()},
        }
        found = self._decoder.fields(Character, node, readers)
        if added := [rule for key in RULE_KEYS for rule in found.pop(key, ())]:
            found["rules"] = canonical_rules([*found.get("rules", character.rules), *added], by_id)
        return replace(character, **found)

    def _short_rules(self, effect: Any, node: Node) -> list[Rule]:
        def condition(name: str, states: Node) -> Condition:
            controller = self.roster.id(name)
            if not states:
                raise Unreadable(f'Name the states of "{name}" that the rule is about.')
            return Condition(
                character=controller,
                states=self._decoder.each(self._states_of(controller).id, states),
            )

        found = (
            self._decoder.attempt(partial(condition, name), states, line)
            for name, states, line in entries(mapping(node))
        )
        return [Rule(effect=effect, conditions=(one,)) for one in found if one]

    def _condition(self, node: Node) -> Condition:
        body = mapping(node)
        if "character" not in body:
            raise Unreadable('"character" is missing.')
        states = self._states_of(self.roster.id(body["character"]))
        readers: Readers = {
            "character": self.roster.id,
            "states": partial(self._decoder.each, states.id),
        }
        return self._decoder.record(Condition, body, readers)


def refuse_new_id(node: Node) -> str:
    raise Unreadable("An overlay cannot change an id.", codes.BAD_VALUE)
