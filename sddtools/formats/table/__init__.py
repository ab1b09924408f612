"""A taxon-by-character table, as CSV, TSV or a workbook. Writing is one-way."""

from .reader import read
from .writer import write_csv, write_tsv, write_xlsx, write_xper_csv
