"""A data set as the sheets of a workbook, to be edited there. Other workbooks are plain tables."""

from .reader import origins, read
from .writer import write_xlsx
