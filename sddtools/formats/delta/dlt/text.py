"""Stored texts as DELTA text. The Editor needs no delimiters, so a text may hold any of them."""

import re

from ..text_in import label_to_markup, unpaired_brackets
from ..text_out import shield_marks

_CONTROL = re.compile(r"\r\n|[\x00-\x1f]")
_SPACED_MARK = re.compile(r"(\\(?!u-?\d)[a-zA-Z]++(?:-?\d++)?) ")
_BRACKET = re.compile("([<>])")


def _in_line(text: str) -> str:
    if "\\" in text:
        # A space that ends a mark must outlast the joining of blanks.
        text = _SPACED_MARK.sub(r"\1{}", text.replace("\\\\", "\\u92?"))
        text = text.replace("\\\r", "\\par{}").replace("\\\n", "\\par{}")
    if not text.isprintable():
        text = _CONTROL.sub(" ", text.replace("\t", "\\tab{}"))
    return shield_marks(text)


def _paired(text: str) -> str:
    pieces = _BRACKET.split(text)
    for index in unpaired_brackets(pieces):
        pieces[index] = f"\\u{ord(pieces[index])}?"
    return "".join(pieces)


def comment(text: str) -> str:
    text = _in_line(text)
    return f"<{_paired(text) if '<' in text or '>' in text else text}>"


def prose(text: str) -> str:
    text = _in_line(text)
    return _paired(text) if "<" in text and label_to_markup(text)[1] == "unclosed" else text


def label(text: str) -> str:
    """With its closing slash."""
    return re.sub(r"/(?=\s)", "/{}", prose(text)) + "/"


def verbatim(text: str) -> str:
    """A file name or a directive's free text, in which a backslash may be itself."""
    text = "\n".join(_CONTROL.sub(" ", line) for line in text.splitlines())
    return re.sub(r"(?<!\S)\*", "{}*", text)
