from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sddtools

from .console import SHOWN_OF_A_KIND, counted, show, show_json, tell, tell_diagnostics, working
from .convert import tell_conversion
from .options import Encoding, Force, Json, Out, ShowAll, To


def extract(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="SOURCE...", help="Text, Markdown, Word, HTML, PDF, XML, a zip or a table."
        ),
    ],
    out: Out = None,
    glossary: Annotated[
        Path | None, Option(metavar="FILE", help="More terms and parts, in YAML.")
    ] = None,
    to: To = None,
    force: Force = False,
    encoding: Encoding = None,
    show_all: ShowAll = False,
    as_json: Json = False,
) -> None:
    """Read published descriptions and keys as a data set.

    Written again over its workbook, with --force, it keeps your corrections.
    """
    with working("Reading the descriptions"):
        result = sddtools.extract(sources, glossary=glossary, encoding=encoding)
        written = result.save(out, to, force=force) if out else None
    tell_diagnostics(result.diagnostics, show_all)
    if as_json:
        show_json(result.to_json())
    say, dataset, unread = tell if as_json else show, result.dataset, result.unread
    numeric = sum(character.numeric for character in dataset.characters)
    say(
        f"{counted(len(dataset.taxa), 'taxon', 'taxa')}, {counted(numeric, 'measured character')}, "
        f"{counted(len(dataset.characters) - numeric, 'character')} of states, "
        f"and {counted(len(dataset.keys), 'key')}."
    )
    if figures := result.figures:
        read, states = figures - len(unread), counted(len(result.states), "statement")
        say(f"Read {read:,} of {figures:,} figures ({read / figures:.0%}), and {states} of states.")
    for entry in unread if show_all else unread[:SHOWN_OF_A_KIND]:
        say(f'Not read: {entry["taxon"]}: "{entry["text"]}" ({entry["place"]}). {entry["reason"]}')
    if len(unread) > SHOWN_OF_A_KIND and not show_all:
        say(f"  ... and {len(unread) - SHOWN_OF_A_KIND:,} more, which --all lists.")
    say("Some values may be given to the wrong part. In a workbook, each cell shows its phrase.")
    if out and written:
        tell_conversion(written, out, show_all)
