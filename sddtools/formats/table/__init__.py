"""A taxon-by-character table, as CSV or TSV. Writing is one-way."""

from .reader import read
from .writer import write_csv, write_numeric_csv, write_tsv, write_xper_csv
