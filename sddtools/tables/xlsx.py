"""What calamine does not tell of an xlsx file: its faults, its size, and how it looks."""

import posixpath
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from xml.sax.saxutils import unescape

from ..files import archive
from ..files.reading import TOO_LARGE
from ..model import DataError, Place
from ..ranges.units import whole_unit
from . import codes
from .grid import position_of
from .sheet import Looks, Position, most_cells

if TYPE_CHECKING:
    from zipfile import ZipFile

    from lxml.etree import _Element

_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(_CELL.pattern + rb"[^>]*(?<!/)>")
_HIDDEN = re.compile(rb'<(row|col) [^>]*\bhidden="(?:1|true)"[^>]*>')
_PERCENT_STYLE = re.compile(r'<(?:\w+:)?xf [^>]*numFmtId="(?:9|10)"')
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|[_*].')
_LAST_COLUMN = 16_384


def looks_of(path: Path) -> dict[str, Looks]:
    """By sheet. Refuses what calamine would read as empty, or run out of memory on."""
    found: dict[str, Looks] = {}
    with archive.opened(path) as book:
        names = book.namelist()
        related = {key: part for key, _, part in _related(book, "xl/workbook.xml")}
        listed = _parsed(book, "xl/workbook.xml").iterfind(".//{*}sheet")
        titles = {related.get(_relation_id(sheet)): sheet.get("name", "") for sheet in listed}
        for name in names:
            # Reading a part also proves that it is no larger than the zip says.
            xml = book.read(name) if name.endswith(".xml") else b""
            if name in titles or re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                _check_formulas(xml, path)
                _check_span(xml, path)
                looks = found[titles.get(name, name)] = _hidden(xml)
                looks.comments = dict(_comments(book, name))
        styles = book.read("xl/styles.xml") if "xl/styles.xml" in names else b""
    if _shows_units(styles.decode(errors="replace")):
        _add_units(path, found)
    return found


def _relation_id(element: "_Element") -> str:
    return next((value for key, value in element.items() if key.endswith("}id")), "")


def _parsed(book: "ZipFile", part: str) -> "_Element":
    """A part that is missing or damaged is empty here, and left for calamine to report."""
    from lxml import etree

    from ..files.xmltext import SAFE

    xml = book.read(part) if part in book.namelist() else b""
    root = etree.fromstring(xml or b"<x/>", etree.XMLParser(recover=True, **SAFE))
    return etree.Element("x") if root is None else root


def _related(book: "ZipFile", part: str) -> Iterator[tuple[str, str, str]]:
    """The id, kind and name of each part that this one refers to."""
    folder, name = posixpath.split(part)
    for link in _parsed(book, f"{folder}/_rels/{name}.rels"):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        yield link.get("Id", ""), link.get("Type", "").rpartition("/")[2], target


def _comments(book: "ZipFile", sheet: str) -> Iterator[tuple[Position, str]]:
    for _, kind, part in _related(book, sheet):
        if kind == "comments":
            root = _parsed(book, part)
            authors = [f"{author.text}:" for author in root.iterfind(".//{*}author")]
            for comment in root.iterfind(".//{*}comment"):
                text = "".join(run.text or "" for run in comment.iterfind(".//{*}t"))
                first, _, rest = text.partition("\n")
                # Excel signs a note, and puts advice before a thread.
                text = rest if first.strip() in authors else text
                text = text.partition("Comment:")[2] if first == "[Threaded comment]" else text
                if at := position_of(comment.get("ref", "")):
                    yield at, text


def _hidden(xml: bytes) -> Looks:
    looks = Looks(is_filtered=b"<filterColumn" in xml or b'filterMode="1"' in xml)
    for found in _HIDDEN.finditer(xml) if b'hidden="1' in xml or b'hidden="t' in xml else ():
        numbers = {key: int(n) for key, n in re.findall(rb' (r|min|max)="(\d{1,9})"', found[0])}
        if found[1] == b"row":
            looks.hidden_rows.add(numbers.get(b"r", 0) - 1)
        else:
            last = min(numbers.get(b"max", 0), _LAST_COLUMN)
            looks.hidden_columns.update(range(numbers.get(b"min", 1) - 1, last))
    return looks


def _check_formulas(xml: bytes, path: Path) -> None:
    for found in _UNCALCULATED.finditer(xml):
        cell = _FILLED_CELL.match(xml, xml.rfind(b"<c ", 0, found.start()))
        if cell and b't="str"' not in cell[0]:
            place = Place(str(path), cell=(cell[1] + cell[2]).decode())
            raise DataError([codes.FORMULA("This formula was never calculated.", place)])


def _check_span(xml: bytes, path: Path) -> None:
    limit = most_cells(xml.count(b"</c>"))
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
    places = filter(None, (position_of(f"{word.decode()}1") for word in letters))
    return height * max((column + 1 for _, column in places), default=0)


def _unit_shown(number_format: str) -> str:
    own = number_format.partition(";")[0]
    if "%" in _LITERAL.sub("", own):
        return "%"
    words = "".join(quoted or escaped for quoted, escaped in _LITERAL.findall(own)).strip()
    return f" {words}" if whole_unit(words) else ""


def _shows_units(styles: str) -> bool:
    formats = (
        unescape(code, {"&quot;": '"'}) for code in re.findall(r'formatCode="([^"]*)"', styles)
    )
    return bool(_PERCENT_STYLE.search(styles)) or any(map(_unit_shown, formats))


def _add_units(path: Path, found: dict[str, Looks]) -> None:
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                found[sheet.title].units = {
                    (row, column): unit
                    for row, cells in enumerate(sheet.iter_rows())
                    for column, cell in enumerate(cells)
                    if type(cell.value) in (int, float)
                    and (unit := _unit_shown(cell.number_format))
                }
    except (LookupError, ValueError, TypeError, SyntaxError) as error:
        message = f"The workbook's number formats show units, and cannot be read: {error}."
        raise DataError([codes.UNREADABLE(message, Place(str(path)))]) from error
