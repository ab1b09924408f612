"""A grid that has a taxon in each row, as a data set."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ..model import DataError, Dataset, Diagnostic, Locator, Place, Taxon, taxon_id
from ..model.base import EMPTY
from ..model.finding import fold
from ..model.text import escape
from ..ranges.tokens import decimal_mark
from . import codes
from .cells import is_missing
from .columns import ColumnReader
from .grid import HEADER, Grid
from .headings import group_columns
from .kinds import holds_numbers
from .states import IsLabel, frequency_concept


def read_taxa(
    grid: Grid, title: str, report: list[Diagnostic], labels: Mapping[int, IsLabel] = EMPTY
) -> tuple[Dataset, Locator]:
    """The names are in the first column."""
    texts = list(zip(*grid.rows, strict=True))
    _check_names(grid)
    is_numeric = cache(lambda index: holds_numbers(Counter(texts[index])))
    groups, row_size = group_columns(grid, is_numeric, report)
    if row_size is not None:
        message = f'"{grid.header[row_size]}" is the number of specimens of each taxon.'
        report.append(codes.LAYOUT(message, grid.place(column=row_size)))
    if grid.decimal is None:
        # Commas in a column of remarks say nothing about the measurements.
        scored = (i for i in range(1, len(texts)) if not grid.header[i].endswith("[text]"))
        if decimal_mark({text for i in scored if is_numeric(i) for text in texts[i]}) == ".":
            grid = replace(grid, decimal=".")
    reader = ColumnReader(grid, texts[0], report, row_size, labels)
    columns = [(group.first.position, *one) for group in groups for one in reader.read(group)]
    taxa: dict[str, Taxon] = {}
    for row, name in enumerate(map(escape, texts[0])):
        cells = {character.id: cell for _, character, own in columns if (cell := own[row])}
        key = taxon_id(name, taxa)
        taxa[key] = Taxon(id=key, label=name, cells=cells)
    places, sources = replace(grid, rows=[]), [source for source, _, _ in columns]

    def locate(taxon: int | None, character: int | None) -> Place:
        column = 0 if character is None else sources[character]
        return places.place(HEADER if taxon is None else taxon, column)

    dataset = Dataset(
        label=escape(title),
        characters=tuple(character for _, character, _ in columns),
        taxa=tuple(taxa.values()),
        concepts=frequency_concept(reader.frequency_words),
    )
    return dataset, locate


def _check_names(grid: Grid) -> None:
    first: dict[str, int] = {}
    nameless = []
    for row, (name, *_) in enumerate(grid.rows):
        if is_missing(name):
            nameless.append(codes.NO_NAME("There is no taxon name.", grid.place(row)))
        elif (earlier := first.setdefault(fold(name), row)) != row:
            where = grid.place(earlier)
            message = (
                f'"{name}" is also at {where.cell or f"line {where.line}"}, so each row seems '
                "to be a specimen. Use `sddtools summarize`."
            )
            raise DataError([codes.SPECIMENS(message, grid.place(row), taxon=name)])
    if nameless:
        raise DataError(nameless)
