"""Every figure of a character in another unit, so that hidden figures follow a change of unit."""

from decimal import Decimal
from typing import Any

from ..model import Cell, Dataset, KeyState, Measurement, Record, Specimen, Taxon, replace
from ..model.keys import Answer
from ..ranges.conversion import rescaled, rescaled_estimate
from ..ranges.units import convert

_HOLDERS = ("characters", "key_states", "taxa", "samples", "specimens", "keys", "leads", "answers")


class UnitChange:
    """The data go back to the old unit, take their remainder, and come forward again."""

    def __init__(self, character: str, old: str, new: str) -> None:
        """Raises RangeError if the units do not fit."""
        convert(Decimal(1), old, new)
        self._rescale = self._back
        self._character, self._old, self._new = character, old, new
        self._as_typed: dict[tuple[Decimal, bool], Decimal] = {}

    def _back(self, figure: Decimal, is_spread: bool) -> Decimal:
        old = convert(figure, self._new, self._old, difference=is_spread)
        self._as_typed[old, is_spread] = figure
        return old

    def _forward(self, figure: Decimal, is_spread: bool) -> Decimal:
        new = convert(figure, self._old, self._new, difference=is_spread)
        return self._as_typed.get((figure, is_spread), new)

    def undo(self, dataset: Dataset) -> Dataset:
        self._rescale = self._back
        return self._record(dataset)  # type: ignore[no-any-return]

    def redo(self, dataset: Dataset) -> Dataset:
        self._rescale = self._forward
        return self._record(dataset)  # type: ignore[no-any-return]

    def _record(self, record: Record) -> Any:
        fields, changes = record.__dict__, {}
        owner = fields.get("character" if isinstance(record, Answer) else "id")
        if ("unit" in fields or isinstance(record, Answer)) and owner != self._character:
            return record
        for name in ("low", "high") if isinstance(record, Answer | KeyState) else ("error",):
            if fields.get(name) is not None:
                changes[name] = self._rescale(fields[name], name == "error")
        inner = {n: tuple(map(self._record, fields[n])) for n in _HOLDERS if fields.get(n)}
        if isinstance(record, Taxon | Specimen) and (cell := record.cells.get(self._character)):
            record = replace(record, cells=record.cells | {self._character: self._cell(cell)})
        return replace(record, **changes, **inner)

    def _cell(self, cell: Cell) -> Cell:
        from ..matrix.estimates import basis_of, is_stale

        values = (
            rescaled(value, self._rescale) if isinstance(value, Measurement) else value
            for value in cell.values
        )
        new = replace(cell, values=tuple(values), others=tuple(map(self._cell, cell.others)))
        if cell.estimate and not is_stale(cell):
            estimate = rescaled_estimate(cell.estimate, self._rescale)
            new = replace(new, estimate=replace(estimate, basis=estimate.basis and basis_of(new)))
        return new
