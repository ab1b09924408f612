"""A cell as one SDD element can hold it, in measures that other programs read.

IKey+ keeps only a character's last element in a description. It and the CDM know no central
measure but the mean, and IKey+ needs both limits. The remainder restores what this blurs.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import isfinite

from ...matrix.cells import resolve
from ...matrix.intervals import intervals
from ...model import Cell, Character, Measurement, Status, Text, TextValue, Value, Wording, replace
from ...model.compact import changed
from ...model.text import escape, main
from ...text.figures import range_words


def single(cell: Cell, character: Character) -> Cell:
    """One record, with at most one measurement or text. States are joined as they are written."""
    cell = _one_record(cell) if cell.others else cell
    if character.categorical and character.states:
        return cell
    data = [value for value in cell.values if not isinstance(value, Status)]
    numbers = [value for value in data if isinstance(value, Measurement)]
    texts = [value for value in data if isinstance(value, TextValue)]
    one: Value
    if character.numeric and numbers:
        one = with_limits(numbers[0]) if len(numbers) == 1 else _spanning(numbers, character)
    elif len(texts) > 1:
        one = TextValue(text=_joined(t.text for t in texts), note=_joined(t.note for t in texts))
    else:
        return cell
    return changed(cell, values=(one, *(v for v in cell.values if isinstance(v, Status))))


def blurred(cell: Cell, character: Character) -> list[str]:
    """What other programs will not see of its figures."""
    numbers = [v for v in cell.all_values() if isinstance(v, Measurement) and character.numeric]
    if len(numbers) > 1:
        return ["gaps between alternative figures (written as one range)"]
    if numbers and with_limits(numbers[0]) is not numbers[0]:
        return ["marks that a value stands alone (written as its own limit)"]
    return []


def _one_record(cell: Cell) -> Cell:
    records = [cell, *(_one_record(other) for other in cell.others)]
    is_shared = all(record.note == cell.note for record in records)
    values: list[Value] = []
    for record in records:
        note = "" if is_shared else record.note
        values += (replace(value, note=_joined([note, value.note])) for value in record.values)
    return replace(
        cell,
        values=tuple(dict.fromkeys(values)),
        note=cell.note if is_shared else _joined(r.note for r in records if not r.values),
        media=tuple(dict.fromkeys(one for record in records for one in record.media)),
        others=(),
    )


def _joined(texts: Iterable[Text]) -> Text:
    given = list(dict.fromkeys(filter(None, texts)))
    if len(given) < 2:
        return given[0] if given else ""
    by_language: dict[str, list[str]] = defaultdict(list)
    for text in given:
        for one in (Wording(text=text),) if isinstance(text, str) else text:
            by_language[one.language].append(one.text)
    versions = tuple(Wording(text="; ".join(own), language=k) for k, own in by_language.items())
    return versions if any(by_language) else main(versions)


def with_limits(m: Measurement) -> Measurement:
    """A side that has no limit, and is not open, ends at the typical value. A mean is no limit."""
    if m.low is not None and m.high is not None:
        return m
    _, low, _, high, _ = m.span()
    centre = m.statistic("ObserverEstCentral") if m.centre is None else m.centre
    if m.sd is not None:
        centre = None
    limits = {}
    if m.min is m.low is None:
        limits["low"] = centre if low is None and not m.open_low else low
    if m.max is m.high is None:
        limits["high"] = centre if high is None and not m.open_high else high
    return changed(m, **limits) if any(x is not None for x in limits.values()) else m


def _spanning(values: Sequence[Measurement], character: Character) -> Measurement:
    """From the lowest limit to the highest. A note says which figures it was about."""
    cell = resolve(Cell(values=tuple(values)), character, {}, {}, "written")
    written = {float(x): x for span in cell.spans for x in span if x is not None}

    def ends(usual: bool) -> list[Decimal | None]:
        lows, highs = zip(*intervals(cell, character, usual=usual, errors=False), strict=True)
        outer = min(lows), max(highs)
        return [written.get(x, Decimal(f"{x:.6g}")) if isfinite(x) else None for x in outer]

    (lowest, highest), (low, high) = ends(usual=False), ends(usual=True)
    notes = (
        f"{escape(range_words(span, one.open_low, one.open_high))}: {main(one.note)}"
        for one, span in zip(cell.measurements, cell.spans, strict=True)
        if one.note
    )
    return Measurement(
        min=None if lowest == low else lowest,
        low=low,
        high=high,
        max=None if highest == high else highest,
        note=_joined(notes),
        modifiers=tuple(m for m in values[0].modifiers if all(m in v.modifiers for v in values)),
    )
