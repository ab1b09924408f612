"""What the sheets of one data set say by themselves, under the names that were written."""

import dataclasses
from collections import Counter

from ...model import (
    Cell,
    Character,
    Dataset,
    Diagnostic,
    Place,
    Sample,
    Taxon,
    canonical_rules,
    character_id,
    replace,
    taxon_id,
)
from ...model.finding import fold
from ...model.text import escape
from ...ranges.units import split_unit, unit_in
from ...tables.columns import Cells
from ...tables.declared import DeclaredReader
from ...tables.grid import HEADER, Grid
from ...tables.headings import untagged, whole_column
from ...tables.kinds import kind_of
from ...tables.layout import taxa_in_rows
from ...tables.reading import grid_of
from ...tables.sheet import Looks
from ...tables.taxa import check_names, read_taxa, taxon_with_facts
from . import codes, layout
from .about import entries_of
from .characters import Defined, Record, records, rules_of, state_columns, state_names, type_of
from .contents import author_of
from .renames import Thread, threads
from .specimens import digests, read_samples
from .stamp import Stamp, WrittenCharacter

_KINDS = {"numeric": "real", "text": "text"}


class Native:
    def __init__(
        self, sheets: layout.Sheets, file: str, stamp: Stamp | None, report: list[Diagnostic]
    ) -> None:
        self._sheets, self._file, self._report = sheets, file, report
        self._stamp = stamp or Stamp()
        self.frequency_words: set[str] = set()
        self.about = entries_of(sheets.about)
        listed = layout.listed(sheets.characters, file, layout.CHARACTER_COLUMNS)
        assert listed is not None
        self._records = records(listed, layout.CHARACTER_COLUMNS, report)
        columns = state_columns(listed, layout.CHARACTER_COLUMNS, report)
        self._state_names = [state_names(record, columns) for record in self._records]
        self._headed = self._known_headings()
        self._grid = self._matrix(is_ours=stamp is not None)
        self.defined: list[Defined] = []
        self.groups: list[str] = []
        self.new_taxa: dict[int, str] = {}
        """The names that were typed over others, by position."""
        self.resampled: set[int] = set()
        """The taxa whose specimens are not those that were written."""
        self._by_name: dict[str, Defined] = {}
        self._columns: list[Thread] = []
        self._rows: list[Thread] = []

    def _known_headings(self) -> dict[str, tuple[str, str]]:
        """By folded heading, the name and the unit that it gives."""
        known = [(old.name, old.unit) for old in self._stamp.characters]
        known += [(record["character"], record["unit"]) for record in self._records]
        bare = {fold(name): (name, "") for name, _ in known}
        return bare | {fold(layout.heading_of(*own)): own for own in known}

    def _name_and_unit(self, heading: str) -> tuple[str, str]:
        if found := self._headed.get(fold(heading)) or self._headed.get(fold(untagged(heading))):
            return found
        units = (
            unit for _, unit in self._headed.values() if unit and heading.endswith(f" ({unit})")
        )
        unit = next(units, "")
        return (heading.removesuffix(f" ({unit})"), unit) if unit else split_unit(heading)

    def _matrix(self, is_ours: bool) -> Grid:
        sheet = self._sheets.matrix
        if sheet is None or not sheet.rows:
            return Grid(["taxon"], [], self._file, [1], [0], layout.MATRIX)
        sheet = dataclasses.replace(sheet, decimal="." if is_ours else sheet.decimal)
        grid = layout.plain_grid(sheet, self._file)
        used = [at for at, heading in enumerate(grid.header) if heading or any(grid.texts(at))]
        grid = grid.with_columns(used) if len(used) < len(grid.header) else grid
        corner, *headings = map(fold, grid.header)
        are_known = is_ours or not grid.rows or all(heading in self._headed for heading in headings)
        if (
            corner == "taxon"
            and are_known
            and all(headings)
            and len(set(headings)) == len(headings)
        ):
            grid = dataclasses.replace(grid, decimal=grid.decimal or ".")
        else:
            # What is hidden in a master copy is only out of the way.
            looks = Looks(merged=sheet.looks.merged, comments=sheet.looks.comments)
            grid = grid_of(
                dataclasses.replace(sheet, looks=looks if is_ours else sheet.looks), self._file
            )
            self._report += grid.diagnostics
            grid = taxa_in_rows(grid, self._report)
        check_names(grid)
        return grid

    def dataset(self) -> Dataset:
        scores, plain_taxa = self._characters()
        taxa = self._taxa(scores, plain_taxa)
        known = {own.character.id: (i, own.character) for i, own in enumerate(self.defined)}
        for own, thread in zip(self.defined, self._columns, strict=True):
            if thread.listed is not None:
                self._relate(own, self._records[thread.listed], known)
        return Dataset(
            label=escape(self.about.get("title", self._grid.title)),
            detail=self.about.get("notes", ""),
            language=self.about.get("language", ""),
            characters=tuple(own.character for own in self.defined),
            taxa=tuple(taxa),
        )

    def _characters(self) -> tuple[dict[str, Cells], tuple[Taxon, ...]]:
        grid, old = self._grid, self._stamp.characters
        headed = [self._name_and_unit(heading) for heading in grid.header[1:]]
        found = threads(
            [one.name for one in old],
            [one.sketch for one in old],
            [name for name, _ in headed],
            lambda column: grid.texts(column + 1),
            [record["character"] for record in self._records],
            lambda row, was: (
                bool(old[was].states) and old[was].states == tuple(self._state_names[row])
            ),
        )
        reader, scores = (
            DeclaredReader(grid, self._report, self.frequency_words),
            dict[str, Cells](),
        )
        self._columns = sorted(
            (t for t in found if t.listed is not None), key=lambda t: t.listed or 0
        )
        for thread in self._columns:
            own = self._define(thread, scores)
            scores[own.character.id] = []
            if thread.scored is not None:
                self._check_unit(
                    own, headed[thread.scored][1], grid.place(column=thread.scored + 1)
                )
                own.character, scores[own.character.id] = reader.read(
                    thread.scored + 1, own.character, own.ids
                )
        unlisted = [t.scored + 1 for t in found if t.listed is None and t.scored is not None]
        return scores, self._unlisted(unlisted, scores) if unlisted and grid.rows else ()

    def _define(self, thread: Thread, taken: dict[str, Cells]) -> Defined:
        record, names = self._records[thread.listed or 0], self._state_names[thread.listed or 0]
        now = WrittenCharacter(name=thread.name, wording=record["wording"])
        old = now if thread.was is None else self._stamp.characters[thread.was]
        kind = type_of(record, bool(names)) or self._kind_by_cells(thread)
        places = record.number("decimals")
        character = Character.model_validate(
            {
                "id": character_id(escape(old.name), taken),
                "label": layout.label_of(old.name, old.wording),
                "detail": record["notes"],
                "unit": escape(record["unit"]),
                "reliability": record.number("reliability"),
                "excluded": record.flag("excluded"),
                "decimal_places": None if places is None else int(places),
                **({} if kind == "unordered" else {"type": kind}),
            }
        )
        own = Defined(character, thread.name)
        if character.categorical:
            own.set_states(names, old.states, record)
        elif names:
            record.tell("states", f'"{thread.name}" has states, though its type is {kind}.')
        if (now.name, now.wording) != (old.name, old.wording):
            follows = now.wording == old.wording == layout.without_brackets(old.name)
            own.new_label = layout.label_of(
                now.name, layout.without_brackets(now.name) if follows else now.wording
            )
        if now.name != old.name:
            record.tell("character", f'"{old.name}" is now "{now.name}".', codes.RENAMED)
        self._add(own, record["group"], old.name, record["character"])
        return own

    def _add(self, own: Defined, group: str, *names: str) -> None:
        self.defined.append(own)
        self.groups.append(group)
        self._by_name = dict.fromkeys(map(fold, names), own) | self._by_name | {fold(own.name): own}

    def _kind_by_cells(self, thread: Thread) -> str:
        if thread.scored is None:
            return "real"
        at = thread.scored + 1
        column, texts = whole_column(at, self._grid.header[at]), Counter(self._grid.texts(at))
        return _KINDS.get(
            kind_of(column, texts, self._grid.place(column=at), self._report, True) or "",
            "unordered",
        )

    def _check_unit(self, own: Defined, unit: str, place: Place) -> None:
        if own.character.numeric and unit and not own.character.unit:
            own.character = replace(own.character, unit=escape(unit))
        elif (
            (headed := unit_in(unit))
            and (listed := unit_in(own.character.full_unit))
            and headed != listed
        ):
            message = f'"{own.name}" is in {unit} here, but its unit is {own.character.full_unit}.'
            self._report.append(codes.UNIT(message, place))

    def _unlisted(self, columns: list[int], scores: dict[str, Cells]) -> tuple[Taxon, ...]:
        """As in any table. "length min" and "length max" may make a character that is listed."""
        rest, locate = read_taxa(self._grid.with_columns([0, *columns]), "", self._report)
        self.frequency_words.update(modifier.name for modifier in rest.modifiers().values())
        for index, character in enumerate(rest.characters):
            cells = [taxon.cells.get(character.id) for taxon in rest.taxa]
            own = self._by_name.get(fold(character.name))
            if own and own.character.numeric and character.numeric and not scores[own.character.id]:
                self._check_unit(own, character.full_unit, locate(None, index))
            else:
                ids = {fold(state.name): state.id for state in character.states}
                own = Defined(
                    replace(character, id=character_id(character.label, scores)),
                    character.name,
                    ids,
                )
                self._add(own, self.groups[-1] if self.groups else "")
                self._columns.append(Thread(own.name, scored=columns[0] - 1))
                if self._stamp.characters:
                    message = f'"{own.name}" is not defined, so its cells give its type.'
                    self._report.append(codes.UNREAD(message, locate(None, index)))
            scores[own.character.id] = cells
        return rest.taxa

    def _relate(
        self, own: Defined, record: Record, known: dict[str, tuple[int, Character]]
    ) -> None:
        implicit = own.ids.get(fold(record["implicit"]), "")
        if record["implicit"] and not implicit:
            record.tell("implicit", f'"{own.name}" has no state "{record["implicit"]}".')
        if implicit or record["only if"] or record["inapplicable if"]:
            rules = canonical_rules(rules_of(record, self._by_name), known)
            own.character = replace(own.character, implicit=implicit, rules=rules)

    def _taxa(self, scores: dict[str, Cells], plain_taxa: tuple[Taxon, ...]) -> list[Taxon]:
        grid, old = self._grid, self._stamp.taxa
        sheet = layout.listed(self._sheets.taxa, self._file, layout.TAXON_COLUMNS)
        listed = records(sheet, layout.TAXON_COLUMNS, self._report)
        names = [record["taxon"] for record in listed]
        self._rows = threads(
            [t.name for t in old],
            [t.sketch for t in old],
            grid.texts(0),
            lambda row: grid.rows[row][1:],
            names,
        )
        # A row that was deleted from the matrix is gone, though the list still has it.
        self._rows = [row for row in self._rows if row.scored is not None or row.was is None]
        written = [row.name if row.was is None else old[row.was].name for row in self._rows]
        keys: dict[str, None] = {}
        keys.update((taxon_id(escape(name), keys), None) for name in written)
        ids = dict(zip(map(fold, written), keys, strict=True)) | dict(
            zip((fold(r.name) for r in self._rows), keys, strict=True)
        )
        samples, rows = self._samples(ids, list(keys)), _by_row(scores, len(grid.rows))
        taxa = []
        for index, (thread, name, key) in enumerate(zip(self._rows, written, keys, strict=True)):
            fields: dict[str, object] = {"id": key, "samples": samples.get(key, ())}
            facts: list[tuple[str, str]] = []
            if thread.scored is not None:
                fields |= {
                    "cells": rows[thread.scored],
                    "detail": escape(grid.comment(thread.scored, 0)),
                }
                facts += facts_of(plain_taxa[thread.scored]) if plain_taxa else ()
            if thread.listed is not None:
                fields |= _taxon_fields(
                    listed[thread.listed], ids, facts, str(fields.get("detail", ""))
                )
            taxa.append(taxon_with_facts(name, facts, **fields))
            if name != thread.name:
                self.new_taxa[index] = thread.name
                self._report.append(
                    codes.RENAMED(f'"{name}" is now "{thread.name}".', self.place(index, None))
                )
        return taxa

    def _samples(self, ids: dict[str, str], keys: list[str]) -> dict[str, tuple[Sample, ...]]:
        grid = layout.listed(self._sheets.specimens, self._file, layout.SPECIMEN_COLUMNS)
        now = digests(grid, lambda name: ids.get(fold(name)))
        for index, (thread, key) in enumerate(zip(self._rows, keys, strict=True)):
            if now.get(key, 0) != (
                0 if thread.was is None else self._stamp.taxa[thread.was].specimens
            ):
                self.resampled.add(index)
        if grid is None:
            return {}
        grid, columns = (
            dataclasses.replace(grid, decimal="." if self._stamp.taxa else grid.decimal),
            {},
        )
        for at, (name, unit) in enumerate(map(self._name_and_unit, grid.header)):
            if (own := self._by_name.get(fold(name))) and grid.header[
                at
            ] not in layout.SPECIMEN_COLUMNS:
                self._check_unit(own, unit, grid.place(column=at))
                columns[at] = own
        return read_samples(grid, ids, columns, self._report, self.frequency_words)

    def place(self, taxon: int | None, character: int | None) -> Place:
        row = None if taxon is None else self._rows[taxon].scored
        thread = None if character is None else self._columns[character]
        if thread and thread.listed is not None and (taxon is None or thread.scored is None):
            record = self._records[thread.listed]
            return record.grid.place(record.row, 0)
        column = 0 if thread is None or thread.scored is None else thread.scored + 1
        return self._grid.place(HEADER if row is None else row, column)


def _by_row(scores: dict[str, Cells], count: int) -> list[dict[str, Cell]]:
    columns = {key: cells for key, cells in scores.items() if cells}
    rows = zip(*columns.values(), strict=True) if columns else [()] * count
    return [
        {key: cell for key, cell in zip(columns, row, strict=True) if cell is not None}
        for row in rows
    ]


def facts_of(taxon: Taxon) -> list[tuple[str, str]]:
    return [("author", author_of(taxon)), *taxon.facts.items()]


def _taxon_fields(
    record: Record, ids: dict[str, str], facts: list[tuple[str, str]], comment: str
) -> dict[str, object]:
    """Every column with no role of its own is added to the facts."""
    for heading, text in zip(record.grid.header, record.grid.rows[record.row], strict=True):
        if text and not layout.role_of(heading, layout.TAXON_COLUMNS):
            facts.append((heading or "remark", text))
    main = ids.get(fold(record["variant of"]), "")
    if record["variant of"] and not main:
        record.tell("variant of", f'There is no taxon "{record["variant of"]}".')
    return {
        "variant_of": main,
        "abundance": record.number("abundance"),
        "excluded": record.flag("excluded"),
        "detail": "; ".join(filter(None, (record["notes"], comment))),
    }
