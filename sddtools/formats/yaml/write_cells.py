"""The shortest form of each cell that reads back exactly."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from ...files.yamltext import Raw
from ...model import Cell, Measurement, ModifierUse, StateValue, Status, Value
from ...model.base import stated_fields
from ...model.cells import FIGURES, new_measurement
from ...ranges.notation import format_range, parse_range
from ...ranges.units import RangeError
from .decode import Unreadable
from .encode import encode, fields, one_or_list
from .names import Column
from .phrases import is_frequencies, parse_phrase

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def cell_form(column: Column, cell: Cell) -> Any:
    rest = {}
    if stated_fields(cell).keys() - {"values"}:
        rest = fields(cell, {"others": partial(_others, column)}, without=("values",))
    if rest.keys() <= {"note"} and isinstance(cell.note, str):
        alternatives = sum(value.link == "or" for value in cell.values)
        if alternatives <= 1 and (phrase := _phrase(column, cell.values, cell.note)):
            return phrase
    if not cell.values:
        return {**rest, "values": []} if is_frequencies(rest, column) else rest or []
    values = _frequencies(column, cell.values)
    if values is not None:
        return {"values": values, **rest} if rest else values
    items = _items(column, cell.values)
    alone = len(items) == 1 and isinstance(items[0], dict) and "note" not in rest
    if alone and not is_frequencies(items[0] | rest, column):
        return items[0] | rest
    return {"values": one_or_list(items), **rest} if rest else items


def _others(column: Column, cells: Sequence[Cell]) -> list[Any]:
    return [cell_form(column, cell) for cell in cells]


def _notation(value: Measurement, *flags: str) -> str:
    """The five figures only: statistics are clearer under their own keys."""
    if value.low is value.centre is value.high is None:
        raise RangeError("There is no range.")
    return format_range(_only(value, FIGURES + flags))


def _only(value: Measurement, names: Sequence[str]) -> Measurement:
    return new_measurement(**{name: getattr(value, name) for name in names})


def _as_number(text: str) -> str:
    return Raw(text) if _PLAIN_NUMBER.fullmatch(text) else text


def _phrase(column: Column, values: tuple[Value, ...], note: str = "") -> str | None:
    words = [f"<{note}>"] if note else []
    try:
        for position, value in enumerate(values):
            if position:
                words.append(value.link)
            if value.modifiers:
                words += [column.modifiers.name(use.modifier) for use in value.modifiers]
            if isinstance(value, StateValue):
                words.append(column.states.name(value.state))
            elif isinstance(value, Measurement):
                words.append(_notation(value, "open_low", "open_high", "approximate"))
            else:
                words.append(value.code if isinstance(value, Status) else str(value.text))
            if value.note:
                words.append(f"<{value.note}>")
        text = " ".join(words)
        if text and parse_phrase(text, column) == (note, values):
            return _as_number(text) if column.numeric else text
    except (RangeError, Unreadable):
        pass
    return None


def _frequencies(column: Column, values: Sequence[Value]) -> dict[str, Any] | None:
    result: dict[str, Any] = {}
    for value in values:
        if not isinstance(value, StateValue) or value.frequency is None:
            return None
        if value != StateValue(state=value.state, frequency=value.frequency):
            return None
        result[column.states.name(value.state)] = encode(value.frequency)
    return result if len(result) == len(values) and is_frequencies(result, column) else None


def _items(column: Column, values: Sequence[Value]) -> list[Any]:
    """One phrase for each alternative, or else a mapping for each of its values."""
    groups: list[list[Value]] = []
    for value in values:
        if value.link == "or" or not groups:
            groups.append([])
        groups[-1].append(value)
    items: list[Any] = []
    for group in map(tuple, groups):
        if not (phrase := column.words.get(group)):
            phrase = column.words[group] = _phrase(column, group)
        items += [phrase] if phrase else [_long_form(column, value) for value in group]
    return items


def _long_form(column: Column, value: Value) -> dict[str, Any]:
    def modifier(use: ModifierUse) -> Any:
        found = fields(use, {"modifier": column.modifiers.name})
        return found if len(found) > 1 else found["modifier"]

    writers = {
        "state": column.states.name,
        "modifiers": lambda uses: one_or_list([modifier(use) for use in uses]),
    }
    found = fields(value, writers)
    if isinstance(value, Measurement):
        if text := _range(value):
            found = {"range": text} | {k: v for k, v in found.items() if k not in FIGURES}
        if not column.numeric or found.keys() <= {"note"}:
            found = {"kind": "measurement"} | found
    return found


def _range(value: Measurement) -> str | None:
    try:
        text = _notation(value)
        again = parse_range(text, decimal=".")
    except RangeError:
        return None
    return _as_number(text) if again == _only(value, FIGURES) else None
