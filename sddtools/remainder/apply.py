"""Putting a remainder back on what a format's reader found."""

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
    Measurement,
    Place,
    Taxon,
    replace,
)
from ..model.base import defaults_of
from ..model.stored import field_types, first_fault, from_plain, to_json, to_plain
from ..model.text import unused
from ..ranges.units import RangeError, unit_in
from . import codes
from .anchors import Lineup, lineups, match
from .changes import apply_change, digest, plain_field
from .prints import Print, anchor_name, content_of, part_by_name
from .rename import rename
from .types import VERSION, CellChange, Entry, Remainder
from .units import UnitChange

Row = dict[str, Cell]
E = TypeVar("E", bound=Entity)
_MISFIT = (AttributeError, LookupError, TypeError, ValueError)


def apply_remainder(
    native: Dataset, remainder: Remainder, place: Place, ids_kept: bool = False
) -> tuple[Dataset, list[Diagnostic]]:
    """Characters and taxa keep their positions. `place` is where the remainder is stored.

    `ids_kept` says that the format stores ids, so that they can tell namesakes apart.
    """
    if not 1 <= remainder.version <= VERSION:
        message = f"The extra information has version {remainder.version}; this release reads "
        return native, [codes.DAMAGED(f"{message}up to version {VERSION}.", place)]
    applier = _Applier(native, remainder, place, ids_kept)
    return applier.dataset(native, remainder.dataset), applier.diagnostics


def _is_measured(taxon: Taxon, character: Character) -> bool:
    cell = taxon.cells.get(character.id)
    return cell is not None and any(isinstance(v, Measurement) for v in cell.all_values())


class _Applier:
    def __init__(self, native: Dataset, remainder: Remainder, place: Place, ids_kept: bool) -> None:
        self._place = place
        self._ids_kept = ids_kept
        self._version = remainder.version
        self._lineups = lineups(native, remainder.dataset, remainder.version)
        self._matches: dict[tuple[int, str], dict[int, Entry]] = {}
        self._lost_characters: set[str] = set()
        self.diagnostics: list[Diagnostic] = []

    def _report(self, code: Code, message: str, about: Entity | None = None) -> None:
        taxon = about.name if isinstance(about, Taxon) else None
        character = about.name if isinstance(about, Character) else None
        self.diagnostics.append(code(message, self._place, taxon=taxon, character=character))

    def _match(self, owner: Entity, entry: Entry | None, field: str) -> dict[int, Entry]:
        if entry is None or field not in entry.parts:
            return {}
        if (id(entry), field) not in self._matches:
            entries, natives = entry.parts[field], getattr(owner, field)
            lineup = self._lineups.get(field) or Lineup(
                [Print.of(anchor_name(n), content_of(n) * (self._version > 1)) for n in natives],
                [Print.of(part.name, part.content) for part in entries],
            )
            found = match(entries, natives, lineup, self._ids_kept)
            self._matches[id(entry), field] = {i: entries[e] for i, e in found.items()}
            among = field if isinstance(owner, Dataset) else f'{field} of "{owner.name}"'
            lost = sorted(set(range(len(entries))).difference(found.values()))
            self.diagnostics += (codes.unmatched(entries[e], among, self._place) for e in lost)
        return self._matches[id(entry), field]

    def _restored_ids(self, owner: Entity, entry: Entry | None, field: str) -> list[str]:
        """An id that is made from a label must not inherit what refers to a lost entry."""
        found = self._match(owner, entry, field)
        listed = entry.parts.get(field, ()) if entry and not self._ids_kept else found.values()
        taken, ids = {part.id for part in listed}, []
        for index, native in enumerate(getattr(owner, field)):
            ids.append(found[index].id if index in found else unused(native.id, taken))
            taken.add(ids[-1])
        return ids

    def _unit_change(self, native: Dataset, entry: Entry, index: int) -> UnitChange | None:
        """Raises RangeError unless the figures in sight settle the unit of the hidden ones."""
        character, part = native.characters[index], self._match(native, entry, "characters")[index]
        old, new = part.unit, character.full_unit
        if self._version > 1 and (not old or (unit_in(old) or old) == (unit_in(new) or new)):
            return None
        measured = [row for row, t in enumerate(native.taxa) if _is_measured(t, character)]
        now = self._lineups["characters"].now[index].parts
        then, rows = Print.of(part.name, part.content).parts, self._lineups["taxa"]
        if self._version > 1:
            holding = part_by_name([one.name for one in rows.then])
            parts = {holding[name] for row in measured if (name := rows.now[row].name) in holding}
            if measured and not any(now[n] and now[n] == then[n] for n in parts):
                raise RangeError(f'Its unit was "{old}", but its figures do not show that change.')
            column = [taxon.cells.get(character.id) for taxon in native.taxa]
            if '"unit_prefix"' in to_json(to_plain([entry, column])):
                raise RangeError(f'Its unit was "{old}", and unit prefixes leave a doubt.')
            return UnitChange(part.id, old, new)
        taxa = self._match(native, entry, "taxa")
        unedited = (row in taxa and taxa[row].content == rows.now[row].content for row in measured)
        if new and measured and now != then and not any(unedited):
            raise RangeError("Its figures were edited, and their old unit was not recorded.")
        return None

    def dataset(self, native: Dataset, entry: Entry) -> Dataset:
        characters = self._match(native, entry, "characters")
        taxa = self._match(native, entry, "taxa")
        unit_changes = {}
        for index in [i for i in characters if native.characters[i].numeric]:
            try:
                unit_changes[index] = self._unit_change(native, entry, index)
            except RangeError as error:
                self._report_unit(native.characters[index], error)
                del characters[index]
        self._lost_characters = {part.id for part in entry.parts.get("characters", ())}
        self._lost_characters -= {part.id for part in characters.values()}
        renamed = rename(
            native,
            self._restored_ids(native, entry, "characters"),
            [
                self._restored_ids(character, characters.get(index), "states")
                for index, character in enumerate(native.characters)
            ],
            self._restored_ids(native, entry, "taxa"),
        )
        for unit_change in filter(None, unit_changes.values()):
            renamed = unit_change.undo(renamed)
        whole = replace(self._entity(self._filled(renamed, characters, taxa), entry), id=entry.id)
        for unit_change in filter(None, unit_changes.values()):
            whole = unit_change.redo(whole)
        return whole

    def _report_unit(self, character: Character, error: RangeError) -> None:
        message = f'The extra information on "{character.name}" was not applied. {error}'
        self._report(codes.UNIT_IN_DOUBT, message, character)

    def _filled(
        self, renamed: Dataset, characters: dict[int, Entry], taxa: dict[int, Entry]
    ) -> Dataset:
        matched = (renamed.taxa[index] for index in taxa)
        rows = {taxon.id: (taxon, dict(taxon.cells)) for taxon in matched}
        for index, part in characters.items():
            for change in part.cells:
                self._change_cells(renamed.characters[index], change, rows)
        filled = (replace(t, cells=rows[t.id][1]) if t.id in rows else t for t in renamed.taxa)
        return replace(renamed, taxa=tuple(filled))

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
            if digest(before, self._version) != change.check:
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
        if digest(before, self._version) != (change.check if change else ""):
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
        return {field: from_plain(self._without_lost(field, after), kind)}

    def _without_lost(self, field: str, plain: Any) -> Any:
        """Specimens' values and keys' answers go with their character, as its id may be reused."""
        if not self._lost_characters or not isinstance(plain, list | dict):
            return plain
        if isinstance(plain, dict):
            lost = self._lost_characters if field == "cells" else ()
            return {k: self._without_lost(k, v) for k, v in plain.items() if k not in lost}
        if field == "answers":
            return [one for one in plain if one["character"] not in self._lost_characters]
        return [self._without_lost(field, member) for member in plain]
