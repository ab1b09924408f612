"""Following which sex, caste or stage is being described."""

import re
from collections.abc import Sequence
from itertools import takewhile

from .lexicon import Lexicon
from .statements import Part
from .tokens import Phrase, Token
from .words import word_set

_GRADES = word_set("major minor first second third fourth fifth last final")
"""These go with a caste or a stage: "major worker", "third instar"."""
_ADULT = word_set("adult adults imago")
_AFTER_A_FIGURE = re.compile(
    r"(?: ?[(\[] ?(?:in )?| in (?:the )?| (?=[♂♀]))([^\W\d]+|[♂♀]+)(?: ?[)\],;.]| and| or)"
)


def is_a_specimen(word: str) -> bool:
    return word.endswith(("type", "types")) or word in ("specimen", "specimens", *_ADULT)


class Sexes:
    def __init__(self, lexicon: Lexicon, is_animal: bool) -> None:
        self._lexicon, self._kinds, self._is_animal = lexicon, lexicon.glossary.kinds, is_animal
        self.lasting: tuple[str, ...] = ()
        """By the last heading, such as "Female"."""
        self._of_the_sentence: tuple[str, ...] = ()
        """As in "male flowers"."""

    @property
    def current(self) -> tuple[str, ...]:
        return self._of_the_sentence or self.lasting

    def follow(self, phrase: Phrase) -> bool:
        """Says whether the phrase begins the description of another of them."""
        if phrase.opener == ".":
            self._of_the_sentence = ()
        words = [token.word for token in phrase.tokens]
        if words[:1] == ["in"] and words[1:] and self._are_kinds(words[1:]):  # "In males,"
            self._of_the_sentence = self._named(words)
            return False
        own = list(takewhile(self._may_be_in_a_heading, words))
        rest = phrase.tokens[len(own) :]
        asides = (aside[0].tokens for at, aside in phrase.asides if at <= len(own))
        named = self._named([*own, *(one[0].word for one in asides if own and len(one) == 1)])
        if not (named or _ADULT.intersection(own[-1:])) or not self._is_a_heading(phrase, rest):
            return False
        self.lasting, self._of_the_sentence = named, ()
        return True

    def _may_be_in_a_heading(self, word: str) -> bool:
        return word in self._kinds or word in _GRADES or is_a_specimen(word)

    def _are_kinds(self, words: Sequence[str]) -> bool:
        return all(word in self._kinds or word == "the" for word in words)

    def _named(self, words: Sequence[str]) -> tuple[str, ...]:
        named = [self._kinds.get(word) or word * (word in _GRADES) for word in words]
        return tuple(filter(None, named)) if any(word in self._kinds for word in words) else ()

    def _is_a_heading(self, phrase: Phrase, rest: Sequence[Token]) -> bool:
        """ "Female similar to male" is one, and "male antenna long" is not."""
        if not rest:
            return phrase.opener in ".:" or phrase.closer == ":"
        if phrase.opener != ".":
            return False
        is_of_a_part = any(self._lexicon.kind(token.word) == "noun" for token in rest[:2])
        return rest[0].text[0].isupper() or (self._is_animal and not is_of_a_part)

    def notice(self, part: Part) -> None:
        """What "male flowers" says holds for the rest of the sentence."""
        named = tuple(self._kinds[word] for word in part.which if word in self._kinds)
        self._of_the_sentence = named or self._of_the_sentence

    def keep(self) -> None:
        """After the heading "Male genitalia"."""
        self.lasting = self.current if self._is_animal else self.lasting

    def is_only_who(self, tokens: Sequence[Token]) -> bool:
        """Whether the words are like the "female" of "length: male 3 mm, female 4 mm"."""
        words = [token.word for token in tokens if token.word not in ("and", "the", "in")]
        return bool(words) and all(word in self._kinds or is_a_specimen(word) for word in words)

    def of_a_figure(self, text: str, before: Sequence[Token], figure: Token) -> tuple[str, ...]:
        """ "♂ 22 mm", "22 mm (♂)", "22 mm in males"."""
        after = _AFTER_A_FIGURE.match(text, figure.end)
        is_of = len(before) > 1 and before[-2].word == "of"  # "length of males"
        words = [
            token.word
            for token in (before if self.is_only_who(before) else before[-1:] if is_of else ())
        ]
        return self._named([*words, after[1] if after else ""])
