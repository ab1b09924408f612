"""Identification keys that a data set stores."""

from decimal import Decimal

from .base import EMPTY, ByName, Model
from .entity import NO_SCOPE, Entity, Media, Scope
from .text import Text


class Answer(Model):
    """What a lead says, in terms of the matrix."""

    character: str
    states: tuple[str, ...] = ()
    low: Decimal | None = None
    high: Decimal | None = None
    inapplicable: bool = False


class Lead(Model):
    """Leads with the same parent form a couplet."""

    id: str = ""
    parent: str = ""
    statement: Text = ""
    media: tuple[Media, ...] = ()
    question: Text = ""
    """Answered by this lead's children."""
    name: str = ""
    """Id of the taxon name that it ends in."""
    subkey: str = ""
    goto: str = ""
    """Id of a lead; the key goes on at that lead's couplet."""
    goto_lead_itself: bool = False
    answers: tuple[Answer, ...] = ()
    taxa: tuple[str, ...] = ()
    """Ids of the matrix rows that it ends in."""
    attributes: ByName[str] = EMPTY
    xml: tuple[str, ...] = ()


class StoredKey(Entity):
    """A key that a data set holds ready made."""

    scope: Scope = NO_SCOPE
    question: Text = ""
    leads: tuple[Lead, ...] = ()
