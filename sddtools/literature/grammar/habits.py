"""The ways in which authors of some groups print figures, put into the usual range notation."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...ranges.notation import decimal_mark

_N = r"\d+(?:[.,]\d+)?"
_DASH = " ?[-‐‑‒–—−] ?"
_RANGE = rf"(?<![\d.,])(?P<low>{_N}){_DASH}(?P<high>{_N})"
THEN_A_MEAN = re.compile(rf"{_RANGE}, (?P<mean>\d+(?:\.\d+)?)(?![.,]?\d|{_DASH}\d)")
_RANGE_AND_BRACKET = re.compile(rf"{_RANGE} ?\((?P<other>{_N})\)(?= ?(?:[cdmµμ]?m\b|[×x]))")
_OTHER_SPECIMEN = re.compile(
    rf"(?<![\d.,–)-])(\d+[.,]\d+|\d{{3,}}|\d\d(?= ?\(\d+\) ?[cmµμ]m)) ?\({_N}\)"
)
_RESPELLINGS = [
    (re.compile(printed), usual)
    for printed, usual in (
        (r"[{}]|(?<=\d[–-])<|(?<=m)\.|(?<=[a-z])\.$", ""),
        ("rarely more", "or more"),
        (r"(\((?:mean|av)[^()]*\)) ?([a-zµμ]+)$", r"\2 \1"),
        (rf" (?:to|or) (?:rarely|sometimes|occasionally) ({_N})", r"(-\1)"),
        (r"\((?:(?:up )?to|or rarely) (?=\d)", "(-"),
        (rf"(?<=[–-])\(({_N})\)(?=[–-]\d)", r"\1"),
        (r"^between (.+?) and ", r"\1-"),
        (r"(?<=\d) ?~ ?(?=\d)", "-"),
        ("^ad ", "to "),
        (" ?/ ?", "/"),
        ("[˚º]", "°"),
        (" per ?cent", "%"),
    )
]
_LENGTH_OVER_WIDTH = re.compile(rf"\b(?:L/W|length/width):? ({_N}(?:{_DASH}{_N})?)/(?=\d)")
_SIDES_ARE_SLASHED = re.compile(
    r"(?i)(?:measurements|dimensions)[^.]*length/(?:breadth|width)\D*[.:]"
)
_NUMBERED = re.compile(
    rf"\b1{_DASH}\d+\.\d+(?: mm)?, 2{_DASH}\d+\.\d+(?:(?: mm)?, \d{_DASH}\d+\.\d+)+"
)
"""As in "1 – 0.3 mm, 2 – 1.4 mm, 3 – 1.8 mm", which are no ranges."""
_BARE_SIZE = re.compile(
    r"(?:[a-z][^\Wse]|\)) (?:[1-9]\d+(?:[–-]\d+)?|\d+ ?\(\d+[–-]\d+\))[,;]|[a-z] \(\d+–\d\d+\)"
)
_ENGLISH = re.compile(r"\b(?:with|long|wide|and|or|to|the|of|length)\b")
_FOREIGN = re.compile(r"\b(?:de|con|avec|mit|und|et|ou|cum|lang|longa|longis|longi|com|y)\b")
_OF_PLANTS = re.compile(
    r"\b(?:lea[fv]|stems?\b|flower|culm|frond|herb|shrub|trees?\b|plants?\b|thall|hypha|conidi"
    r"|basidi|asc[iou]|pileus|petal|sepal|inflor|fruit|seeds?\b|hojas?\b|feuille|folh?[ia])"
)
_OF_ANIMALS = re.compile(
    r"\b(?:legs?\b|abdom|antenn|thorax|femur|tibia|tail\b|body|eyes?\b|setae|chaet|shell"
    r"|carapace|pronot|fins?\b|holotype|tentacle|tergite|spicule|skeleton|polyp\b|\w+soma\b)"
)


class Habits(NamedTuple):
    """Those of one description."""

    decimal: str
    is_english: bool
    is_animal: bool
    has_bare_sizes: bool
    """It prints whole numbers as sizes with no unit: "femur 12 (11–13)"."""
    means_follow: bool
    """It prints "105–150, 130 µm" for a range and its mean."""


@lru_cache(1 << 14)
def habits_of(text: str) -> Habits:
    means = list(map(is_a_mean, THEN_A_MEAN.finditer(text)))
    means_follow = sum(means) >= max(
        3, 0.75 * len(means)
    )  # once is chance: "leaves 3–5, 4 cm long"
    lower = text.lower()
    is_animal = len(_OF_ANIMALS.findall(lower)) > len(_OF_PLANTS.findall(lower))
    return Habits(
        decimal_mark([text]) or ".",
        len(_ENGLISH.findall(text)) >= len(_FOREIGN.findall(text)),
        is_animal,
        is_animal and not means_follow and len(_BARE_SIZE.findall(text)) > 2,
        means_follow,
    )


def marked_plainly(text: str) -> str:
    """With each sign that has a special sense changed, and everything in its old place."""
    text = _LENGTH_OVER_WIDTH.sub(lambda found: f"{found[1]}×".rjust(len(found[0])), text)
    if _SIDES_ARE_SLASHED.search(text):
        text = re.sub(r"(?<=\d)/(?=\d+\.\d)", "×", text)
    text = _NUMBERED.sub(lambda found: re.sub("[-‐‑‒–—−]", "=", found[0]), text)
    text = re.sub(r"(?<=[a-z) ])–(?= ?[A-Z][a-z]{3})", ":", text)  # "Genitalia – Uncus hooked"
    return re.sub(r"-(?=(?:length|width)\b)", " ", text)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def is_a_mean(found: re.Match[str]) -> bool:
    return _number(found["low"]) <= _number(found["mean"]) <= _number(found["high"])


def _with_its_bracket(found: re.Match[str]) -> str:
    """ "2–3 (4) mm" has an extreme, and "2–4 (3) mm" a typical value."""
    low, high, other = found["low"], found["high"], found["other"]
    if _number(other) > _number(high):
        return f"{low}-{high}(-{other})"
    return f"{low}-{other}-{high}" if _number(other) >= _number(low) else found[0]


def in_notation(text: str, habits: Habits) -> str:
    """One expression, less its words such as "long"."""
    if habits.means_follow and (found := THEN_A_MEAN.search(text)):
        before, after = text[: found.start("mean") - 2], text[found.end() :]
        return f"{before}{after} (mean {found['mean']})"
    if habits.is_animal:  # a zoologist's "3.7 (3.6)" has another specimen in its bracket
        text = _OTHER_SPECIMEN.sub(r"\1", text)
    if habits.decimal == "." and re.search("[cmµμ]m$", text):
        text = re.sub(r"(?<=\d),(?=\d\d?\b)", ".", text)  # a slip, as in "0.15–0,20 mm"
    for printed, usual in _RESPELLINGS:
        text = printed.sub(usual, text)
    return _RANGE_AND_BRACKET.sub(_with_its_bracket, text)
