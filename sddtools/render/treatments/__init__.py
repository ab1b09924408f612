"""A taxonomic treatment as one document. See docs/treatments.md."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...keys.types import Key
from ...model import Dataset, Diagnostic, Entity, Media, Taxon, Text
from ...tables.roles import key_of
from ..descriptions.cells import paragraphs_of, split
from ..descriptions.groups import genera, statistics_table
from ..descriptions.nearest import Neighbours
from ..descriptions.prose import Describer
from ..documents import Block, Document, Heading, Paragraph, Picture
from ..keys.built import accuracy_words, outline_of
from ..keys.layouts import document_of
from ..names import Mentions, italicised
from ..phrases import (
    Phrase,
    capitalised,
    ended,
    ends_in_address,
    joined,
    phrase,
    read,
    styled,
    words_of,
)
from ..pictures import PictureFiles, caption_of, is_remote
from .differences import difference_tables
from .specimens import holds_coordinates, specimens_examined, without_coordinates

_SYNONYMS = re.compile(r"synonym|basionym")
_TYPE = re.compile(r"(?:holo|iso|lecto|neo|syn|para)?types?\b|protologue")
_NOT_FOR_PRINT = re.compile(r"\b(?:unread|not read|private|internal|id)\b")
_LONGEST_SIDE = 1600
"""Of a picture, in pixels."""


class Treatment:
    """`taxa` are positions. Pictures are looked for in `folder`."""

    def __init__(
        self,
        dataset: Dataset,
        taxa: Sequence[int],
        *,
        folder: Path | None = None,
        coordinates: bool = False,
        statistics: bool = False,
    ) -> None:
        self._describer = Describer(dataset, statistics=statistics)
        self._dataset, self._say = self._describer.dataset, self._describer.cells.words.say
        self._taxa, self._coordinates, self._figure = taxa, coordinates, 0
        self._neighbours = Neighbours(self._describer.matrix, taxa)
        self._mentions = Mentions([self._dataset.taxa[taxon] for taxon in taxa])
        self._files = PictureFiles([folder] if folder else [])

    def diagnostics(self) -> list[Diagnostic]:
        """Of the pictures that `document` left out."""
        return list(self._files.diagnostics())

    def document(self, key: Key | None, layout: str) -> Document:
        describer, say = self._describer, self._say
        blocks: list[Block] = list(map(Paragraph, self._free_text(self._dataset.detail)))
        genus_of = {t: genus for genus in genera(describer, self._taxa) for t in genus.species}
        first = genus_of.get(self._taxa[0])
        whole = first if first and len(first.species) == len(self._taxa) else None
        if whole:
            blocks.append(Heading(whole.name))
            blocks += self._section(
                "Description", describer.paragraphs(whole.species[0], only=whole.shared)
            )
        if key and key.couplets:
            blocks += [Heading(phrase(say("Identification key"))), *self._key(key, layout)]
        if key and (tables := list(difference_tables(describer, self._taxa, key))):
            blocks += [Heading(phrase(say("Differences"))), *tables]
        for taxon in self._taxa:
            genus = genus_of.get(taxon)
            if genus and not whole and taxon == genus.species[0]:
                blocks.append(Heading(genus.name))
                blocks += self._section(
                    "Description", describer.paragraphs(taxon, only=genus.shared)
                )
            blocks += self._entry(taxon, genus.shared if genus else set())
        title = read(self._dataset.label) or phrase(say("Taxonomic treatment"))
        return Document(self._mentions.italicised(title), blocks, self._dataset.language)

    def _key(self, key: Key, layout: str) -> Sequence[Block]:
        """Its advice on what to score is for the author, and not for the reader."""
        outline = outline_of(key)
        notes = [phrase(accuracy_words(key, self._describer.cells.words))] if key.right else []
        if outline.unkeyed:
            names = joined([name for name, _ in outline.unkeyed], ", ")
            notes.append(ended(phrase(self._say("Not in the key:"), " ", names)))
        return document_of(replace(outline, notes=tuple(map(Paragraph, notes))), layout).blocks

    def _entry(self, taxon: int, shared: set[int]) -> Iterator[Block]:
        describer, row = self._describer, self._dataset.taxa[taxon]
        yield Heading(describer.title(taxon))
        facts = self._facts(row)
        for heading in [heading for heading in facts if _SYNONYMS.search(key_of(heading))]:
            names = [
                italicised(name) for name in re.split(r"\s*[;|\n]\s*", facts.pop(heading)) if name
            ]
            yield from self._section(heading, [joined(names, "; ")])
        for heading in [heading for heading in facts if _TYPE.match(key_of(heading))]:
            yield from self._section(heading, [phrase(facts.pop(heading))])
        yield from self._section("Diagnosis", [self._neighbours.comparison(taxon)])
        yield from self._section("Description", describer.paragraphs(taxon, without=shared))
        yield from statistics_table(describer, taxon)
        for heading, text in facts.items():
            yield from self._section(
                heading, [self._mentions.italicised(capitalised(phrase(text)))]
            )
        yield from self._section("Notes", self._free_text(row.detail))
        yield from self._pictures(row, describer.names[taxon])
        cited = specimens_examined(row, self._say, self._coordinates)
        yield from self._section("Specimens examined", [cited])

    def _free_text(self, text: Text) -> list[Phrase]:
        return list(map(self._mentions.italicised, split(paragraphs_of(text))))

    def _facts(self, row: Taxon) -> dict[str, str]:
        facts = {k: v for k, v in row.facts.items() if not _NOT_FOR_PRINT.search(key_of(k))}
        if self._coordinates:
            return facts
        return {
            k: v if _SYNONYMS.search(key_of(k)) or ends_in_address(v) else without_coordinates(v)
            for k, v in facts.items()
            if not holds_coordinates(k)
        }

    def _section(self, heading: str, paragraphs: Sequence[Phrase]) -> Iterator[Block]:
        """The heading runs in, in bold."""
        title = phrase(self._say(words_of(capitalised(phrase(heading)))), ".")
        for position, said in enumerate(filter(None, paragraphs)):
            yield Paragraph(phrase(() if position else styled(title, "b"), " ", ended(said)))

    def _pictures(self, row: Entity, name: Phrase) -> Iterator[Block]:
        for media in row.media:
            if is_remote(media):
                yield Paragraph(phrase(self._caption(media, name), f" {media.source}"))
                continue
            path = self._files.find(media.source) if media.source else None
            if path and (pixels := self._files.pixels(path, _LONGEST_SIDE)):
                yield Picture(
                    self._files.place_of(path), pixels.content, self._caption(media, name)
                )

    def _caption(self, media: Media, name: Phrase) -> Phrase:
        """Of the next figure."""
        self._figure += 1
        number = styled(phrase(f"{self._say('Figure')} {self._figure}."), "b")
        words = caption_of(media)
        return ended(phrase(number, " ", name, f": {words}" if words else ""))
