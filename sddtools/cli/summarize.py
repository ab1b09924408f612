from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

import sddtools

from .console import show, show_json, show_table, tell_diagnostics, working
from .convert import tell_conversion
from .options import Encoding, Force, Json, KeepGoing, ShowAll, To

if TYPE_CHECKING:
    from ..model import Dataset

_FIGURES = ("n", "mean", "sd", "min", "p10", "median", "p90", "max")


def _columns(name: str, help: str) -> Any:
    return Option(name, metavar="COLUMN", help=f"{help} May be repeated.")


def summarize(
    specimens: Annotated[
        Path, Argument(metavar="SPECIMENS", help="A row for each specimen, or a frequency table.")
    ],
    out: Annotated[
        Path | None, Option("--output", "-o", help="Write a data set, with the specimens in it.")
    ] = None,
    ranges: Annotated[bool, Option("--ranges", help="Print ranges as a flora does.")] = False,
    taxon_column: Annotated[
        str | None, Option(metavar="COLUMN", help="The column that names the taxon.")
    ] = None,
    taxon: Annotated[
        str | None, Option(metavar="NAME", help="The one taxon that all rows belong to.")
    ] = None,
    count_column: Annotated[
        str | None, Option(metavar="COLUMN", help="How many specimens each row stands for.")
    ] = None,
    frequencies: Annotated[
        bool,
        Option("--frequencies", help="Values run down, and each taxon has a column of counts."),
    ] = False,
    ignore: Annotated[list[str] | None, _columns("--ignore", "Leave this column out.")] = None,
    character: Annotated[
        list[str] | None, _columns("--character", "A character, whatever its heading suggests.")
    ] = None,
    categorical: Annotated[
        list[str] | None, _columns("--categorical", "Its numbers are codes for states.")
    ] = None,
    sheet: Annotated[
        str | None, Option("--sheet", "--dataset", help="A workbook's sheet: its name or number.")
    ] = None,
    to: To = None,
    force: Force = False,
    keep_going: KeepGoing = False,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Work out each taxon's statistics from measured specimens."""
    with working(f"Summarising {specimens.name}"):
        result = sddtools.summarize(
            specimens,
            taxon_column=taxon_column,
            taxon=taxon,
            count_column=count_column,
            frequencies=frequencies,
            ignore=ignore or (),
            characters=character or (),
            categorical=categorical or (),
            sheet=sheet,
            encoding=encoding,
            keep_going=keep_going,
        )
        written = sddtools.write(result.dataset, out, to, force=force) if out else None
    if as_json:
        rows = list(map(_with_numbers, _rows(result.dataset)))
        show_json({"summaries": rows, "diagnostics": result.diagnostics})
    elif ranges or not out:
        _show_tables(list(_rows(result.dataset)), ranges)
    tell_diagnostics(result.diagnostics, show_all)
    if out and written:
        tell_conversion(written, out, show_all)
    if any(diagnostic.severity == "error" for diagnostic in result.diagnostics):
        raise Exit(1)


def _rows(dataset: Dataset) -> Iterator[dict[str, Any]]:
    from ..matrix.summaries import flora_range
    from ..model import Measurement, StateValue

    for character in dataset.characters:
        states = {state.id: state.name for state in character.states}
        for taxon in (taxon for taxon in dataset.taxa if character.id in taxon.cells):
            row = {"taxon": taxon.name, "character": character.name, "unit": character.full_unit}
            values = taxon.cells[character.id].values
            if isinstance(m := values[0], Measurement):
                lower, upper = m.statistic("PercLower"), m.statistic("PercUpper")
                figures = (m.n, m.mean, m.sd, m.min, lower, m.median, upper, m.max)
                yield row | dict(zip(_FIGURES, figures, strict=True)) | {"range": flora_range(m)}
            else:
                n = sum(character.id in one.cells for one in taxon.samples[0].specimens)
                shares = {states[v.state]: v.frequency for v in values if isinstance(v, StateValue)}
                yield row | {"n": n, "states": shares}


def _with_numbers(value: Any) -> Any:
    """JSON would otherwise get each Decimal as a string."""
    from decimal import Decimal

    if isinstance(value, dict):
        return {key: _with_numbers(inner) for key, inner in value.items()}
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value


def _show_tables(rows: list[dict[str, Any]], as_ranges: bool) -> None:
    numeric = ("n", "range") if as_ranges else _FIGURES
    tables = [
        [("character", "taxon", *fields), *(_line(r, fields) for r in rows if fields[-1] in r)]
        for fields in (numeric, ("n", "states"))
    ]
    for number, table in enumerate(table for table in tables if len(table) > 1):
        if number:
            show()
        show_table(table)


def _line(row: dict[str, Any], fields: tuple[str, ...]) -> tuple[str, ...]:
    def text(value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{name} {float(share) * 100:.3g}%" for name, share in value.items())
        return "" if value is None else str(value)

    character = f"{row['character']} ({row['unit']})" if row["unit"] else row["character"]
    return (character, row["taxon"], *(text(row[field]) for field in fields))
