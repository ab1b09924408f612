"""Finding the measurements and counts in running text. The range parser then reads each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..ranges.notation import Parsed, RangeError, read_range
from ..ranges.vocabulary import COUNTS

_SIZE_WORDS = {
    "length": "long|in length|lang|de long(?:ueur|itud)?|de largo|de compr(?:imento|\\.)?|compr\\."
    "|long(?:us|ae|a|um|is|i|o|ue?s|ue|s)|long\\.",
    "width": "wide|broad|in width|in breadth|breit|de large(?:ur)?|de anch(?:o|ura)"
    "|de larg(?:ura|\\.)|larg\\.|larges?|lat(?:us|ae|a|um|is|i|o)|lat\\.",
    "height": "high|tall|in height|hoch|de haut(?:eur)?|de alt(?:o|ura|\\.)|haute?s?"
    "|alt(?:us|ae|a|um|is|i)|alt\\.",
    "diameter": "(?:in |de |en |im )?di[aáâ]m(?:eter|etre|etro|ètre)?\\.?|across|im Durchmesser|ø",
    "thickness": "thick|in thickness|dick|d'épaisseur|de (?:grosor|espesor|espessura)"
    "|crass(?:us|ae|a|um|is|i)",
    "depth": "deep|in depth|tief|de profond(?:eur|idad|idade)",
}
_NO_COUNT = (
    r"(?!(?:(?<=[ –-]\d )|(?<=[ –-]\d\d )|(?<=^\d )|(?<=^\d\d ))"
    r"(?:long|large|wide|broad|thick|deep|high|tall),? (?!(?:and|at|by|in|on|when|with|x)\b)[a-z])"
)
"""As in "2 long setae"."""
_SIZE = rf"{_NO_COUNT}(?:{'|'.join(_SIZE_WORDS.values())})(?![\w-])"
_PROPERTIES = {name: re.compile(words, re.IGNORECASE) for name, words in _SIZE_WORDS.items()}

_DASH = "[-‐‑‒–—−]"
_NUMBER = r"(?:\d+ ?/ ?\d+(?![\d.,]\d)|\d*[½⅓⅔¼¾]|\d+(?:[.,·]\d+)*)"
_ABOUT = (
    r"(?:(?:ca?|approx|aprox|env)\. ?|(?:ca|circa|[Aa]bout|[Aa]pproximately|around|nearly"
    r"|almost|etwa|environ|cerca de|unos) |[±~≈] ?)"
)
_BOUND = (
    r"(?:(?:[Uu]p to|to|(?:not? )?(?:[Ll]ess|[Mm]ore|fewer|greater) than|over|under"
    r"|at (?:least|most)|reaching|not exceeding|hasta(?: de)?|até|jusqu['’]à|atteignant"
    r"|bis(?: zu)?|usque ad|ad) |[<>≤≥] ?)"
)
_LOWER = (
    rf"(?:[(\[] ?{_ABOUT}?{_NUMBER}(?: ?{_DASH} ?{_NUMBER})? ?(?:{_DASH}|or|,)? ?[)\]] ?{_DASH}? ?)"
)
_UPPER = (
    rf"(?: ?{_DASH}?[(\[] ?(?:{_DASH} ?|or |,? ?(?:rarely |very rarely )(?:to |up to )?"
    rf"|to ){_ABOUT}?{_NUMBER}\+?(?: ?(?:{_DASH}|or|,) ?{_NUMBER})? ?[)\]]"
    rf"|\({_NUMBER}\)| ?\((?:or|rarely) more\))"
)
_UNIT = (
    r"(?:(?:[cdmµμun]?m|ft|microns?|[km]?g)\b|[µμ](?!\w)|°|%|(?:inches|inch|feet|metres|meters"
    r"|degrees)\b|in\.(?= [a-z]))"
)
_LINK = rf"(?: ?{_DASH}{{1,2}} ?<?|{_DASH}? (?:to|or|bis|à|a|ad|ou|o|oder) )"
_SPAN = (
    rf"{_ABOUT}?{_BOUND}?{_ABOUT}?{_LOWER}*{_ABOUT}?{_NUMBER}(?:(?:, \d+)+(?=,? or \d),?)?"
    rf"(?:(?: ?{_UNIT}(?=[^,;]{{0,20}}\d\)? ?{_UNIT}))?"
    rf"{_LINK}(?:\({_NUMBER}\){_DASH})?{_ABOUT}?{_NUMBER}){{0,2}}{_UPPER}*\+?"
    rf"(?: ?± ?{_NUMBER})?(?: or more)?(?: ?\({_NUMBER} ?{_DASH} ?{_NUMBER}\)(?= ?(?:{_UNIT}"
    rf"|[×x])))?(?: \({_NUMBER}\)(?= ?(?:{_UNIT}|[×x])))?"
)
_ITEM = (
    rf"\{{?{_SPAN}\}}?(?: ?{_UNIT}(?:\.(?= [a-z]))?(?:{_UPPER}(?<!\d\))|"
    rf"(?= ?\({_DASH}){_UPPER})?)?(?: ?{_SIZE})?"
)
_TIMES = r"(?: ?[×✕x] ?| by )"
_STATISTICS = (
    rf"(?: ?[(\[](?=(?:mean|average|av|x̄|n ?=|{_ABOUT}?\d))(?![^()]* (?:when|in|at) "
    r"|\d+-[a-z])[^()\[\]]*\d[^()\[\]]*[)\]])?"
)
_EXPRESSION = re.compile(
    r"(?<![\w./#])(?=[\d(\[{½⅓⅔¼¾<>≤≥±~≈]|[ALMUa-z]{1,13}[ .'’])"
    rf"(?P<body>{_ITEM}(?:{_TIMES}{_ITEM}){{0,2}})(?P<aside>{_STATISTICS})"
)
_START = re.compile(r"[\d½⅓⅔¼¾]")
_LEAD_IN = re.compile(rf"(?<![\w.])(?:{_ABOUT}|{_BOUND}|[(\[{{] ?)+$")
_SIZE_WORD = re.compile(rf"(?<![^\W\d])({_SIZE})")
_MIDDLE = re.compile(rf"(?<={_DASH})\(({_NUMBER})\)(?={_DASH}\d)")
NUMBER_WORDS = {word: number for word, number in COUNTS.items() if number}


class Figures(NamedTuple):
    """One expression, such as "3-5 × 1-2 cm"."""

    dimensions: tuple[Parsed, ...]
    """Empty if it cannot be read."""
    properties: tuple[str, ...]
    """For each, what a word such as "long" says that it is."""
    fault: str = ""


def expressions(text: str) -> Iterator[tuple[int, int, int]]:
    """Where each starts, where its figures end, and where any bracket of statistics ends."""
    at = 0
    while digit := _START.search(text, at):
        lead_in = _LEAD_IN.search(text, max(at, digit.start() - 30), digit.start())
        starts = range(lead_in.start() if lead_in else digit.start(), digit.start() + 1)
        found = next(filter(None, (_EXPRESSION.match(text, start) for start in starts)), None)
        if found and found.end("body") > digit.start():
            yield found.start(), found.end("body"), found.end()
        at = max(found.end() if found else 0, digit.end())


def size_property(word: str) -> str:
    return next((name for name, words in _PROPERTIES.items() if words.fullmatch(word)), "")


@lru_cache(1 << 16)
def read_figures(body: str, aside: str, decimal: str) -> Figures:
    """A bracket after them counts if it has statistics. A lone value there may be a holotype's."""
    if re.fullmatch(rf"\(\d+\) [\d.]+ ?{_UNIT}", body):
        return Figures((), (), f'The bracket in "{body}" may number the part, or be a minimum.')
    body = re.sub(rf"[{{}}]|(?<=\d{_DASH})<", "", body).replace("rarely more", "or more")
    sides = re.split(rf"{_TIMES}(?=[\d(\[<>≤≥±~a-z])", body)
    words = map(_SIZE_WORD.search, sides)
    properties = tuple(size_property(word[1]) if word else "" for word in words)
    bare = " × ".join(_SIZE_WORD.sub("", side).strip() for side in sides)
    bare = _MIDDLE.sub(r"\1", re.sub(" ?/ ?", "/", bare))
    bare = re.sub("^ad ", "to ", re.sub(r"(?<=[a-z])\.$|(?<=m)\.", "", bare))
    has_statistics, fault = re.search(r"[a-z̄] ?=? ?\d|\d ?[-–−] ?\d", aside), ""
    for text in (bare + aside, bare) if has_statistics else (bare,):
        is_a_share = re.search(r"(?:(?<![\d/])[1-9]/(?:[2-68]|10)|[½⅓⅔¼¾])$", text)
        try:
            found = read_range(f"{text} parts" if is_a_share else text, decimal=decimal)
        except RangeError as error:
            fault = str(error).replace(text, body, 1)
            continue
        if len(found) == len(properties):
            return Figures(found, properties)
    return Figures((), (), fault or f'"{body}" cannot be parted into its dimensions.')
