"""From a table of specimens to a data set that holds them and their summaries."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import numpy as np

from ..io.loading import Input, without_gc
from ..matrix.summaries import decimal_places, describe, frequencies
from ..model import (
    Cell,
    DataError,
    Dataset,
    Diagnostic,
    Measurement,
    Place,
    Sample,
    Specimen,
    StateValue,
    Taxon,
    has_errors,
)
from ..model.entity import taxon_id
from ..model.text import escape, unused
from ..model.views import Brief
from ..tables import is_missing, read_grid, roles
from ..text.labels import joined_fields
from . import codes, screening
from .layout import Choices, Entry, Layout, lay_out
from .scores import Scores, read_scores
from .spellings import unify

_NO_VALUES = "There are no values to summarise. Name a column that has them with --character."


@dataclass(frozen=True, repr=False)
class Summary(Brief):
    """A data set made from specimens, and the warnings that they gave."""

    dataset: Dataset
    diagnostics: list[Diagnostic]


def summarize(
    path: Input,
    *,
    taxon_column: str | None = None,
    taxon: str | None = None,
    count_column: str | None = None,
    frequencies: bool = False,
    ignore: Sequence[str] = (),
    characters: Sequence[str] = (),
    categorical: Sequence[str] = (),
    sheet: str | int | None = None,
    encoding: str | None = None,
    keep_going: bool = False,
) -> Summary:
    """Work out each taxon's statistics from a table of specimens, and keep the specimens too.

    Parameters:
        path: A CSV or TSV file, a workbook, or a pandas DataFrame.
        taxon_column: The column that names the taxon, if its heading does not show it.
        taxon: The taxon of all the rows, if no column names one.
        count_column: The column that says how many specimens a row stands for.
        frequencies: The table holds counts of values, and not specimens.
        ignore: Columns to leave out.
        characters: Columns to summarise, whatever their headings suggest.
        categorical: Columns whose numbers are codes for states.
        sheet: One sheet of a workbook.
        encoding: Of text that is not UTF-8, UTF-16 or Windows-1252.
        keep_going: Leave out what cannot be read, instead of raising DataError.

    >>> sddtools.summarize("samples/milfoils.csv").dataset.characters[0].name
    'segments'
    """
    named = (
        [names] if isinstance(names, str) else names for names in (ignore, characters, categorical)
    )
    choices = Choices(taxon_column, taxon, count_column, frequencies, *named)
    with without_gc():
        grid = read_grid(path, encoding, sheet)
        found = list(grid.diagnostics)
        layout = lay_out(grid, choices, found)
        columns = list(read_scores(layout, found))
        if not columns and not has_errors(found):
            found.append(codes.BAD_TABLE(_NO_VALUES, Place(grid.file)))
        if not columns or (has_errors(found) and not keep_going):
            raise DataError(found)
        taxa = _Summarizer(layout, columns, found).taxa()
    dataset = Dataset(
        label=escape(grid.title or Path(grid.file).stem),
        characters=tuple(column.character for column in columns),
        taxa=tuple(taxa),
    )
    return Summary(dataset, found)


class _Summarizer:
    def __init__(self, layout: Layout, columns: list[Scores], found: list[Diagnostic]) -> None:
        self._layout, self._columns, self._found = layout, columns, found
        self._grid = layout.grid
        self._places = {
            c.character.id: decimal_places(_numbers(filter(None, c.cells))) for c in columns
        }
        self._naming = [c for c in layout.labels if roles.names_specimen(self._grid.header[c])]
        # Where several columns make the label, each is also kept under its own heading.
        self._context = [c for c in layout.labels if [c] != self._naming]

    def taxa(self) -> list[Taxon]:
        entries = self._layout.entries
        places = {entry.taxon: entry.place for entry in reversed(entries)}
        names = unify(Counter(entry.taxon for entry in entries), places, "taxon", self._found)
        groups: dict[str, list[Entry]] = {}
        for entry in entries:
            groups.setdefault(names[entry.taxon], []).append(entry)
        taken = {column.character.id for column in self._columns}
        return [self._taxon(name, group, taken) for name, group in groups.items()]

    def _taxon(self, name: str, entries: list[Entry], taken: set[str]) -> Taxon:
        key = taxon_id(escape(name), taken)
        sample = unused(f"{key}_specimens", taken)
        taken.update((key, sample))
        cells = {}
        for column in self._columns:
            if values := self._summary(name, entries, column):
                cells[column.character.id] = Cell(values=values, sample=sample)
        specimens = tuple(self._specimens(name, entries))
        samples = (Sample(id=sample, label="Measured specimens", specimens=specimens),)
        return Taxon(id=key, label=escape(name), cells=cells, samples=samples)

    def _specimens(self, name: str, entries: list[Entry]) -> Iterator[Specimen]:
        header, seen = self._grid.header, set()
        for entry in entries:
            row = self._grid.rows[entry.row]
            label = " ".join(row[c] for c in self._naming if not is_missing(row[c]))
            facts = ((header[c], row[c]) for c in self._context if not is_missing(row[c]))
            if label and tuple(row) in seen:
                message = f'{name}: the row of "{label}" repeats an earlier one.'
                self._found.append(codes.REPEATED(message, entry.place, taxon=name))
            elif label:
                seen.add(tuple(row))
            specimen = Specimen(
                label=escape(label),
                detail=escape(joined_fields(facts)),
                cells={c.character.id: cell for c in self._columns if (cell := c.cells[entry.row])},
            )
            yield from [specimen] * entry.specimens

    def _summary(
        self, name: str, entries: list[Entry], column: Scores
    ) -> tuple[Measurement | StateValue, ...]:
        scored = [entry for entry in entries if column.cells[entry.row]]
        cells = [cell for e in scored if (cell := column.cells[e.row]) for _ in range(e.specimens)]
        if not cells or not column.character.numeric:
            return frequencies(cells)
        values = _numbers(cells)
        summary = describe(
            values, self._places[column.character.id], column.character.type == "integer"
        )
        self._screen(name, scored, column, values, summary)
        return (summary,)

    def _screen(
        self, name: str, scored: list[Entry], column: Scores, values: list[Decimal], m: Measurement
    ) -> None:
        character = column.character
        about = {"taxon": name, "character": character.name}
        floats = np.array(list(map(float, values)))
        step = screening.usual_step(floats, self._places[character.id])
        is_far = screening.outliers(floats, step)
        starts = np.cumsum([0, *(entry.specimens for entry in scored[:-1])])
        for position in np.flatnonzero(is_far[starts]):
            row, value = scored[position].row, values[starts[position]]
            side = "above" if value > (m.median or 0) else "below"
            figure = f"{value} {character.full_unit}".strip()
            message = (
                f"{name}, {character.name}: {figure} in row {self._grid.lines[row]} is far {side} "
                f"the others (median {m.median})."
            )
            self._found.append(
                codes.OUTLIER(message, self._grid.place(row, column.column), **about)
            )
        if fit := screening.poor_fit(floats[~is_far], step):
            aside = ", even without outliers" if is_far.any() else ""
            verdict = "A log-normal fits" if fit.is_log_normal else "Nor does a log-normal"
            message = (
                f"{name}, {character.name}: a normal distribution does not fit{aside} "
                f"(Shapiro-Wilk W = {fit.w:.2f}, p = {fit.p:.1g}, n = {m.n}). {verdict}."
            )
            self._found.append(codes.POOR_FIT(message, Place(self._grid.file), **about))


def _numbers(cells: Iterable[Cell]) -> list[Decimal]:
    values = (cell.values[0] for cell in cells)
    return [v.centre for v in values if isinstance(v, Measurement) and v.centre is not None]
