"""CSV, TSV and workbooks as grids of text: the plumbing under every table reader and writer."""

from .cells import date_problem, is_missing
from .grid import HEADER, Grid
from .measures import split_measure
from .reading import read_grid, read_grids
from .writing import Entry, write_grid
