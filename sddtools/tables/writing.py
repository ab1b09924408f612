"""Rows as a file in which text stays text, whatever spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cache

from ..files.archive import undated
from ..model import UsageError
from .cells import guard

Entry = str | int | float | Decimal | None
_MAX_ROWS, _MAX_COLUMNS, _MAX_TEXT = 1_048_576, 16_384, 32_767


def write_grid(rows: Iterable[Sequence[Entry]], suffix: str, *, xper: bool = False) -> bytes:
    """The first row is the header. Give numbers as numbers; `suffix` is .csv, .tsv or .xlsx.

    `xper` asks for Xper3's dialect: semicolons, every cell quoted, no byte-order mark.
    """
    suffix = suffix.lower()
    if suffix == ".xlsx":
        return _workbook(rows)
    if suffix not in (".csv", ".tsv"):
        raise UsageError(f'A table is written as .csv, .tsv or .xlsx, not as "{suffix}".')
    text = io.StringIO()
    if xper:
        writer = csv.writer(text, delimiter=";", quoting=csv.QUOTE_ALL)
    else:
        writer = csv.writer(text, delimiter="\t" if suffix == ".tsv" else ",")
    guarded = cache(guard)
    writer.writerows([guarded(v) if isinstance(v, str) else v for v in row] for row in rows)
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return text.getvalue().encode("utf-8" if xper or text.getvalue().isascii() else "utf-8-sig")


def _workbook(rows: Iterable[Sequence[Entry]]) -> bytes:
    from zipfile import ZipFile

    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.writer.excel import ExcelWriter

    from ..files.xmltext import FORBIDDEN

    table = list(rows)
    if len(table) > _MAX_ROWS or any(len(row) > _MAX_COLUMNS for row in table):
        limits = f"{_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns"
        raise UsageError(f"A sheet holds at most {limits}. Write a .csv file instead.")
    if any(isinstance(v, str) and len(v) > _MAX_TEXT for row in table for v in row):
        raise UsageError(f"A cell holds at most {_MAX_TEXT:,} letters. Write a .csv file instead.")
    book = Workbook(write_only=True)
    book.properties.creator = "sddtools"
    book.properties.created = book.properties.modified = datetime(1980, 1, 1)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "B2"

    def cell(value: Entry) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        made = WriteOnlyCell(sheet, FORBIDDEN.sub(" ", guard(value) if value[0] == "'" else value))
        # The format keeps it text when someone edits it, too.
        made.data_type, made.number_format = "s", "@"
        return made

    for row in table:
        sheet.append([cell(value) for value in row])
    dated = io.BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()
    return undated(dated)
