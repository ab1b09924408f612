from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

import sddtools

from .console import open_dataset, show_json, working
from .lists import numbers_in, tell_passed_over
from .options import (
    Data,
    DatasetChoice,
    Encoding,
    Force,
    IncludeCharacters,
    IncludeTaxa,
    Json,
    KeepGoing,
    Out,
    To,
)
from .output import check_one_output, checked_format, put

_TABLES = {name: (f".{name}",) for name in ("csv", "tsv", "xlsx")}


def diagnose(
    data: Data,
    taxa: Annotated[
        list[str] | None,
        Argument(metavar="[TAXON]...", help="Several give a table; none, every diagnosis."),
    ] = None,
    by: Annotated[
        int, Option(metavar="N", min=1, help="Differ from each taxon in at least N characters.")
    ] = 1,
    differences: Annotated[
        bool, Option("--differences", help="A table; one taxon is set beside the most similar.")
    ] = False,
    out: Out = None,
    to: To = None,
    include_taxa: IncludeTaxa = None,
    include_characters: IncludeCharacters = None,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Find what tells a taxon from the rest.

    One taxon gives a diagnosis; several give a table of differences; none gives all the diagnoses.
    """
    from ..render.descriptions.comparing import Comparer, Diagnosis, Differences
    from ..render.documents import DOCUMENT_FORMATS, Document, write_document

    format = checked_format(out, to, force, DOCUMENT_FORMATS | _TABLES)
    check_one_output(out, to, as_json)
    source = open_dataset(data, dataset, encoding, keep_going)
    named = numbers_in(taxa, source.taxa, "taxon") or []
    among = numbers_in(include_taxa, source.taxa, "taxon")
    everyone = [number for number, row in enumerate(source.taxa, 1) if not row.excluded]
    comparer = Comparer(source, numbers_in(include_characters, source.characters, "character"))
    if not include_characters:
        tell_passed_over(source)
    result: Diagnosis | Differences | list[Diagnosis]
    with working("Comparing"):
        if differences or len(named) > 1:
            if by > 1:
                raise sddtools.UsageError(
                    "--by is for the diagnosis of one taxon, not for a table."
                )
            result, document = comparer.differences([*named, *(among or ())] or everyone)
        elif named:
            result, document = comparer.diagnosis(named[0], by, among)
        else:
            each = [comparer.diagnosis(taxon, by, among) for taxon in among or everyone]
            result = [diagnosis for diagnosis, _ in each]
            blocks = [block for _, own in each for block in own.blocks]
            document = Document((), blocks, source.language)
    if format in _TABLES:
        from ..tables import write_grid

        if not isinstance(result, Differences):
            raise sddtools.UsageError("A diagnosis is no table. Add --differences or more taxa.")
        put([write_grid(result.rows(), f".{format}")], format, out, force)
    elif out or not as_json:
        put([write_document(document, format)], format, out, force)
    if as_json:
        show_json(result)
