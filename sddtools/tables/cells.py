"""The text of one cell: missing values, numbers, dates, and guards against spreadsheets."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from ..model.finding import fold
from ..ranges.tokens import decimal_mark

_MISSING = frozenset(
    [
        "",
        "na",
        "n/a",
        "n.a.",
        "n.a",
        "#n/a",
        "#na",
        "<na>",
        "nan",
        "null",
        "\\n",
        "?",
        "??",
        "-",
        "--",
        "---",
        ".",
        "nd",
        "n.d.",
        "n/d",
        "unknown",
        "missing",
        "no data",
        "no data available",
        ".na",
        "not available",
        "not known",
        "not recorded",
        "not measured",
        "not seen",
        "(blank)",
    ]
)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a\u202c\x1a\0"
_PLAINER = dict.fromkeys(map(ord, _INVISIBLE)) | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}
"""Drops invisible marks, and narrows the full-width forms of East Asian keyboards."""
_ODD = re.compile(f"[\x1b{_INVISIBLE}\uff01-\uff5e]")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")

_MONTHS = (
    "jan(?:uary|v)?|feb(?:ruary)?|f[eé]vr?|ma(?:r|rch|rs|y|i)|mär|mrz|mrt|apr(?:il)?|a[bv]r|mei"
    "|ju(?:ne?|ni|ly?|li|in|il)|aug(?:ust)?|ago|août|sep(?:t|tember)?|o[ck]t(?:ober)?"
    "|nov(?:ember)?|d[eé]c(?:ember)?|dez|dic|ene"
)
_DATE = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([/.])\d\d?\2(?:\d{4}|\d\d)|\d\d?-\d\d?-(?:19|20)\d\d)"
    r"(?:[ T]\d\d?:\d\d.*)?"
    rf"|\d\d?(?:[-/ ]|\. ?)(?:{_MONTHS})\.?(?:[-/ ]\d{{2,4}})?"
    rf"|(?:{_MONTHS})\.?[-/ ]\d{{1,4}}(?:, \d{{4}})?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,3})?")
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_MARKED = re.compile(r"\d[.,]\d")
_FIGURES_ONLY = re.compile(r"(?!.*[A-Za-z]{5})(?![A-Za-z]{3}|\{).*")

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?")
_TEMPTING = re.compile(r"\s*[=+@-].+|\d+(?: ?[-/:] ?\d+){1,2}|0\d+|\d+[eE]\d+|\(\d+\)", re.DOTALL)


def tidy(text: str) -> str:
    """One line with single spaces, without our guard or a spreadsheet's."""
    if not (text.isascii() and text.isprintable()):
        text = _COLOURS.sub("", text).translate(_PLAINER) if _ODD.search(text) else text
        text = unicodedata.normalize("NFC", text)
    text = " ".join(text.split())
    if text[:1] not in "'=":
        return text
    if text.startswith("'") and (_needs_guard(text[1:]) or _NUMBER.fullmatch(text[1:])):
        return text[1:]
    return text[2:-1] if re.fullmatch(r'="[^"]*"', text) else text


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    if _NUMBER.fullmatch(bare) and bare != text:
        return True
    if _PLAIN_NUMBER.fullmatch(bare):
        return False
    return bool(_TEMPTING.fullmatch(bare) or _DATE.fullmatch(bare))


def guard(text: str) -> str:
    """An apostrophe before what a spreadsheet would take for a formula or a date."""
    return f"'{text}" if _needs_guard(text) else text


def is_missing(text: str) -> bool:
    return (
        len(text) < 20 and (fold(text) if not text.isascii() else text.strip().lower()) in _MISSING
    )


def date_problem(text: str) -> str | None:
    """What to tell the user if a cell that should hold a measurement holds a date."""
    if not _DATE.fullmatch(text):
        return None
    typed = "a range"
    if found := re.fullmatch(r"\d{4}-(\d\d)-(\d\d)", text):
        low, high = sorted(map(int, found.groups()))
        typed = f"a range such as {low}-{high}"
    return f'"{text}" is a date: Excel or another spreadsheet has probably made it from {typed}.'


def decimal_of(texts: Iterable[str], usual: str | None) -> str | None:
    """The decimal mark that the figures agree on. With no comma in any figure, `usual`."""
    figures = [
        text
        for text in texts
        if _MARKED.search(text) and _FIGURES_ONLY.fullmatch(text) and not _DATE.match(text)
    ]
    if usual and not any(re.search(r"\d,\d", text) for text in figures):
        return usual
    shown = decimal_mark(figures)
    # Where points are usual, a stray "1,2" must not turn 1.250 into thousands.
    return (
        None
        if usual and shown == "," and any(map(re.compile(r"\d\.\d").search, figures))
        else shown
    )


def read_number(text: str, decimal: str | None) -> Decimal:
    """Raises ValueError with a message for the user."""
    figure = text.replace("−", "-")
    if grouped := _GROUPED.fullmatch(figure):
        whole, mark, fraction = grouped.groups()
        digits = whole.replace(mark, "")
        if fraction or mark not in ".," or whole.count(mark) > 1 or decimal not in (None, mark):
            return Decimal(f"{digits}.{fraction}" if fraction else digits)
        if decimal is None:
            raise ValueError(
                f'"{text}" may be {digits} or {figure.replace(",", ".")}, and the other numbers '
                "in the file do not settle it. Write one of those."
            )
    if not _NUMBER.fullmatch(figure):
        raise ValueError(date_problem(text) or f'"{text}" is not a number.')
    return Decimal(figure.replace(",", "."))
