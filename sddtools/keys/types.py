"""A finished key. Characters, states and taxa are positions from 0; its JSON counts from 1."""

from dataclasses import dataclass
from decimal import Decimal
from math import inf
from typing import Any, NamedTuple

from ..model import Dataset, Span
from ..model.views import Brief


class Statement(NamedTuple):
    """What a lead says of one character."""

    character: int
    states: tuple[int, ...] = ()
    low: Decimal | None = None
    high: Decimal | None = None
    """For a numeric character; None is open. With neither, the lead allows no number at all."""
    above_low: bool = False
    """`low` itself belongs to the lead before."""
    any_number: bool = False
    inapplicable: bool = False
    over: int | None = None
    """The character to divide by, if the numbers are a ratio."""
    shown: Span | None = None
    """The range that the taxa have, to print in place of the cut."""
    rare: tuple[int, ...] = ()
    """Those of its states that are rare in every taxon that has them."""
    usually: bool = False
    """It holds only for most specimens."""

    @property
    def subject(self) -> tuple[int, int | None]:
        return self.character, self.over

    @property
    def has_numbers(self) -> bool:
        return self.any_number or self.low is not None or self.high is not None

    @property
    def limits(self) -> tuple[float, float]:
        low, high = self.low, self.high
        return -inf if low is None else float(low), inf if high is None else float(high)

    def to_json(self) -> dict[str, Any]:
        said: dict[str, Any] = {"character": self.character + 1}
        said |= {} if self.over is None else {"over": self.over + 1}
        if self.has_numbers:
            said |= {
                k: None if x is None else float(x)
                for k, x in (("low", self.low), ("high", self.high))
            }
            said |= {"low_exclusive": True} if self.above_low else {}
        else:
            said["states"] = [state + 1 for state in self.states]
        said |= {"usually": True} if self.usually else {}
        return said | ({"inapplicable": True} if self.inapplicable else {})


@dataclass(frozen=True, slots=True)
class Lead:
    statement: Statement
    confirmatory: tuple[Statement, ...] = ()
    goto: int | None = None
    """The number of the next couplet; or else the lead ends in `taxa`."""
    taxa: tuple[int, ...] = ()
    rarely: tuple[int, ...] = ()
    """The other taxa that can arrive at that end."""


@dataclass(frozen=True, slots=True)
class Couplet:
    number: int
    """From 1. A lead always goes to a higher number."""
    leads: tuple[Lead, ...]
    groups: tuple[int, ...] = ()
    """The higher taxa whose own key starts here."""


@dataclass(frozen=True, slots=True)
class SetAside:
    taxon: int
    reason: str
    """Such as "too few characters are scored"."""
    to_score: tuple[int, ...] = ()
    """The characters that would bring it in."""


@dataclass(frozen=True, slots=True)
class Together:
    """Taxa that nothing in the data tells apart."""

    taxa: tuple[int, ...]
    to_score: tuple[int, ...] = ()
    """Characters that some of them lack, and that might."""


@dataclass(frozen=True, repr=False)
class Key(Brief):
    dataset: Dataset
    """What the positions refer to."""
    couplets: tuple[Couplet, ...]
    """The first is the start. There are none if nothing separates any two taxa."""
    taxa: tuple[int, ...]
    """Those that are keyed."""
    set_aside: tuple[SetAside, ...] = ()
    together: tuple[Together, ...] = ()
    certain: bool = True
    """It was built of certain couplets only, and its leads print their cuts."""
    right: tuple[float, ...] = ()
    """If it has likely couplets: for each of `taxa`, the share of specimens that it names."""
    scope: str = ""
    """The groups of characters that it was limited to."""

    @property
    def accuracy(self) -> float:
        """The expected share of specimens that get their own name, with all taxa equally common."""
        return sum(self.right) / len(self.right) if self.right else 1.0

    def to_json(self) -> dict[str, Any]:
        def lead_json(lead: Lead) -> dict[str, Any]:
            said = lead.statement.to_json()
            if lead.confirmatory:
                said["confirmatory"] = [statement.to_json() for statement in lead.confirmatory]
            said |= {"goto": lead.goto} if lead.goto else {"taxa": _numbers(lead.taxa)}
            return said | ({"rarely": _numbers(lead.rarely)} if lead.rarely else {})

        shares = {taxon + 1: round(x, 3) for taxon, x in zip(self.taxa, self.right, strict=False)}
        right = {"accuracy": round(self.accuracy, 3), "accuracy_by_taxon": shares}
        return {
            "couplets": [
                {"number": couplet.number, "leads": list(map(lead_json, couplet.leads))}
                | ({"groups": _numbers(couplet.groups)} if couplet.groups else {})
                for couplet in self.couplets
            ],
            "set_aside": [one.taxon + 1 for one in self.set_aside],
            "to_score": {one.taxon + 1: _numbers(one.to_score) for one in self.set_aside},
            "together": [
                {"taxa": _numbers(group.taxa), "to_score": _numbers(group.to_score)}
                for group in self.together
            ],
        } | ({} if self.certain else right)


def _numbers(positions: tuple[int, ...]) -> list[int]:
    return [position + 1 for position in positions]
