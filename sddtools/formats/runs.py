"""What a data set's own directives say about one job, such as writing its descriptions."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from ..model import Cell, Code, Dataset, Diagnostic, Directive, Measurement, Text, Value, replace

Job = Literal["descriptions", "key", "nexus", "other"]
"""With "other", only the directives of the data files count."""

SCALE = "SCALE CHARACTERS"
DATA_FILES = ("specs", "chars", "items", "cnotes", "cimages", "timages")

NOT_OBEYED = Code(
    "directive-not-obeyed",
    "warning",
    "A DELTA directive would change this result in CONFOR or KEY, or belongs to another run.",
)
SCALED = Code(
    "directive-scales-data",
    "warning",
    "The data files have SCALE CHARACTERS, which only some commands and formats apply.",
    "Write the figures in the unit that the character list gives, and remove the directive.",
)


class Preset(NamedTuple):
    """KEY is to ask this character, a position, of a group of taxa. Both count from 1."""

    character: int
    column: int
    group: int


class JobRun:
    """For data with no directives. A format that has them reads them in a subclass."""

    exists = False
    has_layout = False
    """If so, the labels were written to be joined as they stand."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset

    def applied(self) -> Dataset:
        """The data as this job is to see them, with every character and taxon in its place."""
        return self._dataset

    def unobeyed(self) -> list[Diagnostic]:
        return []

    def has(self, *names: str) -> bool:
        return False

    def number(self, name: str) -> float | None:
        return None

    def presets(self) -> list[Preset]:
        return []

    def sets(self, name: str) -> dict[int, int]:
        """Each character that a directive lists, with the number of the set that it is in."""
        return {}

    def by_item(self, name: str) -> dict[int, set[int]]:
        """The characters that a directive lists under each taxon."""
        return {}

    def vocabulary(self) -> dict[str, str]:
        """The user's own words and marks, by the English that they replace."""
        return {}

    def title(self) -> Text:
        return self._dataset.label

    def characters(self) -> set[int]:
        return set(range(len(self._dataset.characters)))

    def taxa(self) -> list[int]:
        return list(range(len(self._dataset.taxa)))


def scaling_notice(dataset: Dataset) -> Iterator[Diagnostic]:
    for directive in dataset.directives:
        if directive.name == SCALE and directive.file in DATA_FILES:
            yield SCALED(
                f"*{SCALE} in {directive.file} is applied in descriptions, keys, rules, NEXUS, "
                "TNT, Lucid and Clavis. Everywhere else the figures stand as they are written."
            )


def scaled(dataset: Dataset, factors: dict[str, Decimal]) -> Dataset:
    """With the figures of these characters, by id, multiplied."""
    from ..ranges.conversion import rescaled

    def value(one: Value, factor: Decimal) -> Value:
        if not isinstance(one, Measurement):
            return one
        return rescaled(one, lambda x, _: Decimal(f"{(x * factor).normalize():f}"))

    def cell(one: Cell, factor: Decimal) -> Cell:
        values = tuple(value(own, factor) for own in one.values)
        others = tuple(cell(other, factor) for other in one.others)
        return replace(one, values=values, others=others, estimate=None)

    def row(cells: dict[str, Cell]) -> dict[str, Cell]:
        return cells | {key: cell(cells[key], factors[key]) for key in factors if key in cells}

    return replace(dataset, taxa=tuple(replace(t, cells=row(t.cells)) for t in dataset.taxa))


def named(directive: Directive) -> str:
    return f"*{directive.name} in {directive.file}"
