"""Which taxa lie under which: from hierarchies, else from characters named for a rank, or names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..matrix import Matrix
from ..model import Hierarchy, TaxonName, UsageError
from ..model.text import caption, escape, plain
from .latin import MAYBE_LATIN, PARTICLE, QUALIFIER, VIRUS

# From the highest, each with SDD's code and other spellings.
_RANK_WORDS = """
    domain:dom kingdom:reg subkingdom:subreg phylum:phyl_div:division
    subphylum:subphyl_div:subdivision superclass:supercl class:cl subclass:subcl infraclass:infracl
    superorder:superord order:ord suborder:subord infraorder:infraord superfamily:superfam
    family:fam:families subfamily:subfam:subfamilies supertribe:supertrib tribe:trib
    subtribe:subtrib genus:gen:genera subgenus:subgen:subgenera section:sect subsection:subsect
    series:ser subseries:subser aggregate:aggr species:sp subspecies:ssp:subsp
    variety:var:varieties subvariety:subvar form:fm:f:forma subform:subfm cultivar:cv
"""
RANKS = [words.split(":")[0] for words in _RANK_WORDS.split()]
_RANK_OF = {word: i for i, words in enumerate(_RANK_WORDS.split()) for word in words.split(":")}
GENUS, SPECIES = _RANK_OF["genus"], _RANK_OF["species"]
# Not -eae, -ini or -oidea alone: genera end in those too. They count if something lies under them.
_ENDINGS = {"aceae": "fam", "oideae": "subfam", "idae": "fam", "inae": "subfam", "ales": "ord"}
_WEAK_ENDINGS = {"eae": "trib", "ini": "trib", "oidea": "superfam", "formes": "ord"}
_NAME = re.compile(
    r"(?:[×x] |×)?(?P<genus>[A-Z](?:[a-zë-]+|\.))(?: \([A-Z][a-z]+\)(?= [a-z]))?"
    r"(?: (?:[×x] |×)?(?P<epithet>[a-z][a-zë-]+\b\.?)(?P<rest>.*)|(?: .*)?)"
)
_NO_EPITHET = re.compile(rf"{QUALIFIER}|{PARTICLE}|.*\.")
_INFRASPECIFIC = re.compile(r"\b(subsp|ssp|var|subvar|forma|f)(?:\. ?| )(?!ex\b)([a-z][a-z-]+)")


def rank_number(word: str) -> int | None:
    word = word.strip(" .:").casefold()
    return _RANK_OF.get(word, _RANK_OF.get(word.removesuffix("s")))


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
        parsed = [match for label in labels if (match := _parse(label))]
        self._genera = {match["genus"] for match in parsed}
        epithets = [match["epithet"] for match in parsed if _has_epithet(match)]
        # "Red maple" and "Bean mosaic virus" are not species of Red and Bean.
        phrases = sum(bool(re.match(r"\S+ [a-z]{4}", label)) for label in labels)
        self._latin = 3 * sum(bool(MAYBE_LATIN.search(e)) for e in epithets) >= 2 * phrases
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
        group = self._named.get(name.casefold())
        if group is None:
            label = f"<i>{escape(name)}</i>" if italic else escape(name)
            group = self._named[name.casefold()] = Group(name, label)
            self.groups.append(group)
        if group.rank is None:
            group.rank = rank
            if italic:
                group.label = f"<i>{escape(name)}</i>"
        return group

    def _read(self, label: str) -> Group:
        """The group that a name stands for, whatever its authority."""
        match = _parse(label)
        if match is None:
            return self._group(label)
        genus = match["genus"]
        if genus.endswith("."):
            full = [name for name in self._genera if name[0] == genus[0] and name != genus]
            if len(full) != 1:
                return self._group(label)
            genus = full[0]
        if (rank := _rank_by_ending(genus, _ENDINGS)) is not None:
            return self._group(label) if match["epithet"] else self._group(genus, rank)
        if not match["epithet"] or not self._latin:
            is_authority = self._latin and re.fullmatch(r"\S+ (?:\(.*|.*\.|.*, \d{4})", label)
            return self._group(genus if is_authority else label)
        steps = [(f"{genus} {match['epithet']}" if _has_epithet(match) else label, SPECIES)]
        if _has_epithet(match):
            lower = _INFRASPECIFIC.findall(match["rest"])
            for marker, epithet in lower:
                rank = _RANK_OF[marker]
                marker = "subsp" if marker == "ssp" else marker
                steps.append((f"{steps[-1][0]} {marker}. {epithet}", rank))
            third = re.match(r" ([a-z]{3,})(?: |$)", match["rest"])
            if third and not lower:
                steps.append((f"{steps[-1][0]} {third[1]}", _RANK_OF["ssp"]))
        group = self._group(genus, GENUS, italic=True)
        for name, rank in steps:
            parent, group = group, self._group(name, rank, italic=rank == SPECIES)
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
            if len(word := caption(character.label).strip(" .:()")) > 4
            and (rank := _RANK_OF.get(word.casefold())) is not None
            and rank <= GENUS
            and character.states
            and all(state.name.lstrip("(")[:1].isupper() for state in character.states)
        ]
        for rank, index in sorted(ranked, reverse=True):
            states = matrix.characters[index].states
            for row, group in enumerate(self.of_row):
                cell = matrix.cell(row, index)
                if cell.states.bit_count() == 1 and not cell.or_unknown:
                    state = states[cell.states.bit_length() - 1]
                    # A name above species is one word: "Poaceae, grass family".
                    word = re.split(r"[\s,;:(]", state.name.lstrip("("))[0].rstrip(")")
                    is_name = rank == GENUS or _rank_by_ending(word, _ENDINGS | _WEAK_ENDINGS)
                    higher = self._group(word if is_name else state.name, rank, rank == GENUS)
                    self._insert(higher, group)
        return [index for _, index in ranked]

    def find(self, reference: str) -> Group:
        from rapidfuzz import fuzz, process

        words = " ".join(reference.replace("_", " ").split())
        if found := self._named.get(words.casefold()) or self._by_id.get(reference):
            return found
        names = [group.name for group in self.groups]
        close = process.extractOne(words, names, scorer=fuzz.ratio, score_cutoff=80)
        advice = f'Did you mean "{close[0]}"?' if close else HOW_TO_STATE
        raise UsageError(f'No taxon, hierarchy or name in the data has "{words}". {advice}')


HOW_TO_STATE = (
    "Names show only genera and species. For the rest, give a hierarchy in SDD or YAML, "
    'or score a character named for the rank, such as "family".'
)


def _parse(label: str) -> re.Match[str] | None:
    if VIRUS.search(label[label.find(" ") + 1 :]) and label.count(" ") > 1:
        return None
    return _NAME.fullmatch(label.replace("_", " "))


def _has_epithet(match: re.Match[str]) -> bool:
    return bool(match["epithet"]) and not _NO_EPITHET.fullmatch(match["epithet"])


def _rank_by_ending(name: str, endings: dict[str, str]) -> int | None:
    found = (_RANK_OF[rank] for ending, rank in endings.items() if name.endswith(ending))
    return None if " " in name else next(found, None)
