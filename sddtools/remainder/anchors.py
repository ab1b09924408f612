"""Recognising the owner of an entry again, after a file was edited or renumbered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import ne
from typing import NamedTuple

from ..model import Dataset, Entity
from .prints import AXES, Print, anchor_name, name_code, prints_of, whole_name
from .types import Entry


class Lineup(NamedTuple):
    """What there is to choose from, and what there was."""

    now: Sequence[Print]
    """One for each native."""
    then: Sequence[Print]
    """One for each entry, and then those that needed none."""
    is_complete: bool = False
    """`then` has everything that was written."""


def lineups(native: Dataset, entry: Entry, version: int) -> dict[str, Lineup]:
    """For characters and for taxa."""
    then = {
        axis: [
            *(Print.of(part.name, part.content) for part in entry.parts.get(axis, ())),
            *map(Print.parse, entry.others.get(axis, ())),
        ]
        for axis in AXES
    }
    if not any(then.values()):
        return {}
    if version == 1:
        return {axis: Lineup(now, then[axis]) for axis, now in prints_of(native, None).items()}
    names = {axis: [one.name for one in then[axis]] for axis in AXES}
    now = prints_of(native, names)
    result = {}
    for axis, across in zip(AXES, reversed(AXES), strict=True):
        spoilt = Print.spoilt(names[across], [one.name for one in now[across]])
        new, old = ([one.without(spoilt) for one in prints[axis]] for prints in (now, then))
        result[axis] = Lineup(new, old, is_complete=True)
    return result


def match(
    entries: Sequence[Entry], natives: Sequence[Entity], lineup: Lineup, ids_kept: bool
) -> dict[int, int]:
    """By the position of each native that has a certain entry, the position of that entry."""
    matcher = _Matcher(entries, natives, lineup, ids_kept)
    by_name = {i: e for i, e in matcher.by_name().items() if not matcher.has_rival(e, i)}
    return matcher.renamed() | by_name


def _grouped(positions: Iterable[int], keys: Sequence[object]) -> dict[object, list[int]]:
    groups: dict[object, list[int]] = defaultdict(list)
    for position in positions:
        groups[keys[position]].append(position)
    return groups


class _Matcher:
    def __init__(
        self, entries: Sequence[Entry], natives: Sequence[Entity], lineup: Lineup, ids_kept: bool
    ) -> None:
        self._entries = entries
        self._now, self._then, self._is_complete = lineup
        self._holders = {n.id: i for i, n in enumerate(natives) if n.id} if ids_kept else {}
        self._names = [anchor_name(native) for native in natives]
        # Version 1 named a picture by its whole path.
        shorter = {whole_name(native): anchor_name(native) for native in natives}
        self._wanted = [shorter.get(entry.name, entry.name) for entry in entries]

    def _holder(self, entry: int) -> int | None:
        """The native that has the entry's id, if the format keeps ids."""
        return self._holders.get(self._entries[entry].id)

    def by_name(self) -> dict[int, int]:
        """Namesakes are told apart by their scores, then by their ids, then by their order."""
        found: dict[int, int] = {}
        natives = _grouped(range(len(self._names)), self._names)
        now, then = ([one.parts for one in prints] for prints in (self._now, self._then))
        for name, entries in _grouped(range(len(self._wanted)), self._wanted).items():
            alike = _grouped(natives[name], now)
            for scores, twins in _grouped(entries, then).items():
                found |= self._paired(twins, alike[scores], in_order=True)
            used = {found[i] for i in natives[name] if i in found}
            free = [i for i in natives[name] if i not in found]
            found |= self._paired([e for e in entries if e not in used], free, in_order=False)
        return found

    def _paired(self, entries: list[int], natives: list[int], in_order: bool) -> dict[int, int]:
        by_id = {i: e for e in entries if (i := self._holder(e)) is not None and i in natives}
        used = set(by_id.values())
        entries = [e for e in entries if e not in used]
        natives = [i for i in natives if i not in by_id]
        if len(entries) == len(natives) and (in_order or len(entries) == 1):
            return by_id | dict(zip(natives, entries, strict=True))
        return by_id

    @cached_property
    def _untouched(self) -> set[Print]:
        return set(self._now).intersection(self._then)

    def has_rival(self, entry: int, native: int) -> bool:
        """Whether the scores point elsewhere: to another owner, or to an earlier name."""
        old, new = self._then[entry].parts, self._now[native].parts
        holder = self._holder(entry)
        if holder not in (None, native) and any(old) and self._now[holder or 0].parts == old:
            return True
        if old == new:
            return False
        distance = sum(map(ne, old, new))
        near = min(distance - 1, sum(map(any, zip(old, new, strict=False))) // 2)

        def resembles(scores: tuple[str, ...], other: Print) -> bool:
            is_near = sum(map(ne, scores, other.parts)) <= near
            return is_near and other not in self._untouched

        if any(old) and any(resembles(old, other) for other in self._now):
            return True
        was_anothers = (other.parts == new or resembles(new, other) for other in self._then)
        return (any(new) or self._is_complete) and any(was_anothers)

    def renamed(self) -> dict[int, int]:
        """A new name, on scores that were and are the owner's alone, or on its id and scores."""
        found = {}
        present, known = set(self._names), {one.name for one in self._then}
        for entry in (e for e, name in enumerate(self._wanted) if name not in present):
            scores = self._then[entry].parts
            alike = [i for i, one in enumerate(self._now) if one.parts == scores]
            was_alone = self._is_complete and sum(x.parts == scores for x in self._then) == 1
            for native in alike if any(scores) else ():
                is_owner = self._holder(entry) == native or (was_alone and len(alike) == 1)
                if is_owner and name_code(self._names[native]) not in known:
                    found[native] = entry
        return found
