from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from .console import open_dataset, tell, tell_diagnostics, working
from .lists import numbers_in
from .options import (
    Data,
    DatasetChoice,
    Encoding,
    Force,
    IncludeTaxa,
    KeepGoing,
    Out,
    Statistics,
    To,
)
from .output import checked_format, put


def treatment(
    data: Data,
    out: Out = None,
    to: To = None,
    include_taxa: IncludeTaxa = None,
    within: Annotated[str | None, Option(metavar="TAXON", help="Treat only its members.")] = None,
    layout: Annotated[str, Option(help="Of the key: pensoft, bracketed or indented.")] = "pensoft",
    certain: Annotated[
        bool, Option("--certain", help="Only couplets that hold for every specimen.")
    ] = False,
    choices: Annotated[
        Path | None, Option(metavar="FILE", help="Saved choices for the key.")
    ] = None,
    coordinates: Annotated[
        bool, Option("--coordinates", help="Print the coordinates of specimens and types.")
    ] = False,
    statistics: Statistics = False,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
) -> None:
    """Write a key and an account of each taxon as one document."""
    from ..files.folders import folder_of
    from ..render.documents import DOCUMENT_FORMATS, write_document
    from ..treating import treat

    format = checked_format(out, to, force, DOCUMENT_FORMATS)
    source = open_dataset(data, dataset, encoding, keep_going)
    with working("Writing the treatment"):
        document, notes, diagnostics = treat(
            source,
            taxa=numbers_in(include_taxa, source.taxa, "taxon"),
            within=within,
            layout=layout,
            certain=certain,
            choices=choices,
            coordinates=coordinates,
            statistics=statistics,
            folder=folder_of(data),
        )
        content = write_document(document, format)
    for note in notes:
        tell(note)
    tell_diagnostics(diagnostics)
    put([content], format, out, force)
