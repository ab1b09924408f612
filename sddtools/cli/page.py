from pathlib import Path
from typing import Annotated

from typer import Option

import sddtools

from .console import open_dataset, tell, tell_diagnostics, working
from .identify import Allowance, Prior, read_prior
from .options import Data, DatasetChoice, Encoding, Force, KeepGoing


def page(
    data: Data,
    out: Annotated[Path, Option("--output", "-o", help="The .html file to write.")],
    title: Annotated[str | None, Option(help="Instead of the data set's title.")] = None,
    language: Annotated[
        str | None, Option(help="Of the page's own words, such as fr. The default is the data's.")
    ] = None,
    no_key: Annotated[bool, Option("--no-key", help="Leave out the printed keys.")] = False,
    layout: Annotated[str, Option(help="Of the key: bracketed or indented.")] = "bracketed",
    choices: Annotated[
        Path | None, Option(metavar="FILE", help="Build the key from choices saved by `key`.")
    ] = None,
    prior: Prior = None,
    n: Annotated[int | None, Option("--n", help="The sample size behind bare ranges.")] = None,
    credibility: Annotated[float | None, Option(help="The share that ranges cover.")] = None,
    tempering: Annotated[float | None, Option(help="As for identify.")] = None,
    misreading: Annotated[float | None, Option(help="As for identify.")] = None,
    allowance: Allowance = None,
    force: Force = False,
    keep_going: KeepGoing = False,
    dataset: DatasetChoice = None,
    encoding: Encoding = None,
) -> None:
    """Write an identification page that works offline, in one file."""
    from ..files.folders import folder_of
    from ..files.reading import OPENED
    from ..io.saving import check_free, save_file
    from ..model.text import plain

    if out.suffix.lower() not in (".html", ".htm"):
        raise sddtools.UsageError(f"The name of the page {out} must end in .html.")
    if choices and no_key:
        raise sddtools.UsageError("Give --choices or --no-key; not both.")
    check_free(out, force)
    source = open_dataset(data, dataset, encoding, keep_going)
    # So far only the data have been read: an overlay, and all that it extends.
    folders = [folder_of(path) for path in (data, *sorted(OPENED))]
    job = sddtools.prepare_key(source, choices=choices, certain=True) if choices else None
    for note in job.stale if job else ():
        tell(note)
    with working("Making the page"):
        made = sddtools.build_page(
            source,
            folder=list(dict.fromkeys(folders)),
            language=language,
            title=title or (None if plain(source.label) else f"Key to {data.resolve().stem}"),
            key=job.build()[0] if job else not no_key,
            layout=layout,
            prior=read_prior(prior),
            n=n,
            credibility=credibility,
            tempering=tempering,
            misreading=misreading,
            allowance=allowance,
        )
    content = made.html.encode()
    save_file(out, content, force=force)
    tell_diagnostics(made.diagnostics)
    tell(f"Wrote {out} ({len(content) / 1000:,.0f} kB).")
