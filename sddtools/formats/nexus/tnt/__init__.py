"""TNT's scripts, and those of Hennig86 before it."""

from .reader import read
from .writer import write_tnt
