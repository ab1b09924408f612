"""Figures in brackets, which take their sense from the words before the bracket."""

from collections.abc import Sequence
from dataclasses import replace

from .doubts import is_bare, of_its_size
from .progress import Progress
from .readings import Around, Reading
from .sizing import give
from .tokens import Token
from .words import BRINGS_IN, PROPERTIES, TOPICS

_SIZE_OF = {"long": "length", "short": "length", "tall": "height", "thick": "thickness"}
_SIZE_OF |= dict.fromkeys(("wide", "wider", "broad", "broader", "narrow"), "width")
_MANY = ("numerous", "many", "several", "few")


def follow_into_bracket(before: Sequence[Token], progress: Progress) -> None:
    """In "with two slits (length 0.6, width 0.3)" the slits are the subject."""
    subjects, part = progress.subjects, progress.nouns.last_of(before)
    if part and part.noun == before[-1].word:
        own = [one for one in subjects.current if one.noun == part.noun]
        subjects.current = own or [subjects.place(part)]


def take_bracket(tokens: Sequence[Token], before: Sequence[Token], progress: Progress) -> bool:
    """False for one that names what it measures, and so can be read like any phrase."""
    is_a_name = len(tokens) == 2 and tokens[1].text.isdecimal()  # "(tergite 1)"
    if is_a_name or _take_same_size(tokens, progress):
        return True
    first, *rest = tokens[tokens[0].word == "each" :]
    figures, reading = first.figures if before and not before[-1].figures else None, None
    is_alone = not any(token.figures for token in rest)
    if figures and figures.dimensions and is_alone and (not rest or any(figures.properties)):
        around = Around((), first, rest, ())
        if reading := _reading(around, before, progress):
            reading.doubt = reading.doubt or of_its_size(around, reading, progress)
    if (not reading or reading.doubt) and any(_says_what(token, progress) for token in tokens):
        return False
    around = Around((), next(token for token in tokens if token.figures), (), ())
    unknown = Reading(doubt="The bracket does not say what it measures.")
    give(around, reading or unknown, tokens, progress)
    return True


def _reading(around: Around, before: Sequence[Token], progress: Progress) -> Reading | None:
    """ "short (2–3 mm)", "with spines (5 µm)", "width (3 mm)", "numerous (20–30)"."""
    reading, words = progress.measurer.read(around), [token.word for token in before]
    if words[-1] in _MANY:
        return reading if reading.property == "count" else None
    if not {"than", "as"}.isdisjoint(words[-4:]) and words[-1] not in ("wide", "long"):
        return None
    named = progress.measurer.named(before[-6:], (), True)
    if named and named.is_named and named.property != "size":
        return named
    if is_bare(around.figures):
        if reading.doubt or not (progress.habits.has_bare_sizes or progress.lists.unit):
            return None
        reading = Reading("size")
    if not any(around.figures.properties):
        reading.property = _SIZE_OF.get(words[-1], reading.property)
    return reading if named else _of_its_part(reading, before, progress)


def _of_its_part(reading: Reading, before: Sequence[Token], progress: Progress) -> Reading | None:
    subjects, last = progress.subjects, before[-1].word
    if subjects.found and subjects.found.end == len(before):
        return reading
    if not subjects.found and progress.lexicon.noun_for(last):
        return None  # "rostral (2 mm)" is of some part whose noun is left out
    if progress.lexicon.kind(last) != "noun" and BRINGS_IN.isdisjoint(t.word for t in before):
        return reading
    part = progress.nouns.last_of(before)
    if part and not any(part.noun == one.noun for one in subjects.current):
        return replace(reading, part=part, is_of_subject=True)
    return reading if part else None


def _says_what(token: Token, progress: Progress) -> bool:
    if token.figures:
        return any(token.figures.properties)
    is_an_acronym = len(token.text) > 1 and token.text.isupper() and token.text[-1] in "LW"
    is_a_part = progress.lexicon.kind(token.word) == "noun" and token.word not in TOPICS
    return is_an_acronym or is_a_part or token.word in PROPERTIES


def _take_same_size(tokens: Sequence[Token], progress: Progress) -> bool:
    """ "(3-5 when dry)" after a size."""
    last, figures = progress.sentence.last_size, tokens[0].figures
    is_circumstance = len(tokens) > 2 and tokens[1].word in ("when", "in", "at")
    if not (last and last.figures and figures and is_circumstance) or last.is_second:
        return False
    if "type" in tokens[-1].word or figures.properties != ("",):
        return False
    parsed = figures.dimensions[0]
    parsed = parsed._replace(unit=parsed.unit or last.figures.unit)
    again = replace(last, text=tokens[0].text, figures=parsed, end=tokens[-1].end + 1)
    again.circumstance = " ".join(token.text for token in tokens[1:])
    progress.statements.append(again)
    return True
