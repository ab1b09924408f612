"""The reasons for leaving out a figure that could be read."""

import re
from collections.abc import Sequence

from .figures import Figures
from .readings import Around, Reading
from .subjects import Subjects
from .tokens import Phrase, Token
from .words import PLACES

_LISTED = "It is in a list, and it is not known what each figure is of."


_TALLEST = 120
"""Of any organism, in metres."""


def is_bare(figures: Figures | None) -> bool:
    return bool(figures and figures.properties == ("",) and not figures.dimensions[0].unit)


def of_a_bare_number(
    tokens: Sequence[Token], reading: Reading, subjects: Subjects, following: Phrase | None
) -> str:
    goes_on = (
        following.tokens if following and following.opener in ",;" and not following.asides else []
    )
    if len(goes_on) == 1 and tokens[-1].figures and is_bare(goes_on[0].figures):
        return _LISTED
    # "Stamens free, 5" has a count. After "head convex" a bare number has not.
    first = subjects.current[0] if subjects.current else None
    is_plural = first and first.noun.endswith(("s", "ae"))
    is_plural = is_plural and not (first and first.sizes and subjects.is_animal)
    is_typical = "(" in tokens[0].text and first and not first.sizes  # "183 (169–200)"
    is_lone = len(tokens) == 1 and not (is_plural if reading.property == "count" else is_typical)
    is_formula = any(token.word == "formula" or token.text in "><" for token in tokens)
    return "Nothing says what it counts or measures." if is_lone or is_formula else ""


def of_a_series(text: str, around: Around) -> str:
    """ "0.7/ 0.4/ 0.6", "2.0:8.0", or the last of "segments 3, 6, 8"."""
    token = around.token
    before, after = text[max(0, token.start - 6) : token.start], text[token.end : token.end + 4]
    is_named = any(one.is_number for one in around.before[-1:]) or not around.before
    is_listed = re.match(r" ?[/:+] ?\d", after) or re.search(r"[\d)] ?[/+] ?$|\d, $", before)
    is_listed = is_listed or (None if is_named else re.search(r"\d ?: ?$", before))
    if re.fullmatch(r"(?:1[789]|20)\d\d", token.text) and before.endswith(", "):
        return "It may be a year."
    has_a_noun = any(one.word.isalpha() for one in around.after[:1])
    return _LISTED if is_listed and not has_a_noun else ""


def of_its_setting(around: Around, reading: Reading, is_prose: bool) -> str:
    """ "at 15 mm diameter", "in 5% KOH", "not shorter than 3 mm"."""
    words = [token.word for token in around.before if token.word not in ("about", "ca")]
    after = around.after
    if words[-1:] in (["than"], ["never"]) or any(
        token.word == "respectively" for token in (*around.before, *after, *around.ahead)
    ):
        return "It is one side of a comparison."
    figures = around.token.figures
    if (
        figures
        and figures.dimensions[0].unit == "m"
        and (figures.dimensions[0].figures.high or figures.dimensions[0].figures.centre or 0)
        > _TALLEST
    ):
        return "It may be an altitude."
    if reading.property == "ratio":
        is_a_medium = any(token.text[1:] != token.word[1:] for token in after[:1])
        is_condition = ("in" in words and is_a_medium) or words[-1:] in (["at"], ["in"])
    else:
        is_governed = is_prose and (PLACES - {"of", "between", "from"}).intersection(words)
        is_condition = words[-1:] == ["at"] or bool(
            is_governed and not (reading.part or reading.is_named)
        )
    if is_condition and reading.property not in ("distance", "angle"):
        return "It says when or where something holds."
    return ""
