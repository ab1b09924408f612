"""Rows as a file in which text stays text, whatever spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any

from ..model import UsageError
from .cells import guard

Entry = str | int | float | Decimal | None
_MAX_ROWS, _MAX_COLUMNS = 1_048_576, 16_384
MAX_TEXT = 32_767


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
    table, file = [list(map(storable, row)) for row in rows], io.BytesIO()
    check_fits(table)
    if any(isinstance(v, str) and len(v) > MAX_TEXT for row in table for v in row):
        raise UsageError(f"A cell holds at most {MAX_TEXT:,} letters. Write a .csv file instead.")
    with new_workbook(file) as book:
        sheet = book.add_worksheet("Sheet1")
        sheet.freeze_panes(1, 1)
        # The format keeps it text when someone edits it, too.
        as_text = book.add_format({"num_format": "@"})
        for line, row in enumerate(table):
            for column, value in enumerate(row):
                if isinstance(value, str) and value:
                    sheet.write_string(line, column, value, as_text)
                elif value not in (None, ""):
                    sheet.write_number(line, column, value)
    return file.getvalue()


def new_workbook(file: io.BytesIO) -> Any:
    """With no date of its own, so that it is the same from run to run."""
    from xlsxwriter import Workbook

    book = Workbook(file, {"in_memory": True, "nan_inf_to_errors": True})
    book.set_properties({"author": "sddtools", "created": datetime(1980, 1, 1)})
    return book


def storable(value: Entry) -> Entry:
    """As a sheet can hold it, and will give it back."""
    if not isinstance(value, str) or (value.isprintable() and value[:1] not in "'<"):
        return value
    from ..files.xmltext import FORBIDDEN

    text = FORBIDDEN.sub(" ", guard(value) if value[:1] == "'" else value)
    # XlsxWriter takes text in these tags for ready-made XML. Readers drop the invisible mark.
    return f"\u200b{text}" if text.startswith("<r>") else text


def check_fits(table: Sequence[Sequence[Entry]]) -> None:
    if len(table) > _MAX_ROWS or any(len(row) > _MAX_COLUMNS for row in table):
        limits = f"{_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns"
        raise UsageError(f"A sheet holds at most {limits}. Write a .csv file instead.")
