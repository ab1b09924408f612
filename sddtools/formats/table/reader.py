"""A grid as a data set."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...model import (
    Cell,
    Character,
    DataError,
    Dataset,
    Diagnostic,
    Locator,
    Place,
    Status,
    Taxon,
    TextValue,
    character_id,
    taxon_id,
)
from ...model.finding import fold
from ...model.text import escape
from ...ranges.notation import decimal_mark
from ...tables import Grid, is_missing, read_grids
from ..base import Reading, ReadOptions
from . import codes
from .headings import Group, group_columns
from .kinds import holds_numbers, kind_of
from .layout import taxa_in_rows
from .numbers import NumberReader
from .states import BadFrequency, StateReader, frequency_concept, status_of

_Cells = list[Cell | None]


def read(path: Path, options: ReadOptions) -> Reading:
    """Each sheet is a data set."""
    grids = read_grids(path, options.encoding, options.dataset)
    report: list[Diagnostic] = []
    datasets, locators = [], []
    for grid in grids:
        report += grid.diagnostics
        title = grid.title or (grid.sheet if len(grids) > 1 else "")
        try:
            dataset, locate = TableReader(taxa_in_rows(grid, report), report).read(title)
        except DataError as error:
            advice = " To read another sheet, pick it with --dataset." * (len(grids) > 1)
            raise DataError([*report, *_advised(error.diagnostics, advice)]) from None
        datasets.append(dataset)
        locators.append(locate)
    return Reading(tuple(datasets), report, tuple(locators), picked=bool(grids[0].sheet))


def _advised(diagnostics: Sequence[Diagnostic], advice: str) -> Iterator[Diagnostic]:
    return (dataclasses.replace(d, remedy=d.remedy + advice) for d in diagnostics)


class TableReader:
    def __init__(self, grid: Grid, report: list[Diagnostic]) -> None:
        self._grid, self._report = grid, report
        self._texts = list(zip(*grid.rows, strict=True))
        self._ids: set[str] = set()
        self._frequency_words: set[str] = set()

    def read(self, title: str) -> tuple[Dataset, Locator]:
        grid = self._grid
        self._check_names()
        is_numeric = cache(lambda index: holds_numbers(Counter(self._texts[index])))
        groups, row_size = group_columns(grid, is_numeric, self._report)
        if row_size is not None:
            message = f'"{grid.header[row_size]}" is the number of specimens of each taxon.'
            self._report.append(codes.LAYOUT(message, grid.place(column=row_size)))
        if grid.decimal is None:
            # Commas in a column of remarks say nothing about the measurements.
            measured = (
                set(self._texts[i])
                for i in range(1, len(grid.header))
                if is_numeric(i) and not grid.header[i].endswith("[text]")
            )
            if decimal_mark(set[str]().union(*measured)) == ".":
                grid = replace(grid, decimal=".")
        numbers = NumberReader(grid, self._texts, row_size, self._report)
        characters: list[Character] = []
        columns: list[_Cells] = []
        sources: list[int] = []
        for group in groups:
            for character, cells in self._characters(group, numbers):
                characters.append(character)
                columns.append(cells)
                sources.append(group.first.position)

        ids, taken = [character.id for character in characters], set[str]()
        taxa = []
        for name, *row in zip(self._texts[0], *columns, strict=True):
            label = escape(name)
            scored = {key: cell for key, cell in zip(ids, row, strict=True) if cell is not None}
            taxa.append(Taxon(id=taxon_id(label, taken), label=label, cells=scored))
            taken.add(taxa[-1].id)
        places = replace(grid, rows=[])

        def locate(taxon: int | None, character: int | None) -> Place:
            column = 0 if character is None else sources[character]
            return places.place(-1 if taxon is None else taxon, column)

        dataset = Dataset(
            label=escape(title),
            characters=tuple(characters),
            taxa=tuple(taxa),
            concepts=frequency_concept(self._frequency_words),
        )
        return dataset, locate

    def _check_names(self) -> None:
        first: dict[str, int] = {}
        nameless = []
        for row, name in enumerate(self._texts[0]):
            if is_missing(name):
                nameless.append(codes.NO_NAME("There is no taxon name.", self._grid.place(row)))
            elif (earlier := first.setdefault(fold(name), row)) != row:
                where = self._grid.place(earlier)
                message = (
                    f'"{name}" is also at {where.cell or f"line {where.line}"}, so each row seems '
                    "to be a specimen. Use `sddtools summarize`."
                )
                raise DataError([codes.SPECIMENS(message, self._grid.place(row), taxon=name)])
        if nameless:
            raise DataError(nameless)

    def _id(self, name: str) -> str:
        made = character_id(escape(name), self._ids)
        self._ids.add(made)
        return made

    def _characters(
        self, group: Group, numbers: NumberReader
    ) -> Iterator[tuple[Character, _Cells]]:
        column = group.first
        texts, place = self._texts[column.position], self._grid.place(column=column.position)
        paired = list(group.columns) != [""]
        kind = "numeric" if paired else kind_of(column, Counter(texts), place, self._report)
        heading = self._grid.header[column.position]
        name = re.sub(r" ?\[\w+\]$", "", heading) if column.tag else heading
        if kind == "numeric":
            for one in numbers.read(group):
                character = Character(
                    id=self._id(one.name),
                    label=escape(one.name),
                    type="integer" if one.integer and column.tag != "numeric" else "real",
                    unit=one.unit,
                )
                yield character, one.cells
        elif kind == "text":
            known = {text: _text_cell(text) for text in set(texts)}
            character = Character(id=self._id(name), label=escape(name), type="text")
            yield character, [known[text] for text in texts]
        elif kind == "states":
            yield self._categorical(name, column.position)
        else:
            self._report.append(codes.LAYOUT(f'"{heading}" has no values, and is left out.', place))

    def _categorical(self, name: str, index: int) -> tuple[Character, _Cells]:
        identity, texts = self._id(name), self._texts[index]
        known: dict[str, Cell | None] = dict.fromkeys(texts)
        states = StateReader(identity, known, self._frequency_words)
        for text in known:
            try:
                known[text] = states.cell(text)
            except BadFrequency as error:
                place = self._grid.place(texts.index(text), index)
                self._report.append(codes.FREQUENCY(str(error), place, character=name))
        character = Character(id=identity, label=escape(name), states=states.states)
        return character, list(map(known.__getitem__, texts))


def _text_cell(text: str) -> Cell | None:
    status = status_of(text)
    if status == "unknown":
        return None
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1].replace("}}", "}")
    return Cell(values=(Status(code=status) if status else TextValue(text=escape(text)),))
