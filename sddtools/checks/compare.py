"""The differences between two data sets.

The walk goes by the model's own list of fields, so a new field is compared without a change here.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from ..model import (
    Cell,
    Character,
    Dataset,
    Directive,
    Entity,
    Record,
    Rule,
    Specimen,
    State,
    Taxon,
    Wording,
    canonical_rules,
    replace,
)
from ..model.text import caption, resolve_notes
from ..text.cells import WITHHELD, CellWords
from ..text.figures import figure
from ..text.lists import listing, quoted, shorten
from .align import align, moved

Kind = Literal["added", "removed", "moved", "changed"]

_OPAQUE = ("xml", "use_xml", "file_xml", "data", "overlays")
"""Kept as their source had them, so they may hold something private in any form."""
_SINGULAR = {"taxa": "taxon", "hierarchies": "hierarchy", "entries": "entry"}
_FEW_IDS = 3
_SHOWN = 160


@dataclass(frozen=True, slots=True)
class Difference:
    """`a` and `b` are in words, and None on a side that lacks the thing."""

    kind: Kind
    taxon: str | None
    character: str | None
    field: str
    """Field names of the model, joined by dots, such as "characters.states.label"."""
    a: str | None
    b: str | None
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class _Where:
    path: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    taxon: Taxon | None = None
    character: str | None = None
    withheld: frozenset[str] = frozenset()

    def field(self, name: str) -> "_Where":
        return dataclasses.replace(
            self, path=(*self.path, name), words=(*self.words, name.replace("_", " "))
        )

    def member(self, member: Any, index: int) -> "_Where":
        kind = _SINGULAR.get(self.words[-1]) or self.words[-1].removesuffix("s")
        name = member.name if isinstance(member, Entity | Directive) else getattr(member, "id", "")
        words = f"{kind} {quoted(name) if name else index + 1}"
        return dataclasses.replace(
            self,
            words=(*self.words[:-1], words),
            taxon=member if isinstance(member, Taxon) else self.taxon,
            character=name if isinstance(member, Character) else self.character,
        )

    def difference(self, kind: Kind, a: str | None, b: str | None, what: str) -> Difference:
        place = ", ".join(self.words)
        message = f"{place[:1].upper()}{place[1:]}: {what}."
        taxon = self.taxon.name if self.taxon else None
        return Difference(kind, taxon, self.character, ".".join(self.path), a, b, message)

    def changed(self, a: str, b: str) -> Difference:
        return self.difference("changed", a, b, f"{a} in the first, {b} in the second")


def diff(a: Dataset, b: Dataset) -> list[Difference]:
    """Empty if and only if the data sets are equal. Private text is compared but not shown."""
    return [] if a == b else list(_Comparison(a, b).differences())


def _new_ids(a: Sequence[Entity], b: Sequence[Entity], pairs: dict[int, int]) -> dict[str, str]:
    return {b[j].id: a[i].id for i, j in pairs.items() if a[i].id != b[j].id}


def _holds_records(*values: Any) -> bool:
    members = [value[0] if isinstance(value, tuple) else None for value in values if value]
    return bool(members) and all(
        isinstance(m, Record) and not isinstance(m, Wording | Rule) for m in members
    )


class _Comparison:
    def __init__(self, a: Dataset, b: Dataset) -> None:
        self._a, self._b = a, b
        self._pairs = {f: align(getattr(a, f), getattr(b, f)) for f in ("characters", "taxa")}
        self._characters = {c.id: (index, c) for index, c in enumerate(a.characters)}
        self._reordered = bool(moved(self._pairs["characters"]))
        self._partner: dict[str, Character] = {}
        """Each character of `b` by its id in `a`, with its states under their ids in `a`."""
        self._state_ids: dict[str, dict[str, str]] = {}
        for i, j in self._pairs["characters"].items():
            own, other = a.characters[i], b.characters[j]
            pairs = {} if own.states == other.states else align(own.states, other.states)
            self._reordered |= bool(moved(pairs))
            ids = self._state_ids[other.id] = _new_ids(own.states, other.states, pairs)
            states = tuple(replace(s, id=ids.get(s.id, s.id)) for s in other.states)
            self._partner[own.id] = replace(other, states=states)
        # A character that one side lacks is one difference, not one for each of its cells.
        paired = {character.id for character in self._partner.values()}
        self._one_sided = {c.id for c in b.characters} - paired | self._characters.keys()
        self._one_sided -= self._partner.keys()
        self._words = CellWords(a), CellWords(b)

    def differences(self) -> Iterator[Difference]:
        from ..remainder.rename import Restater

        a, b = self._a, self._b
        characters = _new_ids(a.characters, b.characters, self._pairs["characters"])
        restate = Restater(
            characters, self._state_ids, _new_ids(a.taxa, b.taxa, self._pairs["taxa"])
        )
        return self._record(a, restate(b), _Where())

    def _record(self, a: Any, b: Any, where: _Where, skip: str = "") -> Iterator[Difference]:
        if isinstance(a, Taxon):
            hidden = (k for t in (a, b) for k, cell in t.cells.items() if cell.has("withheld"))
            where = dataclasses.replace(where, withheld=frozenset(hidden)) if a.samples else where
        for field in a.__dict__:
            old, new = getattr(a, field), getattr(b, field)
            if field == skip or old == new:
                continue
            inner = where.field(field)
            if field == "cells" and isinstance(a, Taxon | Specimen):
                yield from self._cells(old, new, where)
            elif field == "rules":
                yield from self._rules(old, new, inner)
            elif field == "numbering" and (self._reordered or self._one_sided):
                continue  # it follows from differences that are reported
            elif _holds_records(old, new):
                pairs = self._pairs.get(field) if isinstance(a, Dataset) else None
                # Ids of states may be made from the id of their character.
                with_ids = not (isinstance(a, Character) and a.id != b.id and field == "states")
                yield from self._members(old, new, inner, pairs, with_ids)
            elif isinstance(old, Record) and type(old) is type(new):
                yield from self._record(old, new, inner)
            elif field in _OPAQUE:
                yield inner.difference("changed", None, None, "the uninterpreted content differs")
            else:
                yield _contrast(inner, _words(old), _words(new))

    def _members(
        self,
        a: Sequence[Any],
        b: Sequence[Any],
        where: _Where,
        pairs: dict[int, int] | None,
        with_ids: bool,
    ) -> Iterator[Difference]:
        pairs = align(a, b) if pairs is None else pairs
        for i in sorted(set(range(len(a))).difference(pairs)):
            at = where.member(a[i], i)
            yield at.difference("removed", at.words[-1], None, "only in the first")
        for j in sorted(set(range(len(b))).difference(pairs.values())):
            at = where.member(b[j], j)
            yield at.difference("added", None, at.words[-1], "only in the second")
        for i in moved(pairs):
            old, new = str(i + 1), str(pairs[i] + 1)
            what = f"number {old} in the first, {new} in the second"
            yield where.member(a[i], i).difference("moved", old, new, what)
        ids = []
        for i, j in pairs.items():
            if a[i] == b[j]:
                continue
            at = where.member(a[i], i)
            if not isinstance(a[i], Entity):
                yield from self._record(a[i], b[j], at)
                continue
            yield from self._record(a[i], b[j], at, skip="id")
            # An id that changes with its label is part of that difference.
            if with_ids and a[i].id != b[j].id and a[i].label == b[j].label:
                ids.append(at.field("id").changed(quoted(a[i].id), quoted(b[j].id)))
        if len(ids) > _FEW_IDS:
            what = f"{len(ids)} have other ids, such as {ids[0].a} and {ids[0].b}"
            at = dataclasses.replace(where, path=(*where.path, "id"))
            ids = [at.difference("changed", ids[0].a, ids[0].b, what)]
        yield from ids

    def _rules(
        self, a: tuple[Rule, ...], b: tuple[Rule, ...], where: _Where
    ) -> Iterator[Difference]:
        # Rules are listed in the order of their controllers and states.
        known = self._characters
        if not self._reordered or canonical_rules(a, known) != canonical_rules(b, known):
            yield _contrast(where, self._rule_words(a), self._rule_words(b))

    def _rule_words(self, rules: tuple[Rule, ...]) -> str:
        def condition(key: str, states: tuple[str, ...]) -> str:
            character = self._characters[key][1] if key in self._characters else Character(id=key)
            names = {state.id: state for state in character.states}
            listed = (quoted(names.get(s, State(id=s)).name) for s in states)
            return f"{quoted(character.name)} is {' or '.join(listed)}"

        words = (
            f"{'only ' * (rule.effect == 'applicable')}{rule.effect} if "
            + " or ".join(condition(c.character, c.states) for c in rule.conditions)
            for rule in rules
        )
        return "; ".join(words) or "none"

    def _cells(self, a: dict[str, Cell], b: dict[str, Cell], row: _Where) -> Iterator[Difference]:
        for key in a | b:
            old, new = a.get(key), b.get(key)
            if key in self._one_sided or old == new:
                continue
            own = self._characters[key][1] if key in self._characters else Character(id=key)
            where = dataclasses.replace(
                row,
                path=(*row.path, "cells"),
                words=(*row.words, f"character {quoted(own.name)}"),
                character=own.name,
            )
            kind: Kind = "added" if old is None else "removed" if new is None else "changed"
            first = self._words[0].cell(old, own)
            second = self._words[1].cell(new, self._partner.get(key, own))
            # What one side withholds, the other must not give away.
            if key in row.withheld or WITHHELD in (first, second):
                yield where.difference(kind, None, None, f"{WITHHELD} differs")
            elif first != second:
                yield where.difference(
                    kind, first, second, f"{first} in the first, {second} in the second"
                )
            else:
                for path, x, y in _leaves(old, new, ()):
                    at = where
                    for field in path:
                        at = at.field(field)
                    if path[-1] in _OPAQUE:
                        yield at.difference(kind, None, None, "the uninterpreted content differs")
                    else:
                        yield _contrast(at, _words(x, in_cell=True), _words(y, in_cell=True))


def _leaves(a: Any, b: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    """The smallest parts of two cells that differ."""
    if a == b:
        return
    if isinstance(a, Record) and type(a) is type(b):
        for field in a.__dict__:
            yield from _leaves(getattr(a, field), getattr(b, field), (*path, field))
    elif _holds_records(a, b) and len(a) == len(b):
        for old, new in zip(a, b, strict=True):
            yield from _leaves(old, new, path)
    else:
        yield path, a, b


def _words(value: Any, *, in_cell: bool = False) -> str:
    if value is None or value in ("", (), {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return f'"{resolve_notes(value, "drop" if in_cell else "brackets")}"'
    if isinstance(value, Decimal | float | int):
        return figure(value) if isinstance(value, Decimal) else str(value)
    if isinstance(value, Wording):
        about = ", ".join(filter(None, (value.language, value.role, value.audience)))
        text = "a private note" if value.role == "InternalNotes" else value.text
        return _words(text, in_cell=in_cell) + (f" ({about})" if about else "")
    if isinstance(value, Entity):
        return quoted(value.id if in_cell else caption(value.label) or value.id)
    if isinstance(value, Record):
        value = {f: getattr(value, f) for f in value.__dict__ if f not in _OPAQUE}
    if isinstance(value, dict):
        given = ((k, v) for k, v in value.items() if v not in (None, "", (), {}))
        return ", ".join(f"{k} {_words(v, in_cell=in_cell)}" for k, v in given)
    return listing([_words(member, in_cell=in_cell) for member in value])


def _contrast(where: _Where, a: str, b: str) -> Difference:
    if a == b:
        what = f"{shorten(a)} in both, but a private comment or a detail not shown here differs"
        return where.difference("changed", shorten(a), shorten(b), what)
    alike = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), 0)
    if max(len(a), len(b)) > _SHOWN and (start := alike - _SHOWN // 4) > 0:
        a, b = f"...{a[start:]}", f"...{b[start:]}"
    return where.changed(shorten(a, _SHOWN), shorten(b, _SHOWN))
