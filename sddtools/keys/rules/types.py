"""A finished rule base. Characters, states and taxa are positions from 0."""

from dataclasses import dataclass
from typing import Literal

from ...model import Dataset
from ...model.views import Brief
from ..types import SetAside, Statement

Conditions = tuple[Statement, ...]
"""All must hold. There is one at most for each character, in the characters' order."""
FindingKind = Literal["conflicting", "unnecessary", "redundant", "subsumed"]


@dataclass(frozen=True, slots=True)
class Conclusion:
    taxon: int
    certainty: float
    """From -1 to 1."""
    computed: float | None = None
    """What the data gave, where an expert has set `certainty`."""


@dataclass(frozen=True, slots=True)
class Rule:
    conditions: Conditions
    conclusions: tuple[Conclusion, ...]
    """Every taxon that the conditions leave possible, and no other."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that the consistency reinforcer did to a tree's rule."""

    kind: FindingKind
    conditions: Conditions
    """The rule's, at that point."""
    taxa: tuple[int, ...]
    """Those added or withdrawn, in a conflict; else those that the rule concludes."""
    other: Conditions = ()
    """The conditions that were unnecessary, or those of the rule that subsumes it."""


@dataclass(frozen=True, repr=False)
class RuleBase(Brief):
    """Rules with certainty factors. Characters, states and taxa are positions from 0."""

    dataset: Dataset
    """What the positions refer to."""
    rules: tuple[Rule, ...]
    taxa: tuple[int, ...]
    """Those that rules conclude. A variant is concluded as its main item."""
    characters: tuple[int, ...]
    """Those that the trees could choose from."""
    roots: tuple[int, ...]
    """The first character of each tree."""
    drafted: int
    """How many rules the trees gave."""
    findings: tuple[Finding, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    unused_overrides: tuple[str, ...] = ()
    """For each override that no longer applies, its place and the reason."""
