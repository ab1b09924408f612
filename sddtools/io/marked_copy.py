"""A copy of any data as a workbook, with each problem marked on its cell."""

import dataclasses
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from ..files import archive
from ..formats import registry
from ..formats.base import WriteOptions
from ..model import Diagnostic, UsageError
from ..tables.marking import marked
from ..tables.sources import read_sheets
from ..tables.writing import write_grid
from .loading import Data, load
from .saving import save_file


def save_marked(
    data: Data,
    found: list[Diagnostic],
    validate: Callable[[Path], list[Diagnostic]],
    path: Path,
    encoding: str | None,
    force: bool,
) -> None:

    if path.suffix.lower() != ".xlsx":
        raise UsageError(f"The name of the marked copy, {path}, must end in .xlsx.")
    if (
        isinstance(data, str | PathLike)
        and Path(data).suffix.lower() == ".xlsx"
        and archive.is_zip(Path(data))
    ):
        save_file(path, marked(Path(data).read_bytes(), found), force=force)
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy.xlsx")
        copy.write_bytes(_as_workbook(data, encoding))
        placed = validate(copy)
        # What could not be read is not in the copy, and is only listed.
        said = {(one.code, one.taxon, one.character) for one in placed}
        unplaced = [
            dataclasses.replace(one, cell=str(one.place))
            for one in found
            if (one.code, one.taxon, one.character) not in said
        ]
        save_file(path, marked(copy.read_bytes(), placed + unplaced), force=force)


def _as_workbook(data: Data, encoding: str | None) -> bytes:
    """A table keeps its cells as they were typed, so that the unreadable ones can be marked."""

    if isinstance(data, str | PathLike) and registry.detect(Path(data)) in registry.TABLES:
        sheets = read_sheets(data, encoding)
        if len(sheets) == 1:
            rows = dict(sheets[0].rows)
            return write_grid(
                [rows.get(line, []) for line in range(1, max(rows, default=0) + 1)], ".xlsx"
            )
    content = registry.XLSX.write(load(data, encoding=encoding).datasets, WriteOptions()).content
    assert isinstance(content, bytes)
    return content
