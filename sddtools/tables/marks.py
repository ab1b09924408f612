"""Commas and points that a column's numbers leave in doubt."""

import re
from collections.abc import Collection

from ..ranges.notation import decimal_mark

_PAIR = re.compile(r"(0|[1-9]\d*),([1-9]\d*)")
_LIST = re.compile(r"\d+(?:, ?\d+)+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def as_list(text: str) -> str:
    """In a column of counts, "4,5" is two of them."""
    return re.sub(", ?", "; ", text) if _LIST.fullmatch(text) else text


def is_list(text: str) -> bool:
    """Three whole numbers with commas are no decimal, and nor are two with a space."""
    is_grouped = re.fullmatch(r"\d{1,3}(?:,\d{3})+", text)
    return bool(_LIST.fullmatch(text)) and (text.count(",") > 1 or ", " in text) and not is_grouped


def doubtful_comma(texts: Collection[str], elsewhere: Collection[str]) -> str | None:
    """A cell that may be a decimal or two counts. `elsewhere` has the other columns' cells."""
    commas = [text for text in texts if re.search(r"\d,\d", text) and not is_list(text)]
    pairs = [pair for text in commas if (pair := _ascending(text))]
    if not commas or len(pairs) < len(commas):
        return None
    if decimal_mark(text for text in elsewhere if not (_ascending(text) or is_list(text))) != ",":
        return commas[0]
    # The file has decimal commas, so the parts must also be like the column's whole numbers.
    whole = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
    is_like = whole and all(min(whole) <= 2 * a and b <= 2 * max(whole) for a, b in pairs)
    return commas[0] if is_like else None


def _ascending(text: str) -> tuple[int, int] | None:
    found = _PAIR.fullmatch(text) if len(text) < 20 else None
    is_pair = found and int(found[1]) < int(found[2]) and len(found[2]) != 3
    return (int(found[1]), int(found[2])) if found and is_pair else None


def doubtful_point(texts: Collection[str]) -> str | None:
    """A cell such as 1.200, where all the others are like it or like 800."""
    pointed = [text for text in texts if "." in text]
    hundreds = sum(text.isdecimal() and len(text) == 3 for text in texts)
    are_alike = pointed and all(map(_THOUSANDS.fullmatch, pointed))
    return pointed[0] if are_alike and hundreds and all(float(t) < 100 for t in pointed) else None
