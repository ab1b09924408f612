"""Lists of taxa or characters as users type them: 1,4-9,leaf_width."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import sddtools

from ..text.splitting import items_between
from .console import tell

if TYPE_CHECKING:
    from ..model import Dataset, Entity

_RANGE = re.compile(r"([0-9]{1,9})\s*[-\u2013]\s*([0-9]{1,9})")


def numbers_in(
    lists: Sequence[str] | None, entities: Sequence[Entity], kind: str
) -> list[int] | None:
    """Numbers from 1, each once. Commas or semicolons part numbers, ranges, ids and labels."""
    from ..model import Finder

    if not lists:
        return None
    find = Finder(entities, kind)
    numbers: list[int] = []
    for text in lists:
        gaps = (found.span() for found in re.finditer("[,;]", text))
        for item in items_between(text, gaps, find.candidates):
            if span := _RANGE.fullmatch(item):
                first, last = (find(int(end)) + 1 for end in span.groups())
                if first > last:
                    raise sddtools.UsageError(f'The range "{item}" runs backwards.')
                numbers += range(first, last + 1)
            elif re.fullmatch("[0-9]{1,9}", item) and find.get(int(item)) is not None:
                numbers.append(int(item))  # as in a range, even if it is also some id or label
            else:
                numbers.append(find(item) + 1)
    if not numbers:
        raise sddtools.UsageError(f"The list names no {kind}.")
    return list(dict.fromkeys(numbers))


def tell_passed_over(dataset: Dataset) -> None:
    """The characters that are used only if a list names them."""
    if names := "; ".join(
        f"{number}. {character.name} ({len(character.states)} states)"
        for number, character in enumerate(dataset.characters, 1)
        if character.is_long_list and not character.excluded
    ):
        tell(f"Passed over, unless --include-characters names them: {names}.")
