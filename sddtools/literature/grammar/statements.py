"""What a description says, before it is sorted into columns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...model import Link
from ...ranges.notation import Parsed


@dataclass(slots=True, eq=False)
class Part:
    """One mention of a part of the organism."""

    noun: str
    """In lower case, as are the next two."""
    which: tuple[str, ...] = ()
    """The words before it that tell it from others: upper, stem, male."""
    number: str = ""
    """What follows it, as in "segment II"."""
    owner: "Part | None" = None
    """What it is said to belong to, as in "ligules of the upper leaves"."""
    context: "Part | None" = None
    """What was being described when it came up. It may belong to that."""
    kinds: tuple[str, ...] = ()
    """The sex or stage that was being described."""
    sizes: set[str] = field(default_factory=set)
    """The properties that it has been measured in."""
    epithet: str = ""
    """A state before its noun, as in "persistent style". It may tell it from another."""
    is_implied: bool = False
    """It is not named: "leaves acute" is about their tips."""

    @property
    def printed(self) -> str:
        return " ".join(filter(None, (*self.which, self.noun, self.number)))


class Quality(NamedTuple):
    """One state."""

    name: str
    link: Link = "or"
    often: str = ""
    note: str = ""


@dataclass(slots=True, eq=False)
class Statement:
    part: Part
    property: str
    start: int
    end: int
    """Where its phrase is in the description."""
    text: str
    """Its figures or states as printed."""
    figures: Parsed | None = None
    states: list[Quality] = field(default_factory=list)
    measure: tuple[str, ...] = ()
    """The words that say how it is measured: "across eyes". They always part two columns."""
    circumstance: str = ""
    """Such as "in fruit". It parts two columns only where a description gives both."""
    is_second: bool = False
    """It is the B of "A × B"."""
    is_prose: bool = False
    """Its sentence has a verb, as a discussion has."""
    is_hedged: bool = False
    """It holds for some specimens, or some of the time."""


class Unread(NamedTuple):
    start: int
    text: str
    reason: str
