"""Which taxa are separated. A character separates two taxa if they share no answer to it."""

from collections.abc import Iterable, Sequence

from .grid import Matrix
from .questions import Question, ask
from .sets import TaxonSet, bits, set_of

_ASKED_AT_ONCE = 8


def separated_by(question: Question, taxon: int, taxa: TaxonSet) -> TaxonSet:
    """Those of `taxa` that it always tells from this one."""
    if question.unknown >> taxon & 1:
        return 0
    return taxa & ~question.taxa_giving(question.answers_of(1 << taxon), taxa)


def alike(questions: Iterable[Question], taxa: TaxonSet) -> dict[int, TaxonSet]:
    """For each taxon, those that none of the questions separates from it, and itself."""
    result = dict.fromkeys(bits(taxa), taxa)
    # The dependents of one rule all fail to apply to the same taxa, so those are visited once.
    valueless: dict[TaxonSet, TaxonSet] = {}
    for question in questions:
        lacking, without = question.answers[-1], question.answers[-1]
        for answers, members in question.groups.items():
            fitting = question.taxa_giving(answers, taxa)
            for taxon in filter(result.__contains__, members):
                if lacking and lacking >> taxon & 1:
                    result[taxon] &= fitting | lacking
                    without ^= 1 << taxon
                else:
                    result[taxon] &= fitting
        valueless[without] = valueless.get(without, taxa) & (question.unknown | lacking)
    for without, fitting in valueless.items():
        for taxon in bits(without & taxa):
            result[taxon] &= fitting
    return result


def inseparable(matrix: Matrix, characters: Sequence[int], taxa: TaxonSet) -> dict[int, TaxonSet]:
    """As `alike`, less each taxon's own variants, and asking no more than is needed."""
    result = {taxon: taxa & ~matrix.families[taxon] | 1 << taxon for taxon in bits(taxa)}
    start, count = 0, _ASKED_AT_ONCE
    while start < len(characters) and taxa:
        questions = (ask(matrix, index, taxa) for index in characters[start : start + count])
        for taxon, fitting in alike(questions, taxa).items():
            result[taxon] &= fitting
        taxa = set_of(taxon for taxon in bits(taxa) if result[taxon] != 1 << taxon)
        start, count = start + count, count + count // 2
    return result
