"""Commas that end no statement: those inside "with long, white hairs"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .lexicon import Lexicon
from .nouns import is_numeral
from .numbering import numbered
from .tokens import Phrase, Token
from .words import PROPERTIES

COVERED = {"covered", "clothed", "set", "beset"}
_RECORD = re.compile(
    r"\b[A-Z]{2,}[ -]?[A-Z.-]*\d{3}(?![\d.,–-]* ?(?:[cmµμ]m|[(×x]))|\d ?° ?\d+ ?['′’]"
    r"|\b[A-Z][a-z]+\.? (?:1[789]|20)\d\d\b(?! ?[–µμ-])|\b(?:Vol|Ser|No|Table|alt|elev)\.? \d"
)
_ACRONYM = re.compile(r"[A-Z][A-Za-z]{0,2}[A-Z][a-z]?")
_FURTHEST_NOUN = 4
"""In phrases."""


def sentences(phrases: list[Phrase], lexicon: Lexicon, is_animal: bool) -> Iterator[list[Phrase]]:
    starts = [at for at, phrase in enumerate(phrases) if phrase.opener == "."]
    for start, end in pairwise([*starts, len(phrases)]):
        own = _with_their_figures(phrases[start:end])
        for phrase in own:
            if any(token.figures for token in phrase.tokens):
                _number(phrase, lexicon, is_animal)
        yield [one for whole in _rejoined(own, lexicon, is_animal) for one in _parted(whole)]


def _number(phrase: Phrase, lexicon: Lexicon, is_animal: bool) -> None:
    """Its brackets stay where they were."""
    tokens = numbered(phrase.tokens, lexicon, is_animal)
    edges = [phrase.tokens[at - 1].start if at else -1 for at, _ in phrase.asides]
    places = [sum(token.start <= edge for token in tokens) for edge in edges]
    phrase.asides = [(at, aside) for at, (_, aside) in zip(places, phrase.asides, strict=True)]
    phrase.tokens = tokens


def _joined(first: Phrase, second: Phrase) -> Phrase:
    asides = first.asides + [(len(first.tokens) + at, aside) for at, aside in second.asides]
    return Phrase(first.opener, first.tokens + second.tokens, asides, second.closer)


def _with_their_figures(phrases: list[Phrase]) -> list[Phrase]:
    """ "Length, 32 mm" and "HW, 0.9" are one phrase."""
    result: list[Phrase] = []
    for phrase in phrases:
        name = result[-1].tokens if result and phrase.opener == "," else []
        is_a_name = name and (name[-1].word in PROPERTIES or _ACRONYM.fullmatch(name[-1].text))
        if is_a_name and phrase.tokens and phrase.tokens[0].figures and _is_only_a_name(name):
            result[-1] = _joined(result[-1], phrase)
        else:
            result.append(phrase)
    return result


def _is_only_a_name(tokens: list[Token]) -> bool:
    """Which "equal in length" is not."""
    return not any(token.figures or token.word in ("in", "as", "than", "of") for token in tokens)


def _parted(phrase: Phrase) -> Iterator[Phrase]:
    """ "III 2.2 and IV 1.4" is two."""
    tokens = phrase.tokens
    for at in range(1, len(tokens) - 2):
        is_next = is_numeral(tokens[at + 1]) and tokens[at + 2].figures
        if tokens[at].word == "and" and tokens[at - 1].figures and is_next and not phrase.asides:
            yield Phrase(phrase.opener, tokens[:at], closer=",")
            yield from _parted(Phrase(",", tokens[at + 1 :], closer=phrase.closer))
            return
    yield phrase


def _rejoined(phrases: list[Phrase], lexicon: Lexicon, is_animal: bool) -> Iterator[Phrase]:
    at = 0
    while at < len(phrases):
        whole, end = phrases[at], at + 1
        while end < min(len(phrases), at + _FURTHEST_NOUN) and _is_unfinished(
            whole, lexicon, is_animal
        ):
            whole, end = _joined(whole, phrases[end]), end + 1
        if _is_unfinished(whole, lexicon, is_animal):
            whole, end = phrases[at], at + 1
        yield whole
        at = end


def _is_unfinished(phrase: Phrase, lexicon: Lexicon, is_animal: bool) -> bool:
    """Whether it stops between "with" and the noun."""
    words = [token.word for token in phrase.tokens] if phrase.closer == "," else []
    for at, word in reversed(list(enumerate(words))):
        is_counted = word in ("of", "by", "into") and words[at + 1 : at + 2] == [""] and words[-1]
        is_covered = word in ("in", "by") and words[at - 1] in COVERED
        is_a_count = word == "" and at == 0 and is_animal and words[1:] and phrase.opener != "."
        is_a_count = (
            is_a_count
            and phrase.tokens[1].start > phrase.tokens[0].end
            and not re.search("[a-z.]", phrase.tokens[0].text)
        )
        if word in ("with", "bearing") or is_counted or is_covered or is_a_count:
            return True
        is_link = word in (
            "",
            "to",
            "or",
            "and",
            "±",
            "a",
            "more",
            "less",
            "very",
            "well",
            "rather",
        )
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
