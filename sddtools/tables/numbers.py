"""Columns of ranges and statistics, as the cells of numeric characters."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ..model import Cell, Code, Diagnostic, Measurement, Statistic, Status, Value, replace
from ..model.cells import SIZES
from ..model.text import escape
from ..ranges.notation import in_unit, parse_range, read_range
from ..ranges.readings import Parsed
from ..ranges.units import RangeError
from . import codes
from .cells import date_problem
from .grid import Grid
from .headings import Column, Group
from .states import status_of

_FIELDS = (*SIZES, "n")
_WHOLE = ("", "range", "mean_sd", "mean_se")
_SIMPLE = re.compile(
    r"[\d.]+(?:[-–][\d.]+)?|(?:\([\d.]+[-–]\))?[\d.]+[-–][\d.]+(?:\([-–][\d.]+\))?"
)
_XPER = re.compile(r"\[ ?([-\d.,?eE]*) ?; ?([-\d.,?eE]*) ?\]")
_OR_STATUS = re.compile(r"(.+?)(?: or |/)(unknown|inapplicable|not applicable|variable)", re.I)
_BY = re.compile(r" ?× ?|[ _](?:x|by)[ _]|(?<=\bL)x(?=[WB]\b)", re.IGNORECASE)
_SERIAL_OR_STAND_IN = re.compile(r"[34]\d{4}|-9{2,}(?:\.0+)?")
_SIDES = {"l": "length", "w": "width", "b": "breadth", "h": "height", "d": "diameter"}


class Measured(NamedTuple):
    name: str
    unit: str
    integer: bool
    cells: list[Cell | None]
    """One for each row."""


class _Bad(Exception):
    def __init__(self, message: str, code: Code = codes.NUMBER, column: int = 0) -> None:
        self.message, self.code, self.column = message, code, column


class NumberReader:
    """Each distinct text of a table is parsed once, and equal cells are shared."""

    def __init__(
        self,
        grid: Grid,
        texts: Sequence[Sequence[str]],
        taxa: Sequence[str],
        row_size: int | None,
        report: list[Diagnostic],
    ) -> None:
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
            if _SIMPLE.fullmatch(text) and text.count(".") < 2 + 3 * ("-" in text or "–" in text):
                one = parse_range(text.replace("–", "-"), decimal=decimal)
                found = (Parsed(one, "", one.span()),)
            elif problem := date_problem(text):
                raise _Bad(problem, codes.DATE)
            elif xper := _XPER.fullmatch(text):
                found = read_range(_from_xper(*xper.groups()), decimal=decimal or ".")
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
                if text in self._parsed or not status_of(text):
                    found[text] = self._parse(text)
            except (RangeError, _Bad):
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

    def _column(
        self, columns: list[Column], name: str, unit: str, side: int, sides: int
    ) -> list[Cell | None]:
        shape = (tuple((column.measure, column.unit) for column in columns), unit, side, sides)
        known = self._cells.setdefault(shape, {})
        cells = []
        for row, texts in enumerate(zip(*(self._texts[c.position] for c in columns), strict=True)):
            try:
                if texts not in known:
                    known[texts] = self._cell(columns, texts, unit, side, sides)
                cells.append(known[texts])
            except _Bad as bad:
                cells.append(None)
                if not side:
                    taxon, place = self._taxa[row], self._grid.place(row, bad.column)
                    message = f"{taxon}, {self._grid.header[bad.column]}: {bad.message}"
                    self._report.append(bad.code(message, place, taxon=taxon, character=name))
        return cells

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
                raise _Bad(str(error), column=column.position) from None
            except _Bad as bad:
                raise _Bad(bad.message, bad.code, column.position) from None
        values = (*_combined(given, columns[0].position), *dict.fromkeys(statuses))
        return Cell(values=values) if values else None

    def _measurements(
        self, column: Column, text: str, unit: str, side: int, sides: int
    ) -> tuple[Measurement, ...]:
        found = self._parse(text)
        is_size = column.measure in ("n", "row_n")
        if len(found) != sides and not is_size:
            raise _Bad(f'"{text}" has {len(found)} of the {sides} dimensions that others have.')
        parsed = found[0 if is_size else side]
        if column.measure not in _WHOLE:
            one = parsed.measurement
            if parsed.alternatives or one != Measurement(
                centre=one.centre, approximate=one.approximate
            ):
                raise _Bad(f'"{text}" is not the single number that this column needs.')
            if is_size and not (one.centre is not None and one.centre == abs(int(one.centre))):
                raise _Bad(f'"{text}" is not a number of specimens.')
            if column.measure in ("sd", "se"):  # converted as a difference
                parsed = parsed._replace(measurement=Measurement(sd=one.centre))
        if column.unit and not parsed.unit and column.unit != unit:
            parsed = parsed._replace(unit=column.unit)
        if parsed.unit and not (unit or is_size):
            raise _Bad(f'"{text}" has a unit, and most other cells have none.', codes.UNIT)
        if not (parsed.unit or parsed.remark or parsed.alternatives):
            return (parsed.measurement,)
        try:
            converted = in_unit(parsed, "" if is_size else unit)
        except RangeError as error:
            raise _Bad(f'"{text}" does not fit: {error}') from None
        return tuple(replace(one, note=escape(str(one.note))) for one in converted)


def _from_xper(low: str, high: str) -> str:
    if not low.strip("?"):
        return f"up to {high}"
    if not high.strip("?"):
        return f"{low}+"
    return low if low == high else f"{low} to {high}"


def _combined(given: dict[str, tuple[Measurement, ...]], column: int) -> tuple[Measurement, ...]:
    """The measurements that the columns of one character give together."""
    if not given.keys() - {"n", "row_n"}:
        return ()
    if len(given) == 1 and "" in given:
        return given[""]
    whole = [measure for measure in _WHOLE if measure in given]
    if any(len(given[measure]) > 1 for measure in whole):
        if len(given.keys() - {"row_n"}) > 1:
            raise _Bad("Alternative ranges cannot share one set of statistics.", column=column)
        return given[whole[0]]
    base = given[whole[0]][0] if whole else Measurement()
    fields: dict[str, Any] = {}

    def put(name: str, value: Decimal | None) -> None:
        if value is not None and fields.setdefault(name, value) != value:
            raise _Bad(f"The {name} is given as both {fields[name]} and {value}.", column=column)

    extremes = {"extreme_min": "min", "extreme_max": "max"}
    inner = {"min": "low", "max": "high"} if extremes.keys() & given.keys() else {}
    for measure, (one, *_) in given.items():
        if measure in _WHOLE:
            for name in _FIELDS:
                put("se" if (measure, name) == ("mean_se", "sd") else name, getattr(one, name))
        elif measure != "row_n":
            put((inner | extremes).get(measure, measure), one.centre if one.sd is None else one.sd)
    if fields.keys() & {"sd", "se"} and not fields.keys() & {"mean", "low", "high", "median"}:
        fields["mean"] = fields.pop("centre", None)
    if "row_n" in given:
        fields.setdefault("n", given["row_n"][0].centre)
    if (error := fields.pop("se", None)) is not None:
        fields["statistics"] = (*base.statistics, Statistic(type="SEMean", value=error))
    fields["approximate"] = any(one.approximate for one, *_ in given.values())
    if not fields.keys() & {"centre", "mean", "median", "mode"} and not whole:
        # A limit on its own bounds one side only.
        lows, highs = fields.keys() & {"min", "low"}, fields.keys() & {"max", "high"}
        if len(highs) == 1 and not lows:
            fields.update(high=fields.pop(highs.pop()), open_low=True)
        elif len(lows) == 1 and not highs:
            fields.update(low=fields.pop(lows.pop()), open_high=True)
    return (replace(base, **{**dict.fromkeys(_FIELDS), **fields}),)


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
