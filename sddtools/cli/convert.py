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
    IncludeCharacters,
    IncludeTaxa,
    Json,
    KeepGoing,
    NativeMoments,
    ShowAll,
    To,
)

if TYPE_CHECKING:
    from ..converting import Conversion
    from ..model import Dataset


def convert(
    data: Data,
    destination: Annotated[
        Path | None, typer.Argument(metavar="OUT", help="A file, or a folder for DELTA.")
    ] = None,
    out: Annotated[Path | None, typer.Option("--output", "-o", help="In place of OUT.")] = None,
    to: To = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Write nothing if other programs would miss anything.")
    ] = False,
    public: Annotated[bool, typer.Option("--public", help="Leave out every private fact.")] = False,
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
    include_taxa: IncludeTaxa = None,
    include_characters: IncludeCharacters = None,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Convert among DELTA, SDD, YAML and other formats.

    The name of OUT gives the format, as in .xml or .yaml. For DELTA, add --to delta.
    """
    if (out and destination) or not (out := out or destination):
        raise sddtools.UsageError("Name the output once: sddtools convert DATA OUT.")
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
            public=public,
            include_taxa=taxa if include_taxa else None,
            include_characters=characters if include_characters else None,
            native_moments=native_moments,
            creator=creator,
            licence=licence,
        )
    tell_conversion(result, out, show_all)
    if as_json:
        fields = ("format", "written", "unseen", "dropped", "private", "private_in", "diagnostics")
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
    if result.private:
        _tell_private(result)
    if result.written:
        taxa = counted(result.size[0], "taxon", "taxa")
        characters = counted(result.size[1], "character")
        tell(f"Wrote {out}: {taxa}, {characters}.")
    else:
        tell("Nothing was written, because of --strict.")


def _tell_private(result: Conversion) -> None:
    total = result.private.total()
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in result.private.most_common())
    places = [f"{count:,} in {file}" for file, count in result.private_in.items()]
    if rest := total - sum(result.private_in.values()):
        places.append(f"{rest:,} left out")
    tell(f"{counted(total, 'private fact')} ({kinds}): {'; '.join(places)}.")


def with_its_fellows(
    new: Dataset, old: Dataset, data: Path, out: Path, encoding: str | None
) -> list[Dataset]:
    """What to write: a source that is written in place keeps its other data sets."""
    if not (out.exists() and out.samefile(data)):
        return [new]
    datasets = list(sddtools.read_all(data, encoding=encoding, keep_going=True))
    if old in datasets:
        datasets[datasets.index(old)] = new
        return datasets
    return [new]
