"""Probabilistic identification. docs/identify.md describes the two models."""

from .batch import Performance, SpecimenTable, read_specimens
from .identifier import Identifier
from .observations import Observation
from .results import Advice, Candidate, Identification, Reason, Separator, strength
