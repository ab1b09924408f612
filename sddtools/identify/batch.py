"""Many specimens from a table, and how well they were identified."""

import re
from collections import Counter
from dataclasses import dataclass, field
from math import log

from ..model import DataError, Diagnostic, Finder, UsageError, has_errors
from ..ranges.units import split_unit
from ..tables import HEADER, Grid, date_problem, is_missing, read_grid
from ..tables.roles import key_of, names_specimen, taxon_rank
from ..tables.sources import Table
from . import codes
from .columns import Floats
from .observations import Observation, Observer, with_unit

LEAST_PROBABILITY = 1e-6
"""Log-loss is clipped here, so that one blunder does not drown the rest."""
SURE = 0.99


@dataclass(frozen=True)
class SpecimenTable:
    specimens: list[tuple[str, list[Observation]]]
    """Each with its label, or else its number from 1."""
    truth: list[int | None]
    """The position of each one's true taxon, where the table gives it."""
    diagnostics: list[Diagnostic]
    rows: list[int]
    """Where each is under the header, from 0."""


def read_specimens(
    table: Table,
    observer: Observer,
    *,
    truth_column: str | None = None,
    encoding: str | None = None,
) -> SpecimenTable:
    """A row a specimen. Raises DataError, listing every cell that cannot be read."""
    grid = read_grid(table, encoding)
    diagnostics = list(grid.diagnostics)
    truth_at = _truth_column(grid, truth_column)
    columns, spare = _character_columns(grid, observer, truth_at)
    label_at = next(
        (
            c
            for c in spare
            if names_specimen(grid.header[c]) or key_of(grid.header[c]) in ("", "label")
        ),
        None,
    )
    for column, why in spare.items():
        if column != label_at:
            diagnostics.append(codes.COLUMN_IGNORED(why, grid.place(HEADER, column)))
    if not columns:
        message = "No column is headed by a character of the data set."
        diagnostics.append(codes.BAD_OBSERVATION(message, grid.place()))
    observed = [_read_columns(grid, observer, *pair, diagnostics) for pair in columns.items()]
    if has_errors(diagnostics):
        raise DataError(diagnostics)
    specimens = [
        (
            (row[label_at] if label_at is not None else "") or str(number + 1),
            [seen for column in observed if (seen := column[number])],
        )
        for number, row in enumerate(grid.rows)
    ]
    truth = _true_taxa(grid, truth_at, observer, diagnostics)
    rows = [line - grid.lines[HEADER] - 1 for line in grid.lines[:HEADER]]
    return SpecimenTable(specimens, truth, diagnostics, rows)


def _truth_column(grid: Grid, named: str | None) -> int | None:
    if named:
        return grid.column(named)
    for column, heading in enumerate(map(key_of, grid.header)):
        rest = re.sub("^(?:true|actual|known) ", "", heading)
        is_vague = heading in ("name", "genus", "item")
        if heading in ("true", "truth") or (taxon_rank(rest) is not None and not is_vague):
            return column
    return None


def _character_columns(
    grid: Grid, observer: Observer, truth_at: int | None
) -> tuple[dict[int, list[tuple[int, str]]], dict[int, str]]:
    """Each character's columns with their units, and why each other column is not used."""
    find, characters = observer.find, observer.dataset.characters
    columns: dict[int, list[tuple[int, str]]] = {}
    spare: dict[int, str] = {}
    for column, heading in enumerate(grid.header):
        if column == truth_at:
            continue
        name, unit = split_unit(heading)
        try:
            index = find.get(heading)
            index = find(name) if index is None else index
            if not (characters[index].numeric or characters[index].states):
                raise UsageError("Its character holds text.")
            columns.setdefault(index, []).append((column, unit * bool(characters[index].unit)))
        except UsageError as error:
            hint = re.sub(r"^There is no character .*?\. (?:(Did you.*)|.*)", r"\1", str(error))
            spare[column] = f'The column "{heading}" was ignored. {hint}'.rstrip()
    return columns, spare


def _read_columns(
    grid: Grid,
    observer: Observer,
    index: int,
    columns: list[tuple[int, str]],
    diagnostics: list[Diagnostic],
) -> list[Observation | None]:
    """One character's observation for each row. Several columns are repeated measurements."""
    character = observer.dataset.characters[index]
    known: dict[tuple[str, ...], Observation | None] = {}
    result = []

    def as_state(text: str) -> str:
        bare = text.removesuffix(".")
        return (
            bare if not observer.is_state(index, text) and observer.is_state(index, bare) else text
        )

    for number, row in enumerate(grid.rows):
        texts = tuple(row[column] for column, _ in columns)
        try:
            if texts not in known:
                given = [
                    with_unit(text, unit) if character.numeric else as_state(text)
                    for text, (_, unit) in zip(texts, columns, strict=True)
                    if not is_missing(text) or (text and observer.is_state(index, text))
                ]
                if character.numeric and (
                    problem := next(filter(None, map(date_problem, texts)), "")
                ):
                    raise UsageError(problem)
                known[texts] = observer.observe(index, given, grid.decimal)
        except UsageError as error:
            place = grid.place(number, columns[0][0])
            diagnostics.append(codes.BAD_OBSERVATION(str(error), place, character=character.name))
        result.append(known.get(texts))
    return result


def _true_taxa(
    grid: Grid, column: int | None, observer: Observer, diagnostics: list[Diagnostic]
) -> list[int | None]:
    if column is None:
        return [None] * len(grid.rows)
    find = Finder(observer.dataset.taxa, "taxon")
    known: dict[str, int | None] = {}
    for number, row in enumerate(grid.rows):
        if (name := row[column]) not in known:
            try:
                known[name] = None if is_missing(name) else find(name)
            except UsageError as error:
                known[name] = None
                diagnostics.append(codes.NAME_UNKNOWN(str(error), grid.place(number, column)))
    return [known[row[column]] for row in grid.rows]


@dataclass
class Performance:
    """Against the true names."""

    specimens: int = 0
    total_loss: float = 0.0
    sure_but_wrong: int = 0
    confusion: Counter[tuple[int, int]] = field(default_factory=Counter)
    """By the positions of the true taxon and the one that came first."""

    def add(self, true_taxon: int, log_probabilities: Floats) -> None:
        best = int(log_probabilities.argmax())
        self.specimens += 1
        self.total_loss -= max(float(log_probabilities[true_taxon]), log(LEAST_PROBABILITY))
        self.sure_but_wrong += bool(best != true_taxon and log_probabilities[best] >= log(SURE))
        self.confusion[true_taxon, best] += 1

    @property
    def accuracy(self) -> float:
        return sum(n for (true, best), n in self.confusion.items() if true == best) / self.specimens

    @property
    def log_loss(self) -> float:
        """In nats."""
        return self.total_loss / self.specimens
