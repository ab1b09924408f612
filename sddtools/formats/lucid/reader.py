"""A Lucid key as a data set."""

from collections import Counter
from decimal import Decimal
from typing import Any

from ...model import (
    INAPPLICABLE,
    UNKNOWN,
    Cell,
    Character,
    CharacterTree,
    Concept,
    Dataset,
    Entity,
    Hierarchy,
    HierarchyNode,
    Measurement,
    ModifierUse,
    Place,
    Scope,
    State,
    StateValue,
    Status,
    Taxon,
    TaxonName,
    TreeNode,
    Value,
    character_id,
    state_id,
    taxon_id,
)
from ...model.text import escape
from ...ranges.units import split_unit
from ...tables import is_missing
from ...tables.cells import read_number
from ..base import Reading
from ..credits import Credits, with_credits
from . import codes
from . import key as lucid
from .key import Item, Key, Range, walk

_RARELY, _PERHAPS, _MISTAKENLY, _UNSCOPED = (
    ModifierUse(modifier=modifier.id) for modifier in lucid.SCORE_CONCEPT.modifiers
)
_MODIFIERS: dict[int, tuple[ModifierUse, ...]] = {
    lucid.PRESENT: (),
    lucid.RARE: (_RARELY,),
    lucid.UNCERTAIN: (_PERHAPS,),
    lucid.MISINTERPRETED: (_MISTAKENLY,),
    lucid.RARELY_MISINTERPRETED: (_RARELY, _MISTAKENLY),
    lucid.NOT_SCOPED: (_UNSCOPED,),
}
_OUT_OF_SCOPE = Cell(
    values=(Status(code="unknown", modifiers=(_UNSCOPED,)), Status(code="inapplicable"))
)


def to_reading(key: Key) -> Reading:
    reader = _Reader(key)
    lines = (reader.taxon_lines, reader.character_lines)

    def locate(taxon: int | None, character: int | None) -> Place:
        if character is not None:
            return Place(key.file, lines[1][character])
        return Place(key.file, None if taxon is None else lines[0][taxon])

    return Reading((reader.dataset(),), key.diagnostics, (locate,))


def _about(item: Item) -> dict[str, Any]:
    return {"detail": escape(item.comments), "media": tuple(item.media)}


def _labels(top: list[Item], joint: str) -> dict[Item | None, str]:
    """A name that recurs, such as "colour" or "male", takes its parent's before it."""
    uses = Counter(item.name for item, _ in walk(top) if item.kind != "state")
    labels: dict[Item | None, str] = {}
    for item, parent in walk(top):
        recurs = parent and uses[item.name] > 1
        labels[item] = f"{labels[parent]}{joint}{item.name}" if recurs else item.name
    return labels


class _Reader:
    def __init__(self, key: Key) -> None:
        self._key = key
        self._unscoped = INAPPLICABLE if key.unscoped_is_inapplicable else _OUT_OF_SCOPE
        self._cells: dict[Item, dict[str, Cell]] = {item: {} for item, _ in walk(key.entities)}
        self.taxon_lines: list[int | None] = []
        self.character_lines: list[int | None] = []

    def dataset(self) -> Dataset:
        key = self._key
        authors = (Entity(id="authors", label=escape(key.authors)),) if key.authors else ()
        parts = self._features()
        parts |= self._entities()
        dataset = Dataset(
            label=escape(key.title), detail=escape(key.description), agents=authors, **parts
        )
        return with_credits(dataset, Credits(authors))

    def _features(self) -> dict[str, Any]:
        labels = _labels(self._key.features, ": ")
        characters: dict[str, Character] = {}
        groups: dict[Item | None, str] = {None: ""}
        concepts, nodes = [], []
        for item, parent in walk(self._key.features):
            states = [child for child in item.children if child.kind == "state"]
            if item.kind == "feature" and (not states or len(states) < len(item.children)):
                concept = f"group.{len(groups)}"
                groups[item] = f"node.{len(groups)}"
                concepts.append(Concept(id=concept, label=escape(item.name), **_about(item)))
                nodes.append(TreeNode(id=groups[item], parent=groups[parent], concept=concept))
            if states or item.kind == "numeric":
                identifier = character_id(escape(labels[item]), characters)
                make = self._categorical if states else self._numeric
                characters[identifier] = make(item, identifier, labels[item])
                self.character_lines.append(item.line)
                nodes.append(TreeNode(parent=groups[parent], character=identifier))
        tree = CharacterTree(id="lucid.features", label="Features", nodes=tuple(nodes))
        return {
            "characters": tuple(characters.values()),
            "concepts": (*concepts, lucid.SCORE_CONCEPT),
            "trees": (tree,) if concepts else (),
        }

    def _entities(self) -> dict[str, Any]:
        labels = _labels(self._key.entities, " ")
        nested = any(item.children for item in self._key.entities)
        ids: dict[Item | None, str] = {}
        taken: set[str] = set()
        taxa, names, nodes = [], [], []
        for item, parent in walk(self._key.entities):
            label = escape(labels[item])
            ids[item] = own = taxon_id(label, taken)
            taken.add(own)
            is_taxon = self._cells[item] or not item.children
            if nested:
                about = {} if is_taxon else _about(item)
                names.append(TaxonName(id=f"name.{own}", label=escape(item.name), **about))
                above = f"entity.{ids[parent]}" if parent else ""
                nodes.append(HierarchyNode(id=f"entity.{own}", parent=above, name=names[-1].id))
            if is_taxon:
                scope, cells = Scope(names=(f"name.{own}",) if nested else ()), self._cells[item]
                taxa.append(Taxon(id=own, label=label, cells=cells, scope=scope, **_about(item)))
                self.taxon_lines.append(item.line)
        tree = Hierarchy(id="lucid.entities", label="Entities", nodes=tuple(nodes))
        return {"taxa": tuple(taxa), "names": tuple(names), "hierarchies": (tree,) * nested}

    def _categorical(self, feature: Item, identifier: str, label: str) -> Character:
        items = [child for child in feature.children if child.kind == "state"]
        states: dict[str, State] = {}
        for item in items:
            own = state_id(identifier, escape(item.name), states)
            states[own] = State(id=own, label=escape(item.name), **_about(item))
        known: dict[tuple[int, ...], Cell] = {}
        for entity in {entity for item in items for entity in item.scores}:
            scores = tuple(item.scores.get(entity, lucid.ABSENT) for item in items)
            if scores not in known:
                known[scores] = self._states_cell(dict(zip(states, scores, strict=True)))
            self._cells[entity][identifier] = known[scores]
        return Character(
            id=identifier, label=escape(label), states=tuple(states.values()), **_about(feature)
        )

    def _states_cell(self, scores: dict[str, int]) -> Cell:
        used = set(scores.values())
        if used == {lucid.NOT_SCOPED}:
            return self._unscoped
        # Where no state is ruled out, the uncertain ones say only that the rest is unknown.
        rest_unknown = lucid.UNCERTAIN in used and lucid.ABSENT not in used
        values: list[Value] = [
            StateValue(
                state=state,
                frequency=Decimal(0) if score == lucid.NOT_SCOPED else None,
                modifiers=_MODIFIERS[score],
            )
            for state, score in scores.items()
            if score and not (rest_unknown and score == lucid.UNCERTAIN)
        ]
        return Cell(values=(*values, *UNKNOWN.values * rest_unknown))

    def _numeric(self, feature: Item, identifier: str, label: str) -> Character:
        name, unit = (label, feature.unit) if feature.unit else split_unit(label)
        for entity, rows in feature.ranges.items():
            self._cells[entity][identifier] = self._numbers_cell(f"{entity.name}, {label}", rows)
        return Character(
            id=identifier, label=escape(name), type="real", unit=escape(unit), **_about(feature)
        )

    def _numbers_cell(self, where: str, rows: list[Range]) -> Cell:
        if all(row.score == lucid.NOT_SCOPED for row in rows):
            return self._unscoped
        values: list[Value] = []
        notes = []
        for row in rows:
            words = "–".join(dict.fromkeys(text for text in row.figures if not is_missing(text)))
            if row.score in (lucid.MISINTERPRETED, lucid.RARELY_MISINTERPRETED):
                words = f"{words} by misinterpretation"
            elif not words or (words == "0" and row.score in (lucid.UNCERTAIN, lucid.NOT_SCOPED)):
                values += UNKNOWN.values
                continue
            elif measurement := _measurement(row):
                values.append(measurement)
                continue
            notes.append(words)
            message = f'{where}: "{words}" is kept as a note, not as a number.'
            self._key.diagnostics.append(
                codes.NOT_A_NUMBER(message, Place(self._key.file, row.line))
            )
        return Cell(values=tuple(values) or UNKNOWN.values, note=escape("; ".join(notes)))


def _measurement(row: Range) -> Measurement | None:
    try:
        lowest, low, high, highest = (
            None if is_missing(text) else read_number(text.removesuffix("?").strip(), decimal)
            for text in row.figures
            for decimal in [None if "," in text else "."]
        )
    except ValueError:
        return None
    doubted = any(text.endswith("?") and not is_missing(text) for text in row.figures)
    modifiers = _MODIFIERS[lucid.UNCERTAIN if doubted else row.score]
    lowest, highest = None if lowest == low else lowest, None if highest == high else highest
    if low is not None and low == high:
        return Measurement(min=lowest, centre=low, max=highest, modifiers=modifiers)
    return Measurement(min=lowest, low=low, high=high, max=highest, modifiers=modifiers)
