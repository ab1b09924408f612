"""Text with its formatting, comments and languages.

Markup is the lenient subset of HTML that SDD files use (`<i>`, `<b>`, `<u>`, `<sub>`, `<sup>`,
`<br>`, `<p>`, entities) and three tags of our own:

- `<note>...</note>` is a DELTA comment. A note inside a note is private.
- `<rtf li0 fi0>` holds RTF layout marks that have no tag.
- `<keepcase>` forbids capitalising the next word.

Styles are switches and need not nest. Any other `<` or `&` is itself. Code that shows text
goes through `runs` or `plain`, and code that makes markup from a string goes through `escape`.
"""

import html
import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from .base import EMPTY, ByName
from .compact import Compact, compact


@compact
class Wording(Compact):
    """One of several versions of a text. No language means the data set's own."""

    text: str
    language: str = ""
    role: str = ""
    audience: str = ""
    translated_from: str = ""
    attributes: ByName[str] = EMPTY


Text = str | tuple[Wording, ...]
"""Markup, or its versions with the main one first."""

Style = Literal["i", "b", "u", "sub", "sup"]
NoteMode = Literal["drop", "brackets", "bare", "tags"]

STYLES: dict[str, Style] = {
    "i": "i",
    "em": "i",
    "b": "b",
    "strong": "b",
    "u": "u",
    "sub": "sub",
    "sup": "sup",
}
_BLOCKS = ("p", "div", "li", "ul", "ol", "table", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6")
_INERT = ("a", "span", "font", "img", "td", "th", "tbody", "thead", "center", "small", "big")
_HTML_NAMES = "|".join([*STYLES, "br", *_BLOCKS, *_INERT])
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*/?"""
_AFTER_BRACKET = rf"(?:/?note|keepcase|rtf [^<>]+|/?(?i:{_HTML_NAMES}){_ATTRIBUTES})>"
TAG = re.compile(f"(<{_AFTER_BRACKET})")
_TAG_NAME = re.compile(r"<(/?)(\w+)")
_ENTITY = re.compile(r"&#?\w{1,12};")
_NEEDS_ESCAPE = re.compile(rf"<(?={_AFTER_BRACKET})|&(?=#?\w{{1,12}};)")
_NOTE_TAG = re.compile(r"(</?note>)")
_LAYOUT_TAG = re.compile(r"<rtf [^<>]+>|<keepcase>")
_WORD = re.compile(r"[^\W_]+")
_SLUG_LENGTH = 40


class Run(NamedTuple):
    """A stretch of plain text in one style. A break is a run of one or two newlines."""

    text: str
    styles: frozenset[Style] = frozenset()
    keep_case: bool = False

    def saying(self, text: str) -> "Run":
        """Other words in the same style."""
        return Run(text, self[1], self[2])


def main(text: Text) -> str:
    """The markup of the main version."""
    if isinstance(text, str):
        return text
    return text[0].text if text else ""


def escape(literal: str) -> str:
    if "<" not in literal and "&" not in literal:
        return literal
    return _NEEDS_ESCAPE.sub(lambda found: "&lt;" if found[0] == "<" else "&amp;", literal)


def unescape(between_tags: str) -> str:
    if "&" not in between_tags:
        return between_tags
    return _ENTITY.sub(lambda found: html.unescape(found[0]), between_tags)


@lru_cache(maxsize=1024)
def tag_name(tag: str) -> tuple[str, bool]:
    """A tag's lower-case name, and whether it closes."""
    found = _TAG_NAME.match(tag)
    return (found[2].lower(), bool(found[1])) if found else ("", False)


def is_block(name: str) -> bool:
    return name in _BLOCKS


def _note_pieces(markup: str) -> Iterator[tuple[int, str]]:
    """Each piece with its depth in notes; a note's own tags count as inside it."""
    depth = 0
    for piece in _NOTE_TAG.split(markup):
        if piece == "<note>":
            depth += 1
        yield depth, piece
        if piece == "</note>":
            depth = max(0, depth - 1)


def has_private_notes(text: Text, in_comment: bool = False) -> bool:
    """A cell's note or text is `in_comment`, so that any note in it is private."""
    if not isinstance(text, str):
        return any(has_private_notes(version.text, in_comment) for version in text)
    return "<note>" in text and (in_comment or any(d > 1 for d, _ in _note_pieces(text)))


def resolve_notes(markup: str, mode: NoteMode) -> str:
    """Markup without private notes, and without note tags unless the mode is "tags".

    A cell's note or text is already a DELTA comment, so its notes are private: use "drop".
    """
    if "note>" not in markup:
        return markup
    shown = 0 if mode == "drop" else 1
    opening, closing = {"brackets": ("(", ")"), "tags": ("<note>", "</note>")}.get(mode, ("", ""))
    result = ""
    after_gap = False
    for depth, piece in _note_pieces(markup):
        if depth > shown:
            after_gap = True
            continue
        if piece == "</note>" and opening and result.rstrip(" ").endswith(opening):
            result, after_gap = result.rstrip(" ").removesuffix(opening), True  # all was private
            continue
        piece = opening if piece == "<note>" else closing if piece == "</note>" else piece
        if after_gap and piece:
            if piece[0] in " ,.;:)" or piece == "</note>":
                result = result.rstrip(" ")
            if result.endswith(("(", "<note>")):
                piece = piece.lstrip(" ")
            after_gap = False
        result += piece
    return result.strip(" ")


def notes_of(markup: str) -> str:
    """What the outer notes say, such as the authority after a name."""
    kept = (" " if p == "</note>" else p for depth, p in _note_pieces(markup) if depth == 1)
    return " ".join("".join(kept).replace("<note>", "").split())


def to_html_subset(markup: str, notes: NoteMode) -> str:
    """Markup with none of our own tags."""
    if "<" not in markup:
        return markup
    return _LAYOUT_TAG.sub("", resolve_notes(markup, notes))


def single_spaced(words: str) -> str:
    is_tidy = "  " not in words and words.isprintable()
    return words if is_tidy else re.sub(r"[ \t\r\n]+", " ", words)


def runs(text: Text, notes: NoteMode = "drop") -> list[Run]:
    """The text as styled stretches, private notes left out."""
    result: list[Run] = []
    styles: frozenset[Style] = frozenset()
    keep_case = False
    for position, piece in enumerate(TAG.split(resolve_notes(main(text), notes))):
        if position % 2 == 0:
            if piece:
                result.append(Run(single_spaced(unescape(piece)), styles, keep_case))
                keep_case = False
            continue
        name, closes = tag_name(piece)
        if name in STYLES:
            styles = styles - {STYLES[name]} if closes else styles | {STYLES[name]}
        elif name == "br" or is_block(name):
            result.append(Run("\n" if name == "br" else "\n\n"))
        elif name == "keepcase":
            keep_case = True
        elif name == "rtf" and "plain" in piece[:-1].split():
            styles = frozenset()
    return result


def plain(text: Text, notes: NoteMode = "drop") -> str:
    """The text on one line with no formatting, private notes left out."""
    markup = main(text)
    return " ".join(unescape(_untagged(markup, notes) if "<" in markup else markup).split())


@lru_cache(maxsize=8192)
def _untagged(markup: str, notes: NoteMode) -> str:
    """The same labels are asked for again and again."""
    return TAG.sub(_space_for_break, resolve_notes(markup, notes))


def _space_for_break(tag: re.Match[str]) -> str:
    name, _ = tag_name(tag[0])
    return " " if name == "br" or is_block(name) else ""


def caption(text: Text) -> str:
    """A label that tells a character or state from its neighbours: notes are in brackets."""
    return plain(text, "brackets") if plain(text) else plain(text, "bare")


def slug(words: str, fallback: str, taken: Container[str] = (), prefix: str = "") -> str:
    """A readable id made from a plain label, and not among those taken."""
    stem = "_".join(_WORD.findall(words.lower()))
    if len(stem) > _SLUG_LENGTH:
        stem = stem[: _SLUG_LENGTH + 1].rpartition("_")[0] or stem[:_SLUG_LENGTH]
    if not stem or (not prefix and stem[0].isdigit()):
        stem = f"{fallback}_{stem}".rstrip("_")
    return unused(prefix + stem, taken)


def unused(stem: str, taken: Container[str]) -> str:
    """`stem`, or `stem_2`, `stem_3`... Gallops, so that many twins do not cost quadratic time."""
    if stem not in taken:
        return stem
    low, high = 1, 2
    while f"{stem}_{high}" in taken:
        low, high = high, high * 2
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if f"{stem}_{middle}" in taken else (low, middle)
    return f"{stem}_{high}"
