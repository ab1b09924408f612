"""What calamine does not tell of an xlsx file: its faults, its size, and its percentages."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from ..files import archive
from ..files.reading import TOO_LARGE
from ..model import DataError, Place
from . import codes

MAX_CELLS = 100_000_000
MAX_SPARSE_CELLS = 10_000_000
"""Of a sheet with under one cell in a thousand filled. Empty cells take memory too."""
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(_CELL.pattern + rb"[^>]*(?<!/)>")
_PERCENT_STYLE = re.compile(rb'<(?:\w+:)?xf [^>]*numFmtId="(?:9|10)"|formatCode="[^"]*%')
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


def check_parts(path: Path) -> None:
    """What calamine would read as empty, or run out of memory on."""
    with archive.opened(path) as book:
        for name in book.namelist():
            # Reading a part also proves that it is no larger than the zip says.
            xml = book.read(name) if name.endswith(".xml") else b""
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            for found in _UNCALCULATED.finditer(xml):
                cell = _FILLED_CELL.match(xml, xml.rfind(b"<c ", 0, found.start()))
                if cell and b't="str"' not in cell[0]:
                    place = Place(str(path), cell=(cell[1] + cell[2]).decode())
                    raise DataError([codes.FORMULA("This formula was never calculated.", place)])
            _check_span(xml, path)


def _check_span(xml: bytes, path: Path) -> None:
    limit = min(MAX_CELLS, max(MAX_SPARSE_CELLS, 1000 * xml.count(b"</c>")))
    last = _CELL.match(xml, max(0, xml.rfind(b'<c r="')))
    widest = b"XFD" if re.search(rb'<c r="[A-Z]{3}', xml) else b"ZZ"
    if last and _area([(widest, last[2])]) <= limit:
        return
    if _area((cell[1], cell[2]) for cell in _FILLED_CELL.finditer(xml)) > limit:
        message = f"A sheet spans over {limit:,} cells. Is there a stray one far out?"
        raise DataError([TOO_LARGE(message, Place(str(path)))])


def _area(cells: Iterable[tuple[bytes, bytes]]) -> int:
    letters, height = set(), 0
    for column, row in cells:
        letters.add(column)
        height = max(height, int(row))
    widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(word))) for word in letters)
    return height * max(widths, default=0)


def percentages(path: Path) -> dict[str, list[tuple[int, int]]]:
    """By sheet, the row and column from 0 of each number that is shown as a percentage."""
    with archive.opened(path) as parts:
        names = set(parts.namelist())
        if not {"xl/styles.xml", "xl/workbook.xml"} <= names:
            return {}
        if not _PERCENT_STYLE.search(parts.read("xl/styles.xml")):
            return {}
    from openpyxl import load_workbook

    found: dict[str, list[tuple[int, int]]] = {}
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                found[sheet.title] = [
                    (row, column)
                    for row, cells in enumerate(sheet.iter_rows())
                    for column, cell in enumerate(cells)
                    if type(cell.value) in (int, float)
                    and "%" in _LITERAL.sub("", cell.number_format)
                ]
    except (LookupError, ValueError, TypeError, SyntaxError) as error:
        message = f"The workbook has percentages, and its formats cannot be read: {error}."
        raise DataError([codes.UNREADABLE(message, Place(str(path)))]) from error
    return found
