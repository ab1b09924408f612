"""Cells and lists in a taxonomist's words. Nothing private is ever put into words."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from ..model import (
    Cell,
    Character,
    Dataset,
    Distribution,
    Measurement,
    ModifierUse,
    StateValue,
    Status,
    Text,
    Value,
)
from ..model.base import replace, stated_fields
from ..model.distributions import Mixture
from ..model.text import plain

WITHHELD = "a withheld value"
_LONGEST_TEXT = 80
_LISTED = 5


def shorten(words: str, limit: int = _LONGEST_TEXT) -> str:
    return words if len(words) <= limit else f"{words[: limit - 3]}..."


def quoted(words: str) -> str:
    return f'"{shorten(words)}"'


def quoted_path(path: str) -> str:
    """A long path loses its start, as its end names the file."""
    return quoted(path if len(path) <= _LONGEST_TEXT else f"...{path[3 - _LONGEST_TEXT :]}")


def listing(names: Iterable[str], count: int | None = None) -> str:
    """Names in a sentence, cut short. With `count`, only the names that are shown are consumed."""
    if count is None:
        names = list(names)
        count = len(names)
    shown = [name for _, name in zip(range(_LISTED), names, strict=False)]
    if count > len(shown):
        shown.append(f"{count - len(shown)} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def figure(number: Decimal | float) -> str:
    if isinstance(number, Decimal):
        return f"{number:f}" if abs(number.adjusted()) < 20 else str(number)
    return f"{number:g}"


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


def _range_words(m: Measurement) -> str:
    usual = [figure(x) for x in (m.low, m.centre, m.high) if x is not None]
    if not usual or (m.low is None) != (m.high is None):
        return ""
    joint = " to " if any(x.startswith("-") for x in usual) else "-"
    before = "" if m.min is None else f"({figure(m.min)}-)"
    after = "" if m.max is None else f"(-{figure(m.max)})"
    return before + joint.join(usual) + after


def measurement_words(m: Measurement, character: Character) -> str:
    unit = unit_words(character, m.unit_prefix)
    span = _range_words(m)
    fields = () if span else ("min", "low", "centre", "high", "max")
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
    words = ", ".join(parts) or "no figures"
    beyond = " or less" * m.open_low + " or more" * m.open_high
    return "about " * m.approximate + words + beyond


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
