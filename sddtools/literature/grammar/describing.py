"""Reading one description: what each phrase says of its subject."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ...text.frequency import SHARES
from .abbreviations import Abbreviations
from .brackets import follow_into_bracket, take_bracket
from .figures import NUMBER_WORDS, read_figures
from .habits import habits_of
from .lexicon import Lexicon
from .lists import Lists
from .progress import Progress
from .sentences import is_a_record, sentences
from .sizing import read_sizes
from .statements import Part, Statement, Unread
from .stating import Stater
from .tokens import Phrase, Token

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
        unit: str,
        abbreviations: Abbreviations,
    ) -> None:
        """`unit` is that of the sizes which name none."""
        self.text, self.habits = text, habits_of(text)
        self._progress = Progress(text, self.habits, lexicon, Lists(unit))
        self.statements, self.unread = self._progress.statements, self._progress.unread
        self._abbreviations = abbreviations
        self._stater = Stater(self._progress)
        self._skipped = self._chromosomes()
        for sentence in sentences(phrases, lexicon, self.habits.is_animal):
            self._sentence(sentence)

    @property
    def figure_count(self) -> int:
        read = {(one.start, one.text) for one in self.statements if one.figures}
        return len(read) + len(self.unread)

    def _sentence(self, sentence: list[Phrase]) -> None:
        tokens = [token for phrase in sentence for token in phrase.tokens]
        figures = [token for token in tokens if token.figures]
        if figures and is_a_record(self.text, tokens, self.habits.is_animal):
            text = self.text[tokens[0].start : tokens[-1].end][:_LONGEST]
            self.unread += (
                Unread(one.start, text, "It is a record or a table.") for one in figures
            )
            return
        with self._progress.in_sentence(sentence):
            for phrase, following in zip_longest(sentence, sentence[1:]):
                self._phrase(phrase, following)

    def _chromosomes(self) -> list[range]:
        spans = []
        for found in _CHROMOSOMES.finditer(self.text):
            numbers = re.sub(r",? (?:or|and) |, ?", " or ", found[1])
            figures = read_figures(numbers, "", self.habits._replace(decimal="."))
            spans.append(range(*found.span()))
            if figures.dimensions:
                part, parsed = Part("chromosomes", ("2n",)), figures.dimensions[0]
                self.statements.append(Statement(part, "count", *found.span(), found[0], parsed))
            else:
                self.unread.append(Unread(found.start(), found[0], figures.fault))
        return spans

    def _phrase(self, printed: Phrase, following: Phrase | None) -> None:
        if printed.tokens and any(printed.tokens[0].start in span for span in self._skipped):
            return
        subjects = self._progress.subjects
        tokens = self._abbreviations.spelt_out(printed.tokens, subjects.current + subjects.chain)
        phrase = Phrase(printed.opener, tokens, printed.asides, printed.closer)
        start = subjects.follow(phrase, following)
        is_english = self.habits.is_english and tokens
        if is_english:
            self._read_number_words(tokens, start)
        read_sizes(phrase, start, following, self._progress)
        rest = self._stater.read(tokens, start, phrase.opener) if is_english else None
        for at, aside in phrase.asides:
            with self._progress.in_bracket():
                self._aside(aside, printed.tokens[:at])
        if rest:  # "underside brown and legs yellow"
            self._phrase(Phrase(",", list(rest), closer=phrase.closer), following)

    def _read_number_words(self, tokens: list[Token], start: int) -> None:
        """Only "stamens five" and "with five teeth" are counts, and not "on one side"."""
        for at in (at for at in range(start, len(tokens)) if tokens[at].word in NUMBER_WORDS):
            word = tokens[at].word
            if (at and tokens[at - 1].word == "with" and word != "one") or len(tokens) == start + 1:
                figures = read_figures(str(NUMBER_WORDS[word]), "", self.habits)
                tokens[at] = tokens[at]._replace(word="", figures=figures)

    def _aside(self, phrases: list[Phrase], before: Sequence[Token]) -> None:
        lone = [one for one in phrases if len(one.tokens) == 1 and one.tokens[0].figures]
        before = () if lone[1:] else before  # a list of figures is not of one part
        if any(len(one.tokens) > 1 and one.tokens[-1].figures for one in phrases[:1]):
            follow_into_bracket(before, self._progress)
        for phrase in (phrase for phrase in phrases if phrase.tokens):
            if any(token.figures for token in phrase.tokens):
                goes_on = not take_bracket(phrase.tokens, before, self._progress)
            else:
                goes_on = phrase.tokens[0].word in (*SHARES, "or", "to")
            if goes_on:
                self._phrase(replace(phrase, opener=","), None)
