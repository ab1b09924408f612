"""A data set as the columns of a phylogenetic matrix, with a count of what that loses."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import inf
from typing import NamedTuple

from ...matrix import Matrix, Resolved, bits, unit_shift
from ...matrix.derived import spell_out
from ...matrix.intervals import intervals
from ...model import Character, Dataset, Diagnostic, KeyState, StateValue, UsageError, replace
from ..base import Output, WriteOptions
from ..classes import class_name, classes_of
from ..dropped import RESOLVED, count_dropped
from ..registry import run_for
from ..runs import Job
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
    def __init__(
        self, datasets: Sequence[Dataset], options: WriteOptions, job: Job, *, coded: bool = False
    ) -> None:
        """With `coded`, a measurement that has key states is written as those."""
        described = [dataset for dataset in datasets if dataset.taxa]
        if len(described) != 1:
            count = len(described)
            advice = " Pick one with --dataset." * bool(count)
            raise UsageError(f"A matrix needs one data set with taxa; there are {count}.{advice}")
        self._run = run = run_for(described[0], job)
        dataset, included, taxa = run.applied(), sorted(run.characters()), run.taxa()
        if not taxa:
            raise UsageError("The directives exclude every taxon.")
        if len(taxa) < len(dataset.taxa):
            whole = spell_out(dataset).taxa  # a variant may lose its main item
            dataset = replace(dataset, taxa=tuple(whole[taxon] for taxon in taxa))
        self.dataset, self.matrix = dataset, Matrix(dataset)
        self._numbers = options.numbers
        self._modifiers = dataset.modifiers()
        self._classes: dict[int, tuple[KeyState, ...]] = {
            index: character.key_states
            for index, character in enumerate(dataset.characters)
            # States are joined only where that was meant for NEXUS, not for a key.
            if character.key_states and (coded if character.numeric else run.exists)
        }
        characters = tuple(
            replace(dataset.characters[index], key_states=())
            if index in self._classes
            else dataset.characters[index]
            for index in included
        )
        self.dropped = count_dropped(replace(dataset, characters=characters), _KEPT | {"mean"})
        self.dropped["other data sets"] += len(datasets) - 1
        self.diagnostics: list[Diagnostic] = run.unobeyed()
        self.discrete: list[int] = []
        self.continuous: list[int] = []
        for index in included:
            self._place(index, dataset.characters[index])
        if not self.discrete and not self.continuous:
            raise UsageError(f"No character is numeric or has {len(SYMBOLS)} states or fewer.")

    def _place(self, index: int, character: Character) -> None:
        count = len(self.state_names(index))
        if character.numeric and index not in self._classes:
            self.continuous.append(index)
        elif not (character.categorical or character.numeric):
            self.dropped["text characters"] += 1
        elif count <= len(SYMBOLS):
            self.discrete.append(index)
        else:
            message = (
                f'Character {self.number(index)}, "{character.name}", has '
                f"{count} states; the limit is {len(SYMBOLS)}."
            )
            self.diagnostics.append(codes.TOO_MANY_STATES(message, character=character.name))
            self.dropped["characters with too many states"] += 1

    def state_names(self, index: int) -> list[str]:
        character = self.dataset.characters[index]
        if index in self._classes:
            return [class_name(one, character) for one in self._classes[index]]
        return [state.name for state in character.states if character.categorical]

    def is_ordered(self, index: int) -> bool:
        """Of a discrete character."""
        return self.dataset.characters[index].type != "unordered"

    def number(self, index: int) -> int:
        return self._numbers.get(self.dataset.characters[index].id, index + 1)

    def label(self, index: int) -> str:
        character = self.dataset.characters[index]
        unit = (
            f" ({character.full_unit})" if index in self.continuous and character.full_unit else ""
        )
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
        if cell.variable and self._run.has("TREAT VARIABLE AS UNKNOWN"):
            return "?"
        symbols = "".join(SYMBOLS[state] for state in self._coded(cell, index))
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

    def _coded(self, cell: Resolved, index: int) -> list[int]:
        """As CONFOR does it: key states first, without the extremes, and then any mean."""
        states = list(bits(cell.states))
        if classes := self._classes.get(index):
            character = self.dataset.characters[index]
            states = list(bits(classes_of(cell, character, classes, usual=True)))
            if not states:
                self.dropped["values in none of the key states (written as ?)"] += 1
            elif character.numeric:
                self.dropped["exact figures (written as their key states)"] += 1
        if len(states) > 1 and self.is_ordered(index) and self._run.has("USE MEAN VALUES"):
            return [int(sum(states) / len(states) + 0.49)]
        return states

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
        size = len(self.dataset.taxa), len(self.discrete) + len(self.continuous)
        return Output(content, dropped=+self.dropped, diagnostics=self.diagnostics, size=size)
