"""Characters whose scores only name or number the taxa. Their labels play no part in this."""

import re

from ..model.names import parse_name
from .grid import Matrix

_FEWEST_NUMBERED = 20
_RANK_ENDING = re.compile(
    r"(?:aceae|ales|oideae?|mycet(?:es|idae)|mycota|idae|inae|ini|eae|anae|iflorae|iformes|opsida)$"
)
_NAME = re.compile(r"\(?([A-Z][a-z]{2,})(?![\w-]| [a-z])")


def numbers_taxa(matrix: Matrix, index: int) -> bool:
    """Each of many taxa has a whole number of its own, with no unit, as in a database."""
    character = matrix.characters[index]
    if not character.numeric or character.unit:
        return False
    spans = [span for cell, taxa in matrix.column(index) for span in cell.spans * len(taxa)]
    numbers = {span.centre for span in spans if span.centre and span.low is span.high is None}
    is_whole = all(number == number.to_integral_value() for number in numbers)
    return is_whole and len(numbers) >= max(_FEWEST_NUMBERED, 0.9 * len(spans))


def classifies_taxa(matrix: Matrix, index: int) -> bool:
    """Its states are named for the taxa that have them, as Poaceae is for Poa.

    The families of their hosts or vectors are not.
    """
    states = matrix.characters[index].states
    names = {n: found[1] for n, state in enumerate(states) if (found := _NAME.match(state.name))}
    if 2 * len(names) <= len(states):
        return False
    used, named = set[int](), set[str]()
    for cell, taxa in matrix.column(index):
        if cell.states.bit_count() == 1:  # a taxon is in one group only
            used.add(state := cell.states.bit_length() - 1)
            if state in names and any(
                _is_named_for(names[state], matrix.taxa[t].name) for t in taxa
            ):
                named.add(names[state])
    return len(named) >= max(2, len(used) / 3)


def _is_named_for(higher: str, taxon: str) -> bool:
    if (stem := _RANK_ENDING.sub("", higher)) != higher:
        return len(stem) > 1 and taxon.startswith(stem)
    name = parse_name(taxon) if taxon.startswith(f"{higher} ") else None
    return bool(name and name.is_latin)  # "White oak" may have white bark


def names_taxa(matrix: Matrix, index: int) -> bool:
    """No specimen shows such a character, so a lead or a diagnosis cannot use it."""
    return numbers_taxa(matrix, index) or classifies_taxa(matrix, index)
