"""Reading one description: what each phrase says of its subject."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest

from ..ranges.notation import Parsed
from ..text.frequency import SHARES
from . import doubts
from .doubts import is_bare
from .figures import NUMBER_WORDS, Figures, read_figures
from .lexicon import PROPERTIES, TOPICS, Lexicon
from .measuring import Measurer, Reading
from .nouns import NounFinder
from .sentences import is_a_record, sentences
from .statements import Part, Statement, Unread
from .stating import Stater, is_uncommon
from .subjects import Subjects
from .tokens import Phrase, Token
from .words import word_set

_ENGLISH = re.compile(r"\b(?:with|long|wide|and|or|to|the|of|length)\b")
_FOREIGN = re.compile(r"\b(?:de|con|avec|mit|und|et|ou|cum|lang|longa|longis|longi|com|y)\b")
_CHROMOSOMES = re.compile(
    r"\b2n ?= ?((?:ca?\. ?)?\d+(?:(?:[-–]|,? (?:or|and) |, ?)(?:ca?\. ?)?\d{1,3}\b)*)"
)
_VERBS = word_set("is are was were has have may can occur occurs shows possesses allows becomes it")
_HEADING_UNIT = re.compile(r"(?i)measurements\b[^.]{0,30}?(?:\(|\bin )\s?([cmµμ]m)\b")
_LONGEST = 120
"""Of a phrase that is shown as unread."""
_SIZE_OF = {"long": "length", "short": "length", "tall": "height"}
_SIZE_OF |= dict.fromkeys(("wide", "broad", "narrow"), "width")
_SIDES = ("length", "width", "thickness")
_NO_SIZES = ("count", "ratio", "angle", "other", "weight")


class Description:
    def __init__(self, text: str, phrases: list[Phrase], lexicon: Lexicon, unit: str = "") -> None:
        """`unit` is that of the sizes which name none."""
        self._text, self._lexicon, self._unit = text, lexicon, unit
        self._is_english = len(_ENGLISH.findall(text)) >= len(_FOREIGN.findall(text))
        self._nouns = NounFinder(lexicon, self._is_english)
        self._subjects = Subjects(text, lexicon, self._nouns)
        self._measurer = Measurer(lexicon, self._nouns, text)
        self.statements: list[Statement] = []
        self.unread: list[Unread] = []
        self.figure_count = 0
        self._stater = Stater(text, lexicon, self._nouns, self._subjects, self.statements)
        self._last_size: Statement | None = None
        self._before: Sequence[Token] = ()
        """What the phrase before said of its subject."""
        self._opening: list[Token] = []
        self._is_prose = False
        self._skipped = self._chromosomes()
        for sentence in sentences(phrases, lexicon):
            self._sentence(sentence)

    def _sentence(self, sentence: list[Phrase]) -> None:
        tokens = [token for phrase in sentence for token in phrase.tokens]
        figures = [token for token in tokens if token.figures]
        if figures and is_a_record(self._text, sentence):
            self.figure_count += len(figures)
            text, reason = (
                self._text[tokens[0].start : tokens[-1].end],
                "It is a record or a table.",
            )
            self.unread += (Unread(token.start, text[:_LONGEST], reason) for token in figures)
            return
        if tokens and (stated := _HEADING_UNIT.match(self._text, tokens[0].start)):
            self._unit = stated[1].replace("μ", "µ")
        start, self._last_size = len(self.statements), None
        self._opening = list(takewhile(lambda token: not token.figures, sentence[0].tokens))
        self._is_prose = any(token.word in _VERBS for token in tokens)
        for phrase, following in zip_longest(sentence, sentence[1:]):
            self._phrase(phrase, following)
        for statement in self.statements[start:]:
            statement.is_prose = self._is_prose

    def _chromosomes(self) -> list[range]:
        spans = []
        for found in _CHROMOSOMES.finditer(self._text):
            figures = read_figures(re.sub(r",? (?:or|and) |, ?", " or ", found[1]), "", ".")
            spans.append(range(*found.span()))
            if figures.dimensions:
                part, parsed = Part("chromosomes", ("2n",)), figures.dimensions[0]
                self.statements.append(Statement(part, "count", *found.span(), found[0], parsed))
            else:
                self.unread.append(Unread(found.start(), found[0], figures.fault))
        self.figure_count += len(spans)
        return spans

    def _phrase(self, phrase: Phrase, following: Phrase | None) -> None:
        if phrase.tokens and any(phrase.tokens[0].start in span for span in self._skipped):
            return
        start = self._subjects.follow(phrase, following)
        if not phrase.tokens:
            return
        if self._subjects.found and phrase.tokens[0].word != "of":
            self._last_size = None
        tokens = self._with_number_words(phrase.tokens, start)
        places = [at for at in range(start, len(tokens)) if tokens[at].figures]
        edges = [start - 1, *places, len(tokens)]
        for index, at in enumerate(places):
            before, after = tokens[edges[index] + 1 : at], tokens[at + 1 : edges[index + 2]]
            self._figures(tokens, at, before, after, following)
        rest = self._stater.read(tokens, start, phrase.opener) if self._is_english else None
        self._before = tokens[start:]
        for at, aside in phrase.asides:
            self._aside(aside, phrase.tokens[at - 1].word if at else "")
        if rest:  # "underside brown and legs yellow"
            self._phrase(Phrase(",", list(rest), closer=phrase.closer), following)

    def _with_number_words(self, tokens: Sequence[Token], start: int) -> list[Token]:
        """Only "stamens five" and "with five teeth" are counts, and not "on one side"."""
        result = list(tokens)
        for at in range(start, len(tokens)) if self._is_english else ():
            word = tokens[at].word
            is_had = at and tokens[at - 1].word == "with" and word != "one"
            if word in NUMBER_WORDS and (is_had or len(tokens) == start + 1):
                figures = read_figures(str(NUMBER_WORDS[word]), "", ".")
                result[at] = tokens[at]._replace(word="", figures=figures)
        return result

    def _figures(
        self,
        tokens: Sequence[Token],
        at: int,
        before: Sequence[Token],
        after: Sequence[Token],
        following: Phrase | None,
    ) -> None:
        token, figures, span = tokens[at], tokens[at].figures, (tokens[0].start, tokens[-1].end)
        assert figures is not None
        self.figure_count += 1
        reading = Reading(doubt=figures.fault)
        if figures.dimensions:
            reading = self._measurer.read(figures, before, after, token.end)
        subjects = self._subjects.current
        if reading.property == "count" and not (reading.part or reading.circumstance or after):
            is_a_size = self._unit and "=" in (one.text for one in before)
            is_single = self._is_english and doubts.is_no_count(figures, subjects, self._lexicon)
            if is_a_size or is_single:
                reading = Reading("size") if self._unit else Reading(doubt="It has no unit.")
        elif reading.property == "count" and not (reading.part or before) and self._subjects.found:
            reading.doubt = doubts.of_an_index(after, subjects, self._lexicon)
        doubt = reading.doubt or doubts.of_its_setting(before, after, reading, self._is_prose)
        if is_bare(figures):
            doubt = doubt or doubts.of_a_series(self._text, token, after)
            doubt = doubt or doubts.of_a_bare_number(tokens, reading, subjects, following)
        parts = [] if doubt else self._measured_parts(reading, figures, before)
        if not parts:
            reason = doubt or "It is not known which part this is."
            self.unread.append(Unread(token.start, self._text[slice(*span)], reason))
        is_hedged = any(is_uncommon(one.word) for one in before)
        for part in parts:
            for index, property in enumerate(self._properties(reading, figures, part, tokens)):
                parsed = self._with_unit(figures.dimensions[index], property)
                statement = Statement(
                    part, property, *span, token.text, parsed, measure=reading.measure
                )
                statement.circumstance = reading.circumstance or part.epithet
                statement.is_hedged = is_hedged
                statement.is_second = index == 1
                self.statements.append(statement)
                part.sizes.update([property] * (property != "count"))
            if reading.property != "count":
                self._last_size = self.statements[-1]
                self._subjects.chain += [part] * (part not in self._subjects.chain)

    def _with_unit(self, parsed: Parsed, property: str) -> Parsed:
        return parsed if parsed.unit or property in _NO_SIZES else parsed._replace(unit=self._unit)

    def _measured_parts(
        self, reading: Reading, figures: Figures, before: Sequence[Token]
    ) -> list[Part]:
        subjects, last, property = self._subjects, self._last_size, figures.properties[0]
        if part := reading.part:
            subjects.place(part)
            if reading.is_of_subject and subjects.current and not part.owner:
                is_count = reading.property == "count"
                part.owner = subjects.current[-1] if is_count else None
                part.context = part.owner or part.context or subjects.current[-1]
            return [part]
        if reading.property == "count":
            return [part for part in subjects.current if part.noun not in ("plant", "plants")]
        if not subjects.found and all(self._lexicon.kind(t.word) == "adverb" for t in before):
            is_next = last and last is self.statements[-1] and last.part not in subjects.current
            if last and is_next and property not in ("", *last.part.sizes):
                return [last.part]  # "with a beak 2 mm long, 1 mm wide"
            # What has had its size has no other after "ending in short spines".
            is_done = subjects.current and subjects.current[0].sizes
            if (
                is_done
                and (had := self._measurer.brought_in(self._before))
                and had.noun == self._before[-1].word
            ):
                return [subjects.place(had)]
        is_adrift = (
            self._is_prose
            and not subjects.found
            and any(t.word in _VERBS - {"is", "are"} for t in before)
        )
        is_unnamed = not (property or figures.dimensions[0].unit) and reading.property == "size"
        is_late = is_unnamed and any(one.figures for one in self.statements)
        if is_adrift or (not subjects.current and (is_late or self._is_of_another())):
            return []
        return subjects.for_a_size(property or "length")

    def _is_of_another(self) -> bool:
        """Whether a size with no subject may be that of something else than the whole."""
        kinds = (self._lexicon.kind(t.word) for t in self._opening if t.word not in TOPICS)
        first = next((kind for kind in kinds if kind in ("noun", "unknown", "property")), "")
        return first != "property" and (bool(first) or self._is_prose)

    def _properties(
        self, reading: Reading, figures: Figures, part: Part, tokens: Sequence[Token]
    ) -> list[str]:
        named, last = figures.properties, self._last_size
        if len(named) > 1:
            return [own or usual for own, usual in zip(named, _SIDES, strict=False)]
        if named[0] and reading.property in ("", "size", *_SIDES):
            return [named[0]]
        if reading.property not in ("", "size") or not last:
            return [reading.property or "size"]
        # "length of body 4 mm, of wing 3 mm"; "8 mm long in flower, to 14 mm in fruit"
        is_in_series = tokens[0].word == "of" or (part.number and last.part.noun == part.noun)
        is_later = last.part is part and reading.circumstance and last.circumstance
        return [last.property if is_in_series or is_later else "size"]

    def _aside(self, phrases: list[Phrase], word_before: str) -> None:
        """A bracket is read like the rest, and leaves the subject as it was."""
        subjects = self._subjects
        saved = subjects.current, list(subjects.chain), self._last_size, self._before
        for phrase in (phrase for phrase in phrases if phrase.tokens):
            tokens, first = phrase.tokens, phrase.tokens[0].word
            has_figures, lone = any(token.figures for token in tokens), tokens[0].figures
            if lone and lone.properties == ("",) and not is_bare(lone) and word_before in _SIZE_OF:
                named = lone._replace(properties=(_SIZE_OF[word_before],))  # "short (2-3 mm)"
                tokens = phrase.tokens = [tokens[0]._replace(figures=named), *tokens[1:]]
            if self._is_same_size(tokens) or (len(tokens) == 2 and tokens[1].text.isdecimal()):
                continue  # the second is a name, as in "(tergite 1)"
            if has_figures and not any(map(self._says_what, tokens)):
                text = self._text[tokens[0].start : tokens[-1].end]
                self.figure_count += 1
                self.unread.append(
                    Unread(tokens[0].start, text, "The bracket does not say what it measures.")
                )
            elif has_figures or first in SHARES or first in ("or", "to"):
                self._before = ()
                self._phrase(replace(phrase, opener=","), None)
        subjects.current, subjects.chain, self._last_size, self._before = saved

    def _says_what(self, token: Token) -> bool:
        if token.figures:
            return any(token.figures.properties)
        is_an_acronym = len(token.text) == 2 and token.text.isupper() and token.text[1] in "LW"
        return is_an_acronym or token.word in PROPERTIES or self._lexicon.kind(token.word) == "noun"

    def _is_same_size(self, tokens: Sequence[Token]) -> bool:
        """Takes "(3-5 when dry)" after a size."""
        last, figures = self._last_size, tokens[0].figures
        is_circumstance = len(tokens) > 2 and tokens[1].word in ("when", "in", "at")
        if not (last and last.figures and figures and is_circumstance) or last.is_second:
            return False
        if "type" in tokens[-1].word or figures.properties != ("",):
            return False
        parsed = figures.dimensions[0]._replace(
            unit=figures.dimensions[0].unit or last.figures.unit
        )
        again = replace(last, text=tokens[0].text, figures=parsed, end=tokens[-1].end + 1)
        again.circumstance = " ".join(token.text for token in tokens[1:])
        self.figure_count += 1
        self.statements.append(again)
        return True
