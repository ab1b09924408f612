"""Columns of months or seasons, whose ranges may go round the end of the year."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ..model import Cell, State, StateValue, Status, state_id
from ..model.finding import fold
from .glossary import glossary
from .phrases import status_of

_WHOLE_YEAR = re.compile(r"all (?:the )?year(?: round)?|year[- ]round|throughout(?: the year)?")
_LINK = re.compile(r"-|\b(?:to|through|until|à|a|bis)\b")
_PARTING = re.compile(r"[,;/&]|\b(?:and|or|et|y|und)\b")
_PASSED_OVER = re.compile(r"\b(?:early|mid|late|from)\b-?|[().]")
_STRETCH = re.compile(r"[^\W\d_]{3,10}(?:[\W_]+[^\W\d_]{1,10})*\W*")


@cache
def _positions() -> list[dict[str, int]]:
    """For each cycle, the place of each spelling and abbreviation that is one member's alone."""
    result = []
    for members in glossary().cycles:
        places: dict[str, set[int]] = {}
        for place, words in enumerate(members):
            for word in map(fold, words):
                for form in (word, word[:3], word[:4]):
                    places.setdefault(form, set()).add(place)
        result.append({form: min(at) for form, at in places.items() if len(at) == 1})
    return result


def _runs(text: str, places: dict[str, int], size: int) -> list[tuple[int, int]] | None:
    """First and last places, never passing the end. None if the text has another word."""
    text = fold(text).removeprefix("(")
    if _WHOLE_YEAR.fullmatch(text):
        return [(0, size - 1)]
    runs = []
    for stretch in filter(str.strip, _PARTING.split(text)):
        words = _LINK.sub(" ", _PASSED_OVER.sub(" ", stretch)).split()
        if not words or not all(word in places for word in words):
            return None
        if len(words) > 1 and not _LINK.search(stretch):
            runs += [(places[word], places[word]) for word in words]
            continue
        first, last = places[words[0]], places[words[-1]]
        runs += [(first, last)] if first <= last else [(first, size - 1), (0, last)]
    return runs or None


def read_cycle(
    character: str, texts: Iterable[str]
) -> tuple[tuple[State, ...], dict[str, Cell | None]] | None:
    """The states in order, and the cell of each text. None unless they all are times of year."""
    statuses = {text: status_of(text) for text in texts}
    filled = [text for text, status in statuses.items() if not status]
    if not filled or not all(_STRETCH.fullmatch(text.lstrip("(")) for text in filled):
        return None
    for members, places in zip(glossary().cycles, _positions(), strict=True):
        found = {text: _runs(text, places, len(members)) for text in filled}
        # A column that only ever says "spring" may be about water.
        if all(found.values()) and any(a != b for runs in found.values() for a, b in runs or ()):
            states = tuple(State(id=state_id(character, w[0], ()), label=w[0]) for w in members)
            cells: dict[str, Cell | None] = {
                text: Cell(values=(Status(code=status),))
                if status not in (None, "unknown")
                else None
                for text, status in statuses.items()
            }
            return states, cells | {t: _cell(runs or (), states) for t, runs in found.items()}
    return None


def _cell(runs: Iterable[tuple[int, int]], states: Sequence[State]) -> Cell:
    values = []
    for first, last in runs:
        values.append(StateValue(state=states[first].id))
        if last != first:
            values.append(StateValue(state=states[last].id, link="to"))
    return Cell(values=tuple(values))
