"""Telling a new name for an old thing from a new thing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from zlib import crc32

from ...model.finding import fold

_SKETCHED = 16
Sketch = tuple[int, ...]


def _digest(text: str) -> int:
    return crc32(text.encode(errors="replace")) & 0xFFFFF


def sketch_of(texts: Sequence[str]) -> Sketch:
    filled = list(filter(None, texts))
    return tuple(map(_digest, filled[:: -(-len(filled) // _SKETCHED) or 1]))


def _likeness(sketch: Sketch, digests: Counter[int]) -> float:
    return (Counter(sketch) & digests).total() / len(sketch) if sketch else 0


def by_name(new: Sequence[str], old: Sequence[str]) -> dict[int, int]:
    """By position in the new list, that in the old. Of two alike, the nearer keeps the name."""
    places, found = {fold(name): index for index, name in enumerate(old)}, dict[int, int]()
    for index, name in enumerate(new):
        if (was := places.get(fold(name))) is not None and (
            was not in found or abs(index - was) < abs(found[was] - was)
        ):
            found[was] = index
    return {index: was for was, index in found.items()}


def in_place(known: dict[int, int], new: Sequence[int], old: Sequence[int]) -> dict[int, int]:
    """Those typed over others: as many of each follow the same known one. All are positions."""

    def gaps(positions: Sequence[int], anchors: dict[int, int]) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        last, free = -1, set(positions)
        for position in sorted(free | anchors.keys()):
            if position in anchors:
                last = anchors[position]
            else:
                found.setdefault(last, []).append(position)
        return found

    before = gaps(old, {was: was for was in known.values()})
    return {
        index: was
        for anchor, typed in gaps(new, known).items()
        if len(typed) == len(before.get(anchor, ()))
        for index, was in zip(typed, before[anchor], strict=True)
    }


@dataclass
class Thread:
    """One taxon or character: where it was, and where it is on the matrix and on its own sheet."""

    name: str
    was: int | None = None
    scored: int | None = None
    listed: int | None = None


def threads(
    old: Sequence[str],
    sketches: Sequence[Sketch],
    scored: Sequence[str],
    cells: Callable[[int], Sequence[str]],
    listed: Sequence[str],
    is_alike: Callable[[int, int], bool] = lambda listed, was: False,
) -> list[Thread]:
    """Those of the matrix in its order, and then those that only the list has.

    A new name in the matrix is an old thing if its cells are. A new name in the list is one if it
    took the place of a name that the matrix still has, or `is_alike` that alone.
    """
    found = [Thread(name, scored=index) for index, name in enumerate(scored)]
    kept = by_name(scored, old)
    for index, was in (kept | _by_cells(kept, sketches, len(scored), cells)).items():
        found[index].was = was
    of_old = {thread.was: thread for thread in found if thread.was is not None}
    rows = {row: found[index] for row, index in by_name(listed, scored).items()}
    for row, was in by_name(listed, old).items():
        rows.setdefault(row, of_old.get(was) or Thread(listed[row], was))
    known = {row: thread.was for row, thread in rows.items() if thread.was is not None}
    claimed = set(known.values())
    new, gone = (
        [r for r in range(len(listed)) if r not in rows],
        sorted(set(kept.values()) - claimed),
    )
    renamed = in_place(known, new, gone)
    for row in (row for row in new if row not in renamed):
        alike = [was for was in gone if was not in renamed.values() and is_alike(row, was)]
        renamed |= {row: alike[0]} if len(alike) == 1 else {}
    for row in new:
        rows[row] = of_old[renamed[row]] if row in renamed else Thread(listed[row])
    for row, thread in sorted(rows.items()):
        is_as_written = thread.was is not None and listed[row] == old[thread.was]
        thread.listed, thread.name = row, thread.name if is_as_written else listed[row]
        found += [thread] * (thread.scored is None)
    return found


def _by_cells(
    kept: dict[int, int],
    sketches: Sequence[Sketch],
    count: int,
    cells: Callable[[int], Sequence[str]],
) -> dict[int, int]:
    gone = sorted(set(range(len(sketches))).difference(kept.values()))
    new = {i: Counter(map(_digest, cells(i))) for i in range(count) if i not in kept and gone}
    placed = in_place(kept, list(new), gone)
    found = {i: was for i, was in placed.items() if _likeness(sketches[was], new[i]) >= 0.75}
    for was in sorted(set(gone).difference(found.values())):
        same = [i for i in new if i not in found and _likeness(sketches[was], new[i]) == 1]
        if len(same) == 1 and len(sketches[was]) > 2:
            found[same[0]] = was
    return found
