"""The workbook as a file that is pleasant to work in."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...matrix import Matrix
from ...matrix.sets import bits
from ...tables.grid import column_letters
from ...tables.writing import Entry, new_workbook
from . import layout
from .contents import Contents, Page

_NARROWEST, _WIDEST, _SAMPLED = 11, 42, 200
_SPARE_ROWS, _SPARE_STATES = 500, 5
_LINE_HEIGHT, _MOST_LINES = 15, 6


class _Styles:
    def __init__(self, book: Any) -> None:
        text = {"num_format": "@", "valign": "top"}
        wrapped = text | {"text_wrap": True}
        self.text, self.wrapped = book.add_format(text), book.add_format(wrapped)
        self.number = book.add_format({"valign": "top"})
        self.taxon = book.add_format(text | {"italic": True})
        self.name = book.add_format(wrapped | {"bold": True})
        self.grey = book.add_format(text | {"bg_color": "#D9D9D9"})
        self.heading = book.add_format(wrapped | {"bold": True, "bg_color": "#DDE8D5", "bottom": 1})


def styled_workbook(books: Sequence[tuple[Contents, list[Page]]], hidden: list[list[str]]) -> bytes:
    file = io.BytesIO()
    with new_workbook(file) as book:
        styles = _Styles(book)
        for number, (contents, pages) in enumerate(books, 1):
            sheets = [_sheet(book, layout.sheet_name(p.role, number), p, styles) for p in pages]
            _grey_out(sheets[0], contents, pages[0], styles)
            _add_lists(sheets[0], sheets[1], contents)
        _sheet(book, layout.GUIDE, Page(layout.GUIDE, _guide()), styles)
        stamp = book.add_worksheet(layout.STAMP)
        stamp.hide()
        for line, row in enumerate(hidden):
            for column, text in enumerate(row):
                stamp.write_string(line, column, text)
    return file.getvalue()


def _width(heading: Entry, entries: Sequence[Entry]) -> int:
    """Wide enough for nine cells in ten, and for the heading in three lines."""
    lengths = sorted(len(str(entry)) for entry in entries if entry)
    usual = lengths[len(lengths) * 9 // 10] if lengths else 0
    word = max(map(len, str(heading).split()), default=0)
    return min(max(usual + 2, word + 2, len(str(heading)) // 3 + 3, _NARROWEST), _WIDEST)


def _sheet(book: Any, name: str, page: Page, styles: _Styles) -> Any:
    sheet, (header, *body) = book.add_worksheet(name), page.rows
    sheet.freeze_panes(1, 1)
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    is_prose, lists_taxa = page.role in (layout.ABOUT, layout.GUIDE), header[0] == "taxon"
    count = max(map(len, page.rows))
    sample = [[*row, *[""] * (count - len(row))] for row in body[:: len(body) // _SAMPLED + 1]]
    headings, lines, formats = [*header, *[""] * (count - len(header))], 1, []
    for column, heading in enumerate(headings):
        entries = [row[column] for row in sample]
        width = 110 if is_prose and column else _width(heading, entries)
        style = styles.wrapped if is_prose else styles.text
        if not column:
            style = styles.taxon if lists_taxa else styles.name
            width = min(max(20, *(len(str(row[0])) + 2 for row in page.rows)), _WIDEST + 8)
        formats.append(styles.number if any(isinstance(e, float) for e in entries) else style)
        sheet.set_column(column, column, width, formats[-1])
        sheet.write_string(0, column, str(heading), styles.heading)
        lines = max(lines, -(-len(str(heading)) // (width - 3)))
    if page.role != layout.SPECIMENS:  # so that 3-6 does not become a date in a new column
        sheet.set_column(count, min(count + 200, 16_383), 16, styles.text)
    sheet.set_row(0, _LINE_HEIGHT * min(lines, _MOST_LINES) + 3)
    for line, row in enumerate(body, 1):
        for column, value in enumerate(row):
            if isinstance(value, float):
                sheet.write_number(line, column, value, formats[column])
            elif value:
                sheet.write_string(line, column, value, formats[column])
    for line, row in enumerate(body, 1) if page.role == layout.CHARACTERS else ():
        sheet.set_row(line, _LINE_HEIGHT * min(len(str(row[0])) // _WIDEST + 1, _MOST_LINES))
    for (line, column), comment in page.comments.items():
        sheet.write_comment(line, column, comment, {"x_scale": 2, "author": "note"})
    return sheet


def _grey_out(sheet: Any, contents: Contents, page: Page, styles: _Styles) -> None:
    matrix = Matrix(contents.dataset)
    for index, character in enumerate(matrix.characters):
        for taxon in bits(matrix.lacking(index).always) if character.rules else ():
            if text := page.rows[taxon + 1][index + 1]:
                sheet.write_string(taxon + 1, index + 1, text, styles.grey)
            else:
                sheet.write_blank(taxon + 1, index + 1, None, styles.grey)


def _add_lists(matrix: Any, characters: Any, contents: Contents) -> None:
    """They offer the states as the Characters sheet has them now, and refuse nothing."""
    columns, last = list(layout.CHARACTER_COLUMNS), len(contents.taxa) + _SPARE_ROWS
    first = columns.index("states")
    for index, states in enumerate(contents.states):
        if states:
            ends = (column_letters(first + n) for n in (0, len(states) - 1 + _SPARE_STATES))
            cells = ":".join(f"${letters}${index + 2}" for letters in ends)
            source = f"='{characters.name}'!{cells}"
            matrix.data_validation(
                1,
                index + 1,
                last,
                index + 1,
                {"validate": "list", "source": source, "show_error": False},
            )
    for role, choices in (("type", "unordered ordered integer real text"), ("excluded", "yes no")):
        at, rule = (
            columns.index(role),
            {"validate": "list", "source": choices.split(), "show_error": False},
        )
        characters.data_validation(1, at, len(contents.states) + _SPARE_ROWS, at, rule)


def _guide() -> list[list[Entry]]:
    lines = Path(__file__).with_name("guide.txt").read_text("utf-8").splitlines()
    return [list(line.split("\t")) for line in lines]
