"""Restating new data in the taxa, characters, states and units of the data set."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal

from ..matrix import OncePerCell
from ..model import (
    Cell,
    Character,
    Code,
    Concept,
    Dataset,
    Diagnostic,
    Entity,
    Finder,
    Locator,
    Measurement,
    Modifier,
    Place,
    State,
    StateValue,
    Taxon,
    Value,
    replace,
    state_id,
)
from ..model.cells import new_cell
from ..model.compact import changed
from ..model.finding import Ambiguous
from ..model.names import without_authority
from ..model.text import plain, unused
from ..ranges.units import RangeError, unit_in
from . import codes
from .matching import counterpart
from .values import in_unit_of

_PLURALS = {"taxon": "taxa", "character": "characters", "state": "states"}
ADDITIONS = tuple(_PLURALS.values())
_ABSENT = re.compile(r"absent|no|none|false|lacking", re.IGNORECASE)
_PRESENT = re.compile(r"present|yes|true", re.IGNORECASE)


def _has_other_authority(new: Entity, old: Entity) -> bool:
    return without_authority(new.name) != new.name and new.name not in plain(old.label, "bare")


class Terms:
    """The data set's terms with any additions, and where each of the new data's belongs."""

    def __init__(self, base: Dataset, new: Dataset, locate: Locator, add: Collection[str]) -> None:
        self._new, self._locate, self._add = new, locate, add
        self.diagnostics: list[Diagnostic] = []
        self.characters, self.taxa = list(base.characters), list(base.taxa)
        self._base = base
        self._states: dict[str, dict[str, str]] = {}
        self._modifiers: dict[str, Modifier] = {}
        self.cells = OncePerCell(self._cell)
        """Restates a row."""
        self.rows = self._match_taxa()
        """For each taxon of the new data, its position."""
        self.columns = self._match_characters()
        """Each character of the new data by id, with its position."""

    def _tell(self, code: Code, message: str, place: Place) -> None:
        self.diagnostics.append(code(message, place))

    def _find(self, finder: Finder, entity: Entity, kind: str, place: Place, of: str = "") -> int:
        """Its position, or -1 if it is new. After an error the result is never used."""
        try:
            found = counterpart(finder, entity, kind)
        except Ambiguous as cause:
            self._tell(codes.AMBIGUOUS, f"{of}{cause}", place)
            return -1
        if found is not None:
            return found
        alike = finder.nearest(entity.name)
        alike = finder.with_id(entity.id) if alike is None else alike
        near = "" if alike is None else finder.entities[alike].name
        if (near or kind == "state") and _PLURALS[kind] not in self._add:
            choices = "; ".join(e.name for e in finder.entities[:12])
            advice = f'Did you mean "{near}"?' if near else f"The states are: {choices}."
            self._tell(codes.UNMATCHED, f'{of}There is no {kind} "{entity.name}". {advice}', place)
        else:
            like = f', though it resembles "{near}"' if near else ""
            self._tell(codes.ADDED, f'{of}The {kind} "{entity.name}" is added{like}.', place)
        return -1

    def _positions(self, old: Sequence[Entity], new: Sequence[Entity], kind: str) -> list[int]:
        finder, found, seen = Finder(old, kind), [], dict[int, str]()
        for index, entity in enumerate(new):
            place = self._locate(index, None) if kind == "taxon" else self._locate(None, index)
            position = self._find(finder, entity, kind, place)
            if position in seen:
                message = f'"{seen[position]}" and "{entity.name}" are both "{old[position].name}".'
                self._tell(codes.AMBIGUOUS, message, place)
            elif position >= 0:
                seen[position] = entity.name
                if kind == "taxon" and _has_other_authority(entity, old[position]):
                    message = f'"{entity.name}" is taken to be "{old[position].name}".'
                    self._tell(codes.ASSUMED, message, place)
            found.append(position)
        return found

    def _match_taxa(self) -> list[int]:
        rows, taken = self._positions(self.taxa, self._new.taxa, "taxon"), set[str]()
        taken.update(entity.id for entity in (*self.taxa, *self.characters))
        for index, taxon in enumerate(self._new.taxa):
            if rows[index] < 0:
                rows[index] = len(self.taxa)
                key = unused(taxon.id, taken)
                self.taxa.append(
                    Taxon(id=key, label=taxon.label, detail=taxon.detail, facts=taxon.facts)
                )
                taken.add(key)
        return rows

    def _match_characters(self) -> dict[str, tuple[Character, int]]:
        positions = self._positions(self.characters, self._new.characters, "character")
        taken, columns = {entity.id for entity in (*self.taxa, *self.characters)}, {}
        for index, (source, position) in enumerate(
            zip(self._new.characters, positions, strict=True)
        ):
            if position < 0:
                position = len(self.characters)
                self.characters.append(self._added(source, unused(source.id, taken)))
                taken.add(self.characters[-1].id)
            else:
                self._fit(source, position, self._locate(None, index))
            columns[source.id] = source, position
        return columns

    def _added(self, source: Character, key: str) -> Character:
        states: dict[str, State] = {}
        for state in source.states:
            made = state_id(key, state.label, states)
            states[made] = State(id=made, label=state.label, detail=state.detail)
        self._states[source.id] = dict(zip((s.id for s in source.states), states, strict=True))
        return Character(
            id=key,
            label=source.label,
            detail=source.detail,
            type=source.type,
            states=tuple(states.values()),
            unit=source.unit,
            unit_prefix=source.unit_prefix,
        )

    def _fit(self, source: Character, position: int, place: Place) -> None:
        target = self.characters[position]
        if (source.categorical, source.numeric) != (target.categorical, target.numeric):
            message = f'"{source.name}" is {source.type} here, and {target.type} in the data set.'
            self._tell(codes.MISFIT, message, place)
        elif target.categorical:
            self._match_states(source, position, place)
        elif target.numeric:
            try:
                in_unit_of(Measurement(centre=Decimal(1)), source, target)
            except RangeError:
                has = f'"{target.full_unit}"' if target.full_unit else "no unit"
                message = f'"{source.name}" is in "{source.full_unit}", and the data set has {has}.'
                self._tell(codes.MISFIT, message, place)
            stated = source.full_unit or source.name.endswith(f"({target.full_unit})")
            if not stated and (unit := unit_in(target.full_unit)):
                message = f'"{source.name}" has no unit, and is taken to be in {unit.symbol}.'
                self._tell(codes.ASSUMED, message, place)

    def _match_states(self, source: Character, position: int, place: Place) -> None:
        target = self.characters[position]
        finder, states = Finder(target.states, "state"), {s.id: s for s in target.states}
        rows = [t.cells for t in self._new.taxa]
        rows += (x.cells for t in self._new.taxa for s in t.samples for x in s.specimens)
        values = (v for row in rows if source.id in row for v in row[source.id].all_values())
        used = {value.state for value in values if isinstance(value, StateValue)}
        wanted = [state for state in source.states if state.id in used]
        found = self._states[source.id] = self._digits(source, target, place)
        for state in wanted:
            if state.id not in found:
                index = self._find(finder, state, "state", place, f"{target.name}: ")
                key = target.states[index].id if index >= 0 else ""
                found[state.id] = key = key or state_id(target.id, state.label, states)
                states.setdefault(key, State(id=key, label=state.label))
        if target.type == "ordered" and len(states) > len(target.states) and "states" in self._add:
            message = f'New states go last in the order of "{target.name}".'
            self._tell(codes.ASSUMED, message, place)
        self.characters[position] = replace(target, states=tuple(states.values()))

    def _digits(self, source: Character, target: Character, place: Place) -> dict[str, str]:
        """Settle bare digits that are not plainly state numbers from 1."""
        labels = [plain(state.label) for state in target.states]
        digits = {
            s.name: s.id for s in source.states if s.name.isdecimal() and s.name not in labels
        }
        absent = [i for i, label in enumerate(labels) if _ABSENT.fullmatch(label)]
        binary = len(labels) == 2 and len(absent) == 1 and _PRESENT.fullmatch(labels[1 - absent[0]])
        if binary and "0" in digits and digits.keys() <= {"0", "1"}:
            meant = {"0": target.states[absent[0]], "1": target.states[1 - absent[0]]}
            message = f'{target.name}: 0 is read as "{meant["0"].name}", 1 as "{meant["1"].name}".'
            self._tell(codes.ASSUMED, message, place)
            return {key: meant[digit].id for digit, key in digits.items()}
        if "0" in digits:
            problem = "states are numbered from 1, so what 0 and the other digits mean is in doubt"
        elif digits.keys() == {"1"} and len(labels) == 2 and absent == [0]:
            problem = f'1 could be the first state, "{labels[0]}", or mean "{labels[1]}"'
        elif digits and any(map(str.isdecimal, labels)):
            problem = f"{min(digits)} could be a state's number or a new label"
        else:
            return {}
        self._tell(codes.AMBIGUOUS, f"{target.name}: {problem}.", place)
        return dict.fromkeys(digits.values(), "")

    def _cell(self, character: str, cell: Cell) -> Cell:
        return new_cell(
            values=tuple(self._value(character, value) for value in cell.values),
            note=cell.note,
            ranked=cell.ranked,
            ratings=cell.ratings,
            media=cell.media,
            origin=cell.origin,
            sample=cell.sample,
            source=cell.source,
            others=tuple(self._cell(character, other) for other in cell.others),
        )

    def _value(self, character: str, value: Value) -> Value:
        source, position = self.columns[character]
        if isinstance(value, StateValue):
            value = changed(value, state=self._states.get(character, {}).get(value.state, ""))
        elif isinstance(value, Measurement):
            value = in_unit_of(value, source, self.characters[position])
        uses = (replace(use, modifier=self._modifier(use.modifier)) for use in value.modifiers)
        return replace(value, modifiers=tuple(uses)) if value.modifiers else value

    def _modifier(self, key: str) -> str:
        if key not in self._modifiers:
            own, theirs = self._base.modifiers(), self._new.modifiers().get(key, Modifier(id=key))
            alike = (m for m in own.values() if (m.name, m.kind) == (theirs.name, theirs.kind))
            taken = {*own, *(m.id for m in self._modifiers.values())}
            self._modifiers[key] = next(alike, replace(theirs, id=unused(key, taken)))
        return self._modifiers[key].id

    def concepts(self) -> tuple[Concept, ...]:
        """The data set's own, and one for the modifiers that restated cells have brought."""
        own, concepts = self._base.modifiers(), self._base.concepts
        added = tuple(m for m in self._modifiers.values() if m.id not in own)
        key = unused("modifiers", {concept.id for concept in concepts})
        return (
            (*concepts, Concept(id=key, label="modifiers", modifiers=added)) if added else concepts
        )
