"""Giving the figures in a phrase to the parts that they are said of."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise, takewhile

from . import doubts
from .counting import GROUPS, UNCOUNTED
from .doubts import is_bare
from .figures import Figures
from .lexicon import Lexicon
from .lists import NO_SIZES, Lists
from .measuring import Measurer
from .nouns import NounFinder, is_numeral
from .readings import Around, Reading, circumstance
from .statements import Part, Statement, Unread
from .stating import is_uncommon
from .subjects import Subjects
from .tokens import Phrase, Token
from .words import BRINGS_IN, PROPERTIES, TOPICS, VERBS

_SIZE_OF = {"long": "length", "short": "length", "tall": "height", "thick": "thickness"}
_SIZE_OF |= dict.fromkeys(("wide", "broad", "narrow"), "width")
_MANY = ("numerous", "many", "several", "few")
_SIDES = ("length", "width", "thickness")
_BARE_SIZE = re.compile(
    r"(?:[a-z][^\Wse]|\)) (?:[1-9]\d+(?:[–-]\d+)?|\d+ ?\(\d+[–-]\d+\))[,;]|[a-z] \(\d+–\d\d+\)"
)
"""As in "femur 12 (11–13),"."""
_SEX_AFTER = re.compile(
    r"(?: ?[(\[] ?(?:in )?| in (?:the )?)([^\W\d]+|[♂♀]+)(?: ?[)\],;.]| and| or)"
)


class Sizer:
    def __init__(
        self,
        text: str,
        lexicon: Lexicon,
        nouns: NounFinder,
        subjects: Subjects,
        unit: str,
        statements: list[Statement],
        unread: list[Unread],
    ) -> None:
        self._text, self._lexicon, self._nouns, self._subjects = text, lexicon, nouns, subjects
        self._statements, self._unread = statements, unread
        self._measurer, self._lists = Measurer(lexicon, nouns, subjects.is_animal), Lists(unit)
        self._has_bare_sizes = subjects.is_animal and len(_BARE_SIZE.findall(text)) > 3
        self._last: Statement | None = None
        """The last size of the subject in hand."""
        self._before: Sequence[Token] = ()
        """What the phrase before said of its subject."""
        self._opening: list[Token] = []
        self._first = 0
        """How many statements came before this sentence."""
        self._is_prose = False

    def begin(self, sentence: list[Phrase]) -> None:
        tokens = [token for phrase in sentence for token in phrase.tokens]
        inner = [t for p in sentence for _, aside in p.asides for one in aside for t in one.tokens]
        start = min((token.start for token in tokens + inner), default=1)
        end = max((token.end for token in tokens + inner), default=0)
        self._lists.begin(
            self._text[max(0, start - 1) : end + 30 * (not tokens[2:])],
            any(t.figures for t in tokens),
        )
        self._first, self._last = len(self._statements), None
        self._opening = list(takewhile(lambda token: not token.figures, sentence[0].tokens))
        self._is_prose = any(token.word in VERBS for token in tokens)

    def end(self) -> None:
        said = self._statements[self._first :]
        self._lists.give_units(said)
        for statement in said:
            statement.is_prose = self._is_prose

    @contextmanager
    def aside(self) -> Iterator[None]:
        saved = self._last, self._before, self._lists.property
        self._before = ()
        yield
        self._last, self._before, self._lists.property = saved

    def read(
        self, phrase: Phrase, tokens: Sequence[Token], start: int, following: Phrase | None
    ) -> None:
        if self._subjects.found and tokens[0].word != "of" and not is_numeral(tokens[0]):
            self._last = None
        places = [at for at in range(start, len(tokens)) if tokens[at].figures]
        if not places and phrase.closer in ":,":
            self._head_of_a_list(tokens, start)
        for at, end in pairwise([*places, len(tokens)]):
            around = Around(tokens[start:at], tokens[at], tokens[at + 1 : end], tokens[end:])
            reading = self._reading(around)
            doubt = reading.doubt or doubts.of_its_setting(around, reading, self._is_prose)
            if is_bare(tokens[at].figures):
                doubt = doubt or doubts.of_a_series(self._text, around)
                doubt = doubt or doubts.of_a_bare_number(tokens, reading, self._subjects, following)
            span = tokens[0].start, tokens[-1].end
            self._give(around, replace(reading, doubt=doubt), span, tokens[0].word == "of")
            # The part that was counted may be measured next: "with 2 bracts 3 mm long".
            start = start if reading.property == "count" else at + 1
        self._before = tokens[start:]

    def _head_of_a_list(self, tokens: Sequence[Token], start: int) -> None:
        """ "Eye diameters:", "length of legs:"."""
        words = [token.word for token in tokens]
        is_a_name = all(
            word in ("of", "the", "in", "and") or self._lexicon.kind(word) != "function"
            for word in words
        )
        is_a_name = is_a_name or (words[0] in PROPERTIES and "than" not in words)
        if is_a_name and (named := self._measurer.named(tokens[start:], (), True)):
            if named.is_named and named.property != "size":
                is_relative = not {"relative", "proportions", "ratios"}.isdisjoint(words)
                self._lists.property = "ratio" if is_relative else named.property
            if named.part and tokens[-1].word not in PROPERTIES:
                self._subjects.take(named.part)
            elif named.is_named and self._subjects.is_stale and not named.part:
                self._subjects.forget()

    def _reading(self, around: Around) -> Reading:
        figures, subjects, listed = around.token.figures, self._subjects, self._lists.property
        assert figures is not None
        if not figures.dimensions:
            return Reading(doubt=figures.fault)
        before = [token for token in around.before if not self._is_a_specimen(token)]
        reading = self._measurer.read(
            around._replace(before=before) if self._is_of_a_specimen(around) else around
        )
        is_uncounted = reading.doubt == UNCOUNTED or (
            reading.property == "count" and not reading.part
        )
        if is_uncounted and (counted := self._counted_before(around)):
            reading = Reading("count", counted, measure=reading.measure)
            reading.circumstance = circumstance(around.after)
        elif reading.property == "count" and not (
            reading.part or reading.measure or reading.is_named
        ):
            reading = self._count_or_size(around, reading)
        if reading.property in ("", "size") and not any(figures.properties):
            reading.property = listed or reading.property
        elif reading.is_named and reading.part and reading.property in _SIDES:
            self._lists.property = reading.property  # "Width of head 2 mm, pronotum 3 mm"
        if reading.part or (subjects.found and not reading.is_named):
            reading.is_whole = False
        return reading

    def _counted_before(self, around: Around) -> Part | None:
        """The part that a number with no noun counts more of."""
        if not self._measurer.counter.is_elliptical(around):
            return None
        said = reversed(self._statements[self._first :])
        counted = next((one.part for one in said if one.figures and one.property == "count"), None)
        is_new = self._subjects.found and not around.before
        return (
            replace(counted, sizes=set())
            if counted and not is_new and counted.noun not in (*GROUPS, "types")
            else None
        )

    def _is_a_specimen(self, token: Token) -> bool:
        word = token.word
        return (
            word in self._lexicon.glossary.kinds or word.endswith(("type", "types")) or word == "in"
        )

    def _is_of_a_specimen(self, around: Around) -> bool:
        """ "female 4 mm", after "Length: male 3 mm"."""
        words = [token for token in around.before if token.word not in ("and", "the", "adult")]
        return bool(words) and all(map(self._is_a_specimen, words)) and words[-1].word != "in"

    def _count_or_size(self, around: Around, count: Reading) -> Reading:
        """For a whole number that follows its subject with no unit."""
        subjects, lists, after = self._subjects, self._lists, around.after
        if lists.property:
            is_plain = not after or after[0].word == "and"
            return Reading(lists.property) if is_plain else Reading(doubt=UNCOUNTED)
        if not (subjects.current and self._nouns.is_english):
            return count
        part, figures = subjects.current[0], around.token.figures
        assert figures is not None
        least = min(x for x in figures.dimensions[0].figures if x is not None)
        is_one = part.number or not self._lexicon.may_be_plural(part.noun)
        if not subjects.is_animal:
            is_an_index = (
                after and subjects.found and self._lexicon.kind(after[0].word) == "adjective"
            )
            if is_one and least > 1 and (is_an_index or not after):
                return Reading(doubt="It may number the part, or be a size with no unit.")
            return count
        has_a_unit = lists.unit and (
            lists.are_measurements or any(t.text == "=" for t in around.before)
        )
        is_a_seta = self._has_bare_sizes and part.noun.endswith("etae")
        if has_a_unit or self._has_bare_sizes:
            if (is_one or is_a_seta or (has_a_unit and least > 12)) and (not after or part.number):
                return Reading("size", circumstance=count.circumstance)
            if not after and least > 12:
                return Reading(doubt="It may be a count, or a size with no unit.")
        is_each = after and after[0].word in ("per", "each")
        if is_one and not is_each:
            return Reading(doubt="It has no unit.")
        return count if subjects.found or is_each or not after else Reading(doubt=UNCOUNTED)

    def _give(
        self, around: Around, reading: Reading, span: tuple[int, int], is_in_series: bool = False
    ) -> None:
        token, figures = around.token, around.token.figures
        assert figures is not None
        parts = [] if reading.doubt else self._parts(reading, figures, around)
        if not parts:
            reason = reading.doubt or "It is not known which part this is."
            self._unread.append(Unread(token.start, self._text[slice(*span)], reason))
        is_hedged = any(is_uncommon(one.word) for one in around.before)
        for part in parts:
            properties = self._properties(
                reading, figures, part, is_in_series or self._is_of_a_specimen(around)
            )
            sexed = self._of_its_sex(part, around)
            for index, (property, parsed) in enumerate(
                zip(properties, figures.dimensions, strict=False)
            ):
                statement = Statement(sexed, property, *span, token.text, parsed)
                statement.measure, statement.is_hedged = reading.measure, is_hedged
                statement.circumstance = reading.circumstance or part.epithet
                statement.is_second = index == 1
                self._statements.append(statement)
                part.sizes.update(
                    [property] * (property not in NO_SIZES and " than " not in token.text)
                )
            if reading.property != "count":
                self._last = replace(self._statements[-1], part=part)
                self._subjects.chain += [part] * (part not in self._subjects.chain)

    def _of_its_sex(self, part: Part, around: Around) -> Part:
        """ "♂ 22 mm", "22 mm (♂)", "22 mm in males"."""
        kinds, after = self._lexicon.glossary.kinds, _SEX_AFTER.match(self._text, around.token.end)
        words = [token.word for token in around.before] if self._is_of_a_specimen(around) else []
        named = tuple(kinds[word] for word in (*words, after and after[1]) if word in kinds)
        return replace(part, kinds=named) if named else part

    def _parts(self, reading: Reading, figures: Figures, around: Around) -> list[Part]:
        subjects, last, before = self._subjects, self._last, around.before
        property = figures.properties[0] or reading.property
        if part := reading.part:
            subjects.place(part)
            if reading.is_of_subject and subjects.current and not part.owner:
                part.owner = subjects.current[-1] if reading.property == "count" else None
                part.context = part.owner or part.context or subjects.current[-1]
            return [part]
        if reading.property == "count":
            return [part for part in subjects.current if part.noun not in ("plant", "plants")]
        if reading.is_whole:
            return subjects.for_a_total()
        is_plain = all(self._lexicon.kind(t.word) == "adverb" or t.word == "and" for t in before)
        if last and not subjects.found and last.part not in subjects.current:
            # "with a beak 2 mm long, 1 mm wide"; "length of beak 2 mm, width 1 mm"
            is_next = last.start == self._statements[-1].start or reading.is_named
            is_new = property not in ("", "size", *last.part.sizes)
            if (is_next and is_new and (is_plain or reading.is_named)) or self._is_of_a_specimen(
                around
            ):
                return [last.part]
        first = subjects.current[0] if subjects.current else None
        is_counted = subjects.is_animal and any(token.figures for token in self._before)
        is_done = first and (first.sizes or is_counted or subjects.is_minor(first))
        if not subjects.found and is_plain and is_done:
            # What has had its size has no other after "ending in short spines".
            had = self._nouns.last_of(self._before)
            if had and had.noun == self._before[-1].word and had.noun not in GROUPS:
                return [subjects.place(had)]
        if reading.is_named and subjects.is_stale and not (last or self._has_its_length()):
            subjects.forget()  # the "Length 12 mm" that ends a description
        if not subjects.found and self._is_adrift(reading, figures, before):
            return []
        parts = subjects.for_a_size(property or "length")
        is_told_apart = reading.circumstance or reading.measure or not is_plain or subjects.found
        is_again = parts and property in parts[0].sizes and not is_told_apart
        return [] if is_again and not any(is_uncommon(t.word) for t in before) else parts

    def _has_its_length(self) -> bool:
        whole = self._subjects.whole()
        parts = (one.part for one in self._statements if one.property == "length")
        return any((part.noun, part.kinds) == (whole.noun, whole.kinds) for part in parts)

    def _is_adrift(self, reading: Reading, figures: Figures, before: Sequence[Token]) -> bool:
        """Whether a size whose phrase names no part may be of something that was missed."""
        if any(t.word in VERBS - {"is", "are"} for t in before):
            return True
        if self._subjects.current:
            return reading.is_named and self._subjects.is_stale and not self._last
        if figures.properties == ("height",) and not self._subjects.is_animal:
            return False
        is_unnamed = is_bare(figures) and not (reading.is_named or self._lists.property)
        if is_unnamed and reading.property == "size" and any(s.figures for s in self._statements):
            return True
        kinds = (self._lexicon.kind(t.word) for t in self._opening if t.word not in TOPICS)
        first = next((kind for kind in kinds if kind in ("noun", "unknown", "property")), "")
        return first != "property" and (bool(first) or self._is_prose)

    def _properties(
        self, reading: Reading, figures: Figures, part: Part, is_in_series: bool
    ) -> list[str]:
        named, last = figures.properties, self._last
        if len(named) > 1:
            return [own or usual for own, usual in zip(named, _SIDES, strict=False)]
        if named[0] and reading.property in ("", "size", *_SIDES):
            return [named[0]]
        if reading.property not in ("", "size") or not last:
            return [reading.property or "size"]
        # "length of body 4 mm, of wing 3 mm"; "8 mm long in flower, to 14 mm in fruit"
        is_in_series = is_in_series or bool(part.number and last.part.noun == part.noun)
        is_later = last.part is part and reading.circumstance and last.circumstance
        return [last.property if is_in_series or is_later else "size"]

    def takes_bracket(self, tokens: Sequence[Token], before: Sequence[Token]) -> bool:
        """Deals with a phrase in brackets, unless it names what it measures."""
        span = tokens[0].start, tokens[-1].end
        if self._is_same_size(tokens) or (len(tokens) == 2 and tokens[1].text.isdecimal()):
            return True  # the second is a name, as in "(tergite 1)"
        first, *rest = tokens[tokens[0].word == "each" :]
        reading = Reading(doubt="The bracket does not say what it measures.")
        figures = first.figures if before and not before[-1].figures else None
        if figures and figures.dimensions and (not rest or any(figures.properties)):
            reading = self._of_a_bracket(Around((), first, rest, ()), before) or reading
        if reading.doubt and any(map(self._says_what, tokens)):
            return False
        token = first if first.figures else next(one for one in tokens if one.figures)
        self._give(Around((), token, (), ()), reading, span)
        return True

    def _of_a_bracket(self, around: Around, before: Sequence[Token]) -> Reading | None:
        """ "short (2–3 mm)", "with spines (5 µm)", "width (3 mm)", "numerous (20–30)"."""
        reading, words = self._measurer.read(around), [token.word for token in before]
        figures, subjects = around.token.figures, self._subjects
        assert figures is not None
        if words[-1] in _MANY:
            return reading if reading.property == "count" else None
        if not {"than", "as"}.isdisjoint(words[-4:]) and words[-1] not in ("wide", "long"):
            return None
        named = self._measurer.named(before[-6:], (), True)
        if named and named.is_named and named.property != "size":
            return named
        if is_bare(figures) and len(figures.dimensions) == 1:
            if not (self._has_bare_sizes or self._lists.unit) or reading.doubt:
                return None
            reading = Reading("size")
        if self._lexicon.kind(words[-1]) == "noun" and not named:
            part = self._nouns.last_of(before)
            if not (part or (subjects.found and subjects.found.end == len(before))):
                return None
            is_subject = part and any(part.noun == one.noun for one in subjects.current)
            reading.part, reading.is_of_subject = None if is_subject else part, True
        elif not subjects.found and self._lexicon.noun_for(words[-1]):
            return None  # "rostral (2 mm)" is some part that has no noun
        elif any(word in BRINGS_IN for word in words):
            reading.part, reading.is_of_subject = self._nouns.last_of(before), True
            if not reading.part:
                return None
        if not any(figures.properties) and "than" not in words[-2:]:
            reading.property = _SIZE_OF.get(words[-1], reading.property)
        return reading

    def _says_what(self, token: Token) -> bool:
        if token.figures:
            return any(token.figures.properties)
        is_an_acronym = len(token.text) > 1 and token.text.isupper() and token.text[-1] in "LW"
        return (
            is_an_acronym
            or token.word in PROPERTIES
            or (self._lexicon.kind(token.word) == "noun" and token.word not in TOPICS)
        )

    def _is_same_size(self, tokens: Sequence[Token]) -> bool:
        """Takes "(3-5 when dry)" after a size."""
        last, figures = self._last, tokens[0].figures
        is_circumstance = len(tokens) > 2 and tokens[1].word in ("when", "in", "at")
        if not (last and last.figures and figures and is_circumstance) or last.is_second:
            return False
        if "type" in tokens[-1].word or figures.properties != ("",):
            return False
        parsed = figures.dimensions[0]
        parsed = parsed._replace(unit=parsed.unit or last.figures.unit)
        again = replace(last, text=tokens[0].text, figures=parsed, end=tokens[-1].end + 1)
        again.circumstance = " ".join(token.text for token in tokens[1:])
        self._statements.append(again)
        return True
