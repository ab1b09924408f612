"""Making statements of the figures in a phrase."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from . import doubts
from .attaching import parts_of
from .bare import settled
from .lists import NO_SIZES
from .nouns import is_numeral
from .progress import Progress
from .readings import Around, Reading
from .statements import Part, Statement, Unread
from .stating import is_uncommon
from .tokens import Phrase, Token
from .words import PROPERTIES

_SIDES = ("length", "width", "thickness")


def read_sizes(phrase: Phrase, start: int, following: Phrase | None, progress: Progress) -> None:
    """`start` is where what is said of its subject begins."""
    tokens, sentence = phrase.tokens, progress.sentence
    if progress.subjects.found and tokens[0].word != "of" and not is_numeral(tokens[0]):
        sentence.last_size = None
    places = [at for at in range(start, len(tokens)) if tokens[at].figures]
    if not places and phrase.closer in ":," and any(token.word in PROPERTIES for token in tokens):
        _head_of_a_list(tokens, start, progress)
    for at, end in pairwise([*places, len(tokens)]):
        around = Around(tokens[start:at], tokens[at], tokens[at + 1 : end], tokens[end:])
        reading = _reading(around, progress)
        reading.doubt = reading.doubt or doubts.of(around, reading, phrase, following, progress)
        give(around, reading, tokens, progress)
        # The part that was counted may be measured next: "with 2 bracts 3 mm long".
        start = start if reading.property == "count" else at + 1
    sentence.said_before = tokens[start:]


def _head_of_a_list(tokens: Sequence[Token], start: int, progress: Progress) -> None:
    """ "Eye diameters:", "length of legs:"."""
    words, subjects = [token.word for token in tokens], progress.subjects
    others = {word for word in words if progress.lexicon.kind(word) == "function"}
    is_a_name = others <= {"of", "the", "in", "and"} or words[0] in PROPERTIES
    named = progress.measurer.named(tokens[start:], (), True) if is_a_name else None
    if not (named and named.is_named) or "than" in words:
        return
    if named.property != "size":
        is_relative = not {"relative", "proportions", "ratios"}.isdisjoint(words)
        progress.lists.property = "ratio" if is_relative else named.property
    if named.part and words[-1] not in PROPERTIES:
        subjects.take(named.part)
    elif subjects.is_stale and not named.part:
        subjects.forget()


def _reading(around: Around, progress: Progress) -> Reading:
    if not around.figures.dimensions:
        return Reading(doubt=around.figures.fault)
    subjects, lists = progress.subjects, progress.lists
    own = around._replace(before=()) if subjects.sexes.is_only_who(around.before) else around
    reading = settled(around, progress.measurer.read(own), progress)
    if reading.property in ("", "size") and not any(around.figures.properties):
        reading.property = lists.property or reading.property
    elif reading.is_named and reading.part and reading.property in _SIDES:
        lists.property = reading.property  # "Width of head 2 mm, pronotum 3 mm"
    if subjects.found and not reading.is_named:
        reading.is_whole = False
    return reading


def give(around: Around, reading: Reading, phrase: Sequence[Token], progress: Progress) -> None:
    """To its part, or else to the list of what was not read."""
    token, subjects, span = around.token, progress.subjects, (phrase[0].start, phrase[-1].end)
    parts = [] if reading.doubt else parts_of(around, reading, progress)
    if not parts:
        reason = reading.doubt or "It is not known which part this is."
        progress.unread.append(Unread(token.start, progress.text[slice(*span)], reason))
    kinds = subjects.sexes.of_a_figure(progress.text, around.before, token)
    is_in_series = phrase[0].word == "of" or subjects.sexes.is_only_who(around.before)
    for part in parts:
        properties = _properties(around, reading, part, is_in_series, progress.sentence.last_size)
        own = replace(part, kinds=kinds) if kinds else part
        for index, (property, parsed) in enumerate(
            zip(properties, around.figures.dimensions, strict=False)
        ):
            statement = Statement(own, property, *span, token.text, parsed, measure=reading.measure)
            statement.circumstance = reading.circumstance or part.epithet
            statement.is_hedged = any(is_uncommon(one.word) for one in around.before)
            statement.is_second = index == 1
            progress.statements.append(statement)
            if property not in NO_SIZES and " than " not in token.text:
                part.sizes.add(property)
        if reading.property != "count":
            last = progress.statements[-1]
            progress.sentence.last_size = replace(last, part=part) if kinds else last
            subjects.chain += [part] * (part not in subjects.chain)


def _properties(
    around: Around, reading: Reading, part: Part, is_in_series: bool, last: Statement | None
) -> list[str]:
    named = around.figures.properties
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
