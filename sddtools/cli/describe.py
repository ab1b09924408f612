from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from .console import open_dataset, tell_diagnostics
from .lists import numbers_in
from .options import (
    Data,
    DatasetChoice,
    Encoding,
    Force,
    IncludeCharacters,
    IncludeTaxa,
    KeepGoing,
    Out,
    Statistics,
    To,
)
from .output import checked_format, put


def describe(
    data: Data,
    taxa: Annotated[
        list[str] | None, Argument(metavar="[TAXON]...", help="All of them if none is named.")
    ] = None,
    out: Out = None,
    to: To = None,
    include_taxa: IncludeTaxa = None,
    include_characters: IncludeCharacters = None,
    implicit: Annotated[bool, Option("--implicit", help="Spell out implicit values.")] = False,
    statistics: Statistics = False,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
) -> None:
    """Write descriptions as text, Markdown, HTML, Word or LaTeX."""
    from ..formats.registry import run_for
    from ..render.descriptions import description_parts, subjects
    from ..render.documents import DOCUMENT_FORMATS

    format = checked_format(out, to, force, DOCUMENT_FORMATS)
    source = open_dataset(data, dataset, encoding, keep_going)
    tell_diagnostics(run_for(source, "descriptions").unobeyed())
    chosen = numbers_in([*(taxa or ()), *(include_taxa or ())], subjects(source), "taxon")
    characters = numbers_in(include_characters, source.characters, "character")
    parts = description_parts(
        source, chosen, characters, format=format, implicit=implicit, statistics=statistics
    )
    put(parts, format, out, force)
