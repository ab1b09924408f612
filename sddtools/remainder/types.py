"""The stored form of a remainder, the same in SDD and beside DELTA. Values are JSON-like."""

from typing import Any

from ..model import Record

VERSION = 1

TextEdit = tuple[int, int, str]
"""Where, how many characters to remove, and what to put there."""


class Change(Record, frozen=True):
    """Turns a native value into the full one. A path is field names and indexes joined by /."""

    check: str = ""
    """Digest of the native value, or empty if there was none. Any other value is an edit."""
    set: dict[str, Any] = {}
    unset: tuple[str, ...] = ()
    edit: dict[str, tuple[TextEdit, ...]] = {}


class CellChange(Change, frozen=True):
    taxa: tuple[str, ...] = ()


class Entry(Record, frozen=True):
    """The remainder of one data set, character, state, taxon or other entity."""

    id: str = ""
    name: str = ""
    """Its native label, by which it is found again."""
    content: str = ""
    """Digest of its native cells, which tells namesakes apart and survives a new label."""
    add: dict[str, Any] = {}
    """Fields that had no native value."""
    changes: dict[str, Change] = {}
    """By field."""
    cells: tuple[CellChange, ...] = ()
    """Of a character."""
    parts: dict[str, tuple["Entry", ...]] = {}
    """By field, such as a data set's characters or a character's states."""


class Remainder(Record, frozen=True):
    version: int
    dataset: Entry
