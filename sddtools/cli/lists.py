"""Lists of taxa or characters as users type them: 1,4-9,leaf_width."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import sddtools

if TYPE_CHECKING:
    from ..model import Entity

_RANGE = re.compile(r"([0-9]{1,9})\s*[-\u2013]\s*([0-9]{1,9})")
_MOST_COMMAS_IN_A_LABEL = 12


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
        pieces = re.split(r"([,;])", text)
        while pieces:
            length = 1
            if not re.fullmatch(r"[0-9\s-]*", pieces[0]):
                # A label may itself hold commas: the longest that names something wins.
                lengths = range(min(len(pieces), 2 * _MOST_COMMAS_IN_A_LABEL + 1), 1, -2)
                length = next((n for n in lengths if find.get("".join(pieces[:n])) is not None), 1)
            item, pieces = "".join(pieces[:length]).strip(), pieces[length + 1 :]
            if span := _RANGE.fullmatch(item):
                first, last = (find(int(end)) + 1 for end in span.groups())
                if first > last:
                    raise sddtools.UsageError(f'The range "{item}" runs backwards.')
                numbers += range(first, last + 1)
            elif re.fullmatch("[0-9]{1,9}", item) and find.get(int(item)) is not None:
                numbers.append(int(item))  # as in a range, even if it is also some id or label
            elif item:
                numbers.append(find(item) + 1)
    if not numbers:
        raise sddtools.UsageError(f"The list names no {kind}.")
    return list(dict.fromkeys(numbers))
