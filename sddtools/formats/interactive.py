"""What the formats of interactive keys share: one matrix, nested taxa, and closed ranges."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from math import isfinite

from ..matrix import Resolved
from ..matrix.intervals import intervals
from ..model import Character, Dataset, HierarchyNode, TaxonName, UsageError
from .registry import run_for

Limits = tuple[Decimal, Decimal]
MAX_DEPTH = 100
RANGE_FIELDS = frozenset({"low", "high", "centre", "min", "max", "variable"})


def only_matrix(datasets: Sequence[Dataset], format: str) -> tuple[Dataset, Counter[str]]:
    """The data set to write, and a count of those left out."""
    scored = [one for one in datasets if one.taxa and one.characters] or datasets
    if len(scored) != 1:
        raise UsageError(f"{format} holds one of {len(scored)} data sets. Pick it with --dataset.")
    return run_for(scored[0], "other").applied(), Counter(
        {"data sets with no matrix": len(datasets) - 1}
    )


@dataclass(eq=False)
class Branch:
    """A taxon of the matrix, by position, or a name that only groups others."""

    name: TaxonName | None = None
    taxon: int | None = None
    children: list["Branch"] = field(default_factory=list)

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


def nested_taxa(dataset: Dataset) -> list[Branch]:
    """Every taxon once, under its ancestors in the first hierarchy, in the order of the taxa."""
    names = {name.id: name for name in dataset.names}
    nodes = dataset.hierarchies[0].nodes if dataset.hierarchies else ()
    by_id = {node.id: node for node in nodes if node.id}
    by_name = {node.name: node for node in nodes if node.name in names}
    described = Counter(name for taxon in dataset.taxa for name in taxon.scope.names[:1])
    root = Branch()
    placed: dict[str, Branch] = {}

    def place(node: HierarchyNode | None) -> Branch:
        line: list[str] = []
        for _ in range(MAX_DEPTH):
            if node is None or node.name in placed or node.name in line:
                break
            line += [node.name] * (node.name in names)
            node = by_id.get(node.parent)
        branch = placed.get(node.name, root) if node else root
        for name in reversed(line):
            placed[name] = Branch(names[name])
            branch.children.append(placed[name])
            branch = placed[name]
        return branch

    for position, taxon in enumerate(dataset.taxa):
        name = next(iter(taxon.scope.names), "")
        branch = place(by_name.get(name))
        if branch is not root and described[name] == 1:
            branch.taxon = position
        else:
            own = names.get(name) if described[name] == 1 else None
            branch.children.append(Branch(own, position))
    return root.children


def closed_ranges(cell: Resolved, character: Character) -> list[tuple[Limits, Limits]]:
    """The outer and the usual limits of each range; none if any end is open."""
    outer, usual = (intervals(cell, character, usual=x, errors=False) for x in (False, True))
    if not all(isfinite(x) for pair in outer for x in pair):
        return []
    if len(usual) != len(outer) or not all(isfinite(x) for pair in usual for x in pair):
        usual = outer
    written = {float(x): x for span in cell.spans for x in span if x is not None}

    def limits(pair: tuple[float, float]) -> Limits:
        low, high = (written.get(x, Decimal(f"{x:.6g}")) for x in pair)
        return low, high

    return [
        (limits((min(*wide, *inner), max(*wide, *inner))), limits(inner))
        for wide, inner in zip(outer, usual, strict=True)
    ]
