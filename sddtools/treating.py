"""A treatment of a data set: its key, and an account of each taxon."""

import warnings
from pathlib import Path

from .files.folders import folder_of
from .formats.registry import run_for
from .io.loading import Data, StrPath, read
from .io.saving import check_free, save_file
from .keying import prepare_key
from .keys.pooling import pool
from .model import Dataset, Diagnostic, Finder, UsageError
from .model.finding import References
from .render.documents import DOCUMENT_FORMATS, Document, choose_format, write_document
from .render.keys import check_layout
from .render.treatments import Treatment


def treat(
    dataset: Dataset,
    *,
    taxa: References,
    within: str | None,
    layout: str,
    certain: bool,
    choices: StrPath | None,
    coordinates: bool,
    statistics: bool,
    folder: Path | None,
) -> tuple[Document, list[str], list[Diagnostic]]:
    """The document, what was not obeyed in making its key, and the pictures that it lacks."""
    check_layout(layout)
    named, members = Finder(dataset.taxa, "taxon").all(taxa), pool(dataset, within)[1]
    chosen = run_for(dataset, "descriptions").taxa() if named is None else named
    chosen = [taxon for taxon in chosen if members is None or taxon + 1 in members]
    if not chosen:
        raise UsageError("There are no taxa to treat.")
    key, notes = None, []
    if sum(named is not None or not dataset.taxa[taxon].excluded for taxon in chosen) > 1:
        job = prepare_key(dataset, taxa=taxa, within=within, certain=certain, choices=choices)
        key, notes = job.build()[0], job.notes()
    made = Treatment(dataset, chosen, folder=folder, coordinates=coordinates, statistics=statistics)
    return made.document(key, layout), notes, made.diagnostics()


def write_treatment(
    dataset: Data,
    path: StrPath,
    *,
    taxa: References = None,
    within: str | None = None,
    layout: str = "pensoft",
    certain: bool = False,
    choices: StrPath | None = None,
    coordinates: bool = False,
    statistics: bool = False,
    folder: StrPath | None = None,
    force: bool = False,
) -> None:
    """Save the key, diagnoses, descriptions and specimens as one document.

    Parameters:
        dataset: A data set, or its path.
        path: The file to write. Its name gives the format: Word, HTML, LaTeX, Markdown or text.
        taxa, within: Treat only these taxa, or the members of this one.
        layout, certain, choices: Of the key, as for `write_key` and `prepare_key`.
        coordinates: Print those of specimens and types.
        statistics: Give means and sample sizes in the text, and not in a table.
        folder: Where the pictures are. The default is beside the data, if they are a path.
        force: Replace a file that exists.

    >>> sddtools.write_treatment("samples/maples", "out/treatment.html")
    """
    format = choose_format(DOCUMENT_FORMATS, None, Path(path))
    check_free(Path(path), force)
    if folder is None and isinstance(dataset, str | Path):
        folder = folder_of(Path(dataset))
    document, notes, diagnostics = treat(
        read(dataset),
        taxa=taxa,
        within=within,
        layout=layout,
        certain=certain,
        choices=choices,
        coordinates=coordinates,
        statistics=statistics,
        folder=Path(folder) if folder else None,
    )
    for note in (*notes, *(diagnostic.message for diagnostic in diagnostics)):
        warnings.warn(note, stacklevel=2)
    save_file(Path(path), write_document(document, format), force=force)
