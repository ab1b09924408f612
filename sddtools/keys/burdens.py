"""How much a character asks of the reader of a printed key."""

import re

from ..matrix import TaxonSet
from ..matrix.questions import Question
from ..model import Character
from ..model.text import plain

_EASY_LETTERS = 50
_LETTERS_A_LEAD = 70
"""So many more letters in a lead are as bad as one more lead in the key."""
_HEAVIEST = 6.0
_NO_MEANING = re.compile(r"(?:not |non[- ]?|in)applicable\b|n/a$", re.IGNORECASE)


def burden(character: Character) -> float:
    """In leads. A lead prints the feature, and about half of the states."""
    states = sum(len(plain(state.label)) + 4 for state in character.states)
    letters = len(plain(character.label) or character.name) + states / 2
    return min(max(letters - _EASY_LETTERS, 0) / _LETTERS_A_LEAD, _HEAVIEST)


def meaningless_states(character: Character) -> set[int]:
    """Those that only say "not applicable"."""
    return {n for n, state in enumerate(character.states) if _NO_MEANING.match(state.name)}


def lacks_meaning(character: Character, question: Question) -> TaxonSet:
    """The taxa for which a lead could say only that the character does not apply."""
    taxa = 0 if character.rules else question.answers[-1] | question.may_lack
    if empty := meaningless_states(character):
        for states, giving in zip(question.states, question.answers, strict=False):
            taxa |= giving if empty.intersection(states) else 0
    return taxa
