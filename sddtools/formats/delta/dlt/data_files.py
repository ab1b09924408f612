"""The specifications, characters, items, notes and images, as the lines of DELTA's files."""

from collections.abc import Iterable, Iterator

from . import text
from .contents import TEXT_LENGTHS, Contents, Line, StoredCharacter, StoredItem
from .images import image_text
from .slots import Cursor, Damage, Kind

_STATE = 2
_NUMBERS = {3: "{}", 4: "({}-)", 5: "(-{})"}
_SYMBOLS = {6: "V", 7: "U", 8: "-", 9: "/", 10: "&", 11: "-"}
_STAND_ALONE = (2, 3, 6, 7, 8)
"""Two of these in a row would run together as one value."""


def data_files(contents: Contents) -> dict[str, list[Line]]:
    characters = contents.characters.values()
    notes = (
        (c.offset, f"#{c.number}. {text.prose(c.words.notes)}")
        for c in characters
        if c.words.notes.strip()
    )
    return {
        "specs": _specifications(contents),
        "chars": [(contents.offset, "*CHARACTER LIST"), *map(_character, characters)],
        "items": [(contents.offset, "*ITEM DESCRIPTIONS"), *_items(contents)],
        "cnotes": _directive("CHARACTER NOTES", notes),
        "cimages": _directive("CHARACTER IMAGES", _images(contents, characters)),
        "timages": _directive("TAXON IMAGES", _images(contents, contents.items.values())),
    }


def _directive(name: str, entries: Iterable[Line]) -> list[Line]:
    lines = list(entries)
    return [(lines[0][0], f"*{name}"), *lines] if lines else []


def _specifications(contents: Contents) -> list[Line]:
    characters = contents.characters.values()
    multistate = [c for c in characters if c.multistate]
    entries = {
        "NUMBER OF CHARACTERS": [(contents.offset, str(len(characters)))],
        "CHARACTER TYPES": [
            (c.offset, f"{c.number},{'E' * (c.exclusive and c.multistate)}{c.type}")
            for c in characters
        ],
        "NUMBERS OF STATES": [(c.offset, f"{c.number},{len(c.states)}") for c in multistate],
        "IMPLICIT VALUES": list(_implicit_values(contents, multistate)),
        "DEPENDENT CHARACTERS": list(_dependencies(contents)),
        "MANDATORY CHARACTERS": [(c.offset, str(c.number)) for c in characters if c.mandatory],
    }
    return [line for name, lines in entries.items() for line in _directive(name, lines)]


def _implicit_values(contents: Contents, characters: list[StoredCharacter]) -> Iterator[Line]:
    for c in characters:
        with contents.going_on("An implicit value"):
            if c.implicit[0] >= 0:
                states = (str(c.state(key, c.offset)) for key in c.implicit if key >= 0)
                yield c.offset, f"{c.number},{':'.join(states)}"
            elif c.implicit[1] >= 0:
                kind = "A second implicit value with no first, in characters"
                contents.not_read[kind].append(str(c.number))


def _dependencies(contents: Contents) -> Iterator[Line]:
    for key in contents.dependency_ids:
        with contents.going_on("A dependency"):
            fixed, data = contents.file.open(key, Kind.DEPENDENCY, "4i", contents.offset)
            controller_id, state_count, label_size, count = fixed
            offset, state_ids = data.at, data.integers(state_count)
            name, ids = data.text(label_size), data.integers(count)
            if not state_ids or not ids:
                continue
            if not contents.characters.keys() >= {controller_id, *ids}:
                raise Damage(offset, "it names a character that is not in the file")
            controller = contents.characters[controller_id]
            states = sorted(controller.state(state, offset) for state in state_ids)
            dependents = ":".join(str(contents.characters[c].number) for c in ids)
            if name.strip():
                contents.not_read["The labels of dependencies"].append(f'"{name}"')
            yield offset, f"{controller.number},{'/'.join(map(str, states))}:{dependents}"


def _character(character: StoredCharacter) -> Line:
    feature, states, _ = character.words
    parts = [f"#{character.number}.", text.label(feature)]
    if character.multistate:
        parts += (f"{number}. {text.label(state)}" for number, state in enumerate(states, 1))
    elif character.type != "TE":
        parts += (text.label(unit) for unit in states[:1] if unit.strip())
    return character.offset, " ".join(parts)


def _items(contents: Contents) -> Iterator[Line]:
    characters = contents.characters
    known: dict[tuple[int, bytes], str] = {}
    for item in contents.items.values():
        yield item.offset, f"#{'+' * item.is_variant} {text.label(item.name)}"
        if item.attributes.keys() - characters.keys():
            kind = "Attributes of characters that are no longer in the file, in items"
            contents.not_read[kind].append(str(item.number))
        listed = sorted((characters[k].number, k) for k in item.attributes if k in characters)
        for number, key in listed:
            try:
                block = item.blocks.ahead(item.attributes[key])
                offset = block.at
                raw = block.take(block.integer())
                if (attribute := known.get((key, raw))) is None:
                    chunks = Cursor(contents.file, offset + 4, block.at)
                    attribute = known[key, raw] = _attribute(chunks, characters[key])
            except Damage as damage:
                contents.report(damage, f"Character {number} of item {item.number}")
            else:
                yield offset, attribute


def _attribute(chunks: Cursor, character: StoredCharacter) -> str:
    parts, previous = [str(character.number)], 0
    while chunks.at < chunks.end and (tag := chunks.take(1)[0]):
        offset = chunks.at - 1
        if tag in TEXT_LENGTHS:
            parts.append(text.comment(chunks.text(*chunks.fields(TEXT_LENGTHS[tag]))))
            continue
        if tag in _STAND_ALONE and previous in _STAND_ALONE:
            raise Damage(offset, "two values have nothing between them")
        if tag == _STATE:
            value = str(character.state(chunks.integer(), offset))
        elif tag in _NUMBERS and not character.multistate:
            value = _NUMBERS[tag].format(chunks.number())
        elif tag in _SYMBOLS:
            value = _SYMBOLS[tag]
        else:
            raise Damage(offset, f"a part of kind {tag} has no meaning here")
        parts.append(value if previous else f",{value}")
        previous = tag
    return "".join(parts)


def _images(contents: Contents, owners: Iterable[StoredCharacter | StoredItem]) -> Iterator[Line]:
    for owner in owners:
        for key in owner.images:
            with contents.going_on("An image"):
                yield owner.offset, f"#{owner.number}. {image_text(contents.file, key, owner)}"
