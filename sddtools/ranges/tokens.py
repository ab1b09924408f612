"""Range notation cut into numbers, units, signs and words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from .units import UNITS, RangeError, to_decimal
from .vocabulary import COUNTS, KINDS


class Unclear(RangeError):
    """The cause of a refusal, which `notation` puts in a sentence with the text."""


class Ambiguous(Unclear):
    """The readings between which the text does not decide."""


class Token(NamedTuple):
    kind: str
    """ "number", "unit", "word", "end", or a kind from the vocabulary."""
    text: str
    spaced: bool = False
    """Whether a space comes before it."""
    value: Decimal = Decimal(0)


_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹘﹣－─\xad", "-")
    | dict.fromkeys("〜∼˜", "~")
    | dict.fromkeys("\u200b\u2060\ufeff", "")
    | {"º": "°", "˚": "°", "’": "'", "∙": "·", "⋅": "·", "。": "."}
    | {sign: f" {sign}" for sign in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
)
_POWER = re.compile(r"\d[⁰¹²³⁴-⁹⁻]")
_RESPELT = (
    (re.compile(r"\+ ?/ ?-|\+-(?= ?[0-9.])"), "±"),
    (re.compile(r"[xX] ?[\u0304\u0305]"), " mean "),
    (re.compile(r"(?<=m)[xX](?= ?[0-9(])"), " x"),
)
_DIGITS = (
    r"[0-9]{1,3}(?:[ '][0-9]{3}(?![0-9/⁄]))+(?:[.,·][0-9]+)?"
    r"|[0-9]+(?:[.,·][0-9]+)*|(?<![^\W\d])\.[0-9]+"
)
_NUMBERS = re.compile(_DIGITS)
_HAN = "\u3400-\u9fff"
_HAN_WORDS = sorted(
    (word for word in (*KINDS, *UNITS) if word[0] >= "\u3400" and word.isalpha()),
    key=len,
    reverse=True,
)
_LETTERS = rf"[^\W\d_{_HAN}]+"
_PIECE = re.compile(
    r"(?P<space> ?)(?:"
    r"(?P<fraction>(?<![0-9]/)(?:[0-9]+ )?[0-9]+[/⁄][0-9]+(?![0-9/]|[.,][0-9]))"
    rf"|(?P<digits>{_DIGITS})(?P<exponent>[eE][-+]?[0-9]{{1,3}}(?![0-9]))?"
    rf"|(?P<word>{'|'.join(_HAN_WORDS)}|°[CcFf]\b|{_LETTERS}(?:'{_LETTERS})?"
    r"(?:(?<=[mnth])\^?[23](?![0-9]|[.,][0-9]| ?-))?)(?P<stop>\.)?"
    r"|(?P<sign><=|>=|.))"
)
_GROUPED = {mark: re.compile(rf"[1-9][0-9]{{0,2}}(?:\{mark}[0-9]{{3}})+") for mark in ".,"}
_OTHER = {".": ",", ",": "."}
_LONGEST_PHRASE = 3


def _tidy(text: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFKC", text.translate(_SIGNS)).split())
    for pattern, spelling in _RESPELT:
        tidy = pattern.sub(spelling, tidy)
    return " ".join(tidy.split())


def _mark_shown(digits: str) -> str | None:
    """The decimal mark that a number must be using, if it shows one."""
    marks = [sign for sign in digits if sign in ".,·"]
    if not marks:
        return None
    last = marks[-1]
    if last == "·":
        return "."
    if _GROUPED[last].fullmatch(digits):
        return _OTHER[last] if len(marks) > 1 else None
    whole = digits.rpartition(last)[0]
    return last if len(marks) == 1 or _GROUPED[_OTHER[last]].fullmatch(whole) else None


def marks_shown(texts: Iterable[str]) -> set[str]:
    """The decimal marks that the numbers in these texts must be using."""
    numbers = (digits for text in texts for digits in _NUMBERS.findall(text))
    return {mark for digits in numbers if (mark := _mark_shown(digits))}


def decimal_mark(texts: Iterable[str]) -> str | None:
    """ "." or ",", if the numbers in these texts show one decimal mark and never the other."""
    marks = marks_shown(texts)
    return marks.pop() if len(marks) == 1 else None


def _plain_digits(digits: str, convention: str | None) -> str:
    if digits.isdigit():
        return digits
    shown = _mark_shown(digits)
    bare = digits.replace(" ", "").replace("'", "").replace("·", ".")
    if bare.isdigit():
        return bare
    is_grouped = any(pattern.fullmatch(digits) for pattern in _GROUPED.values())
    if (shown is None and not is_grouped) or ("·" in digits and bare.count(".") > 1):
        raise Unclear(f'"{digits}" is not one number. Put a space after a comma in a list')
    if shown == "," and convention == ".":
        raise Ambiguous(
            f'other numbers have a decimal point, so the comma in "{digits}" could be a decimal '
            "comma or part two values"
        )
    mark = shown or convention
    if mark is None:
        raise Ambiguous(
            f'"{digits}" could be {re.sub("[.,]", "", digits)} or, with a decimal mark, '
            f"{Decimal(digits.replace(',', '.')).normalize():f}"
        )
    return bare.replace(_OTHER[mark], "").replace(mark, ".")


def _fraction(text: str) -> Decimal:
    *whole, top, bottom = map(int, re.split("[ /⁄]", text))
    if not 0 < top < bottom:
        raise Ambiguous(f'"{text}" could be a fraction, a date, or counts for left and right')
    return to_decimal(sum(whole) + Fraction(top, bottom))


def _pieces(tidy: str, convention: str | None) -> Iterator[Token]:
    for found in _PIECE.finditer(tidy):
        spaced = bool(found["space"])
        if text := found["fraction"]:
            yield Token("number", text, spaced, _fraction(text))
        elif text := found["digits"]:
            value = Decimal(_plain_digits(text, convention) + (found["exponent"] or ""))
            yield Token("number", text, spaced, value)
        elif text := found["word"]:
            yield Token("word", text + (found["stop"] or ""), spaced)
        else:
            yield Token("word" if found["sign"].isalpha() else "sign", found["sign"], spaced)


def _phrase(pieces: list[Token]) -> tuple[Token, int]:
    """The longest known phrase that the pieces start with, and how many of them it takes."""
    first = pieces[0]
    keys = [piece.text.lower().rstrip(".").replace("^", "") for piece in pieces]
    for length in range(len(pieces), 0, -1):
        key = " ".join(keys[:length])
        if key in UNITS or (length == 1 and first.text == "K"):
            return Token("unit", UNITS.get(key, UNITS["kelvin"]).symbol, first.spaced), length
        if key in KINDS:
            text = " ".join(piece.text for piece in pieces[:length])
            return Token(KINDS[key], text, first.spaced), length
    if keys[0] in COUNTS:
        return Token("number", first.text, first.spaced, Decimal(COUNTS[keys[0]])), 1
    return first, 1


def _in_context(before: Token | None, token: Token, after: Token, written: str) -> Token:
    """Settles the words that play two parts."""
    labels = after.kind in ("=", "number", "dash", "about") and (
        before is None or before.kind != "number"
    )
    if token.kind == "unit" and token.text == "min" and (labels or before is None):
        return token._replace(kind="min")
    if written.lower() == "in" and token.text == "in" and after.kind in ("word", "link", "number"):
        return token._replace(kind="word")
    if written in ("x", "X", "M") and after.kind == "=" and before is not None:
        return token._replace(kind="mean")
    if token.kind == "unit" and after.kind == "=":
        return token._replace(kind="word", text=written) if len(written) == 1 else token
    return token


def tokenise(text: str, decimal: str | None) -> list[Token]:
    """The tokens, closed by one of kind "end"."""
    if _POWER.search(text):
        raise Ambiguous("the raised figure could be a power or a footnote")
    tidy = _tidy(text).removesuffix(".").rstrip()
    if re.search(r"[0-9] ?[′\"”]|[0-9] ?'(?![0-9]{3})", tidy):
        raise Ambiguous(
            "the mark could mean feet, inches, lines or part of a degree. Name the unit"
        )
    pieces = list(_pieces(tidy, decimal or decimal_mark([tidy])))
    tokens, written, at = [], [], 0
    while at < len(pieces):
        token, length = pieces[at], 1
        if token.kind != "number":
            token, length = _phrase(pieces[at : at + _LONGEST_PHRASE])
        tokens.append(token)
        written.append(pieces[at].text)
        at += length
    tokens.append(Token("end", ""))
    for at, word in enumerate(written):
        tokens[at] = _in_context(tokens[at - 1] if at else None, tokens[at], tokens[at + 1], word)
    return tokens
