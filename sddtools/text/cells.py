"""Cells in a taxonomist's words. Nothing private is ever put into words."""

from collections.abc import Sequence

from ..model import (
    Cell,
    Character,
    Dataset,
    Distribution,
    Measurement,
    ModifierUse,
    Span,
    StateValue,
    Status,
    Text,
    Value,
)
from ..model.base import replace, stated_fields
from ..model.distributions import Mixture
from ..model.text import plain
from .figures import figure, range_words
from .lists import quoted, shorten

WITHHELD = "a withheld value"


def unit_words(character: Character, prefix: str = "") -> str:
    """The unit, with a space before it."""
    unit = (replace(character, unit_prefix=prefix) if prefix else character).full_unit
    return f" {unit}" if unit else ""


def distribution_words(distribution: Distribution) -> str:
    if isinstance(distribution, Mixture):
        parts = ", ".join(map(distribution_words, distribution.parts))
        return f"mixture({parts}; weights {', '.join(map(figure, distribution.weights))})"
    given = (f"{k} {figure(v)}" for k, v in stated_fields(distribution).items())
    return f"{distribution.family}({', '.join(given)})"


def measurement_words(m: Measurement, character: Character) -> str:
    unit = unit_words(character, m.unit_prefix)
    span = range_words(Span(m.min, m.low, m.centre, m.high, m.max), m.open_low, m.open_high)
    fields = () if span else ("min", "max")
    parts = [span + unit] if span else []
    for field in (*fields, "mean", "median", "mode", "sd", "n", "credibility"):
        if (number := getattr(m, field)) is not None:
            own_unit = "" if field in ("n", "credibility") else unit
            parts.append(f"{field} {figure(number)}{own_unit}")
    for statistic in m.statistics:
        parameter = "" if statistic.parameter is None else f"({figure(statistic.parameter)})"
        parts.append(f"{statistic.type}{parameter} {figure(statistic.value)}")
    if m.distribution:
        parts.append(distribution_words(m.distribution))
    beyond = "" if span else " or less" * m.open_low + " or more" * m.open_high
    return "about " * m.approximate + (", ".join(parts) or "no figures") + beyond


class CellWords:
    """Puts the cells of one data set into words."""

    def __init__(self, dataset: Dataset) -> None:
        self._modifiers = dataset.modifiers()

    def cell(self, cell: Cell | None, character: Character) -> str:
        if cell is None:
            return "not scored"
        if cell.has("withheld"):
            return WITHHELD
        words = self.values(cell.values, character) + _note(cell.note)
        return "; ".join([words, *(self.cell(other, character) for other in cell.others)])

    def values(self, values: Sequence[Value], character: Character) -> str:
        words = [
            f"{f'{value.link} ' if index else ''}{self.value(value, character)}"
            for index, value in enumerate(values)
        ]
        return " ".join(words) or "no value"

    def value(self, value: Value, character: Character) -> str:
        if isinstance(value, StateValue):
            names = (state.name for state in character.states if state.id == value.state)
            words = quoted(next(names, value.state))
            if value.frequency is not None:
                words += f" (frequency {figure(value.frequency)})"
        elif isinstance(value, Measurement):
            words = measurement_words(value, character)
        elif isinstance(value, Status):
            words = value.code.replace("-", " ")
        else:
            words = quoted(plain(value.text))
        return " ".join([*map(self._modifier, value.modifiers), words]) + _note(value.note)

    def _modifier(self, use: ModifierUse) -> str:
        modifier = self._modifiers.get(use.modifier)
        limits = "-".join(figure(x) for x in (use.lower, use.upper) if x is not None)
        return (modifier.name if modifier else use.modifier) + (f" ({limits})" if limits else "")


def _note(note: Text) -> str:
    words = plain(note)
    return f" <{shorten(words)}>" if words else ""
