"""A YAML file to data sets."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from ...files.reading import read_text
from ...files.yamltext import Map, Node, parse
from ...model import (
    DataError,
    Dataset,
    Entity,
    Finder,
    Locator,
    Place,
    Specimen,
    UsageError,
    Wording,
    replace,
    unlocated,
)
from ..base import Reading, ReadOptions
from . import codes
from .decode import Decoder, Unreadable, entries, line_of, mapping, split, string
from .measurements import file_marks
from .names import Columns
from .read_cells import CellReader
from .read_characters import CharacterReader
from .read_taxa import TaxonReader
from .syntax import ABOUT, OVERLAY_KEYS, VERSION


def read(path: Path, options: ReadOptions) -> Reading:
    text = read_text(path, options.encoding)
    tree, diagnostics = parse(text, str(path))
    top = _without_version(tree, path)
    if "remainder" in top and top.get("extends") in (".", "./"):
        return _open_base(top, path, options)  # DELTA's extras.yaml, which its reader applies
    decoder = Decoder(str(path), diagnostics)
    lines = cache(lambda: text.split("\n"))
    file = _File(decoder, path, options, lambda line: "".join(lines()[line - 1 : line]))
    if "datasets" in top:
        for key, value, line in entries(split(top, ["datasets"])[1]):
            decoder.unknown_key(key, value, line, ["sddtools", "datasets"])
        read_all = partial(decoder.each, file.dataset)
        found = decoder.attempt(read_all, top["datasets"], line_of(top, "datasets")) or ()
    else:
        found = (file.dataset(top),)
    diagnostics.sort(key=lambda d: (d.line or 0) if d.file == str(path) else 0)
    return Reading(tuple(d for d, _ in found), diagnostics, tuple(where for _, where in found))


def _without_version(tree: Node, path: Path) -> Map:
    if not isinstance(tree, Map) or "sddtools" not in tree:
        message = f'The file has no "sddtools: {VERSION}" line to give its format version.'
        raise DataError([codes.VERSION_UNKNOWN(message, Place(str(path), 1))])
    if tree["sddtools"] not in (str(VERSION), f"{VERSION}.0"):
        message = f'The format version is "{tree["sddtools"]}"; this release reads {VERSION}.'
        place = Place(str(path), line_of(tree, "sddtools"))
        raise DataError([codes.VERSION_UNKNOWN(message, place)])
    return split(tree, ["sddtools"])[1]


def _open_base(node: Map, path: Path, options: ReadOptions) -> Reading:
    try:
        if not node["extends"]:
            raise Unreadable("Give the path of the data.")
        return options.open_base(path.parent / string(node["extends"]).replace("\\", "/"))
    except (Unreadable, UsageError, OSError) as error:
        message = f'"extends: {node["extends"]}" cannot be opened. {error}'
        place = Place(str(path), line_of(node, "extends"))
        raise DataError([codes.BASE_MISSING(message, place)]) from None


class _File:
    def __init__(
        self, decoder: Decoder, path: Path, options: ReadOptions, source: Callable[[int], str]
    ) -> None:
        self._decoder = decoder
        self._path = path
        self._options = options
        self._source = source

    def _base(self, node: Map) -> tuple[Dataset, Locator]:
        reading = _open_base(node, self._path, self._options)
        try:
            if "dataset" in node:
                index = Finder(reading.datasets, "data set")(string(node["dataset"]))
            elif len(reading.datasets) == 1:
                index = 0
            else:
                count = len(reading.datasets)
                raise UsageError(f'The file holds {count} data sets. Pick one with "dataset:".')
        except (Unreadable, UsageError) as error:
            line = line_of(node, "dataset" if "dataset" in node else "extends")
            raise DataError(
                [codes.UNKNOWN_NAME(str(error), Place(str(self._path), line))]
            ) from None
        self._decoder.diagnostics += reading.diagnostics
        return reading.datasets[index], reading.locators[index]

    def dataset(self, node: Node) -> tuple[Dataset, Locator]:
        decoder, body = self._decoder, mapping(node)
        overlay = "extends" in body
        base, locate_in_base = self._base(body) if overlay else (Dataset(), unlocated)
        also = ("characters", "taxa", *(OVERLAY_KEYS if overlay else OVERLAY_KEYS[:1]))
        found = decoder.fields(Dataset, body, also=also)
        if overlay:
            found = {name: _merged(getattr(base, name), value) for name, value in found.items()}
        dataset = replace(base, **found)

        def changed_and_new(key: str) -> tuple[Map, Map]:
            listed = decoder.section(body, key)
            return (
                (listed, decoder.section(body, f"new_{key}")) if overlay else (mapping(""), listed)
            )

        characters = CharacterReader(decoder, base.characters, overlay)
        characters.read(*changed_and_new("characters"))

        @cache
        def marks() -> set[str]:
            sections = [body.get("taxa"), body.get("new_taxa")]
            return file_marks(sections, lambda key: columns[characters.roster.id(key)])

        columns = Columns(characters.characters, list(dataset.modifiers().values()), marks)
        cells = CellReader(decoder, characters.roster, columns, self._source)
        decoder.readers[Specimen] = {"cells": cells.row}
        taxa = TaxonReader(decoder, cells, base.taxa, overlay)
        taxa.read(*changed_and_new("taxa"))
        dataset = replace(dataset, characters=tuple(characters.characters), taxa=tuple(taxa.taxa))
        return dataset, _Lines(decoder.file, characters, taxa, base, locate_in_base)


def _merged(old: Any, new: Any) -> Any:
    """An overlay's lists add to those of the base; an entry with a known id takes its place."""
    if not (isinstance(old, tuple) and isinstance(new, tuple) and new):
        return new
    if not isinstance(new[0], Entity):
        return new if isinstance(new[0], Wording) else old + new
    by_id = {entity.id: entity for entity in new if entity.id}
    known = {entity.id for entity in old}.intersection(by_id)
    return (*(by_id.get(e.id, e) for e in old), *(e for e in new if e.id not in known))


class _Lines:
    """A Locator. What an overlay does not mention is where its base has it."""

    def __init__(
        self,
        file: str,
        characters: CharacterReader,
        taxa: TaxonReader,
        base: Dataset,
        locate_in_base: Locator,
    ) -> None:
        self._file = file
        self._roster = characters.roster
        self._character_lines = characters.lines
        self._places = taxa.places
        self._base_size = len(base.taxa), len(base.characters)
        self._locate_in_base = locate_in_base
        self._cell_lines: dict[int, dict[int, int]] = {}

    def _cells_of(self, taxon: int) -> dict[int, int]:
        if taxon not in self._cell_lines:
            found = self._cell_lines[taxon] = {}
            for key, line in zip(*self._places[taxon][1:], strict=True):
                if key != ABOUT:
                    with suppress(Unreadable):
                        found.setdefault(self._roster.position(key), line)
        return self._cell_lines[taxon]

    def __call__(self, taxon: int | None, character: int | None) -> Place:
        taxa, characters = self._base_size
        if taxon is None:
            if character is None or character in self._character_lines:
                return Place(
                    self._file, None if character is None else self._character_lines[character]
                )
        elif taxon in self._places:
            line = None if character is None else self._cells_of(taxon).get(character)
            if line or character is None or taxon >= taxa:
                return Place(self._file, line or self._places[taxon][0])
        in_base = character is not None and character < characters
        return self._locate_in_base(taxon, character if in_base else None)
