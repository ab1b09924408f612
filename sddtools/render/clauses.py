"""Clauses that keep their labels whole, and the sentences that they make."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from .phrases import Phrase, capitalised, cut, joined, phrase, words_of


class Clause(NamedTuple):
    """A feature and what is said of it."""

    subject: Phrase
    predicate: Phrase
    link: str = " "
    """A colon if the subject is a label, which cannot begin a sentence about its states."""


def sentence(clauses: Sequence[Clause]) -> Phrase:
    """Clauses after semicolons, with a capital and no full stop. A repeated subject is dropped."""
    parts, before = [], ""
    for subject, predicate, link in clauses:
        words = words_of(subject)
        if link == " " and 0 < len(before) == shared_opening(words, before) and words[-1] != "?":
            subject = phrase(cut(subject, len(before)))
            before = words if subject else before
        else:
            before = words if link == " " else ""
        parts.append(phrase(subject, link if subject else "", predicate))
    return capitalised(joined(parts, "; "))


def shared_opening(subject: str, earlier: str) -> int:
    """The length of the whole words with which both begin."""
    pairs = zip(subject.split(" "), earlier.split(" "), strict=False)
    return len(" ".join(word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)))
