"""A data set as a Lucid key, with every cell resolved."""

from collections import Counter
from collections.abc import Sequence, Set

from ...matrix import Matrix, Resolved, bits
from ...model import Character, Dataset, Entity, StateValue, UsageError, Value
from ...model.text import plain
from ...text.frequency import RARE, SHARES, implied_frequency
from ..credits import credits_of
from ..dropped import RESOLVED, count_dropped
from ..interactive import MAX_DEPTH, RANGE_FIELDS, Branch, closed_ranges, nested_taxa, only_matrix
from . import key as lucid
from .key import Item, Key, Range

_KEEPS = (
    RESOLVED
    | RANGE_FIELDS
    | {"modifiers", "modifier", "kind", "lower", "upper", "concepts", "concept", "trees", "nodes"}
    | {"parent", "character", "hierarchies", "names", "name", "Taxon.scope", "frequency"}
)
_SURE_FROM = 0.9


def to_key(
    datasets: Sequence[Dataset], keeps: Set[str]
) -> tuple[Key, Counter[str], tuple[int, int]]:
    """The key, what it leaves out, and how many taxa and characters it has.

    `keeps` names the fields that the file holds besides names, trees and scores.
    """
    dataset, dropped = only_matrix(datasets, "A Lucid key")
    dropped.update(count_dropped(dataset, _KEEPS | keeps, {"Dataset.label"} - keeps))
    dropped["further trees and hierarchies"] += len(dataset.trees[1:] + dataset.hierarchies[1:])
    credits = credits_of(dataset)
    if "agents" in keeps and credits.creators and not any(credits[1:]):
        dropped["XML attributes and elements"] -= 1  # it names the authors and nothing else
    writer = _Writer(dataset, dropped, is_marked=bool(keeps))
    if not writer.key.entities or not writer.key.features:
        raise UsageError("A Lucid key needs taxa, and characters that have states or numbers.")
    size = len(dataset.taxa), sum(character.observable for character in dataset.characters)
    return writer.key, dropped, size


def _describe(item: Item, entity: Entity) -> Item:
    item.comments, item.media = plain(entity.detail), list(entity.media)
    return item


class _Writer:
    def __init__(self, dataset: Dataset, dropped: Counter[str], is_marked: bool) -> None:
        self._dataset, self._dropped, self._matrix = dataset, dropped, Matrix(dataset)
        self._modifiers = dataset.modifiers()
        # Lucid discards an unscored entity, so only what was unscored in Lucid is left so.
        self._from_lucid = lucid.UNSCOPED.id in self._modifiers
        self._lost: list[str] = []
        """What the cell in hand has lost."""
        self._inapplicable, self._has_unscoped = 0, False
        self._entities: dict[int, Item] = {}
        authors = "; ".join(person.name for person in credits_of(dataset).creators)
        self.key = Key("", plain(dataset.label), plain(dataset.detail), authors)
        self.key.entities = [self._entity(branch, "") for branch in nested_taxa(dataset)]
        self._add_features()
        if is_marked and not self._has_unscoped:
            self.key.unscoped_is_inapplicable = bool(self._inapplicable)
        else:
            dropped['the certainty that "not scoped" means inapplicable'] += self._inapplicable

    def _entity(self, branch: Branch, above: str) -> Item:
        taxon = None if branch.taxon is None else self._dataset.taxa[branch.taxon]
        entity = taxon or branch.name or Entity()
        item = _describe(Item("entity", entity.name or "unnamed"), entity)
        if branch.name and entity.name == f"{above} {branch.name.name}":
            item.name = branch.name.name
        if branch.taxon is not None:
            self._entities[branch.taxon] = item
        item.children = [self._entity(child, entity.name) for child in branch.children]
        return item

    def _add_features(self) -> None:
        """In the order of the characters, each under its groups in the first tree."""
        dataset = self._dataset
        nodes = dataset.trees[0].nodes if dataset.trees else ()
        concepts = {concept.id: concept for concept in dataset.concepts}
        by_id = {node.id: node for node in nodes if node.id and not node.character}
        parents = {node.character: node.parent for node in nodes}
        groups: dict[str, Item] = {}
        for index, character in enumerate(dataset.characters):
            if not (character.numeric or (character.categorical and character.states)):
                self._dropped["characters with neither states nor numbers"] += 1
                continue
            line: list[str] = []
            parent = parents.get(character.id, "")
            while parent in by_id and parent not in line and len(line) < MAX_DEPTH - 2:
                line.append(parent)
                parent = by_id[parent].parent
            siblings, name = self.key.features, character.name
            for node in reversed(line):
                if concept := concepts.get(by_id[node].concept):
                    if node not in groups:
                        groups[node] = _describe(Item("feature", concept.name), concept)
                        siblings.append(groups[node])
                    siblings, name = groups[node].children, name.removeprefix(f"{concept.name}: ")
            siblings.append(self._feature(index, character, name))

    def _feature(self, index: int, character: Character, name: str) -> Item:
        if character.numeric:
            unit = character.full_unit
            item = Item("numeric", f"{name} ({unit})" if unit else name)
        else:
            item = Item("feature", name)
            item.children = [_describe(Item("state", s.name), s) for s in character.states]
        self._dropped["marks that states are ordered"] += character.type == "ordered"
        known: dict[Resolved, tuple[list[int], list[Range], list[str]]] = {}
        for taxon, entity in self._entities.items():
            cell = self._matrix.cell(taxon, index)
            if cell.source == "nothing" and self._from_lucid:
                continue
            if cell not in known:
                self._lost = []
                if character.numeric:
                    known[cell] = [], self._ranges(character, cell), self._lost
                else:
                    known[cell] = self._scores(index, cell), [], self._lost
            scores, ranges, lost = known[cell]
            if lost:
                self._dropped.update(lost)
            self._inapplicable += cell.status == "inapplicable"
            if ranges:
                item.ranges[entity] = ranges
            for state, score in zip(item.children, scores, strict=False):
                if score:
                    state.scores[entity] = score
        return _describe(item, character)

    def _score(self, value: Value) -> int:
        rare = 0 < (implied_frequency(value, self._modifiers) or 0) < RARE
        if isinstance(value, StateValue) and value.frequency:
            self._lost.append("state frequencies")
        mistaken = doubted = False
        for use in value.modifiers:
            modifier = self._modifiers.get(use.modifier)
            if modifier is None:
                continue
            if modifier.kind == "other" and "scoped" in modifier.name.lower():
                self._has_unscoped = True
                return lucid.NOT_SCOPED
            if modifier.kind == "misinterpretation":
                mistaken = True
            elif modifier.kind == "certainty" and (use.lower or modifier.lower or 0) < _SURE_FROM:
                doubted = True
            elif not (rare and (modifier.kind == "frequency" or modifier.name.lower() in SHARES)):
                self._lost.append("modifiers")
        if isinstance(value, StateValue) and value.frequency == 0:
            return lucid.ABSENT
        if mistaken:
            return lucid.RARELY_MISINTERPRETED if rare else lucid.MISINTERPRETED
        return lucid.UNCERTAIN if doubted else lucid.RARE if rare else lucid.PRESENT

    def _is_out_of_scope(self, cell: Resolved) -> bool:
        if cell.or_inapplicable and cell.status == "known":
            self._lost.append('"inapplicable" beside a value')
        is_either = cell.or_inapplicable and cell.status == "unknown"
        self._has_unscoped |= is_either
        return is_either or cell.status == "inapplicable"

    def _scores(self, index: int, cell: Resolved) -> list[int]:
        position = self._matrix.state_position[index]
        if self._is_out_of_scope(cell):
            return [lucid.NOT_SCOPED] * len(position)
        written: dict[int, int] = {}
        for value in cell.cell.all_values() if cell.cell else ():
            if isinstance(value, StateValue) and value.state in position:
                state, score = position[value.state], self._score(value)
                written[state] = min(written.get(state) or score, score or written.get(state, 0))
        rest_unknown = cell.or_unknown or (
            cell.status == "unknown"
            and (not any(written.values()) or bool(cell.cell and cell.cell.has("unknown")))
        )
        scores = [lucid.UNCERTAIN * rest_unknown] * len(self._matrix.characters[index].states)
        for state in bits(cell.states):
            scores[state] = lucid.PRESENT
        for state, score in written.items():
            scores[state] = score
        return scores

    def _ranges(self, character: Character, cell: Resolved) -> list[Range]:
        if self._is_out_of_scope(cell):
            return [Range(lucid.NOT_SCOPED)]
        found = closed_ranges(cell, character)
        if not found:
            self._lost += ["ranges with an open end"] * bool(cell.measurements)
            return [Range(lucid.UNCERTAIN)]
        scores = [self._score(one) for one in cell.measurements]
        if len(scores) != len(found):
            scores = [min(scores)] * len(found)
        self._lost += ["typical values within ranges"] * sum(
            span.centre is not None and span.low != span.high for span in cell.spans
        )
        return [
            Range(score, tuple(f"{x:f}" for x in (outer[0], *usual, outer[1])))
            for score, (outer, usual) in zip(scores, found, strict=True)
        ]
