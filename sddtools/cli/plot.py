from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sddtools

from .console import counted, open_dataset, tell, working
from .options import Data, DatasetChoice, Encoding, Force


def plot(
    data: Data,
    characters: Annotated[
        list[str], Argument(metavar="CHARACTER...", help="A number, id or label.")
    ],
    out: Annotated[Path, Option("--output", "-o", help="A .png, .svg or .pdf file.")],
    kind: Annotated[str, Option(help="density, or qq for stored specimens.")] = "density",
    taxa: Annotated[
        list[str] | None, Option(help='Only these: repeat it, or put ";" between them.')
    ] = None,
    force: Force = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
) -> None:
    """Draw the taxa's distributions for a numeric character."""
    source = open_dataset(data, dataset, encoding)
    chosen = [name for names in taxa or () for name in names.split(";") if name.strip()]
    with working("Drawing"):
        result = sddtools.plot(source, characters, out, kind, taxa=chosen, force=force)
    for note in result.notes:
        tell(note)
    tell(f"Wrote {out}: {counted(len(result.taxa), 'taxon', 'taxa')}.")
