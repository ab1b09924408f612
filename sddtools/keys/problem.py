"""A matrix as a key builder needs it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..matrix import Matrix, TaxonSet, bits, set_of
from ..matrix.questions import Question, ask
from ..matrix.separation import alike
from ..model import on_scale


@dataclass(eq=False)
class Problem:
    matrix: Matrix
    taxa: TaxonSet
    questions: list[Question]
    taxa_were_named: bool = False

    @cached_property
    def separable(self) -> dict[int, TaxonSet]:
        """For each taxon, those that some character always tells it from, bar its variants."""
        found = alike(self.questions, self.taxa).items()
        return {t: self.taxa & ~(same | self.matrix.families[t]) for t, same in found}

    def needs_splitting(self, taxa: TaxonSet) -> bool:
        separable = self.separable
        return any(separable[taxon] & taxa for taxon in bits(taxa))

    def abundance(self, taxon: int) -> float:
        return on_scale(self.matrix.taxa[taxon].abundance)


def make_problem(
    matrix: Matrix,
    taxa: Iterable[int] | None = None,
    characters: Iterable[int] | None = None,
    *,
    equal_reliabilities: bool = False,
    for_keys: bool = True,
) -> Problem:
    """Taxa and characters that are named override the data's exclusions."""
    named = taxa is not None
    if taxa is None:
        taxa = (index for index, taxon in enumerate(matrix.taxa) if not taxon.excluded)
    if characters is None:
        characters = (
            index
            for index, c in enumerate(matrix.characters)
            if not c.excluded and (c.reliability != 0 or equal_reliabilities)
        )
    chosen = set_of(taxa)
    questions = [
        ask(matrix, index, chosen, for_keys=for_keys)
        for index in sorted(set(characters))
        if matrix.characters[index].observable
    ]
    for question in questions if equal_reliabilities else ():
        question.reliability = on_scale(None)
    return Problem(matrix, chosen, questions, named)
