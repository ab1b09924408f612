"""The stored form of a remainder, the same in SDD and beside DELTA. Values are JSON-like."""

from typing import Any

from ..model.base import EMPTY, ByName, Model
from ..model.compact import Compact, compact

VERSION = 2
"""Version 1 has no `others` or `unit`, and digests each row and column in one part."""

TextEdit = tuple[int, int, str]
"""Where, how many characters to remove, and what to put there."""


@compact
class Change(Compact):
    """Turns a native value into the full one. A path is field names and indexes joined by /."""

    check: str = ""
    """Digest of the native value, or empty if there was none. Any other value is an edit."""
    set: ByName[Any] = EMPTY
    unset: tuple[str, ...] = ()
    edit: ByName[tuple[TextEdit, ...]] = EMPTY


@compact
class CellChange(Change):
    taxa: tuple[str, ...] = ()


@compact
class Entry(Compact):
    """The remainder of one data set, character, state, taxon or other entity."""

    id: str = ""
    name: str = ""
    """Its native label, by which it is found again."""
    content: str = ""
    """Digest of its native cells, which must not point to another owner."""
    unit: str = ""
    """Of a character: the one that its hidden figures are in."""
    add: ByName[Any] = EMPTY
    """Fields that had no native value."""
    changes: ByName[Change] = EMPTY
    """By field."""
    cells: tuple[CellChange, ...] = ()
    """Of a character."""
    parts: ByName[tuple["Entry", ...]] = EMPTY
    """By field, such as a data set's characters or a character's states."""
    others: ByName[tuple[str, ...]] = EMPTY
    """Digests of the characters and taxa that need no entry, lest one pass for an owner."""


class Remainder(Model):
    version: int
    dataset: Entry
