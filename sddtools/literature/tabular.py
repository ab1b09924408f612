"""Tables of names and descriptions, KeyBase's keys and Darwin Core Archives, as lines."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lxml import etree, html

from ..files import archive
from ..files.xmltext import SAFE
from ..model.finding import fold
from ..model.names import without_authority
from ..tables.naming import name_column, whole_names
from ..tables.reading import grids_of
from ..tables.sources import read_sheets
from .lines import GAP, Line, tidied, unreadable

if TYPE_CHECKING:
    from zipfile import ZipFile

_DESCRIPTIVE = re.compile(r"descri|morph|beschreib|^text$")
_NO_DESCRIPTION = re.compile(r"diagnos|habitat|distribut|ecolog|type|original")


def _treatment(name: str, texts: list[str], number: int) -> Iterator[Line]:
    bare = without_authority(name)
    yield Line(
        bare,
        number,
        "name",
        author=name.removeprefix(bare).strip() if name.startswith(bare) else "",
    )
    yield Line("Description", number, "heading")
    for text in filter(str.strip, texts):
        words = (
            html.fragment_fromstring(text, create_parent="p").text_content()
            if re.search(r"</\w+>|<br", text)
            else text
        )
        yield from (Line(tidied(" ".join(words.split())), number), GAP)


def table(path: Path, encoding: str | None) -> list[Line]:
    sheets = read_sheets(path, encoding)
    rows = sheets[0].rows if sheets else []
    if (
        len(rows) > 1
        and all(len(row) >= 3 and row[0].isdecimal() and not any(row[3:]) for _, row in rows[1:])
        and rows[1][1][0] == "1"
        and (rows[0][1][0] == "1" or (rows[2:] and rows[2][1][0] == "1"))
    ):
        return [Line("\t".join(row[:3]), line) for line, row in rows if row[0].isdecimal()]
    lines: list[Line] = []
    for grid in grids_of(sheets, str(path)):
        named = name_column(grid, range(len(grid.header)), []) or 0
        others = [column for column in range(len(grid.header)) if column != named]
        headed = [
            c
            for c in others
            if _DESCRIPTIVE.search(fold(grid.header[c]))
            and not _NO_DESCRIPTION.search(fold(grid.header[c]))
        ]
        columns = headed or sorted(others, key=lambda c: sum(map(len, grid.texts(c))))[-1:]
        for name, row, number in zip(
            whole_names(grid, named, others)[0], grid.rows, grid.lines, strict=False
        ):
            lines += _treatment(name, [row[column] for column in columns], number) if name else ()
    return lines


def darwin_core(path: Path) -> list[Line]:
    with archive.opened(path) as parts:
        meta = next(
            (name for name in parts.namelist() if name.rpartition("/")[2] == "meta.xml"), None
        )
        if meta is None:
            raise unreadable(path, "The zip is no Word file and no Darwin Core Archive.")
        try:
            root = etree.fromstring(parts.read(meta), etree.XMLParser(**SAFE))
            tables = {
                one.get("rowType", "").rpartition("/")[2]: list(
                    _records(parts, meta.removesuffix("meta.xml"), one)
                )
                for one in root
                if one.get("rowType", "").endswith(("/Taxon", "/Description"))
            }
        except (LookupError, SyntaxError, UnicodeError, csv.Error) as error:
            raise unreadable(path, f"The Darwin Core Archive cannot be read: {error}.") from error
    texts: dict[str, list[tuple[int, str]]] = {}
    for number, record in enumerate(tables.get("Description", ()), 1):
        kind = fold(record.get("type", ""))
        if kind in ("", "general") or (
            _DESCRIPTIVE.search(kind) and not _NO_DESCRIPTION.search(kind)
        ):
            texts.setdefault(record["id"], []).append((number, record.get("description", "")))
    lines: list[Line] = []
    for taxon in (taxon for taxon in tables.get("Taxon", ()) if taxon["id"] in texts):
        own = texts[taxon["id"]]
        lines += _treatment(
            taxon.get("scientificName") or taxon["id"], [text for _, text in own], own[0][0]
        )
    return lines


def _records(parts: "ZipFile", folder: str, table: etree._Element) -> Iterator[dict[str, str]]:
    """Each by the last words of its terms, as meta.xml lays the table out."""
    fields = {
        "id" if str(one.tag).endswith("id") else one.get("term", "").rpartition("/")[2]: int(
            one.get("index", "")
        )
        for one in table
        if one.get("index", "").isdecimal()
    }
    text = parts.read(folder + table.findtext("{*}files/{*}location", "").strip()).decode(
        table.get("encoding", "utf-8")
    )
    separator, quote = (
        table.get("fieldsTerminatedBy", ",").replace("\\t", "\t"),
        table.get("fieldsEnclosedBy", '"'),
    )
    csv.field_size_limit(len(text) + (1 << 17))
    rows = list(
        csv.reader(
            io.StringIO(text),
            delimiter=separator[:1] or ",",
            quotechar=quote[:1] or None,
            quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        )
    )
    for row in rows[int(table.get("ignoreHeaderLines", "0") == "1") :]:
        yield {"id": ""} | {name: row[index] for name, index in fields.items() if index < len(row)}
