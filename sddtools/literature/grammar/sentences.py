"""Sentences whose phrases end where the sense does: not inside "with long, white hairs"."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from .lexicon import Lexicon
from .nouns import is_numeral
from .numbering import numbered
from .tokens import Phrase, Token
from .words import PROPERTIES, word_set

_RECORD = re.compile(
    r"\b(?![IVX]+\b)[A-Z]{2,}[ -]?[A-Z.-]*\d{3}(?![\d.,–-]* ?(?:[cmµμ]m|[(×x]))"
    r"|\b[Ss]cale bars?\b|\d ?° ?[\d.]+ ?['′’]"
    r"|\b[A-Z][a-z]+\.? (?:1[789]|20)\d\d\b(?! ?[–µμ-])|\b(?:Vol|Ser|No|Table|alt|elev)\.? \d"
)
_TALLY = re.compile(r"(?<![\d.])\d+\*? ?\(\d+\*?\)(?:,| or)")
"""In "rays 36(4), 37(5) or 38(1)" the brackets count specimens."""
_ACRONYM = re.compile(r"[A-Z][A-Za-z]{0,2}[A-Z][a-z]?")
_BETWEEN_ADJECTIVES = word_set("to or and ± more less very well rather somewhat")
_BEFORE_A_NOUN = word_set("with bearing of by in into a an without and")
_FURTHEST_NOUN = 5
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
        whole, at = phrases[at], at + 1
        while _awaits_a_noun(whole, lexicon, is_animal):
            if not (count := _as_far_as_a_noun(phrases[at : at + _FURTHEST_NOUN], lexicon)):
                break
            whole, at = reduce(_joined, phrases[at : at + count], whole), at + count
        yield whole


def _qualifies(token: Token, lexicon: Lexicon) -> bool:
    return token.word in _BETWEEN_ADJECTIVES or lexicon.kind(token.word) in ("adjective", "adverb")


def _as_far_as_a_noun(phrases: Sequence[Phrase], lexicon: Lexicon) -> int:
    """How many are adjectives and then their noun. A noun that comes first is a new subject."""
    for count, phrase in enumerate(phrases, 1):
        # A size may be among them: "with long, 3 mm wide scales".
        others = (
            at
            for at, token in enumerate(phrase.tokens)
            if not (_qualifies(token, lexicon) or (token.figures and any(token.figures.properties)))
        )
        own = next(others, len(phrase.tokens))
        if own < len(phrase.tokens):
            return (
                count if own and lexicon.kind(phrase.tokens[own].word) in ("noun", "unknown") else 0
            )
        if phrase.closer != ",":
            break
    return 0


def _awaits_a_noun(phrase: Phrase, lexicon: Lexicon, is_animal: bool) -> bool:
    """Whether it stops among the adjectives of a noun that is yet to come."""
    tokens = phrase.tokens if phrase.closer == "," else []
    at = len(tokens)
    while at and _qualifies(tokens[at - 1], lexicon):
        at -= 1
    words = [token.word for token in tokens]
    if at == len(tokens) or "bearing" in words[at:-1]:
        return at < len(tokens)
    if not at:  # "; sparse, erect setae"
        return is_animal and phrase.opener == ";"
    last = tokens[at - 1]
    if last.figures:  # "with 5 large,", but not "3-lobed,"
        is_a_count = last.end < tokens[at].start and not re.search("[a-z.]", last.text)
        return is_a_count and (words[at - 2] in _BEFORE_A_NOUN if at > 1 else is_animal)
    is_another = words[at] == "and" and "with" in words[:at]  # "with hairs and small,"
    return is_another or last.word in _BEFORE_A_NOUN


def is_a_record(text: str, tokens: Sequence[Token], is_animal: bool) -> bool:
    """Whether it cites a specimen or a book, or is a table that has lost its columns."""
    words = text[tokens[0].start : tokens[-1].end]
    pairs = ((a, b) for a, b in pairwise(tokens) if a.figures and b.figures)
    in_a_row = sum(not text[a.end : b.start].strip(" :=") for a, b in pairs)
    is_a_tally = is_animal and len(_TALLY.findall(words)) > 1
    return in_a_row > 2 or is_a_tally or bool(_RECORD.search(re.sub(r"\([^()]*\)", "", words)))
