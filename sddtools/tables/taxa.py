"""Grids that have a taxon in each row or column, as data sets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from .. import model
from ..model import UNKNOWN, Cell, DataError, Dataset, Diagnostic, Locator, Place, Taxon, taxon_id
from ..model.base import EMPTY
from ..model.compact import changed
from ..model.finding import fold
from ..model.text import escape
from ..ranges.notation import decimal_mark
from . import codes
from .cells import is_missing
from .columns import Cells, ColumnReader
from .grid import HEADER, Grid
from .headings import group_columns, looks_numeric
from .kinds import holds_numbers, is_xper
from .layout import taxa_in_rows
from .phrases import IsLabel, is_braced
from .places import why_like_a_place
from .roles import is_author, is_fact
from .sheet import SOURCE_MARK
from .states import frequency_concept


def read_tables(
    grids: Sequence[Grid],
) -> tuple[tuple[Dataset, ...], list[Diagnostic], tuple[Locator, ...]]:
    """Each grid as a data set."""
    report: list[Diagnostic] = []
    found = []
    for grid in grids:
        report += grid.diagnostics
        title = grid.title or (grid.sheet if len(grids) > 1 else "")
        try:
            found.append(read_taxa(taxa_in_rows(grid, report), title, report))
        except DataError as error:
            advice = " To read another sheet, pick it with --dataset." * (len(grids) > 1)
            advised = (replace(one, remedy=one.remedy + advice) for one in error.diagnostics)
            raise DataError([*report, *advised]) from None
    return tuple(dataset for dataset, _ in found), report, tuple(locate for _, locate in found)


def read_taxa(
    grid: Grid, title: str, report: list[Diagnostic], labels: Mapping[int, IsLabel] = EMPTY
) -> tuple[Dataset, Locator]:
    """The names are in the first column."""
    texts = list(zip(*grid.rows, strict=True))
    check_names(grid)
    facts = [column for column in range(1, len(texts)) if _holds_facts(grid, column)]
    is_numeric = cache(lambda index: holds_numbers(Counter(texts[index])))
    groups, row_size = group_columns(grid, is_numeric, report)
    groups = [group for group in groups if group.first.position not in facts]
    if row_size is not None:
        _tell_row_size(grid, row_size, any(group.columns.keys() - {""} for group in groups), report)
    if grid.decimal is None:
        # Commas in a column of remarks say nothing about the measurements.
        scored = (i for i in range(1, len(texts)) if not grid.header[i].endswith("[text]"))
        if decimal_mark({text for i in scored if is_numeric(i) for text in texts[i]}) == ".":
            grid = replace(grid, decimal=".")
    reader, keeps_unknown = ColumnReader(grid, texts[0], report, row_size, labels), is_xper(grid)
    columns = []
    for group in groups:
        own = [column.position for column in group.columns.values()]
        for character, cells in reader.read(group):
            if detail := grid.comment(HEADER, own[0]):
                character = model.replace(character, detail=escape(detail))
            cells = with_unknowns(cells, texts[own[0]]) if keeps_unknown else cells
            columns.append((own[0], character, with_comments(cells, grid, own)))
    taxa: dict[str, Taxon] = {}
    for row, name in enumerate(texts[0]):
        scores = {character.id: cell for _, character, own in columns if (cell := own[row])}
        key = taxon_id(escape(name), taxa)
        said = ((grid.header[column], texts[column][row]) for column in facts)
        taxa[key] = taxon_with_facts(
            name, said, id=key, cells=scores, detail=escape(grid.comment(row, 0))
        )
    places, sources = replace(grid, rows=[]), [source for source, _, _ in columns]

    def locate(taxon: int | None, character: int | None) -> Place:
        column = 0 if character is None else sources[character]
        return places.place(HEADER if taxon is None else taxon, column)

    dataset = Dataset(
        label=escape(title),
        characters=tuple(character for _, character, _ in columns),
        taxa=tuple(taxa.values()),
        concepts=frequency_concept(reader.frequency_words),
    )
    return dataset, locate


def _tell_row_size(grid: Grid, column: int, has_statistics: bool, report: list[Diagnostic]) -> None:
    heading = grid.header[column]
    message = f'"{heading}" is read as the number of specimens of each taxon.'
    if heading == "N" and not has_statistics:
        message += ' If it is a character, such as nitrogen, head it "N [numeric]".'
    code = codes.DOUBTFUL if heading == "N" and not has_statistics else codes.LAYOUT
    report.append(code(message, grid.place(column=column)))


def _holds_facts(grid: Grid, column: int) -> bool:
    heading = grid.header[column]
    if not (is_fact(heading) or fold(heading) == "type"):
        return False
    texts = [text for text in dict.fromkeys(grid.texts(column)) if not is_missing(text)]
    if any(map(is_braced, texts)):
        return False
    # A bare "type" may be a tree or a shrub.
    is_specimen = texts and not all(map(looks_numeric, texts)) and why_like_a_place("", texts)
    return is_fact(heading) or bool(is_specimen and all(" " in text for text in texts))


def taxon_with_facts(name: str, said: Iterable[tuple[str, str]], **fields: object) -> Taxon:
    """`said` has headings and their texts. An author goes with the name."""
    facts = {heading: text for heading, text in said if not is_missing(text)}
    author = next((facts.pop(heading) for heading in list(facts) if is_author(heading)), "")
    label = escape(name.removesuffix(f" {author}")) + (author and f" <note>{escape(author)}</note>")
    return Taxon.model_validate({"label": label, **({"facts": facts} if facts else {}), **fields})


def with_unknowns(cells: Cells, texts: Sequence[str]) -> Cells:
    """Where a question mark says more than an empty cell: it was looked for, and is not known."""
    return [
        UNKNOWN if text in ("?", "[?;?]") and not cell else cell
        for cell, text in zip(cells, texts, strict=True)
    ]


def with_comments(cells: Cells, grid: Grid, columns: Sequence[int]) -> Cells:
    """A spreadsheet's comment is a note on its cell."""
    cells = list(cells)
    for row, comment in (found for column in columns for found in grid.comments_in(column)):
        cells[row] = with_note(cells[row], escape(comment))
    return cells


def with_note(cell: Cell | None, comment: str) -> Cell:
    cell, (note, _, source) = cell or Cell(), comment.partition(SOURCE_MARK)
    notes = filter(None, (str(cell.note), note.strip()))
    return changed(cell, note="; ".join(notes), source=source.strip())


def check_names(grid: Grid) -> None:
    first: dict[str, int] = {}
    nameless = []
    for row, (name, *_) in enumerate(grid.rows):
        if is_missing(name):
            nameless.append(codes.NO_NAME("There is no taxon name.", grid.place(row)))
        elif (earlier := first.setdefault(fold(name), row)) != row:
            where = grid.place(earlier)
            message = (
                f'"{name}" is also at {where.cell or f"line {where.line}"}, so each row seems '
                "to be a specimen. Use `sddtools summarize`."
            )
            raise DataError([codes.SPECIMENS(message, grid.place(row), taxon=name)])
    if nameless:
        raise DataError(nameless)
