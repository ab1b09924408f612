"""TDWG's Structured Descriptive Data, version 1.1. See docs/sdd.md."""

from .reader import read
from .schema import check_schema
from .writer import write
