"""Checking printed keys, by themselves and against the descriptions of their taxa."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import inf

from ..model import Diagnostic, Place
from ..model.finding import fold
from ..ranges.units import unit_in
from ..tables.glossary import Glossary
from ..text.lists import listing, quoted
from . import codes
from .assembly import label_of
from .columns import Column
from .corpus import Corpus, groups_of
from .grammar.qualities import is_rare
from .grammar.statements import Quality, Statement
from .grammar.tokens import phrases_of
from .keys import PrintedKey, PrintedLead, is_unconditional

_Said = dict[Column, list[Statement]]
_CLEAR = {
    "presence",
    "indument",
    "colour",
    "arrangement",
    "duration",
    "sexuality",
    "margin",
    "apex",
    "base",
    "growth form",
}
"""Properties whose terms rule each other out. A stem may well be both erect and appressed."""


def check_keys(corpus: Corpus) -> list[Diagnostic]:
    found = [problem for key in corpus.keys for problem in _Proof(key, corpus).problems()]
    ends = {
        corpus.row_named(lead.name) or lead.name
        for key in corpus.keys
        for lead in key.leads
        if lead.name
    }
    ends.update(group for name in list(ends) for group in groups_of(name) if " " in group)
    genera = {name.split()[0] for name in ends if " " in name}
    for name in corpus.rows:
        is_expected = " " in name and name.split()[0] in genera
        if is_expected and ends.isdisjoint((name, *groups_of(name))):
            place = corpus.beginning(name)
            found.append(codes.NOT_KEYED(f"No lead ends in {name}.", place, taxon=name))
    return found


def _limits(statements: Sequence[Statement], usual: bool = False) -> tuple[float, float]:
    """Of all that they allow, in the base unit. An open or rough end is given room."""
    lows, highs = [], []
    for parsed in (one.figures for one in statements if one.figures):
        unit, one = unit_in(parsed.unit), parsed.measurement
        given = parsed.figures[1:4] if usual and any(parsed.figures[1:4]) else parsed.figures
        figures = [float(x) * float(unit.size if unit else 1) for x in given if x is not None]
        room = 0.15 * one.approximate + 1e-9
        lows.append(-inf if one.open_low else min(figures) * (1 - room))
        highs.append(inf if one.open_high else max(figures) * (1 + room))
    return min(lows), max(highs)


class _Proof:
    def __init__(self, key: PrintedKey, corpus: Corpus) -> None:
        self._key, self._corpus, self._couplets = key, corpus, key.couplets()
        self._read = {lead: corpus.read_lead(key, lead.text) for lead in key.leads}

    def _place(self, lead: PrintedLead) -> Place:
        return self._key.document.place(lead.number)

    def _called(self, lead: PrintedLead) -> str:
        return f"Lead {lead.couplet}{chr(97 + min(self._couplets[lead.couplet].index(lead), 25))}"

    def _below(self, start: PrintedLead) -> list[PrintedLead]:
        """It and all that it leads to. A lead that goes back to its own couplet goes no further."""
        leads, seen = [start], {start.couplet}
        for lead in leads:
            if lead.goto in self._couplets and lead.goto not in seen:
                seen.add(lead.goto)
                leads += self._couplets[lead.goto]
        return leads

    def problems(self) -> Iterator[Diagnostic]:
        targets = {lead.goto for lead in self._key.leads if lead.goto != lead.couplet}
        for index, (couplet, leads) in enumerate(self._couplets.items()):
            if index and couplet not in targets:
                yield codes.UNREACHABLE(
                    f"No lead goes to couplet {couplet}.", self._place(leads[0])
                )
            if len(leads) == 1:
                yield codes.DEAD_END(f"Couplet {couplet} has only one lead.", self._place(leads[0]))
            below = {lead: self._below(lead) for lead in leads}
            taxa = {
                lead: dict.fromkeys(
                    filter(None, (self._corpus.row_named(x.name) for x in below[lead] if x.name))
                )
                for lead in leads
            }
            for lead in leads:
                yield from self._dead_end(lead, below[lead])
                elsewhere = {name for other in leads if other is not lead for name in taxa[other]}
                yield from self._contradictions(
                    lead, [name for name in taxa[lead] if name not in elsewhere]
                )
            for first, second in combinations(leads, 2):
                yield from self._overlap(first, second)

    def _dead_end(self, lead: PrintedLead, below: list[PrintedLead]) -> Iterator[Diagnostic]:
        fault = ""
        if not (lead.goto or lead.name):
            fault = "ends in no name and no couplet"
        elif lead.goto and lead.goto not in self._couplets:
            fault = f"goes to couplet {lead.goto}, and there is none"
        elif (
            lead.goto.isdecimal()
            and int(lead.goto) <= int(lead.couplet)
            and any(x.goto == lead.couplet for x in below)
        ):
            fault = f"goes back to couplet {lead.goto}, and so round in a circle"
        if fault:
            yield codes.DEAD_END(f"{self._called(lead)} {fault}.", self._place(lead))

    def _claims(self, lead: PrintedLead) -> _Said:
        """What it says without any if or but, by the column of the descriptions."""
        found: _Said = {}
        for statement in self._read[lead]:
            start = lead.text.rfind(";", 0, statement.start) + 1
            clause = lead.text[start:].partition(";")[0]
            column = self._corpus.columns.find(statement)
            if column and is_unconditional(clause) and "; or" not in lead.text:
                found.setdefault(column, []).append(statement)
        return found

    def _contradictions(self, lead: PrintedLead, taxa: list[str]) -> Iterator[Diagnostic]:
        for column, claims in self._claims(lead).items():
            for name in taxa:
                owner, found = self._corpus.said(name, column)
                # A genus is given the states of most of its species, and the sizes of all.
                is_its_own = owner == name or claims[0].figures
                described = [one for _, one in found]
                if found and is_its_own and self._are_at_odds(claims, described, bool(lead.name)):
                    treatment = self._corpus.treatments[found[0][0]]
                    phrases = "; ".join(
                        dict.fromkeys(
                            treatment.description.text[one.start : one.end] for _, one in found
                        )
                    )
                    claimed = "; ".join(
                        dict.fromkeys(lead.text[one.start : one.end] for one in claims)
                    )
                    message = (
                        f'{self._called(lead)} says "{claimed}", but {name} is described with '
                        f'"{phrases}" '
                        f"({treatment.place(found[0][1].start)})."
                    )
                    yield codes.CONTRADICTS(
                        message, self._place(lead), taxon=name, character=label_of(column)
                    )

    def _are_at_odds(
        self, first: Sequence[Statement], second: Sequence[Statement], is_last: bool
    ) -> bool:
        """The extremes in a lead may be there for one of its taxa, unless it is their last."""
        if any(all(one.is_hedged for one in side) for side in (first, second)):
            return False
        if first[0].figures:
            (low, high), (other_low, other_high) = _limits(first, is_last), _limits(second)
            return high < other_low or other_high < low
        own, other = (
            [quality for one in side for quality in one.states] for side in (first, second)
        )
        glossary = self._corpus.lexicon.glossary
        if any(quality.note.startswith("not") for quality in (*own, *other)):
            return False
        if any(quality.name.startswith("not ") for quality in (*own, *other)):
            return len(own) == len(other) == 1 and "not " + min(
                own[0].name, other[0].name, key=len
            ) in (own[0].name, other[0].name)
        # A state of one place says nothing of the others.
        is_partial = any(all(one.circumstance for one in side) for side in (first, second))
        terms = (glossary.terms.get(fold(quality.name)) for quality in (*own, *other))
        properties = {term.property if term else "" for term in terms}
        is_clear = len(properties) == 1 and properties <= _CLEAR
        ends = [_with_spans(side, glossary) for side in (own, other)]
        return (
            is_clear
            and not is_partial
            and not any(glossary.are_alike(a, b) for a in ends[0] for b in ends[1])
        )

    def _overlap(self, first: PrintedLead, second: PrintedLead) -> Iterator[Diagnostic]:
        """Only where all that the leads say has been read, as anything else may tell them apart."""
        sides = [self._by_subject(lead) for lead in (first, second)]
        shared = sides[0].keys() & sides[1].keys()
        if not shared or not all(self._is_all_read(lead) for lead in (first, second)):
            return
        if all(_do_overlap(sides[0][key], sides[1][key]) for key in shared):
            pairs = [
                " and ".join(quoted(side[key][0].text) for side in sides) for key in sorted(shared)
            ]
            message = f"The leads of couplet {first.couplet} overlap: {listing(pairs)}."
            yield codes.OVERLAP(message, self._place(first))

    def _by_subject(self, lead: PrintedLead) -> dict[tuple[str, ...], list[Statement]]:
        found: dict[tuple[str, ...], list[Statement]] = {}
        for one in self._read[lead]:
            owner = one.part.owner or one.part.context
            found.setdefault(
                (one.part.printed, owner.printed if owner else "", one.property, *one.measure), []
            ).append(one)
        return found

    def _is_all_read(self, lead: PrintedLead) -> bool:
        starts = {one.start for one in self._read[lead]}
        is_plain = not any(
            one.circumstance or any(q.note for q in one.states) for one in self._read[lead]
        )
        return is_plain and all(
            p.tokens[0].start in starts for p in phrases_of(lead.text) if p.tokens
        )


def _with_spans(qualities: Sequence[Quality], glossary: Glossary) -> list[str]:
    spans = (
        glossary.between(a.name, b.name) or () for a, b in pairwise(qualities) if b.link == "to"
    )
    shades = (
        word for one in qualities for word in re.findall(r"\w+", one.note) if word in glossary.terms
    )
    return [*(one.name for one in qualities), *(name for span in spans for name in span), *shades]


def _do_overlap(first: Sequence[Statement], second: Sequence[Statement]) -> bool:
    """In their usual ranges, and by more than an end that they share."""
    if not (first[0].figures and second[0].figures):
        own, other = (
            {q.name for one in side for q in one.states if not is_rare(q.often)}
            for side in (first, second)
        )
        return bool(own & other)
    (low, high), (other_low, other_high) = (_limits(side, usual=True) for side in (first, second))
    return min(high, other_high) > max(low, other_low) * (1 + 1e-6)
