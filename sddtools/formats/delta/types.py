"""Giving the listed characters their types, from the specifications or by inference."""

import re
from collections import Counter

from ...model import Character, CharacterType, Diagnostic, Place, State, character_id, state_id
from . import codes
from .character_list import ListedCharacter
from .entries import for_each_entry
from .items import RawItem
from .numbers import BadEntry, parse_positions
from .scan import RawDirective

TYPES: dict[str, CharacterType] = {
    "UM": "unordered",
    "OM": "ordered",
    "IN": "integer",
    "RN": "real",
    "TE": "text",
    "EUM": "unordered",
    "EOM": "ordered",
}
_NUMERIC_ATTRIBUTE = re.compile(r"([0-9]{1,9})(?:<.*>)?,([-0-9.(][^<]*)")


def typed_characters(
    listed: list[ListedCharacter],
    directives: dict[str, list[RawDirective]],
    items: list[RawItem],
    diagnostics: list[Diagnostic],
) -> list[Character]:
    if "NUMBER OF CHARACTERS" in directives or "CHARACTER TYPES" in directives:
        types = _declared_types(listed, directives, diagnostics)
    else:
        types = _inferred_types(listed, items, diagnostics)
    characters: dict[str, Character] = {}
    for character, code in zip(listed, types, strict=True):
        key = character_id(character.feature, characters)
        states: dict[str, State] = {}
        has_unit = bool(character.sole_text) and not (code.endswith("M") and character.states)
        for label in () if has_unit else character.states:
            state = state_id(key, label, states)
            states[state] = State(id=state, label=label)
        characters[key] = Character(
            id=key,
            label=character.feature,
            type=TYPES[code],
            exclusive=code.startswith("E"),
            states=tuple(states.values()),
            unit=character.sole_text if has_unit else "",
        )
    return list(characters.values())


def _declared_types(
    listed: list[ListedCharacter],
    directives: dict[str, list[RawDirective]],
    diagnostics: list[Diagnostic],
) -> list[str]:
    count = len(listed)
    types, sizes = ["UM"] * count, [2] * count
    if not _count_agrees(count, directives, diagnostics):
        count = 1 << 16  # the one error says it all
        types, sizes = ["UM"] * max(count, len(listed)), [2] * max(count, len(listed))

    def read_type(entry: str) -> None:
        numbers, _, code = entry.partition(",")
        if code.upper() not in TYPES:
            raise BadEntry(f"the type is one of {', '.join(TYPES)}")
        for index in parse_positions(numbers, count, "character"):
            types[index] = code.upper()

    def read_size(entry: str) -> None:
        numbers, _, size = entry.partition(",")
        if not re.fullmatch("[0-9]{1,9}", size):
            raise BadEntry("a number of states is due after the comma")
        for index in parse_positions(numbers, count, "character"):
            sizes[index] = int(size)

    for_each_entry(directives.get("CHARACTER TYPES", []), read_type, diagnostics)
    for_each_entry(directives.get("NUMBERS OF STATES", []), read_size, diagnostics)
    for index, character in enumerate(listed):
        listed_states, code = len(character.states), types[index]
        said = f"Character {index + 1} is {code}"
        if code.endswith("M") and listed_states != sizes[index]:
            severe = listed_states < sizes[index]
            message = f"{said} with {sizes[index]} states, but {listed_states} are listed."
            kind = codes.CHARACTER_LIST if severe else codes.NONSTANDARD
            diagnostics.append(kind(message, character.place))
        elif not code.endswith("M") and (
            listed_states > 1 or (code == "TE" and character.sole_text)
        ):
            message = f"{said}, but it lists {'states' if listed_states else 'a unit'}."
            diagnostics.append(codes.CHARACTER_LIST(message, character.place))
    return types[: len(listed)]


def _count_agrees(
    count: int, directives: dict[str, list[RawDirective]], diagnostics: list[Diagnostic]
) -> bool:
    for directive in directives.get("NUMBER OF CHARACTERS", []):
        declared = directive.data.strip(" \t\n.:")
        if declared.lstrip("0") != str(count).lstrip("0"):
            message = f'NUMBER OF CHARACTERS is "{declared[:20]}", but {count} are listed.'
            diagnostics.append(codes.CHARACTER_LIST(message, directive.place))
            return False
    return True


def _inferred_types(
    listed: list[ListedCharacter], items: list[RawItem], diagnostics: list[Diagnostic]
) -> list[str]:
    with_numbers, with_fractions = set(), set()
    for word in {word for item in items for word in item.words()}:
        if (found := _NUMERIC_ATTRIBUTE.match(word)) and found[2] != "-":
            with_numbers.add(int(found[1]))
            if "." in re.sub("<[^<>]*>", "", word[found.start(2) :]):
                with_fractions.add(int(found[1]))
    types = []
    for number, character in enumerate(listed, 1):
        if character.states:
            types.append("UM")
        elif character.sole_text or number in with_fractions:
            types.append("RN")
        else:
            types.append("IN" if number in with_numbers else "TE")
    if listed:
        counts = ", ".join(f"{n} {TYPES[code]}" for code, n in Counter(types).items())
        message = (
            f"With no specifications, the character types were inferred: {counts}. "
            "A range of states such as 1-3 is read as its two ends."
        )
        diagnostics.append(codes.TYPES_INFERRED(message, Place(str(listed[0].file.path))))
    return types
