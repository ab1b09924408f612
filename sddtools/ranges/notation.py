"""Range notation such as (20-)24-36(-42), to and from a Measurement."""

import re
from decimal import Decimal

from ..model import Measurement, SddtoolsError

FIGURES = ("min", "low", "centre", "high", "max")
"""The fields of a Measurement that the notation gives, in the order it gives them."""

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹘﹣－", "-"))
# A minus sign touches its digits; a dash that follows a number is never one.
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
_DASH = r" ?(?:-|to) ?"
_RANGE = re.compile(
    rf"(?:\( ?(?P<min>{_NUMBER}) ?-? ?\) ?)?"
    rf"(?P<first>{_NUMBER})(?:{_DASH}(?P<second>{_NUMBER}))?(?:{_DASH}(?P<third>{_NUMBER}))?"
    rf"(?: ?(?P<outer>-)? ?\( ?(?(outer)|-?) ?(?P<max>{_NUMBER}) ?\))?"
)


class RangeError(SddtoolsError, ValueError):
    """Text that is not a range, or that has more than one reading."""


def parse_range(text: str) -> Measurement:
    """A lone value is the centre, a range is low and high, and brackets hold min and max.

    Digits are kept as written, and figures that are out of order stay so.
    """
    tidy = " ".join(text.translate(_DASHES).split())
    found = _RANGE.fullmatch(tidy)
    if not found:
        raise RangeError(f'"{text}" is not a number or a range: {_cause(tidy)}.')
    lowest, highest = (Decimal(x) if x else None for x in found.group("min", "max"))
    usual = [Decimal(digits) for digits in found.group("first", "second", "third") if digits]
    if doubt := _doubt(tidy, lowest, usual, highest):
        raise RangeError(f'"{text}" has more than one reading: {doubt}.')
    return Measurement(
        min=lowest,
        low=usual[0] if len(usual) > 1 else None,
        centre=usual[len(usual) // 2] if len(usual) != 2 else None,
        high=usual[-1] if len(usual) > 1 else None,
        max=highest,
    )


def _doubt(tidy: str, lowest: Decimal | None, usual: list[Decimal], highest: Decimal | None) -> str:
    if "--" in tidy and usual[0] >= 0 and min(*usual, highest or 0) < 0:
        return '"--" could be a long dash, or a dash and a minus sign. Write one dash, or "to"'
    if lowest is not None and lowest > usual[0] and re.search(r"[0-9] ?\) ?-", tidy):
        return "the dash after the bracket could be a minus sign. Write it as in (2-)3-5"
    if highest is None:
        return ""
    before, _, inside = tidy.rpartition("(")
    if re.match(r" ?-[0-9.]", inside) and usual[-1] < -highest < 0:
        return "the dash in the bracket could be a minus sign. Write (--1) or (-+1)"
    dashless = not (inside.lstrip().startswith("-") or before.rstrip().endswith("-"))
    if dashless and (highest <= usual[-1] or (before.endswith(" ") and lowest is None)):
        return "the bracket could hold an extreme, a mean or a sample size. An extreme is 3-5(-7)"
    return ""


def _cause(tidy: str) -> str:
    if not re.search(r"[0-9]", tidy):
        return "it has no digits"
    if re.search(r"[0-9],[0-9]", tidy):
        return "write decimals with a point, and thousands with no comma"
    if tidy.count("(") != tidy.count(")"):
        return "its brackets do not match"
    if stray := re.search(r"[^-+0-9.() ]+", re.sub(rf"{_NUMBER}|\bto\b", " ", tidy)):
        return f'"{stray[0]}" is not part of the notation'
    return "the forms are 5, 3-6, 3-4-6 and (2-)3-6(-8)"


def format_range(measurement: Measurement) -> str:
    """The notation for the five figures; RangeError if it has no form for those present."""
    lowest, low, centre, high, highest = (getattr(measurement, name) for name in FIGURES)
    if (low is None) != (high is None) or (low is None and centre is None):
        raise RangeError("A range needs both its limits, or a typical value.")
    text = "-".join(f"{number:f}" for number in (low, centre, high) if number is not None)
    if lowest is not None:
        text = f"({lowest:f}-){text}"
    if highest is None:
        return text
    sign = "+" if (centre if high is None else high) < 0 < highest else ""
    return f"{text}(-{sign}{highest:f})"
