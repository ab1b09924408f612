"""NEXUS text as blocks of commands, with offsets so that errors can name a line."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...model import Code, DataError, Diagnostic, Place
from . import codes

QUOTED = r"'(?:[^']|'')*+'"
_OUTSIDE = re.compile(rf"""(?<!\w){QUOTED}|(?<!\w)"[^"\n;]*"|(?<!\w)'|[\[;]""")
_BRACKET = re.compile(r"[\[\]]")
_TOKEN = re.compile(rf"""{QUOTED}|"[^"]*"|[(){{}}/,=:*]|[^\s(){{}}/,=:*]+""")
LABEL = re.compile(rf"""{QUOTED}|"[^"]*"|[/,]|[^\s/,]+""")
_COMMAND = re.compile(r"\s*(?:#nexus\s*)?(\w*)", re.IGNORECASE)
_BEGIN = re.compile(r"(?im)^\s*begin\s+\w+\s*;")
_ENDS = ("END", "ENDBLOCK")
READ_BLOCKS = ("TAXA", "DATA", "CHARACTERS", "ASSUMPTIONS", "SETS")


def unquoted(token: str) -> str:
    """What a word says. Outside quotes an underscore is a space."""
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return " ".join(token[1:-1].replace("''", "'").split())
    return token.replace("_", " ").strip()


def name_key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


class Command(NamedTuple):
    name: str
    text: str
    """What follows the name, with comments blanked."""
    start: int

    def tokens(self) -> list[str]:
        return _TOKEN.findall(self.text)

    def settings(self) -> dict[str, str]:
        """`A=b C D=(e f)`, by upper-case name."""
        pattern = rf"""(\w+)(?:\s*=\s*({QUOTED}|"[^"]*"|\w*\([^)]*\)|\S+))?"""
        return {name.upper(): value for name, value in re.findall(pattern, self.text)}


@dataclass
class Block:
    name: str
    start: int
    commands: list[Command] = field(default_factory=list)

    def get(self, name: str) -> Command:
        return next((c for c in self.commands if c.name == name), Command("", "", self.start))

    @property
    def title(self) -> str:
        return unquoted(self.get("TITLE").text.strip())

    def link(self, kind: str) -> str:
        links = (c.settings().get(kind) for c in self.commands if c.name == "LINK")
        return unquoted(next(filter(None, links), ""))


class Source:
    """The text of a file, and what has been found wrong with it."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = re.sub(r"\r\n?", "\n", text).rstrip("\x1a"), file
        self.diagnostics: list[Diagnostic] = []

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    def place(self, offset: int) -> Place:
        return Place(self.file, bisect_left(self._line_ends, offset) + 1)

    def report(self, message: str, offset: int, code: Code = codes.SYNTAX) -> None:
        self.diagnostics.append(code(message, self.place(offset)))

    def skip(self, what: str, offset: int) -> None:
        self.report(f"{what} is not read.", offset, codes.NOT_READ)

    def error(self, message: str, offset: int) -> DataError:
        return DataError([codes.SYNTAX(message, self.place(offset))])

    def blocks(self) -> Iterator[Block]:
        block = None
        try:
            for command in self._commands():
                if command.name == "BEGIN":
                    yield from self._unended(block)
                    block = Block(command.text.strip().upper(), command.start)
                elif block is None:
                    self._outside(command)
                elif command.name in _ENDS:
                    yield block
                    block = None
                elif command.name:
                    block.commands.append(command)
        except DataError as error:
            # Damage at the end of a block that is never read costs nothing.
            rest = self.text[block.start :] if block else ""
            if block and block.name not in READ_BLOCKS and not _BEGIN.search(rest):
                self.diagnostics += (d.as_warning() for d in error.diagnostics)
            else:
                self.diagnostics += error.diagnostics
            yield from filter(None, [block])
        else:
            yield from self._unended(block)

    def _unended(self, block: Block | None) -> Iterator[Block]:
        if block:
            self.report(f'The {block.name} block has no "END;".', block.start, codes.NONSTANDARD)
            yield block

    def _outside(self, command: Command) -> None:
        if command.name in _ENDS:
            self.report('An "END;" closes no block.', command.start, codes.NONSTANDARD)
        elif command.name or command.text.strip():
            self.report('Text stands outside any block, or a "BEGIN" is missing.', command.start)

    def _commands(self) -> Iterator[Command]:
        text, start, position = self.text, 0, 0
        pieces: list[str] = []
        while found := _OUTSIDE.search(text, position):
            pieces.append(text[position : found.start()])
            position = found.end()
            if found[0] == "[":
                position = self._comment_end(found.start())
                pieces.append(" " * (position - found.start()))
            elif found[0] == ";":
                yield _command("".join(pieces), start)
                start, pieces = position, []
            elif found[0] == "'":
                raise self.error("A quotation mark is never closed.", found.start())
            else:
                pieces.append(found[0])
        last = _command("".join(pieces) + text[position:], start)
        if last.name:
            yield last
            if last.name not in _ENDS:
                raise self.error(f'The file ends inside "{last.name}", before its ";".', last.start)

    def _comment_end(self, start: int) -> int:
        depth = 0
        for bracket in _BRACKET.finditer(self.text, start):
            depth += 1 if bracket[0] == "[" else -1
            if not depth:
                return bracket.end()
        raise self.error('A comment has no closing "]".', start)


def _command(text: str, start: int) -> Command:
    found = _COMMAND.match(text)
    assert found
    return Command(found[1].upper(), text[found.end() :], start + found.end())
