"""Reading new data. A table's columns take the types of the characters that they match."""

import re
from contextlib import suppress
from dataclasses import replace
from os import PathLike

from ..formats import registry
from ..formats.base import Reading
from ..io.loading import Input, open_source, pick
from ..model import Dataset, Diagnostic, Entity, Finder, UsageError
from ..model.finding import Ambiguous
from ..model.text import escape
from ..ranges.units import split_unit
from ..remainder.origin import Origin
from ..tables import Grid, read_grids, split_measure
from ..tables.headings import untagged
from ..tables.layout import taxa_in_rows
from ..tables.phrases import IsLabel
from ..tables.taxa import read_taxa
from .matching import counterpart


def read_new(
    path: Input, base: Dataset, sheet: str | int | None, encoding: str | None
) -> tuple[Reading, list[Origin]]:
    """With what its data sets were, if it is a workbook that sddtools wrote."""
    if isinstance(path, str | PathLike):
        with open_source(path) as source:
            origins = source.format.origins(source.path) if source.format == registry.XLSX else None
            if source.format not in registry.TABLES or origins is not None:
                return pick(source.read(encoding, dataset=sheet), sheet), origins or []
            grids = read_grids(source.path, encoding, sheet)
    else:
        grids = read_grids(path)
    if len(grids) > 1:
        sheets = ", ".join(grid.sheet for grid in grids)
        raise UsageError(f"{path} has several sheets ({sheets}). Pick one with --sheet.")
    report: list[Diagnostic] = list(grids[0].diagnostics)
    grid, labels = _typed(_turned(grids[0], base, report), base)
    dataset, locate = read_taxa(grid, "", report, labels)
    return Reading((dataset,), report, (locate,)), []


def _position(finder: Finder, words: str) -> int | None:
    with suppress(Ambiguous):  # it is reported when the data sets are matched
        return counterpart(finder, Entity(label=escape(words)), "")
    return None


def _turned(grid: Grid, base: Dataset, report: list[Diagnostic]) -> Grid:
    """The names of known taxa show which way round the table is."""
    taxa = Finder(base.taxa, "taxon")
    top, side = (
        sum(_position(taxa, name) is not None for name in names if re.search(r"[^\W\d]", name))
        for names in (grid.header[1:], [row[0] for row in grid.rows])
    )
    if bool(top) != bool(side):
        grid = replace(grid, header=["character" if top else "taxon", *grid.header[1:]])
    return taxa_in_rows(grid, report)


def _typed(grid: Grid, base: Dataset) -> tuple[Grid, dict[int, IsLabel]]:
    """With the known labels of each column, so that "red or brown" may be one state."""
    characters = Finder(base.characters, "character")
    header, labels = list(grid.header), dict[int, IsLabel]()
    for column, heading in enumerate(header[1:], 1):
        name = untagged(heading)
        index = _position(characters, name)
        if index is None and not split_measure(name)[1]:
            index = _position(characters, split_unit(name)[0])
        if index is None:
            continue
        character = base.characters[index]
        tag = "states" if character.categorical else "numeric" if character.numeric else "text"
        tag = "integer" if character.type == "integer" else tag
        header[column] = f"{name} [{tag}]"
        if character.categorical:
            labels[column] = Finder(character.states, "state").candidates
    return replace(grid, header=header), labels
