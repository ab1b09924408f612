"""Merging an edited copy: its changes come in, later changes stay, and only true conflicts stop."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from ..model import (
    Cell,
    Character,
    Dataset,
    Diagnostic,
    Entity,
    Locator,
    Place,
    StateValue,
    Status,
    Taxon,
    replace,
)
from ..model.finding import fold
from ..model.text import plain, unused
from ..remainder.origin import Marks, Origin, cell_mark, marks_of
from ..remainder.rename import rename
from ..text.cells import CellWords
from ..text.lists import quoted
from . import codes
from .subset import subset
from .values import OUTCOMES, both, with_notes_of

E = TypeVar("E", bound=Entity)


def came_from(origin: Origin, dataset: Dataset) -> bool:
    """Whether it is a version of this data set. Ids alone do not tell, as programs number alike."""

    def is_known(old: Mapping[str, Marks], entities: Sequence[Entity]) -> bool:
        same = sum(
            e.id in old and old[e.id].get("label") == marks_of(e).get("label") for e in entities
        )
        return 2 * same >= min(len(old), len(entities))

    return is_known(origin.characters, dataset.characters) and is_known(origin.taxa, dataset.taxa)


def _shared_ids(
    mine: Sequence[Entity], theirs: Sequence[Entity], old: Mapping[str, object]
) -> list[str]:
    """What both sides have added is one thing if it has one name."""
    added = {fold(entity.name): entity.id for entity in mine if entity.id not in old}
    taken, ids = {*old, *(entity.id for entity in mine)}, []
    for entity in theirs:
        ids.append(
            entity.id
            if entity.id in old
            else added.pop(fold(entity.name), "") or unused(entity.id, taken)
        )
        taken.add(ids[-1])
    return ids


def _order(mine: list[str], theirs: list[str], old: Sequence[str]) -> list[str]:
    """That of the side which reordered, with what only the other has after its neighbour."""
    common = set(mine).intersection(theirs, old)
    is_as_it_was = [key for key in mine if key in common] == [key for key in old if key in common]
    leading, other = (theirs, mine) if is_as_it_was else (mine, theirs)
    following: dict[str | None, list[str]] = {}
    last, placed = None, set(leading)
    for key in other:
        if key in placed:
            last = key
        else:
            following.setdefault(last, []).append(key)
    return [
        *following.get(None, ()),
        *(x for key in leading for x in (key, *following.get(key, ()))),
    ]


class ThreeWay:
    def __init__(
        self,
        mine: Dataset,
        theirs: Dataset,
        origin: Origin,
        locate: Locator,
        on_conflict: str | None,
        deletes: bool = False,
    ) -> None:
        """With `deletes`, the taxa and characters that the copy lacks are left out."""
        self._deletes = deletes
        own = {character.id: character.states for character in mine.characters}
        characters = _shared_ids(mine.characters, theirs.characters, origin.characters)
        states = [
            _shared_ids(own.get(key, ()), character.states, origin.states.get(key, {}))
            for key, character in zip(characters, theirs.characters, strict=True)
        ]
        self._theirs = rename(
            theirs, characters, states, _shared_ids(mine.taxa, theirs.taxa, origin.taxa)
        )
        self._mine, self._origin, self._locate = mine, origin, locate
        self._outcome = OUTCOMES.get(on_conflict or "", "")
        self._my_characters = {character.id: character for character in mine.characters}
        self._their_columns = {
            character.id: i for i, character in enumerate(self._theirs.characters)
        }
        self._their_rows = {taxon.id: i for i, taxon in enumerate(self._theirs.taxa)}
        self._words = CellWords(mine), CellWords(self._theirs)
        self._edited: set[str] = set()
        """The characters in which my cells are not as they were."""
        self.counts: Counter[str] = Counter()
        self.diagnostics: list[Diagnostic] = []

    def merged(self) -> Dataset:
        mine, theirs, origin = self._mine, self._theirs, self._origin
        taxa = self._members(mine.taxa, theirs.taxa, origin.taxa, self._taxon)
        used = {
            (key, value.state)
            for taxon in taxa
            for row in (taxon.cells, *(x.cells for s in taxon.samples for x in s.specimens))
            for key, cell in row.items()
            for value in cell.all_values()
            if isinstance(value, StateValue)
        }
        characters = self._members(
            mine.characters,
            theirs.characters,
            origin.characters,
            lambda a, b: self._character(a, b, used),
        )
        kept = {character.id for character in characters}
        taxa = tuple(
            t if kept >= t.cells.keys() or t.id not in self._their_rows else self._within(t, kept)
            for t in taxa
        )
        whole = self._fields(mine, theirs, origin.own, self._locate(None, None))
        whole = replace(whole, characters=characters, taxa=taxa)
        return self._without_deleted(whole) if self._deletes else whole

    def _without_deleted(self, whole: Dataset) -> Dataset:
        gone = self._origin.taxa.keys() - self._their_rows.keys()
        taxa = [n for n, taxon in enumerate(whole.taxa, 1) if taxon.id not in gone]
        gone = self._origin.characters.keys() - self._their_columns.keys()
        characters = [n for n, one in enumerate(whole.characters, 1) if one.id not in gone]
        if (len(taxa), len(characters)) == (len(whole.taxa), len(whole.characters)):
            return whole
        return replace(
            subset(whole, taxa=taxa, characters=characters), keys=whole.keys, names=whole.names
        )

    def _within(self, taxon: Taxon, characters: set[str]) -> Taxon:
        """Without their scores of the characters that I have deleted."""
        gone = self._origin.characters.keys() - characters
        return replace(
            taxon, cells={key: cell for key, cell in taxon.cells.items() if key not in gone}
        )

    def _tell(
        self, code: Callable[..., Diagnostic], message: str, place: Place, **about: str
    ) -> None:
        self.diagnostics.append(code(message, place, **about))

    def _conflict(self, message: str, place: Place, **about: str) -> None:
        ending = f" {self._outcome.capitalize()}." if self._outcome else ""
        self._tell(
            codes.SETTLED if self._outcome else codes.CONFLICT, message + ending, place, **about
        )

    def _members(
        self,
        mine: Sequence[E],
        theirs: Sequence[E],
        old: Mapping[str, Marks],
        merge: Callable[[E, E], E],
    ) -> tuple[E, ...]:
        """A colleague may delete rows only to have less to look at, so none of mine goes."""
        own, other = ({entity.id: entity for entity in side} for side in (mine, theirs))
        place, found = Place(self._locate(None, None).file), {}
        for key, entity in (own | other).items():
            kind = type(entity).__name__.lower()
            if key in own and key in other:
                found[key] = merge(own[key], other[key])
            elif key in own or key not in old:
                found[key] = entity
                if key in old and kind != "state" and not self._deletes:
                    self._tell(
                        codes.NOT_REMOVED, f'The copy lacks the {kind} "{entity.name}".', place
                    )
                elif key not in own:
                    self._tell(codes.ADDED, f'The {kind} "{entity.name}" is added.', place)
            elif self._was_edited(entity, old[key]):
                self._conflict(
                    f'The {kind} "{entity.name}" is deleted here, but edited in the copy.',
                    place,
                )
                found |= {key: entity} if self._outcome in ("replaced", "combined") else {}
        order = _order(list(own), [key for key in other if key in found], list(old))
        return tuple(found[key] for key in order)

    def _was_edited(self, theirs: Entity, old: Marks) -> bool:
        columns, cells = list(self._origin.characters), self._origin.cells
        if isinstance(theirs, Taxon):
            return (
                marks_of(theirs) != old
                or [cell_mark(theirs.cells.get(c)) for c in columns] != cells[theirs.id]
            )
        if isinstance(theirs, Character):
            at, taxa = columns.index(theirs.id), (t for t in self._theirs.taxa if t.id in cells)
            return marks_of(theirs) != old or any(
                cell_mark(t.cells.get(theirs.id)) != cells[t.id][at] for t in taxa
            )
        return marks_of(theirs) != old

    def _fields(self, mine: E, theirs: E, old: Marks, place: Place) -> E:
        own, other, changes = marks_of(mine), marks_of(theirs), {}
        for name in sorted({*own, *other}):
            if other.get(name) in (old.get(name), own.get(name)):
                continue
            if own.get(name) != old.get(name):
                texts = [getattr(side, name) for side in (mine, theirs)]
                shown = [quoted(plain(t)) for t in texts if isinstance(t, str) and name != "detail"]
                values = (
                    f": {shown[0]} in the data set, {shown[1]} in the copy"
                    if len(shown) == 2
                    else ""
                )
                self._conflict(
                    f'Both have changed the {name.replace("_", " ")} of "{mine.name}"{values}.',
                    place,
                )
            if own.get(name) == old.get(name) or self._outcome == "replaced":
                changes[name] = getattr(theirs, name)
        return replace(mine, **changes)

    def _character(
        self, mine: Character, theirs: Character, used: set[tuple[str, str]]
    ) -> Character:
        place, old = (
            self._locate(None, self._their_columns[mine.id]),
            self._origin.states.get(mine.id, {}),
        )
        if mine.full_unit != theirs.full_unit and mine.id in self._edited:
            message = (
                f'"{mine.name}" is in "{mine.full_unit}" in the data set and "{theirs.full_unit}" '
                "in the copy, and figures in both units would be mixed."
            )
            self._tell(codes.MISFIT, message, place)
        listed = {state.id for state in theirs.states}
        # One that I have deleted comes back if their cells use it.
        spared = {
            key: marks
            for key, marks in old.items()
            if (mine.id, key) not in used or key not in listed
        }
        states = self._members(
            mine.states,
            theirs.states,
            spared,
            lambda a, b: self._fields(a, b, old.get(a.id, {}), place),
        )
        gone = [state for state in states if state.id in old and state.id not in listed]
        for state in (state for state in gone if (mine.id, state.id) in used):
            self._tell(
                codes.NOT_REMOVED, f'{mine.name}: the copy lacks the state "{state.name}".', place
            )
        states = tuple(s for s in states if s not in gone or (mine.id, s.id) in used)
        return replace(
            self._fields(mine, theirs, self._origin.characters.get(mine.id, {}), place),
            states=states,
        )

    def _taxon(self, mine: Taxon, theirs: Taxon) -> Taxon:
        row, cells = self._their_rows[mine.id], dict(mine.cells)
        old = dict(zip(self._origin.characters, self._origin.cells.get(mine.id, ()), strict=False))
        for key, column in self._their_columns.items():
            own, other = mine.cells.get(key), theirs.cells.get(key)
            if not (own or other or old.get(key)) or (
                key not in self._my_characters and key in old
            ):
                continue
            was, own_mark, other_mark = old.get(key, 0), cell_mark(own), cell_mark(other)
            self._note_unit(key, is_mine=own_mark != was, is_theirs=other_mark != was)
            is_merged_again = (
                own
                and other
                and own_mark != was
                and own_mark == cell_mark(with_notes_of(own, other)[0])
            )
            if other_mark in (was, own_mark) or is_merged_again:
                self.counts["unchanged"] += 1
            elif cell := self._cell(
                own, other, own_mark != was, mine, self._locate(row, column), key
            ):
                cells[key] = cell
            else:
                cells.pop(key, None)
        merged = self._fields(
            mine, theirs, self._origin.taxa.get(mine.id, {}), self._locate(row, None)
        )
        return replace(merged, cells=cells)

    def _note_unit(self, key: str, is_mine: bool, is_theirs: bool) -> None:
        """If one side changed the unit, an edit on the other side would be in the wrong one."""
        own = self._my_characters.get(key)
        if (is_mine or is_theirs) and own and own.numeric:
            kept_it = marks_of(own).get("unit") == self._origin.characters.get(key, {}).get("unit")
            self._edited.update([key] if (is_mine if kept_it else is_theirs) else ())

    def _cell(
        self,
        own: Cell | None,
        other: Cell | None,
        is_edited: bool,
        taxon: Taxon,
        place: Place,
        key: str,
    ) -> Cell | None:
        theirs = self._theirs.characters[self._their_columns[key]]
        character = self._my_characters.get(key, theirs)
        about = {"taxon": taxon.name, "character": character.name}
        outcome = "filled" if own is None else "cleared" if other is None else "changed"
        if is_edited:
            outcome, subject = self._outcome, f"{taxon.name}, {character.name}"
            values = self._words[0].cell(own, character), self._words[1].cell(other, theirs)
            self._conflict(
                f"{subject}: the data set now has {values[0]}; the copy, {values[1]}.",
                place,
                **about,
            )
        self.counts[outcome] += 1
        if outcome in ("kept", "") or (outcome == "combined" and other is None):
            return own
        if own and other and outcome == "combined":
            return both(own, other)
        if own is None or (
            other
            and [replace(v, note="") for v in own.values]
            == [replace(v, note="") for v in other.values]
        ):
            return other  # only a note was edited
        cell, lost = with_notes_of(own, other or Cell())
        for note in lost:
            self._tell(
                codes.NOTE_DROPPED,
                f"{taxon.name}, {character.name}: {quoted(note)}.",
                place,
                **about,
            )
        if own.has("withheld") and not cell.has("withheld"):
            cell = replace(cell, values=(*cell.values, Status(code="withheld")))
        return replace(cell, estimate=None) if other or cell != Cell() else None
