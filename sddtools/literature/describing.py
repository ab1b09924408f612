"""Reading one description: what each phrase says of its subject."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from ..text.frequency import SHARES
from .abbreviations import Abbreviations
from .figures import NUMBER_WORDS, read_figures
from .habits import habits_of
from .lexicon import Lexicon
from .nouns import NounFinder
from .sentences import is_a_record, sentences
from .sizing import Sizer
from .statements import Part, Statement, Unread
from .stating import Stater
from .subjects import Subjects
from .tokens import Phrase, Token

_ENGLISH = re.compile(r"\b(?:with|long|wide|and|or|to|the|of|length)\b")
_FOREIGN = re.compile(r"\b(?:de|con|avec|mit|und|et|ou|cum|lang|longa|longis|longi|com|y)\b")
_CHROMOSOMES = re.compile(
    r"\b2n ?= ?((?:ca?\. ?)?\d+(?:(?:[-–]|,? (?:or|and) |, ?)(?:ca?\. ?)?\d{1,3}\b)*)"
)
_LONGEST = 120
"""Of a phrase that is shown as unread."""


class Description:
    def __init__(
        self,
        text: str,
        phrases: list[Phrase],
        lexicon: Lexicon,
        unit: str = "",
        defined: Mapping[str, str] | None = None,
    ) -> None:
        """`unit` is that of the sizes which name none. `defined` has the source's abbreviations."""
        self.text, self._habits = text, habits_of(text)
        self._is_english = len(_ENGLISH.findall(text)) >= len(_FOREIGN.findall(text))
        self._abbreviations = Abbreviations(text, defined or {}, lexicon)
        nouns = NounFinder(lexicon, self._is_english)
        self._subjects = Subjects(lexicon, nouns, self._habits.is_animal)
        self.statements: list[Statement] = []
        self.unread: list[Unread] = []
        self._sizer = Sizer(
            text, lexicon, nouns, self._subjects, unit, self.statements, self.unread
        )
        self._stater = Stater(text, lexicon, nouns, self._subjects, self.statements)
        self._skipped = self._chromosomes()
        for sentence in sentences(phrases, lexicon, self._habits.is_animal):
            self._sentence(sentence)

    @property
    def figure_count(self) -> int:
        read = {(one.start, one.text) for one in self.statements if one.figures}
        return len(read) + len(self.unread)

    def _sentence(self, sentence: list[Phrase]) -> None:
        tokens = [token for phrase in sentence for token in phrase.tokens]
        figures = [token for token in tokens if token.figures]
        if figures and is_a_record(self.text, sentence, self._habits.is_animal):
            text = self.text[tokens[0].start : tokens[-1].end][:_LONGEST]
            self.unread += (
                Unread(one.start, text, "It is a record or a table.") for one in figures
            )
            return
        self._sizer.begin(sentence)
        for phrase, following in zip_longest(sentence, sentence[1:]):
            self._phrase(phrase, following)
        self._sizer.end()

    def _chromosomes(self) -> list[range]:
        spans = []
        for found in _CHROMOSOMES.finditer(self.text):
            numbers = re.sub(r",? (?:or|and) |, ?", " or ", found[1])
            figures = read_figures(numbers, "", self._habits._replace(decimal="."))
            spans.append(range(*found.span()))
            if figures.dimensions:
                part, parsed = Part("chromosomes", ("2n",)), figures.dimensions[0]
                self.statements.append(Statement(part, "count", *found.span(), found[0], parsed))
            else:
                self.unread.append(Unread(found.start(), found[0], figures.fault))
        return spans

    def _phrase(self, phrase: Phrase, following: Phrase | None) -> None:
        if phrase.tokens and any(phrase.tokens[0].start in span for span in self._skipped):
            return
        subjects, printed = self._subjects, phrase.tokens
        if any(token.figures for token in printed):
            phrase = replace(
                phrase, tokens=self._abbreviations.spelt_out(printed, subjects.current)
            )
        start = subjects.follow(phrase, following)
        tokens = self._with_number_words(phrase.tokens, start)
        self._sizer.read(phrase, tokens, start, following)
        is_stated = self._is_english and tokens
        rest = self._stater.read(tokens, start, phrase.opener) if is_stated else None
        for at, aside in phrase.asides:
            self._aside(aside, printed[:at])
        if rest:  # "underside brown and legs yellow"
            self._phrase(Phrase(",", list(rest), closer=phrase.closer), following)

    def _with_number_words(self, tokens: Sequence[Token], start: int) -> list[Token]:
        """Only "stamens five" and "with five teeth" are counts, and not "on one side"."""
        result = list(tokens)
        for at in range(start, len(tokens)) if self._is_english else ():
            word = tokens[at].word
            is_had = at and tokens[at - 1].word == "with" and word != "one"
            if word in NUMBER_WORDS and (is_had or len(tokens) == start + 1):
                figures = read_figures(str(NUMBER_WORDS[word]), "", self._habits)
                result[at] = tokens[at]._replace(word="", figures=figures)
        return result

    def _aside(self, phrases: list[Phrase], before: Sequence[Token]) -> None:
        """A bracket is read like the rest, and leaves the subject as it was."""
        with self._subjects.aside(), self._sizer.aside():
            lone = [one for one in phrases if len(one.tokens) == 1 and one.tokens[0].figures]
            before = () if lone[1:] else before  # a list of figures is not of one part
            for phrase in (phrase for phrase in phrases if phrase.tokens):
                first = phrase.tokens[0].word
                if any(token.figures for token in phrase.tokens):
                    if not self._sizer.takes_bracket(phrase.tokens, before):
                        self._phrase(replace(phrase, opener=","), None)
                elif first in SHARES or first in ("or", "to"):
                    self._phrase(replace(phrase, opener=","), None)
