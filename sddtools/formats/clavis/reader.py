"""A Clavis key as a data set. Its taxa are the tips of the tree, with all that they inherit."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from ...files.reading import read_text
from ...model import (
    INAPPLICABLE,
    UNKNOWN,
    Cell,
    Character,
    Code,
    Concept,
    Condition,
    DataError,
    Dataset,
    Diagnostic,
    Entity,
    Hierarchy,
    HierarchyNode,
    Measurement,
    Media,
    Modifier,
    ModifierUse,
    Place,
    Scope,
    State,
    StateValue,
    Taxon,
    TaxonName,
    Text,
    Value,
    Wording,
    canonical_rules,
    replace,
)
from ...model.stored import first_fault
from ...model.text import escape, main, plain, unused
from ..base import Reading, ReadOptions
from ..credits import Credits, with_credits
from ..interactive import MAX_DEPTH
from . import codes
from . import document as clavis
from .document import NOT_APPLICABLE, TOGETHER, from_markdown, keep, listed
from .premises import to_rules
from .repairs import sound_parts, without_repeats

WHOLE = Decimal("0.95")
"""Rounded frequencies that add up to this leave no room for another state."""
VERNACULAR = "Alternative"
_SOMETIMES = Modifier(id="clavis.sometimes", label="in some specimens", kind="frequency")
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)")
_FILE_FIELDS = ("url", "file", "title")
_Said = dict[str, dict[object, clavis.Statement]]
"""By character, then by value."""


def read(path: Path, options: ReadOptions) -> Reading:
    place = Place(str(path))
    faults: list[Diagnostic] = []

    def report(code: Code, message: str) -> None:
        faults.append(code(message, place))

    try:
        raw = _without_nulls(json.loads(read_text(path, options.encoding), parse_float=Decimal))
        key = sound_parts(raw, report)
    except json.JSONDecodeError as error:
        message = f"The file is not JSON: {error.msg} at column {error.colno}."
        raise DataError([codes.UNREADABLE(message, Place(str(path), error.lineno))]) from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = (
            "it is nested too deeply" if isinstance(error, RecursionError) else first_fault(error)
        )
        raise DataError([codes.UNREADABLE(f"This is not a Clavis key: {cause}.", place)]) from None
    reader = _Reader(without_repeats(key, report), place)
    dataset = reader.dataset()
    if unread := Counter(_unread(raw, key)) + reader.unread:
        fields = ", ".join(f"{name} ({count})" for name, count in unread.items())
        reader.diagnostics.append(codes.UNREAD(f"Not read: {fields}.", place))
    return Reading((dataset,), faults + reader.diagnostics, (lambda taxon, character: place,))


def _without_nulls(raw: Any) -> Any:
    if isinstance(raw, dict):
        return {name: _without_nulls(value) for name, value in raw.items() if value is not None}
    return [_without_nulls(value) for value in raw] if isinstance(raw, list) else raw


def _unread(raw: Any, part: object) -> Iterator[str]:
    if isinstance(part, list) and isinstance(raw, list):
        for pair in zip(raw, part, strict=True):
            yield from _unread(*pair)
    elif isinstance(part, clavis.Part):
        fields = {field.alias: name for name, field in type(part).model_fields.items()}
        for name, value in raw.items():
            if name not in fields:
                yield name
            elif isinstance(value, list | dict):
                yield from _unread(value, getattr(part, fields[name]))


def _address(url: object) -> str:
    """A resource at a service becomes service:name/id."""
    if isinstance(url, dict):
        return "/".join(str(url[part]) for part in ("serviceId", "externalId") if part in url)
    return url if isinstance(url, str) else ""


def _moment(text: str) -> str:
    found = _MOMENT.match(text)
    return f"{found[1]}T{found[2]}" if found else ""


class _Reader:
    def __init__(self, key: clavis.Key, place: Place) -> None:
        self._key, self._place = key, place
        self.diagnostics: list[Diagnostic] = []
        self.unread: Counter[str] = Counter()
        self._language = next(iter(listed(key.language)), "")
        self._ids: dict[str, str] = {}
        self._taken: set[str] = set()
        self._media = {one.id: self._medium(one.media_element) for one in key.media_elements}
        self._characters = {one.id: one for one in key.characters}
        self._said: dict[str, _Said] = {}
        self._taxa: list[Taxon] = []
        self._names: list[TaxonName] = []
        self._nodes: list[HierarchyNode] = []
        self._cells: dict[tuple[int, ...], Cell] = {}
        self._has_shares = False

    def _report(self, code: Code, message: str) -> None:
        self.diagnostics.append(code(message, self._place))

    def _define(self, identifier: str) -> str:
        self._ids[identifier] = own = unused(re.sub(r"\W", "_", identifier) or "id", self._taken)
        self._taken.add(own)
        return own

    def _versions(self, text: clavis.Localized) -> dict[str, str]:
        """By language, with the key's own first and unnamed."""
        versions = {"": text} if isinstance(text, str) else text
        named = {"" if code == self._language else code: one for code, one in versions.items()}
        return {code: named[code] for code in sorted(named, key=bool) if named[code].strip()}

    def _text(self, *parts: clavis.Localized, markdown: bool = False) -> Text:
        joined: dict[str, list[str]] = {}
        for part in parts:
            for code, text in self._versions(part).items():
                joined.setdefault(code, []).append(
                    escape(from_markdown(text) if markdown else text)
                )
        versions = tuple(
            Wording(text="<p>".join(texts), language=code) for code, texts in joined.items()
        )
        return versions if any(joined) else main(versions)

    def _medium(self, element: dict[str, Any]) -> Media | None:
        if "file" not in element:
            element = element.get(self._language) or next(iter(element.values()), {})
        files = listed(element.get("file", [])) if isinstance(element, dict) else []
        if not files or not isinstance(files[0], dict):
            return None
        self.unread.update(f"{name} of media" for name in files[0] if name not in _FILE_FIELDS)
        self.unread["further sizes of media"] += len(files) - 1
        title = files[0].get("title", "")
        if isinstance(title, dict):
            title = {code: str(text) for code, text in title.items()}
        source = _address(files[0].get("url") or files[0].get("file"))
        label = self._text(title if isinstance(title, dict) else str(title))
        return Media(source=source, label=label) if source else None

    def _about(self, part: clavis.Described | clavis.Key) -> dict[str, Any]:
        media = [self._media.get(one) for one in listed(part.media)]
        self.unread["media with no file"] += media.count(None)
        detail = self._text(part.description, part.description_details, markdown=True)
        return {"detail": detail, "media": tuple(filter(None, media))}

    def dataset(self) -> Dataset:
        key = self._key
        characters = self._with_rules([self._character(one) for one in key.characters])
        self._gather_statements()
        for taxon in key.taxa:
            self._add_taxon(taxon, [], {})
        for missing in self._said:
            self._report(codes.REFERENCE, f'Statements are about "{missing}", which is no taxon.')
        persons = {
            p.id: Entity(id=self._define(p.id), label=self._text(p.name)) for p in key.persons
        }
        tree = Hierarchy(id="clavis.taxa", label="Taxa", nodes=tuple(self._nodes))
        shares = Concept(id="clavis.shares", label="Frequencies", modifiers=(_SOMETIMES,))
        dataset = Dataset(
            label=self._text(key.title),
            language=self._language,
            characters=characters,
            taxa=tuple(self._taxa),
            names=tuple(self._names),
            hierarchies=(tree,) * any(node.parent for node in self._nodes),
            concepts=(shares,) * self._has_shares,
            agents=tuple(persons.values()),
            attributes=keep(identifier=key.identifier, externalServices=key.external_services),
            **self._about(key),
        )
        creators, contributors = (
            [persons[one] for one in listed(ids) if one in persons]
            for ids in (key.creator, key.contributor)
        )
        dates = (_moment(key.created), _moment(key.last_modified))
        return with_credits(dataset, Credits(creators, contributors, _address(key.license), *dates))

    def _character(self, one: clavis.Character) -> Character:
        character = Character(
            id=self._define(one.id), label=self._text(one.title), **self._about(one)
        )
        if one.type == "numerical":
            return replace(character, type="real", unit=self._text(one.unit))
        states = tuple(
            State(id=self._define(state.id), label=self._text(state.title), **self._about(state))
            for state in listed(one.states)
            if not state.id.startswith(NOT_APPLICABLE)
        )
        attributes = keep(nonExclusive=one.type == "non-exclusive")
        return replace(character, states=states, attributes=attributes)

    def _with_rules(self, characters: list[Character]) -> tuple[Character, ...]:
        pairs = list(zip(self._key.characters, characters, strict=True))
        owners = {
            given.id: Condition(
                character=ours.id, states=(own.id, *(s.id for s in ours.states if s is not own))
            )
            for one, ours in pairs
            for given, own in zip(listed(one.states), ours.states, strict=False)
        }
        non_exclusive = {ours.id for one, ours in pairs if one.type == "non-exclusive"}
        by_id = {character.id: (i, character) for i, character in enumerate(characters)}
        for index, (one, ours) in enumerate(pairs):
            if one.logical_premise.strip():
                try:
                    rules = to_rules(one.logical_premise, owners, non_exclusive)
                    characters[index] = replace(ours, rules=canonical_rules(rules, by_id))
                except ValueError as error:
                    message = f'The premise "{one.logical_premise}" of "{ours.name}" is left out'
                    self._report(codes.PREMISE, f"{message}: {error}.")
        return tuple(characters)

    def _gather_statements(self) -> None:
        owners = {s.id: one.id for one in self._key.characters for s in listed(one.states)}
        for number, one in enumerate(self._key.statements, 1):
            character, value = self._characters.get(one.character), one.value
            if character is None:
                fault = f'there is no character "{one.character}"'
            elif not (one.frequency.is_finite() and 0 <= one.frequency <= 1):
                fault = f"the frequency {one.frequency} is not from 0 to 1"
            elif isinstance(value, str) and (
                owners.get(value) != character.id or character.type == "numerical"
            ):
                fault = f'"{value}" is not a state of "{character.id}"'
            elif isinstance(value, tuple) and (
                character.type != "numerical" or not all(x.is_finite() for x in value)
            ):
                fault = f'"{character.id}" cannot take the range {value[0]} to {value[1]}'
            else:
                said = self._said.setdefault(one.taxon, {}).setdefault(one.character, {})
                if said.setdefault(value, one).frequency == one.frequency:
                    continue
                fault = "an earlier statement gives this value another frequency"
            self._report(codes.REFERENCE, f"Statement {number} ({one.id}): {fault}.")

    def _add_taxon(self, one: clavis.Taxon, above: list[tuple[str, str]], inherited: _Said) -> None:
        """`above` has each ancestor's id and full name."""
        if len(above) > MAX_DEPTH:
            message = f"The taxa are nested too deeply: over {MAX_DEPTH} levels."
            raise DataError([codes.UNREADABLE(message, self._place)])
        own = self._define(one.id)
        said = dict(inherited)
        for character, values in self._said.pop(one.id, {}).items():
            adds = self._characters[character].type == "non-exclusive"
            whole = not adds and sum(s.frequency for s in values.values()) >= WHOLE
            # Statements that account for every specimen leave no room for the parent's.
            said[character] = values if whole else inherited.get(character, {}) | values
        morph, vernacular = main(self._text(one.label)), self._text(one.vernacular_name)
        name = escape(one.scientific_name) or main(self._text(one.placeholder_name))
        name = name or ("" if morph else main(vernacular))
        is_morph = not name and bool(above)
        name = f"{name} {morph}".strip() or (own if not above else "")
        label = f"{above[-1][1]} {name}".strip() if is_morph else name
        if one.scientific_name_author:
            label = name = f"{name} <note>{escape(one.scientific_name_author)}</note>"
        others = (Wording(text=vernacular),) if isinstance(vernacular, str) else vernacular
        others = tuple(replace(other, role=VERNACULAR) for other in others if other.text)
        attributes = keep(
            isLabel=not one.scientific_name,
            isEndPoint=one.is_end_point,
            externalReference=one.external_reference,
        )
        self._names.append(
            TaxonName(
                id=f"name.{own}",
                label=(Wording(text=name or label), *others) if others else name or label,
                attributes=attributes,
                **(self._about(one) if one.children else {}),
            )
        )
        parent = f"node.{above[-1][0]}" if above else ""
        self._nodes.append(HierarchyNode(id=f"node.{own}", parent=parent, name=f"name.{own}"))
        for child in one.children:
            self._add_taxon(child, [*above, (own, escape(plain(label)))], said)
        if not one.children:
            cells = {self._ids[c]: self._cell(c, said[c]) for c in self._characters if c in said}
            scope = Scope(names=(f"name.{own}",))
            self._taxa.append(
                Taxon(id=own, label=label, cells=cells, scope=scope, **self._about(one))
            )

    def _cell(self, character: str, said: dict[object, clavis.Statement]) -> Cell:
        one = self._characters[character]
        make = self._numbers if one.type == "numerical" else self._states
        key = tuple(map(id, said.values()))
        if key not in self._cells:
            self._cells[key] = make(one, said)
        return self._cells[key]

    def _numbers(self, _: clavis.Character, said: dict[object, clavis.Statement]) -> Cell:
        values: list[Value] = []
        for one in said.values():
            self.unread["ranges with frequency 0"] += not one.frequency
            if one.frequency and isinstance(one.value, tuple):
                low, high = one.value
                value = Measurement(centre=low) if low == high else Measurement(low=low, high=high)
                share = (
                    ModifierUse(modifier=_SOMETIMES.id, lower=one.frequency, upper=one.frequency),
                )
                self._has_shares |= one.frequency < 1
                note = self._text(one.description, markdown=True)
                values.append(replace(value, note=note, modifiers=share * (one.frequency < 1)))
        return Cell(values=tuple(values)) if values else UNKNOWN

    def _states(self, character: clavis.Character, said: dict[object, clavis.Statement]) -> Cell:
        states = [state.id for state in listed(character.states)]
        present = [said[state] for state in states if state in said and said[state].frequency]
        lacking = [one for one in present if str(one.value).startswith(NOT_APPLICABLE)]
        shares = {one.frequency for one in present}
        always = shares == {1} or (shares == {TOGETHER} and len(present) > 1)
        together = character.type == "non-exclusive" and always
        values: list[Value] = [
            StateValue(
                state=self._ids[str(one.value)],
                frequency=None if together or one.frequency == len(present) == 1 else one.frequency,
                link="and" if together and index else "or",
                note=self._text(one.description, markdown=True),
            )
            for index, one in enumerate(present)
            if one not in lacking
        ]
        unstated = [state for state in states if state not in said]
        if unstated and sum(one.frequency for one in present) < WHOLE:
            some_absent = len(present) < len(said)
            values += (
                [StateValue(state=self._ids[s]) for s in unstated if s in self._ids]
                if some_absent
                else UNKNOWN.values
            )
        values += INAPPLICABLE.values * bool(values and lacking)
        return Cell(values=tuple(values)) if values else INAPPLICABLE
