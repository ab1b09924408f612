"""The reasons for leaving out a figure that could be read."""

import re

from .figures import Figures
from .progress import Progress
from .readings import Around, Reading
from .tokens import Phrase
from .words import PLACES

_LISTED = "It is in a list, and it is not known what each figure is of."
_LAST_OF_SEVERAL = re.compile(r"(?:with|[\d)],) [\d–-]+(?: \([\d, ]+\))?(?:,|,? and) $")
"""As in "legs with 20, 20 and 22 setae"."""
_TALLEST = 120
"""Of any organism, in metres."""
_FURTHEST_ORDINAL = 12


def is_bare(figures: Figures | None) -> bool:
    return bool(figures and figures.properties == ("",) and not figures.dimensions[0].unit)


def of(
    around: Around, reading: Reading, phrase: Phrase, following: Phrase | None, progress: Progress
) -> str:
    """Empty if there is none."""
    doubt = of_its_size(around, reading, progress) or _of_its_setting(around, reading, progress)
    if doubt or not is_bare(around.figures):
        return doubt
    if _is_listed(around, progress.text) or _begins_a_list(phrase, following):
        return _LISTED
    return _of_a_bare_number(around, reading, phrase, progress)


def of_its_size(around: Around, reading: Reading, progress: Progress) -> str:
    parsed = around.figures.dimensions[0]
    is_small = re.fullmatch(r"1?\d(?:\D+1?\d\)?)? long", around.token.text) and not parsed.unit
    if is_small and "." not in around.token.text and not progress.habits.has_bare_sizes:
        return "It may number the part."  # "segments 6 to 8 long"
    if parsed.unit == "m" and around.least > _TALLEST:
        return "It may be an altitude."
    if reading.property == "angle" and all((x or 0) < _FURTHEST_ORDINAL for x in parsed.figures):
        return "It may be an ordinal number."  # "3° segment"
    return ""


def _of_its_setting(around: Around, reading: Reading, progress: Progress) -> str:
    """ "at 15 mm diameter", "in 5% KOH", "not shorter than 3 mm"."""
    before, _, after, ahead = around
    words = [token.word for token in before if token.word not in ("about", "ca")]
    is_respective = any(token.word == "respectively" for token in (*before, *after, *ahead))
    if is_respective or words[-1:] in (["than"], ["never"]):
        return "It is one side of a comparison."
    if reading.property == "ratio":
        is_a_medium = any(token.text[1:] != token.word[1:] for token in after[:1])
        is_condition = ("in" in words and is_a_medium) or words[-1:] in (["at"], ["in"])
    else:
        is_loose = progress.sentence.is_prose and not (reading.part or reading.is_named)
        is_governed = not (PLACES - {"of", "between", "from"}).isdisjoint(words)
        is_condition = words[-1:] == ["at"] or (is_loose and is_governed)
    if is_condition and reading.property not in ("distance", "angle"):
        return "It says when or where something holds."
    return ""


def _is_listed(around: Around, text: str) -> bool:
    """ "0.7/ 0.4/ 0.6", "2.0:8.0", or the last of "segments 3, 6, 8"."""
    token = around.token
    if any(one.word[-1:].isalpha() for one in around.after[:1]):
        return bool(_LAST_OF_SEVERAL.search(text, max(0, token.start - 30), token.start))
    before, after = text[max(0, token.start - 6) : token.start], text[token.end : token.end + 4]
    is_named = not around.before or around.before[-1].is_number  # "tibia 2: 6.9"
    is_in_proportion = not is_named and re.search(r"\d ?: ?$", before)
    is_after_one = re.search(r"[\d)] ?[/+] ?$|\d, $", before)
    return bool(is_in_proportion or is_after_one or re.match(r" ?[/:+] ?\d", after))


def _begins_a_list(phrase: Phrase, following: Phrase | None) -> bool:
    if not following or following.opener not in ",;" or following.asides:
        return False
    is_a_figure = len(following.tokens) == 1 and is_bare(following.tokens[0].figures)
    return is_a_figure and bool(phrase.tokens[-1].figures)


def _of_a_bare_number(around: Around, reading: Reading, phrase: Phrase, progress: Progress) -> str:
    token, subjects = around.token, progress.subjects
    if re.fullmatch(r"(?:1[789]|20)\d\d", token.text) and progress.text.endswith(
        ", ", 0, token.start
    ):
        return "It may be a year."
    is_formula = any(one.word == "formula" or one.text in "><" for one in phrase.tokens)
    is_told = len(phrase.tokens) > 1
    if not is_told and (first := next(iter(subjects.current), None)):
        # "Stamens free, 5" has a count, and "body fusiform, 183 (169–200)" a size.
        is_counted = first.noun.endswith(("s", "ae")) and not (first.sizes and subjects.is_animal)
        is_told = (
            is_counted if reading.property == "count" else "(" in token.text and not first.sizes
        )
    return "" if is_told and not is_formula else "Nothing says what it counts or measures."
