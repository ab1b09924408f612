"""Phylogenetic matrices: NEXUS, read and written, and TNT, written. Writing is one-way."""

from .reader import read
from .tnt import write_tnt
from .writer import write_nexus, write_nexus_continuous
