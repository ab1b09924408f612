"""Text files, workbooks and data frames, as sheets of text."""

import csv
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time
from decimal import Decimal
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard, Union

from ..files import archive
from ..files.reading import MAX_FILE_BYTES, check_size, note_input, read_text
from ..model import DataError, Place, UsageError
from . import codes, xlsx
from .cells import decimal_of, tidy
from .sheet import PROBLEM_MARK, Looks, Sheet

if TYPE_CHECKING:
    from pandas import DataFrame

Table = Union[str, os.PathLike[str], "DataFrame"]
_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_HUNDREDS = re.compile(r"\d{3}")


class _Tidied(dict[str, str]):
    """Each distinct text is tidied, and held, once."""

    def __missing__(self, text: str) -> str:
        self[text] = tidied = tidy(text)
        return tidied


def pandas() -> Any:
    try:
        return import_module("pandas")
    except ImportError:
        raise UsageError('This needs pandas: pip install "sddtools[pandas]".') from None


def is_frame(value: object) -> TypeGuard["DataFrame"]:
    return "pandas" in sys.modules and isinstance(value, pandas().DataFrame)


def name_of(table: Table) -> str:
    return "DataFrame" if is_frame(table) else str(table)


def read_sheets(table: Table, encoding: str | None) -> list[Sheet]:
    if is_frame(table):
        return [_frame(table)]
    if not isinstance(table, str | os.PathLike):
        raise UsageError(f"Give a path or a pandas DataFrame, not {type(table).__name__}.")
    path = Path(table)
    if not path.is_file():
        raise UsageError(f"There is no table {path}.")
    return _workbook(path) if archive.is_workbook(path) else [_text_file(path, encoding)]


def _frame(frame: "DataFrame") -> Sheet:
    """An index that has a name, or that holds names, is a column."""
    if any(frame.index.names) or frame.index.inferred_type == "string":
        frame = frame.reset_index(names=[name or "" for name in frame.index.names])
    header = [" ".join(map(str, h)) if isinstance(h, tuple) else h for h in frame.columns]
    # As text, a 32-bit float keeps the digits that were typed.
    narrow = {name: str for name, kind in frame.dtypes.items() if str(kind).lower() == "float32"}
    rows = frame.astype(narrow).astype(object).where(frame.notna(), "").to_numpy().tolist()
    texts, decimal = _as_text([header, *rows])
    return Sheet("", [(line, row) for line, row in enumerate(texts, 1) if any(row)], decimal)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line = 1
    for record in reader:
        yield line, record
        line = reader.line_num + 1


def _separator(text: str) -> str:
    """The one that splits most rows, and most evenly."""

    def evenness(separator: str) -> int:
        records = islice(_records(text[:1_000_000], separator), 200)
        widths = Counter(len(record) for _, record in records if len(record) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=evenness)


def _text_file(path: Path, encoding: str | None) -> Sheet:
    text = read_text(path, encoding).lstrip("\ufeff")
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else _separator(text)
    tidied = _Tidied()
    rows: list[tuple[int, list[str]]] = []
    width = 0
    for line, record in _records(text, separator):
        if "\n" in "".join(record) and _swallows_rows(record, separator, width):
            message = "A quotation mark opens here and is not closed in its row."
            raise DataError([codes.RAGGED(message, Place(str(path), line))])
        row = list(map(tidied.__getitem__, record))
        if any(row):
            rows.append((line, row))
            width = max(width, len(row))
    # Beside 980, or between semicolons, 1.250 may well be in thousands.
    doubt = separator == ";" or (separator != "," and any(map(_HUNDREDS.fullmatch, tidied)))
    return Sheet("", rows, decimal_of(tidied.values(), None if doubt else "."))


def _swallows_rows(record: list[str], separator: str, width: int) -> bool:
    """Whether the lines inside a cell look like rows, not like a paragraph."""
    if len(record) < width and "\n" in record[-1]:
        return True
    inner = [line for cell in record for line in cell.split("\n")[1:] if line]
    tight = re.compile(re.escape(separator) + r"(?! )")
    return bool(inner) and all(len(tight.findall(line)) >= max(width - 1, 1) for line in inner[:1])


def _workbook(path: Path) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    check_size(path)
    note_input(path)
    is_ods = archive.is_zip(path) and _has_part(path, "content.xml")
    looks = {}
    if is_ods:
        from . import ods

        looks = ods.looks_of(path)
    elif archive.is_zip(path):
        looks = xlsx.looks_of(path)
    sheets = []
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for about in book.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
                    own = looks.get(about.name, Looks())
                    own.merged = own.merged if is_ods else sheet.merged_cell_ranges
                    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                    is_hidden = about.visible != SheetVisibleEnum.Visible
                    sheets.append(sheet_of(about.name, values, own, is_hidden))
    except CalamineError as error:
        message = f"The workbook cannot be read: {error}."
        raise DataError([codes.UNREADABLE(message, Place(str(path)))]) from error
    return sheets


def sheet_of(
    name: str, values: Sequence[Sequence[object]], looks: Looks, hidden: bool = False
) -> Sheet:
    """The values as the text that a spreadsheet shows."""
    rows, decimal = _as_text(values)
    for (row, column), unit in looks.units.items():
        if isinstance(value := values[row][column], int | float):
            rows[row][column] = _number(value * (100 if unit == "%" else 1), decimal) + unit
    comments = ((at, tidy(text.partition(PROBLEM_MARK)[0])) for at, text in looks.comments.items())
    looks = replace(looks, comments={at: text for at, text in comments if text})
    filled = [(line, row) for line, row in enumerate(rows, 1) if any(row)]
    return Sheet(name, filled, decimal, looks, hidden)


def _as_text(values: Sequence[Sequence[object]]) -> tuple[list[list[str]], str | None]:
    """With the decimal mark that the cells of text use."""
    texts = _Tidied()
    texts.update((v, tidy(v)) for v in {v for row in values for v in row if isinstance(v, str)})
    decimal = decimal_of(texts.values(), ".")
    number = cache(_number)

    def text(value: object) -> str:
        if isinstance(value, str):
            return texts[value]
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float):
            return number(value, decimal)
        if isinstance(value, datetime) and value.time() == time():
            return str(value.date())
        return str(getattr(value, "value", value))

    rows = [[texts[v] if type(v) is str else text(v) for v in row] for row in values]
    return rows, decimal


def _number(value: float, mark: str | None) -> str:
    """As a spreadsheet shows it, to 15 figures."""
    return f"{Decimal(f'{value:.15g}'):f}".replace(".", mark or ".")


def _has_part(path: Path, name: str) -> bool:
    with archive.opened(path) as book:
        return name in book.namelist()
