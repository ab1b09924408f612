"""Measurements as classes, for formats and programs that take only states."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, Decimal
from itertools import pairwise
from math import inf, isfinite

from ..matrix import Matrix, Resolved, StateSet, set_of
from ..matrix.intervals import intervals
from ..matrix.questions import ask
from ..model import Character, KeyState, Span
from ..text.figures import range_words

MOST_CLASSES = 8


def class_name(one: KeyState, character: Character) -> str:
    if not character.numeric:
        names = [state.name for state in character.states if state.id in one.states]
        if character.type == "ordered" and len(names) > 2:
            return f"{names[0]} to {names[-1]}"
        return " or ".join(names)
    words = range_words(Span(None, one.low, None, one.high, None)) or "any"
    return f"{words} {character.full_unit}".strip()


def classes_of(
    cell: Resolved, character: Character, classes: Sequence[KeyState], *, usual: bool = False
) -> StateSet:
    """Those that a known cell reaches. Their ends count, so one value may be in two."""
    if not character.numeric:
        own = {state.id for n, state in enumerate(character.states) if cell.states >> n & 1}
        return set_of(n for n, one in enumerate(classes) if own.intersection(one.states))
    allowed = intervals(cell, character, usual=usual, errors=not usual)
    return set_of(
        n
        for n, one in enumerate(classes)
        for low, high in allowed
        if low <= (inf if one.high is None else float(one.high))
        and high >= (-inf if one.low is None else float(one.low))
    )


def natural_classes(matrix: Matrix, index: int) -> list[KeyState]:
    """Cut where one taxon's range ends before another's starts, or failing that where any ends."""
    question = ask(matrix, index, matrix.everyone)
    ends = {x for own in question.intervals.values() for pair in own for x in pair if isfinite(x)}
    gaps = question.gaps or list(pairwise(sorted(ends)))
    if not gaps:
        return [KeyState(low=(x := _decimal(end)), high=x) for end in ends]
    count = min(len(gaps), MOST_CLASSES - 1)
    chosen = [gaps[(2 * n + 1) * len(gaps) // (2 * count)] for n in range(count)]
    if matrix.characters[index].type == "integer" and all(x.is_integer() for x in ends):
        highs = [_decimal((low + high - 1) // 2) for low, high in chosen]
        lows = [high + 1 for high in highs]
    else:
        lows = highs = [_roundest(_decimal(low), _decimal(high)) for low, high in chosen]
    pairs = zip([None, *lows], [*highs, None], strict=True)
    return [KeyState(low=low, high=high) for low, high in pairs]


def _decimal(number: float) -> Decimal:
    return Decimal(f"{Decimal(repr(number)).normalize():f}")


def _roundest(low: Decimal, high: Decimal) -> Decimal:
    """The number with the fewest digits that lies strictly between two."""
    top = max(abs(low), abs(high)).adjusted()
    for power in range(top, top - 20, -1):
        step = Decimal(1).scaleb(power)
        if (found := ((low + step / 1000) / step).to_integral(ROUND_CEILING) * step) < high:
            return Decimal(f"{found.normalize() + 0:f}")
    return low
