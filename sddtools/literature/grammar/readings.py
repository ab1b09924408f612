"""A figure among its words, and what is made of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from .figures import Figures
from .statements import Part
from .tokens import Token
from .words import ARTICLES, LINKS, PLACES


class Around(NamedTuple):
    before: Sequence[Token]
    """Back to the subject, or to the last size."""
    token: Token
    after: Sequence[Token]
    """On to the next figure."""
    ahead: Sequence[Token]
    """The rest of the phrase."""

    @property
    def figures(self) -> Figures:
        assert self.token.figures is not None
        return self.token.figures

    @property
    def least(self) -> Decimal:
        return min(x for x in self.figures.dimensions[0].figures if x is not None)


@dataclass
class Reading:
    property: str = ""
    """Empty for a size, which a word such as "long" may name."""
    part: Part | None = None
    """None for the subject of the phrase."""
    is_of_subject: bool = False
    """The part is something that the subject has."""
    measure: tuple[str, ...] = ()
    circumstance: str = ""
    is_named: bool = False
    """A word such as "width" comes before it."""
    is_whole: bool = False
    """It is a total: that of the whole organism, unless the sentence has a subject."""
    doubt: str = ""


def clause(tokens: Sequence[Token]) -> Sequence[Token]:
    """Less any last words that belong to what follows."""
    end = len(tokens)
    while end and tokens[end - 1].word in LINKS | ARTICLES:
        end -= 1
    return tokens[:end]


def circumstance(after: Sequence[Token]) -> str:
    """Any words after a figure that say when or where it holds."""
    is_one = after and (after[0].word in PLACES or after[0].word.endswith("ly"))
    return " ".join(token.text for token in clause(after[:5])) if is_one else ""
