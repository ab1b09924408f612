"""Sets of positions, held as the bits of an integer."""

from collections.abc import Iterable, Iterator

TaxonSet = int
StateSet = int
CharacterSet = int
AnswerSet = int


def bits(mask: int) -> Iterator[int]:
    """The positions in a set, ascending."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def set_of(positions: Iterable[int]) -> int:
    result = 0
    for position in positions:
        result |= 1 << position
    return result
