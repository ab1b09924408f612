"""A data set resolved. Implicit values, variants and dependencies are applied here only.

Taxa and characters are addressed by position from 0. A set of states, or of characters, is an
integer with one bit for each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from ..model import (
    UNIT_PREFIXES,
    UNKNOWN,
    Cell,
    Character,
    Dataset,
    Measurement,
    Modifier,
    Span,
    StateValue,
    Status,
    Taxon,
    TextValue,
    Value,
)

Source = Literal["written", "implicit", "inherited", "dependency", "nothing"]


@dataclass(slots=True, eq=False)
class Resolved:
    """What a cell comes to. Withheld values resolve to unknown, so that none can leak."""

    status: Literal["known", "unknown", "inapplicable"]
    source: Source
    cell: Cell | None = None
    states: int = 0
    misinterpreted: int = 0
    """States that the taxon lacks but that users tend to pick."""
    measurements: tuple[Measurement, ...] = ()
    spans: tuple[Span, ...] = ()
    """One for each measurement, in the character's unit."""
    variable: bool = False
    or_unknown: bool = False
    """Unknown is among the alternatives, so the values rule nothing out."""
    or_inapplicable: bool = False
    """Inapplicable is among the alternatives."""


NOTHING = Resolved("unknown", "nothing")
RULED_OUT = Resolved("inapplicable", "dependency")


def bits(mask: int) -> Iterator[int]:
    """The positions in a set, ascending."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@dataclass(frozen=True, slots=True)
class Gate:
    """A rule, shared by its dependents: they are off where every controller is off."""

    off_states: tuple[tuple[int, int], ...]
    """Each controller, with the states of it that switch the dependents off."""
    dependents: int


class Matrix:
    """Every cell of a data set, with what follows from the cells around it."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.characters = dataset.characters
        self.taxa = dataset.taxa
        self.position = {character.id: i for i, character in enumerate(self.characters)}
        self.state_position = [
            {state.id: i for i, state in enumerate(character.states)}
            for character in self.characters
        ]
        self.gates, self.cycle = self._gates()
        """Controllers come before their dependents; `cycle` lists any that cannot."""
        self._modifiers = dataset.modifiers()
        self._resolved: dict[Source, list[dict[int, Resolved]]] = {
            source: [{} for _ in self.characters] for source in ("written", "inherited")
        }
        self._by_id = {taxon.id: taxon for taxon in self.taxa}
        self._implicit = self._implied("implicit")
        self._implicit_if_named = self._implied("implicit_if_named")

    @cached_property
    def _grid(self) -> list[tuple[dict[int, Resolved], int, int]]:
        return [self._resolve_taxon(taxon) for taxon in self.taxa]

    @cached_property
    def rows(self) -> list[dict[int, Resolved]]:
        """For each taxon, the cells that are written, inherited or implicit."""
        return [row for row, _, _ in self._grid]

    @cached_property
    def ruled_out(self) -> list[int]:
        """For each taxon, the characters that its states make inapplicable."""
        return [off for _, off, _ in self._grid]

    @cached_property
    def partly_ruled_out(self) -> list[int]:
        """For each taxon, the characters that apply to some of its specimens only."""
        return [partly for _, _, partly in self._grid]

    def cell(self, taxon: int, character: int) -> Resolved:
        """A value is returned even where a dependency forbids it; `ruled_out` tells."""
        found = self.rows[taxon].get(character, NOTHING)
        if found.status == "unknown" and self.ruled_out[taxon] >> character & 1:
            return RULED_OUT
        return found

    def all_states(self, character: int) -> int:
        return (1 << len(self.characters[character].states)) - 1

    def _implied(self, field: str) -> dict[int, Resolved]:
        return {
            index: self.resolve(index, Cell(values=(StateValue(state=state),)), "implicit")
            for index, character in enumerate(self.characters)
            if (state := getattr(character, field))
        }

    def _gates(self) -> tuple[list[Gate], list[int]]:
        dependents: dict[tuple[tuple[int, int], ...], int] = {}
        sorter: TopologicalSorter[int] = TopologicalSorter()
        for index, character in enumerate(self.characters):
            for off_states in self._off_states(character):
                dependents[off_states] = dependents.get(off_states, 0) | 1 << index
                sorter.add(index, *(controller for controller, _ in off_states))
        gates = [Gate(off_states, mask) for off_states, mask in dependents.items()]
        try:
            rank = {character: place for place, character in enumerate(sorter.static_order())}
        except CycleError as error:
            return gates, list(error.args[1])
        return sorted(gates, key=lambda gate: max(rank[c] for c, _ in gate.off_states)), []

    def _off_states(self, character: Character) -> Iterator[tuple[tuple[int, int], ...]]:
        merged: dict[int, int] = {}
        for rule in character.rules:
            listed: dict[int, int] = {}
            for condition in rule.conditions:
                controller = self.position.get(condition.character)
                if controller is not None and self.characters[controller].categorical:
                    known = self.state_position[controller]
                    mask = sum({1 << known[s] for s in condition.states if s in known})
                    listed[controller] = listed.get(controller, 0) | mask
            if rule.effect == "applicable":
                listed = {c: self.all_states(c) & ~mask for c, mask in listed.items()}
                if len(listed) > 1:
                    yield tuple(listed.items())
                    continue
            for controller, mask in listed.items():
                merged[controller] = merged.get(controller, 0) | mask
        yield from ((pair,) for pair in merged.items())

    def _row_of(self, cells: dict[str, Cell], source: Source) -> dict[int, Resolved]:
        row = {}
        position, caches = self.position, self._resolved[source]
        for character, cell in cells.items():
            index = position.get(character)
            if index is not None:
                found = caches[index].get(id(cell))
                if found is None:
                    found = caches[index][id(cell)] = self.resolve(index, cell, source)
                row[index] = found
        return row

    def _resolve_taxon(self, taxon: Taxon) -> tuple[dict[int, Resolved], int, int]:
        row = self._row_of(taxon.cells, "written")
        if main := self._by_id.get(taxon.variant_of) if taxon.variant_of else None:
            for index, inherited in self._row_of(main.cells, "inherited").items():
                if index not in row or _only_named(row[index]):
                    row[index] = inherited
        implied = {i: cell for i, cell in self._implicit.items() if i not in row}
        for index, cell in self._implicit_if_named.items():
            if index in row and _only_named(row[index]):
                implied[index] = cell
        off, partly = self.dependencies(row | implied if implied else row)
        row.update((index, cell) for index, cell in implied.items() if not off >> index & 1)
        return row, off, partly & ~off

    @cached_property
    def may_be_ruled_out(self) -> list[int]:
        """For each taxon, the characters that some specimen could lack, unknown controllers too."""
        result = []
        for row in self.rows:
            maybe = 0
            for gate in self.gates:
                for controller, off_states in gate.off_states:
                    cell = row.get(controller, NOTHING)
                    is_open = cell.status != "known" or cell.or_unknown or cell.or_inapplicable
                    if not (is_open or cell.states & off_states or maybe >> controller & 1):
                        break
                else:
                    maybe |= gate.dependents
            result.append(maybe)
        return result

    def dependencies(self, row: dict[int, Resolved]) -> tuple[int, int]:
        """The characters that these cells rule out wholly, and those they rule out in part."""
        off = partly = 0
        for gate in self.gates:
            wholly = True
            for controller, off_states in gate.off_states:
                cell = row.get(controller, NOTHING)
                if off >> controller & 1 or cell.status == "inapplicable":
                    continue
                if cell.states & off_states or cell.or_inapplicable or partly >> controller & 1:
                    sure = cell.states and not (cell.states & ~off_states or cell.or_unknown)
                    wholly = wholly and bool(sure)
                else:
                    break
            else:
                if wholly:
                    off |= gate.dependents
                else:
                    partly |= gate.dependents
        return off, partly

    def resolve(self, index: int, cell: Cell, source: Source = "written") -> Resolved:
        """What one cell says by itself."""
        character, position = self.characters[index], self.state_position[index]
        states = misinterpreted = 0
        previous = None
        measurements: list[Measurement] = []
        codes: set[str] = set()
        has_text = False
        for value in cell.all_values() if cell.others else cell.values:
            if isinstance(value, StateValue):
                state = position.get(value.state)
                if state is None or value.frequency == 0:
                    continue
                if value.modifiers and is_misinterpretation(value, self._modifiers):
                    misinterpreted |= 1 << state
                    continue
                states |= 1 << state
                if value.link == "to" and previous is not None and character.type == "ordered":
                    states |= (1 << max(state, previous)) - (1 << min(state, previous))
                previous = state
            elif isinstance(value, TextValue):
                has_text = True
            elif isinstance(value, Status):
                codes.add(value.code)
            elif character.numeric:
                measurements.append(value)
        if "withheld" in codes:
            return Resolved("unknown", source, UNKNOWN)
        variable = "variable" in codes
        if variable:
            states = self.all_states(index)
        if not (states or measurements or has_text or variable):
            if "inapplicable" in codes and "unknown" not in codes:
                return Resolved("inapplicable", source, cell)
            return Resolved(
                "unknown", source, cell, 0, misinterpreted, or_inapplicable="inapplicable" in codes
            )
        spans = tuple(_in_own_unit(m, character) for m in measurements) if measurements else ()
        return Resolved(
            "known",
            source,
            cell,
            states,
            misinterpreted & ~states,
            tuple(measurements),
            spans,
            variable,
            "unknown" in codes,
            "inapplicable" in codes,
        )


def stated_frequency(value: Value, modifiers: dict[str, Modifier]) -> float | None:
    """The share of specimens that have a value, if a number or a modifier gives it."""
    if isinstance(value, StateValue) and value.frequency is not None:
        return float(value.frequency)
    for use in value.modifiers:
        modifier = modifiers.get(use.modifier)
        if modifier and modifier.kind == "frequency":
            lower = modifier.lower if use.lower is None else use.lower
            upper = modifier.upper if use.upper is None else use.upper
            # SDD gives the whole span to mean that there is no estimate.
            if lower is not None and upper is not None and upper - lower < 1:
                return float(lower + upper) / 2
    return None


def is_misinterpretation(value: StateValue, modifiers: dict[str, Modifier]) -> bool:
    found = (modifiers.get(use.modifier) for use in value.modifiers)
    return any(modifier and modifier.kind == "misinterpretation" for modifier in found)


def _only_named(resolved: Resolved) -> bool:
    return resolved.cell is not None and not resolved.cell.values and not resolved.cell.others


def unit_shift(measurement: Measurement, character: Character) -> int:
    """The power of ten that brings a measurement to its character's unit."""
    if not measurement.unit_prefix:
        return 0
    own = UNIT_PREFIXES.get(character.unit_prefix, 0)
    return UNIT_PREFIXES.get(measurement.unit_prefix, own) - own


def _in_own_unit(measurement: Measurement, character: Character) -> Span:
    span, shift = measurement.span(), unit_shift(measurement, character)
    return span.scaled(shift) if shift else span
