"""Taxa that share first place, and the character that would part them."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from ..matrix import Matrix, set_of
from ..matrix.questions import ask
from ..matrix.separation import separated_by
from ..text.cells import CellWords
from .columns import Column, Floats
from .results import Separator
from .wording import described

TIE = 0.1
"""Taxa are tied if their log probabilities differ by less: odds of about 11 to 10."""
EQUAL_WORTH = 1e-3
"""Of characters whose worth differs by less, the author's first is named."""


def tied_taxa(logs: Floats) -> list[int]:
    """In the data set's order. Empty if one taxon leads."""
    level = [int(taxon) for taxon in np.flatnonzero(logs > logs.max() - TIE)]
    return level if len(level) > 1 else []


def separator_of(
    matrix: Matrix,
    column_of: Callable[[int], Column],
    tied: list[int],
    best_first: Iterable[tuple[int, float]],
) -> Separator | None:
    """Of these characters, each with its worth, the best that parts some of the taxa outright."""
    taxa, found = set_of(tied), dict[int, float]()
    for index, worth in best_first:
        if found and worth < max(found.values()) - EQUAL_WORTH:
            break
        question = ask(matrix, index, taxa)
        if any(separated_by(question, taxon, taxa) for taxon in tied):
            found[index] = worth
    if not found:
        return None
    index, words = min(found), CellWords(matrix.dataset)
    character, column = matrix.characters[index], column_of(index)
    values: dict[str, list[str]] = defaultdict(list)
    for taxon in tied:
        cell = column.cells[column.which[taxon]]
        values[described(words, cell, character)].append(matrix.taxa[taxon].name)
    return Separator(character.name, index + 1, {k: tuple(v) for k, v in values.items()})
