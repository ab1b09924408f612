"""Each sheet of a table as a data set."""

from ...tables import read_grids
from ...tables.sources import Table
from ...tables.taxa import read_tables
from ..base import Reading, ReadOptions


def read(table: Table, options: ReadOptions) -> Reading:
    grids = read_grids(table, options.encoding, options.dataset)
    return Reading(*read_tables(grids), picked=bool(grids[0].sheet))
