"""Which columns name taxa, label specimens, count them, or hold characters."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from ..files.reading import TOO_LARGE
from ..model import Code, DataError, Diagnostic, Place, UsageError
from ..model.finding import fold
from ..ranges.units import find_unit, split_unit
from ..tables import HEADER, Grid, is_missing, roles
from ..tables.long import as_long, by_specimen
from ..tables.naming import name_column, whole_names
from ..tables.places import coordinate_columns, why_like_a_place
from . import codes

MOST_SPECIMENS = 2_000_000


@dataclass(frozen=True)
class Choices:
    """What the user says of the table. Columns are named by heading."""

    taxon_column: str | None = None
    taxon: str | None = None
    count_column: str | None = None
    frequencies: bool = False
    ignore: Sequence[str] = ()
    characters: Sequence[str] = ()
    categorical: Sequence[str] = ()


class Entry(NamedTuple):
    """A row of the grid, as so many specimens of a taxon."""

    row: int
    taxon: str
    specimens: int
    place: Place


@dataclass
class Layout:
    grid: Grid
    entries: list[Entry] = field(default_factory=list)
    characters: list[int] = field(default_factory=list)
    categorical: set[int] = field(default_factory=set)
    labels: list[int] = field(default_factory=list)


def lay_out(grid: Grid, choices: Choices, found: list[Diagnostic]) -> Layout:
    if choices.frequencies and roles.taxon_rank(grid.header[0]) is not None:
        grid = replace(grid, header=["value", *grid.header[1:]]).transposed()
    traits = range(0)
    if long := as_long(grid):
        message = f'Each row is one value of the trait that "{grid.header[long.trait]}" names.'
        found.append(codes.LAYOUT(message, grid.place()))
        grid, first = by_specimen(grid, long)
        traits = range(first, len(grid.header))
    layout = _Planner(_with_units(grid), choices, found, traits).plan()
    if sum(entry.specimens for entry in layout.entries) > MOST_SPECIMENS:
        message = f"The table stands for more than {MOST_SPECIMENS:,} specimens."
        raise DataError([TOO_LARGE(message, Place(grid.file))])
    return layout


def _with_units(grid: Grid) -> Grid:
    """A row of units under the header becomes part of it."""
    header = grid.header
    given = [cell.strip("()[]") for cell in grid.rows[0]]
    given = ["" if is_missing(cell) or fold(cell) in ("unit", "units") else cell for cell in given]
    if grid.turned or not any(given) or not all(map(find_unit, filter(None, given))):
        return grid
    for column, unit in enumerate(given):
        if unit and not any(row[column][:1].isdigit() for row in grid.rows[1:]):
            return grid  # a state, such as "m" for male
        if unit and not split_unit(header[column])[1]:
            given[column] = f"{header[column]} ({unit})"
        elif unit and split_unit(header[column])[1] != split_unit(f"x ({unit})")[1]:
            return grid
        else:
            given[column] = header[column]
    return replace(grid, header=given, rows=grid.rows[1:], lines=grid.lines[1:])


class _Planner:
    def __init__(
        self, grid: Grid, choices: Choices, found: list[Diagnostic], traits: range
    ) -> None:
        """`traits` are the columns that were made from a long table. No other is a character."""
        self._grid, self._choices, self._found, self._traits = grid, choices, found, traits
        self._find = grid.column
        self._categorical = set(map(self._find, choices.categorical))
        self._forced = self._categorical | set(map(self._find, choices.characters))
        ignored = set(map(self._find, choices.ignore))
        self._free = [column for column in range(len(grid.header)) if column not in ignored]
        self._rows = list(range(len(grid.rows)))

    def plan(self) -> Layout:
        choices = self._choices
        if sum(map(bool, (choices.taxon, choices.taxon_column, choices.frequencies))) > 1:
            raise UsageError("Use only one of --taxon, --taxon-column and --frequencies.")
        if choices.taxon:
            return self._by_specimen(None)
        if choices.taxon_column:
            return self._by_specimen(self._find(choices.taxon_column))
        if not choices.frequencies and (column := self._taxon_column()) is not None:
            return self._by_specimen(column)
        return self._by_value()

    def _failure(self, code: Code, message: str, column: int = 0) -> DataError:
        return DataError([*self._found, code(message, self._grid.place(HEADER, column))])

    def _note(self, code: Code, message: str, column: int = 0) -> None:
        self._found.append(code(message, self._grid.place(HEADER, column)))

    def _texts(self, column: int) -> list[str]:
        return [self._grid.rows[row][column] for row in self._rows]

    def _number(self, row: int, column: int) -> Decimal | None:
        try:
            return self._grid.number(row, column)
        except DataError:
            return None

    def _is_numeric(self, column: int) -> bool:
        rows = [row for row in self._rows if not is_missing(self._grid.rows[row][column])][:200]
        return sum(self._number(row, column) is not None for row in rows) * 2 > len(rows)

    def _taxon_column(self) -> int | None:
        columns = [c for c in self._free if c not in self._forced and c not in self._traits]
        return name_column(self._grid, columns, self._found)

    def _drop_totals(self, columns: Sequence[int]) -> None:
        kept = []
        totals = {t for c in columns for t in set(self._texts(c)) if roles.is_total(t)}
        for row in self._rows:
            cells = [self._grid.rows[row][column] for column in columns]
            # The last column decides, unless it is empty: a specimen may be called Max.
            if (total := cells[-1] or cells[0]) in totals:
                message = f'The row "{total}" is no specimen, and was left out.'
                self._found.append(codes.ROW_SKIPPED(message, self._grid.place(row, columns[0])))
            else:
                kept.append(row)
        self._rows = kept

    def _count(self, row: int, column: int) -> int:
        text = self._grid.rows[row][column]
        number = Decimal(0) if is_missing(text) else self._number(row, column)
        if number is not None and number >= 0 and number == number.to_integral_value():
            return int(number)
        message = f'{self._grid.header[column]}: "{text}" is not a whole number of specimens.'
        self._found.append(codes.BAD_NUMBER(message, self._grid.place(row, column)))
        return 0

    def _by_value(self) -> Layout:
        """Values down the first column, and a column of counts for each taxon."""
        grid = self._grid
        if len(self._free) < 2:
            raise self._failure(codes.NO_TAXON, 'There is no "taxon" column.')
        first, *others = self._free
        self._drop_totals([first])
        taxa = [column for column in others if self._holds_counts(column)]
        if not self._choices.frequencies and not self._is_frequency_table(first, taxa):
            message = 'There is no "taxon" column, and this is not plainly a frequency table.'
            raise self._failure(codes.NO_TAXON, message)
        for column in sorted(set(others) - set(taxa)):
            self._note(
                codes.ROW_SKIPPED, f'The column "{grid.header[column]}" was left out.', column
            )
        self._note(codes.LAYOUT, "Read as a frequency table, with a column for each taxon.")
        entries = [
            Entry(row, grid.header[column], count, grid.place(row, column))
            for column in taxa
            for row in self._rows
            if (count := self._count(row, column))
        ]
        for row in sorted({e.row for e in entries if is_missing(grid.rows[e.row][first])}):
            message = "This row has counts but no value, so they are in no statistic."
            self._found.append(codes.ROW_SKIPPED(message, grid.place(row, first)))
        if not grid.header[first]:
            grid = replace(grid, header=["value", *grid.header[1:]])
        return Layout(grid, entries, [first], self._categorical)

    def _holds_counts(self, column: int) -> bool:
        heading = self._grid.header[column]
        if roles.is_total(heading) or roles.is_label(heading):
            return False
        return not all(map(is_missing, self._texts(column)))

    def _is_frequency_table(self, first: int, taxa: list[int]) -> bool:
        header = self._grid.header
        values = self._texts(first)
        if not taxa or len(set(values)) < len(values) or not self._is_numeric(first):
            return False
        if roles.is_label(header[first]) and first not in self._forced:
            return False
        if any(roles.may_be_count(header[c]) or split_unit(header[c])[1] for c in taxa):
            return False
        counts = [self._number(row, column) for column in taxa for row in self._rows]
        whole = [count for count in counts if count is not None and count == int(count)]
        if len(whole) < 0.9 * sum(count is not None for count in counts) or not whole:
            return False
        # Measurements of specimens numbered 1, 2, 3 do not dwindle to nothing, as counts do.
        return self._is_tally(first, [self._rows]) and (min(whole) <= 1 or None in counts)

    def _is_tally(self, column: int, groups: Sequence[list[int]]) -> bool:
        """Whether the values go up in equal steps for the most part, as classes do."""
        gaps: list[Decimal] = []
        for rows in groups:
            values = (self._number(row, column) for row in rows)
            gaps += (b - a for a, b in pairwise(sorted(v for v in values if v is not None)))
        return bool(gaps) and gaps.count(min(gaps)) > max(1, len(gaps) / 2)

    def _by_specimen(self, taxon_column: int | None) -> Layout:
        grid = self._grid
        columns = [column for column in self._free if column != taxon_column]
        counts = self._find(self._choices.count_column) if self._choices.count_column else None
        free = [c for c in columns if c not in self._forced and c != counts]
        self._drop_totals([0, taxon_column or 0])
        names, parts = self._names(taxon_column, free)
        columns, free = ([c for c in own if c not in parts] for own in (columns, free))
        labels = self._labels([c for c in free if c in self._traits or not self._traits])
        labels = sorted(labels + [c for c in free if self._traits and c not in self._traits])
        characters = [column for column in columns if column not in labels and column != counts]
        self._refuse_other_layouts([c for c in characters if c not in self._forced])
        if counts is None:
            counts = self._count_column(names, labels, characters)
        entries = []
        for row, name in zip(self._rows, names, strict=True):
            place = grid.place(row, taxon_column or 0)
            if is_missing(name):
                message = f'"{name}" is no taxon.' if name else "The row names no taxon."
                self._found.append(codes.NO_TAXON(message, place))
            elif counts is not None and is_missing(grid.rows[row][counts]):
                message = f"{grid.header[counts]}: the number of specimens is missing."
                self._found.append(codes.BAD_NUMBER(message, grid.place(row, counts)))
            elif count := 1 if counts is None else self._count(row, counts):
                entries.append(Entry(row, name, count, place))
        if labels:
            listed = "; ".join(grid.header[column] or "the first column" for column in labels)
            self._note(codes.LAYOUT, f"Kept as specimens' labels, not summarised: {listed}.")
        characters = [column for column in characters if column != counts]
        return Layout(grid, entries, characters, self._categorical, labels)

    def _refuse_other_layouts(self, characters: list[int]) -> None:
        header = [self._grid.header[column] for column in characters]
        values = [h for h in header if not roles.is_total(h)]
        if len(values) > 2 and not any(letter.isalpha() for letter in "".join(values)):
            message = (
                "The headings are numbers. If they are values with counts under them, use "
                "--frequencies; if not, put a word in them."
            )
            raise self._failure(codes.BAD_TABLE, message)

    def _labels(self, columns: list[int]) -> list[int]:
        """Those that stay with the specimen. A place must not be published, so doubt is enough."""
        header = self._grid.header
        labels = [
            c for c in columns if header[c] in ("", "Unnamed: 0") or roles.is_label(header[c])
        ]
        others = {
            c: [t for t in self._texts(c) if not is_missing(t)] for c in columns if c not in labels
        }
        distinct = {
            c: (header[c], list(dict.fromkeys(texts))) for c, texts in others.items() if texts
        }
        coordinates = coordinate_columns(distinct)
        for column, (heading, values) in distinct.items():
            reason = "may hold coordinates" if column in coordinates else ""
            if (
                reason := reason
                or why_like_a_place(heading, values)
                or _why_an_id(heading, others[column])
            ):
                message = (
                    f'"{heading}" {reason}, so it stays with each specimen. To make it a '
                    f'character, give --character "{heading}".'
                )
                self._note(codes.COLUMN_ROLE, message, column)
                labels.append(column)
        return sorted(labels)

    def _names(self, column: int | None, columns: list[int]) -> tuple[list[str], list[int]]:
        """Each row's, and the columns that hold other parts of them."""
        if column is None:
            return [self._choices.taxon or ""] * len(self._rows), []
        names, parts = whole_names(self._grid, column, columns)
        return [names[row] for row in self._rows], parts

    def _count_column(self, names: list[str], labels: list[int], columns: list[int]) -> int | None:
        header = self._grid.header
        candidates = [c for c in columns if c not in self._forced and roles.may_be_count(header[c])]
        for column in sorted(candidates, key=lambda c: not roles.is_count(header[c])):
            others = [other for other in columns if other != column]
            numbers = filter(None, (self._number(row, column) for row in self._rows))
            if not others or not self._is_numeric(column) or any(n != int(n) for n in numbers):
                continue
            if roles.is_count(header[column]) or self._tallies(column, names, labels, others):
                message = f'"{header[column]}" was read as the number of specimens in each row.'
                self._note(codes.COLUMN_ROLE, message, column)
                return column
            message = f'"{header[column]}" was read as a character, not as a number of specimens.'
            self._note(codes.COLUMN_ROLE, message, column)
        return None

    def _tallies(self, column: int, names: list[str], labels: list[int], others: list[int]) -> bool:
        """Whether rows are classes of specimens. Stops if the table could be of either kind."""
        grid = self._grid
        numeric = list(filter(self._is_numeric, others))
        if len(numeric) > 1 or any(roles.names_specimen(grid.header[c]) for c in labels):
            return False
        groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
        classes: Counter[tuple[str, ...]] = Counter()
        for row, name in zip(self._rows, names, strict=True):
            cells = grid.rows[row]
            group = (fold(name), *(fold(cells[c]) for c in labels + others if c not in numeric))
            groups[group].append(row)
            classes[*group, *(cells[c] for c in numeric)] += 1
        is_frequency = roles.key_of(grid.header[column]).startswith("freq")
        if len(classes) < len(self._rows):
            if not is_frequency:
                return False
        elif self._is_tally(numeric[0], list(groups.values())) if numeric else len(others) == 1:
            return True
        message = f'"{grid.header[column]}" could be a character, or count the specimens in a row.'
        raise self._failure(codes.COUNTS_UNCLEAR, message, column)


def _why_an_id(heading: str, texts: list[str]) -> str:
    if split_unit(heading)[1] or len(texts) < 10:
        return ""
    if texts == [str(n + 1) for n in range(len(texts))]:
        return "numbers the rows"
    are_words = len(set(texts)) == len(texts) and all(text[0].isalpha() for text in texts)
    return "has other words in every row" if are_words else ""
