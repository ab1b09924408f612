"""Markdown, with GitHub's tables."""

import re
from urllib.parse import quote

from .blocks import Document, Heading, Line, Link, Paragraph, Picture, Rows, Table, printable

_SPECIAL = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.")
_BLOCK_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def write(document: Document) -> str:
    parts = [f"# {_line(document.title)}"] if document.title else []
    for block in document.sections():
        if isinstance(block, Heading):
            parts.append(f"{'#' * (block.level + 1)} {_line(block.text)}")
        elif isinstance(block, Paragraph):
            parts.append(_BLOCK_START.sub(r"\1\\\2", _line(block.text).lstrip()))
        elif isinstance(block, Table):
            rows = [list(map(_line, row)) for row in (block.header, *block.rows)]
            parts.append(_table([rows[0], ["---"] * len(block.header), *rows[1:]]))
        elif isinstance(block, Picture):
            parts += [f"![]({quote(block.name)})", _line(block.caption)]
        else:
            parts.append(_key(block))
    return "\n\n".join(parts) + "\n"


def _key(rows: Rows) -> str:
    """Nested lists stop nesting after a few levels in most renderers, so spaces do the indent."""
    if not rows.depth:
        cells = [[_line(row.label), _line(row.text), _line(row.end)] for row in rows.rows]
        return _table([["No.", "Lead", "Go to"], [":--", ":--", "--:"], *cells])
    return "\n\n".join(
        "&ensp;" * int(rows.indent(row, 3, 45))
        + f"{_line(row.label)} {_line(row.text)}"
        + (f" … {_line(row.end)}" if row.end else "")
        for row in rows.rows
    )


def _table(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _line(line: Line) -> str:
    result = ""
    for position, piece in enumerate(line):
        text = _SPECIAL.sub(r"\\\g<0>", printable(piece.text)).translate(_ENTITIES)
        core = text.strip()
        if core and not isinstance(piece, Link) and piece.styles:
            after = "".join(p.text for p in line[position + 1 : position + 2])
            sides = (text[0] == " " or result[-1:] in " (") and (
                text[-1] == " " or after[:1] in " ,;.)"
            )
            # Asterisks count as emphasis only at the edges of words.
            marks = {"i": "*", "b": "**"} if sides else {}
            marked = core
            for style in sorted(piece.styles, reverse=True):
                mark = marks.get(style) if len(piece.styles) == 1 else None
                marked = f"{mark}{marked}{mark}" if mark else f"<{style}>{marked}</{style}>"
            text = text.replace(core, marked, 1)
        result += text
    return result
