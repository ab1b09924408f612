"""What can be opened on the page: the taxa, then the names that only a stored key ends in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...model import Entity, Scope, Taxon, TaxonName
from ...model.text import plain
from ..descriptions.prose import Describer
from ..documents.html import inline
from ..names import name_phrases
from ..phrases import Phrase, words_of
from .pictures import Pictures
from .tables import Json
from .terms import notes_html, paragraphs_html

_SYNONYMS = re.compile(r"synonym|basionym", re.IGNORECASE)
_VERNACULARS = re.compile(r"(?:common|vernacular|local)[ _]name|^vernacular", re.IGNORECASE)
_NO_NAME = {"Sort", "Token", "Abbrev"}
"""Roles of labels that nobody calls a taxon by."""


class Subjects:
    def __init__(self, describer: Describer) -> None:
        self._describer, dataset = describer, describer.dataset
        self._names = {name.id: name for name in dataset.names}
        self._synonyms: dict[str, list[str]] = defaultdict(list)
        self._parents: dict[str, str] = {}
        for hierarchy in dataset.hierarchies:
            by_id = {node.id: node.name for node in hierarchy.nodes if node.id}
            for node in hierarchy.nodes:
                self._synonyms[node.name] += node.synonyms
                self._parents.setdefault(node.name, by_id.get(node.parent, ""))
        self._rows: dict[str, list[int]] = defaultdict(list)
        labelled: dict[str, list[int]] = defaultdict(list)
        for row, taxon in enumerate(dataset.taxa):
            labelled[taxon.name].append(row)
            for name in taxon.scope.names:
                self._rows[name].append(row)

        self.by_taxon = {taxon.id: row for row, taxon in enumerate(dataset.taxa)}
        self.by_name: dict[str, int] = {}
        self._all, self._titles = list(dataset.taxa), list(describer.names)
        ends = {lead.name for key in dataset.keys for lead in key.leads}
        for one, title in zip(dataset.names, name_phrases(dataset.names), strict=True):
            rows = self._rows[one.id] = self._rows[one.id] or labelled[plain(one.label)]
            if len(rows) == 1:
                self.by_name[one.id] = rows[0]
            elif one.id in ends or not dataset.taxa:
                self.by_name[one.id] = len(self._all)
                self._all.append(Taxon(label=one.label, scope=Scope(names=(one.id,))))
                self._titles.append(title)

    def listed(self) -> list[Json]:
        return [
            {"name": words_of(title), "nameHtml": inline(title)} | self._other_names(taxon)
            for taxon, title in zip(self._all, self._titles, strict=True)
        ]

    def accounts(self, pictures: Pictures) -> Iterator[Json]:
        """For each that is listed, what it opens to."""
        for number, taxon in enumerate(self._all):
            entities = (taxon, *self._names_of(taxon))
            media = {one.source: one for entity in entities for one in entity.media}
            yield {
                "descriptionHtml": paragraphs_html(dict.fromkeys(self._prose(number, taxon))),
                "notesHtml": "".join(dict.fromkeys(map(notes_html, entities))),
                "pictures": pictures.of(media.values()),
            }

    def _prose(self, number: int, taxon: Taxon) -> Iterator[Phrase]:
        describer = self._describer
        is_row = number < len(describer.names)
        for row in [number] if is_row else self._rows[taxon.scope.names[0]]:
            if (title := describer.title(row)) != self._titles[number]:
                yield title
            yield from describer.paragraphs(row)
        yield from describer.stored.of_taxon(taxon)

    def _names_of(self, taxon: Taxon) -> Iterator[TaxonName]:
        """A sex or a morph, such as "Aus bus ♂", also goes by the name of its species."""
        for name in filter(None, map(self._names.get, taxon.scope.names)):
            line, whole = [name], plain(name.label)
            while len(whole) < len(taxon.name) and whole and taxon.name.endswith(whole):
                if not (parent := self._names.get(self._parents.get(line[-1].id, ""))):
                    break
                line.append(parent)
                whole = f"{plain(parent.label)} {whole}"
            yield from line if whole == taxon.name else [name]

    def _other_names(self, taxon: Taxon) -> Json:
        names = list(self._names_of(taxon))
        others = (self._names.get(one) for name in names for one in self._synonyms[name.id])
        vernaculars = [*_facts(taxon, _VERNACULARS), *_versions([taxon, *names])]
        synonyms = [*_facts(taxon, _SYNONYMS), *(one.name for one in others if one)]
        # Labels often repeat each other, as "Adder" and "Adder (Vipera berus)" do.
        said = [one.partition(" (") for one in (taxon.name, *vernaculars)]
        repeated = {taxon.name, *(x for a, _, b in said if b for x in (a, b.rstrip(")")))}
        return {
            "vernaculars": [one for one in dict.fromkeys(vernaculars) if one not in repeated],
            "synonyms": list(dict.fromkeys(synonyms)),
        }


def _facts(taxon: Taxon, heading: re.Pattern[str]) -> list[str]:
    return [" ".join(text.split()) for title, text in taxon.facts.items() if heading.search(title)]


def _versions(entities: Iterable[Entity]) -> Iterator[str]:
    """The labels in other languages, which for a name are its vernaculars."""
    for entity in entities:
        if not isinstance(entity.label, str):
            yield from (plain(one.text) for one in entity.label[1:] if one.role not in _NO_NAME)
