"""Sets of positions, held as the bits of an integer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, count

TaxonSet = int
StateSet = int
CharacterSet = int
AnswerSet = int


_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")
_DENSE = 16
"""Where more than one position in so many is a member, it is quicker to scan them all."""


def bits(mask: int) -> Iterator[int]:
    """The positions in a set, ascending."""
    if mask.bit_count() * _DENSE > mask.bit_length() + 64:
        return compress(count(), f"{mask:b}"[::-1].encode().translate(_AS_FLAGS))
    positions = []
    while mask:
        positions.append(mask.bit_length() - 1)
        mask ^= 1 << positions[-1]
    return reversed(positions)


def set_of(positions: Iterable[int]) -> int:
    result = 0
    for position in positions:
        result |= 1 << position
    return result


@lru_cache(maxsize=4)
def members(taxa: TaxonSet) -> list[int]:
    """As `bits`, for a set that one question after another is asked about."""
    return list(bits(taxa))
