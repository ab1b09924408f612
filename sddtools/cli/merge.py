from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sddtools

from .console import open_dataset, show_json, tell, tell_diagnostics, working
from .convert import tell_conversion, with_its_fellows
from .options import Data, DatasetChoice, Encoding, Force, Json, ShowAll, To


def merge(
    data: Data,
    table: Annotated[
        Path, Argument(metavar="TABLE", help="The new values: a row a taxon, or any data set.")
    ],
    out: Annotated[Path, Option("--output", "-o", metavar="OUT", help="The merged data.")],
    on_conflict: Annotated[
        str | None,
        Option("--on-conflict", metavar="keep|replace|both", help="Where a filled cell differs."),
    ] = None,
    add: Annotated[
        list[str] | None,
        Option("--add", metavar="taxa|characters|states", help="Take unmatched names as new."),
    ] = None,
    sent: Annotated[
        Path | None,
        Option("--base", metavar="SENT", help="If TABLE is an edited copy: the file as it was."),
    ] = None,
    sheet: Annotated[str | None, Option("--sheet", help="One sheet or data set of TABLE.")] = None,
    to: To = None,
    force: Force = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Merge new scores or measurements into a data set.

    Of a workbook that was written from DATA, only the edits come in.
    Conflicts are reported. A table of specimens goes through `summarize` first.
    """
    base = open_dataset(data, dataset, encoding)
    kinds = [kind.strip() for listed in add or () for kind in listed.split(",")]
    with working(f"Merging {table.name}"):
        result = sddtools.merge(
            base,
            table,
            on_conflict=on_conflict,
            add=kinds,
            base=sent,
            sheet=sheet,
            encoding=encoding,
        )
        merged = with_its_fellows(result.dataset, base, data, out, encoding)
        written = sddtools.write(merged, out, to, force=force)
    tell_diagnostics(result.diagnostics, show_all)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in result.cells.items())
    tell(f"Cells: {counts or 'none in the new data'}.")
    tell_conversion(written, out, show_all)
    if as_json:
        show_json({"cells": result.cells, "diagnostics": result.diagnostics + written.diagnostics})
