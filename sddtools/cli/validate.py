from pathlib import Path
from typing import Annotated

import typer

import sddtools

from .console import diagnostic_lines, show, show_json, tally, working
from .options import Data, DatasetChoice, Encoding, Json, ShowAll


def validate(
    data: Data,
    xsd: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check SDD against this schema, not ours.")
    ] = None,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Report every error and doubtful value."""
    with working(f"Checking {data.name}"):
        diagnostics = sddtools.validate(data, dataset=dataset, encoding=encoding, xsd=xsd)
    if as_json:
        show_json({"diagnostics": diagnostics})
    else:
        for line in diagnostic_lines(diagnostics, show_all):
            show(line)
        show(f"{data}: {tally(diagnostics)}.")
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise typer.Exit(1)
