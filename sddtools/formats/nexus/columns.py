"""A data set as the columns of a phylogenetic matrix, with a count of what that loses."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import inf
from typing import NamedTuple

from ...matrix import Matrix, Resolved, bits, unit_shift
from ...matrix.intervals import intervals
from ...model import Dataset, Diagnostic, StateValue, UsageError
from ..base import Output, WriteOptions
from ..dropped import RESOLVED, count_dropped
from . import codes
from .syntax import name_key

SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUV"
_KEPT = RESOLVED | {"Dataset.label", "Dataset.concepts", "Concept.modifiers", "kind", "variable"}
_KEPT |= {"min", "low", "centre", "high", "max", "open_low", "open_high", "modifiers", "text"}


class Limits(NamedTuple):
    low: Decimal | None
    high: Decimal | None
    mean: Decimal | None


class Columns:
    def __init__(self, datasets: Sequence[Dataset], options: WriteOptions) -> None:
        described = [dataset for dataset in datasets if dataset.taxa]
        if len(described) != 1:
            count = len(described)
            advice = " Pick one with --dataset." * bool(count)
            raise UsageError(f"A matrix needs one data set with taxa; there are {count}.{advice}")
        self.dataset = dataset = described[0]
        self.matrix = Matrix(dataset)
        self._numbers = options.numbers
        self._modifiers = dataset.modifiers()
        self.dropped = count_dropped(dataset, _KEPT | {"mean"})
        self.dropped["other data sets"] += len(datasets) - 1
        self.diagnostics: list[Diagnostic] = []
        self.discrete: list[int] = []
        self.continuous: list[int] = []
        for index, character in enumerate(dataset.characters):
            if character.numeric:
                self.continuous.append(index)
            elif not character.categorical:
                self.dropped["text characters"] += 1
            elif len(character.states) <= len(SYMBOLS):
                self.discrete.append(index)
            else:
                message = (
                    f'Character {self.number(index)}, "{character.name}", has '
                    f"{len(character.states)} states; the limit is {len(SYMBOLS)}."
                )
                self.diagnostics.append(codes.TOO_MANY_STATES(message, character=character.name))
                self.dropped["characters with too many states"] += 1
        if not self.discrete and not self.continuous:
            raise UsageError(f"No character is numeric or has {len(SYMBOLS)} states or fewer.")

    def number(self, index: int) -> int:
        return self._numbers.get(self.dataset.characters[index].id, index + 1)

    def label(self, index: int) -> str:
        character = self.dataset.characters[index]
        unit = f" ({character.full_unit})" if character.numeric and character.full_unit else ""
        return f"{character.name}{unit}"

    def taxon_names(self, spell: Callable[[str], str]) -> list[str]:
        taken, names = set(), []
        for number, taxon in enumerate(self.dataset.taxa, 1):
            name = given = spell(taxon.name)
            if not any(map(str.isalpha, name)):  # a bare number would mean a position
                name = spell(f"taxon {name or number}")
            while name_key(name) in taken:
                name = spell(f"{name} #{number}")
            if name != given:
                self.diagnostics.append(codes.RENAMED(f'"{taxon.name}" becomes "{name}".'))
            taken.add(name_key(name))
            names.append(name)
        return names

    def _blank(self, cell: Resolved) -> str:
        """The sign for a cell that rules nothing in, or ""."""
        if cell.status == "known" and cell.or_unknown:
            self.dropped['values beside "unknown" (written as ?)'] += 1
        elif cell.or_inapplicable:
            self.dropped['"inapplicable" beside other values'] += 1
        if cell.status == "inapplicable":
            return "-"
        return "?" if cell.status == "unknown" or cell.or_unknown else ""

    def states(self, taxon: int, index: int, polymorphic: str, uncertain: str) -> str:
        """One cell, given the pairs of brackets."""
        cell = self.matrix.cell(taxon, index)
        if blank := self._blank(cell):
            return blank
        symbols = "".join(SYMBOLS[state] for state in bits(cell.states))
        doubted = False
        for value in cell.cell.all_values() if cell.cell else ():
            for use in value.modifiers:
                modifier = self._modifiers.get(use.modifier)
                is_doubt = modifier and modifier.kind == "certainty" and modifier.lower != 1
                doubted |= bool(is_doubt and isinstance(value, StateValue))
                if not is_doubt or len(symbols) < 2 or polymorphic == uncertain:
                    self.dropped["modifiers"] += 1
        brackets = uncertain if doubted else polymorphic
        return f"{brackets[0]}{symbols}{brackets[1]}" if len(symbols) > 1 else symbols or "?"

    def limits(self, taxon: int, index: int) -> Limits | str:
        """The outermost figures, or the sign for none."""
        cell = self.matrix.cell(taxon, index)
        if blank := self._blank(cell):
            return blank
        figures = [x for span in cell.spans for x in span if x is not None and x.is_finite()]
        if not figures or cell.variable:
            return "?"
        character = self.dataset.characters[index]
        if character.cycle and len(cell.spans) > 1:
            self.dropped["ranges that go round a cycle (written as ?)"] += 1
            return "?"
        allowed = intervals(cell, character)
        open_low, open_high = min(allowed)[0] == -inf, max(high for _, high in allowed) == inf
        first = cell.measurements[0]
        mean = first.mean if len(cell.spans) == 1 else None
        if mean is not None:
            mean = mean.scaleb(unit_shift(first, character))
        if len(set(figures) - {mean} | {min(figures), max(figures)}) > 2:
            self.dropped["figures inside the outer limits of a measurement"] += 1
        self.dropped["modifiers"] += sum(len(m.modifiers) for m in cell.measurements)
        return Limits(None if open_low else min(figures), None if open_high else max(figures), mean)

    def output(self, lines: list[str]) -> Output:
        content = "\n".join([*lines, ""]).encode()
        return Output(content, dropped=+self.dropped, diagnostics=self.diagnostics)
