"""Data sets to an SDD file.

The native part is written and read back; whatever did not survive goes in the remainder.
Private facts are taken out first, and go in a file of their own.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO
from typing import TypeVar

from lxml import etree

from ... import __version__
from ...matrix import OncePerCell
from ...matrix.derived import spell_out
from ...model import (
    Cell,
    Character,
    CharacterTree,
    Concept,
    DataError,
    Dataset,
    Entity,
    Media,
    Record,
    Taxon,
    TaxonName,
    Text,
    UsageError,
    replace,
)
from ...model.text import main, notes_of
from ...privacy import without_private
from ...remainder import count_losses, find_remainder, write_private
from ..base import Output, WriteOptions
from . import codes, extension
from .generated import FREQUENCY, frequency_concept, name_id
from .ids import FileIds, Ids
from .parsing import Element
from .prune import prune
from .reader import read_stream
from .target import Target, add, media_key, name_of, parse_xml, set_attributes, versions
from .vocabulary import LABEL_LENGTH, LANG, NO_LANGUAGE, NO_TITLE, PLAIN_COLLECTIONS, SDD
from .write_cells import CellWriter, Written, rating_for
from .write_terms import (
    generated_tree,
    has_rules,
    outstanding_rules,
    tags_for,
    with_agreeing_rules,
    write_character,
    write_concept,
    write_hierarchy,
    write_key,
    write_name,
    write_tree,
)

E = TypeVar("E", bound=Entity)
_LANGUAGE = re.compile(r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*")
_ROW_PLACE = re.compile(rb"<\?SummaryData (\d+)\?>")
_REMAINDER_PLACE = re.compile(rb"\n *<\?Remainder ?\?>")
_CELL_BREAK = "\n" + " " * 10
_BORROWABLE = {"characters": "Character", "concepts": "DescriptiveConcept", "names": "TaxonName"}


def write(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    if not datasets:
        raise UsageError("There is no data set to write.")
    public, private = list(datasets), Counter[str]()
    for index, dataset in enumerate(datasets if options.may_be_private else ()):
        public[index], kept_out = without_private(dataset)
        private += kept_out
    spelt = [spell_out(dataset) for dataset in public]
    # Borrowed characters come back last and only if used; if that is not so, each gets a copy.
    for share in (True, False):
        native, unseen = _document(spelt, options, share)
        readback = read_stream(BytesIO(native), "").datasets
        if all(map(_is_aligned, spelt, readback)):
            break
    else:
        raise DataError([codes.UNWRITABLE("The SDD would not hold every character and taxon.")])
    pieces = _REMAINDER_PLACE.split(native)
    for position, (full, kept) in enumerate(zip(spelt, readback, strict=True)):
        if remainder := find_remainder(full, kept):
            unseen += count_losses(remainder)
            ratings = {c.id: rating_for(c.reliability) for c in kept.characters if c.reliability}
            element = extension.to_xml(remainder, ratings)
            etree.indent(element, level=2)
            pieces[position] += b"\n    " + etree.tostring(element, encoding="utf-8")
    beside = write_private(datasets, public)
    return Output(b"".join(pieces), unseen, private=private, private_file=beside)


def _is_aligned(full: Dataset, kept: Dataset) -> bool:
    return (
        len(full.taxa) == len(kept.taxa)
        and len(full.characters) == len(kept.characters)
        and all(
            not back.borrowed or (own.borrowed and own.label == back.label)
            for own, back in zip(full.characters, kept.characters, strict=True)
        )
    )


def _document(
    datasets: Sequence[Dataset], options: WriteOptions, share: bool
) -> tuple[bytes, Counter[str]]:
    """With what it blurs, by kind."""
    file = _File(datasets, options, share)
    root = etree.Element(f"{{{SDD}}}Datasets", nsmap={None: SDD})
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    metadata = add(root, "TechnicalMetadata", created=now)
    add(metadata, "Generator", name="sddtools", version=__version__)
    for writer in file.writers:
        writer.write(root)
    inside = []
    for text in datasets[0].file_xml:
        for kept in parse_xml(text):
            if name_of(kept) == "TechnicalMetadata":
                set_attributes(metadata, dict(kept.attrib))
            elif name_of(kept) == "NextVersion":
                root.append(kept)
            else:
                inside.append(text)
    file.writers[0].target.finish(metadata, {}, inside)
    prune(root)
    outline = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return _ROW_PLACE.sub(lambda place: file.rows[int(place[1])], outline), file.blurred


def _identified(dataset: Dataset) -> Iterator[tuple[str, str]]:
    """The kind and id of the objects that no other data set can borrow."""
    yield "Dataset", dataset.id
    for field, (_, tag) in PLAIN_COLLECTIONS.items():
        yield from ((tag, entity.id) for entity in getattr(dataset, field))
    yield from (("NaturalLanguageDescription", prose.id) for prose in dataset.descriptions)
    for taxon in dataset.taxa:
        yield "CodedDescription", taxon.id
        yield from (("SamplingEvent", sample.id) for sample in taxon.samples)
    for tree in dataset.trees:
        yield "CharacterTree", tree.id
        yield from (("Node", node.id) for node in tree.nodes if not node.character)
    for hierarchy in dataset.hierarchies:
        yield "TaxonHierarchy", hierarchy.id
        yield from (("taxon node", node.id) for node in hierarchy.nodes)
    for key in dataset.keys:
        yield "IdentificationKey", key.id
        yield from (("Lead", lead.id) for lead in key.leads)


def _definition(entity: Entity) -> Entity:
    """The same for an entity and for an unedited copy that another data set borrowed."""
    if isinstance(entity, Character):
        entity = replace(entity, rules=(), reliability=None, heading="", subheading="")
    return replace(entity, borrowed=False)


def _media_in(value: object) -> Iterator[Media]:
    if isinstance(value, Media):
        if value.borrowed:
            return
        yield value
    if isinstance(value, Record):
        value = value.__dict__
    if isinstance(value, tuple | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            if inner and not isinstance(inner, str):
                yield from _media_in(inner)


class _File:
    """What the data sets of one file have in common."""

    def __init__(self, datasets: Sequence[Dataset], options: WriteOptions, share: bool) -> None:
        self.options = options
        self.ids = FileIds()
        self.rows: list[bytes] = []
        self.blurred: Counter[str] = Counter()
        self.media: dict[Media, str] = {}
        self.homes: dict[tuple[str, Entity], tuple[_DatasetWriter, Entity]] = {}
        self.writers = [_DatasetWriter(dataset, self) for dataset in datasets]
        if share and len(datasets) > 1:
            for writer in reversed(self.writers):
                for field in _BORROWABLE:
                    for entity in getattr(writer.dataset, field):
                        if not entity.borrowed:
                            self.homes[field, _definition(entity)] = writer, entity
        for writer in self.writers:
            writer.claim_ids()
        for writer in self.writers:
            writer.adopt_ids()
            for media in writer.own_media() if len(datasets) > 1 else ():
                self.media.setdefault(media_key(media), writer.target.media_id(media))


class _DatasetWriter:
    def __init__(self, dataset: Dataset, file: _File) -> None:
        self.dataset, self._file = dataset, file
        self._ids = Ids(file.ids)
        self.target = Target(self._ids, file.media)
        self._cells = CellWriter(self.target, file.options.native_moments)
        self._shared = {s.id: s for concept in dataset.concepts for s in concept.states}
        self._columns: dict[str, tuple[int, Character, str]] = {}
        self._placed = OncePerCell(self._placed_cell)
        for position, character in enumerate(dataset.characters):
            tag = tags_for(character)[1]
            self._columns.setdefault(character.id, (position, character, tag))
        terms = (*dataset.characters, *dataset.concepts, *dataset.names)
        file.ids.wanted.update(key for _, key in _identified(dataset))
        file.ids.wanted.update(key for term in terms for _, key in self._parts("", term))

    def _parts(self, kind: str, term: Entity) -> Iterator[tuple[str, str]]:
        """The kind and id of a character, concept or name, and of what it defines."""
        yield kind, term.id
        if not isinstance(term, Character):
            yield from (("Modifier", part.id) for part in getattr(term, "modifiers", ()))
            yield from (("StateDefinition", part.id) for part in getattr(term, "states", ()))
        elif term.categorical:
            own = (state for state in term.states if self._shared.get(state.id) != state)
            yield from ((f"states of {term.id}", state.id) for state in own)

    def _home(self, field: str, entity: Entity) -> "tuple[_DatasetWriter, Entity] | None":
        home = self._file.homes.get((field, _definition(entity))) if entity.borrowed else None
        return home if home and home[0] is not self else None

    def _own(self, field: str, entities: Sequence[E]) -> list[E]:
        return [entity for entity in entities if not self._home(field, entity)]

    def own_media(self) -> Iterator[Media]:
        own = {f: tuple(self._own(f, getattr(self.dataset, f))) for f in _BORROWABLE}
        return _media_in(replace(self.dataset, **own))

    def claim_ids(self) -> None:
        for field, term_kind in _BORROWABLE.items():
            for term in self._own(field, getattr(self.dataset, field)):
                for kind, key in self._parts(term_kind, term):
                    required = field == "characters" or kind == "StateDefinition"
                    self._ids.claim(kind, key, required)
        for kind, key in _identified(self.dataset):
            self._ids.claim(kind, key, required=kind == "CodedDescription")

    def adopt_ids(self) -> None:
        """Those of borrowed objects; and let any state be found without its character."""
        for field, term_kind in _BORROWABLE.items():
            for term in getattr(self.dataset, field):
                if home := self._home(field, term):
                    for kind, key in self._parts(term_kind, term):
                        theirs = home[0]._ids
                        found = theirs.known(kind, key) or theirs.known("StateDefinition", key)
                        self._ids.alias(kind, key, found)
        for character in self.dataset.characters:
            for kind, key in list(self._parts("Character", character))[1:]:
                self._ids.alias("StateDefinition", key, self._ids.known(kind, key))

    def write(self, root: Element) -> None:
        dataset, target = self.dataset, self.target
        element = target.head(
            root, "Dataset", dataset, self._ids.define("Dataset", dataset.id), NO_TITLE
        )
        element.set(
            LANG, dataset.language if _LANGUAGE.fullmatch(dataset.language) else NO_LANGUAGE
        )
        element.append(etree.ProcessingInstruction("Remainder"))
        target.scope(element, dataset.scope)
        for media in dataset.spare_media:
            target.media_id(media)
        holders: dict[str, Element] = {}

        def holder(tag: str) -> Element:
            if tag not in holders:
                holders[tag] = add(element, tag)
            return holders[tag]

        for character in self._own("characters", dataset.characters):
            write_character(target, holder("Characters"), character, self._shared)
        made_names: dict[tuple[Text, str], TaxonName] = {}
        name_of_taxon = {
            taxon.id: self._write_taxon(holder("CodedDescriptions"), taxon, made_names)
            for taxon in dataset.taxa
        }
        for name in (*self._own("names", dataset.names), *made_names.values()):
            write_name(target, holder("TaxonNames"), name)
        trees, concepts = self._trees()
        for concept in (*self._own("concepts", dataset.concepts), *concepts):
            write_concept(target, holder("DescriptiveConcepts"), concept)
        for tree in trees:
            write_tree(target, holder("CharacterTrees"), tree)
        for hierarchy in dataset.hierarchies:
            write_hierarchy(target, holder("TaxonHierarchies"), hierarchy)
        for key in dataset.keys:
            write_key(target, holder("IdentificationKeys"), key, name_of_taxon)
        for prose in dataset.descriptions:
            tag = "NaturalLanguageDescription"
            inner = target.entity(holder(f"{tag}s"), tag, prose)
            target.scope(inner, prose.scope)
            target.finish(inner, prose.attributes, prose.xml)
        for field, (wrapper, tag) in PLAIN_COLLECTIONS.items():
            for entity in getattr(dataset, field):
                inner = target.entity(holder(wrapper), tag, entity)
                target.finish(inner, entity.attributes, entity.xml)
        target.define_media(element)
        target.finish(element, dataset.attributes, dataset.xml)

    def _trees(self) -> tuple[list[CharacterTree], list[Concept]]:
        """Every tree, and the concepts that were made up. Call it after writing the cells."""
        characters = self.dataset.characters
        rules = outstanding_rules(self.target, characters)
        for character in characters:
            if (home := self._home("characters", character)) and isinstance(home[1], Character):
                said = outstanding_rules(home[0].target, [home[1]])
                for states in ([], *said.on[character.id]):
                    rules.mark_said(character.id, said.off[character.id], states)
        trees = [with_agreeing_rules(self.target, tree, rules) for tree in self.dataset.trees]
        generated, concepts = generated_tree(self.target, characters, rules)
        if modifier := self._cells.frequency_modifier:
            concept = self._ids.invent("DescriptiveConcept", f"{FREQUENCY}.concept")
            concepts.append(frequency_concept(concept, modifier))
        # IKey+ takes rules from the first tree alone.
        if has_rules(node for tree in trees for node in tree.nodes):
            return trees + generated, concepts
        return generated + trees, concepts

    def _write_taxon(
        self, parent: Element, taxon: Taxon, names: dict[tuple[Text, str], TaxonName]
    ) -> str:
        """Returns the id of its name, which is added to `names` if it is made up."""
        target = self.target
        label, authority = _name_and_authority(taxon.label)
        shown = replace(taxon, label=label)
        made_up = []
        if label and not (taxon.scope.names or taxon.unnamed):
            key = label, authority
            if key not in names:
                identifier = self._ids.invent("TaxonName", name_id(label))
                names[key] = TaxonName(id=identifier, label=label, detail=authority)
            made_up = [names[key].id]
        elif authority and not taxon.detail:
            shown = replace(shown, detail=authority)
        element = target.entity(parent, "CodedDescription", shown)
        target.scope(element, taxon.scope, *made_up)
        self._write_summary(element, taxon.cells)
        samples = add(element, "SampleData") if taxon.samples else element
        for sample in taxon.samples:
            event = target.entity(samples, "SamplingEvent", sample)
            for specimen in sample.specimens:
                unit = add(event, "SamplingUnit")
                for character_id, cell in specimen.cells.items():
                    if column := self._columns.get(character_id):
                        written = self._cells.write(cell, column[1], column[2], observed=True)
                        unit.extend(parse_xml("".join(written.xml)))
            target.finish(event, sample.attributes, sample.xml)
        target.finish(element, taxon.attributes, taxon.xml)
        return next(iter(made_up or (self._ids.ref("TaxonName", n) for n in taxon.scope.names)), "")

    def _placed_cell(self, key: str, cell: Cell) -> tuple[int, Written] | None:
        if key not in self._columns:
            return None
        position, character, tag = self._columns[key]
        return position, self._cells.write(cell, character, tag)

    def _write_summary(self, description: Element, cells: dict[str, Cell]) -> None:
        """Only a row that needs checking joins the tree; the others are put in as text later."""
        placed = sorted(filter(None, self._placed(cells).values()))
        pieces = [piece for _, written in placed for piece in written.xml]
        self._file.blurred.update(kind for _, written in placed for kind in written.blurred)
        if pieces and any(written.needs_check for _, written in placed):
            description.extend(parse_xml(f"<SummaryData>{''.join(pieces)}</SummaryData>"))
        elif pieces:
            rows = self._file.rows
            description.append(etree.ProcessingInstruction("SummaryData", str(len(rows))))
            row = _CELL_BREAK.join(["<SummaryData>", *pieces]) + _CELL_BREAK[:-2]
            rows.append(f"{row}</SummaryData>".encode())


def _name_and_authority(label: Text) -> tuple[Text, str]:
    wordings = tuple(versions(label, "drop", LABEL_LENGTH))
    name = main(wordings) if isinstance(label, str) else wordings
    authority = notes_of(main(label)) if "<note>" in main(label) else ""
    return name or "", "" if authority == main(name) else authority
