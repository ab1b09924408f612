"""DELTA text, with its comments and RTF marks, to markup."""

import re
from functools import lru_cache

from ...model.text import TAG, escape

_CHARACTERS = {
    "endash": "–",
    "emdash": "—",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "bullet": "•",
    "tab": "\t",
}
_SYMBOLS = {"\\": "\\", "{": "{", "}": "}", "~": "\xa0", "_": "\u2011", "-": "\xad"}
MARK_OF_TAG = {
    "<i>": "i",
    "</i>": "i0",
    "<b>": "b",
    "</b>": "b0",
    "<u>": "ul",
    "</u>": "ul0",
    "<sub>": "sub",
    "<sup>": "super",
    "</sub>": "nosupersub",
    "<p>": "par",
    "<br>": "line",
}
_TAG_OF_MARK = {mark: tag for tag, mark in MARK_OF_TAG.items()} | {"ulnone": "</u>"}
NO_OP = "uc1"
"""Restates RTF's default. Like any mark it swallows a line break, so it can split a long word."""
_LAYOUT = re.compile(
    r"(?:plain|pard|page|keepn?|q[lrcj]|scaps|caps|strike|f[si]?|[lr]i|s[abl]?|cf|tx|up|dn|uc"
    r"|lang|outlinelevel|widctlpar|ltrch|ltrpar|cs|v)-?\d*"
)

_MARK = (
    r"\\u-?\d{1,5}(?:\\'[0-9a-fA-F]{2}|\{\}| ?[^\\<>]|)|\\'[0-9a-fA-F]{2}"
    r"|\\[a-zA-Z]+(?:-?\d+)?(?:\{\}| |)|\\[\\{}~_-]"
)
ONE_MARK = re.compile(_MARK)
_MARKS = re.compile(rf"((?=[\\{{])(?:(?:{_MARK})++|\{{\}}))")
_MARK_PARTS = re.compile(r"\\(?:u(-?\d+)|'(..)|([a-zA-Z]+(?:-?\d+)?)|(.))")
_UNUSUAL_WORD = re.compile(r"\\(?:\\|(?!(?:[ib]|par|[lf]i|sb)[0-9{])([a-zA-Z]+))")
_GROUP = re.compile(r"(?<!\\)\{\\(i|b|ul|sub|super) ((?:[^{}]|\{\})*+)\}")
_SUPERSCRIPT_END = re.compile(r"(<sup>(?:(?!</?su[bp]>).)*+)</sub>")
_MARK_AND_SPACE = re.compile(r"(?<!\\)(\\(?:[ib]0?|ul0?|ulnone|sub|super|nosupersub)) (?= +\S)")
_KEEP_CASE = re.compile(r"\|(?<![^\s>]\|)(?=\w)")
_NAME_BRACKET = re.compile(r"(<(?<![^\s<>]<)|>(?![^\s<>]))")
_ANY_BRACKET = re.compile(r"([<>])")
_LITERAL_OPENING = re.compile(r"[\s\d=]")
# Stands for a character that a mark spelt, so that it is not taken for syntax afterwards.
_SHIELD = "\x01"
_SHIELDED = {"<": "l", "&": "a", "|": "p", _SHIELD: "s"}
_UNSHIELDED = {letter: character for character, letter in _SHIELDED.items()}


@lru_cache(maxsize=4096)
def _markup_of_marks(marks: str) -> str:
    pieces = []
    for mark in ONE_MARK.findall(marks):
        parts = _MARK_PARTS.match(mark)
        assert parts
        code, byte, word, symbol = parts.groups()
        if word is None:
            pieces.append(_spelt_character(code, byte, symbol))
        elif word != NO_OP:
            pieces.append(_TAG_OF_MARK.get(word) or _CHARACTERS.get(word) or f"<rtf {word}>")
    text = re.sub(r"(<rtf [^>]+>)+", lambda tags: tags[0].replace("><rtf", ""), "".join(pieces))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _spelt_character(code: str | None, byte: str | None, symbol: str | None) -> str:
    if symbol:
        return _SYMBOLS[symbol]
    if byte:
        character = bytes.fromhex(byte).decode("cp1252", "replace")
    else:
        character = chr(int(code or 0) % 0x10000)
    return _SHIELD + _SHIELDED[character] if character in _SHIELDED else character


COMMONEST = [
    (marks, _markup_of_marks(marks))
    for marks in (
        *("\\i{}", "\\i0{}", "\\par{}\\li0{}\\fi0{}\\sb0{}", "\\b{}", "\\b0{}", "\\par{}"),
        *("\\emdash{}", "\\endash{}"),
    )
]
"""Most text has no other marks, and replacing these is far quicker than matching."""


def _convert(piece: str) -> str:
    """Text with no comment brackets."""
    if not ("<" in piece or "&" in piece or "|" in piece or _SHIELD in piece or "\\\\" in piece):
        simple = piece
        for marks, markup in COMMONEST:
            if "\\" not in simple:
                break
            simple = simple.replace(marks, markup)
        if "\\" not in simple and "{" not in simple:
            return simple
    if "<" in piece or "&" in piece or _SHIELD in piece:
        piece = re.sub("[<&\x01]", lambda c: f"\\u{ord(c[0])}?", piece)
    if "\\" in piece or "{" in piece:
        if "{\\" in piece:
            piece = _GROUP.sub(_without_group, piece)
        parts = _MARKS.split(piece)
        parts[1::2] = map(_markup_of_marks, parts[1::2])
        piece = "".join(parts)
        if "<sup>" in piece:
            piece = _SUPERSCRIPT_END.sub(r"\1</sup>", piece)
    if "|" in piece:
        piece = _KEEP_CASE.sub("<keepcase>", piece)
    if _SHIELD in piece:
        parts = TAG.split(piece)
        parts[::2] = (
            escape(re.sub("\x01(.)", lambda c: _UNSHIELDED[c[1]], part)) for part in parts[::2]
        )
        piece = "".join(parts)
    return piece


def _without_group(group: re.Match[str]) -> str:
    end = "nosupersub" if group[1] in ("sub", "super") else f"{group[1]}0"
    return f"\\{group[1]}{{}}{group[2]}\\{end}{{}}"


def _with_notes(pieces: list[str]) -> str:
    """Texts and brackets by turns."""
    last = len(pieces) - 1
    for index in range(0, len(pieces), 2):
        text = pieces[index]
        if index == 0 or pieces[index - 1] == "<":
            text = text.lstrip(" ")
        if index == last or pieces[index + 1] == ">":
            text = text.rstrip(" ")
        pieces[index] = _convert(text)
    pieces[1::2] = ("<note>" if bracket == "<" else "</note>" for bracket in pieces[1::2])
    return "".join(pieces)


def comment_to_markup(comment: str) -> str:
    """The inside of an attribute's comment, on one line, in which every bracket is one."""
    if "<" in comment:
        return _with_notes(_ANY_BRACKET.split(comment))
    return _convert(comment.strip(" "))


def one_line(text: str) -> str:
    """With single spaces. Of two after a style's mark, only the first belongs to the mark."""
    if "\\" in text and "  " in text:
        text = _MARK_AND_SPACE.sub(r"\1{}", text)
    return " ".join(text.split())


def label_to_markup(text: str) -> tuple[str, str]:
    """A feature, state or name, and any fault: "unclosed", "irregular" or "".

    A bracket counts here only beside white space or another bracket.
    """
    return _label_to_markup(one_line(text))


@lru_cache(maxsize=8192)
def _label_to_markup(text: str) -> tuple[str, str]:
    if "<" not in text and ">" not in text:
        return _convert(text), ""
    pieces = _NAME_BRACKET.split(text)
    unpaired = unpaired_brackets(pieces)
    if not unpaired:
        return _with_notes(pieces), ""
    if not unpaired_brackets(loose := _ANY_BRACKET.split(text)) and not any(
        _LITERAL_OPENING.match(pieces[index + 1]) for index in unpaired if pieces[index] == "<"
    ):
        return _with_notes(loose), "irregular"
    unclosed = any(pieces[i] == "<" and not _LITERAL_OPENING.match(pieces[i + 1]) for i in unpaired)
    for index in reversed(unpaired):
        pieces[index - 1 : index + 2] = ["".join(pieces[index - 1 : index + 2])]
    return _with_notes(pieces), "unclosed" if unclosed else "irregular"


def unpaired_brackets(pieces: list[str]) -> list[int]:
    """Their indexes, given texts and brackets by turns."""
    opened, strays = [], []
    for index in range(1, len(pieces), 2):
        if pieces[index] == "<":
            opened.append(index)
        elif opened:
            opened.pop()
        else:
            strays.append(index)
    return sorted(opened + strays)


def unknown_marks(text: str) -> list[tuple[str, int]]:
    """Each backslash word that is no RTF mark, with the offset of its first use."""
    words = set(_UNUSUAL_WORD.findall(text)) - {"", "u", *_TAG_OF_MARK, *_CHARACTERS}
    strange = sorted(word for word in words if not _LAYOUT.fullmatch(word))
    return [(f"\\{word}", text.find(f"\\{word}")) for word in strange]
