"""Each sheet of a table as a data set."""

from dataclasses import replace

from ...model import DataError, Diagnostic
from ...tables import read_grids
from ...tables.layout import taxa_in_rows
from ...tables.sources import Table
from ...tables.taxa import read_taxa
from ..base import Reading, ReadOptions


def read(table: Table, options: ReadOptions) -> Reading:
    grids = read_grids(table, options.encoding, options.dataset)
    report: list[Diagnostic] = []
    datasets, locators = [], []
    for grid in grids:
        report += grid.diagnostics
        title = grid.title or (grid.sheet if len(grids) > 1 else "")
        try:
            dataset, locate = read_taxa(taxa_in_rows(grid, report), title, report)
        except DataError as error:
            advice = " To read another sheet, pick it with --dataset." * (len(grids) > 1)
            advised = (replace(one, remedy=one.remedy + advice) for one in error.diagnostics)
            raise DataError([*report, *advised]) from None
        datasets.append(dataset)
        locators.append(locate)
    return Reading(tuple(datasets), report, tuple(locators), picked=bool(grids[0].sheet))
