"""A workbook as data sets."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from ...model import DataError, Dataset, Diagnostic, Model, Place
from ...remainder import apply_remainder
from ...remainder.origin import Origin
from ...tables import codes as table_codes
from ...tables.reading import grids_of
from ...tables.sheet import PROBLEMS, Sheet
from ...tables.sources import read_sheets
from ...tables.taxa import read_tables
from ..base import Reading, ReadOptions
from . import layout
from .about import credited
from .edits import with_frequency_words, with_groups, with_new_names
from .native import Native
from .specimens import summarised
from .stamp import Stamp, stored_part

M = TypeVar("M", bound=Model)


def read(path: Path, options: ReadOptions) -> Reading:
    sheets, file = read_sheets(path, options.encoding), str(path)
    found = layout.sheets_by_dataset(sheets)
    if not found or _names_a_table(options.dataset, sheets):
        tables = [
            sheet
            for sheet in sheets
            if sheet.name not in (layout.STAMP, layout.GUIDE) or not _is_stamped(sheets)
        ]
        return Reading(*read_tables(grids_of(tables, file, options.dataset)), picked=True)
    report: list[Diagnostic] = []
    try:
        stamps = _stored(sheets, "stamps", file, Stamp)
    except DataError as error:
        report, stamps = list(error.diagnostics), []
    datasets, locators = [], []
    for index, own in enumerate(found):
        stamp = stamps[index] if index < len(stamps) else None
        try:
            native = Native(own, file, stamp, report)
            datasets.append(_whole(native, stamp, Place(file), report))
        except DataError as error:
            raise DataError([*report, *error.diagnostics]) from None
        locators.append(native.place)
    used = {sheet.name for own in found for sheet in own if sheet} | {
        layout.GUIDE,
        layout.STAMP,
        PROBLEMS,
    }
    for sheet in (sheet for sheet in sheets if sheet.rows and sheet.name not in used):
        report.append(table_codes.SKIPPED(f'The sheet "{sheet.name}" is not read.', Place(file)))
    return Reading(tuple(datasets), report, tuple(locators))


def _is_stamped(sheets: Sequence[Sheet]) -> bool:
    return any(sheet.name == layout.STAMP for sheet in sheets)


def _names_a_table(dataset: str | int | None, sheets: Sequence[Sheet]) -> bool:
    """Whether one sheet is asked for, to be read by itself."""
    return any(sheet.name == dataset for sheet in sheets)


def _stored(sheets: Sequence[Sheet], part: str, file: str, kind: type[M]) -> list[M]:
    stamp = next((sheet for sheet in sheets if sheet.name == layout.STAMP), None)
    return list(stored_part(stamp, part, file, kind)) if stamp else []


def _whole(native: Native, stamp: Stamp | None, place: Place, report: list[Diagnostic]) -> Dataset:
    dataset = native.dataset()
    if stamp and stamp.remainder:
        dataset, problems = apply_remainder(dataset, stamp.remainder, place)
        report += problems
    dataset = with_frequency_words(dataset, native.frequency_words)
    dataset = with_new_names(dataset, native.defined, native.new_taxa)
    dataset = credited(with_groups(dataset, native.groups), native.about)
    return summarised(dataset, native.resampled) if native.resampled else dataset


def origins(path: Path) -> list[Origin] | None:
    """What each data set was when the workbook was written. None if it is only tables."""
    sheets = read_sheets(path, None)
    return (
        _stored(sheets, "origins", str(path), Origin) if layout.sheets_by_dataset(sheets) else None
    )
