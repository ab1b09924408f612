"""Finding the words that name a part: "upper stem leaves", "ligules of the lower leaves"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .figures import size_property
from .lexicon import ARTICLES, BRINGS_IN, PLACES, PROPERTIES, SIZES, TOPICS, Lexicon
from .statements import Part
from .tokens import Token
from .words import word_set

_NUMERAL = re.compile(r"[IVX]{1,4}(?:[-–+][IVX]{1,4})?|[A-HP-Z]\d?")

_NO_PLACE = word_set(
    "general occasional several equal unequal subequal regular irregular similar total usual "
    "normal typical additional"
)


class Nouns(NamedTuple):
    parts: list[Part]
    """Several if they are joined by "and"."""
    end: int
    adjectives: tuple[int, int]
    """Where the words before the first noun are."""


def is_numeral(token: Token) -> bool:
    return bool(_NUMERAL.fullmatch(token.text))


class NounFinder:
    def __init__(self, lexicon: Lexicon, is_english: bool) -> None:
        self._lexicon, self._is_english = lexicon, is_english
        self._positions = lexicon.glossary.positions.keys() | lexicon.glossary.kinds.keys()

    def _is_noun(self, tokens: Sequence[Token], at: int, is_expected: bool) -> bool:
        """A word of no known kind is a noun if something is said of it."""
        if at >= len(tokens) or tokens[at].figures:
            return False
        word, after = tokens[at].word, tokens[at + 1].word if at + 1 < len(tokens) else ""
        if self._lexicon.kind(word) == "unknown":
            return (
                is_expected or self._is_said_of(tokens, at) or self._lexicon.kind(after) == "noun"
            )
        is_verb = word.endswith("ing") and after in PLACES and not (is_expected and at)
        return self._lexicon.kind(word) == "noun" and not is_verb

    def _is_said_of(self, tokens: Sequence[Token], at: int) -> bool:
        if at + 1 == len(tokens):
            return False
        after = tokens[at + 1]
        is_degree = after.word in ("more", "very", "rather", "somewhat", "not", "±", "almost")
        kind = self._lexicon.kind(after.word)
        return bool(after.figures) or is_degree or kind in ("adjective", "adverb", "property")

    def at(
        self, tokens: Sequence[Token], start: int, *, is_expected: bool, loosely: bool = False
    ) -> Nouns | None:
        """The parts that are named from here on. `loosely` lets any adjectives come first."""
        if not self._is_english:
            return self._foreign(tokens, start, is_expected)
        at = start
        while at < len(tokens) and tokens[at].word in ARTICLES:
            at, is_expected, loosely = at + 1, True, True
        first = at
        while at < len(tokens) and not self._is_noun(tokens, at, is_expected):
            word = tokens[at].word
            is_link = word in ("and", "or", "to", "±", "more", "less", "very") and at > first
            is_quality = word and self._lexicon.kind(word) in ("adjective", "adverb", "unknown")
            # A verb is no adjective of what follows it: "forming clumps".
            if not (is_link or is_quality) or (
                not (loosely or is_expected) and _is_verb(word) and word not in self._positions
            ):
                return None
            at += 1
        if at == len(tokens):
            return None
        is_had = start > 0 and tokens[start - 1].word in BRINGS_IN
        return self._named(tokens, first, at, SIZES if is_had else frozenset())

    def _named(self, tokens: Sequence[Token], first: int, noun: int, idle: frozenset[str]) -> Nouns:
        """`idle` are words that tell no part from another here, as in "with a short beak"."""
        end = noun + 1
        while True:
            skip = int(end < len(tokens) and tokens[end].word in self._positions)
            if not (
                end + skip < len(tokens)
                and tokens[end + skip].word
                and self._continues(tokens, end + skip)
            ):
                break
            end += skip + 1
        before = [t.word for t in tokens[first:noun] if t.word not in idle]
        inner = [t.word for t in tokens[noun : end - 1] if t.word not in TOPICS]
        parts = [Part(tokens[end - 1].word, (*which, *inner)) for which in self._which(before)]
        if len(before) == 1 and not (parts[0].which or idle):
            parts[0].epithet = before[0]
        if end < len(tokens) and (is_numeral(tokens[end]) or _is_index(tokens, end)):
            for part in parts:
                part.number = tokens[end].text
            end += 1
        word = tokens[end].word if end + 1 < len(tokens) else ""
        if word == "and" and parts[0].number and is_numeral(tokens[end + 1]):
            return Nouns(
                [*parts, replace(parts[0], number=tokens[end + 1].text)], end + 2, (first, noun)
            )
        if word in ("of", "and") and (more := self.at(tokens, end + 1, is_expected=word == "of")):
            if word == "and":
                return Nouns(parts + more.parts, more.end, (first, noun))
            for part in parts:
                part.owner = more.parts[0]
            end = more.end
        return Nouns(parts, end, (first, noun))

    def _continues(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether this word is the noun, and the one before only says which: "penis guide"."""
        before, kind = tokens[at - 1].word, self._lexicon.kind(tokens[at].word)
        is_plural = before.endswith("s") and self._lexicon.singular(before) != before
        is_noun = kind == "noun" or (kind == "unknown" and self._is_said_of(tokens, at))
        return is_noun and not (is_plural or is_numeral(tokens[at]))

    def _which(self, words: list[str]) -> list[tuple[str, ...]]:
        """ "upper and lower" names two. A word that gives a state tells no part from another."""
        kept = [word for word in words if word == "and" or self._is_a_place(word)]
        if "and" in kept[1:-1]:
            at = kept.index("and", 1)
            return [(*kept[:at], *kept[at + 2 :]), (*kept[: at - 1], *kept[at + 1 :])]
        return [tuple(word for word in kept if word != "and")]

    def _is_a_place(self, word: str) -> bool:
        is_other = word in self._lexicon.glossary.terms or word in _NO_PLACE
        return word in self._positions or (
            word.endswith(("al", "ar", "ary", "ic")) and not is_other
        )

    def _foreign(self, tokens: Sequence[Token], start: int, is_expected: bool) -> Nouns | None:
        """In other languages the noun comes first, or in German has a capital."""
        at = start
        while at < len(tokens) and tokens[at].word in ARTICLES:
            at, is_expected = at + 1, True
        if (
            at == len(tokens)
            or not tokens[at].word
            or self._lexicon.kind(tokens[at].word) in ("function", "property")
        ):
            return None
        capitals = [
            i
            for i in range(max(at, 1), min(at + 3, len(tokens)))
            if tokens[i].word and tokens[i].text.istitle()
        ]
        noun = capitals[0] if capitals else at
        word = re.sub(r"^[ld]['’]", "", tokens[noun].word)
        has_figures = any(token.figures for token in tokens[noun:])
        if not (
            is_expected
            or capitals
            or (has_figures and not self._lexicon.is_foreign_adjective(word))
        ):
            return None
        return (
            None
            if size_property(word)
            else Nouns([Part(word, tuple(t.word for t in tokens[at:noun]))], noun + 1, (at, at))
        )


def _is_verb(word: str) -> bool:
    return word.endswith(("ing", "ed"))


def _is_index(tokens: Sequence[Token], at: int) -> bool:
    """ "tergite 2 smooth" has no count, as "sepals 2, smooth" has."""
    if not re.fullmatch(r"\d\d?(?:[-–]\d\d?)?", tokens[at].text) or at + 1 == len(tokens):
        return False
    after = tokens[at + 1]
    if after.figures or after.word in PROPERTIES:
        return True
    is_serial = re.search(
        r"(?:segment|ite|mere|leg|ant|article|joint|ring|pair|tergum|terga|sternum|sterna|chaetiger)s?$",
        tokens[at - 1].word,
    )
    return (
        bool(is_serial)
        and after.word not in ("per", "in", "on", "pairs")
        and after.word[0].isalpha()
    )
