"""Which part a figure is of."""

from .counting import GROUPS
from .doubts import is_bare
from .progress import Progress
from .readings import Around, Reading
from .statements import Part
from .stating import is_uncommon
from .words import TOPICS, VERBS


def parts_of(around: Around, reading: Reading, progress: Progress) -> list[Part]:
    """None if that is not known."""
    subjects = progress.subjects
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
    property = around.figures.properties[0] or reading.property
    if subjects.found:
        return subjects.for_a_size(property or "length")
    if part := _measured_before(around, reading, progress) or _just_named(around, progress):
        return [part]
    if reading.is_named and subjects.is_stale and not _has_a_length(progress):
        subjects.forget()  # the "Length 12 mm" that ends a description
    if _is_adrift(around, reading, progress):
        return []
    parts = subjects.for_a_size(property or "length")
    is_hedged = any(is_uncommon(token.word) for token in around.before)
    is_who = subjects.sexes.is_only_who(around.before)
    is_who = is_who or bool(subjects.sexes.of_a_figure(progress.text, around.before, around.token))
    is_told_apart = reading.circumstance or reading.measure or is_hedged or is_who
    # A part has one length. A second is of something else, which was missed.
    had = {"length" if one == "size" else one for part in parts for one in part.sizes}
    return [] if property in had and not is_told_apart else parts


def _is_plain(around: Around, progress: Progress) -> bool:
    return all(t.word == "and" or progress.lexicon.kind(t.word) == "adverb" for t in around.before)


def _measured_before(around: Around, reading: Reading, progress: Progress) -> Part | None:
    """ "with a beak 2 mm long, 1 mm wide"; "length of beak 2 mm, width 1 mm"."""
    last, subjects = progress.sentence.last_size, progress.subjects
    if not last or last.part in subjects.current:
        return None
    is_next = _is_plain(around, progress) and last.start == progress.statements[-1].start
    property = around.figures.properties[0] or reading.property
    is_another_side = property not in ("", "size", *last.part.sizes)
    goes_on = is_another_side and (is_next or reading.is_named)
    return last.part if goes_on or subjects.sexes.is_only_who(around.before) else None


def _just_named(around: Around, progress: Progress) -> Part | None:
    """The spines of "..., ending in short spines, 2 mm long", if the subject needs no size."""
    subjects, said = progress.subjects, progress.sentence.said_before
    if not (subjects.current and _is_plain(around, progress)):
        return None
    part, subject = progress.nouns.last_of(said), subjects.current[0]
    if not part or part.noun != said[-1].word or part.noun in GROUPS:
        return None
    is_counted = subjects.is_animal and any(token.figures for token in said)
    are_setae = is_counted and progress.lexicon.rank(part.noun) == "ornaments"
    return (
        subjects.place(part) if are_setae or subject.sizes or subjects.is_minor(subject) else None
    )


def _has_a_length(progress: Progress) -> bool:
    whole = progress.subjects.whole()
    parts = (one.part for one in progress.statements if one.property == "length")
    is_measured = any((part.noun, part.kinds) == (whole.noun, whole.kinds) for part in parts)
    return is_measured or progress.sentence.last_size is not None


def _is_adrift(around: Around, reading: Reading, progress: Progress) -> bool:
    """Whether a size whose phrase names no part may be of something that was missed."""
    subjects, sentence = progress.subjects, progress.sentence
    if any(token.word in VERBS - {"is", "are", "measures", "averages"} for token in around.before):
        return True
    if subjects.current:
        return reading.is_named and subjects.is_stale and not sentence.last_size
    if around.figures.properties == ("height",) and not subjects.is_animal:
        return False
    is_unnamed = is_bare(around.figures) and not (reading.is_named or progress.lists.property)
    if (is_unnamed or not sentence.opening) and any(one.figures for one in progress.statements):
        return True
    kinds = (progress.lexicon.kind(t.word) for t in sentence.opening if t.word not in TOPICS)
    first = next((kind for kind in kinds if kind in ("noun", "unknown", "property")), "")
    return first != "property" and (bool(first) or sentence.is_prose)
