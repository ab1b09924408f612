"""Characters that nobody can observe on a specimen, or answer with ease."""

import re

from .model import Character
from .model.text import plain

_MOST_STATES = 40
_IDENTIFIER = re.compile(
    r"\b(?:id|identifier|accession|tsn|(?:taxon|record) number)\b", re.IGNORECASE
)
_BOOKKEEPING = re.compile(r"data ?set |(?:current )?taxonomic status|kind of type", re.IGNORECASE)
_RANK = re.compile(
    r"(?:\S+'s |viral |virus )?(?:sub|super)?(?:kingdom|phylum|class|order|family|tribe|genus)"
    r"(?: name)?"
    r"|taxonomic (?:level|rank)",
    re.IGNORECASE,
)


def why_unsuitable(character: Character) -> str:
    """Why a character is used only if it is asked for; empty for most."""
    if len(character.states) > _MOST_STATES:
        return f"over {_MOST_STATES} states"
    label = re.sub(r" \[.*\]$", "", plain(character.label) or plain(character.label, "bare"))
    if _BOOKKEEPING.match(label):
        return "bookkeeping"
    if character.numeric and _IDENTIFIER.search(label):
        return "an identifier"
    return "a classification" if character.states and _RANK.fullmatch(label) else ""
