"""Cutting a file into directives."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...model import Diagnostic, Place
from . import codes
from .phrases import DELIMITED, KNOWN, PROSE, phrase_at

_STAR = re.compile(r"\*(?<!\S\*)")
_DELIMITER = re.compile(r"\s*([^\s\w*#<>])(?=\s)")
# Python splits words at these. Within a text they are to be kept; beside syntax they are spaces.
_SPECIAL_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_BETWEEN_WORDS = re.compile(r"(?<![\s<>/#*])(?<![0-9]\.).(?![\s<>#*]|[0-9]+[,<])")


def _keep_space(space: re.Match[str]) -> str:
    text, at = space.string, space.start()
    star = text.rfind("*", max(0, at - 60), at)
    phrase, end = phrase_at(text, star + 1) if star >= 0 else ("", 0)
    in_name = phrase in KNOWN and at <= end and text[star:end].isupper()
    return f"\\u{ord(space[0])}?" if _BETWEEN_WORDS.match(text, at) and not in_name else " "


class SourceFile:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        text = text.removeprefix("\ufeff").replace("\x1a", "")  # DOS's end-of-file mark
        text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
        self.text = text
        if not text.isascii() and any(map(text.__contains__, _SPECIAL_SPACES)):
            self.text = re.sub(f"[{_SPECIAL_SPACES}]", _keep_space, text)
        self.diagnostics: list[Diagnostic] = []
        self.directives = self._scan()

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def place(self, offset: int) -> Place:
        return Place(str(self.path), bisect_right(self._line_starts, offset))

    def has(self, *names: str) -> bool:
        return any(directive.name in names for directive in self.directives)

    def opens_line(self, offset: int) -> bool:
        before = self.text[max(0, offset - 200) : offset]
        return not before.rpartition("\n")[2].strip()

    def _scan(self) -> list["RawDirective"]:
        found = []
        name, start = "", 0  # text before the first directive has no name
        quote, counted = "", 0
        for star in _STAR.finditer(self.text):
            at = star.start()
            if at < start:
                continue
            if quote and self.text.count(quote, counted, at) % 2:
                continue
            phrase, data_start = phrase_at(self.text, at + 1)
            is_sure = phrase in KNOWN and self.text[at:data_start].isupper()
            if phrase and (is_sure or self.opens_line(at) or (name and name not in PROSE)):
                found.append(RawDirective(name, self, start, at))
                name, start = phrase, data_start
                delimiter = _DELIMITER.match(self.text, start) if name in DELIMITED else None
                quote, counted = (delimiter[1], delimiter.end()) if delimiter else ("", 0)
            elif name:
                message = "A * after white space opens no directive here, and was read as text."
                self.diagnostics.append(codes.NONSTANDARD(message, self.place(at)))
        found.append(RawDirective(name, self, start, len(self.text)))
        return [directive for directive in found if directive.name or directive.data.strip()]


@dataclass(frozen=True, eq=False)
class RawDirective:
    name: str
    file: SourceFile
    start: int
    end: int

    @property
    def data(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def place(self) -> Place:
        return self.file.place(self.start)

    def entries(self) -> list[tuple[str, int]]:
        """The words of the data, each with its offset in the file."""
        words = re.compile(r"\S+").finditer(self.file.text, self.start, self.end)
        return [(word[0], word.start()) for word in words]

    def sections(self) -> list[tuple[str, int]]:
        """What precedes the first #, then what follows each #, with its offset in the file."""
        text = self.file.text
        delimiter = _DELIMITER.match(text, self.start) if self.name in DELIMITED else None
        start = delimiter.end() if delimiter else self.start
        sections = []
        for mark in re.compile(r"#(?<!\S#)").finditer(text, start, self.end):
            if not delimiter or text.count(delimiter[1], start, mark.start()) % 2 == 0:
                sections.append((text[start : mark.start()], start))
                start = mark.end()
        sections.append((text[start : self.end], start))
        if delimiter:
            return [(words.replace(delimiter[1], ""), at) for words, at in sections]
        return sections
