"""Lists of character, state and item numbers, such as 4:9-11."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import groupby

NUMBER = r"-?(?:[0-9]{1,40}\.?[0-9]{0,40}|\.[0-9]{1,40})"
_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


class BadEntry(ValueError):
    """Its message completes "... is not understood: "."""


def parse_positions(text: str, count: int, kind: str, separator: str = ":") -> list[int]:
    """Positions from 0."""
    positions: list[int] = []
    for part in text.split(separator):
        found = _RANGE.fullmatch(part)
        if not found:
            raise BadEntry(f'"{part}" is not a {kind} number or a range of them')
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise BadEntry(f"the range {part} descends")
        if first < 1 or last > count:
            raise BadEntry(f"there is no {kind} {last if first else 0} (the last is {count})")
        positions += range(first - 1, last)
    return positions


def parse_number(text: str) -> Decimal:
    if not re.fullmatch(NUMBER, text):
        raise BadEntry(f'"{text}" is not a number')
    return Decimal(text)


def format_number(number: Decimal) -> str:
    return f"{number:f}"


def format_ranges(positions: Iterable[int]) -> list[str]:
    """Numbers from 1 in the order given, with each ascending run as a range."""
    runs: list[list[int]] = []
    for position in positions:
        if runs and runs[-1][1] == position:
            runs[-1][1] += 1
        else:
            runs.append([position + 1, position + 1])
    return [str(first) if first == last else f"{first}-{last}" for first, last in runs]


def format_pairs(values: Iterable[tuple[int, str]]) -> list[str]:
    """Entries such as 3-5,RN, from positions and their values."""
    entries: list[str] = []
    for value, group in groupby(values, key=lambda pair: pair[1]):
        entries += (f"{run},{value}" for run in format_ranges(position for position, _ in group))
    return entries
