"""Commas that end no statement: those inside "with long, white hairs"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .lexicon import Lexicon
from .tokens import Phrase

COVERED = {"covered", "clothed", "set", "beset"}
_RECORD = re.compile(
    r"\b[A-Z]{2,}[ -]?[A-Z.-]*\d{3}(?![\d.,–-]* ?(?:[cmµμ]m|\())|\d ?° ?\d+ ?['′’]"
    r"|\b[A-Z][a-z]+\.? (?:1[789]|20)\d\d\b(?! ?[–µμ-])|\b(?:Vol|Ser|No|Table)\.? \d"
)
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


def is_a_record(text: str, sentence: list[Phrase]) -> bool:
    """Whether it cites a specimen or a book, or is a table that has lost its columns."""
    tokens = [token for phrase in sentence for token in phrase.tokens]
    words = " ".join(text[p.tokens[0].start : p.tokens[-1].end] for p in sentence if p.tokens)
    pairs = ((a, b) for a, b in pairwise(tokens) if a.figures and b.figures)
    in_a_row = sum(not text[a.end : b.start].strip(" :=") for a, b in pairs)
    return in_a_row > 2 or bool(_RECORD.search(re.sub(r"\([^()]*\)", "", words)))
