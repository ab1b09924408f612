"""A copy of a workbook with each problem marked on its cell."""

import io
import warnings
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..files.xmltext import FORBIDDEN
from ..model import Diagnostic
from .sheet import PROBLEM_MARK, PROBLEMS
from .writing import MAX_TEXT

_COLOURS = {"error": "FFFFB3B3", "warning": "FFFFE699"}
_WIDTHS = {"cell": 18, "severity": 10, "problem": 80, "remedy": 60}


def marked(workbook: bytes, diagnostics: Sequence[Diagnostic]) -> bytes:
    """Marks from an earlier run go. A new sheet lists the problems, each linked to its cell."""
    from openpyxl import load_workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import PatternFill

    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(workbook), data_only=True)
    _unmark(book)
    problems = sorted((d for d in diagnostics if d.severity in _COLOURS), key=lambda d: d.severity)
    by_cell: dict[tuple[str, str], list[Diagnostic]] = defaultdict(list)
    for problem in problems:
        sheet, _, address = (problem.cell or "").rpartition("!")
        if sheet in book.sheetnames:
            by_cell[sheet, address].append(problem)
    for (sheet, address), found in by_cell.items():
        cell = book[sheet][address]
        if type(cell).__name__ != "MergedCell":
            said = "\n".join(f"{problem.message} {problem.remedy}".strip() for problem in found)
            own = f"{cell.comment.text}\n" if cell.comment else ""
            cell.comment = Comment(_fitted(f"{own}{PROBLEM_MARK} {said}"), "sddtools", 160, 400)
            cell.fill = PatternFill("solid", fgColor=_COLOURS[found[0].severity])
    _list(book, problems)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fitted(text: str) -> str:
    return FORBIDDEN.sub(" ", text)[:MAX_TEXT]


def _unmark(book: Any) -> None:
    from openpyxl.styles import PatternFill

    if PROBLEMS not in book.sheetnames:
        return
    del book[PROBLEMS]
    for cell in (cell for sheet in book for row in sheet.iter_rows() for cell in row):
        if cell.comment and PROBLEM_MARK in cell.comment.text:
            cell.comment.text = cell.comment.text.partition(PROBLEM_MARK)[0].strip()
            cell.comment, cell.fill = cell.comment if cell.comment.text else None, PatternFill()


def _list(book: Any, problems: Sequence[Diagnostic]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.hyperlink import Hyperlink

    sheet = book.create_sheet(PROBLEMS)
    rows = [(p.cell or "", p.severity, p.message, p.remedy) for p in problems]
    wrapped = Alignment(wrap_text=True, vertical="top")
    for line, row in enumerate([tuple(_WIDTHS), *rows], 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(line, column, _fitted(text))
            cell.data_type, cell.alignment = "s", wrapped
        name, _, address = row[0].rpartition("!")
        if name in book.sheetnames:
            quoted = name.replace("'", "''")
            sheet.cell(line, 1).hyperlink = Hyperlink(f"A{line}", location=f"'{quoted}'!{address}")
            sheet.cell(line, 1).font = Font(underline="single", color="FF0563C1")
    for cell, width in zip(sheet[1], _WIDTHS.values(), strict=True):
        cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), width
    sheet.freeze_panes = "A2"
