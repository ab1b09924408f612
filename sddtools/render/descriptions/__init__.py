"""Descriptions in natural language. See docs/descriptions.md."""

import re
import warnings
from collections.abc import Iterator, Sequence

from ...formats.registry import run_for
from ...io import loading
from ...model import Dataset, Entity, Finder, UsageError
from ...model.finding import References
from ..documents import Block, Document, Heading, Paragraph, write_document
from ..names import name_phrases
from ..phrases import Phrase, phrase, read
from .groups import genera, statistics_table
from .prose import Describer


def describe(
    dataset: loading.Data,
    taxa: References = None,
    *,
    characters: References = None,
    format: str = "text",
    implicit: bool = False,
    statistics: bool = False,
) -> str | bytes:
    """Write descriptions of taxa in natural language.

    Parameters:
        dataset: A data set, or its path.
        taxa, characters: Only these. The default is all.
        format: "text", "markdown", "html" or "latex" for a string; "docx" for Word's bytes.
        implicit: Spell out implicit values too.
        statistics: Give means and sample sizes in the text, and not in a table after it.

    >>> print(sddtools.describe("samples/maples", ["Acer rubrum"], characters=["petiole sap"]))
    Acer rubrum L.
    ...
    """
    dataset = loading.read(dataset)
    for diagnostic in run_for(dataset, "descriptions").unobeyed():
        warnings.warn(diagnostic.message, stacklevel=2)
    parts = description_parts(
        dataset, taxa, characters, format=format, implicit=implicit, statistics=statistics
    )
    content = b"".join(parts)
    return content if format == "docx" else content.decode()


def description_parts(
    dataset: Dataset,
    taxa: References,
    characters: References,
    *,
    format: str,
    implicit: bool,
    statistics: bool = False,
) -> Iterator[bytes]:
    """The file in pieces: a taxon at a time, where the format allows."""
    chosen = Finder(dataset.characters, "character").all(characters)
    describer = Describer(
        dataset, chosen, implicit=implicit, styles=format != "text", statistics=statistics
    )
    entities = subjects(dataset)
    if not entities:
        raise UsageError("The data hold no taxa and no descriptions.")
    wanted = Finder(entities, "taxon").all(taxa)
    entries = _coded(describer, wanted) if dataset.taxa else _stored(describer, wanted)
    title = _title(describer) if wanted is None else ()
    if format in ("text", "markdown"):
        for number, blocks in enumerate(entries):
            document = Document(() if number else title, blocks)
            yield b"\n" * bool(number) + write_document(document, format)
    else:
        blocks = [block for entry in entries for block in entry]
        yield write_document(Document(title, blocks, dataset.language), format)


def subjects(dataset: Dataset) -> Sequence[Entity]:
    """The rows of the matrix, or the prose descriptions if there is none."""
    return dataset.taxa or dataset.descriptions


def _title(describer: Describer) -> Phrase:
    """Without the time of day, so that the same data always give the same file."""
    title = read(describer.run.title())
    return phrase(run.saying(re.sub(r"#(?:TIME|DATE)\b", "", run.text)) for run in title)


def _coded(describer: Describer, wanted: list[int] | None) -> Iterator[list[Block]]:
    taxa = describer.dataset.taxa
    chosen = describer.run.taxa() if wanted is None else wanted
    level = 2 if any(taxa[taxon].heading for taxon in chosen) else 1
    done: set[int | None] = set()
    found = genera(describer, chosen) if wanted is None and describer.is_flora else ()
    genus_of = {taxon: genus for genus in found for taxon in genus.species}
    for taxon in chosen:
        blocks: list[Block] = [Heading(read(taxa[taxon].heading))] if taxa[taxon].heading else []
        genus, after_main = genus_of.get(taxon), describer.main_of(taxon) in done
        shared = genus.shared if genus else ()
        if genus and taxon == genus.species[0]:
            blocks.append(Heading(genus.name, level))
            blocks += map(Paragraph, describer.paragraphs(taxon, only=shared))
        blocks.append(Heading(describer.title(taxon), level))
        blocks += map(Paragraph, describer.paragraphs(taxon, after_main=after_main, without=shared))
        yield [*blocks, *statistics_table(describer, taxon)]
        done.add(taxon)


def _stored(describer: Describer, wanted: list[int] | None) -> Iterator[list[Block]]:
    descriptions = describer.dataset.descriptions
    names = name_phrases(descriptions)
    for index in range(len(descriptions)) if wanted is None else wanted:
        paragraphs = describer.stored.paragraphs(descriptions[index])
        yield [Heading(names[index]), *map(Paragraph, paragraphs)]
