"""What calamine does not tell of an OpenDocument spreadsheet: its size, and how it looks."""

import re
from pathlib import Path

from lxml import etree

from ..files import archive
from ..files.reading import TOO_LARGE
from ..files.xmltext import SAFE, parsing
from ..model import DataError, Place
from ..ranges.units import whole_unit
from .sheet import MAX_CELLS, Looks, Position, most_cells

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_MOST_HIDDEN = 100_000
"""In one run. Programs hide all the empty rows below a table in one."""


def looks_of(path: Path) -> dict[str, Looks]:
    """By sheet. Refuses a file whose repeated cells would fill the memory."""
    found = {}
    with (
        archive.opened(path) as book,
        book.open("content.xml") as xml,
        parsing(xml, str(path), None),
    ):
        for _, table in etree.iterparse(xml, tag=f"{_TABLE}table", **SAFE):
            found[table.get(f"{_TABLE}name", "")] = _looks(table, path)
            table.clear()
    return found


def _count(element: etree._Element, name: str) -> int:
    given = element.get(f"{_TABLE}number-{name}", "1")
    return min(int(given[:12]), MAX_CELLS + 1) if given.isdecimal() else 1


def _looks(table: etree._Element, path: Path) -> Looks:
    looks, at = Looks(), 0
    for column in table.iter(f"{_TABLE}table-column"):
        at = _note_hidden(column, at, _count(column, "columns-repeated"), looks.hidden_columns)
    at = height = width = written = 0
    for row in table.iter(f"{_TABLE}table-row"):
        looks.is_filtered |= row.get(f"{_TABLE}visibility") == "filter"
        rows, left = _count(row, "rows-repeated"), 0
        for cell in row:
            columns = _count(cell, "columns-repeated")
            if len(cell) or cell.get(f"{_OFFICE}value-type"):
                height, width, written = at + rows, max(width, left + columns), written + 1
                if height * width > (limit := most_cells(written)):
                    message = f"A sheet spans over {limit:,} cells. Is there a stray one far out?"
                    raise DataError([TOO_LARGE(message, Place(str(path)))])
                _note_cell(cell, (at, left), rows, columns, looks)
            left += columns
        at = _note_hidden(row, at, rows, looks.hidden_rows)
    return looks


def _note_hidden(element: etree._Element, start: int, count: int, hidden: set[int]) -> int:
    if element.get(f"{_TABLE}visibility", "visible") != "visible":
        hidden.update(range(start, start + min(count, _MOST_HIDDEN)))
    return start + count


def _note_cell(cell: etree._Element, at: Position, rows: int, columns: int, looks: Looks) -> None:
    down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if down * across > 1:
        looks.merged.append((at, (at[0] + down - 1, at[1] + across - 1)))
    for comment in cell.iterfind(f"{_OFFICE}annotation"):
        looks.comments[at] = "\n".join("".join(p.itertext()) for p in comment.iterfind("{*}p"))
    kind, unit = cell.get(f"{_OFFICE}value-type"), "%"
    if kind == "float":
        words = re.sub(
            r"^[-−\d.,\s]+", "", "".join(t for p in cell.iterfind("{*}p") for t in p.itertext())
        )
        unit = f" {words}" if words and whole_unit(words) else ""
    if kind in ("float", "percentage") and unit:
        looks.units |= {(at[0] + r, at[1] + c): unit for r in range(rows) for c in range(columns)}
