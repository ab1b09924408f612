"""A checked key as linked couplets, which can be cut and added to before they are numbered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf, nextafter
from typing import NamedTuple

from ..matrix import TaxonSet, set_of
from .types import Couplet, Lead, Statement


@dataclass(eq=False)
class Way:
    """A lead, whose `goto` is given only when the key is numbered."""

    lead: Lead
    fork: "Fork | None" = None


@dataclass(eq=False)
class Fork:
    ways: list[Way]
    groups: tuple[int, ...] = ()
    """The higher taxa whose own key starts here."""
    is_likely: bool = False
    right: dict[int, float] = field(default_factory=dict)
    """Where likely couplets start: the share of each taxon's specimens that they name."""


class Allowed(NamedTuple):
    """What the leads so far leave of a character: its states as bits, or its least and most."""

    states: int = -1
    low: float = -inf
    high: float = inf

    def after(self, said: Statement) -> "Allowed":
        low, high = said.limits
        low = nextafter(low, inf) if said.above_low else low
        states = set_of(said.states) if said.states else -1
        return Allowed(self.states & states, max(self.low, low), min(self.high, high))

    def either(self, other: "Allowed") -> "Allowed":
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Allowed(self.states | other.states, low, high)


ANYTHING = Allowed()
Settled = dict[tuple[int, int | None], Allowed]
"""By a character, with the one that it is divided by."""


def linked(couplets: Sequence[Couplet]) -> Fork | None:
    forks: dict[int | None, Fork] = {}
    for couplet in reversed(couplets):
        forks[couplet.number] = Fork([Way(lead, forks.get(lead.goto)) for lead in couplet.leads])
    return forks.get(1)


def in_order(root: Fork | None) -> list[Fork]:
    """Each couplet once, after every couplet that leads to it."""
    order, seen = [], set()
    stack = [(root, False)]
    while stack:
        fork, is_done = stack.pop()
        if fork and is_done:
            order.append(fork)
        elif fork and fork not in seen:
            seen.add(fork)
            stack.append((fork, True))
            stack += ((way.fork, False) for way in fork.ways)
    return order[::-1]


def numbered(root: Fork | None) -> tuple[Couplet, ...]:
    """The key to each group follows the whole key to the groups."""
    forks = in_order(root)
    sections: dict[Fork | None, int] = {}
    for place, fork in enumerate(forks):
        section = sections[fork] = place + 1 if fork.groups else sections.get(fork, 0)
        sections |= {way.fork: section for way in fork.ways}
    forks.sort(key=sections.__getitem__)
    numbers: dict[Fork | None, int] = {fork: n for n, fork in enumerate(forks, 1)}

    def leads(fork: Fork) -> tuple[Lead, ...]:
        made = (replace(way.lead, goto=numbers.get(way.fork)) for way in fork.ways)
        return tuple(sorted(made, key=lambda lead: (lead.goto or 0, len(lead.taxa))))

    return tuple(Couplet(numbers[fork], leads(fork), fork.groups) for fork in forks)


def narrowed(settled: Settled, said: Statement) -> Settled:
    return settled | {said.subject: settled.get(said.subject, ANYTHING).after(said)}


def with_settled(root: Fork | None) -> Iterator[tuple[Fork, Settled]]:
    """Where paths meet, what either allows is allowed."""
    known: dict[Fork, Settled] = {}
    for fork in in_order(root):
        settled = known.pop(fork, {})
        for way in fork.ways:
            if way.fork:
                here = narrowed(settled, way.lead.statement)
                earlier = known.get(way.fork, here)
                known[way.fork] = {c: a.either(here[c]) for c, a in earlier.items() if c in here}
        yield fork, settled


def taxa_below(root: Fork | None) -> dict[Way, TaxonSet]:
    """Those that each lead goes to, bar the rare."""
    below: dict[Way, TaxonSet] = {}
    for fork in reversed(in_order(root)):
        for way in fork.ways:
            below[way] = set_of(way.lead.taxa)
            for further in way.fork.ways if way.fork else ():
                below[way] |= below[further]
    return below


def drop_unreached(root: Fork | None) -> bool:
    """Remove each lead that the leads above it contradict, and say if there was any."""
    changed = False
    for fork, settled in list(with_settled(root)):
        kept = [way for way in fork.ways if _can_hold(way.lead.statement, settled)]
        if kept and len(kept) < len(fork.ways):
            fork.ways, changed = kept, True
    for fork in reversed(in_order(root)) if changed else ():
        for way in fork.ways:
            if way.fork and len(way.fork.ways) == 1:
                (only,) = way.fork.ways
                way.lead, way.fork = replace(way.lead, taxa=only.lead.taxa), only.fork
    return changed


def _can_hold(said: Statement, settled: Settled) -> bool:
    left = settled.get(said.subject, ANYTHING).after(said)
    return said.inapplicable or left.low <= left.high


def shares_named(root: Fork | None, taxa: Sequence[int]) -> dict[int, float]:
    """Of each taxon's specimens, those that end at a lead where it is a likely name.

    Above the likely couplets, a taxon that fits several leads is divided equally among them.
    """
    below, right = taxa_below(root), dict.fromkeys(taxa, 1.0)
    arriving: dict[Fork | None, dict[int, float]] = {root: dict(right)}
    for fork in in_order(root):
        for taxon, share in arriving.pop(fork, {}).items():
            if fork.is_likely:
                right[taxon] -= share * (1 - fork.right.get(taxon, 0))
                continue
            ways = [way for way in fork.ways if below[way] >> taxon & 1]
            for way in (way for way in ways if way.fork):
                there = arriving.setdefault(way.fork, {})
                there[taxon] = there.get(taxon, 0) + share / len(ways)
    return right
