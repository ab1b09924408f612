"""A key as Lucid sees it: two trees of items, and scores."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from ...model import Concept, Diagnostic, Media, Modifier

ABSENT, PRESENT, RARE, UNCERTAIN, MISINTERPRETED, RARELY_MISINTERPRETED, NOT_SCOPED = range(7)
SCORES = {str(score): score for score in range(7)}

RARELY = Modifier(
    id="lucid.rarely", label="rarely", kind="frequency", lower=Decimal(0), upper=Decimal("0.25")
)
PERHAPS = Modifier(
    id="lucid.perhaps", label="perhaps", kind="certainty", lower=Decimal(0), upper=Decimal("0.5")
)
MISTAKENLY = Modifier(id="lucid.mistakenly", label="by misinterpretation", kind="misinterpretation")
UNSCOPED = Modifier(id="lucid.unscoped", label="not scoped", kind="other")
SCORE_CONCEPT = Concept(
    id="lucid.scores", label="Lucid scores", modifiers=(RARELY, PERHAPS, MISTAKENLY, UNSCOPED)
)


class Range(NamedTuple):
    score: int
    figures: tuple[str, ...] = ("0", "0", "0", "0")
    """As written: extreme low, low, high, extreme high."""
    line: int | None = None


@dataclass(eq=False)
class Item:
    kind: Literal["feature", "numeric", "state", "entity"]
    name: str
    line: int | None = None
    comments: str = ""
    unit: str = ""
    media: list[Media] = field(default_factory=list)
    children: list["Item"] = field(default_factory=list)
    scores: dict["Item", int] = field(default_factory=dict)
    """Of a state, by entity. Absent is left out."""
    ranges: dict["Item", list[Range]] = field(default_factory=dict)
    """Of a numeric feature, by entity."""


@dataclass
class Key:
    file: str = ""
    title: str = ""
    description: str = ""
    authors: str = ""
    features: list[Item] = field(default_factory=list)
    entities: list[Item] = field(default_factory=list)
    unscoped_is_inapplicable: bool = False
    """In Lucid's own keys it may also mean that nobody looked."""
    diagnostics: list[Diagnostic] = field(default_factory=list)


def walk(items: list[Item], parent: Item | None = None) -> Iterator[tuple[Item, Item | None]]:
    """Each item with its parent, parents first."""
    for item in items:
        yield item, parent
        yield from walk(item.children, item)
