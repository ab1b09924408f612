"""Phylogenetic matrices. NEXUS and TNT are read and written, and NeXML is read."""

from .reader import read
from .writer import write_nexus, write_nexus_continuous
