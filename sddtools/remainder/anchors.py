"""Recognising a character, state or taxon again after a file was edited or renumbered."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from zlib import crc32

from ..model import Cell, Dataset, Entity, Measurement, Media, StateValue, Status
from ..model.text import caption, main
from .types import Entry

_NAME_LENGTH = 120


def anchor_name(entity: Entity) -> str:
    name = (entity.source if isinstance(entity, Media) else "") or caption(entity.label)
    if len(name) > _NAME_LENGTH:
        return f"{name[:_NAME_LENGTH]}... {crc32(name.encode()):08x}"
    return name


class Contents:
    """Digests of each row and column of cells that depend on no id, number or own label."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset

    def of(self, field: str, index: int) -> str:
        total = self._sums[field][index] if field in ("characters", "taxa") else 0
        return f"{total % (2**40 - 87):010x}" if total else ""

    @cached_property
    def _sums(self) -> dict[str, list[int]]:
        characters = self._dataset.characters
        position = {character.id: i for i, character in enumerate(characters)}
        weights = [crc32(anchor_name(character).encode()) for character in characters]
        labels = [{s.id: crc32(main(s.label).encode()) for s in c.states} for c in characters]
        known: list[dict[int, int]] = [{} for _ in characters]
        columns, rows = [0] * len(characters), []
        for taxon in self._dataset.taxa:
            weight, row = crc32(anchor_name(taxon).encode()), 0
            for character, cell in taxon.cells.items():
                index = position.get(character)
                if index is None:
                    continue
                value = known[index].get(id(cell))
                if value is None:
                    value = known[index][id(cell)] = _cell_number(cell, labels[index])
                columns[index] += value * weight
                row += value * weights[index]
            rows.append(row)
        return {"characters": columns, "taxa": rows}


def _cell_number(cell: Cell, state_numbers: dict[str, int]) -> int:
    total = 0
    for value in cell.all_values() if cell.others else cell.values:
        if isinstance(value, StateValue):
            total += state_numbers.get(value.state, 0)
            continue
        if isinstance(value, Measurement):
            words = " ".join(map(str, value.span()))
        else:
            words = value.code if isinstance(value, Status) else main(value.text)
        total += crc32(words.encode())
    return total


def match(
    entries: Sequence[Entry],
    natives: Sequence[Entity],
    content: Callable[[int], str],
    ids_kept: bool = False,
) -> dict[int, Entry]:
    """The entry for each position that has a certain one."""
    positions: dict[str, list[int]] = defaultdict(list)
    for index, native in enumerate(natives):
        positions[anchor_name(native)].append(index)
    namesakes: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        namesakes[entry.name].append(entry)

    found: dict[int, Entry] = {}
    relabelled: list[Entry] = []
    for name, group in namesakes.items():
        candidates = positions.get(name, [])
        if not candidates:
            relabelled += group
            continue
        if len(group) > 1 or len(candidates) > 1:
            found |= _by_content(group, candidates, content)
            used = {id(found[index]) for index in candidates if index in found}
            group = [entry for entry in group if id(entry) not in used]
            candidates = [index for index in candidates if index not in found]
        if len(group) == len(candidates) == 1:
            found[candidates[0]] = group[0]
        elif ids_kept:
            by_id = {entry.id: entry for entry in group if entry.id}
            found |= {i: by_id.pop(natives[i].id) for i in candidates if natives[i].id in by_id}
    if relabelled := [entry for entry in relabelled if entry.content]:
        free = [i for name, at in positions.items() if name not in namesakes for i in at]
        found |= _by_content(relabelled, free, content, twins=False)
    return found


def _by_content(
    entries: list[Entry], candidates: list[int], content: Callable[[int], str], twins: bool = True
) -> dict[int, Entry]:
    """Twins, alike in name and content, can only be taken in order."""
    groups: dict[str, tuple[list[int], list[Entry]]] = defaultdict(lambda: ([], []))
    for index in candidates:
        groups[content(index)][0].append(index)
    for entry in entries:
        groups[entry.content][1].append(entry)
    return {
        index: entry
        for at, alike in groups.values()
        if len(at) == len(alike) and (twins or len(at) == 1)
        for index, entry in zip(at, alike, strict=True)
    }
