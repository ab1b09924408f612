"""Leaving out the faulty parts of a Clavis file, so that the rest can be read."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import ValidationError

from ...model import Code
from . import codes
from . import document as clavis
from .document import listed

Report = Callable[[Code, str], None]
_LISTS = ("taxa", "characters", "statements", "persons", "mediaElements")
D = TypeVar("D", clavis.Character, clavis.State, clavis.Person)


def sound_parts(raw: Any, report: Report) -> clavis.Key:
    """Takes each malformed member out of `raw`. Raises ValueError if the fault lies elsewhere."""
    try:
        return clavis.Key.model_validate(raw)
    except ValidationError as error:
        faults: dict[tuple[str, int], str] = {}
        for fault in error.errors():
            name, index, *inner = (*fault["loc"], "", "")
            if name not in _LISTS or not isinstance(index, int) or "recursion" in fault["type"]:
                raise
            where = "".join(f".{step}" for step in inner[:1] if step)
            faults.setdefault((str(name), index), f"{name}.{index}{where}: {fault['msg']}")
    for message in faults.values():
        report(codes.UNREADABLE, f"This part is not as Clavis has it: {message}.")
    for field, position in sorted(faults, reverse=True):
        del raw[field][position]
    return clavis.Key.model_validate(raw)


def without_repeats(key: clavis.Key, report: Report) -> clavis.Key:
    """The first definition of each id is the one that is read."""
    seen: set[str] = set()

    def is_new(identifier: str) -> bool:
        if identifier in seen:
            report(codes.REPEATED, f'Two things have the id "{identifier}".')
            return False
        seen.add(identifier)
        return True

    def firsts(parts: list[D]) -> list[D]:
        return [part for part in parts if is_new(part.id)]

    def taxa(siblings: list[clavis.Taxon]) -> Iterator[clavis.Taxon]:
        for taxon in siblings:
            if is_new(taxon.id):
                yield taxon.model_copy(update={"children": list(taxa(taxon.children))})
            else:
                yield from taxa(taxon.children)

    characters = [
        one.model_copy(update={"states": firsts(listed(one.states))})
        for one in firsts(key.characters)
    ]
    parts = {"characters": characters, "taxa": [*taxa(key.taxa)], "persons": firsts(key.persons)}
    return key.model_copy(update=parts)
