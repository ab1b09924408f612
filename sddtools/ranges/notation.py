"""Range notation such as (20-)24-36(-42) cm, to and from a Measurement."""

import re
from decimal import Decimal

from ..model import Measurement, replace
from ..model.cells import new_measurement
from ..text.figures import span_words
from .conversion import converted
from .readings import DATE, Parsed, dimensions
from .tokens import Ambiguous, Unclear, decimal_mark
from .units import RangeError, unit_in

__all__ = [
    "Parsed",
    "RangeError",
    "decimal_mark",
    "format_range",
    "in_unit",
    "parse_alternatives",
    "parse_range",
    "read_range",
]

_LABELS = {"mean": "mean", "median": "median", "mode": "mode", "sd": "SD", "n": "n ="}
_CIRCUMSTANCE = re.compile(r"(?:in|at|when|on|after|before|if) ")
_NUMBER = r"([0-9]+(?:\.[0-9]+)?)"
_PLAIN = re.compile(
    rf"(?:\({_NUMBER}-\))?{_NUMBER}(?:-{_NUMBER})?(?:-{_NUMBER})?(?:\(-{_NUMBER}\))?"
)
_MAYBE_THOUSANDS = re.compile(r"\.[0-9]{3}(?![0-9])")


def _plain(text: str, decimal: str | None) -> Measurement | None:
    """The commonest forms, read without the grammar."""
    found = _PLAIN.fullmatch(text)
    if not found or (decimal != "." and _MAYBE_THOUSANDS.search(text)):
        return None
    lowest, first, second, third, highest = [Decimal(x) if x else None for x in found.groups()]
    given = [x for x in (lowest, first, second, third, highest) if x is not None]
    if given != sorted(given) or (third is not None and DATE.fullmatch(text)):
        return None
    if second is None:
        return new_measurement(min=lowest, centre=first, max=highest)
    if third is None:
        return new_measurement(min=lowest, low=first, high=second, max=highest)
    return new_measurement(min=lowest, low=first, centre=second, high=third, max=highest)


def read_range(text: str, *, decimal: str | None = None) -> tuple[Parsed, ...]:
    """Each dimension of the text, in its own unit. `decimal` is the source's decimal mark."""
    try:
        return dimensions(text, decimal)
    except Ambiguous as cause:
        raise RangeError(f'"{text}" has more than one reading: {cause}.') from None
    except Unclear as cause:
        raise RangeError(f'"{text}" is not a number or a range: {cause}.') from None


def parse_range(text: str, unit: str = "", *, decimal: str | None = None) -> Measurement:
    """One range, in a character's unit. Text that names no unit is taken to be in it."""
    found = parse_alternatives(text, unit, decimal=decimal)
    if len(found) > 1:
        raise RangeError(f'"{text}" gives {len(found)} alternatives where one range is needed.')
    return found[0]


def parse_alternatives(
    text: str, unit: str = "", *, decimal: str | None = None
) -> tuple[Measurement, ...]:
    """As `parse_range`, for text that may be "2-4 or 8-10"."""
    if plain := _plain(text, decimal):
        return (plain,)
    own = unit.strip()
    if own and not unit_in(own):  # such as "per 10 mm", which the grammar would not know
        text = text.strip().removesuffix(f" {own}")
    found = read_range(text, decimal=decimal)
    if len(found) > 1:
        raise RangeError(f'"{text}" gives {len(found)} dimensions where one is needed.')
    try:
        return in_unit(found[0], own)
    except RangeError as error:
        raise RangeError(f'"{text}" does not fit the character: {error}') from None


def in_unit(parsed: Parsed, unit: str) -> tuple[Measurement, ...]:
    """The alternatives of one dimension in a character's unit, with any remark as their note."""
    target, remark = unit_in(unit), parsed.remark
    if parsed.unit and not target:
        has = f'the unit "{unit}"' if unit else "no unit"
        raise RangeError(f"it is in {parsed.unit}, and the character has {has}.")
    if f" {remark.lower()} " in f" {unit.lower()} ":
        remark = ""
    rate = unit and remark.startswith(("per ", "/"))
    if rate or (remark and target and not parsed.unit and not _CIRCUMSTANCE.match(remark)):
        raise RangeError(f'"{remark}" is not a unit that can be converted to "{unit}".')
    found = parsed.alternatives or (parsed.measurement,)
    if target and parsed.unit not in ("", target.symbol):
        found = tuple(converted(part, parsed.unit, target.symbol) for part in found)
    return tuple(replace(part, note=remark) for part in found) if remark else found


def format_range(measurement: Measurement) -> str:
    """The figures, open ends and statistics in notation, with a decimal point and no unit.

    RangeError if the notation has no form for them. Figures that are out of order are written
    as they stand, though they cannot be read back.
    """
    m = measurement
    labelled = {name: x for name in _LABELS if (x := getattr(m, name)) is not None}
    clauses = []
    if not (m.low is m.centre is m.high is None):
        text = _format_span(m)
    elif m.open_low or m.open_high:
        raise RangeError("An open range needs a limit.")
    else:
        clauses = [
            f"{name} {x:f}" for name in ("min", "max") if (x := getattr(m, name)) is not None
        ]
        text = ""
        if m.mean is not None and m.sd is not None:
            text = f"{labelled.pop('mean'):f} ± {labelled.pop('sd'):f}"
    clauses += [f"{_LABELS[name]} {number:f}" for name, number in labelled.items()]
    if (error := m.statistic("SEMean")) is not None and (m.n is None or m.sd is not None):
        clauses.append(f"SE {error:f}")
    about = "c. " if m.approximate else ""
    if text:
        return f"{about}{text} ({', '.join(clauses)})" if clauses else about + text
    if not clauses or clauses[0].startswith("n ="):
        raise RangeError("A range needs both its limits, or a typical value.")
    return ", ".join(clauses).replace(" ", f" {about}", 1)


def _format_span(m: Measurement) -> str:
    usual = [number for number in (m.low, m.centre, m.high) if number is not None]
    is_one_sided = (m.low is None) != (m.high is None)
    if is_one_sided and (len(usual) > 1 or not (m.open_low if m.low is None else m.open_high)):
        raise RangeError("A range needs both its limits, or a typical value.")
    if len(usual) == 1 and m.open_low + m.open_high > is_one_sided:
        raise RangeError("A single value cannot be open.")
    given = (m.min, m.low, m.centre, m.high, m.max)
    texts = [None if number is None else f"{number:f}" for number in given]
    filled = [place for place, text in enumerate(texts) if text]
    # A one-sided range is open at its one limit; any other, at its outermost figure.
    first, last = (filled[m.min is not None],) * 2 if is_one_sided else (filled[0], filled[-1])
    if m.open_low:
        texts[first] = f"{'up to ' if is_one_sided else '<'}{texts[first]}"
    if m.open_high:
        texts[last] = f"{texts[last]}+"
    if m.max is not None and usual[-1].is_signed() and not m.max.is_signed():
        texts[-1] = f"+{texts[-1]}"
    return span_words(texts)
