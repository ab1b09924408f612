"""What headings say: a character's name, unit and type, and which columns belong together."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ..model import Diagnostic
from ..model.finding import fold
from ..ranges.units import split_unit
from . import codes
from .cells import is_missing
from .grid import Grid
from .measures import split_measure

_TAG = re.compile(r" ?\[(numeric|integer|states|text)\]$", re.IGNORECASE)
_EXCLUDED = re.compile(r" ?\[excluded\]", re.IGNORECASE)
_ESTIMATED = re.compile(r"\bestimated (?:mean|sd|by)\W*$", re.IGNORECASE)
_WORDS_OF_RANGES = re.compile(
    r"\b(?:up|to|or|c|ca|about|approx|over|under|more|less|than|at|least|most|x|n|sd|mean"
    r"|[kcdmnµμu]?[mg])\b|\[[^\]]*[a-z]{3}[^\]]*\]",
    re.IGNORECASE,
)


class Column(NamedTuple):
    position: int
    name: str
    unit: str
    measure: str = ""
    tag: str = ""


@dataclass
class Group:
    """The columns of one character, by measure. The one with none is under ""."""

    columns: dict[str, Column] = field(default_factory=dict)

    @property
    def first(self) -> Column:
        return self.columns.get("") or next(iter(self.columns.values()))


@lru_cache(1 << 16)
def looks_numeric(text: str) -> bool:
    """Whether it is made of figures, signs, units and the small words of ranges."""
    text = re.sub(r"<[^\d\s=<>][^<>]*>", " ", text).strip()
    if text.startswith("{") or not re.search(r"[\d½¼¾]", text):
        return False
    return not re.search(r"[^\W\d½¼¾²³]{2}|^[^\W\d½¼¾]", _WORDS_OF_RANGES.sub(" ", text))


def whole_column(index: int, heading: str) -> Column:
    """As a character by itself."""
    bare, tag = untagged(heading), _TAG.search(_EXCLUDED.sub("", heading))
    kind = tag[1].lower() if tag else ""
    name, unit = (bare, "") if kind in ("states", "text") else split_unit(bare)
    return Column(index, name, unit, "", kind)


def untagged(heading: str) -> str:
    return _TAG.sub("", _EXCLUDED.sub("", heading))


def is_excluded(heading: str) -> bool:
    return bool(_EXCLUDED.search(heading))


def is_plain(heading: str) -> bool:
    """Whether it is read as a character's name, and as nothing more."""
    return not (
        split_measure(heading)[1] or untagged(heading) != heading or _ESTIMATED.search(heading)
    )


def _part(index: int, heading: str) -> Column:
    stem, measure = split_measure(_EXCLUDED.sub("", heading))
    # "s.e. flow min" is the error of a minimum, and no limit of a range.
    if not measure or _TAG.search(heading) or split_measure(stem)[1] in ("sd", "se", "n"):
        return whole_column(index, heading)
    if stem.startswith(("(", "[")) and stem.endswith((")", "]")):
        unit = split_unit(f"value {stem}")[1]
        return Column(index, "" if unit else stem[1:-1], unit, measure)
    return Column(index, *split_unit(stem), measure)


def _could_be_sizes(column: Column, grid: Grid) -> bool:
    """N may be nitrogen, which has decimals or a unit."""
    texts = [text for text in grid.texts(column.position) if not is_missing(text)]
    fractions = sum(bool(re.fullmatch(r"\d*[.,]\d*[1-9]\d*", text)) for text in texts)
    return 4 * fractions <= len(texts) and (bool(column.name) or not column.unit)


def group_columns(
    grid: Grid, holds_numbers: Callable[[int], bool], report: list[Diagnostic]
) -> tuple[list[Group], int | None]:
    """The characters, and the column of sample sizes that serves whole rows."""
    parts = []
    for index, heading in enumerate(grid.header[1:], 1):
        if _ESTIMATED.search(heading):
            message = f'"{heading}" holds estimates, which are not read as reported values.'
            report.append(codes.LAYOUT(message, grid.place(column=index)))
        elif not heading:
            if not holds_numbers(index) or any(row[index] for row in grid.rows):
                report.append(codes.NO_NAME("This row has no name.", grid.place(column=index)))
        else:
            part = _part(index, heading)
            fits = holds_numbers(index) and (part.measure != "n" or _could_be_sizes(part, grid))
            parts.append(part if not part.measure or fits else whole_column(index, heading))
    sizes = [part for part in parts if part.measure == "n" and not part.name]
    row_size = sizes[0] if len(sizes) == 1 and len(parts) > 1 else None

    families: dict[str, list[Column]] = {}
    previous = None
    for part in parts:
        if part is row_size:
            continue
        if part.measure and not part.name:
            # A bare "SD" or "max" belongs to the character on its left.
            if previous is None or not holds_numbers(previous.position):
                previous = part._replace(name=grid.title or "value")
            part = part._replace(name=previous.name, unit=part.unit or previous.unit)
        families.setdefault(fold(part.name), []).append(part)
        previous = part
    groups = [
        g for family in families.values() for g in _groups(family, grid, holds_numbers, report)
    ]
    return sorted(groups, key=lambda g: g.first.position), row_size.position if row_size else None


def _groups(
    family: list[Column], grid: Grid, holds_numbers: Callable[[int], bool], report: list[Diagnostic]
) -> list[Group]:
    """Columns that share a name are one character, unless they are like "width", "max width"."""
    joinable = [c for c in family if c.tag not in ("states", "text") and holds_numbers(c.position)]
    measures = Counter(column.measure for column in joinable)
    lone = measures.keys() <= {"", "min"} or measures.keys() <= {"", "max"}
    lone = lone or (len(measures) == 1 and not measures.keys() & {"mean_sd", "mean_se", "range"})
    if lone:
        joinable = []
    groups = [
        Group({"": whole_column(c.position, grid.header[c.position])})
        for c in family
        if c not in joinable
    ]
    seen: dict[str, Column] = {}
    for column in family:
        key = column.measure if column in joinable else fold(grid.header[column.position])
        if (earlier := seen.setdefault(key, column)) is not column:
            both = f'"{grid.header[earlier.position]}" and "{grid.header[column.position]}"'
            message = f"{both} give the same thing twice."
            report.append(codes.HEADING(message, grid.place(column=column.position)))
    if joinable:
        groups.append(Group({column.measure: column for column in joinable}))
    if len(joinable) > 1:
        headings = ", ".join(f'"{grid.header[column.position]}"' for column in joinable)
        place = grid.place(column=joinable[0].position)
        report.append(codes.LAYOUT(f"{headings} are read as one character.", place))
    return groups
