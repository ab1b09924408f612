"""A key in words, whether built or stored, ready for any layout."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..documents import Block
from ..phrases import Phrase


@dataclass(frozen=True, slots=True)
class Step:
    """A lead. A stored one may both name a taxon and go on, or do neither."""

    text: Phrase
    names: tuple[Phrase, ...] = ()
    goto: int | None = None
    """The position of the next fork."""
    goto_step: int | None = None
    """Where it goes to one lead of that fork."""
    rarely: tuple[Phrase, ...] = ()
    """The names that can also arrive, after `names`."""


@dataclass(frozen=True, slots=True)
class Fork:
    """A couplet."""

    steps: tuple[Step, ...]
    question: Phrase = ()
    heading: Phrase = ()
    """The title of the subkey that starts here."""


@dataclass(frozen=True, slots=True)
class Outline:
    title: Phrase
    forks: tuple[Fork, ...]
    notes: tuple[Block, ...] = ()
    """Headings and paragraphs that follow the key."""
    unkeyed: tuple[tuple[Phrase, str], ...] = ()
    """Taxa that no lead names, each with the reason."""
    language: str = ""
    short: Mapping[Phrase, Phrase] = field(default_factory=dict)
    """Names with their genus cut to its initial."""


NOT_CONTINUED = "(not continued)"
NOT_SEPARATED = "Not separated by the data"


def letter(position: int) -> str:
    """a to z, then aa."""
    return (letter(position // 26 - 1) if position >= 26 else "") + chr(97 + position % 26)
