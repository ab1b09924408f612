"""Clavis, Artsdatabanken's JSON format for identification keys."""

from .reader import read
from .writer import write
