"""Data sets as a workbook. Its sheets are read back, and the difference is the remainder."""

from collections import Counter
from collections.abc import Sequence

from ...model import Dataset, Diagnostic, UsageError, replace
from ...model.finding import fold
from ...model.stored import to_plain
from ...remainder import count_losses, find_remainder
from ...remainder.origin import origin_of
from ...tables.grid import position_of
from ...tables.sheet import Looks
from ...tables.sources import sheet_of
from ..base import Output, WriteOptions
from . import layout
from .contents import Contents, Page
from .native import Native
from .renames import sketch_of
from .specimens import digests
from .stamp import Stamp, WrittenCharacter, WrittenTaxon, stamp_rows
from .styling import styled_workbook


def write_xlsx(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    books, stamps, unseen = [], [], Counter[str]()
    for dataset in datasets:
        contents = Contents(dataset)
        books.append((contents, contents.pages()))
        stamps.append(_stamp(*books[-1]))
        unseen += count_losses(stamps[-1].remainder)
    del unseen["headings"]  # they are shown as groups
    hidden = stamp_rows(
        stamps=to_plain(stamps),
        origins=[vars(origin_of(options.origin or one)) for one in datasets],
    )
    return Output(styled_workbook(books, list(hidden)), unseen)


def _stamp(contents: Contents, pages: list[Page]) -> Stamp:
    sheets = layout.Sheets(*(sheet_of(p.role, p.rows, Looks(comments=p.comments)) for p in pages))
    assert sheets.matrix is not None
    rows = [row for _, row in sheets.matrix.rows[1:]]
    columns = list(zip(*rows, strict=True))[1:] or [()] * len(contents.characters)
    specimens = digests(layout.listed(sheets.specimens, "", layout.SPECIMEN_COLUMNS), fold)
    characters = zip(
        contents.characters,
        contents.units,
        contents.wordings,
        contents.states,
        columns,
        strict=True,
    )
    stamp = Stamp(
        characters=tuple(
            WrittenCharacter(
                name=name, unit=unit, wording=wording, states=tuple(states), sketch=sketch_of(texts)
            )
            for name, unit, wording, states, texts in characters
        ),
        taxa=tuple(
            WrittenTaxon(name=name, sketch=sketch_of(texts), specimens=specimens.get(fold(name), 0))
            for name, *texts in rows
        ),
    )
    report: list[Diagnostic] = []
    native = Native(sheets, "", stamp, report).dataset()
    if errors := [one for one in report if one.severity == "error"]:
        if not sum(_leave_to_remainder(error, pages) for error in errors):
            raise UsageError(
                f"A workbook cannot hold these data. {errors[0].cell}: {errors[0].message}"
            )
        return _stamp(contents, pages)
    return replace(stamp, remainder=find_remainder(contents.dataset, native))


def _leave_to_remainder(error: Diagnostic, pages: list[Page]) -> bool:
    """Takes out a cell that does not read back."""
    role, _, address = (error.cell or "").partition("!")
    page, at = next((page for page in pages if page.role == role), None), position_of(address)
    if not (page and at and all(at)):
        return False
    old, page.rows[at[0]][at[1]] = page.rows[at[0]][at[1]], layout.UNSHOWN * (role == layout.MATRIX)
    return old != page.rows[at[0]][at[1]]
