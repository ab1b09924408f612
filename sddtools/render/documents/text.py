"""Plain text, wrapped."""

from ...model.text import Run
from .blocks import (
    Document,
    Heading,
    KeyRow,
    Line,
    Paragraph,
    Picture,
    Rows,
    Table,
    printable,
    text_of,
)

WIDTH = 79
_END_WIDTH = 62
_RAISED = str.maketrans("0123456789+-–−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def write(document: Document) -> str:
    parts = [_underlined(document.title, "=")]
    for block in document.sections():
        if isinstance(block, Heading):
            parts.append(_underlined(block.text, "-" if block.level == 1 else "."))
        elif isinstance(block, Paragraph):
            parts.append("\n".join(_wrapped(unstyled(block.text), WIDTH)))
        elif isinstance(block, Table):
            parts.append(_table(block))
        elif isinstance(block, Picture):
            caption = f"{unstyled(block.caption)} [{printable(block.name)}]"
            parts.append("\n".join(_wrapped(caption, WIDTH)))
        else:
            parts.append("\n".join(_row(row, block) for row in block.rows).lstrip("\n"))
    return "\n\n".join(filter(None, parts)) + "\n"


def unstyled(line: Line) -> str:
    """Raised figures stay raised, since 10⁶ is not 106."""
    texts = [
        p.text.translate(_RAISED) if isinstance(p, Run) and "sup" in p.styles else p.text
        for p in line
    ]
    return printable("".join(texts))


def _wrapped(text: str, width: int, first: str = "", later: str = "") -> list[str]:
    """Breaks at spaces only. textwrap would take most of the time of a long document."""
    lines, start, indent = [], 0, first
    while len(text) - start > (room := max(1, width - len(indent))):
        end = text.rfind(" ", start + 1, start + room + 1)
        if end < 0 and (end := text.find(" ", start + room)) < 0:
            break
        lines.append(indent + text[start:end].rstrip(" "))
        start, indent = end + 1, later
        while text.startswith(" ", start):
            start += 1
    return [*lines, indent + text[start:]] if start < len(text) or not lines else lines


def _underlined(heading: Line, rule: str) -> str:
    lines = _wrapped(unstyled(heading), WIDTH)
    return "\n".join([*lines, rule * max(map(len, lines))]).strip()


def _row(row: KeyRow, rows: Rows) -> str:
    margin = " " * int(rows.indent(row, 2, 36))
    first = margin + f"{text_of(row.label)} ".ljust(rows.hang + 1)
    lines = _wrapped(unstyled(row.text), WIDTH - 7, first, margin + " " * (rows.hang + 1))
    if end := unstyled(row.end):
        head, *others = _wrapped(end, min(_END_WIDTH, WIDTH - len(margin) - rows.hang - 6))
        if len(lines[-1]) + len(head) + 4 > WIDTH:
            lines.append(margin + " " * rows.hang)
        lines[-1] = f"{lines[-1]} ".ljust(WIDTH - len(head) - 1, ".") + f" {head}"
        lines += [line.rjust(WIDTH) for line in others]
    return "\n" * row.opens + "\n".join(lines)


def _table(table: Table) -> str:
    cells = [list(map(unstyled, row)) for row in (table.header, *table.rows)]
    widths = [max(1, *map(len, column)) for column in zip(*cells, strict=True)]
    least = [max(width, 16) for width in table.least_widths()]
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH:
        if not (wide := [n for n, width in enumerate(widths) if width > least[n]]):
            break
        widths[max(wide, key=widths.__getitem__)] -= 1
    cells.insert(1, ["-" * width for width in widths])
    lines = []
    for row in cells:
        columns = [_wrapped(text, width) for text, width in zip(row, widths, strict=True)]
        for n in range(max(map(len, columns))):
            pieces = ("".join(c[n : n + 1]).ljust(w) for c, w in zip(columns, widths, strict=True))
            lines.append("  ".join(pieces).rstrip())
    return "\n".join(lines)
