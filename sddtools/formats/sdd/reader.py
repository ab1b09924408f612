"""An SDD file to data sets."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeVar

from ...files.reading import check_size
from ...matrix.derived import fold_derived
from ...model import (
    Character,
    Dataset,
    Description,
    Diagnostic,
    Entity,
    Place,
    Sample,
    Specimen,
    State,
    Taxon,
    canonical_rules,
    replace,
)
from ...remainder import apply_private, apply_remainder
from ...remainder.codes import DAMAGED
from ..base import Reading, ReadOptions
from . import codes, extension
from .dialects import Problem, Repairer
from .fragments import fragment
from .generated import fold, names_in_use
from .parsing import CellStore, Element, Row, line_of, parse
from .read_cells import CellReader, Part, hoist_ratings, row_of
from .read_terms import read_character, read_concept, read_hierarchy, read_key, read_name, read_tree
from .rules import rules_in, state_owners
from .source import Source, remove, take
from .vocabulary import CELL_TAGS, CHARACTER_TAGS, NO_LANGUAGE, NO_TITLE, PLAIN_COLLECTIONS

E = TypeVar("E", bound=Entity)


def read(path: Path, options: ReadOptions) -> Reading:
    check_size(path)
    with path.open("rb") as stream:
        reading = read_stream(stream, str(path), options.encoding)
    datasets, diagnostics = apply_private(reading.datasets, path, ids_kept=True)
    return Reading(datasets, reading.diagnostics + diagnostics, reading.locators)


def read_stream(stream: IO[bytes], file: str, encoding: str | None = None) -> Reading:
    root, stores = parse(stream, file, encoding)
    repairer = Repairer()
    repairer.normalise(root)
    sources: list[Source] = []
    sources += [Source(element, repairer, sources) for element in root.findall("Dataset")]
    file_xml = _file_xml(root, sources[0])
    readers = [_DatasetReader(s, stores.get(s.element, CellStore()), file) for s in sources]
    # Any data set may use the terms of any other, so all are read a stage at a time.
    for stage in (_DatasetReader.read_characters, _DatasetReader.read_rules):
        for reader in readers:
            stage(reader, [reader, *(other for other in readers if other is not reader)])
    natives = [reader.read_rest([r for r in readers if r is not reader]) for reader in readers]
    natives[0] = replace(natives[0], file_xml=file_xml)
    datasets = tuple(r.restored(native) for r, native in zip(readers, natives, strict=True))
    diagnostics = [code(message, Place(file, line)) for code, message, line in repairer.problems]
    diagnostics += chain.from_iterable(reader.diagnostics for reader in readers)
    diagnostics.sort(key=lambda diagnostic: diagnostic.line or 0)
    return Reading(datasets, diagnostics, tuple(reader.lines for reader in readers))


def _file_xml(root: Element, source: Source) -> tuple[str, ...]:
    kept: list[str] = []
    for misplaced in root.iterfind("Dataset/TechnicalMetadata"):
        source.report(codes.MISPLACED, "<TechnicalMetadata> is inside <Dataset>.", misplaced)
    for element in root.findall("TechnicalMetadata") + root.findall("Dataset/TechnicalMetadata"):
        kept += source.keep(inner for inner in element if inner.tag != "Generator")
        del element[:]
        element.attrib.pop("created", "")
        if element.attrib:
            kept.append(fragment(element))
        remove(element)
    return (*kept, *source.keep(element for element in root if element.tag != "Dataset"))


class _Lines:
    """The Locator of one data set."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.dataset: int | None = None
        self.characters: list[tuple[str, int | None]] = []
        self.taxa: list[tuple[int | None, list[Row]]] = []
        self.character_of_cell: list[str | None] = []

    def __call__(self, taxon: int | None, character: int | None) -> Place:
        key, line = (None, self.dataset) if character is None else self.characters[character]
        if taxon is None:
            return Place(self.file, line)
        line, rows = self.taxa[taxon]
        for row in rows if key is not None else ():
            for position, number in enumerate(row.cells):
                if self.character_of_cell[number] == key:
                    return Place(self.file, row.line(position))
        return Place(self.file, line)


class _DatasetReader:
    def __init__(self, source: Source, store: CellStore, file: str) -> None:
        self._source, self._store = source, store
        element = self._element = source.element
        self.diagnostics: list[Diagnostic] = []
        self.lines = _Lines(file)
        self.lines.dataset = line_of(element)
        self._remainder = element.find(extension.REMAINDER)
        self._remainder_place = Place(file)
        if self._remainder is not None:
            self._remainder_place = Place(file, line_of(self._remainder))
            element.remove(self._remainder)
        self.concepts = [
            read_concept(source, concept)
            for concept in take(element, "DescriptiveConcepts", "DescriptiveConcept")
        ]
        self.names = [read_name(source, name) for name in take(element, "TaxonNames", "TaxonName")]
        self.trees = [
            read_tree(source, tree) for tree in take(element, "CharacterTrees", "CharacterTree")
        ]
        self.characters: list[Character] = []
        self.character_lines: dict[str, int | None] = {}

    def read_characters(self, nearest_first: Sequence["_DatasetReader"]) -> None:
        concepts = (concept for reader in nearest_first for concept in reader.concepts)
        shared: dict[str, State] = _by_id(state for c in concepts for state in c.states)
        for element in take(self._element, "Characters", *CHARACTER_TAGS):
            line = line_of(element)
            self.characters.append(read_character(self._source, element, shared))
            self.character_lines[self.characters[-1].id] = line

    def read_rules(self, nearest_first: Sequence["_DatasetReader"]) -> None:
        owners: dict[str, Sequence[str]] = {}
        for reader in reversed(nearest_first):
            owners |= state_owners(reader.characters)
        self._rules = rules_in(self.trees, owners)
        self.characters = [replace(c, rules=tuple(self._rules[c.id])) for c in self.characters]

    def read_rest(self, others: Sequence["_DatasetReader"]) -> Dataset:
        source, element = self._source, self._element
        known = _by_id(c for reader in (self, *others) for c in reader.characters)
        self._cells = CellReader(source, known)
        parts, problems, strays = self._distinct_cells()
        ratings = {} if self._remainder is None else extension.ratings_from_xml(self._remainder)
        reliabilities = hoist_ratings(parts, ratings)
        self._used = {part.character for part in parts if part}
        self.lines.character_of_cell = [part.character if part else None for part in parts]
        taxa = []
        for description in take(element, "CodedDescriptions", "CodedDescription"):
            rows = self._store.rows.pop(description, [])
            self.lines.taxa.append((line_of(description), rows))
            taxa.append(self._taxon(description, rows, parts, strays))
            if problems:
                self._report_cells(taxa[-1], rows, problems, known)
        fields = source.head(element, "Dataset") | self._collections()
        if fields["label"] == NO_TITLE:
            fields["label"] = ""
        dataset = Dataset(
            **fields,
            language="" if source.language == NO_LANGUAGE else source.language,
            characters=tuple(
                replace(character, reliability=reliabilities.get(character.id))
                for character in self._all_characters(known, others)
            ),
            taxa=tuple(taxa),
            trees=tuple(self.trees),
            scope=source.take_scope(element),
            spare_media=source.spare_media(),
            **source.rest(element),
        )
        return fold(self._with_terms(dataset, others), self._cells.modifiers)

    def _collections(self) -> dict[str, Any]:
        source, element = self._source, self._element
        prose = take(element, "NaturalLanguageDescriptions", "NaturalLanguageDescription")
        hierarchies = take(element, "TaxonHierarchies", "TaxonHierarchy")
        keys = take(element, "IdentificationKeys", "IdentificationKey")
        fields: dict[str, Any] = {
            "hierarchies": tuple(read_hierarchy(source, hierarchy) for hierarchy in hierarchies),
            "keys": tuple(read_key(source, key) for key in keys),
            "descriptions": tuple(
                Description(**source.head(d, "prose"), scope=source.take_scope(d), **source.rest(d))
                for d in prose
            ),
        }
        for field, (wrapper, tag) in PLAIN_COLLECTIONS.items():
            members = take(element, wrapper, tag)
            fields[field] = tuple(Entity(**source.head(m, tag), **source.rest(m)) for m in members)
        return fields

    def _distinct_cells(self) -> tuple[list[Part | None], dict[int, list[Problem]], dict[int, str]]:
        """By number: each cell, what was wrong with it, and the XML of whatever is no cell."""
        repairer = self._source.repairer
        parts: list[Part | None] = [None] * self._store.count
        problems, strays = {}, {}
        earlier, repairer.problems = repairer.problems, []
        for number, element, bare in self._store.drain():
            if not bare:
                repairer.normalise(element)
            if element.tag in CELL_TAGS:
                parts[number] = self._cells.part(element)
            else:
                strays[number] = f"<SummaryData>{fragment(element)}</SummaryData>"
                message = f"<{element.tag!s}> is not a kind of cell; it was kept, uninterpreted."
                repairer.report(codes.UNKNOWN_CELL, message, element)
            if repairer.problems:
                problems[number], repairer.problems = repairer.problems, []
        repairer.problems = earlier
        return parts, problems, strays

    def _taxon(
        self, element: Element, rows: list[Row], parts: list[Part | None], strays: dict[int, str]
    ) -> Taxon:
        source = self._source
        numbers = [number for row in rows for number in row.cells]
        own = list(filter(None, map(parts.__getitem__, numbers)))
        cells = dict(own)
        head, scope = source.head(element, "description", needs_id=True), source.take_scope(element)
        samples = tuple(map(self._sample, take(element, "SampleData", "SamplingEvent")))
        rest = source.rest(element)
        if strays:
            rest["xml"] += tuple(strays[number] for number in numbers if number in strays)
        return Taxon(
            **head,
            cells=cells if len(cells) == len(own) else row_of(own),
            scope=scope,
            unnamed=not scope.names,
            samples=samples,
            **rest,
        )

    def _sample(self, element: Element) -> Sample:
        specimens = []
        for unit in element.findall("SamplingUnit"):
            parts = []
            for cell in list(unit.iterchildren(*CELL_TAGS)):
                parts.append(self._cells.part(cell))
                unit.remove(cell)
            cells = row_of(filter(None, parts))
            self._used.update(cells)
            specimens.append(Specimen(cells=cells, **self._source.rest(unit)))
            element.remove(unit)
        head = self._source.head(element, "SamplingEvent")
        return Sample(**head, specimens=tuple(specimens), **self._source.rest(element))

    def _report_cells(
        self,
        taxon: Taxon,
        rows: list[Row],
        problems: dict[int, list[Problem]],
        known: dict[str, Character],
    ) -> None:
        for row in rows:
            if problems.keys().isdisjoint(row.cells):
                continue
            for position, number in enumerate(row.cells):
                for code, message, _ in problems.get(number, ()):
                    key = self.lines.character_of_cell[number]
                    name = known[key].name if key in known else key
                    place = Place(self.lines.file, row.line(position))
                    message = f'{taxon.name}, "{name}": {message}' if name else message
                    self.diagnostics.append(code(message, place, taxon=taxon.name, character=name))

    def _all_characters(
        self, known: dict[str, Character], others: Sequence["_DatasetReader"]
    ) -> list[Character]:
        """Its own, then those it uses from other data sets, with their controllers."""
        own = {character.id for character in self.characters}
        pending = [*self._used, *own, *(n.character for tree in self.trees for n in tree.nodes)]
        needed: set[str] = set()
        while pending:
            if (key := pending.pop()) in known and key not in needed:
                needed.add(key)
                rules = (*known[key].rules, *self._rules[key])
                pending += (condition.character for rule in rules for condition in rule.conditions)
        characters = [
            c if key in own else replace(c, borrowed=True, rules=(*c.rules, *self._rules[key]))
            for key, c in known.items()
            if key in needed
        ]
        lines = {k: v for r in reversed((self, *others)) for k, v in r.character_lines.items()}
        self.lines.characters = [(character.id, lines[character.id]) for character in characters]
        placed = {c.id: (position, c) for position, c in enumerate(characters)}
        return [
            replace(c, rules=canonical_rules(c.rules, placed)) if c.rules else c for c in characters
        ]

    def _with_terms(self, dataset: Dataset, others: Sequence["_DatasetReader"]) -> Dataset:
        """Add its concepts and names, and those it uses from other data sets."""
        concepts, names = list(self.concepts), list(self.names)
        if others:
            used = self._cells.modifiers | {n.concept for tree in self.trees for n in tree.nodes}
            used.update(state.id for character in dataset.characters for state in character.states)
            used -= {"", *(part.id for c in concepts for part in (c, *c.modifiers, *c.states))}
            concepts += (
                replace(c, borrowed=True)
                for c in _by_id(c for other in others for c in other.concepts).values()
                if any(part.id in used for part in (c, *c.modifiers, *c.states))
            )
            used = names_in_use(dataset) - {"", *(name.id for name in names)}
            theirs = _by_id(name for other in others for name in other.names)
            names += (replace(name, borrowed=True) for name in theirs.values() if name.id in used)
        return replace(dataset, concepts=tuple(concepts), names=tuple(names))

    def restored(self, native: Dataset) -> Dataset:
        if self._remainder is None:
            return native
        try:
            remainder = extension.from_xml(self._remainder)
        except ValueError as error:
            message = f"The extra information that sddtools stored is damaged: {error}."
            self.diagnostics.append(DAMAGED(message, self._remainder_place))
            return native
        dataset, diagnostics = apply_remainder(
            native, remainder, self._remainder_place, ids_kept=True
        )
        self.diagnostics += diagnostics
        return fold_derived(dataset)


def _by_id(entities: Iterable[E]) -> dict[str, E]:
    """The first with each id."""
    found: dict[str, E] = {}
    for entity in entities:
        found.setdefault(entity.id, entity)
    return found
