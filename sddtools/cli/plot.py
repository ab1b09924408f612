from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sddtools

from .console import counted, open_dataset, tell, working
from .identify import Prior, read_prior
from .lists import numbers_in
from .options import Data, DatasetChoice, Encoding, Force, IncludeTaxa, KeepGoing


def plot(
    data: Data,
    out: Annotated[Path, Option("--output", "-o", help="A .png, .svg or .pdf file.")],
    characters: Annotated[
        list[str] | None, Argument(metavar="[CHARACTER]...", help="A number, id or label.")
    ] = None,
    kind: Annotated[
        str,
        Option(
            help="density, qq, box or evidence; for two characters, scatter, surface or map; "
            "for several or all, pca or discriminant."
        ),
    ] = "density",
    include_taxa: IncludeTaxa = None,
    model: Annotated[
        str | None, Option(help="For evidence: calibrated (the default), or tyrrell.")
    ] = None,
    prior: Prior = None,
    mark: Annotated[
        list[str] | None, Option(metavar="VALUE[,VALUE]", help="Mark a specimen; may be repeated.")
    ] = None,
    specimens: Annotated[
        Path | None, Option(metavar="TABLE", help="Mark each row of a table.")
    ] = None,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
) -> None:
    """Plot measurements, or the evidence that they give."""
    source = open_dataset(data, dataset, encoding, keep_going)
    with working("Drawing"):
        result = sddtools.plot(
            source,
            characters or (),
            out,
            kind,
            taxa=numbers_in(include_taxa, source.taxa, "taxon") or (),
            model=model,
            prior=read_prior(prior),
            marks=mark or (),
            specimens=specimens,
            force=force,
        )
    for note in result.notes:
        tell(note)
    tell(f"Wrote {out}: {counted(len(result.taxa), 'taxon', 'taxa')}.")
