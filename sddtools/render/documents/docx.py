"""Word, laid out by styles that an editor can change."""

import io
from copy import deepcopy
from datetime import datetime
from typing import Any

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from ...files.archive import undated
from .blocks import (
    Document,
    Heading,
    KeyRow,
    Line,
    Link,
    Paragraph,
    Picture,
    Rows,
    Table,
    printable,
    text_of,
)

_FONT = "Times New Roman"
_TEXT_WIDTH = Mm(160)
_LETTER = 5.3
"""Points, for a figure at the size of the text."""
_SHORT_END = 45
_TABLE_LETTER = 5.4
_UPRIGHT, _TURNED, _GAP = 84, 129, 2.5
"""In letters of a table: the width of a page either way, and the margins of a cell."""


def write(document: Document) -> bytes:
    writer = _Writer()
    if document.title:
        writer.paragraph("Title", document.title)
    for block, is_turned in document.paged(_UPRIGHT, _TURNED, _GAP):
        writer.turn(is_turned)
        if isinstance(block, Heading):
            writer.paragraph(f"Heading {block.level}", block.text)
        elif isinstance(block, Paragraph):
            writer.paragraph("Body Text", block.text)
        elif isinstance(block, Table):
            writer.table(block)
        elif isinstance(block, Picture):
            writer.picture(block)
        else:
            for row in block.rows:
                writer.key_row(row, block)
    return writer.saved(text_of(document.title))


class _Writer:
    def __init__(self) -> None:
        self._file: Any = docx.Document()
        self._style_ids: dict[str, str] = {}
        self._lead_styles: dict[tuple[int, int, bool], str] = {}
        self._bookmarks, self._is_turned = 0, False
        page = self._file.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
        for name, size in (("Normal", 10.5), ("Title", 16), ("Heading 1", 12), ("Heading 2", 11)):
            style = self._file.styles[name]
            for themed in style.element.xpath(".//w:rFonts | .//w:pBdr"):
                themed.getparent().remove(themed)
            style.font.name, style.font.size = _FONT, Pt(size)
            style.font.color.rgb, style.font.bold = RGBColor(0, 0, 0), name != "Normal"
            style.paragraph_format.space_after = Pt(0 if name == "Normal" else 6)
            style.paragraph_format.line_spacing = 1
        # python-docx searches the whole body for its end at each addition; a marker saves that.
        self._end: Any = self._file.add_paragraph()

    def paragraph(self, style: str, *lines: Line) -> Any:
        if style not in self._style_ids:
            self._style_ids[style] = self._file.styles[style].style_id
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._style_ids[style]
        for line in lines:
            _add(paragraph, line)
        return paragraph

    def key_row(self, row: KeyRow, rows: Rows) -> None:
        paragraph = self.paragraph(self._lead_style(row, rows), row.label)
        if row.keep_with_next:
            paragraph.paragraph_format.keep_with_next = True
        if row.anchor:
            self._bookmarks += 1
            number = {qn("w:id"): str(self._bookmarks)}
            paragraph._p.append(OxmlElement("w:bookmarkStart", number | {qn("w:name"): row.anchor}))
            paragraph._p.append(OxmlElement("w:bookmarkEnd", number))
        paragraph.add_run("\t" if len(text_of(row.label)) < rows.hang else " ")
        _add(paragraph, row.text)
        if row.end and len(text_of(row.end)) <= _SHORT_END:
            # With unbreakable spaces, a name that does not fit moves down whole with its dots.
            paragraph.add_run(" \t\u00a0")
            _add(paragraph, [p._replace(text=p.text.replace(" ", "\u00a0")) for p in row.end])
        elif row.end:
            paragraph.add_run(" \t")
            paragraph.paragraph_format.keep_with_next = True
            names = self.paragraph(self._names_style(), row.end)
            names.paragraph_format.keep_with_next = row.keep_with_next or None

    def _new_style(self, name: str, base: str) -> Any:
        style = self._file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.quick_style = self._file.styles[base], True
        self._style_ids[name] = style.style_id
        return style.paragraph_format

    def _names_style(self) -> str:
        if "Key Names" not in self._style_ids:
            layout = self._new_style("Key Names", "Normal")
            layout.left_indent, layout.alignment = Mm(45), 2
        return "Key Names"

    def _lead_style(self, row: KeyRow, rows: Rows) -> str:
        """A style for each indent, all based on "Key Lead"."""
        hang, indent = round(rows.hang * _LETTER + 3), round(rows.indent(row, 12, 190))
        kind = (hang, indent, row.opens)
        if kind not in self._lead_styles:
            if "Key Lead" not in self._style_ids:
                layout = self._new_style("Key Lead", "Normal")
                layout.left_indent, layout.first_line_indent = Pt(hang), Pt(-hang)
                layout.space_before, layout.keep_together = Pt(1), True
                layout.tab_stops.add_tab_stop(
                    _TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS
                )
                self._lead_styles[hang, 0, False] = "Key Lead"
            name = "Key Lead" + " First" * row.opens + (f" {row.depth + 1}" if indent else "")
            if kind not in self._lead_styles:
                name += f" ({len(self._lead_styles)})" if name in self._style_ids else ""
                layout = self._new_style(name, "Key Lead")
                layout.left_indent, layout.first_line_indent = Pt(indent + hang), Pt(-hang)
                layout.space_before = Pt(6) if row.opens else None
                self._lead_styles[kind] = name
        return self._lead_styles[kind]

    def turn(self, is_turned: bool) -> None:
        """What follows starts a new page, if it lies the other way."""
        if is_turned == self._is_turned:
            return
        page, self._is_turned = self._file.sections[-1], is_turned
        if self._end._p.getprevious() is not None:
            self.paragraph("Normal")._p.set_sectPr(deepcopy(page._sectPr))
        page.orientation = WD_ORIENT.LANDSCAPE if is_turned else WD_ORIENT.PORTRAIT
        page.page_width, page.page_height = page.page_height, page.page_width

    def table(self, table: Table) -> None:
        if "Table Text" not in self._style_ids:
            self._new_style("Table Text", "Normal").space_before = Pt(2)
            self._file.styles["Table Text"].font.size = Pt(9)
        made = self._file.add_table(0, len(table.header))
        self._end._p.addprevious(made._tbl)
        made.autofit = False
        room = (_TURNED if self._is_turned else _UPRIGHT) - _GAP * len(table.header)
        for column, width in zip(made.columns, table.widths(room), strict=True):
            column.width = Pt((width + _GAP) * _TABLE_LETTER)
        for position, cells in enumerate((table.header, *table.rows)):
            row = made.add_row()
            for cell, line in zip(row.cells, cells, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph._p.style = self._style_ids["Table Text"]
                _add(paragraph, line, bold=not position)
                if position in (0, len(table.rows)):
                    _rule(cell, ("bottom",) if position else ("top", "bottom"))
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            if not position:
                row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        self.paragraph("Normal")

    def picture(self, picture: Picture) -> None:
        paragraph = self.paragraph("Normal")
        paragraph.paragraph_format.keep_with_next = True
        shape = paragraph.add_run().add_picture(io.BytesIO(picture.content))
        scale = min(1, _TEXT_WIDTH / shape.width, Mm(110) / shape.height)
        shape.width, shape.height = int(shape.width * scale), int(shape.height * scale)
        self.paragraph("Body Text", picture.caption)

    def saved(self, title: str) -> bytes:
        self._end._p.getparent().remove(self._end._p)
        about = self._file.core_properties
        about.title, about.author, about.comments = title[:255], "", ""
        about.created = about.modified = datetime(1980, 1, 1)
        dated = io.BytesIO()
        self._file.save(dated)
        return undated(dated)


def _rule(cell: Any, sides: tuple[str, ...]) -> None:
    """Journals rule a table only around its heading and at its foot."""
    borders = OxmlElement("w:tcBorders")
    for side in sides:
        borders.append(OxmlElement(f"w:{side}", {qn("w:val"): "single", qn("w:sz"): "6"}))
    cell._tc.get_or_add_tcPr().append(borders)


def _add(paragraph: Any, line: Line, bold: bool = False) -> None:
    for piece in line:
        run = paragraph.add_run()
        run._r.add_t(printable(piece.text))
        if isinstance(piece, Link):
            link = OxmlElement("w:hyperlink", {qn("w:anchor"): piece.anchor})
            paragraph._p.append(link)
            link.append(run._r)
            continue
        for style in sorted(piece.styles | {"b"} if bold else piece.styles):
            setattr(run.font, _FONT_SWITCHES[style], True)


_FONT_SWITCHES = {
    "i": "italic",
    "b": "bold",
    "u": "underline",
    "sub": "subscript",
    "sup": "superscript",
}
