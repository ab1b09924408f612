"""Comparing a data set with what a format kept of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..model import Cell, Dataset, Entity, Taxon, replace
from ..model.stored import to_json, to_plain
from .anchors import Contents, anchor_name
from .changes import find_change, plain_field
from .rename import rename
from .types import VERSION, CellChange, Change, Entry, Remainder

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


def find_remainder(full: Dataset, native: Dataset) -> Remainder | None:
    """None if nothing was lost.

    Both must have the same characters and taxa in the same order; ids may differ.
    """
    if full == native:
        return None
    renamed = rename(
        native,
        [character.id for character in full.characters],
        [
            [state.id for state in (own if len(own.states) == len(kept.states) else kept).states]
            for own, kept in zip(full.characters, native.characters, strict=True)
        ],
        [taxon.id for taxon in full.taxa],
    )
    finder = _Finder(full, renamed)
    entry = finder.anchored(finder.entry(full, renamed), full, native)
    if not (entry.add or entry.changes or entry.parts) and full.id == native.id:
        return None
    return Remainder(version=VERSION, dataset=replace(entry, name=""))


def _cell_changes(full: Dataset, native: Dataset) -> dict[str, tuple[CellChange, ...]]:
    """By character. Taxa that need the same change share it."""
    compared: dict[tuple[int, int], tuple[str, Change] | None] = {}
    groups: dict[str, dict[str, tuple[Change, list[str]]]] = defaultdict(dict)
    for own, kept in zip(full.taxa, native.taxa, strict=True):
        if own.cells == kept.cells:
            continue
        for character in own.cells | kept.cells:
            new, old = own.cells.get(character), kept.cells.get(character)
            pair = id(old), id(new)
            if pair not in compared:
                compared[pair] = _compare_cells(old, new)
            if found := compared[pair]:
                groups[character].setdefault(found[0], (found[1], []))[1].append(own.id)
    return {
        character: tuple(
            CellChange(check=c.check, set=c.set, unset=c.unset, edit=c.edit, taxa=tuple(taxa))
            for c, taxa in group.values()
        )
        for character, group in groups.items()
    }


def _compare_cells(old: Cell | None, new: Cell | None) -> tuple[str, Change] | None:
    if old == new:
        return None
    change = find_change(to_plain(old), to_plain(new))
    return to_json(to_plain(change)), change


def _are_aligned(full: Any, native: Any) -> bool:
    """Whether two field values are lists of entities that correspond one to one."""
    return (
        isinstance(full, tuple)
        and isinstance(native, tuple)
        and len(full) == len(native) > 0
        and isinstance(full[0], Entity)
    )


class _Finder:
    def __init__(self, full: Dataset, renamed: Dataset) -> None:
        self._cells = _cell_changes(full, renamed)
        self._contents = Contents(renamed)
        self._mentioned: set[str] = set()
        self._mention(self._cells)
        # Cells of undefined characters have no entry to sit in, so they stay with their taxon.
        self._undefined = self._cells.keys() - {character.id for character in full.characters}

    def _mention(self, payload: object) -> None:
        self._mentioned.update(_JSON_STRING.findall(to_json(to_plain(payload))))

    def entry(self, full: Entity, native: Entity, field: str = "") -> Entry:
        """Differences alone, with an entry for every part."""
        add: dict[str, Any] = {}
        changes: dict[str, Change] = {}
        parts: dict[str, tuple[Entry, ...]] = {}
        for name in full.__dict__:
            new, old = getattr(full, name), getattr(native, name)
            if name in ("characters", "taxa", "states") and _are_aligned(new, old):
                parts[name] = self._entries(new, old, name)
            elif name == "cells" and isinstance(full, Taxon):
                if stray := {c: new[c] for c in sorted(self._undefined) if c in new}:
                    add[name] = to_plain(stray)
            elif name == "id" or new == old:
                continue
            elif _are_aligned(new, old):
                parts[name] = self._entries(new, old, name)
            elif (before := plain_field(native, name)) is None:
                add[name] = plain_field(full, name)
            else:
                changes[name] = find_change(before, plain_field(full, name))
        if add or changes:
            self._mention((add, changes))
        cells = self._cells.get(full.id, ()) if field == "characters" else ()
        return Entry(id=full.id, add=add, changes=changes, cells=cells, parts=parts)

    def _entries(
        self, full: Sequence[Entity], native: Sequence[Entity], field: str
    ) -> tuple[Entry, ...]:
        return tuple(self.entry(own, kept, field) for own, kept in zip(full, native, strict=True))

    def anchored(self, entry: Entry, full: Entity, native: Entity) -> Entry:
        """Drop the parts that nothing needs, and say how to recognise the rest."""
        parts = {}
        for field, entries in entry.parts.items():
            natives = getattr(native, field)
            names = [anchor_name(kept) for kept in natives]
            inner = [
                self.anchored(part, own, kept) if part.parts else part
                for part, own, kept in zip(entries, getattr(full, field), natives, strict=True)
            ]
            needed = {
                name
                for name, part, kept in zip(names, inner, natives, strict=True)
                if self._is_needed(part, kept)
            }
            # Namesakes are listed together, or they could not be told apart.
            if needed:
                parts[field] = tuple(
                    replace(part, name=name, content=self._contents.of(field, index))
                    for index, (name, part) in enumerate(zip(names, inner, strict=True))
                    if name in needed
                )
        return replace(entry, parts=parts)

    def _is_needed(self, entry: Entry, native: Entity) -> bool:
        return bool(
            entry.add
            or entry.changes
            or entry.cells
            or entry.parts
            or entry.id != native.id
            or to_json(entry.id) in self._mentioned
        )
