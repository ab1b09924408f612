from pathlib import Path
from typing import Annotated

import typer

import sddtools

from .console import diagnostic_lines, show, show_json, tally, tell, working
from .options import Data, DatasetChoice, Encoding, Force, Json, ShowAll


def validate(
    data: Data,
    xsd: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check SDD against this schema, not ours.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE.xlsx", help="A copy, with each problem marked."
        ),
    ] = None,
    force: Force = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Report every error and doubtful value."""
    with working(f"Checking {data.name}"):
        diagnostics = sddtools.validate(
            data, dataset=dataset, encoding=encoding, xsd=xsd, marked_copy=out, force=force
        )
    if as_json:
        show_json({"diagnostics": diagnostics})
    else:
        for line in diagnostic_lines(diagnostics, show_all):
            show(line)
        show(f"{data}: {tally(diagnostics)}.")
    if out:
        tell(f"Wrote {out}.")
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise typer.Exit(1)
