"""A document as lines of text, whatever file it came from."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from ..model import DataError, Place
from . import codes

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\0"))


class Line(NamedTuple):
    """A line, or a whole paragraph. The cells of a table's row are parted by tabs."""

    text: str
    """Empty for the gap between paragraphs."""
    number: int = 0
    """Of its line, page or paragraph, as `Document.unit` says."""
    kind: Literal["", "heading", "name"] = ""
    """A name is a heading that the source marks as a taxon's."""
    indent: int = 0
    author: str = ""


GAP = Line("")


class Document(NamedTuple):
    file: str
    lines: list[Line]
    unit: str = "line"
    title: str = ""

    def place(self, number: int) -> Place:
        return (
            Place(self.file, number)
            if self.unit == "line"
            else Place(self.file, cell=f"{self.unit} {number}")
        )


@dataclass
class Passage:
    """Lines that were joined, and where each began."""

    text: str = ""
    _starts: list[int] = field(default_factory=list)
    _numbers: list[int] = field(default_factory=list)

    def add(self, text: str, number: int, gap: str = " ") -> None:
        self.text += gap * bool(self.text)
        self._starts.append(len(self.text))
        self._numbers.append(number)
        self.text += text

    def extend(self, other: "Passage") -> None:
        if other.text:
            self.text += "" if not self.text else " " if self.text[-1] in ".;:," else ". "
            self._starts += (len(self.text) + start for start in other._starts)
            self._numbers += other._numbers
            self.text += other.text

    def part(self, start: int, end: int | None = None) -> "Passage":
        starts = [max(0, at - start) for at in self._starts if end is None or at < end]
        return Passage(self.text[start:end], starts, self._numbers[: len(starts)])

    def number_at(self, offset: int) -> int:
        return self._numbers[max(bisect_right(self._starts, offset) - 1, 0)]


def tidied(text: str) -> str:
    """With single spaces, and ligatures as letters. Tabs stay, as they part a key's columns."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
        text = re.sub(
            "[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text
        )
        text = re.sub("\xad(?=.)", "", text).replace("\xad", "-")
    text = re.sub(r"(?<=\d\.) (?=\d+ ?[cmµμ]m\b)", "", text.replace("+/-", "±"))  # "0. 4 mm"
    return "\t".join(" ".join(cell.split()) for cell in text.split("\t")).strip()


def unreadable(path: Path, message: str) -> DataError:
    return DataError([codes.UNREADABLE(message, Place(str(path)))])
