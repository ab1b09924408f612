"""What a document is made of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ...model.text import Run

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Link(NamedTuple):
    """A reference to a row of the same document."""

    text: str
    anchor: str


Inline = Run | Link
Line = Sequence[Inline]


@dataclass(frozen=True, slots=True)
class Heading:
    text: Line
    level: int = 1
    """1 or 2, below the title."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Line
    is_legend: bool = False
    """It explains the table before it, and stays on its page."""


@dataclass(frozen=True, slots=True)
class KeyRow:
    """A lead: its label hangs to the left, and dots run from its text to its end."""

    label: Line
    text: Line
    end: Line = ()
    depth: int = 0
    anchor: str = ""
    """Letters and digits, made by us and never from users' text."""
    opens: bool = False
    """The first of a couplet, with space above it."""
    keep_with_next: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]

    def least_widths(self) -> list[int]:
        """In letters, for each column: its longest word, which must not be broken."""
        columns = zip(self.header, *self.rows, strict=True)
        return [max([1, *(len(w) for line in c for w in text_of(line).split())]) for c in columns]

    def widths(self, room: float) -> list[float]:
        """In letters. What the longest words leave of `room` goes to the wordy columns."""
        least, columns = self.least_widths(), zip(self.header, *self.rows, strict=True)
        excess = (
            sum(max(len(text_of(line)) - own, 0) for line in column)
            for column, own in zip(columns, least, strict=True)
        )
        wanted = [letters**0.5 + 0.5 for letters in excess]
        spare = max(room - sum(least), 0) / sum(wanted)
        return [own + spare * more for own, more in zip(least, wanted, strict=True)]

    def fitted(self, upright: float, turned: float, gap: float) -> tuple[bool, list["Table"]]:
        """Whether the page must turn, and the table in parts that each repeat its first column.

        The page's two widths, and the gap that a column needs, are in letters.
        """
        least = [width + gap for width in self.least_widths()]
        if sum(least) <= upright:
            return False, [self]
        parts: list[list[int]] = [[0]]
        for column in range(1, len(least)):
            if len(parts[-1]) > 1 and sum(least[c] for c in (*parts[-1], column)) > turned:
                parts.append([0])
            parts[-1].append(column)
        return True, [
            Table([self.header[c] for c in own], [[row[c] for c in own] for row in self.rows])
            for own in parts
        ]


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    """Its file, within the folder of the data, for formats that cannot hold it."""
    content: bytes
    """JPEG or PNG."""
    caption: Line


Block = Heading | Paragraph | KeyRow | Table | Picture


@dataclass(frozen=True, slots=True)
class Document:
    title: Line
    blocks: Sequence[Block]
    language: str = ""

    def sections(self) -> Iterator["Heading | Paragraph | Table | Picture | Rows"]:
        """The blocks, with neighbouring key rows gathered."""
        for _, group in groupby(self.blocks, type):
            blocks = list(group)
            if rows := [block for block in blocks if isinstance(block, KeyRow)]:
                yield Rows(rows)
            yield from (block for block in blocks if not isinstance(block, KeyRow))

    def paged(
        self, upright: float, turned: float, gap: float
    ) -> Iterator[tuple["Heading | Paragraph | Table | Picture | Rows", bool]]:
        """The sections, each with whether its page is turned, and wide tables in their parts.

        A table's heading and legend turn with it. The measures are those of `Table.fitted`.
        """
        blocks, is_turned = list(self.sections()), False
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            table, parts = following if isinstance(block, Heading) else block, list[Table]()
            if isinstance(table, Table):
                is_turned, parts = table.fitted(upright, turned, gap)
            elif not (isinstance(block, Paragraph) and block.is_legend):
                is_turned = False
            yield from (
                (part, is_turned) for part in (parts if block is table and parts else [block])
            )


class Rows:
    """Key rows that are set together."""

    def __init__(self, rows: list[KeyRow]) -> None:
        self.rows = rows
        labels = [text_of(row.label) for row in rows]
        self.hang = max((len(label) for label in labels if "," not in label), default=0) + 1
        """Letters to leave for the label. One with several back-references runs into its text."""
        self.depth = max(row.depth for row in rows)

    def indent(self, row: KeyRow, step: float, most: float) -> float:
        """Steps shrink in a deep key, so that it stays on the page."""
        return row.depth * min(step, most / (self.depth or 1))


def printable(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def text_of(line: Iterable[Inline]) -> str:
    return printable("".join(piece.text for piece in line))
