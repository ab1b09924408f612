"""Comparing a data set with what a format kept of it."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from ..matrix.distinct import differing
from ..model import Cell, Character, Dataset, Entity, Taxon, replace
from ..model.base import stated_fields
from ..model.compact import changed, unchecked
from ..model.stored import to_plain
from .changes import find_change, plain_field
from .prints import AXES, Print, anchor_name, content_of, names_of, prints_of
from .rename import with_ids_of
from .types import VERSION, CellChange, Change, Entry, Remainder

_new_entry = unchecked(Entry)
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


def find_remainder(
    full: Dataset, native: Dataset, renamed: Dataset | None = None
) -> Remainder | None:
    """None if nothing was lost.

    Both must have the same characters and taxa in the same order; ids may differ.
    `renamed` is `with_ids_of(full, native)`, if the caller has that already.
    """
    if full == native:
        return None
    renamed = renamed or with_ids_of(full, native)
    finder = _Finder(full, renamed)
    entry = finder.anchored(finder.entry(full, renamed), native, renamed)
    if not (entry.add or entry.changes or entry.parts) and full.id == native.id:
        return None
    return Remainder(version=VERSION, dataset=replace(entry, others=finder.others(entry)))


def _json(payload: object) -> str:
    """Never stored, so it can be the quick kind. A change holds plain values already."""
    return json.dumps(payload, ensure_ascii=False, default=stated_fields)


def _cell_changes(full: Dataset, native: Dataset) -> dict[str, tuple[CellChange, ...]]:
    """By character. Taxa that need the same change share it."""
    compare = cache(_compare_cells)
    groups: dict[str, dict[str, tuple[Change, list[str]]]] = defaultdict(dict)
    new, old = ([taxon.cells for taxon in dataset.taxa] for dataset in (full, native))
    for row, key in differing(new, old):
        text, change = compare(old[row].get(key), new[row].get(key))
        groups[key].setdefault(text, (change, []))[1].append(full.taxa[row].id)
    return {
        character: tuple(CellChange(**vars(c), taxa=tuple(taxa)) for c, taxa in group.values())
        for character, group in groups.items()
    }


def _compare_cells(old: Cell | None, new: Cell | None) -> tuple[str, Change]:
    change = find_change(to_plain(old), to_plain(new))
    return _json(change), change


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
        self._renamed = renamed
        self._mentioned: set[str] = set()
        self._mention(self._cells)
        # Cells of undefined characters have no entry to sit in, so they stay with their taxon.
        self._undefined = self._cells.keys() - {character.id for character in full.characters}

    def _mention(self, payload: object) -> None:
        self._mentioned.update(_JSON_STRING.findall(_json(payload)))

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
        return _new_entry(id=full.id, add=add, changes=changes, cells=cells, parts=parts)

    def _entries(
        self, full: Sequence[Entity], native: Sequence[Entity], field: str
    ) -> tuple[Entry, ...]:
        return tuple(self.entry(own, kept, field) for own, kept in zip(full, native, strict=True))

    @cached_property
    def _prints(self) -> dict[str, list[Print]]:
        return prints_of(self._renamed, names_of(self._renamed))

    def anchored(self, entry: Entry, native: Entity, renamed: Entity) -> Entry:
        """Drop the parts that nothing needs, and say how to recognise the rest."""
        parts = {}
        for field, entries in entry.parts.items():
            natives, twins = getattr(native, field), getattr(renamed, field)
            names = [anchor_name(kept) for kept in natives]
            inner = [
                self.anchored(part, kept, twin) if part.parts else part
                for part, kept, twin in zip(entries, natives, twins, strict=True)
            ]
            needed = {
                name
                for name, part, kept in zip(names, inner, natives, strict=True)
                if self._is_needed(part, kept)
            }
            # Namesakes are listed together, or they could not be told apart.
            if needed:
                parts[field] = tuple(
                    changed(part, **self._marks(field, index, twins[index], name))
                    for index, (name, part) in enumerate(zip(names, inner, strict=True))
                    if name in needed
                )
        return replace(entry, parts=parts)

    def _marks(self, field: str, index: int, native: Entity, name: str) -> dict[str, str]:
        content = self._prints[field][index].content if field in AXES else content_of(native)
        unit = native.full_unit if isinstance(native, Character) else ""
        return {"name": name, "content": content, "unit": unit}

    def others(self, entry: Entry) -> dict[str, tuple[str, ...]]:
        others = {}
        for axis in AXES if entry.parts.keys() & AXES else ():
            listed = {part.name for part in entry.parts.get(axis, ())}
            pairs = zip(getattr(self._renamed, axis), self._prints[axis], strict=True)
            unlisted = (one for entity, one in pairs if anchor_name(entity) not in listed)
            if digests := tuple(f"{one.name}.{one.content}" for one in unlisted):
                others[axis] = digests
        return others

    def _is_needed(self, entry: Entry, native: Entity) -> bool:
        return bool(
            entry.add
            or entry.changes
            or entry.cells
            or entry.parts
            or entry.id != native.id
            or _json(entry.id) in self._mentioned
        )
