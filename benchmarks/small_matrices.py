"""The default key builder beside the shortest key there is, on small random matrices.

python -m benchmarks.small_matrices
"""

import random
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import combinations
from statistics import fmean

import sddtools
from sddtools.keys.types import Key
from sddtools.model import (
    Cell,
    Character,
    CharacterType,
    Condition,
    Dataset,
    Measurement,
    Rule,
    State,
    StateValue,
    Taxon,
    replace,
)


def random_dataset(seed: int, taxa: int, characters: int, *, realistic: bool) -> Dataset:
    """Polymorphic and unknown cells; if `realistic`, also order, numbers and dependencies."""
    chance = random.Random(seed)
    defined: list[Character] = []
    for number in range(characters):
        kind: CharacterType = "unordered"
        if realistic and number == characters - 1:
            kind = "real" if seed % 3 else "integer"
        elif realistic and chance.random() < 0.4:
            kind = "ordered"
        count = chance.randint(2, 4) if kind in ("unordered", "ordered") else 0
        character = Character(
            id=f"c{number}",
            type=kind,
            states=tuple(State(id=f"c{number}.{s}") for s in range(count)),
        )
        if realistic and number > 1 and chance.random() < 0.4:
            controller = defined[chance.randrange(2)]
            condition = Condition(character=controller.id, states=(controller.states[0].id,))
            character = replace(
                character, rules=(Rule(effect="inapplicable", conditions=(condition,)),)
            )
        defined.append(character)
    rows = (Taxon(id=f"t{n}", label=f"t{n}", cells=_row(chance, defined)) for n in range(taxa))
    return Dataset(characters=tuple(defined), taxa=tuple(rows))


def _row(chance: random.Random, characters: list[Character]) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for character in characters:
        switches = (c for rule in character.rules for c in rule.conditions if c.character in cells)
        is_off = any(
            cells[c.character] == Cell(values=(StateValue(state=c.states[0]),)) for c in switches
        )
        if is_off or chance.random() < 0.12:
            continue
        count = 1 + (chance.random() < 0.25)
        if character.numeric:
            lows = sorted(chance.sample(range(10), count))
            spans = [(Decimal(low), Decimal(low + chance.randint(0, 2))) for low in lows]
            cells[character.id] = Cell(values=tuple(Measurement(low=a, high=b) for a, b in spans))
        else:
            states = chance.sample(character.states, count)
            cells[character.id] = Cell(values=tuple(StateValue(state=state.id) for state in states))
    return cells


def _partitions(states: list[int]) -> Iterator[list[set[int]]]:
    if not states:
        yield []
        return
    for rest in _partitions(states[1:]):
        yield [{states[0]}, *rest]
        yield from ([*rest[:i], part | {states[0]}, *rest[i + 1 :]] for i, part in enumerate(rest))


def fewest_leads(dataset: Dataset, two_leads: bool) -> int:
    """By trying every split of every set of taxa. Subkeys are not shared."""
    columns = [
        [
            {
                i
                for i, s in enumerate(c.states)
                if c.id not in t.cells or StateValue(state=s.id) in t.cells[c.id].values
            }
            for t in dataset.taxa
        ]
        for c in dataset.characters
    ]

    @cache
    def best(taxa: frozenset[int]) -> int:
        if all(column[a] & column[b] for a, b in combinations(taxa, 2) for column in columns):
            return 0
        options = []
        for column in columns:
            for parts in _partitions(sorted(set().union(*(column[t] for t in taxa)))):
                groups = [frozenset(t for t in taxa if column[t] & part) for part in parts]
                if taxa not in groups and (len(parts) == 2 or not two_leads):
                    options.append(len(parts) + sum(map(best, groups)))
        return min(options)

    return best(frozenset(range(len(dataset.taxa))))


def unshared_leads(key: Key) -> int:
    counts: dict[int | None, int] = {None: 0}
    for couplet in reversed(key.couplets):
        counts[couplet.number] = sum(1 + counts[lead.goto] for lead in couplet.leads)
    return counts.get(1, 0)


def main() -> None:
    for leads in ("two", "many"):
        ratios = []
        for seed in range(100):
            dataset = random_dataset(seed, taxa=10, characters=8, realistic=False)
            key = sddtools.build_key(dataset, leads=leads, keep_all=True, certain=True)
            ratios.append(unshared_leads(key) / fewest_leads(dataset, leads == "two"))
        print(
            f"{leads} leads: {fmean(ratios) - 1:.1%} over the fewest; worst {max(ratios) - 1:.0%}"
        )


if __name__ == "__main__":
    main()
