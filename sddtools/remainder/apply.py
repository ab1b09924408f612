"""Putting a remainder back on what a format's reader found."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, TypeVar

from ..model import (
    Cell,
    Character,
    Code,
    Dataset,
    Diagnostic,
    Entity,
    Estimate,
    Place,
    Taxon,
    replace,
)
from ..model.base import defaults_of
from ..model.stored import field_types, first_fault, from_plain, to_plain
from ..model.text import unused
from . import codes
from .anchors import Contents, match
from .changes import apply_change, digest, plain_field
from .rename import rename
from .types import VERSION, CellChange, Entry, Remainder

Row = dict[str, Cell]
E = TypeVar("E", bound=Entity)
_MISFIT = (AttributeError, LookupError, TypeError, ValueError)


def apply_remainder(
    native: Dataset, remainder: Remainder, place: Place, ids_kept: bool = False
) -> tuple[Dataset, list[Diagnostic]]:
    """Characters and taxa keep their positions. `place` is where the remainder is stored.

    `ids_kept` says that the format stores ids, so that they can tell namesakes apart.
    """
    if remainder.version != VERSION:
        message = f"The extra information has version {remainder.version}; this release reads "
        return native, [codes.DAMAGED(f"{message}version {VERSION}.", place)]
    applier = _Applier(native, place, ids_kept)
    return applier.dataset(native, remainder.dataset), applier.diagnostics


def _restored_ids(natives: Sequence[Entity], entries: dict[int, Entry]) -> list[str]:
    taken = {entry.id for entry in entries.values()}
    ids = []
    for index, native in enumerate(natives):
        ids.append(entries[index].id if index in entries else unused(native.id, taken))
        taken.add(ids[-1])
    return ids


class _Applier:
    def __init__(self, native: Dataset, place: Place, ids_kept: bool) -> None:
        self._place = place
        self._ids_kept = ids_kept
        self._contents = Contents(native)
        self._matches: dict[tuple[int, str], dict[int, Entry]] = {}
        self.diagnostics: list[Diagnostic] = []

    def _report(self, code: Code, message: str, about: Entity | None = None) -> None:
        taxon = about.name if isinstance(about, Taxon) else None
        character = about.name if isinstance(about, Character) else None
        self.diagnostics.append(code(message, self._place, taxon=taxon, character=character))

    def _match(self, owner: Entity, entry: Entry | None, field: str) -> dict[int, Entry]:
        if entry is None or field not in entry.parts:
            return {}
        if (id(entry), field) not in self._matches:
            entries = entry.parts[field]
            content = partial(self._contents.of, field)
            found = match(entries, getattr(owner, field), content, self._ids_kept)
            self._matches[id(entry), field] = found
            used = set(map(id, found.values()))
            for lost in (part for part in entries if id(part) not in used):
                among = f'{field} of "{owner.name}"' if entry.name else field
                self._report(
                    codes.UNMATCHED,
                    f'Nothing among the {among} is certain to be "{lost.name or lost.id}", '
                    "so its extra information was not applied.",
                )
        return self._matches[id(entry), field]

    def dataset(self, native: Dataset, entry: Entry) -> Dataset:
        characters = self._match(native, entry, "characters")
        taxa = self._match(native, entry, "taxa")
        states = [
            _restored_ids(character.states, self._match(character, characters.get(i), "states"))
            for i, character in enumerate(native.characters)
        ]
        renamed = rename(
            native,
            _restored_ids(native.characters, characters),
            states,
            _restored_ids(native.taxa, taxa),
        )
        matched = (renamed.taxa[index] for index in taxa)
        rows = {taxon.id: (taxon, dict(taxon.cells)) for taxon in matched}
        for index, part in characters.items():
            for change in part.cells:
                self._change_cells(renamed.characters[index], change, rows)
        filled = (replace(t, cells=rows[t.id][1]) if t.id in rows else t for t in renamed.taxa)
        with_cells = replace(renamed, taxa=tuple(filled))
        return replace(self._entity(with_cells, entry), id=entry.id)

    def _change_cells(
        self, character: Character, change: CellChange, rows: dict[str, tuple[Taxon, Row]]
    ) -> None:
        changed = cache(partial(self._changed_cell, change=change, character=character))
        for taxon, cells in (rows[key] for key in change.taxa if key in rows):
            fits, new = changed(cells.get(character.id))
            if not fits:
                self._report_edited_cell(taxon, character, change)
            if new is None:
                cells.pop(character.id, None)
            else:
                cells[character.id] = new

    def _changed_cell(
        self, old: Cell | None, change: CellChange, character: Character
    ) -> tuple[bool, Cell | None]:
        before = to_plain(old)
        try:
            if digest(before) != change.check:
                # An estimate goes along, out of date, so that it is made again in the same way.
                if old and change.set.get("estimate", {}).get("basis"):
                    old = replace(old, estimate=from_plain(change.set["estimate"], Estimate))
                return False, old
            after = apply_change(before, change)
            return True, None if after is None else from_plain(after, Cell)
        except _MISFIT as error:
            self._report_damage(character, "cells", error)
            return True, old

    def _report_edited_cell(self, taxon: Taxon, character: Character, change: CellChange) -> None:
        if change.set.keys() <= {"derived", "estimate"} and not change.edit:
            return  # nothing is left over
        message = (
            f'"{character.name}" was edited for {taxon.name}; the edit was read, and the extra '
            "information on the old value was not applied."
        )
        self.diagnostics.append(
            codes.OUTDATED(message, self._place, taxon=taxon.name, character=character.name)
        )

    def _report_damage(self, entity: Entity, field: str, error: Exception) -> None:
        message = f'The extra information on the {field} of "{entity.name}" is damaged: '
        message += f"{first_fault(error)}."
        self._report(codes.DAMAGED, message, entity)

    def _entity(self, native: E, entry: Entry) -> E:
        updates: dict[str, Any] = {}
        for field in (*entry.add, *entry.changes, *entry.parts):
            try:
                updates |= self._field(native, entry, field)
            except _MISFIT as error:
                self._report_damage(native, field, error)
        return replace(native, **updates)

    def _field(self, native: Entity, entry: Entry, field: str) -> dict[str, Any]:
        kind = field_types(type(native))[field]
        if field in entry.parts:
            found = self._match(native, entry, field)
            return {
                field: tuple(
                    replace(self._entity(part, found[i]), id=found[i].id) if i in found else part
                    for i, part in enumerate(getattr(native, field))
                )
            }
        if field == "cells" and isinstance(native, Taxon):
            return {field: from_plain(entry.add[field], kind) | native.cells}
        before = plain_field(native, field)
        change = entry.changes.get(field)
        if digest(before) != (change.check if change else ""):
            self._report(
                codes.OUTDATED,
                f'The {field.replace("_", " ")} of "{native.name or "the data set"}" was edited; '
                "the edit was read, and the extra information on the old value was not applied.",
                native,
            )
            return {}
        after = apply_change(before, change) if change else entry.add[field]
        if after is None:
            return {field: defaults_of(type(native))[field]}
        return {field: from_plain(after, kind)}
