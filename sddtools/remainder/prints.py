"""Digests of names and scores, which depend on no id or number. Users' files hold them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from ..matrix import OncePerCell, unit_shift
from ..model import (
    Cell,
    Character,
    Dataset,
    Entity,
    Measurement,
    Media,
    Sample,
    Specimen,
    StateValue,
    Status,
)
from ..model.text import caption, main
from ..privacy import file_name
from ..ranges.units import unit_in

AXES = ("characters", "taxa")
_NAME_LENGTH = 120
_PARTS = 8


class Print(NamedTuple):
    """A row or column. Its scores are digested in parts, so that an edit changes only some."""

    name: str
    parts: tuple[str, ...]

    @staticmethod
    def of(name: str, content: str) -> "Print":
        return Print.parse(f"{name_code(name)}.{content}")

    @staticmethod
    def parse(stored: str) -> "Print":
        name, *parts = stored.split(".")
        return Print(name, (*parts, *[""] * (_PARTS - len(parts))))

    @property
    def content(self) -> str:
        return ".".join(self.parts).rstrip(".")

    @staticmethod
    def spoilt(then: Sequence[str], now: Sequence[str]) -> set[int]:
        """The parts that say nothing, as a name that went into them is gone or repeated."""
        before, after = Counter(then), Counter(now)
        return {part for name, part in part_by_name(then).items() if before[name] != after[name]}

    def without(self, spoilt: set[int]) -> "Print":
        return Print(self.name, tuple("" if i in spoilt else x for i, x in enumerate(self.parts)))


def part_by_name(names: Sequence[str]) -> dict[str, int]:
    return {name: rank % _PARTS for rank, name in enumerate(sorted(set(names)))}


def name_code(name: str) -> str:
    return f"{crc32(name.encode()):08x}"


def whole_name(entity: Entity) -> str:
    return _shortened((entity.source if isinstance(entity, Media) else "") or caption(entity.label))


def anchor_name(entity: Entity) -> str:
    if isinstance(entity, Media) and entity.source:
        return _shortened(file_name(entity.source))
    return whole_name(entity)


def _shortened(name: str) -> str:
    return f"{name[:_NAME_LENGTH]}... {name_code(name)}" if len(name) > _NAME_LENGTH else name


def names_of(dataset: Dataset) -> dict[str, list[str]]:
    return {axis: [name_code(anchor_name(e)) for e in getattr(dataset, axis)] for axis in AXES}


def prints_of(
    dataset: Dataset, written: Mapping[str, Sequence[str]] | None
) -> dict[str, list[Print]]:
    """By axis. Only cells under the names that were `written` count, so additions change none.

    With None they are those of version 1: one part, with figures taken as they stand.
    """
    names = names_of(dataset)
    parts = {
        axis: dict.fromkeys(names[axis], 0) if written is None else part_by_name(written[axis])
        for axis in AXES
    }
    # The last sum takes the cells that do not count.
    sums = {axis: [[0] * (_PARTS + 1) for _ in names[axis]] for axis in AXES}
    columns = {
        c.id: (_Scores(c, written is None), int(name, 16), parts["characters"].get(name, -1), own)
        for c, name, own in zip(
            dataset.characters, names["characters"], sums["characters"], strict=True
        )
    }
    numbers = OncePerCell(lambda key, cell: columns[key][0].number(cell) if key in columns else 0)
    for taxon, name, row in zip(dataset.taxa, names["taxa"], sums["taxa"], strict=True):
        taxon_weight, taxon_part = int(name, 16), parts["taxa"].get(name, -1)
        for character, number in numbers(taxon.cells).items():
            if number:
                _, weight, part, column = columns[character]
                column[taxon_part] += number * taxon_weight
                row[part] += number * weight

    def digest(total: int) -> str:
        form = f"{total % (2**40 - 87):010x}" if written is None else f"{total % (2**32 - 5):x}"
        return form if total else ""

    return {
        axis: [
            Print(name, tuple(map(digest, own[:_PARTS])))
            for name, own in zip(names[axis], sums[axis], strict=True)
        ]
        for axis in AXES
    }


def content_of(entity: Entity) -> str:
    """Of a specimen or a sample, which SDD may hold with no label."""
    if not isinstance(entity, Sample | Specimen):
        return ""
    specimens = entity.specimens if isinstance(entity, Sample) else (entity,)
    scores = _Scores(Character(), as_written=True)
    total = sum(
        crc32(f"{key} {scores.number(cell)} {_states(cell)}".encode())
        for specimen in specimens
        for key, cell in specimen.cells.items()
    )
    return f"{total:x}" if total else ""


def _states(cell: Cell) -> list[str]:
    return [value.state for value in cell.values if isinstance(value, StateValue)]


class _Scores:
    """A number for each cell of one character. A change of unit leaves it as it is."""

    def __init__(self, character: Character, as_written: bool) -> None:
        self._character, self._as_written = character, as_written
        self._states = {s.id: crc32(main(s.label).encode()) for s in character.states}
        unit = unit_in(character.full_unit) if character.unit else None
        self._size, self._zero = (float(unit.size), float(unit.zero)) if unit else (1.0, 0.0)

    def number(self, cell: Cell) -> int:
        total = 0
        for value in cell.all_values() if cell.others else cell.values:
            if type(value) is StateValue:
                total += self._states.get(value.state, 0)
            elif isinstance(value, Measurement):
                total += crc32(self._figures(value).encode())
            elif not isinstance(value, StateValue):
                words = value.code if isinstance(value, Status) else main(value.text)
                total += crc32(words.encode())
        return total

    def _figures(self, value: Measurement) -> str:
        if self._as_written:
            return " ".join(map(str, value.span()))
        size = self._size * 10.0 ** unit_shift(value, self._character)
        figures = (x if x is None else f"{float(x) * size + self._zero:.9g}" for x in value.span())
        return " ".join(map(str, figures))
