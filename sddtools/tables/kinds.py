"""Whether a column holds measurements, states or text."""

import re
from collections import Counter
from typing import Literal

from ..model import Diagnostic, Place
from ..model.finding import fold
from ..ranges.units import split_unit
from . import codes
from .cells import date_problem
from .grid import Grid
from .headings import Column, looks_numeric
from .phrases import status_of
from .roles import holds_notes

Kind = Literal["numeric", "states", "text"]
_DATES = re.compile(r"\b(?:dates?|datum|fecha|collected|updated|modified|flowering|fruiting)\b")
_CODED = re.compile(r"\b(?:states?|codes?|coded)\b")
_CODE_LIST = re.compile(r"\d(?: ?[/&|;] ?\d|, \d)+|\d(?:,\d){2,}|[({]\d(?: ?\d)+[)}]")
_CODE_PAIR = re.compile(r"(\d),(\d)")
_LONGEST_STATE = 80


def filled(counts: Counter[str]) -> dict[str, int]:
    return {text: count for text, count in counts.items() if not status_of(text)}


def _is_figure(text: str) -> bool:
    return looks_numeric(text) or bool(date_problem(text))


def implies_kind(heading: str) -> bool:
    """Whether the heading alone would make a column of words anything but states."""
    return bool(split_unit(heading)[1] or holds_notes(heading))


def holds_numbers(counts: Counter[str]) -> bool:
    """Whether half its values or more are figures. An empty column could hold them."""
    values = filled(counts)
    return 2 * sum(count for text, count in values.items() if _is_figure(text)) >= sum(
        values.values()
    )


def kind_of(
    column: Column, counts: Counter[str], place: Place, report: list[Diagnostic], has_codes: bool
) -> Kind | None:
    """None if there is nothing to go by. With `has_codes`, digits may stand for states."""
    if column.tag:
        return "text" if column.tag == "text" else "states" if column.tag == "states" else "numeric"
    values, name = filled(counts), fold(column.name)
    if not values:
        if column.unit or any(text.startswith("[") for text in counts):
            return "numeric"
        return "states" if any(counts) else None
    if any(text.startswith("{") for text in values):
        return "states"
    if column.unit and any(re.search(r"\d", text) for text in values):
        return "numeric"
    if holds_notes(column.name) or (_DATES.search(name) and any(map(date_problem, values))):
        return "text"
    if holds_numbers(counts):
        return "states" if has_codes and _are_codes(column, values, place, report) else "numeric"
    figures = [text for text in values if _is_figure(text)]
    if not figures and sum(map(len, values)) > _LONGEST_STATE * len(values):
        return "text"
    if figures:
        word = next(text for text in values if not _is_figure(text))
        message = f'"{column.name}" holds both figures ("{figures[0]}") and words ("{word}").'
        report.append(codes.MIXED(message, place, character=column.name))
    return "states"


def _are_codes(
    column: Column, values: dict[str, int], place: Place, report: list[Diagnostic]
) -> bool:
    """Whether single digits number the states, as in 0/1."""
    others = [text for text in values if not (len(text) == 1 or _CODE_LIST.fullmatch(text))]
    if not all((pair := _CODE_PAIR.fullmatch(text)) and pair[1] < pair[2] for text in others):
        return False
    if _CODED.search(fold(column.name)):
        return True
    if any(map(_CODE_LIST.fullmatch, values)) or values.keys() <= {"0", "1"}:
        message = f'The digits of "{column.name}" are read as states, not as counts.'
        report.append(codes.GUESSED(message, place, character=column.name))
        return True
    return False


def is_xper(grid: Grid) -> bool:
    """Whether its cells are as Xper3 writes them."""
    texts = [text for row in grid.rows[:50] for text in row[1:] if text]
    marked = sum(
        text[0] in "{[" or text in ("?", "not described", "not applicable") for text in texts
    )
    return 2 * marked > len(texts) and any(text[0] in "{[" for text in texts)
