"""Which members of one list correspond to which of another."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from ..model import Character, Entity, FrozenDict, Taxon, replace
from ..model.base import stated_fields

Key = Callable[[Any], Hashable]


def _content(entity: Entity) -> Hashable:
    if isinstance(entity, Character):
        return tuple(state.name for state in entity.states)
    if isinstance(entity, Taxon):
        return FrozenDict(entity.cells) or None
    rest = replace(entity, id="", label="")
    return rest if stated_fields(rest) else None


_ENTITY_KEYS: tuple[Key, ...] = (
    lambda entity: (entity.name, entity.id),
    lambda entity: entity.name,
    lambda entity: entity.id,
)
_RECORD_KEYS: tuple[Key, ...] = (
    lambda record: record,
    lambda record: getattr(record, "id", ""),
    lambda record: getattr(record, "name", ""),
)


def align(a: Sequence[Any], b: Sequence[Any]) -> dict[int, int]:
    """Positions in `b` by position in `a`: by label and id, then by content, then by place."""
    pairs: dict[int, int] = {}
    entities = any(isinstance(member, Entity) for member in (*a[:1], *b[:1]))
    for key in _ENTITY_KEYS if entities else _RECORD_KEYS:
        for left, right in _groups(a, b, pairs, key):
            pairs.update(zip(left, right, strict=False))
    for left, right in _groups(a, b, pairs, _content) if entities else ():
        if len(left) == len(right) == 1:
            pairs[left[0]] = right[0]
    # What is left corresponds if it fills the same gap, after the same neighbour.
    gaps: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (size, partner) in enumerate(
        ((len(a), pairs), (len(b), {j: j for j in pairs.values()}))
    ):
        after = -1
        for index in range(size):
            if index in partner:
                after = partner[index]
            else:
                gaps[after][side].append(index)
    for left, right in gaps.values():
        if len(left) == len(right):
            pairs.update(zip(left, right, strict=True))
    return dict(sorted(pairs.items()))


def _groups(
    a: Sequence[Any], b: Sequence[Any], pairs: dict[int, int], key: Key
) -> Iterator[tuple[list[int], list[int]]]:
    groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (members, taken) in enumerate(((a, set(pairs)), (b, set(pairs.values())))):
        for index, member in enumerate(members):
            if index not in taken and (found := key(member)):
                groups[found][side].append(index)
    return iter(groups.values())


def moved(pairs: dict[int, int]) -> list[int]:
    """The fewest positions in `a` whose moving explains the order in `b`."""
    ends: list[int] = []
    last: list[int] = []
    before: dict[int, int] = {}
    for i, j in pairs.items():
        length = bisect_left(ends, j)
        before[i] = last[length - 1] if length else -1
        ends[length : length + 1] = [j]
        last[length : length + 1] = [i]
    stayed = set()
    i = last[-1] if last else -1
    while i >= 0:
        stayed.add(i)
        i = before[i]
    return [i for i in pairs if i not in stayed]
