"""What one cell comes to."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ..model import (
    UNIT_PREFIXES,
    UNKNOWN,
    Cell,
    Character,
    Measurement,
    Modifier,
    Span,
    StateValue,
    Status,
    TextValue,
    replace,
)
from ..ranges.reported import limits_of
from .sets import StateSet

Source = Literal["written", "implicit", "inherited", "dependency", "nothing"]


@dataclass(slots=True, eq=False)
class Resolved:
    """What a cell comes to. Withheld values resolve to unknown, so that none can leak.

    Taxa that have the same cell share one of these, so it is compared by identity.
    """

    status: Literal["known", "unknown", "inapplicable"]
    source: Source
    cell: Cell | None = None
    states: StateSet = 0
    misinterpreted: StateSet = 0
    """States that the taxon lacks but that users tend to pick."""
    measurements: tuple[Measurement, ...] = ()
    """A range that goes round a cycle, as November to February does, is two."""
    spans: tuple[Span, ...] = ()
    """One for each measurement, in the character's unit."""
    variable: bool = False
    or_unknown: bool = False
    """Unknown is among the alternatives, so the values rule nothing out."""
    or_inapplicable: bool = False
    """Inapplicable is among the alternatives."""


NOTHING = Resolved("unknown", "nothing")
RULED_OUT = Resolved("inapplicable", "dependency")


def resolve(
    cell: Cell,
    character: Character,
    position: dict[str, int],
    modifiers: dict[str, Modifier],
    source: Source,
) -> Resolved:
    """What one cell says by itself. `position` has each state's, by id."""
    states = misinterpreted = 0
    previous = None
    measurements: list[Measurement] = []
    codes: set[str] = set()
    has_text = False
    for value in cell.all_values() if cell.others else cell.values:
        if type(value) is StateValue:
            state = position.get(value.state)
            if state is None or value.frequency == 0:
                continue
            if value.modifiers and is_misinterpretation(value, modifiers):
                misinterpreted |= 1 << state
                continue
            states |= 1 << state
            if value.link == "to" and previous is not None and character.type == "ordered":
                states |= (1 << max(state, previous)) - (1 << min(state, previous))
            previous = state
        elif type(value) is TextValue:
            has_text = True
        elif type(value) is Status:
            codes.add(value.code)
        elif type(value) is Measurement and character.numeric:
            measurements.append(value)
    if "withheld" in codes:
        return Resolved("unknown", source, UNKNOWN)
    variable = "variable" in codes
    if variable:
        states = (1 << len(character.states)) - 1
    if not (states or measurements or has_text or variable):
        if "inapplicable" in codes and "unknown" not in codes:
            return Resolved("inapplicable", source, cell)
        return Resolved(
            "unknown", source, cell, 0, misinterpreted, or_inapplicable="inapplicable" in codes
        )
    if measurements and character.xml and character.cycle:
        measurements = [piece for one in measurements for piece in _unwound(one, *character.cycle)]
    spans = tuple([_in_own_unit(one, character) for one in measurements]) if measurements else ()
    return Resolved(
        "known",
        source,
        cell,
        states,
        misinterpreted & ~states,
        tuple(measurements),
        spans,
        variable,
        "unknown" in codes,
        "inapplicable" in codes,
    )


def is_misinterpretation(value: StateValue, modifiers: dict[str, Modifier]) -> bool:
    for use in value.modifiers:
        if use.modifier in modifiers and modifiers[use.modifier].kind == "misinterpretation":
            return True
    return False


def unit_shift(measurement: Measurement, character: Character) -> int:
    """The power of ten that brings a measurement to its character's unit."""
    if not measurement.unit_prefix:
        return 0
    own = UNIT_PREFIXES.get(character.unit_prefix, 0)
    return UNIT_PREFIXES.get(measurement.unit_prefix, own) - own


def without_prefix(measurement: Measurement, character: Character) -> Measurement:
    """With every figure in the character's own unit."""
    if not measurement.unit_prefix:
        return measurement
    from ..ranges.conversion import rescaled

    shift = unit_shift(measurement, character)
    return replace(rescaled(measurement, lambda x, _: x.scaleb(shift)), unit_prefix="")


def _in_own_unit(measurement: Measurement, character: Character) -> Span:
    span, shift = limits_of(measurement), unit_shift(measurement, character)
    return span.scaled(shift) if shift else span


def _unwound(one: Measurement, start: Decimal, end: Decimal) -> list[Measurement]:
    """The stretches of a cycle that a range covers."""
    figures = [x for x in limits_of(one) if x is not None and x.is_finite()]
    if len(figures) > 1 and figures != sorted(figures):
        kept = Measurement(note=one.note, modifiers=one.modifiers, unit_prefix=one.unit_prefix)
        return [replace(kept, low=figures[0], high=end), replace(kept, low=start, high=figures[-1])]
    return [one]
