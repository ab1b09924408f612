"""How much a character asks of the reader of a printed key."""

import re

from ..matrix import TaxonSet
from ..matrix.questions import Question
from ..model import Character, State
from ..model.text import plain

_EASY_LETTERS = 50
_LETTERS_A_LEAD = 70
"""So many more letters in a lead are as bad as one more lead in the key."""
_HEAVIEST = 6.0
_AT_A_GLANCE, _COUNTING = 12, 0.9
_NO_MEANING = re.compile(r"(?:not |non[- ]?|in)applicable\b|n/a$", re.IGNORECASE)
_REFINED = re.compile(
    r"(?:(?:\w+ly|very|somewhat|dark|pale|light|deep|bright) |(?!non-|not-)[a-z]{3,}-)(.+)"
)
_GLOSSED = re.compile(r"[^(\[]*[(\[](?:for |in )?([^()[\]]+)[)\]]")
_NOT_KNOWN = re.compile(r"(?:un|not )(?:known|seen|recorded|examined)$", re.IGNORECASE)


def burden(character: Character) -> float:
    """In leads. A lead prints the feature, and about half of the states."""
    states = sum(len(plain(state.label)) + 4 for state in character.states)
    letters = len(plain(character.label) or character.name) + states / 2
    return min(max(letters - _EASY_LETTERS, 0) / _LETTERS_A_LEAD, _HEAVIEST)


def burden_of_asking(character: Character, question: Question) -> float:
    """Its burden, and more for a count that is too high to take in at a glance."""
    is_count = character.type == "integer" and not character.unit
    lows = [ranges[0][0] for ranges in question.intervals.values() if ranges] if is_count else []
    return burden(character) + _COUNTING * (2 * sum(low > _AT_A_GLANCE for low in lows) > len(lows))


def meaningless_states(character: Character) -> set[int]:
    """Those that only say "not applicable"."""
    return {n for n, state in enumerate(character.states) if _NO_MEANING.match(state.name)}


def excuse_of(state: State) -> str:
    """The reason that such a state gives, as "not applicable (free-living corals)" does."""
    found = _GLOSSED.fullmatch(plain(state.label, "brackets"))
    return found[1] if found else ""


def nested_states(character: Character) -> list[tuple[int, int]]:
    """Pairs such as "cordate" and "deeply cordate": what has the second fits the first too."""
    names = (state.name.lower().partition(" (")[0] for state in character.states)
    places = {name: n for n, name in enumerate(names)}
    matches = ((_REFINED.fullmatch(name), n) for name, n in places.items())
    return [(places[found[1]], n) for found, n in matches if found and found[1] in places]


def lacks_meaning(character: Character, question: Question) -> TaxonSet:
    """The taxa for which a lead could say only that the character does not apply.

    A state such as "unknown" tells the reader no more.
    """
    taxa = 0 if character.rules else question.answers[-1] | question.may_lack
    unknown = {n for n, state in enumerate(character.states) if _NOT_KNOWN.match(state.name)}
    bare = {n for n in meaningless_states(character) if not excuse_of(character.states[n])}
    if empty := bare | unknown:
        for states, giving in zip(question.states, question.answers, strict=False):
            taxa |= giving if empty.intersection(states) else 0
    return taxa
