"""What is stated of each taxon, in a form that does not mislead Artsdatabanken's viewer.

The viewer takes every character to be exclusive: one state that holds makes the others false. It
drops a taxon that has frequency 1 for a false state, or 0 for a true one, and it takes the only
state that is left to be true. It runs neither numbers nor premises.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ...matrix import Matrix, Resolved, bits, is_misinterpretation
from ...model import StateValue, Text, Value
from ...text.frequency import stated_frequency
from ..classes import classes_of, natural_classes
from .document import TOGETHER

SHARED = "equal shares"


class Claim(NamedTuple):
    state: int
    """A position among the states or classes. The one after them is "not applicable"."""
    frequency: Decimal
    note: Text = ""


class Column:
    """The claims of one character, by taxon."""

    def __init__(self, matrix: Matrix, index: int) -> None:
        self._modifiers = matrix.modifiers
        self._character = character = matrix.characters[index]
        self.classes = (
            (character.key_states or natural_classes(matrix, index)) if character.numeric else ()
        )
        self._count = len(self.classes if character.numeric else character.states)
        column = (matrix.cell(taxon, index) for taxon in range(len(matrix.taxa)))
        cells = [
            (cell, cell.or_inapplicable or matrix.may_be_ruled_out(taxon, index))
            for taxon, cell in enumerate(column)
        ]
        self.can_be_lacking = any(
            cell.status == "inapplicable" or (lacks and cell.status == "known")
            for cell, lacks in cells
        )
        self._lost: list[str] = []
        made = {}
        for key in dict.fromkeys(cells):
            self._lost = []
            made[key] = self._claims(*key), self._lost
        self.claims = [made[key][0] for key in cells]
        self.lost = [kind for key in cells for kind in made[key][1]]

    def _claims(self, cell: Resolved, may_lack: bool) -> tuple[Claim, ...]:
        self._lost += ["misinterpreted states"] * cell.misinterpreted.bit_count()
        present = self._classes(cell) if self._character.numeric else self._states(cell)
        if cell.status == "inapplicable" or (present and may_lack):
            present[self._count] = StateValue(state="")
        if not present:
            return ()
        shares = dict(zip(present, self._shares([*present.values()], cell.or_unknown), strict=True))
        if len(present) > 1 or cell.or_unknown:
            shares = {state: min(share, TOGETHER) for state, share in shares.items()}
        return tuple(
            Claim(state, shares[state], present[state].note)
            if state in present
            else Claim(state, Decimal(0))
            for state in range(self._count + self.can_be_lacking)
            if state in present or not cell.or_unknown
        )

    def _states(self, cell: Resolved) -> dict[int, Value]:
        """In the order written, on which the links depend."""
        ids = {self._character.states[state].id: state for state in bits(cell.states)}
        written: dict[int, Value] = {
            ids[value.state]: value
            for value in (cell.cell.all_values() if cell.cell else ())
            if isinstance(value, StateValue)
            and value.state in ids
            and not is_misinterpretation(value, self._modifiers)
        }
        return written | {n: StateValue(state=key) for key, n in ids.items() if n not in written}

    def _classes(self, cell: Resolved) -> dict[int, Value]:
        if cell.status != "known" or cell.or_unknown:
            return {}
        reached = list(bits(classes_of(cell, self._character, self.classes)))
        kind = "exact figures (written as classes)" if reached else "values in no key state"
        self._lost.append(kind)
        for value in cell.measurements:
            self._lost += ["modifiers"] * len(value.modifiers)
        return dict.fromkeys(reached, StateValue(state=""))

    def _shares(self, values: Sequence[Value], or_unknown: bool) -> list[Decimal]:
        """Values with no frequency divide what the others leave; those joined by "and" share."""
        stated = [stated_frequency(value, self._modifiers) for value in values]
        shares = [
            Decimal(f"{min(share, 1):.12g}") if share and share > 0 else None for share in stated
        ]
        for value, share in zip(values, stated, strict=True):
            self._lost += ["modifiers"] * max(len(value.modifiers) - (share is not None), 0)
        blank = [value for value, share in zip(values, shares, strict=True) if share is None]
        parts = sum(v.link != "and" or not i for i, v in enumerate(blank)) + or_unknown
        self._lost += [SHARED] * (parts > 1)
        rest = max(1 - sum(filter(None, shares), Decimal(0)), Decimal("0.01"))
        each = Decimal(f"{rest / max(parts, 1):.3g}")
        return [share or each for share in shares]
