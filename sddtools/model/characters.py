"""Characters, their states and modifiers, and the rules and trees that relate them."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Literal

from .base import EMPTY, ByName, Model
from .entity import NO_SCOPE, Entity, Scope
from .text import Text, plain

CharacterType = Literal["unordered", "ordered", "integer", "real", "text", "sequence"]
ModifierKind = Literal[
    "", "frequency", "certainty", "seasonal", "diurnal", "misinterpretation", "other"
]
MOST_STATES = 40
_PREFIX_SYMBOLS = {"micro": "µ", "deca": "da"}


class State(Entity):
    """A state that a concept defines has the same id in each character that uses it."""


class Condition(Model):
    """Holds for a specimen that has one of these states."""

    character: str
    states: tuple[str, ...]


class Rule(Model):
    """If any condition holds, the character is inapplicable; or only then is it applicable."""

    effect: Literal["inapplicable", "applicable"]
    conditions: tuple[Condition, ...]


class KeyState(Model):
    """One class of a character recoded for keys: some states, or an interval with its ends."""

    states: tuple[str, ...] = ()
    low: Decimal | None = None
    high: Decimal | None = None


class Character(Entity):
    """Something that is observed of taxa: a set of states, a measurement or a text.

    >>> sddtools.Character(id="length", type="real", unit="mm").numeric
    True
    """

    type: CharacterType = "unordered"
    states: tuple[State, ...] = ()
    unit: Text = ""
    unit_prefix: str = ""
    """SDD's name for a prefix that goes before `unit`, such as milli."""
    exclusive: bool = False
    """A taxon may have one state only."""
    mandatory: bool = False
    implicit: str = ""
    """The state of a taxon that does not mention the character."""
    implicit_if_named: str = ""
    """The state of a taxon that mentions the character with no value."""
    rules: tuple[Rule, ...] = ()
    reliability: Decimal | None = None
    """From 0 to 10; 5 if not given."""
    excluded: bool = False
    """Left out of keys."""
    key_states: tuple[KeyState, ...] = ()
    use_normal_values: bool = False
    error: Decimal | None = None
    """How far a measurement may be off, in the character's unit."""
    percent_error: Decimal | None = None
    decimal_places: int | None = None
    ratio: tuple[str, ...] = ()
    """The ids of two measurements, if this is the first divided by the second."""
    heading: Text = ""
    """A title that goes before this character in the list."""
    subheading: Text = ""
    """A title that goes before this character in descriptions."""

    @property
    def categorical(self) -> bool:
        return self.type in ("unordered", "ordered")

    @property
    def numeric(self) -> bool:
        return self.type in ("integer", "real")

    @property
    def observable(self) -> bool:
        """Whether it has states or numbers, by which taxa can be told apart."""
        return self.numeric or (self.categorical and bool(self.states))

    @property
    def is_long_list(self) -> bool:
        """Whether it has more states than a couplet could print. It is then used only if named."""
        return len(self.states) > MOST_STATES

    @property
    def cycle(self) -> tuple[Decimal, Decimal] | None:
        """Where a circular scale, such as that of months, starts and comes round again."""
        for xml in self.xml:
            if found := re.search(r"<CircularDataRange\b[^>]*", xml):
                ends = dict(re.findall(r"""(lower|upper)=["'](-?[0-9]+(?:\.[0-9]+)?)""", found[0]))
                return Decimal(ends.get("lower", 0)), Decimal(ends.get("upper", 360))
        return None

    @property
    def full_unit(self) -> str:
        """The unit as plain text, with any prefix: mm, or millimetre."""
        unit = plain(self.unit)
        if not unit or self.unit_prefix in ("", "noprefix"):
            return unit
        if len(unit.split()[0]) > 3:
            return self.unit_prefix.lower() + unit
        return _PREFIX_SYMBOLS.get(self.unit_prefix, self.unit_prefix[0]) + unit


class Modifier(Entity):
    """A word that qualifies a value, such as "rarely"."""

    kind: ModifierKind = ""
    lower: Decimal | None = None
    upper: Decimal | None = None
    """With `lower`, the proportions that the word stands for."""


class Concept(Entity):
    """Names a group of characters, or defines modifiers and shared states."""

    modifiers: tuple[Modifier, ...] = ()
    modifiers_ordered: bool = False
    states: tuple[State, ...] = ()


class TreeNode(Model):
    """A character, or a group if `character` is empty."""

    id: str = ""
    parent: str = ""
    concept: str = ""
    character: str = ""
    carries_inapplicable_if: tuple[str, ...] = ()
    carries_applicable_if: tuple[str, ...] = ()
    """States whose rules SDD lists at this node. Only `Character.rules` has any effect."""
    attributes: ByName[str] = EMPTY
    xml: tuple[str, ...] = ()


class CharacterTree(Entity):
    """Characters in groups, such as the parts of a plant."""

    scope: Scope = NO_SCOPE
    nodes: tuple[TreeNode, ...] = ()


def canonical_rules(
    rules: Iterable[Rule], characters: Mapping[str, tuple[int, Character]]
) -> tuple[Rule, ...]:
    """One spelling for equal rules, given each character with its position, by id.

    That is one "inapplicable" rule a controller, then the "applicable" ones, with
    controllers and states in the data set's order.
    """

    def position(condition: Condition) -> int:
        return characters[condition.character][0] if condition.character in characters else -1

    def merged(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
        listed: dict[str, set[str]] = {}
        for condition in conditions:
            listed.setdefault(condition.character, set()).update(condition.states)
        result = []
        for controller, states in listed.items():
            defined = characters[controller][1].states if controller in characters else ()
            known = [state.id for state in defined if state.id in states]
            result.append(
                Condition(character=controller, states=(*known, *sorted(states.difference(known))))
            )
        return tuple(sorted(result, key=position))

    rules = tuple(rules)
    off = merged(c for rule in rules if rule.effect == "inapplicable" for c in rule.conditions)
    on = dict.fromkeys(merged(rule.conditions) for rule in rules if rule.effect == "applicable")
    return (
        *(Rule(effect="inapplicable", conditions=(condition,)) for condition in off),
        *(
            Rule(effect="applicable", conditions=c)
            for c in sorted(on, key=lambda c: list(map(position, c)))
            if c
        ),
    )
