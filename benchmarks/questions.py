"""Identification beside strict elimination, when one character in ten is misread.

A specimen is drawn from a taxon's own description, so it cannot show what the taxon is not scored
for. Such a question goes unanswered, and is counted apart. A tie of k taxa counts 1/k.
"""

from collections.abc import Iterator
from math import inf
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

import sddtools
from sddtools.identify import Identifier, Observation
from sddtools.identify.columns import Flags, Floats
from sddtools.matrix import Matrix, Resolved, bits
from sddtools.model import Dataset, replace

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
DATA_SETS = {
    "grasses": DATA / "delta/grasses",
    "ponerini": DATA / "delta/ponerini",
    "cflora": DATA / "delta/cflora",
    "Cicad": DATA / "sdd/diversitydescriptions/Cicad.sdd11.xml",
}
SPECIMENS = 500
MISREAD = 0.1
FEW = 10
SURE = 0.95
TARGET = 0.5
_TRIAL_VALUES = 24
Specimen = dict[int, Observation]
Range = tuple[float, float]


class Outcome(NamedTuple):
    right: float
    answered: int = 0
    unanswered: int = 0


def ranges(cell: Resolved, *, widest: bool) -> list[Range]:
    """The ordinary ranges, or all that the description allows."""
    found = []
    for measurement, span in zip(cell.measurements, cell.spans, strict=True):
        ordinary = [float(x) for x in span[1:4] if x is not None]
        every = [float(x) for x in span if x is not None]
        if not every:
            continue
        figures = every if widest else ordinary or every
        low = -inf if widest and measurement.open_low else min(figures)
        found.append((low, inf if widest and measurement.open_high else max(figures)))
    return found


class Simulator:
    def __init__(self, matrix: Matrix, random: Random) -> None:
        self._matrix, self._random = matrix, random
        self.scored: dict[int, list[int]] = {}
        """For each character that can be asked, the taxa that have a value."""
        for index, character in enumerate(matrix.characters):
            cells = enumerate(matrix.cell(taxon, index) for taxon in range(len(matrix.taxa)))
            taxa = [t for t, cell in cells if cell.states or ranges(cell, widest=False)]
            if taxa and not character.excluded and (character.numeric or len(character.states) > 1):
                self.scored[index] = taxa

    def specimens(self, count: int) -> Iterator[tuple[int, Specimen]]:
        own: dict[int, list[int]] = {}
        for index, taxa in self.scored.items():
            for taxon in taxa:
                own.setdefault(taxon, []).append(index)
        for taxon in self._random.choices(sorted(own), k=count):
            yield taxon, {index: self._observe(taxon, index) for index in own[taxon]}

    def _observe(self, taxon: int, index: int) -> Observation:
        random, character = self._random, self._matrix.characters[index]
        is_misread = random.random() < MISREAD
        if not character.numeric:
            state = random.choice(list(bits(self._matrix.cell(taxon, index).states)))
            if is_misread:
                state = random.choice([s for s in range(len(character.states)) if s != state])
            return Observation(index, states=1 << state)
        if is_misread:
            taxon = random.choice([t for t in self.scored[index] if t != taxon] or [taxon])
        low, high = random.choice(ranges(self._matrix.cell(taxon, index), widest=False))
        if character.type == "integer" and low.is_integer() and high.is_integer():
            return Observation(index, value=float(random.randint(int(low), int(high))))
        return Observation(index, value=random.uniform(low, high))


class Eliminator:
    """A taxon goes on any mismatch. Unscored never mismatches; inapplicable always does."""

    def __init__(self, matrix: Matrix, scored: dict[int, list[int]]) -> None:
        self._taxa, self._characters = len(matrix.taxa), list(scored)
        self._open: dict[int, Flags] = {}
        self._states: dict[int, Flags] = {}
        self._ranges: dict[int, Floats] = {}
        accepts, shares = [], []
        for index, taxa in scored.items():
            cells = [matrix.cell(taxon, index) for taxon in range(self._taxa)]
            is_scored = np.isin(np.arange(self._taxa), taxa)
            applies = np.array([cell.status != "inapplicable" for cell in cells])
            self._open[index] = (applies & ~is_scored) | [cell.or_unknown for cell in cells]
            answers = self._learn(index, cells, len(matrix.characters[index].states))
            table = np.array([self._accepts(answer) for answer in answers], dtype=float)
            accepts.append(table)
            shares.append(table * is_scored / table.sum(axis=0).clip(min=1))
        self._starts = np.cumsum([0, *map(len, accepts)])[:-1]
        self._table, self._shares = np.vstack(accepts), np.vstack(shares)

    def _learn(self, index: int, cells: list[Resolved], states: int) -> list[Observation]:
        """Returns the answers by which the character's power to split is judged."""
        if states:
            allowed = [cell.states | cell.misinterpreted for cell in cells]
            self._states[index] = (
                np.array([[a >> s & 1 for a in allowed] for s in range(states)]) > 0
            )
            return [Observation(index, states=1 << state) for state in range(states)]
        rows = [(t, *one) for t, cell in enumerate(cells) for one in ranges(cell, widest=True)]
        self._ranges[index] = np.array(rows).T
        middles = [sum(one) / 2 for cell in cells for one in ranges(cell, widest=False)]
        values = np.quantile(middles, np.linspace(0, 1, _TRIAL_VALUES), method="nearest")
        return [Observation(index, value=value) for value in np.unique(values).tolist()]

    def _accepts(self, seen: Observation) -> Flags:
        result = self._open[seen.character].copy()
        if seen.value is None:
            result |= self._states[seen.character][seen.states.bit_length() - 1]
        else:
            taxon, low, high = self._ranges[seen.character]
            result[taxon[(low <= seen.value) & (seen.value <= high)].astype(int)] = True
        return result

    def given(self, taxon: int, seen: list[Observation]) -> Outcome:
        return Outcome(_credit(np.all([self._accepts(one) for one in seen], axis=0), taxon))

    def _best_first(self, left: Flags) -> list[int]:
        """By how many taxa an answer is expected to remove, times the chance of getting one."""
        removed = left.sum() - self._table @ left
        worth = np.add.reduceat((self._shares @ left) * removed, self._starts)
        return [self._characters[i] for i in np.argsort(-worth, kind="stable") if worth[i] > 0]

    def dialogue(self, taxon: int, specimen: Specimen) -> Outcome:
        left, interview = np.ones(self._taxa, dtype=bool), Interview(specimen)
        while left.sum() > 1 and interview.ask(self._best_first(left)):
            left &= self._accepts(interview.seen[-1])
        return interview.outcome(_credit(left, taxon))


class Interview:
    def __init__(self, specimen: Specimen) -> None:
        self._specimen = specimen
        self._asked: set[int] = set()
        self.seen: list[Observation] = []

    def ask(self, characters: list[int]) -> bool:
        """Each new character in turn, until one is answered."""
        for index in characters:
            if index not in self._asked:
                self._asked.add(index)
                if index in self._specimen:
                    self.seen.append(self._specimen[index])
                    return True
        return False

    def outcome(self, right: float) -> Outcome:
        return Outcome(right, len(self.seen), len(self._asked) - len(self.seen))


def _credit(first: Flags, taxon: int) -> float:
    return float(first[taxon] / max(first.sum(), 1))


def _logs(identifier: Identifier, seen: list[Observation]) -> Floats:
    return next(identifier.identify_each([("", seen)], top=1))[1]


def given(identifier: Identifier, taxon: int, seen: list[Observation]) -> Outcome:
    logs = _logs(identifier, seen)
    return Outcome(_credit(logs >= logs.max() - 1e-9, taxon))


def dialogue(identifier: Identifier, taxon: int, specimen: Specimen) -> Outcome:
    interview = Interview(specimen)
    while _logs(identifier, interview.seen).max() < np.log(SURE):
        if not interview.ask([a.number - 1 for a in identifier.advise(interview.seen, top=None)]):
            break
    return interview.outcome(given(identifier, taxon, interview.seen).right)


def compare(identifier: Identifier, count: int = SPECIMENS) -> dict[str, Floats]:
    """For each trial, the mean Outcome of the identifier and of elimination."""
    random = Random(1)
    simulator = Simulator(identifier.matrix, random)
    eliminator = Eliminator(identifier.matrix, simulator.scored)
    trials: dict[str, list[tuple[Outcome, Outcome]]] = {}
    for taxon, specimen in simulator.specimens(count):
        every = list(specimen.values())
        few = random.sample(every, min(FEW, len(every)))
        for name, seen in (("all characters", every), (f"{FEW} at random", few)):
            pair = given(identifier, taxon, seen), eliminator.given(taxon, seen)
            trials.setdefault(name, []).append(pair)
        pair = dialogue(identifier, taxon, specimen), eliminator.dialogue(taxon, specimen)
        trials.setdefault("dialogue", []).append(pair)
    return {name: np.mean(pairs, axis=0) for name, pairs in trials.items()}


def data_sets() -> Iterator[tuple[str, Dataset]]:
    """Elimination can never remove a taxon with no values, so it is also tried without them."""
    for name, path in DATA_SETS.items():
        dataset = sddtools.read(path)
        yield name, dataset
        scored = Simulator(Matrix(dataset), Random()).scored.values()
        described = tuple(dataset.taxa[t] for t in sorted({t for taxa in scored for t in taxa}))
        if empty := len(dataset.taxa) - len(described):
            yield f"{name} less {empty} empty taxa", replace(dataset, taxa=described)


def main() -> None:
    print(f"{SPECIMENS} specimens a data set. Questions are means: answered (+ unanswerable).\n")
    print(
        "| Data set | Given | Right | Right by elimination | Error ratio "
        f"| At most {TARGET} | Questions | Questions by elimination |\n" + "|---" * 8 + "|"
    )
    for name, dataset in data_sets():
        for trial, (ours, theirs) in compare(Identifier(dataset)).items():
            errors, their_errors = 1 - ours[0], 1 - theirs[0]
            questions = [f"{o[1]:.1f} (+{o[2]:.1f})" if o[1] else "" for o in (ours, theirs)]
            cells = [name, trial, f"{ours[0]:.1%}", f"{theirs[0]:.1%}"]
            cells += [
                f"{errors / their_errors:.2f}",
                "yes" if errors <= TARGET * their_errors else "NO",
            ]
            print(f"| {' | '.join(cells + questions)} |", flush=True)


if __name__ == "__main__":
    main()
