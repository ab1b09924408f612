"""A whole number with no unit and no noun after it: a count, or a size whose unit goes unsaid."""

from dataclasses import replace

from .counting import GROUPS, UNCOUNTED, is_elliptical
from .progress import Progress
from .readings import Around, Reading, circumstance
from .statements import Part

_MOST_COUNTED = 12
"""Among measurements, a larger number after a plural is seldom a count."""


def settled(around: Around, reading: Reading, progress: Progress) -> Reading:
    """`reading` is what its own words give."""
    is_of_subject = reading.property == "count" and not reading.part
    if (is_of_subject or reading.doubt == UNCOUNTED) and (
        part := _counted_before(around, progress)
    ):
        return Reading("count", part, False, reading.measure, circumstance(around.after))
    if not is_of_subject or reading.measure or reading.is_named:
        return reading
    if listed := progress.lists.property:
        is_alone = not around.after or around.after[0].word == "and"
        return Reading(listed) if is_alone else Reading(doubt=UNCOUNTED)
    if not (progress.subjects.current and progress.habits.is_english):
        return reading
    settle = _of_an_animal if progress.habits.is_animal else _of_a_plant
    return settle(around, progress.subjects.current[0], progress) or reading


def _counted_before(around: Around, progress: Progress) -> Part | None:
    """The part that a number with no noun counts more of."""
    if not is_elliptical(around) or (progress.subjects.found and not around.before):
        return None
    said = reversed(progress.statements[progress.sentence.first :])
    part = next((one.part for one in said if one.figures and one.property == "count"), None)
    return replace(part, sizes=set()) if part and part.noun not in (*GROUPS, "types") else None


def _is_one(part: Part, progress: Progress) -> bool:
    return bool(part.number) or not progress.lexicon.may_be_plural(part.noun)


def _of_a_plant(around: Around, part: Part, progress: Progress) -> Reading | None:
    """ "lobe 2 fimbriate" has no count."""
    kinds = [progress.lexicon.kind(token.word) for token in around.after[:1]]
    is_described = progress.subjects.found and kinds == ["adjective"]
    if _is_one(part, progress) and around.least > 1 and (is_described or not kinds):
        return Reading(doubt="It may number the part, or be a size with no unit.")
    return None


def _of_an_animal(around: Around, part: Part, progress: Progress) -> Reading | None:
    lists, after, is_one = progress.lists, around.after, _is_one(part, progress)
    is_equated = any(token.text == "=" for token in around.before)
    has_a_unit = lists.unit and (lists.are_measurements or is_equated)
    if has_a_unit or progress.habits.has_bare_sizes:
        is_many = around.least > _MOST_COUNTED
        is_a_seta = part.noun.endswith("etae") and (is_many or progress.habits.has_bare_sizes)
        if (is_one or is_a_seta) and (not after or part.number):
            return Reading("size", circumstance=circumstance(after))
        if is_many and not after:
            return Reading(doubt="It may be a count, or a size with no unit.")
    if after and after[0].word in ("per", "each"):
        return None
    if is_one:
        return Reading(doubt="It has no unit.")
    return Reading(doubt=UNCOUNTED) if after and not progress.subjects.found else None
