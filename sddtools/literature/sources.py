"""Taking the text out of each kind of source."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ..files import archive
from ..files.reading import check_size, note_input, read_text
from ..model import UsageError
from .lines import GAP, Document, Line, tidied, unreadable

_RULE = re.compile(r"={3,}\s*|-{3,}\s*")
"""It makes a heading of the line above."""
_EDGE_LINES = 2


def open_document(path: Path, encoding: str | None) -> Document:
    if not path.is_file():
        raise UsageError(f"There is no file {path}.")
    check_size(path)
    note_input(path)
    with path.open("rb") as file:
        head = file.read(2048).replace(b"\0", b"").lstrip(b"\xff\xfe\xef\xbb\xbf \t\r\n")
    suffix = path.suffix.lower()
    if head.startswith(b"%PDF"):
        return Document(str(path), list(_pdf(path)), "page")
    if suffix in (".csv", ".tsv", ".tab") or archive.is_workbook(path):
        from .tabular import table

        return Document(str(path), table(path, encoding))
    if archive.is_zip(path):
        from .tabular import darwin_core

        with archive.opened(path) as parts:
            is_word = "word/document.xml" in parts.namelist()
        return (
            Document(str(path), list(_word(path)), "paragraph")
            if is_word
            else Document(str(path), darwin_core(path))
        )
    if suffix in (".html", ".htm", ".xhtml") or re.match(rb"<[!?\w]", head):
        from .markup import marked_up

        return marked_up(
            path,
            encoding,
            is_html=suffix != ".xml" and (suffix.startswith(".ht") or b"<html" in head.lower()),
        )
    lines = read_text(path, encoding).splitlines()
    return Document(
        str(path), list(_markdown(lines) if suffix in (".md", ".markdown") else _plain(lines))
    )


def _line(text: str, number: int) -> Line:
    indent = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
    # A wide gap parts a lead from its end, as a tab does.
    return Line(tidied(re.sub(r"(?<=\S) {3,}", "\t", text)), number, indent=indent)


def _plain(texts: list[str]) -> list[Line]:
    lines = [GAP]
    for number, text in enumerate(texts, 1):
        if not _RULE.fullmatch(text):
            lines.append(_line(text, number))
        elif lines[-1].text:
            last = lines.pop()
            if lines[-1].text and not lines[-2].text and len(text) > len(last.text) + 10:
                last = last._replace(text=f"{lines.pop().text} {last.text}")  # it was wrapped
            lines.append(last._replace(kind="heading"))
    return lines[1:]


def _markdown(lines: list[str]) -> Iterator[Line]:
    """Line by line, since a parser of blocks would take a key's numbers for a list's."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt()
    for number, (text, below) in enumerate(zip_longest(lines, lines[1:], fillvalue=""), 1):
        if re.fullmatch(r"[-=|:*_ ]{3,}", text):
            continue
        heading = re.match(r"#+ ", text)
        text = text.strip("| ").replace("|", "\t") if text.lstrip().startswith("|") else text
        line = _line(text[heading.end() :] if heading else text, number)
        inline = parser.parseInline(line.text)[0].children or ()
        words = tidied(
            "".join(token.content for token in inline if token.type in ("text", "code_inline"))
        )
        is_heading = heading or (words and _RULE.fullmatch(below))
        yield line._replace(text=words, kind="heading" if is_heading else "")


def _word(path: Path) -> Iterator[Line]:
    import docx
    from docx.table import Table

    try:
        content = list(docx.Document(str(path)).iter_inner_content())
    except (ValueError, KeyError, SyntaxError) as error:
        raise unreadable(path, f"The Word file cannot be read: {error}.") from error
    for number, part in enumerate(content, 1):
        if isinstance(part, Table):
            for row in part.rows:
                yield Line(
                    tidied("\t".join(" ".join(cell.text.split()) for cell in row.cells)), number
                )
        else:
            is_heading = part.style is not None and (part.style.name or "").startswith(
                ("Heading", "Title")
            )
            indent = (
                int(
                    (part.paragraph_format.left_indent or 0)
                    + (part.paragraph_format.first_line_indent or 0)
                )
                // 50_000
            )
            for text in part.text.split("\n"):
                line = _line(text, number)
                yield line._replace(
                    kind="heading" if is_heading else "", indent=line.indent + indent
                )
        yield GAP


def _pdf(path: Path) -> Iterator[Line]:
    """In the order in which the text was set, which goes down one column before the next."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        raise unreadable(path, f"The PDF cannot be read: {error}") from error
    if not "".join(pages).strip():
        raise unreadable(path, "The PDF has no text layer. Pass it through OCR first.")
    # PDFium marks a hyphen that ends a line, and joins the lines.
    lines = [
        list(filter(str.strip, re.sub("[\x02\ufffe]", "-\n", page).splitlines())) for page in pages
    ]

    def form(text: str) -> str:
        return re.sub(r"[\d\s]+", "", text)

    edges = Counter(
        one
        for page in lines
        for one in {form(text) for text in (*page[:_EDGE_LINES], *page[-_EDGE_LINES:])}
    )
    for number, page in enumerate(lines, 1):
        for index, text in enumerate(page):
            is_at_edge = index < _EDGE_LINES or index >= len(page) - _EDGE_LINES
            is_running = not form(text) or (
                edges[form(text)] > max(1, len(lines) // 3) and not text.rstrip().endswith(".")
            )
            if not (is_at_edge and is_running):
                yield _line(text, number)._replace(indent=0)
