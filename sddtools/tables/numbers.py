"""Columns of ranges and statistics, as the cells of numeric characters."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..model import UNKNOWN, Cell, Code, Diagnostic, Measurement, Status, Value, replace
from ..model.cells import new_cell
from ..model.compact import changed
from ..model.text import escape
from ..ranges.notation import in_unit, parse_range, read_range
from ..ranges.readings import Parsed
from ..ranges.units import RangeError, unit_in
from . import codes
from .cells import date_problem
from .combining import WHOLE, BadCell, combined
from .grid import Grid
from .headings import Column, Group
from .marks import as_list, doubtful_comma, doubtful_point, is_list
from .phrases import split_notes, status_of

_FIGURE = r"\d+(?:\.\d+)?"
_SIMPLE = re.compile(
    rf"(?:\({_FIGURE}[-–]\))?{_FIGURE}(?:[-–]{_FIGURE}){{0,2}}(?:\([-–]{_FIGURE}\))?"
)
_XPER = re.compile(r"\[ ?([-\d.,?eE]*) ?; ?([-\d.,?eE]*) ?\]")
_OR_STATUS = re.compile(
    r"(.+?)(?: or |/)(unknown|inapplicable|not applicable|variable|withheld)", re.I
)
_BY = re.compile(r" ?× ?|[ _](?:x|by)[ _]|(?<=\bL)x(?=[WB]\b)", re.IGNORECASE)
_SERIAL_OR_STAND_IN = re.compile(r"[34]\d{4}|-9{2,}(?:\.0+)?")
_SIDES = {"l": "length", "w": "width", "b": "breadth", "h": "height", "d": "diameter"}


class Measured(NamedTuple):
    name: str
    unit: str
    integer: bool
    cells: list[Cell | None]
    """One for each row."""


class NumberReader:
    """Each distinct text of a table is parsed once, and equal cells are shared."""

    def __init__(
        self,
        grid: Grid,
        texts: Sequence[Sequence[str]],
        taxa: Sequence[str],
        row_size: int | None,
        report: list[Diagnostic],
        *,
        may_list: bool = True,
        markup: Callable[[str], str] = escape,
    ) -> None:
        """A specimen's cell has one value; a taxon's `may_list` several.

        `markup` makes a note of what is typed between angle brackets.
        """
        self._may_list, self._markup = may_list, markup
        self._grid, self._texts, self._row_size, self._report = grid, texts, row_size, report
        self._taxa = taxa
        self._parsed: dict[str, tuple[Parsed, ...]] = {}
        self._cells: dict[object, dict[tuple[str, ...], Cell | None]] = {}

    def read(self, group: Group) -> list[Measured]:
        """One character, or one for each dimension of "length x width"."""
        columns = list(group.columns.values())
        readable = {c: self._readable(c) for c in columns}
        sizes = [c for c in columns if c.measure != "n"]
        counts = Counter(len(found) for c in sizes for found in readable[c].values())
        usual = max(counts, key=lambda size: (counts[size], size), default=1)
        names = _dimension_names(group.first.name, usual)
        if self._row_size is not None:
            columns.append(Column(self._row_size, "n", "", "row_n"))
        result = []
        for side, name in enumerate(names):
            unit = self._unit(sizes, readable, side)
            cells = self._column(columns, name, unit, side, len(names))
            integer = group.first.tag == "integer" or (not unit and _all_whole(cells))
            result.append(Measured(name, unit, integer, cells))
        for column in sizes:
            self._check(column, readable[column])
        return result

    def _parse(self, text: str) -> tuple[Parsed, ...]:
        found = self._parsed.get(text)
        if found is None:
            decimal = self._grid.decimal
            if _SIMPLE.fullmatch(text) and not (text.count("-") == 2 and date_problem(text)):
                one = parse_range(text.replace("–", "-"), decimal=decimal)
                found = (Parsed(one, "", one.span()),)
            elif problem := date_problem(text):
                raise BadCell(problem, codes.DATE)
            elif xper := _XPER.fullmatch(text):
                found = read_range(_from_xper(*xper.groups()), decimal=decimal or ".")
            elif re.fullmatch(r"\[[^\[\]]+\]", text):
                found = read_range(text[1:-1], decimal=decimal)
            else:
                also = _OR_STATUS.fullmatch(text)
                found = read_range(also[1] if also else text, decimal=decimal)
            self._parsed[text] = found
        return found

    def _readable(self, column: Column) -> dict[str, tuple[Parsed, ...]]:
        """The texts that parse. The others are reported with their cells."""
        found = {}
        for text in dict.fromkeys(self._texts[column.position]):
            try:
                is_listed = column.tag == "integer" and as_list(text) != text
                if not is_listed and (text in self._parsed or not status_of(text)):
                    found[text] = self._parse(text)
            except (RangeError, BadCell):
                continue
        return found

    def _tell(self, code: Code, column: Column, text: str, message: str) -> None:
        row = self._texts[column.position].index(text)
        place, taxon = self._grid.place(row, column.position), self._taxa[row]
        heading = self._grid.header[column.position]
        self._report.append(code(f"{heading}: {message}", place, taxon=taxon, character=heading))

    def _unit(
        self,
        columns: list[Column],
        readable: dict[Column, dict[str, tuple[Parsed, ...]]],
        side: int,
    ) -> str:
        """That of the heading, or else the one that most cells give."""
        if unit := next((column.unit for column in columns if column.unit), ""):
            return unit
        given = [
            (found[side].unit, column, text)
            for column in columns
            for text, found in readable[column].items()
            if side < len(found) and text != "0"
        ]
        units = Counter(unit for unit, _, _ in given if unit)
        if not units:
            return ""
        unit = units.most_common(1)[0][0]
        if bare := next((entry for entry in given if not entry[0]), None):
            _, column, text = bare
            if 2 * units.total() < len(given):
                return ""  # the few that give one are reported
            if len(units) > 1 or 2 * units.total() == len(given):
                message = f'"{text}" has no unit, and other cells are in {" and ".join(units)}.'
                self._tell(codes.UNIT, column, text, message)
            else:
                message = f'"{text}" is taken to be in {unit}, like the other cells.'
                self._tell(codes.DOUBTFUL, column, text, message)
        return unit

    def _check(self, column: Column, readable: dict[str, tuple[Parsed, ...]]) -> None:
        """Say what the parser assumed, and name numbers that stand for something else."""
        assumed: dict[str, str] = {}
        for text, found in readable.items():
            for assumption in found[0].assumptions:
                assumed.setdefault(assumption, text)
        for assumption, text in assumed.items():
            if "±" not in assumption or column.measure not in ("mean_sd", "mean_se"):
                self._tell(codes.DOUBTFUL, column, text, f'"{text}": {assumption}')
        if not column.tag:
            self._check_marks(column)
        odd = set(filter(_SERIAL_OR_STAND_IN.fullmatch, readable))
        others = [found[0].figures for t, found in readable.items() if t not in odd] if odd else []
        figures = [x for span in others for x in span if x is not None]
        for text in sorted(odd) if figures else ():
            if text.startswith("-") and min(figures) >= 0:
                message = f'"{text}" seems to stand for a missing value.'
                self._tell(codes.NUMBER, column, text, message)
            elif int(float(text)) > 36_500 and max(figures) < 1000:
                message = f'"{text}" seems to be the number of a date that Excel made from a range.'
                has_ranges = any(span.low is not None for span in others)
                self._tell(codes.DATE if has_ranges else codes.DOUBTFUL, column, text, message)

    def _check_marks(self, column: Column) -> None:
        texts = dict.fromkeys(self._texts[column.position])
        if self._grid.decimal == "." and (text := doubtful_point(texts)):
            message = (
                f'"{text}" may be {text.replace(".", "")}, beside the other cells, or a decimal. '
                'Take the point out, or end the heading with "[numeric]".'
            )
            self._tell(codes.NUMBER, column, text, message)
        if self._may_list and not (column.unit or column.measure) and doubtful_comma(texts, ()):
            others = {t for i, own in enumerate(self._texts) if i != column.position for t in own}
            if text := doubtful_comma(texts, others):
                message = (
                    f'"{text}" may be {text.replace(",", " or ")}, or the decimal '
                    f'{text.replace(",", ".")}. End the heading with "[integer]" or "[states]" '
                    'for the first, or with "[numeric]" for the second.'
                )
                self._tell(codes.MIXED, column, text, message)

    def _column(
        self, columns: list[Column], name: str, unit: str, side: int, sides: int
    ) -> list[Cell | None]:
        shape = (tuple((c.measure, c.unit, c.tag) for c in columns), unit, side, sides)
        known = self._cells.setdefault(shape, {})
        cells = []
        for row, texts in enumerate(zip(*(self._texts[c.position] for c in columns), strict=True)):
            try:
                if texts not in known:
                    known[texts] = self._listed(columns, texts, unit, side, sides)
                cells.append(known[texts])
            except BadCell as bad:
                cells.append(None)
                if not side:
                    taxon, place = self._taxa[row], self._grid.place(row, bad.column)
                    message = f"{taxon}, {self._grid.header[bad.column]}: {bad.message}"
                    self._report.append(bad.code(message, place, taxon=taxon, character=name))
        return cells

    def _listed(
        self, columns: list[Column], texts: tuple[str, ...], unit: str, side: int, sides: int
    ) -> Cell | None:
        """A cell may have several values, each with a note: "3-5 <holotype>; 8"."""
        text = texts[0]
        if columns[0].tag == "integer" or is_list(text):
            text = as_list(text)
        if (
            columns[0].measure
            or (text in self._parsed and "<" not in text)
            or not ("<" in text or "; " in text)
        ):
            return self._cell(columns, texts, unit, side, sides)
        stretches = split_notes(text)
        leading = "" if stretches[0][0] else stretches.pop(0)[1]
        values: list[Value] = []
        for words, note in _pieces(stretches):
            cell = self._cell(columns, (words, *texts[1:]), unit, side, sides) or UNKNOWN
            *others, last = cell.values
            values += (*others, changed(last, note=self._markup(note)) if note else last)
        return new_cell(values=tuple(values), note=self._markup(leading))

    def _cell(
        self, columns: list[Column], texts: tuple[str, ...], unit: str, side: int, sides: int
    ) -> Cell | None:
        statuses: list[Value] = []
        given: dict[str, tuple[Measurement, ...]] = {}
        for column, text in zip(columns, texts, strict=True):
            if text not in self._parsed and (status := status_of(text)):
                if status != "unknown" and column.measure != "row_n":
                    statuses.append(Status(code=status))
                continue
            if text[-1].isalpha() and (also := _OR_STATUS.fullmatch(text)):
                statuses.append(Status(code=status_of(also[2]) or "unknown"))
            try:
                given[column.measure] = self._measurements(column, text, unit, side, sides)
            except RangeError as error:
                raise BadCell(str(error), column=column.position) from None
            except BadCell as bad:
                raise BadCell(bad.message, bad.code, column.position) from None
        values = (*combined(given, columns[0].position), *dict.fromkeys(statuses))
        return new_cell(values=values) if values else None

    def _measurements(
        self, column: Column, text: str, unit: str, side: int, sides: int
    ) -> tuple[Measurement, ...]:
        # The grammar knows no compound unit, such as g/cm3.
        found = self._parse(text.removesuffix(f" {unit}") if unit and not unit_in(unit) else text)
        is_size = column.measure in ("n", "row_n")
        if len(found) != sides and not is_size:
            raise BadCell(f'"{text}" has {len(found)} of the {sides} dimensions that others have.')
        parsed = found[0 if is_size else side]
        if column.measure not in WHOLE:
            one = parsed.measurement
            if parsed.alternatives or one != Measurement(
                centre=one.centre, approximate=one.approximate
            ):
                raise BadCell(f'"{text}" is not the single number that this column needs.')
            if is_size and not (one.centre is not None and one.centre == abs(int(one.centre))):
                raise BadCell(f'"{text}" is not a number of specimens.')
            if column.measure in ("sd", "se"):  # converted as a difference
                parsed = parsed._replace(measurement=Measurement(sd=one.centre))
        if column.unit and not parsed.unit and column.unit != unit:
            parsed = parsed._replace(unit=column.unit)
        if parsed.unit and not (unit or is_size):
            raise BadCell(f'"{text}" has a unit, and most other cells have none.', codes.UNIT)
        if not (parsed.unit or parsed.remark or parsed.alternatives):
            return (parsed.measurement,)
        try:
            converted = in_unit(parsed, "" if is_size else unit)
        except RangeError as error:
            raise BadCell(f'"{text}" does not fit: {error}') from None
        return tuple(replace(one, note=escape(str(one.note))) for one in converted)


def _pieces(stretches: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for words, note in stretches:
        pieces = re.split(r";(?![^(\[]*[)\]])", re.sub(r"^or ", "", words))
        pieces = [piece.strip() for piece in pieces if piece.strip()]
        yield from zip(pieces, [""] * (len(pieces) - 1) + [note], strict=False)


def _from_xper(low: str, high: str) -> str:
    if not low.strip("?"):
        return f"up to {high}"
    if not high.strip("?"):
        return f"{low}+"
    return low if low == high else f"{low} to {high}"


def _all_whole(cells: list[Cell | None]) -> bool:
    values = (v for cell in cells if cell for v in cell.values if isinstance(v, Measurement))
    seen = False
    for one in values:
        figures = [x for x in (one.min, one.low, one.centre, one.high, one.max) if x is not None]
        if not figures or any(x != x.to_integral_value() for x in figures):
            return False
        seen = True
    return seen


def _dimension_names(name: str, count: int) -> list[str]:
    """ "leaf length x width" gives "leaf length" and "leaf width"; so does "leaf size"."""
    if count == 1:
        return [name]
    first, *rest = (part.strip(" ()[],") for part in _BY.split(name))
    if len(rest) + 1 == count:
        stem, _, side = first.replace("(", " ").replace("_", " ").rpartition(" ")
        sides = [side, *(part.removeprefix(stem).strip() for part in rest)]
    else:
        stem = re.sub(r"(?i)[ _]?\b(?:size|dimensions?)$", "", name.replace("_", " "))
        sides = ["length", "width", "thickness", *map(str, range(4, count + 1))][:count]
    return [f"{stem.strip(' ,')} {_SIDES.get(side.lower(), side)}".strip() for side in sides]
