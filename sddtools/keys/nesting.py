"""Taxa and their members in one key: never against each other, and one key after another."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..matrix import Matrix, TaxonSet, bits
from ..text.ranks import SPECIES
from .classification import Classification
from .graph import Fork, in_order
from .types import SetAside

MEMBERS_KEYED = "it includes other taxa of the data"
SPECIES_KEYED = "its species stands for it"


def nested_taxa(matrix: Matrix, taxa: TaxonSet) -> list[SetAside]:
    """Those to leave out, so that no taxon is left beside a member of its own.

    A lone variety seldom covers its species, so there the species stays.
    """
    classification = Classification(matrix)
    plain = {matrix.taxa[row].name: row for row in bits(taxa)}
    members: dict[int, list[int]] = {}
    for row in bits(taxa):
        _, *higher = classification.of_row[row].lineage()
        above = {own for group in higher for own in group.rows}
        genus, bracket, _ = matrix.taxa[row].name.partition(" (")
        if bracket and " " not in genus and genus in plain:  # a subgenus
            above.add(plain[genus])
        for own in above:
            if taxa >> own & 1 and not matrix.families[own] >> row & 1:
                members.setdefault(own, []).append(row)
    found = {}
    for row, under in members.items():
        if (classification.of_row[row].rank or 0) >= SPECIES and len(under) == 1:
            found[under[0]] = SetAside(under[0], SPECIES_KEYED)
        else:
            found[row] = SetAside(row, MEMBERS_KEYED)
    return [found[row] for row in sorted(found)]


Subkey = Callable[[tuple[int, ...]], tuple[Fork | None, tuple[int, ...]]]
"""For some groups: the key to their members, and the members that it holds."""


def attach(root: Fork | None, groups: Iterable[int], subkey: Subkey) -> Fork | None:
    """Go on from each end of the key to the groups, with a key to their members."""
    if root is None:
        return subkey(tuple(groups))[0]
    for way in [way for fork in in_order(root) for way in fork.ways if not way.fork]:
        named = tuple(sorted(way.lead.taxa))
        way.fork, members = subkey(named)
        way.lead = replace(way.lead, taxa=() if way.fork else members)
        if way.fork:
            way.fork.groups = named
    return root
