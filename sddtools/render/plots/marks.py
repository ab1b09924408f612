"""Specimens to be marked on a plot of evidence."""

from collections.abc import Sequence
from typing import NamedTuple

from ...identify import Identifier, Observation, read_specimens
from ...io.loading import Input
from ...model import UsageError
from .subject import Subject

GivenMark = str | float | Sequence[str | float | None]


class Mark(NamedTuple):
    label: str
    values: tuple[float | None, ...]
    """One for each character of the plot."""
    taxon: int | None = None


def read_marks(
    subject: Subject, identifier: Identifier, given: Sequence[GivenMark], table: Input | None
) -> list[Mark]:
    marks = [_given(subject, identifier, one) for one in given]
    if table is not None:
        read = read_specimens(table, identifier.observer)
        subject.notes += [diagnostic.message for diagnostic in read.diagnostics]
        rows = [
            Mark(label, _values(subject, seen), taxon)
            for (label, seen), taxon in zip(read.specimens, read.truth, strict=True)
        ]
        measured = [row for row in rows if any(value is not None for value in row.values)]
        if lacking := len(rows) - len(measured):
            subject.notes.append(
                f"Not marked, for lack of a measurement: {lacking:,} of {len(rows):,} specimens."
            )
        marks += measured
    return marks


def _values(subject: Subject, seen: Sequence[Observation]) -> tuple[float | None, ...]:
    return tuple(map({one.character: one.value for one in seen}.get, subject.characters))


def _given(subject: Subject, identifier: Identifier, mark: GivenMark) -> Mark:
    parts: Sequence[str | float | None]
    if isinstance(mark, str):
        parts = mark.split(";" if ";" in mark else ",")
    else:
        parts = [mark] if isinstance(mark, int | float) else mark
    if len(parts) != len(subject.characters):
        wanted = "one value, as in 7.5" if len(subject.characters) == 1 else "two, as in 7.5,23"
        raise UsageError(f'The mark "{mark}" needs a value for each character: {wanted}.')
    observe = identifier.observer.observe
    pairs = zip(subject.characters, parts, strict=True)
    seen = [observe(character, [part]) for character, part in pairs if part is not None]
    values = _values(subject, [one for one in seen if one])
    if all(value is None for value in values):
        raise UsageError(f'The mark "{mark}" holds no measurement.')
    return Mark(", ".join("?" if value is None else f"{value:g}" for value in values), values)
