from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import sddtools

from .console import counted, show_json, tell, tell_diagnostics, working
from .lists import numbers_in
from .options import (
    Data,
    DatasetChoice,
    Encoding,
    Force,
    Json,
    KeepGoing,
    NativeMoments,
    ShowAll,
    To,
)

if TYPE_CHECKING:
    from ..converting import Conversion


def convert(
    data: Data,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A file, or a folder for DELTA.")],
    to: To = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Write nothing if other programs would miss anything.")
    ] = False,
    force: Force = False,
    keep_going: KeepGoing = False,
    native_moments: NativeMoments = False,
    creator: Annotated[
        str | None, typer.Option(metavar="NAMES", help="For Clavis: who made the key, as A; B.")
    ] = None,
    licence: Annotated[
        str | None,
        typer.Option("--licence", "--license", metavar="URL", help="For Clavis: the licence."),
    ] = None,
    include_taxa: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="Only these: 1,4-9, ids or names.")
    ] = None,
    include_characters: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="Only these: 1,4-9, ids or labels.")
    ] = None,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Convert to SDD (.xml), YAML (.yaml), DELTA (--to delta) or another format."""
    taxa = partial(numbers_in, include_taxa, kind="taxon")
    characters = partial(numbers_in, include_characters, kind="character")
    with working(f"Converting {data.name}"):
        result = sddtools.convert(
            data,
            out,
            to,
            dataset=dataset,
            encoding=encoding,
            force=force,
            keep_going=keep_going,
            strict=strict,
            include_taxa=taxa if include_taxa else None,
            include_characters=characters if include_characters else None,
            native_moments=native_moments,
            creator=creator,
            licence=licence,
        )
    tell_conversion(result, out, show_all)
    if as_json:
        fields = ("format", "written", "unseen", "dropped", "diagnostics")
        show_json({field: getattr(result, field) for field in fields})
    if not result.written or any(d.severity == "error" for d in result.diagnostics):
        raise typer.Exit(1)


def tell_conversion(result: Conversion, out: Path, show_all: bool = False) -> None:
    tell_diagnostics(result.diagnostics, show_all)
    for title, counts in (
        ("Kept for sddtools, but other programs will not see:", result.unseen),
        ("Left out, because this format cannot hold them:", result.dropped),
    ):
        if counts:
            tell(title)
            for kind, count in counts.most_common():
                tell(f"{count:>9,}  {kind}")
    if result.written:
        taxa = counted(sum(len(d.taxa) for d in result.datasets), "taxon", "taxa")
        characters = counted(sum(len(d.characters) for d in result.datasets), "character")
        tell(f"Wrote {out}: {taxa}, {characters}.")
    else:
        tell("Nothing was written, because of --strict.")
