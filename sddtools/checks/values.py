"""Checks of each cell by itself."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import product
from typing import Any

from ..model import Cell, Measurement, StateValue, Status, TextValue, Value
from ..text.cells import WITHHELD
from ..text.figures import figure
from ..text.lists import quoted
from . import codes
from .numbers import (
    bounds_problems,
    distribution_problems,
    frequency_problems,
    is_finite,
    is_plain_and_sound,
    measurement_problems,
    proportion_problems,
)
from .report import Problem, Report

_KIND = {
    "unordered": StateValue,
    "ordered": StateValue,
    "integer": Measurement,
    "real": Measurement,
    "text": TextValue,
    "sequence": TextValue,
}
_KIND_WORDS = {StateValue: "states", Measurement: "numbers", TextValue: "text"}


def state_problems(report: Report, character: int, state: str) -> Iterator[Problem]:
    if state in report.matrix.state_position[character]:
        return
    if owner := report.state_owner(state):
        name = quoted(report.dataset.characters[owner[0]].states[owner[1]].name)
        yield codes.FOREIGN_STATE, f"the state {name} of {report.character(owner[0])}"
    else:
        yield codes.UNDEFINED_STATE, f"the state {quoted(state)}, which does not exist"


def check_values(report: Report) -> None:
    checker = _CellChecker(report)
    for key, column in report.matrix.written.items():
        checker.check(key, column)
    for index, taxon in enumerate(report.dataset.taxa):
        for sample in taxon.samples:
            for number, specimen in enumerate(sample.specimens, 1):
                name = f"specimen {quoted(specimen.name) if specimen.name else number} "
                for key, cell in specimen.cells.items():
                    checker.check(key, [(cell, [index])], name)


class _CellChecker:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._characters = report.dataset.characters
        self._states = report.matrix.state_position
        self._modifiers = report.dataset.modifiers()
        self._samples = {sample.id for taxon in report.dataset.taxa for sample in taxon.samples}

    def check(self, key: str, cells: Iterable[tuple[Cell, list[int]]], specimen: str = "") -> None:
        report = self._report
        index = report.matrix.position.get(key)
        if index is None:
            for taxon in (taxon for _, taxa in cells for taxon in taxa):
                message = f"{report.taxon_names[taxon]}: {specimen}is scored for {quoted(key)}"
                report.add(codes.UNDEFINED_CHARACTER, f"{message}, which is no character.", taxon)
            return
        for cell, taxa in self._doubtful(index, cells):
            for (code, words), taxon in product(self.problems(index, cell), taxa):
                summary = report.dataset.taxa[taxon].cells.get(key, cell)
                if cell.has("withheld") or summary.has("withheld"):
                    words = f"{WITHHELD} with this problem"
                report.about_cell(code, taxon, index, f"{specimen}has {words}")

    def _doubtful(
        self, index: int, cells: Iterable[tuple[Cell, list[int]]]
    ) -> Iterator[tuple[Cell, list[int]]]:
        """Passes over the cells that are plainly sound, which is nearly all of them."""
        character, states = self._characters[index], self._states[index]
        kind: Any = _KIND[character.type]
        exclusive, whole = character.exclusive, character.type == "integer"
        for group in cells:
            cell = group[0]
            if exclusive or cell.others or cell.estimate or cell.ratings or cell.sample:
                yield group
                continue
            value: Any
            for value in cell.values:
                if (
                    type(value) is not kind
                    or value.modifiers
                    or (kind is Measurement and not is_plain_and_sound(value, whole))
                    or (
                        kind is StateValue
                        and (value.frequency is not None or value.state not in states)
                    )
                ):
                    yield group
                    break

    def problems(self, index: int, cell: Cell) -> list[Problem]:
        character, found = self._characters[index], list[Problem]()
        kind = _KIND[character.type]
        has_frequencies = has_modifiers = False
        for value in cell.values:
            if value.modifiers:
                has_modifiers = True
                found += self._modifier_problems(value)
            if type(value) is not kind:
                if not isinstance(value, Status):
                    words = self._report.words.value(value, character)
                    found.append((codes.WRONG_KIND, f"{words}, but takes {_KIND_WORDS[kind]}"))
            elif isinstance(value, StateValue):
                if value.state not in self._states[index]:
                    found += state_problems(self._report, index, value.state)
                has_frequencies = has_frequencies or value.frequency is not None
            elif isinstance(value, Measurement):
                found += measurement_problems(value, character, is_one_sample=not cell.sample)
        if has_frequencies:
            found += frequency_problems(cell.values)
        elif has_modifiers:
            found += self._least_frequency_problems(cell)
        if cell.sample and cell.sample not in self._samples:
            sample = quoted(cell.sample)
            found.append(
                (codes.DANGLING, f"a summary of the sample {sample}, which does not exist")
            )
        if cell.estimate:
            found += bounds_problems("the estimated SD", cell.estimate.sd, 0)
            found += distribution_problems(cell.estimate.distribution)
        for rating in cell.ratings:
            found += bounds_problems("the rating", rating.rating, 0, 5)
        for other in cell.others:
            found += (p for p in self.problems(index, other) if p[0] is not codes.NOT_EXCLUSIVE)
        if character.exclusive and self._report.matrix.resolve(index, cell).states.bit_count() > 1:
            words = self._report.words.cell(cell, character)
            found.append((codes.NOT_EXCLUSIVE, f"{words}, but allows one state only"))
        return list(dict.fromkeys(found)) if found else found

    def _modifier_problems(self, value: Value) -> Iterator[Problem]:
        for use in value.modifiers:
            if use.modifier not in self._modifiers:
                yield codes.DANGLING, f"the modifier {quoted(use.modifier)}, which does not exist"
            yield from proportion_problems(use.lower, use.upper)

    def _least_frequency_problems(self, cell: Cell) -> Iterator[Problem]:
        """Alternatives cannot all be "usually"."""
        if any(value.link != "or" for value in cell.values[1:]):
            return
        total = sum(map(self._least_frequency, cell.values))
        if total > Decimal("1.02"):
            yield codes.FREQUENCY_SUM, f"frequencies that add up to {figure(total)} or more"

    def _least_frequency(self, value: Value) -> Decimal:
        for use in value.modifiers:
            modifier = self._modifiers.get(use.modifier)
            if modifier and modifier.kind == "frequency":
                lower = modifier.lower if use.lower is None else use.lower
                if lower is not None and is_finite(lower):
                    return lower
        return Decimal(0)
