"""Finding the words that name a part: "upper stem leaves", "ligules of the lower leaves"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .figures import NUMBER_WORDS, size_property
from .lexicon import Lexicon
from .statements import Part
from .tokens import Token
from .words import ARTICLES, BRINGS_IN, GRAMMAR, LINKS, PLACES, SIZES, TOPICS, VERBS, word_set

_NUMERAL = re.compile(r"[IVX]{1,4}(?:[-–+][IVX]{1,4})?|[A-HP-Z]\d?")

_NO_PLACE = word_set(
    "general occasional several equal unequal subequal regular irregular similar total usual "
    "normal typical additional"
)


_COLLECTIVE = word_set("pair row series tuft cluster group patch mixture set couple fringe")
_ENDS_AND_SIDES = word_set("base apex tip side surface margin middle")
_TIMES_AND_VIEWS = word_set("flower fruit bud outline view section cross-section profile life")


class Nouns(NamedTuple):
    parts: list[Part]
    """Several if they are joined by "and"."""
    end: int
    adjectives: tuple[int, int]
    """Where the words before the first noun are."""


def is_numeral(token: Token) -> bool:
    return token.is_number or bool(_NUMERAL.fullmatch(token.text))


class NounFinder:
    def __init__(self, lexicon: Lexicon, is_english: bool) -> None:
        self._lexicon, self.is_english = lexicon, is_english
        self._positions = lexicon.glossary.positions.keys() | lexicon.glossary.kinds.keys()

    def _is_noun(self, tokens: Sequence[Token], at: int, is_expected: bool) -> bool:
        """A word of no known kind is a noun if something is said of it."""
        if at >= len(tokens) or tokens[at].figures:
            return False
        word, after = tokens[at].word, tokens[at + 1].word if at + 1 < len(tokens) else ""
        if (word, after) == ("standard", "length"):  # of a fish, and not of a pea's petal
            return False
        if not at and is_expected and self._stands_for_a_noun(tokens):
            return True
        if self._lexicon.kind(word) == "unknown":
            return (
                is_expected or self._is_said_of(tokens, at) or self._lexicon.kind(after) == "noun"
            )
        is_verb = word.endswith("ing") and after in PLACES and not (is_expected and at)
        is_verb = is_verb and not self._lexicon.is_part(word)
        return self._lexicon.kind(word) == "noun" and not is_verb

    def _stands_for_a_noun(self, tokens: Sequence[Token]) -> bool:
        """The adjective of a part, with only states after it: "parafacial narrow"."""
        lexicon, first = self._lexicon, tokens[0].word
        if first in lexicon.glossary.terms or not lexicon.noun_for(first):
            return False
        kinds = {lexicon.kind(token.word) for token in tokens[1:] if token.word not in LINKS}
        return tokens[-1].word in lexicon.glossary.terms and kinds <= {"adjective", "adverb"}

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
        if not self.is_english:
            return self._foreign(tokens, start, is_expected)
        at = start
        while at < len(tokens) and tokens[at].word in ARTICLES:
            at, is_expected, loosely = at + 1, True, True
        first = at
        while at < len(tokens) and not self._is_noun(tokens, at, is_expected):
            word = tokens[at].word
            is_link = word in ("and", "or", "to") and at > first
            is_degree = word in ("±", "more", "less", "very", "well", "rather", "somewhat")
            is_a_code = len(word) < 3 and word.isalpha() and word not in GRAMMAR  # "pv setae"
            is_link = is_link or ((is_degree or is_a_code) and (at > first or loosely))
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

    def last_of(self, tokens: Sequence[Token]) -> Part | None:
        """The part in "with a beak". That in "hairy at the base" is only a place."""
        words, kind = [token.word for token in tokens], self._lexicon.kind
        end = len(words) - (words[-1:] == ["of"])  # "meshes of 2 mm"
        while end and (kind(words[end - 1]) in ("adverb", "adjective") or words[end - 1] == "each"):
            end -= 1
        noun = end - 1 - (end > 1 and is_numeral(tokens[end - 1]))
        if noun < 0 or kind(words[noun]) not in ("noun", "unknown") or not self.is_english:
            return None
        start = self._start_of_group(words, noun)
        found = self.at(tokens[:end], start, is_expected=True, loosely=True)
        if not found or found.parts[-1].noun in TOPICS or tokens[noun].text.isupper():  # "on PDA"
            return None
        part, at = found.parts[-1], start
        if BRINGS_IN.intersection(words[:start]):
            part.which = tuple(word for word in part.which if word not in SIZES)
        while at and (tokens[at - 1].figures or words[at - 1] in (*ARTICLES, *NUMBER_WORDS)):
            at -= 1
        if 1 < at == start and words[at - 1] == "and" and kind(words[at - 2]) == "noun":
            return part if self.last_of(tokens[: at - 1]) else None  # "on the margin and veins"
        if at > 1 and words[at - 1] == "of" and kind(words[at - 2]) == "noun":
            is_collective = self._lexicon.singular(words[at - 2]) in _COLLECTIVE
            return part if is_collective else self.last_of(tokens[: at - 1])
        return part if self._is_brought_in(part, words[at - 1] if at else "", words[at]) else None

    def _start_of_group(self, words: Sequence[str], noun: int) -> int:
        at, kind = noun, self._lexicon.kind
        while at and words[at - 1]:
            word = words[at - 1]
            is_link = word in ("and", "or", "to") and at > 1 and kind(words[at - 2]) == "adjective"
            is_in_it = kind(word) in ("adjective", "adverb", "unknown", "noun") or is_link
            if not is_in_it or (kind(word) == "noun" and self._lexicon.is_plural(word)):
                break
            at -= 1
        return at

    def _is_brought_in(self, part: Part, governor: str, first: str) -> bool:
        """`first` is the word after the governor."""
        noun = self._lexicon.singular(part.noun)
        if governor in BRINGS_IN:
            return True
        if noun in _ENDS_AND_SIDES:
            return False
        if governor in ("in", "on"):  # "ending in a beak", but "in fruit"
            is_a_part = first in ("a", "an", "") or (self._lexicon.is_part(noun) and not part.which)
            return is_a_part and first != "the" and noun not in _TIMES_AND_VIEWS
        if governor == "from":  # "arising from stout rootstock"
            return first != "the"
        if governor in ("to", "as"):
            return first in ("a", "an")
        return governor in ("of", "by") or not (governor in PLACES or governor in VERBS)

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
        if end < len(tokens) and is_numeral(tokens[end]):
            for part in parts:
                part.number = tokens[end].text
            end += 1
            if piece := self.at(tokens, end, is_expected=False):  # "leg I femur"
                for part in piece.parts:
                    part.owner = part.owner or parts[0]
                return piece
        word = tokens[end].word if end + 1 < len(tokens) else ""
        if word == "and" and parts[0].number and is_numeral(tokens[end + 1]):
            return Nouns(
                [*parts, replace(parts[0], number=tokens[end + 1].text)], end + 2, (first, noun)
            )
        if word in ("of", "and") and (more := self.at(tokens, end + 1, is_expected=word == "of")):
            if word == "and":
                return Nouns(parts + more.parts, more.end, (first, noun))
            if self._lexicon.singular(parts[0].noun) in _COLLECTIVE:  # "a row of teeth"
                return more
            for part in parts:
                part.owner = more.parts[0]
            end = more.end
        return Nouns(parts, end, (first, noun))

    def _continues(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether this word is the noun, and the one before only says which: "penis guide"."""
        before, kind = tokens[at - 1].word, self._lexicon.kind(tokens[at].word)
        is_plural = before.endswith("s") and self._lexicon.singular(before) != before
        is_noun = kind == "noun" or (kind == "unknown" and self._is_said_of(tokens, at))
        is_a_name = tokens[at].text.istitle()  # "photobiont Trebouxia"
        return is_noun and not (is_plural or is_a_name or is_numeral(tokens[at]))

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
