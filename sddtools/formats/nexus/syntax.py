"""NEXUS text as blocks of commands, with offsets so that errors can name a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model import DataError, Place
from . import codes

QUOTED = r"'(?:[^']|'')*+'"
_OUTSIDE = re.compile(rf"""(?<!\w){QUOTED}|(?<!\w)"[^"\n;]*"|(?<!\w)'|[\[;]""")
_BRACKET = re.compile(r"[\[\]]")
_TOKEN = re.compile(rf"""{QUOTED}|"[^"]*"|[(){{}}/,=:*]|[^\s(){{}}/,=:*]+""")
LABEL = re.compile(rf"""{QUOTED}|"[^"]*"|[/,]|[^\s/,]+""")
_COMMAND = re.compile(r"\s*(?:#nexus\s*)?(\w*)", re.IGNORECASE)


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
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff"), file

    def place(self, offset: int) -> Place:
        return Place(self._file, self._text.count("\n", 0, offset) + 1)

    def error(self, message: str, offset: int) -> DataError:
        return DataError([codes.SYNTAX(message, self.place(offset))])

    def blocks(self) -> Iterator[Block]:
        block = None
        for command in self._commands():
            if command.name == "BEGIN" and block is None:
                block = Block(command.text.strip().upper(), command.start)
            elif block is None:
                if command.name or command.text.strip():
                    message = 'Text stands outside any block, or a "BEGIN" is missing.'
                    raise self.error(message, command.start)
            elif command.name == "BEGIN":
                break
            elif command.name in ("END", "ENDBLOCK"):
                yield block
                block = None
            elif command.name:
                block.commands.append(command)
        if block:
            raise self.error(f'The {block.name} block has no "END;".', block.start)

    def _commands(self) -> Iterator[Command]:
        text, start, position = self._text, 0, 0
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
        if last.name in ("END", "ENDBLOCK"):
            yield last
        elif last.name:
            raise self.error(f'The file ends inside "{last.name}", before its ";".', last.start)

    def _comment_end(self, start: int) -> int:
        depth = 0
        for bracket in _BRACKET.finditer(self._text, start):
            depth += 1 if bracket[0] == "[" else -1
            if not depth:
                return bracket.end()
        raise self.error('A comment has no closing "]".', start)


def _command(text: str, start: int) -> Command:
    found = _COMMAND.match(text)
    assert found
    return Command(found[1].upper(), text[found.end() :], start + found.end())
