"""A data set resolved: its cells and columns, what each allows, and which taxa that separates."""

from .cells import NOTHING, RULED_OUT, Resolved, is_misinterpretation, unit_shift
from .dependencies import Gate
from .distinct import OncePerCell
from .grid import Column, Matrix, by_character
from .sets import AnswerSet, StateSet, TaxonSet, bits, set_of
