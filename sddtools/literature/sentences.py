"""Commas that end no statement: those inside "with long, white hairs"."""

from collections.abc import Iterator
from itertools import pairwise

from .lexicon import Lexicon
from .tokens import Phrase

COVERED = {"covered", "clothed", "set", "beset"}
_FURTHEST_NOUN = 4
"""In phrases."""


def sentences(phrases: list[Phrase], lexicon: Lexicon) -> Iterator[list[Phrase]]:
    starts = [at for at, phrase in enumerate(phrases) if phrase.opener == "."]
    for start, end in pairwise([*starts, len(phrases)]):
        yield list(_rejoined(phrases[start:end], lexicon))


def _rejoined(phrases: list[Phrase], lexicon: Lexicon) -> Iterator[Phrase]:
    at = 0
    while at < len(phrases):
        whole, end = phrases[at], at + 1
        while end < min(len(phrases), at + _FURTHEST_NOUN) and _is_unfinished(whole, lexicon):
            more = phrases[end]
            asides = whole.asides + more.asides
            whole, end = (
                Phrase(whole.opener, whole.tokens + more.tokens, asides, more.closer),
                end + 1,
            )
        if _is_unfinished(whole, lexicon):
            whole, end = phrases[at], at + 1
        yield whole
        at = end


def _is_unfinished(phrase: Phrase, lexicon: Lexicon) -> bool:
    """Whether it stops between "with" and the noun."""
    words = [token.word for token in phrase.tokens] if phrase.closer == "," else []
    for at, word in reversed(list(enumerate(words))):
        if word in ("with", "bearing") or (word in ("in", "by") and words[at - 1] in COVERED):
            return True
        is_link = word in ("", "to", "or", "and", "±", "a", "more", "less", "very")
        if not is_link and lexicon.kind(word) not in ("adjective", "adverb"):
            return False
    return False
