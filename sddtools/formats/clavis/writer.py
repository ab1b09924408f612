"""A data set as a Clavis key, with every cell resolved."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from ...matrix import Matrix, Resolved, bits, is_misinterpretation
from ...model import Character, Dataset, Entity, Media, StateValue, Text, Value, Wording
from ...model.text import TAG, caption, main, notes_of, plain, unused
from ...text.frequency import stated_frequency
from ..base import Output, WriteOptions
from ..dropped import MARKUP, RESOLVED, count_dropped
from ..interactive import RANGE_FIELDS, Branch, closed_ranges, nested_taxa, only_matrix
from . import codes, metadata
from .document import KEPT, Part, Resource, Service, kept, to_markdown
from .premises import to_premise
from .reader import VERNACULAR

SCHEMA = "https://github.com/Artsdatabanken/Clavis/releases/download/v1.0/Clavis.json"
_KEEPS = (
    RESOLVED
    | RANGE_FIELDS
    | {"detail", "media", "source", "language", "agents", "frequency", "rules", "effect"}
    | {"conditions", "character", "states", "hierarchies", "nodes", "parent", "names", "name"}
    | {"Taxon.scope", "StateValue.note", "Measurement.note", "modifiers", "modifier"}
    | {"lower", "upper", "attributes", "Dataset.xml", MARKUP}
)
_MIN_NAME_LENGTH = 5
_Json = dict[str, Any]
_Claim = tuple[Any, Decimal, Text]
"""A value, its frequency and a note."""
_Claims = dict[int, tuple[_Claim, ...]]
"""By character."""


def write(datasets: Sequence[Dataset], options: WriteOptions) -> Output:
    dataset, dropped = only_matrix(datasets, "A Clavis key")
    writer = _Writer(dataset, dropped)
    content = json.dumps(writer.key(options), default=_as_json, ensure_ascii=False, indent=2)
    dropped.update(count_dropped(dataset, _KEEPS))
    diagnostics = [codes.PLACEHOLDER(message) for message in writer.placeholders]
    return Output(f"{content}\n".encode(), dropped=+dropped, diagnostics=diagnostics)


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
        self._modifiers = dataset.modifiers()
        self._language = _language_code(dataset.language)
        self._languages = dict.fromkeys(filter(None, [self._language]))
        self._taken: set[str] = set()
        self._media: dict[tuple[str, str], _Json] = {}
        self._statements: list[_Json] = []
        self._lost: list[str] = []
        """What the cell in hand has lost."""
        self.placeholders: list[str] = []
        self._ids = {
            index: self._id("character", character.id)
            for index, character in enumerate(dataset.characters)
            if character.numeric or (character.categorical and character.states)
        }
        self._state_ids = {
            (character.id, state.id): self._id("state", state.id)
            for character in dataset.characters
            if character.categorical
            for state in character.states
        }
        self._claims: list[_Claims] = [{} for _ in dataset.taxa]

    def _id(self, kind: str, own: str) -> str:
        stem = re.sub(r"[^a-z0-9_]+", "_", own.lower()).removeprefix("name_")
        identifier = unused(f"{kind}:{stem.removeprefix(f'{kind}_') or kind}", self._taken)
        self._taken.add(identifier)
        return identifier

    def _text(self, text: Text, show: Callable[[Text], str] = caption) -> str | dict[str, str]:
        versions: dict[str, str] = {}
        for one in (Wording(text=text),) if isinstance(text, str) else text:
            code = _language_code(one.language) if one.language else self._language
            if (code or not versions) and (words := show(one.text)):
                versions.setdefault(code, words)
        given = [text] if isinstance(text, str) else [one.text for one in text]
        kept_versions = 1 if "" in versions else len(versions)
        self._dropped[MARKUP] += any(map(TAG.search, given)) or kept_versions < sum(
            map(bool, given)
        )
        if "" in versions or not versions:
            return versions.get("", "")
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
        characters = [self._character(index) for index in self._ids]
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
            "title": self._text(dataset.label),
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
                {"id": person_ids[own], "name": self._text(person.label) or own}
                for own, person in people.items()
            ],
        }
        self._note_placeholders(bool(modified))
        return head | {
            "language": list(self._languages),
            "taxa": taxa,
            "characters": characters,
            "statements": self._statements,
            **_given(mediaElements=list(self._media.values())),
        }

    def _note_placeholders(self, is_dated: bool) -> None:
        shared = self._dropped.pop(_SHARED, 0)
        lacks = {
            'The data have no title, so "title" is empty.': not self._dataset.label,
            'The data name no language, so "language" is empty.': not self._languages,
            f'The data have no date, so "lastModified" is {metadata.NO_DATE}.': not is_dated,
            f"In {shared:,} cells, alternatives with no frequency have equal shares.": shared,
        }
        self.placeholders += (message for message, applies in lacks.items() if applies)

    def _character(self, index: int) -> _Json:
        character = self._dataset.characters[index]
        known: dict[Resolved, tuple[tuple[_Claim, ...], list[str]]] = {}
        for taxon, claims in enumerate(self._claims):
            cell = self._matrix.cell(taxon, index)
            if cell not in known:
                self._lost = []
                make = self._numbers if character.numeric else self._states
                known[cell] = make(character, cell), self._lost
                if cell.or_inapplicable:
                    self._lost.append('"inapplicable" beside a value')
            claims[index], lost = known[cell]
            if lost:
                self._dropped.update(lost)
        distinct = [claims for claims, _ in known.values()]
        result = {"id": self._ids[index], "title": self._text(character.label) or character.name}
        result |= self._about(character)
        result |= _given(logicalPremise=to_premise(character.rules, self._state_ids))
        if character.numeric:
            return result | self._scale(character, [x for cs in distinct for c in cs for x in c[0]])
        self._dropped["marks that states are ordered"] += character.type == "ordered"
        together = kept(character, "nonExclusive", bool) or any(
            value.link == "and"
            for row in self._matrix.rows
            if index in row and (written := row[index].cell)
            for value in written.values[1:]
        )
        states = [
            {"id": self._state_ids[character.id, s.id], "title": self._text(s.label) or s.name}
            | self._about(s)
            for s in character.states
        ]
        return result | {"type": "non-exclusive" if together else "exclusive", "states": states}

    def _scale(self, character: Character, figures: list[Decimal]) -> _Json:
        places = max((-int(x.normalize().as_tuple().exponent) for x in figures), default=0)
        step = Decimal(1).scaleb(-max(places, 0))
        given = kept(character, "scale", tuple[Decimal, Decimal, Decimal])
        if given and all(x.is_finite() for x in given):
            figures, step = [*figures, *given[:2]], given[2]
        unit = character.full_unit if character.unit_prefix else self._text(character.unit, plain)
        ends = {"min": min(figures, default=0), "max": max(figures, default=0)}
        return {"type": "numerical", **ends, "stepSize": step, "unit": unit}

    def _shares(self, values: Sequence[Value], or_unknown: bool = False) -> list[Decimal]:
        """Values with no frequency divide what the others leave; those joined by "and" share."""
        stated = [stated_frequency(value, self._modifiers) for value in values]
        shares = [
            Decimal(f"{min(share, 1):.12g}") if share and share > 0 else None for share in stated
        ]
        for value, share in zip(values, stated, strict=True):
            self._lost += ["modifiers"] * max(len(value.modifiers) - (share is not None), 0)
        blank = [value for value, share in zip(values, shares, strict=True) if share is None]
        parts = sum(v.link != "and" or not i for i, v in enumerate(blank)) + or_unknown
        self._lost += [_SHARED] * (parts > 1)
        rest = max(1 - sum(filter(None, shares), Decimal(0)), Decimal("0.01"))
        each = Decimal(f"{rest / max(parts, 1):.3g}")
        return [share or each for share in shares]

    def _states(self, character: Character, cell: Resolved) -> tuple[_Claim, ...]:
        self._lost += ["misinterpreted states"] * cell.misinterpreted.bit_count()
        if not cell.states and cell.status != "inapplicable":
            return ()
        written = {
            value.state: value
            for value in (cell.cell.all_values() if cell.cell else ())
            if isinstance(value, StateValue) and not is_misinterpretation(value, self._modifiers)
        }
        present = [character.states[state].id for state in bits(cell.states)]
        # In the order written, on which the links depend.
        order = [s for s in written if s in present] + [s for s in present if s not in written]
        values = [written.get(state, StateValue(state=state)) for state in order]
        shares = dict(zip(order, self._shares(values, cell.or_unknown), strict=True))
        notes = {value.state: value.note for value in values}
        return tuple(
            (self._state_ids[character.id, s.id], shares.get(s.id, Decimal(0)), notes.get(s.id, ""))
            for s in character.states
            if s.id in shares or not cell.or_unknown
        )

    def _numbers(self, character: Character, cell: Resolved) -> tuple[_Claim, ...]:
        found = closed_ranges(cell, character)
        if not found:
            self._lost += ["ranges with an open end"] * bool(cell.measurements)
            written = cell.status == "inapplicable" and cell.source != "dependency"
            self._lost += ['"inapplicable" for a number'] * written
            return ()
        if any(len({x for x in span if x is not None}) > 2 for span in cell.spans):
            self._lost.append("figures between the outermost limits")
        values = dict(zip((outer for outer, _ in found), cell.measurements, strict=False))
        shares = self._shares(list(values.values()))
        return tuple(
            (outer, share, value.note)
            for (outer, value), share in zip(values.items(), shares, strict=True)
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
            for value, frequency, note in values:
                statement = {
                    "id": f"statement:{len(self._statements) + 1}",
                    "taxon": taxon,
                    "character": self._ids[index],
                    "value": value,
                    "frequency": frequency,
                }
                if note:
                    statement |= _given(description=self._text(note, _prose))
                self._statements.append(statement)


_SHARED = "equal shares"


def _author(entity: Entity) -> str:
    return plain(notes_of(main(entity.label)))
