"""Merging new scores and measurements into a data set."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, get_args

from ..checks import check
from ..io.loading import Data, main_dataset, read, without_gc
from ..matrix.derived import spell_out
from ..model import (
    DataError,
    Dataset,
    Diagnostic,
    Locator,
    UsageError,
    has_errors,
    replace,
    unlocated,
)
from ..model.views import Brief
from ..remainder.origin import Origin, origin_of
from . import codes
from .tables import read_new
from .terms import ADDITIONS, Terms
from .threeway import ThreeWay, came_from
from .twoway import Merger

OnConflict = Literal["keep", "replace", "both"]


@dataclass(frozen=True, repr=False)
class Merged(Brief):
    """A merged data set, with a count of the cells that changed in each way."""

    dataset: Dataset
    cells: Counter[str]
    """How many were filled, unchanged, joined, changed, cleared, kept, replaced and combined."""
    diagnostics: list[Diagnostic]


def merge(
    dataset: Data,
    new: Data,
    *,
    on_conflict: str | None = None,
    add: Collection[str] = (),
    base: Data | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Merged:
    """Add new scores, measurements, taxa or characters to a data set.

    Doubtful names raise DataError, and so do conflicts unless `on_conflict` settles them.

    Parameters:
        dataset: The data set, or its path. It stays as it is.
        new: What to add. Give a table as a path or a DataFrame, so that its columns are read
            as the characters that they match.
        on_conflict: Where both have a value and they differ: "keep", "replace" or "both".
        add: Any of "taxa", "characters" and "states". These are new even if their names
            resemble ones that the data set has.
        base: If `new` is an edited copy, what it was before the edits. Only its changes then
            come in. A workbook that was written from the data set needs none.
        sheet: One sheet of a workbook.
        encoding: Of text that is not UTF-8, UTF-16 or Windows-1252.

    >>> measured = sddtools.summarize("samples/maple-specimens.csv").dataset
    >>> sddtools.merge("samples/maples", measured, on_conflict="replace").cells["replaced"]
    1
    """
    dataset = read(dataset)
    add = [add] if isinstance(add, str) else add
    if on_conflict not in (None, *get_args(OnConflict)):
        raise UsageError(f'A conflict is settled by keep, replace or both, not "{on_conflict}".')
    if wrong := set(add).difference(ADDITIONS):
        raise UsageError(f'What can be added is taxa, characters or states, not "{min(wrong)}".')
    report: list[Diagnostic] = []
    with without_gc():
        theirs, locate, origin = _read(new, dataset, sheet, encoding, report)
        if base is not None:
            sent, _, _ = _read(base, dataset, sheet, encoding, [])
            origin = origin_of(_as_a_version(dataset, sent, unlocated, ADDITIONS, [])[0])
            theirs, locate = _as_a_version(dataset, theirs, locate, add, report)
        if origin is not None and not has_errors(report):
            three = ThreeWay(dataset, theirs, origin, locate, on_conflict)
            merged, counts = three.merged(), three.counts
            report += three.diagnostics
        else:
            merger = Merger(
                dataset, *_matched(dataset, theirs, locate, add, report), on_conflict, report
            )
            merged, counts = merger.merged(locate), merger.counts
            names = {character.id: character.name for character in dataset.characters}
            for row, key, place in sorted(merger.emptied, key=lambda empty: empty[:2]):
                taxon, character = dataset.taxa[row].name, names[key]
                message = f"{taxon}, {character}: the new data have no value, so the old one stays."
                report.append(codes.LEFT_EMPTY(message, place, taxon=taxon, character=character))
        if has_errors(report):
            raise DataError(report)
        known = {d.message for d in check(dataset, advice=False)}
        problems = (d for d in check(merged, advice=False) if d.message not in known)
        report += (d.as_warning() for d in problems)
    return Merged(merged, counts, report)


def _read(
    data: Data,
    dataset: Dataset,
    sheet: str | int | None,
    encoding: str | None,
    report: list[Diagnostic],
) -> tuple[Dataset, Locator, Origin | None]:
    """With its origin, if it is a copy that knows which version of the data set it came from."""
    if isinstance(data, Dataset):
        return data, unlocated, None
    reading, origins = read_new(data, dataset, sheet, encoding)
    report += reading.diagnostics
    new = main_dataset(reading.datasets)
    origin = next((one for one in origins if came_from(one, new) and came_from(one, dataset)), None)
    return new, reading.locators[reading.datasets.index(new)], origin


def _matched(
    dataset: Dataset, new: Dataset, locate: Locator, add: Collection[str], report: list[Diagnostic]
) -> tuple[Dataset, Terms]:
    new = spell_out(new)
    terms = Terms(dataset, new, locate, add)
    report += terms.diagnostics
    if has_errors(report):
        raise DataError(report)
    return new, terms


def _as_a_version(
    dataset: Dataset, copy: Dataset, locate: Locator, add: Collection[str], report: list[Diagnostic]
) -> tuple[Dataset, Locator]:
    """The data set, with the copy's cells in place of its own."""
    noticed: list[Diagnostic] = []
    copy, terms = _matched(dataset, copy, locate, add, noticed)
    report += (one for one in noticed if one.code != codes.ADDED.name)
    merger = Merger(dataset, copy, terms, "replace", [])
    version = merger.merged(locate)
    cells = [dict(taxon.cells) for taxon in version.taxa]
    for row, key, _ in merger.emptied:
        del cells[row][key]
    rows = {position: index for index, position in enumerate(terms.rows)}
    columns = {terms.columns[c.id][1]: index for index, c in enumerate(copy.characters)}
    taxa = tuple(replace(t, cells=own) for t, own in zip(version.taxa, cells, strict=True))
    return replace(version, taxa=taxa), lambda t, c: locate(
        rows.get(-1 if t is None else t), columns.get(-1 if c is None else c)
    )
