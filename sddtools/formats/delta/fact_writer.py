"""Writing the directives that add facts to characters and items. Each function gives its data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...model import Character, Dataset, Entity, KeyState, Media
from ...model.text import Text, caption, escape, main
from .facts import ABOUT_ITEMS, FLAGS, NUMBERS, TEXTS, name_key
from .lines import LONGEST_WORD, split_long_words, wrap
from .numbers import format_number, format_pairs, format_ranges
from .text_out import markup_to_comment, markup_to_label, markup_to_prose, westernise

_NUMBERS_AN_ENTRY = 6


def write_facts(dataset: Dataset) -> dict[str, str]:
    """The text of each directive that has anything to say, by name."""
    characters = dataset.characters
    words: dict[str, list[str]] = {
        "IMPLICIT VALUES": format_pairs(_implicit_values(characters)),
        "KEY STATES": format_pairs(_key_states(characters)),
        **_dependencies(characters),
    }
    for name, field in (FLAGS | NUMBERS).items():
        entities = dataset.taxa if name in ABOUT_ITEMS else characters
        values = [(index, getattr(entity, field)) for index, entity in enumerate(entities)]
        if name in FLAGS:
            words[name] = format_ranges(index for index, value in values if value)
        else:
            limit = 10 if field in ("reliability", "abundance", "decimal_places") else 10**9
            words[name] = format_pairs(
                (index, format_number(Decimal(value)))
                for index, value in values
                if value is not None and 0 <= value <= limit
            )
    sections = {name: _about_characters(characters, field) for name, field in TEXTS.items()}
    sections["CHARACTER IMAGES"] = [
        f"#{number}. {images}"
        for number, character in enumerate(characters, 1)
        if (images := _images(character.media))
    ]
    sections["ITEM HEADINGS"], sections["TAXON IMAGES"] = _about_items(dataset)
    return {name: wrap(" ".join([f"*{name}", *data])) for name, data in words.items() if data} | {
        name: "\n".join([f"*{name}", *data]) for name, data in sections.items() if data
    }


def _state_numbers(character: Character) -> dict[str, int]:
    states = character.states if character.categorical else ()
    return {state.id: number for number, state in enumerate(states, 1)}


def _implicit_values(characters: Sequence[Character]) -> Iterator[tuple[int, str]]:
    for index, character in enumerate(characters):
        if character.implicit or character.implicit_if_named:
            numbers = _state_numbers(character)
            absent, named = map(numbers.get, (character.implicit, character.implicit_if_named))
            if absent or named:
                yield index, f"{absent or 'U'}{f':{named}' if named else ''}"


def _key_states(characters: Sequence[Character]) -> Iterator[tuple[int, str]]:
    for index, character in enumerate(characters):
        classes = [_key_state(key_state, character) for key_state in character.key_states]
        if classes and all(classes) and len(text := "/".join(classes)) < LONGEST_WORD - 5:
            yield index, text


def _key_state(key_state: KeyState, character: Character) -> str:
    if not character.numeric:
        numbers = _state_numbers(character)
        positions = [numbers[state] - 1 for state in key_state.states if state in numbers]
        if character.type == "ordered":
            runs = format_ranges(sorted(positions))
            return runs[0] if len(runs) == 1 else ""
        return "&".join(str(position + 1) for position in positions)
    low, high = (
        format_number(x) if x is not None and x.is_finite() else ""
        for x in (key_state.low, key_state.high)
    )
    if low and high:
        return low if low == high else f"{low}-{high}"
    return f"{low}~{high}" if low or high else ""


def _dependencies(characters: Sequence[Character]) -> dict[str, list[str]]:
    """DELTA may not mix the two forms, and cannot say "applicable if this or that character"."""
    controllers = {c.id: (i, _state_numbers(c)) for i, c in enumerate(characters)}
    rules = [(index, rule) for index, c in enumerate(characters) for rule in c.rules]
    switch_on = all(rule.effect == "applicable" for _, rule in rules)
    off: dict[tuple[int, str], set[int]] = defaultdict(set)
    for index, rule in rules:
        if rule.effect == "applicable" and len(rule.conditions) > 1:
            continue
        for condition in rule.conditions:
            numbers = controllers.get(condition.character, (0, {}))[1]
            listed = {numbers[state] for state in condition.states if state in numbers}
            others = set(numbers.values()) - listed
            off[index, condition.character] |= others if rule.effect == "applicable" else listed
    dependents: dict[tuple[int, int], list[int]] = defaultdict(list)
    for (index, controller), states in off.items():
        position, numbers = controllers.get(controller, (0, {}))
        for state in set(numbers.values()) - states if switch_on else states:
            dependents[position, state].append(index)
    _trim_to_a_line(dependents)
    # CONFOR lets each state appear once, so states go together only if all their dependents do.
    alike: dict[tuple[int, str], list[str]] = defaultdict(list)
    for (position, state), indexes in sorted(dependents.items()):
        if indexes:
            alike[position, ":".join(format_ranges(indexes))].append(str(state))
    entries = [
        f"{position + 1},{'/'.join(some_states)}:{listed}"
        for (position, listed), together in alike.items()
        for some_states in _batches(together, max(1, (LONGEST_WORD - len(listed)) // 6))
    ]
    return {"APPLICABLE CHARACTERS" if switch_on else "DEPENDENT CHARACTERS": entries}


def _trim_to_a_line(dependents: dict[tuple[int, int], list[int]]) -> None:
    """An entry cannot be broken or repeated, so dependents that overflow it lose their rule."""
    overflow: set[tuple[int, int]] = set()
    for (controller, _), indexes in dependents.items():
        if len(":".join(format_ranges(indexes))) > LONGEST_WORD - 10:
            fitting = ":".join(format_ranges(indexes))[: LONGEST_WORD - 10].rpartition(":")[0]
            last = int(re.split("[:-]", fitting)[-1]) - 1
            overflow.update((controller, index) for index in indexes if index > last)
    for (controller, _), indexes in dependents.items() if overflow else ():
        indexes[:] = (index for index in indexes if (controller, index) not in overflow)


def _batches(words: list[str], size: int) -> list[list[str]]:
    return [words[start : start + size] for start in range(0, len(words), size)]


def _prose(text: Text) -> str:
    return split_long_words(markup_to_prose(main(text)))


def _about_characters(characters: Sequence[Character], field: str) -> list[str]:
    """Notes may be shared; each heading belongs to one character."""
    shared: dict[tuple[str, int], list[int]] = defaultdict(list)
    for index, character in enumerate(characters):
        if text := _prose(getattr(character, field)):
            shared[text, 0 if field == "detail" else index].append(index)
    return [
        wrap(f"#{':'.join(numbers)}. {text}")
        for (text, _), indexes in shared.items()
        for numbers in _batches(format_ranges(indexes), _NUMBERS_AN_ENTRY)
    ]


def item_name(entity: Entity) -> str:
    return split_long_words(markup_to_label(main(entity.label)))


def _about_items(dataset: Dataset) -> tuple[list[str], list[str]]:
    headings, pictures = [], []
    illustrated = [taxon for taxon in dataset.taxa if taxon.heading or taxon.media]
    uses = Counter(name_key(main(taxon.label)) for taxon in dataset.taxa if illustrated)
    for taxon in illustrated:
        if uses[name_key(main(taxon.label))] == 1:  # these directives cannot tell namesakes apart
            name = f"# {item_name(taxon)}/"
            if heading := _prose(taxon.heading):
                headings.append(wrap(f"{name} {heading}"))
            if images := _images(taxon.media):
                pictures.append(f"{wrap(name)}\n    {images}")
    return headings, pictures


def _images(media: Sequence[Media]) -> str:
    written = []
    for image in media:
        source = image.source
        is_name = re.fullmatch(r"[^\s<>*#][^\s<>]*(?: [^\s<>*#][^\s<>]*)*", source)
        if is_name and len(source) < LONGEST_WORD and westernise(source) == source:
            overlays = image.overlays
            if not overlays and (subject := caption(image.label)):
                overlays = f"<note>@subject {escape(subject)}</note>"
            text = split_long_words(markup_to_comment(overlays))
            written.append(f"{source}\n        {wrap(text, ' ' * 4)}" if text else source)
    return "\n    ".join(written)
