from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

import sddtools

from .console import open_dataset, show_json, working
from .describe import Listed, Out, checked_format, put
from .lists import numbers_in
from .options import Data, DatasetChoice, Encoding, Force, Json, To

_TABLES = {name: (f".{name}",) for name in ("csv", "tsv", "xlsx")}


def diagnose(
    data: Data,
    taxa: Annotated[list[str], Argument(metavar="TAXON...", help="Several give a table.")],
    by: Annotated[
        int, Option(metavar="N", min=1, help="Differ from each taxon in at least N characters.")
    ] = 1,
    differences: Annotated[
        bool, Option("--differences", help="A table; one taxon is set beside the most similar.")
    ] = False,
    out: Out = None,
    to: To = None,
    include_taxa: Listed = None,
    include_characters: Listed = None,
    force: Force = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Find the few characters that tell a taxon from the rest, or tabulate differences."""
    from ..render.descriptions.comparing import Comparer, Diagnosis, Differences
    from ..render.documents import DOCUMENT_FORMATS, write_document

    format = checked_format(data, out, to, force, DOCUMENT_FORMATS | _TABLES)
    if as_json and to and not out:
        raise sddtools.UsageError(f"--json and --to {to} cannot both go to standard output.")
    source = open_dataset(data, dataset, encoding)
    named = numbers_in(taxa, source.taxa, "taxon") or []
    among = numbers_in(include_taxa, source.taxa, "taxon")
    comparer = Comparer(source, numbers_in(include_characters, source.characters, "character"))
    result: Diagnosis | Differences
    with working("Comparing"):
        if differences or len(named) > 1:
            if by > 1:
                raise sddtools.UsageError(
                    "--by is for the diagnosis of one taxon, not for a table."
                )
            result, document = comparer.differences([*named, *(among or ())])
        else:
            result, document = comparer.diagnosis(named[0], by, among)
    if format in _TABLES:
        from ..formats.grid import write_grid

        if not isinstance(result, Differences):
            raise sddtools.UsageError("A diagnosis is no table. Add --differences or more taxa.")
        put([write_grid(result.rows(), f".{format}")], out, force)
    elif out or not as_json:
        put([write_document(document, format)], out, force)
    if as_json:
        show_json(result)
