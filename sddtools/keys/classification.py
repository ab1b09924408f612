"""Which taxa lie under which: from hierarchies, else from characters named for a rank, or names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from ..matrix import Matrix
from ..model import Finder, Hierarchy, TaxonName, UsageError
from ..model.finding import fold
from ..model.names import scientific_names, without_authority
from ..model.text import escape, plain
from ..text.ranks import GENUS, RANK_OF, SPECIES, are_names, rank_number

# Not -eae, -ini or -oidea alone: genera end in those too. They count if something lies under them.
_ENDINGS = {"aceae": "fam", "oideae": "subfam", "idae": "fam", "inae": "subfam", "ales": "ord"}
_WEAK_ENDINGS = {"eae": "trib", "ini": "trib", "oidea": "superfam", "formes": "ord"}
_NEARLY = 0.9
"""Alike but for a letter or so."""


@dataclass(eq=False)
class Group:
    name: str
    label: str
    rank: int | None = None
    parent: "Group | None" = None
    children: list["Group"] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    """Its own descriptions, with their variants."""

    def lineage(self) -> Iterator["Group"]:
        """Itself, then upwards."""
        group: Group | None = self
        while group:
            yield group
            group = group.parent

    def downwards(self) -> list["Group"]:
        """Itself and all under it, each before its children."""
        found = [self]
        for group in found:
            found += group.children
        return found


class Classification:
    def __init__(self, matrix: Matrix) -> None:
        dataset = matrix.dataset
        self.groups: list[Group] = []
        self._named: dict[str, Group] = {}
        self._by_id: dict[str, Group] = {}
        labels = [plain(entity.label) for entity in (*dataset.taxa, *dataset.names)]
        self._names = dict(zip(labels, scientific_names(labels), strict=True))
        self._genera = {name.genus for name in self._names.values() if name}
        self._implied: dict[Group, Group] = {}
        for name in dataset.names:
            self._add_name(name)
        self.of_row = self._place_rows(matrix)
        for hierarchy in dataset.hierarchies:
            self._follow(hierarchy)
        for group, parent in self._implied.items():
            self._insert(parent, group)
        self.rank_characters = self._follow_characters(matrix)
        for group in self.groups:
            if group.parent:
                group.parent.children.append(group)
        for group in self.groups:
            if group.rank is None and group.children:
                group.rank = _rank_by_ending(group.name, _WEAK_ENDINGS)

    def _group(self, name: str, rank: int | None = None, italic: bool = False) -> Group:
        group = self._named.get(fold(name))
        if group is None:
            label = f"<i>{escape(name)}</i>" if italic else escape(name)
            group = self._named[fold(name)] = Group(name, label)
            self.groups.append(group)
        if group.rank is None:
            group.rank = rank
            if italic:
                group.label = f"<i>{escape(name)}</i>"
        return group

    def _read(self, label: str) -> Group:
        """The group that a name stands for, whatever its authority."""
        name = self._names.get(label)
        if name is None:
            return self._group(label)
        genus = name.genus
        if genus.endswith("."):
            full = [other for other in self._genera if other[0] == genus[0] and other != genus]
            if len(full) != 1:
                return self._group(label)
            genus = full[0]
        if (rank := _rank_by_ending(genus, _ENDINGS)) is not None:
            return self._group(label) if name.species else self._group(genus, rank)
        if not name.species and not name.rest[1:2].islower():
            return self._group(without_authority(label))
        steps = [(f"{genus} {name.species}" if name.species else label, SPECIES)]
        for marker, epithet in name.below:
            rank = rank_number(marker.removeprefix("notho") or "ssp")
            written = marker and f"{marker.rstrip('.').replace('ssp', 'subsp')}. "
            steps += [(f"{steps[-1][0]} {written}{epithet}", rank)] if rank else []
        group = self._group(genus, GENUS, italic=True)
        for words, rank in steps:
            parent, group = group, self._group(words, rank, italic=rank == SPECIES)
            if group is not parent:
                self._implied[group] = parent
        return group

    def _add_name(self, name: TaxonName) -> None:
        group = self._by_id[name.id] = self._read(plain(name.label) or name.name)
        if (rank := rank_number(name.rank)) is not None:
            group.rank = rank

    def _place_rows(self, matrix: Matrix) -> list[Group]:
        by_id = {taxon.id: taxon for taxon in matrix.taxa}
        result = []
        for row, taxon in enumerate(matrix.taxa):
            main = by_id.get(taxon.variant_of, taxon) if taxon.variant_of else taxon
            named = [self._by_id[name] for name in main.scope.names if name in self._by_id]
            result.append(named[0] if named else self._read(main.name))
            if not taxon.excluded:
                result[-1].rows.append(row)
        return result

    def _follow(self, hierarchy: Hierarchy) -> None:
        """Where hierarchies disagree, the first holds."""
        groups = {
            node.id: self._by_id.get(node.name) or self._group(f"{hierarchy.id} {node.id}")
            for node in hierarchy.nodes
        }
        for node in hierarchy.nodes:
            group, parent = groups[node.id], groups.get(node.parent) if node.parent else None
            if parent and not group.parent and group not in parent.lineage():
                group.parent = parent

    def _insert(self, higher: Group, group: Group) -> None:
        """Put a ranked group into a lineage that lacks its rank, keeping what is known."""
        lineage = list(group.lineage())
        if higher.rank is None or any(g.rank == higher.rank for g in lineage):
            return
        below = [g for g in lineage if g.rank is not None and g.rank > higher.rank]
        top = below[-1] if below else group
        if top in higher.lineage() or (top.rank is not None and top.rank < higher.rank):
            return
        above = top.parent
        if above and above not in higher.lineage():
            if higher.parent or higher in above.lineage():
                return  # the stated hierarchy divides this group, and it holds
            higher.parent = above
        top.parent = higher

    def _follow_characters(self, matrix: Matrix) -> list[int]:
        """A character called "family" says the family of each taxon that has one state of it."""
        ranked = [
            (rank, index)
            for index, character in enumerate(matrix.characters)
            if len(word := fold(character.name).strip(" .:()")) > 4
            and (rank := RANK_OF.get(word, SPECIES)) <= GENUS
            and character.states
            and are_names(character)
        ]
        for rank, index in sorted(ranked, reverse=True):
            states = matrix.characters[index].states
            # Those of this rank come first, so that a misspelt state is known for theirs.
            for row, group in sorted(enumerate(self.of_row), key=lambda x: x[1].rank != rank):
                cell = matrix.cell(row, index)
                if cell.states.bit_count() == 1 and not cell.or_unknown:
                    state = states[cell.states.bit_length() - 1]
                    # A name above species is one word: "Poaceae, grass family".
                    word = re.split(r"[\s,;:(]", state.name.lstrip("("))[0].rstrip(")")
                    if group.rank == rank and _is_misspelling(word, group.name):
                        self._named.setdefault(fold(word), group)
                    is_name = rank == GENUS or fold(word) in self._named
                    is_name = is_name or bool(_rank_by_ending(word, _ENDINGS | _WEAK_ENDINGS))
                    higher = self._group(word if is_name else state.name, rank, rank == GENUS)
                    self._insert(higher, group)
        return [index for _, index in ranked]

    def find(self, reference: str) -> Group:
        finder = Finder([TaxonName(label=escape(group.name)) for group in self.groups], "taxon")
        if (found := finder.named(reference)) is not None:
            return self.groups[found]
        if reference in self._by_id:
            return self._by_id[reference]
        advice = HOW_TO_STATE if finder.nearest(reference) is None else finder.advice(reference)
        raise UsageError(f'No taxon, hierarchy or name in the data has "{reference}". {advice}')


HOW_TO_STATE = (
    "Names show only genera and species. For the rest, give a hierarchy in SDD or YAML, "
    'or score a character named for the rank, such as "family".'
)


def _is_misspelling(word: str, name: str) -> bool:
    return word != name and SequenceMatcher(None, word, name).ratio() >= _NEARLY


def _rank_by_ending(name: str, endings: dict[str, str]) -> int | None:
    found = (RANK_OF[rank] for ending, rank in endings.items() if name.endswith(ending))
    return None if " " in name else next(found, None)
