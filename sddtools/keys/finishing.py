"""From a certain key to one for print: likely couplets, real ranges and further characters."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ..matrix import TaxonSet, bits, set_of
from ..matrix.questions import Question
from .assemble import left_together
from .burdens import meaningless_states
from .graph import ANYTHING, Fork, Settled, Way, in_order, narrowed, taxa_below, with_settled
from .problem import Problem
from .traits import Traits
from .types import Key, Lead

if TYPE_CHECKING:
    from .clouds import StateShares
    from .likely import Likely

_FEWEST_SPECIMENS = 5
_MOST_ALIKE = 40
"""A lead with more names than this is a rough sorting, which no likely couplet would mend."""


class Finisher:
    def __init__(self, problem: Problem, shares: "StateShares") -> None:
        self._problem, self._matrix, self._shares = problem, problem.matrix, shares
        self._traits = Traits(problem)

    @cached_property
    def _likely(self) -> "Likely":
        from .likely import Likely  # NumPy, which most keys do not need

        return Likely(self._problem, self._traits, self._shares)

    def from_specimens(self) -> Fork | None:
        """A whole key, if the ranges only summarise specimens, so that no gap is certain."""
        problem, taxa = self._problem, list(bits(self._problem.taxa))
        rows = [self._matrix.taxa[taxon] for taxon in taxa]
        if any(sum(len(s.specimens) for s in row.samples) < _FEWEST_SPECIMENS for row in rows):
            return None
        characters = [q.character for q in problem.questions if not _lacking(q) & problem.taxa]
        clouds = self._likely.clouds
        if not any(all(clouds.is_sampled(taxon, c) for taxon in taxa) for c in characters):
            return None
        root = self._likely.fork(taxa, characters, {})
        ends = [way.lead.taxa for fork in in_order(root) for way in fork.ways]
        others = [q for q in problem.questions if q.character not in characters]
        rest = Problem(self._matrix, problem.taxa, others)
        return None if any(rest.needs_splitting(set_of(end)) for end in ends) else root

    def extended(self, root: Fork | None, taxa: Sequence[int]) -> Fork | None:
        """With likely couplets under each lead that names several taxa."""
        if root is None:
            return self._below(taxa, {}, {})
        made: dict[object, Fork | None] = {}
        for fork, settled in list(with_settled(root)):
            for way in fork.ways:
                here = narrowed(settled, way.lead.statement) if len(way.lead.taxa) > 1 else None
                if here and (further := self._below(way.lead.taxa, here, made)):
                    way.lead, way.fork = replace(way.lead, taxa=()), further
        return root

    def _below(
        self, taxa: Sequence[int], settled: Settled, made: dict[object, Fork | None]
    ) -> Fork | None:
        everyone = set_of(taxa)
        if not 1 < len(taxa) <= _MOST_ALIKE or not everyone & ~self._matrix.families[taxa[0]]:
            return None
        scored = (q for q in self._problem.questions if not _lacking(q) & everyone)
        characters = [q.character for q in scored if self._mostly_differ(q, taxa)]
        settled = {(c, None): settled[c, None] for c in characters if (c, None) in settled}
        shape = (everyone, *settled.items())
        if characters and shape not in made:
            made[shape] = self._likely.fork(taxa, characters, settled)
        return made.get(shape)

    def _mostly_differ(self, question: Question, taxa: Sequence[int]) -> bool:
        """A quick look, which spares the model for the characters that might serve."""
        index, traits = question.character, self._traits
        if question.states:
            usual = {traits.usual_states(self._matrix.cell(t, index), index) for t in taxa}
            return any(not a & b for a in usual for b in usual)
        if all(self._matrix.taxa[taxon].samples for taxon in taxa):
            return True
        ranges = [own.usual for taxon in taxa if (own := traits.extent(taxon, index))]
        middles = [(low + high) / 2 for low, high in ranges]
        return len(ranges) == len(taxa) and any(
            first < b[0] and a[1] < second
            for a, first in zip(ranges, middles, strict=True)
            for b, second in zip(ranges, middles, strict=True)
        )

    def dress(self, root: Fork | None, confirmatory: int) -> None:
        """Give each lead the ranges of its taxa, and the further characters that they agree in."""
        below = taxa_below(root)
        for fork, settled in with_settled(root):
            fork.ways.sort(key=lambda way: self._is_denial(way.lead))  # so it is numbered last
            sides = [below[way] for way in fork.ways]
            asked = {c for c in fork.ways[0].lead.statement.subject if c is not None}
            if fork.is_likely:  # a taxon may be here in spite of its range, which would mislead
                asked |= {character for character, over in settled if over is None}
            further = self._traits.contrasts(sides, confirmatory, asked)
            for position, way in enumerate(fork.ways):
                elsewhere = 0 if fork.is_likely else -1
                for other in (*sides[:position], *sides[position + 1 :]):
                    elsewhere |= other
                self._dress(way, sides[position], elsewhere, settled)
                way.lead = replace(way.lead, confirmatory=tuple(one[position] for one in further))

    def _dress(self, way: Way, taxa: TaxonSet, elsewhere: TaxonSet, settled: Settled) -> None:
        said = way.lead.statement
        said = self._traits.with_range(said, taxa, elsewhere, settled.get(said.subject, ANYTHING))
        if said.states:
            cells = (self._matrix.cell(taxon, said.character) for taxon in bits(taxa & ~elsewhere))
            said = said._replace(usually=any(c.states & ~set_of(said.states) for c in cells))
            said = self._traits.with_rare(said, taxa)
        way.lead = replace(way.lead, statement=said)

    def finished(self, key: Key) -> Key:
        """A lead that may have to deny the others comes last."""
        couplets = (
            replace(c, leads=(*sorted(c.leads, key=self._is_denial),)) for c in key.couplets
        )
        key = key if key.certain else replace(key, couplets=tuple(couplets))
        ends = {set_of(x.taxa) for couplet in key.couplets for x in couplet.leads if not x.goto}
        return replace(key, together=left_together(self._problem, set_of(key.taxa), ends))

    def _is_denial(self, lead: Lead) -> bool:
        said = lead.statement
        empty = meaningless_states(self._matrix.characters[said.character])
        return said.inapplicable or bool(empty.intersection(said.states))


def _lacking(question: Question) -> TaxonSet:
    return question.unknown | question.answers[-1]
