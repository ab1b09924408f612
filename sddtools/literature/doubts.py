"""The reasons for leaving out a figure that could be read."""

import re
from collections.abc import Sequence

from .figures import Figures
from .lexicon import PLACES, Lexicon
from .measuring import Reading
from .statements import Part
from .tokens import Phrase, Token

_LISTED = "It is in a list, and it is not known what each figure is of."


def is_bare(figures: Figures | None) -> bool:
    return bool(figures and figures.properties == ("",) and not figures.dimensions[0].unit)


def of_a_bare_number(
    tokens: Sequence[Token], reading: Reading, subjects: Sequence[Part], following: Phrase | None
) -> str:
    is_listed = following and following.opener == "," and len(following.tokens) == 1
    if following and is_listed and tokens[-1].figures and is_bare(following.tokens[0].figures):
        return _LISTED
    # "Stamens free, 5" has a count. After "head convex" a bare number has not.
    is_plural = subjects and subjects[0].noun.endswith(("s", "ae")) and not subjects[0].sizes
    is_lone = len(tokens) == 1 and not (reading.property == "count" and is_plural)
    is_formula = any(token.word == "formula" or token.text == ">" for token in tokens)
    return "Nothing says what it counts or measures." if is_lone or is_formula else ""


def of_a_series(text: str, token: Token, words_after: Sequence[Token]) -> str:
    """ "0.7/ 0.4/ 0.6", "2.0:8.0", or the last of "segments 3, 6, 8"."""
    before, after = text[max(0, token.start - 6) : token.start], text[token.end : token.end + 4]
    is_listed = re.search(r"\d ?[/:] ?$|\d, $", before) or re.match(r" ?[/:] ?\d", after)
    if re.fullmatch(r"(?:1[789]|20)\d\d", token.text) and before.endswith(", "):
        return "It may be a year."
    return _LISTED if is_listed and not any(one.word.isalpha() for one in words_after[:1]) else ""


def of_an_index(after: Sequence[Token], subjects: Sequence[Part], lexicon: Lexicon) -> str:
    """ "lobe 2 fimbriate"."""
    is_one = subjects and lexicon.singular(subjects[0].noun) == subjects[0].noun
    is_described = after and lexicon.kind(after[0].word) in ("adjective", "noun", "unknown")
    return "It may number the part." if is_one and is_described else ""


def of_its_setting(
    before: Sequence[Token], after: Sequence[Token], reading: Reading, is_prose: bool
) -> str:
    """ "at 15 mm diameter", "in 5% KOH", "not shorter than 3 mm"."""
    words = [token.word for token in before if token.word not in ("about", "ca")]
    if words[-1:] in (["than"], ["never"]) or any(token.word == "respectively" for token in after):
        return "It is one side of a comparison."
    if reading.property == "ratio":
        is_condition = (
            any(token.text[1:] != token.word[1:] for token in after[:1]) and "in" in words
        )
    else:
        is_governed = is_prose and (PLACES - {"of", "between", "from"}).intersection(words)
        is_condition = words[-1:] == ["at"] or bool(is_governed and not reading.part)
    if is_condition and reading.property != "distance":
        return "It says when or where something holds."
    return ""


def is_no_count(figures: Figures, subjects: Sequence[Part], lexicon: Lexicon) -> bool:
    """There are not 492 of one part, so "mesosoma = 492" is a size."""
    noun = subjects[0].noun if subjects else ""
    least = min(figure for figure in figures.dimensions[0].figures if figure is not None)
    is_one = lexicon.is_part(noun) or not noun.endswith(("s", "ae", "a", "i"))
    return bool(noun) and least > 1 and is_one and lexicon.singular(noun) == noun
