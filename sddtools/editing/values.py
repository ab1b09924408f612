"""Comparing and combining one old cell with one new."""

from ..matrix import Resolved, bits
from ..matrix.cells import without_prefix
from ..matrix.intervals import intervals
from ..model import Cell, Character, Measurement, StateValue, TextValue, Value, replace
from ..model.cells import FIGURES
from ..model.text import main, plain
from ..ranges.conversion import converted
from ..ranges.notation import format_range
from ..ranges.units import RangeError

OUTCOMES = {"keep": "kept", "replace": "replaced", "both": "combined"}
"""By the way that a conflict is settled."""
_STATISTICS = ("mean", "median", "mode", "sd", "n")


def in_unit_of(value: Measurement, source: Character, target: Character) -> Measurement:
    """Raises RangeError if the units do not fit. With no unit, it is in the target's."""
    value = without_prefix(value, source)
    return converted(value, source.full_unit, target.full_unit) if source.full_unit else value


def _texts(cell: Resolved) -> list[str]:
    values = cell.cell.all_values() if cell.cell else ()
    return [plain(value.text) for value in values if isinstance(value, TextValue)]


def _figures(value: Measurement, character: Character) -> tuple[object, ...]:
    value = without_prefix(value, character)
    return value.span(), value.open_low, value.open_high, value.sd, value.n


def agreed(old: Resolved, new: Resolved, character: Character) -> Cell | None:
    """The old cell with whatever the new one adds to it, or None if they differ."""
    cell = old.cell or Cell()
    if old.status != new.status:
        return None
    if old.status == "inapplicable":
        return cell
    if character.categorical:
        return _with_frequencies(cell, new) if old.states == new.states else None
    if not character.numeric:
        return cell if _texts(old) == _texts(new) else None
    was, now = ([_figures(m, character) for m in c.measurements] for c in (old, new))
    if was == now or (character.type == "integer" and _same_counts(old, new, character)):
        return cell
    if len(was) != 1 or len(now) != 1 or cell.others:
        return None
    first = without_prefix(old.measurements[0], character)
    second = new.measurements[0]
    if _is_range_of(second, first):
        return cell
    joined = _joined(first, second, intervals(old, character)[0])
    if joined is None and all(getattr(first, name) is None for name in FIGURES):
        joined = _joined(second, first, intervals(new, character)[0])
    if joined is None or joined == first:
        return None if joined is None else cell
    values = tuple(joined if isinstance(v, Measurement) else v for v in cell.values)
    return replace(cell, values=values, sample=(new.cell and new.cell.sample) or cell.sample)


def _same_counts(old: Resolved, new: Resolved, character: Character) -> bool:
    """ "2 or 3" is "2-3"."""
    if any(getattr(m, name) is not None for m in new.measurements for name in _STATISTICS):
        return False

    def runs(cell: Resolved, usual: bool) -> list[tuple[float, float]]:
        found: list[tuple[float, float]] = []
        for low, high in sorted(intervals(cell, character, usual=usual)):
            if found and low <= found[-1][1] + 1:
                found[-1] = found[-1][0], max(high, found[-1][1])
            else:
                found.append((low, high))
        return found

    return all(runs(old, usual) == runs(new, usual) for usual in (False, True))


def _is_range_of(new: Measurement, old: Measurement) -> bool:
    """Whether it only repeats the range of a value that has statistics too."""
    bare = replace(old, mean=None, median=None, mode=None)
    same = (bare.span(), old.open_low, old.open_high) == (new.span(), new.open_low, new.open_high)
    return same and all(getattr(new, name) is None for name in _STATISTICS)


def _joined(
    published: Measurement, measured: Measurement, limits: tuple[float, float]
) -> Measurement | None:
    """A range with statistics whose every figure lies within its outer limits."""
    given = {name: x for name in _STATISTICS if (x := getattr(measured, name)) is not None}
    figures = [*measured.span(), measured.mean, measured.median, measured.mode]
    if not given or not all(limits[0] <= float(x) <= limits[1] for x in figures if x is not None):
        return None
    if any(getattr(published, name) not in (None, x) for name, x in given.items()):
        return None
    statistics = tuple(dict.fromkeys((*published.statistics, *measured.statistics)))
    return replace(published, **given, statistics=statistics)


def _with_frequencies(cell: Cell, new: Resolved) -> Cell | None:
    values = new.cell.values if new.cell else ()
    shares = {v.state: v.frequency for v in values if isinstance(v, StateValue) and v.frequency}
    stated = {v.state: v.frequency for v in cell.values if isinstance(v, StateValue)}
    if any(stated.get(state) not in (None, share) for state, share in shares.items()):
        return None
    if not shares or shares.keys() != stated.keys():
        return cell
    return replace(
        cell,
        values=tuple(
            replace(v, frequency=shares[v.state]) if isinstance(v, StateValue) else v
            for v in cell.values
        ),
    )


def both(old: Cell, new: Cell) -> Cell:
    """As alternatives. Frequencies from two sources would not add up, so they go."""
    values: list[Value] = []
    seen: set[str] = set()
    for value in (*old.values, *new.values):
        if isinstance(value, StateValue):
            if value.frequency == 0 or (value.state in seen and value.link != "to"):
                continue
            seen.add(value.state)
            value = replace(value, frequency=None)
        if value not in values:
            values.append(value)
    return replace(old, values=tuple(values), others=(*old.others, *new.others))


def shown(cell: Resolved, character: Character) -> str:
    if cell.status != "known":
        return cell.status
    words = [character.states[state].name for state in bits(cell.states)] + _texts(cell)
    for value in cell.cell.values if cell.cell else ():
        if isinstance(value, StateValue) and value.frequency:
            name = next(s.name for s in character.states if s.id == value.state)
            words = [f"{w} ({value.frequency:.0%})" if w == name else w for w in words]
    for measurement in cell.measurements:
        value = without_prefix(measurement, character)
        try:
            text = format_range(replace(value, statistics=()))
        except RangeError:
            text = "-".join(f"{x:f}" for x in value.span() if x is not None)
        words.append(f"{text} {character.full_unit}".strip())
    return " / ".join(words) or "variable"


def with_notes_of(old: Cell | None, new: Cell) -> tuple[Cell, list[str]]:
    """The new values with the old one's notes, and the notes that have no value left."""
    if old is None:
        return new, []

    def subject(value: Value) -> object:
        return value.state if isinstance(value, StateValue) else type(value)

    said = {main(value.note) for value in new.all_values()}
    notes = [v for v in old.all_values() if v.note and main(v.note) not in said]
    values = list(new.values)
    for index, value in enumerate(values):
        if not value.note and (same := [v for v in notes if subject(v) == subject(value)]):
            values[index] = replace(value, note=same[0].note)
            notes.remove(same[0])
    kept = {name: getattr(new, name) or getattr(old, name) for name in ("note", "media")}
    return replace(new, values=tuple(values), **kept), [
        plain(v.note) or "a private note" for v in notes
    ]
