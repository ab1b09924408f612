"""Finding the measurements and counts in running text. The range parser then reads each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...ranges.notation import Parsed, RangeError, read_range
from ...ranges.vocabulary import COUNTS
from .habits import THEN_A_MEAN, Habits, in_notation, is_a_mean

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
    r"(?:large\b|(?:long|wide|broad|thick|deep|high|tall),? "
    r"(?!(?:and|as|at|by|in|on|when|with|x)\b)[a-z]))"
)
"""As in "2 long setae"."""
_SIZE = rf"{_NO_COUNT}(?:{'|'.join(_SIZE_WORDS.values())})(?![\w-])"
_BOTH = re.compile(" long and (wide|broad|high)$")
_PROPERTIES = {name: re.compile(words, re.IGNORECASE) for name, words in _SIZE_WORDS.items()}

_DASH = "[-‐‑‒–—−]"
_NUMBER = r"(?:\d+ ?/ ?\d+(?![\d.,]\d)|\d*[½⅓⅔¼¾]|\d+(?:[.,·]\d+)*|(?<![\w.)])\.\d+)"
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
    rf"(?: ?{_DASH}?[(\[] ?(?:{_DASH} ?|or (?:rarely )?|,? ?(?:rarely |very rarely )(?:to |up to )?"
    rf"|(?:up )?to ){_ABOUT}?{_NUMBER}\+?(?: ?(?:{_DASH}|or|,) ?{_NUMBER})? ?[)\]]"
    rf"|\({_NUMBER}\)| ?\((?:or|rarely) more\))"
)
_UNIT = (
    r"(?:(?:[cdmµμun]?m|ft|microns?|[km]?g)\b|[µμ](?!\w| ?=)|[°˚º]|%|(?:inches|inch|feet|metres"
    r"|meters|degrees|per ?cent)\b|in\.(?= [a-z]))"
)
_LINK = (
    rf"(?: ?{_DASH}{{1,2}} ?<?|(?<=\d)~|{_DASH}? (?:to|or|bis|à|a|ad|ou|o|oder) "
    r"(?:(?:rarely|sometimes|occasionally) )?)"
)
_MEAN_MARK = "‚ "
"""Stands for the comma of "105–150, 130", once the last is known to be a mean."""
_SPAN = (
    rf"(?:between {_NUMBER}(?: ?{_UNIT})? and (?=\d))?"
    rf"{_ABOUT}?{_BOUND}?{_ABOUT}?{_LOWER}*{_ABOUT}?{_NUMBER}(?:(?:, \d+)+(?=,? or \d),?)?"
    rf"(?:(?: ?{_UNIT}(?=[^,;]{{0,20}}\d\)? ?{_UNIT}))?"
    rf"{_LINK}(?:\({_NUMBER}\){_DASH})?{_ABOUT}?{_NUMBER}){{0,2}}{_UPPER}*\+?"
    rf"(?:{_MEAN_MARK}\d+(?:\.\d+)?)?(?: ?± ?{_NUMBER})?(?: or more)?"
    rf"(?: ?\({_NUMBER}(?: ?{_DASH} ?{_NUMBER})?\)(?= ?(?:{_UNIT}|[×x]|long\b|wide\b|high\b)))?"
)
_INNER = r"[(\[][^()\[\]]*\d[^()\[\]]*[)\]]"
"""A bracket in the midst of an expression, with statistics or another specimen."""
_ITEM = (
    rf"\{{?{_SPAN}\}}?(?: *{_UNIT}(?:\.(?= [a-z]))?(?:{_UPPER}(?<!\d\))|(?= ?\({_DASH}){_UPPER}"
    rf"| ?\({_DASH} ?{_NUMBER} ?{_UNIT}\)| ?± ?{_NUMBER}(?: ?{_UNIT})?)?)?"
    rf"(?:(?: ?{_INNER}(?= ?{_SIZE}))? *{_SIZE})?"
)
_TIMES = r"(?: *(?:[×✕]|(?<![a-ln-z])x|(?<= )X) ?| by )"
_STATISTICS = (
    rf"(?:(?:,(?= \([a-zµμ]))? ?[(\[](?=(?:mean|average|av|range|x̄|[nNµμ] ?=|{_ABOUT}?\d))"
    r"(?![^()]* (?:when|in|at) |\d+-[a-z])[^()\[\]]*\d[^()\[\]]*[)\]]"
    rf"|, (?:mean|average|av\.) ?[:=]? ?{_NUMBER}(?: ?{_UNIT})?(?! ?[×x]))?"
)
_EXPRESSION = re.compile(
    r"(?:(?<![\w./#])|(?<=[a-z]{5})(?=\d))(?=[\d.(\[{½⅓⅔¼¾<>≤≥±~≈]|[ALMUa-z]{1,13}[ .'’])"
    rf"(?P<body>{_ITEM}(?:(?: ?{_INNER})?{_TIMES}{_ITEM}){{0,2}}"
    rf"(?:(?<= long) and (?:wide|broad|high)\b)?)(?P<aside>{_STATISTICS})"
    rf"(?P<unit>(?<=[)\]]) ?{_UNIT}(?: {_SIZE})?)?"
)
_START = re.compile(r"[\d½⅓⅔¼¾]")
_LEAD_IN = re.compile(rf"(?<![\w.])(?:between |{_ABOUT}|{_BOUND}|[(\[{{] ?|(?<= )\.)+$")
_FORMULA = re.compile(r"(?:\d[\d.,–()-]* ?[+\\] ?)+\d(?:[\d.,–-]|\(\d[\d.]*\))*(?<![.,–-])")
_SIZE_WORD = re.compile(rf"(?<![^\W\d])({_SIZE})")
_ASIDE = re.compile(r" ?[(\[](?![-–−]|or |rarely )[^()\[\]]*[a-z]{2}[^()\[\]]*[)\]]")
NUMBER_WORDS = {word: number for word, number in COUNTS.items() if number}


class Figures(NamedTuple):
    """One expression, such as "3-5 × 1-2 cm"."""

    dimensions: tuple[Parsed, ...]
    """Empty if it cannot be read."""
    properties: tuple[str, ...]
    """For each, what a word such as "long" says that it is."""
    fault: str = ""


def expressions(text: str, habits: Habits) -> Iterator[tuple[int, int, int]]:
    """Where each starts, where its figures end, and where any statistics end."""
    if habits.means_follow:
        text = THEN_A_MEAN.sub(lambda m: m[0].replace(", ", _MEAN_MARK, is_a_mean(m)), text)
    at = 0
    while digit := _START.search(text, at):
        if formula := _FORMULA.match(text, digit.start()):
            yield formula.start(), formula.end(), formula.end()
            at = formula.end()
            continue
        lead_in = _LEAD_IN.search(text, max(at, digit.start() - 30), digit.start())
        starts = range(lead_in.start() if lead_in else digit.start(), digit.start() + 1)
        found = next(filter(None, (_EXPRESSION.match(text, start) for start in starts)), None)
        if found and found.end("body") > digit.start():
            yield found.start(), found.end() if found["unit"] else found.end("body"), found.end()
        at = max(found.end() if found else 0, digit.end())


def size_property(word: str) -> str:
    return next((name for name, words in _PROPERTIES.items() if words.fullmatch(word)), "")


@lru_cache(1 << 16)
def read_figures(body: str, aside: str, habits: Habits) -> Figures:
    """A bracket after them counts if it has statistics. A lone value there may be a holotype's."""
    if fault := _fault(body):
        return Figures((), (), fault)
    if both := _BOTH.search(body):
        one = read_figures(body[: both.start()], aside, habits)
        sides = ("length", size_property(both[1]))
        return Figures(one.dimensions * 2, sides) if len(one.dimensions) == 1 else one
    if not habits.is_animal and re.fullmatch(r"[\d() –-]+ \(\d+\)", body + aside):
        body, aside = body + aside.strip(), ""  # "(3) 4 (6)"
    printed = re.split(rf"{_TIMES}(?=[\d(\[{{<>≤≥±~a-z])", body)
    words = map(_SIZE_WORD.search, printed)
    properties = tuple(size_property(word[1]) if word else "" for word in words)
    bare = in_notation(" × ".join(_SIZE_WORD.sub("", side).strip() for side in printed), habits)
    fault = f'"{body}" cannot be parted into its dimensions.'
    for text in dict.fromkeys((bare + _statistics(aside), bare, _ASIDE.sub("", bare))):
        is_a_share = re.search(r"(?:(?<![\d/])[1-9]/(?:[2-68]|10)|[½⅓⅔¼¾])$", text)
        try:
            found = read_range(f"{text} parts" if is_a_share else text, decimal=habits.decimal)
        except RangeError as error:
            fault = str(error).replace(text, body, 1)
            continue
        if len(found) == len(properties):
            return Figures(found, properties)
    return Figures((), (), fault)


def _fault(body: str) -> str:
    """For what the range parser would take, and should not."""
    if re.fullmatch(rf"\(\d+\) [\d.]+ ?{_UNIT}", body):
        return f'The bracket in "{body}" may number the part, or be a minimum.'
    if re.search(r"(?<![\d.,·])0\d", body):
        return f'"{body}" may have lost a decimal point.'
    return f'"{body}" is a formula or a sum.' if _FORMULA.fullmatch(body) else ""


def _statistics(aside: str) -> str:
    """As a bracket that the range parser reads. Empty if it has none."""
    text = re.sub("[µμ] ?=", "mean", aside.removeprefix(",").replace("N", "n"))
    text = text if text.endswith((")", "]")) else f" ({text})"
    return text if re.search(r"[a-z̄] ?[:=]? ?\d|\d ?[-–−] ?\d", text) else ""
