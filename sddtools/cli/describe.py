from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sddtools

from .console import open_dataset, tell
from .lists import numbers_in
from .options import Data, DatasetChoice, Encoding, Force, To

Listed = Annotated[
    list[str] | None, Option(metavar="LIST", help="Numbers, ranges, ids or labels, as in 1,4-9.")
]
Out = Annotated[Path | None, Option("--output", "-o", help="Its name gives the format.")]


def describe(
    data: Data,
    taxa: Annotated[
        list[str] | None, Argument(metavar="[TAXON]...", help="All of them if none is named.")
    ] = None,
    out: Out = None,
    to: To = None,
    include_taxa: Listed = None,
    include_characters: Listed = None,
    implicit: Annotated[bool, Option("--implicit", help="Spell out implicit values.")] = False,
    force: Force = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
) -> None:
    """Write descriptions as text, Markdown, HTML, Word or LaTeX."""
    from ..render.descriptions import description_parts, subjects
    from ..render.documents import DOCUMENT_FORMATS

    format = checked_format(data, out, to, force, DOCUMENT_FORMATS)
    source = open_dataset(data, dataset, encoding)
    chosen = numbers_in([*(taxa or ()), *(include_taxa or ())], subjects(source), "taxon")
    characters = numbers_in(include_characters, source.characters, "character")
    put(description_parts(source, chosen, characters, format=format, implicit=implicit), out, force)


def checked_format(
    data: Path, out: Path | None, to: str | None, force: bool, known: Mapping[str, Iterable[str]]
) -> str:
    """The format to write, once it is clear that the output can be written."""
    from ..saving import check_free

    by_suffix = {suffix: name for name, suffixes in known.items() for suffix in suffixes}
    if to:
        format = "docx" if to.lower() == "word" else by_suffix.get(f".{to.lower()}", to.lower())
        if format not in known:
            raise sddtools.UsageError(f'--to is one of {", ".join(known)}, not "{to}".')
    elif not (format := by_suffix.get(out.suffix.lower(), "") if out else "text"):
        choices = ", ".join(by_suffix)
        raise sddtools.UsageError(f"The name {out} gives no format. End it in one of {choices}.")
    if out:
        if out.resolve() == data.resolve():
            raise sddtools.UsageError(f"{out} is the data, and would be overwritten.")
        check_free(out, force)
    elif format in ("docx", "xlsx"):
        raise sddtools.UsageError(f"This format needs a file: add -o NAME.{format}.")
    return format


def put(parts: Iterable[bytes], out: Path | None, force: bool) -> None:
    from ..saving import save_file

    if out:
        save_file(out, b"".join(parts), force=force)
        tell(f"Wrote {out}.")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(parts)
