"""An expert's own certainty factors, kept in a file that outlives the data's numbering."""

from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from pathlib import Path

from ...files import yamltext
from ...files.reading import decode, note_input
from ...model import DataError, UsageError
from ..types import Statement
from .conditions import both
from .naming import Names
from .types import Conclusion, Conditions, RuleBase

VERSION = 1
_HEADER = "sddtools-overrides"


@dataclass(frozen=True, slots=True)
class _Wanted:
    """A condition as the file names it; `limits` holds everything but the states."""

    character: str
    states: tuple[str, ...]
    limits: Statement


@dataclass(frozen=True, slots=True)
class Override:
    place: str
    taxon: str
    conditions: tuple[_Wanted, ...]
    certainty: float


def read_overrides(path: Path) -> list[Override]:
    note_input(path)
    text = decode(path.read_bytes(), None)
    if text is None:
        raise UsageError(f"{path} is not text.")
    tree, problems = yamltext.parse(text, str(path))
    if problems:
        raise DataError(problems)
    if not isinstance(tree, dict) or _HEADER not in tree:
        raise UsageError(f'{path}: a file of overrides starts with "{_HEADER}: {VERSION}".')
    if tree[_HEADER] != str(VERSION):
        raise UsageError(f"{path} has version {tree[_HEADER]}; this sddtools reads {VERSION}.")
    entries = _mapping(tree, str(path), (_HEADER, "rules")).get("rules")
    if not entries:
        return []
    if not isinstance(entries, yamltext.Seq):
        raise UsageError(f'{path}: "rules" is a list, with a dash before each override.')
    return [_override(e, f"{path}:{n}") for e, n in zip(entries, entries.lines, strict=True)]


def _mapping(node: object, place: str, keys: tuple[str, ...]) -> yamltext.Map:
    if not isinstance(node, yamltext.Map):
        raise UsageError(f"{place}: expected the keys {', '.join(keys)}.")
    for key in node:
        if key not in keys:
            raise UsageError(f'{place}: "{key}" is not one of the keys {", ".join(keys)}.')
    return node


def _number(node: object, place: str, key: str) -> Decimal:
    try:
        if isinstance(node, str) and (number := Decimal(node)).is_finite():
            return number
    except InvalidOperation:
        pass
    raise UsageError(f'{place}: "{key}" needs a number with a decimal point, not "{node}".')


def _flag(node: yamltext.Map, place: str, key: str) -> bool:
    if (word := str(node.get(key, "false")).lower()) not in ("true", "false"):
        raise UsageError(f'{place}: "{key}" is true or false, not "{node[key]}".')
    return word == "true"


def _override(node: object, place: str) -> Override:
    entry = _mapping(node, place, ("taxon", "if", "certainty", "note"))
    taxon, conditions = entry.get("taxon"), entry.get("if")
    if not (isinstance(taxon, str) and isinstance(conditions, dict) and "certainty" in entry):
        raise UsageError(
            f'{place}: an override needs a "taxon", a "certainty", and under "if" each '
            "character with its states or limits."
        )
    certainty = _number(entry["certainty"], place, "certainty")
    if not -1 <= certainty <= 1:
        raise UsageError(f"{place}: a certainty is from -1 to 1, not {certainty}.")
    wanted = tuple(_wanted(name, value, place) for name, value in conditions.items())
    return Override(place, taxon, wanted, float(certainty))


def _wanted(character: str, node: object, place: str) -> _Wanted:
    states, limits = node, Statement(0)
    if isinstance(node, dict):
        node = _mapping(
            node, place, ("states", "from", "above", "to", "any_number", "inapplicable")
        )
        if "from" in node and "above" in node:
            raise UsageError(f'{place}: "{character}" has both "from" and "above".')
        ends = {k: _number(node[k], place, k) for k in ("from", "above", "to") if k in node}
        states = node.get("states", [])
        limits = Statement(
            0,
            (),
            ends.get("from", ends.get("above")),
            ends.get("to"),
            "above" in ends,
            _flag(node, place, "any_number"),
            _flag(node, place, "inapplicable"),
        )
    listed = states if isinstance(states, list) else [states]
    if not all(isinstance(state, str) for state in listed):
        raise UsageError(f'{place}: the states of "{character}" are a plain list of names.')
    return _Wanted(character, tuple(map(str, listed)), limits)


def apply_overrides(base: RuleBase, overrides: list[Override]) -> RuleBase:
    names = Names(base)
    rules = {rule.conditions: rule for rule in base.rules}
    applied: dict[tuple[int, Conditions], Override] = {}
    unused = []
    for override in overrides:
        try:
            taxon, conditions = target = _target(override, names)
            rule = rules.get(conditions)
            if rule is None:
                raise UsageError(f'No rule for "{override.taxon}" has just these conditions now.')
            if all(conclusion.taxon != taxon for conclusion in rule.conclusions):
                raise UsageError(f'The data now exclude "{override.taxon}" from this rule.')
        except UsageError as reason:
            unused.append(f"{override.place}: {reason}")
            continue
        earlier = applied.setdefault(target, override)
        if earlier.certainty != override.certainty:
            raise UsageError(f"{earlier.place} and {override.place} give one rule two certainties.")
        if earlier is override:
            conclusions = (
                Conclusion(taxon, override.certainty, c.certainty) if c.taxon == taxon else c
                for c in rule.conclusions
            )
            rules[conditions] = replace(rule, conclusions=tuple(conclusions))
    return replace(base, rules=tuple(rules.values()), unused_overrides=tuple(unused))


def _target(override: Override, names: Names) -> tuple[int, Conditions]:
    taxon = names.find_taxon(override.taxon)
    if taxon is None:
        raise UsageError(f'The rule base has no taxon "{override.taxon}".')
    conditions = []
    for wanted in override.conditions:
        character = names.find_character(wanted.character)
        if character is None:
            raise UsageError(f'There is no character "{wanted.character}".')
        said, states = wanted.limits._replace(character=character), set()
        for name in wanted.states:
            if (state := names.find_state(character, name)) is not None:
                states.add(state)
            elif name == "inapplicable":
                said = said._replace(inapplicable=True)
            else:
                raise UsageError(f'"{wanted.character}" has no state "{name}".')
        conditions.append(both(said, said)._replace(states=tuple(sorted(states))))
    return taxon, tuple(sorted(conditions, key=lambda said: said.character))
