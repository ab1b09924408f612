"""Fitting text into the lines that CONFOR reads."""

import re

from .text_in import NO_OP, ONE_MARK

WIDTH = 79
LONGEST_WORD = 110
"""CONFOR refuses lines of over 117 bytes."""

_LINE = re.compile(rf"(\S.{{0,{WIDTH - 3}}}(?!\S)|\S+)")
_LONG_WORD = re.compile(rf"(?<!\S)\S{{{WIDTH},}}")
_UNBREAKABLE = re.compile(rf"(?:(?:{ONE_MARK.pattern}|\{{\}}|.)[*#/<>|]*)")


def wrap(text: str, indent: str = "  ") -> str:
    """Break at spaces, and keep the breaks that are there."""
    if len(text) <= WIDTH:
        return text
    return f"\n{indent}".join(_LINE.findall(text))


def wrap_long_lines(text: str) -> str:
    """Break only the lines that CONFOR would refuse."""
    return "\n".join(wrap(line) if len(line) > 117 else line for line in text.split("\n"))


def split_long_words(text: str) -> str:
    """For text that may hold RTF, where a break need not become a space."""
    if len(text) <= WIDTH or not _has_long_word(text):
        return text
    return _LONG_WORD.sub(_split_word, text)


def _has_long_word(text: str) -> bool:
    """Leaps a line at a time."""
    start = 0
    while len(text) - start > WIDTH:
        start = text.rfind(" ", start, start + WIDTH + 1) + 1
        if not start:
            return True
    return False


def _split_word(word: re.Match[str]) -> str:
    lines = [""]
    for piece in _UNBREAKABLE.findall(word[0]):
        if len(lines[-1]) > WIDTH - 15 and piece[0] not in "*#/<>|":
            lines.append("")
        lines[-1] += piece
    return f"\\{NO_OP}\n".join(lines)
