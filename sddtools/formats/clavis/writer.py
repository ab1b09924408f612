"""A data set as a Clavis key, with every cell resolved."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from ...matrix import Matrix
from ...model import Dataset, Entity, Media, Text, Wording
from ...model.text import TAG, caption, escape, main, notes_of, plain, unused
from ..base import Output, WriteOptions
from ..classes import class_name
from ..dropped import MARKUP, RESOLVED, count_dropped
from ..interactive import RANGE_FIELDS, Branch, nested_taxa, only_matrix
from . import codes, metadata
from .claims import SHARED, Claim, Column
from .document import KEPT, NOT_APPLICABLE, Part, Resource, Service, kept, to_markdown
from .reader import VERNACULAR

SCHEMA = "https://github.com/Artsdatabanken/Clavis/releases/download/v1.0/Clavis.json"
_KEEPS = (
    RESOLVED
    | RANGE_FIELDS
    | {"detail", "media", "source", "language", "agents", "frequency"}
    | {"open_low", "open_high", "hierarchies", "nodes", "parent", "names", "name"}
    | {"Taxon.scope", "StateValue.note", "modifiers", "modifier"}
    | {"lower", "upper", "attributes", "Dataset.xml", MARKUP}
)
_MIN_NAME_LENGTH = 5
_Json = dict[str, Any]
_Claims = dict[int, tuple[Claim, ...]]
"""By character."""
_USUAL_LANGUAGE = "en"


def write(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    dataset, dropped = only_matrix(datasets, "A Clavis key")
    writer = _Writer(dataset, dropped)
    content = json.dumps(writer.key(options), default=_as_json, ensure_ascii=False, indent=2)
    dropped.update(count_dropped(dataset, _KEEPS))
    diagnostics = [codes.PLACEHOLDER(message) for message in writer.placeholders]
    if writer.held_back:
        message = (
            f"{writer.held_back:,} of the {len(writer.state_ids):,} characters are unknown for "
            "some taxon, and the viewer will not offer them at the start."
        )
        diagnostics.append(codes.HELD_BACK(message))
    size = len(dataset.taxa), len(writer.state_ids)
    return Output(f"{content}\n".encode(), dropped=+dropped, diagnostics=diagnostics, size=size)


def _as_json(value: Decimal | Part) -> Any:
    if isinstance(value, Part):
        return value.model_dump(by_alias=True, exclude_defaults=True)
    return int(value) if value.same_quantum(1) else float(value)


def _given(**fields: Any) -> _Json:
    return {name: value for name, value in fields.items() if value}


def _language_code(tag: str) -> str:
    found = re.match(r"[a-z]{2}(?![a-z])", tag.lower())
    return found[0] if found else ""


def _prose(markup: Text) -> str:
    return "\n\n".join(filter(None, (to_markdown(plain(p)) for p in _paragraphs(main(markup)))))


def _paragraphs(markup: str) -> list[str]:
    # A comment may span paragraphs, and must not be cut from its opening tag.
    return [markup] if "<note>" in markup else markup.split("<p>")


class _Writer:
    def __init__(self, dataset: Dataset, dropped: Counter[str]) -> None:
        self._dataset, self._dropped, self._matrix = dataset, dropped, Matrix(dataset)
        # The viewer shows only text that is given by language.
        self._language = _language_code(dataset.language) or _USUAL_LANGUAGE
        self._languages = {self._language: None}
        self._taken: set[str] = set()
        self._media: dict[tuple[str, str], _Json] = {}
        self._statements: list[_Json] = []
        self.placeholders: list[str] = []
        self.held_back = 0
        self._ids: dict[int, str] = {}
        self.state_ids: dict[int, list[str]] = {}
        """By the position of each character that is written."""
        self._claims: list[_Claims] = [{} for _ in dataset.taxa]

    def _id(self, kind: str, own: str) -> str:
        stem = re.sub(r"[^a-z0-9_]+", "_", own.lower()).removeprefix("name_")
        identifier = unused(f"{kind}:{stem.removeprefix(f'{kind}_') or kind}", self._taken)
        self._taken.add(identifier)
        return identifier

    def _text(self, text: Text, show: Callable[[Text], str] = caption) -> dict[str, str]:
        versions: dict[str, str] = {}
        for one in (Wording(text=text),) if isinstance(text, str) else text:
            code = _language_code(one.language) if one.language else self._language
            if (code or not versions) and (words := show(one.text)):
                versions.setdefault(code or self._language, words)
        given = [text] if isinstance(text, str) else [one.text for one in text]
        is_whole = len(versions) >= sum(map(bool, given))
        self._dropped[MARKUP] += any(map(TAG.search, given)) or not is_whole
        self._languages.update(dict.fromkeys(versions))
        return versions

    def _medium(self, media: Media) -> str:
        key = (media.source, main(media.label))
        if key not in self._media:
            url: str | _Json = {"externalId": media.source}
            if found := re.fullmatch(r"(service:[a-z0-9_]+)/(.*)", media.source):
                url = {"serviceId": found[1], "externalId": found[2]}
            elif re.match(r"(?:https?|ftp)://|data:", media.source):
                url = metadata.as_uri(media.source)
            file = _given(url=url, title=self._text(media.label))
            self._media[key] = {
                "id": f"media:{len(self._media) + 1}",
                "mediaElement": {"file": file},
            }
        return str(self._media[key]["id"])

    def _about(self, entity: Entity, most_media: int | None = None) -> _Json:
        media = [self._medium(one) for one in entity.media[:most_media] if one.source]
        self._dropped["images and other media"] += len(entity.media) - len(media)
        self._dropped["XML attributes and elements"] += len(entity.attributes.keys() - {KEPT})
        description = self._text(entity.detail, _prose)
        return _given(description=description, media=media[0] if len(media) == 1 else media)

    def key(self, options: WriteOptions) -> _Json:
        dataset = self._dataset
        credits = metadata.required_credits(dataset, options)
        people = {p.id: p for p in (*dataset.agents, *credits.creators)}
        person_ids = {own: self._id("person", own) for own in people}
        written = map(self._character, range(len(dataset.characters)))
        characters = list(filter(None, written))
        self._dropped["characters with neither states nor numbers"] += len(
            dataset.characters
        ) - len(characters)
        self._dropped["XML attributes and elements"] += sum(
            not xml.startswith("<RevisionData") and credits.licence not in xml
            for xml in dataset.xml
        )
        taxa = [self._top_taxon(branch) for branch in self._tips_only(nested_taxa(dataset))]
        modified = metadata.moment(credits.modified) or metadata.moment(credits.created)
        head = {
            "$schema": SCHEMA,
            "identifier": metadata.identifier(dataset, credits.creators),
            "title": self._text(dataset.label) or {self._language: ""},
            **self._about(dataset, most_media=1),
            "license": credits.licence,
            "creator": [person_ids[person.id] for person in credits.creators],
            "lastModified": modified or metadata.NO_DATE,
            **_given(
                contributor=[person_ids[person.id] for person in credits.contributors],
                created=metadata.moment(credits.created),
                externalServices=kept(dataset, "externalServices", list[Service]),
            ),
            "persons": [
                {"id": person_ids[own], "name": self._title(person)}
                for own, person in people.items()
            ],
        }
        self._note_placeholders(bool(modified))
        return head | {
            "language": list(self._languages),
            "taxa": taxa,
            "characters": characters,
            "statements": self._statements,
            "mediaElements": list(self._media.values()),
        }

    def _note_placeholders(self, is_dated: bool) -> None:
        shared = self._dropped.pop(SHARED, 0)
        lacks = {
            'The data have no title, so "title" is empty.': not self._dataset.label,
            f'The data name no language, so "language" is "{_USUAL_LANGUAGE}".': (
                not _language_code(self._dataset.language)
            ),
            f'The data have no date, so "lastModified" is {metadata.NO_DATE}.': not is_dated,
            f"In {shared:,} cells, alternatives with no frequency have equal shares.": shared,
        }
        self.placeholders += (message for message, applies in lacks.items() if applies)

    def _title(self, entity: Entity) -> dict[str, str]:
        return self._text(entity.label) or {self._language: entity.name}

    def _character(self, index: int) -> _Json | None:
        character = self._dataset.characters[index]
        if not character.observable:
            return None
        column = Column(self._matrix, index)
        if character.numeric and not column.classes:
            return None
        self._dropped.update(column.lost)
        self._dropped["marks that states are ordered"] += character.type == "ordered"
        self.held_back += not all(column.claims)
        for claims, own in zip(self._claims, column.claims, strict=True):
            claims[index] = own
        self._ids[index] = self._id("character", character.id)
        classes = (
            Entity(id=f"{character.id}_{number}", label=escape(class_name(one, character)))
            for number, one in enumerate(column.classes, 1)
        )
        states = [
            {"id": self._id("state", state.id), "title": self._title(state)} | self._about(state)
            for state in (classes if character.numeric else character.states)
        ]
        if column.can_be_lacking:
            title = self._text("not applicable")
            states.append({"id": f"{NOT_APPLICABLE}_{index + 1}", "title": title})
        self.state_ids[index] = [str(state["id"]) for state in states]
        together = kept(character, "nonExclusive", bool) or any(
            value.link == "and"
            for cell, _ in self._matrix.column(index)
            if cell.cell and character.categorical
            for value in cell.cell.values[1:]
        )
        return (
            {"id": self._ids[index], "title": self._title(character)}
            | self._about(character)
            | {"type": "non-exclusive" if together else "exclusive", "states": states}
        )

    def _tips_only(self, branches: list[Branch]) -> list[Branch]:
        """A described parent stands beside its children, or they would inherit its values."""
        result = []
        for branch in branches:
            children = self._tips_only(branch.children)
            if branch.taxon is None:
                result.append(Branch(branch.name, None, children))
            else:
                self._dropped["links to parents that have values of their own"] += len(children)
                result += [Branch(branch.name, branch.taxon), *children]
        return result

    def _top_taxon(self, branch: Branch) -> _Json:
        taxon, claims = self._taxon(branch, "")
        self._state(taxon["id"], claims)
        return taxon

    def _taxon(self, branch: Branch, above: str) -> tuple[_Json, _Claims]:
        """The taxon, and what holds for all of it, which is yet to be stated."""
        name = branch.name
        entity = (name if branch.taxon is None else self._dataset.taxa[branch.taxon]) or Entity()
        full = plain(entity.label) or entity.name
        result: _Json = {"id": self._id("taxon", entity.id)}
        is_label = kept(name, "isLabel", bool)
        if name and above and full == f"{above} {name.name}":
            result["label"] = name.name
        elif is_label or len(full) < _MIN_NAME_LENGTH:
            result["label"] = "" if full == above else full
            full = f"{above} {full}".strip() if branch.children else full
        else:
            result |= _given(scientificName=full, scientificNameAuthor=_author(entity))
        self._dropped[MARKUP] += not isinstance(entity.label, str) and entity is not name
        versions = name.label if name and not isinstance(name.label, str) else ()
        result |= self._about(entity) | _given(
            vernacularName=self._text(tuple(one for one in versions if one.role == VERNACULAR)),
            isEndPoint=kept(name, "isEndPoint", bool),
            externalReference=kept(name, "externalReference", Resource | list[Resource] | str),
        )
        if branch.taxon is not None:
            return result, self._claims[branch.taxon]
        children = [self._taxon(child, full) for child in branch.children]
        common = {
            index: claims
            for index, claims in children[0][1].items()
            if all(other.get(index) == claims for _, other in children)
        }
        for child, own in children:
            self._state(child["id"], {i: claims for i, claims in own.items() if i not in common})
        return result | {"children": [child for child, _ in children]}, common

    def _state(self, taxon: str, claims: _Claims) -> None:
        for index, values in claims.items():
            for state, frequency, note in values:
                statement = {
                    "id": f"statement:{len(self._statements) + 1}",
                    "taxon": taxon,
                    "character": self._ids[index],
                    "value": self.state_ids[index][state],
                    "frequency": frequency,
                }
                if note:
                    statement |= _given(description=self._text(note, _prose))
                self._statements.append(statement)


def _author(entity: Entity) -> str:
    return plain(notes_of(main(entity.label)))
