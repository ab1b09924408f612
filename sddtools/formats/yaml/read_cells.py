"""Cells in each of their forms."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from ...files.yamltext import REPEATED_KEY, Map, Node, Seq
from ...model import Cell, Measurement, ModifierUse, StateValue, Value, replace
from ...model.base import stated_fields
from ...model.cells import new_cell
from . import codes
from .decode import Decoder, Readers, Unreadable, choice, entries, mapping, split, string
from .measurements import names_unit, parse_measurement
from .names import Column, Columns, Roster
from .phrases import Values, is_frequencies, parse_frequency, parse_phrase
from .syntax import VALUE_TYPES, fields_of

Amend = Callable[[Column, Map], Cell | None]
"""Gives the cell that a long form makes of one that exists, or None if it is to stand alone."""

_DECIMAL_COMMA = re.compile(r"[0-9],[0-9]")


class CellReader:
    """Equal cells of one character are read once, and shared."""

    def __init__(
        self, decoder: Decoder, roster: Roster, columns: Columns, source: Callable[[int], str]
    ) -> None:
        self._decoder = decoder
        self._roster = roster
        self._columns = columns
        self._source = source
        self._known: dict[str, tuple[str, dict[object, Cell], bool]] = {}
        self._caches: dict[str, dict[object, Cell]] = {}

    def row(
        self, node: Node, skip: str | None = None, amend: Amend | None = None
    ) -> dict[str, Cell]:
        """The cells that can be read, by character id."""
        cells: dict[str, Cell] = {}
        known = self._known
        for key, value, line in entries(mapping(node)):
            if key == skip:
                continue
            try:
                character, cache, numeric = known.get(key) or self._look_up(key)
                if character in cells:
                    message = f'"{key}" names a character that already has a cell here.'
                    raise Unreadable(message, REPEATED_KEY)
                form = value if type(value) is str else (repr(value),)
                if numeric and type(value) is Seq:
                    self._refuse_decimal_commas(value, self._columns[character])
                cell = None if amend else cache.get(form)
                if cell is None:
                    cell = self._new_cell(value, self._columns[character], amend)
                    if not amend:
                        cache[form] = cell
                cells[character] = cell
            except Unreadable as problem:
                self._decoder.report(problem, line)
            self._decoder.character = None
        return cells

    def _look_up(self, key: str) -> tuple[str, dict[object, Cell], bool]:
        character = self._roster.id(key)
        numeric = self._columns[character].numeric
        self._known[key] = (character, self._caches.setdefault(character, {}), numeric)
        return self._known[key]

    def _refuse_decimal_commas(self, node: Seq, column: Column) -> None:
        for before, after, line in zip(node, node[1:], node.lines, strict=False):
            pair = f"{before},{after}"
            if _DECIMAL_COMMA.match(pair, len(str(before)) - 1) and pair in self._source(line):
                self._decoder.character = column.name
                raise Unreadable(
                    f'In "{pair}" the comma could be a decimal comma or part two values. '
                    "Write decimals with a point, and a space after a comma.",
                    codes.AMBIGUOUS,
                )

    def _new_cell(self, node: Node, column: Column, amend: Amend | None) -> Cell:
        self._decoder.character = column.name
        problems = len(self._decoder.diagnostics)
        cell = amend(column, node) if amend and isinstance(node, Map) else None
        if cell is None:
            cell = self._cell(column, node)
        if len(self._decoder.diagnostics) > problems:
            raise Unreadable(code=None)  # part of a cell would pass for the whole
        return cell

    def _cell(self, column: Column, node: Node) -> Cell:
        if isinstance(node, str):
            note, values = parse_phrase(node, column) if node else ("", ())
            return new_cell(values=values, note=note)
        if isinstance(node, Seq) or is_frequencies(node, column):
            return new_cell(values=self._values(column, node))
        readers: Readers = {
            "values": partial(self._values, column),
            "others": partial(self._decoder.each, partial(self._cell, column)),
        }
        if "values" in node or node.keys() <= fields_of(Cell).keys():
            return self._decoder.record(Cell, node, readers)
        own, value = split(node, fields_of(Cell).keys() - {"note"})
        return replace(
            self._decoder.record(Cell, own, readers), values=(self._value(column, value),)
        )

    def _values(self, column: Column, node: Node) -> Values:
        if isinstance(node, Map) and is_frequencies(node, column):
            return self._frequencies(column, node)
        groups = self._decoder.each(partial(self._item, column), node)
        return tuple(chain.from_iterable(groups))

    def _frequencies(self, column: Column, node: Map) -> Values:
        def read(name: str, share: Node) -> StateValue:
            state = column.states.id(name)
            if share == "":
                raise Unreadable(f'"{name}" has no frequency. List alternatives in [ ].')
            return StateValue(state=state, frequency=parse_frequency(string(share)))

        attempt = self._decoder.attempt
        found = (attempt(partial(read, name), share, line) for name, share, line in entries(node))
        return tuple(value for value in found if value)

    def _item(self, column: Column, node: Node) -> Values:
        if isinstance(node, Map):
            return (self._value(column, node),)
        note, values = parse_phrase(string(node), column)
        if note or not values:
            raise Unreadable(
                f'"{node}" does not start with a value. '
                "A note on the whole cell goes in {note: ..., values: [...]}."
            )
        return values

    def _value(self, column: Column, node: Map) -> Value:
        if "kind" in node:
            kind = choice(node["kind"], VALUE_TYPES)
        else:
            usual = "state" if column.character.categorical else "text"
            usual = "measurement" if column.character.numeric else usual
            kind = next((key for key in ("state", "status", "text") if key in node), usual)
        cls = VALUE_TYPES[kind]
        value: Value = self._decoder.build(cls, node, self.value_fields(cls, column, node))
        return value

    def value_fields(self, cls: type, column: Column, node: Map) -> dict[str, Any]:
        def modifier(use: Node) -> ModifierUse:
            if isinstance(use, str):
                return ModifierUse(modifier=column.modifiers.id(use))
            return self._decoder.record(ModifierUse, use, {"modifier": column.modifiers.id})

        readers: dict[str, Callable[[Node], Any]] = {
            "modifiers": partial(self._decoder.each, modifier)
        }
        if cls is StateValue:
            readers["state"] = column.states.id
            readers["frequency"] = lambda share: parse_frequency(string(share))
        elif cls is Measurement:
            readers["range"] = lambda text: parse_measurement(string(text), column)
        found = self._decoder.fields(cls, node, readers, also=("kind",))
        if parsed := found.pop("range", None):
            if "unit_prefix" in found and names_unit(string(node["range"])):
                raise Unreadable('"range" names a unit, so "unit_prefix" must be left out.')
            for name, figure in stated_fields(parsed).items():
                if found.setdefault(name, figure) != figure:
                    raise Unreadable(f'"range" and "{name}" give different values.')
        return found
