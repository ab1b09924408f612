"""The container: a run of slots, each holding one object that others refer to by id."""

import math
import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

SIGNATURE = b"DELTA-Datafile"
NAME_ID = -(1 << 31)
"""Stands for an item's name among its attributes, and for the delimiter in a list of texts."""
_FIRST_SLOT = 72
_OBJECT_SLOT = 100
_MOST_DECIMALS = 40


class Kind(IntEnum):
    MASTER = 100
    DEPENDENCY = 101
    CHARACTER = 102
    CHARACTER_TEXT = 103
    ITEM = 104
    DIRECTIVE_FILE = 105
    IMAGE = 106
    IMAGE_SETTINGS = 107

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Damage(Exception):
    def __init__(self, offset: int, cause: str) -> None:
        super().__init__(cause)
        self.offset = offset


@dataclass(slots=True)
class Cursor:
    """Reads part of the file. No length or count is believed before it is known to fit."""

    file: "SlotFile"
    at: int
    end: int

    def skip(self, size: int) -> int:
        """Gives the offset of what was passed over."""
        start = self.at
        if not 0 <= size <= self.end - start:
            raise Damage(start, f"a length of {size} bytes does not fit its record")
        self.at += size
        return start

    def fields(self, layout: str) -> tuple[Any, ...]:
        layout = f"<{layout}"
        return struct.unpack_from(layout, self.file.data, self.skip(struct.calcsize(layout)))

    def integer(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def integers(self, count: int) -> tuple[int, ...]:
        start = self.skip(4 * count)
        return struct.unpack_from(f"<{count}i", self.file.data, start)

    def pairs(self, count: int) -> list[tuple[int, int]]:
        values = self.integers(2 * count)
        return list(zip(values[::2], values[1::2], strict=True))

    def count(self) -> int:
        count = self.integer()
        if not 0 <= count <= self.end - self.at:
            raise Damage(self.at - 4, f"a count of {count} does not fit its record")
        return count

    def take(self, size: int) -> bytes:
        return self.file.data[self.skip(size) : self.at]

    def text(self, size: int) -> str:
        return self.file.decode(self.take(size), self.at - size)

    def counted_text(self) -> str:
        return self.text(self.integer())

    def number(self) -> str:
        """With the decimal places that it was typed with."""
        value, decimals = self.fields("fB")
        if not math.isfinite(value) or decimals > _MOST_DECIMALS:
            raise Damage(self.at - 5, "these bytes are not a number")
        return f"{value:.{decimals}f}"

    def part(self, size: int) -> "Cursor":
        return Cursor(self.file, self.skip(size), self.at)

    def ahead(self, offset: int) -> "Cursor":
        moved = Cursor(self.file, self.at, self.end)
        moved.skip(offset)
        return moved


class SlotFile:
    def __init__(self, data: bytes, encoding: str) -> None:
        self.data, self.encoding = data, encoding
        self.undecodable: list[int] = []
        """The offsets of texts with bytes that the encoding lacks."""
        self._objects: dict[int, tuple[int, int, int]] = {}
        if not data.startswith(SIGNATURE, 2):
            raise Damage(0, "it does not open as a DELTA Editor file does")
        self._index()

    def _index(self) -> None:
        data, at = self.data, _FIRST_SLOT
        cut_short = "the file ends here, too early"
        # The header points to a slot that is written last.
        if len(data) <= max(at, int.from_bytes(data[at - 4 : at], "little")):
            raise Damage(len(data), cut_short)
        while at < len(data):
            if at + 16 > len(data):
                raise Damage(len(data), cut_short)
            kind, capacity, used = struct.unpack_from("<3i", data, at)
            start = at + 16
            if not 0 <= capacity <= len(data) - start:
                raise Damage(at, f"a record of {capacity} bytes does not fit in the file")
            if kind == _OBJECT_SLOT:
                if not 19 <= used <= capacity:
                    raise Damage(at, f"a record of {capacity} bytes claims to use {used}")
                content, key = struct.unpack_from("<i11xi", data, start)
                if key in self._objects:
                    raise Damage(start, f"a second record has the id {key}")
                self._objects[key] = content, start, start + used
            at = start + capacity

    def ids(self, kind: Kind) -> list[int]:
        return [key for key, found in self._objects.items() if found[0] == kind]

    def open(self, key: int, kind: Kind, layout: str, asked_at: int) -> tuple[Any, Cursor]:
        """An object's fixed fields, and its variable data.

        Older versions have fewer fields. The missing ones read as zero.
        """
        content, start, end = self._objects.get(key, (0, 0, 0))
        if content != kind:
            raise Damage(asked_at, f"the {kind} with id {key}, listed here, is not in the file")
        cursor = Cursor(self, start, end)
        cursor.skip(300 if kind == Kind.MASTER else 44)
        (size,) = cursor.fields("h")
        fixed = cursor.take(start + size - cursor.at)
        if len(fixed) < 4:
            raise Damage(start, f"the header of this {kind} is too short")
        return struct.unpack_from(f"<{layout}", fixed + bytes(300)), cursor

    def decode(self, raw: bytes, offset: int) -> str:
        if raw.isascii():
            return raw.decode()
        text = raw.decode(self.encoding, "replace")
        if "\ufffd" in text:
            self.undecodable.append(offset)
        return text
