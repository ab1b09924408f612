"""Part of a data set, in which every cell means what it meant in the whole."""

import re
from collections.abc import Iterable, Sequence, Set
from operator import attrgetter

from ..io.loading import Data, read
from ..matrix import Matrix, Resolved
from ..model import (
    INAPPLICABLE,
    UNKNOWN,
    Cell,
    Character,
    CharacterTree,
    Dataset,
    Diagnostic,
    Directive,
    Entity,
    Finder,
    HierarchyNode,
    Scope,
    StoredKey,
    TreeNode,
    UsageError,
    replace,
)
from ..model.finding import References
from ..model.text import plain
from ..privacy import cited_ids
from . import codes

_BY_ITEM = re.compile(
    r"(?:ITEM|INDEX) HEADINGS|ITEM OUTPUT|TAXON |SUBJECT FOR|(?:ADD|EMPHASIZE) CH"
)
"""Directives in which each # opens a section on one item."""
_LISTS = ("vouchers", "publications", "agents", "areas", "spare_media")


def subset(dataset: Data, *, taxa: References = None, characters: References = None) -> Dataset:
    """Keep only some taxa or characters. Every cell that is kept means what it did before.

    Parameters:
        dataset: A data set, or its path.
        taxa, characters: Those to keep. The default is all. Their order does not change.

    >>> len(sddtools.subset("samples/maples", taxa=["Acer rubrum", 1]).taxa)
    2
    """
    dataset = read(dataset)
    rows = _chosen(dataset.taxa, taxa, "taxon")
    columns = _chosen(dataset.characters, characters, "character")
    part = dataset
    if len(rows) < len(dataset.taxa):
        part = _with_taxa(part, rows)
    if len(columns) < len(dataset.characters):
        part = _with_characters(part, columns)
    return part if part is dataset else _without_loose_ends(part, dataset)


def left_out(whole: Dataset, part: Dataset) -> list[Diagnostic]:
    kinds = {"keys": "stored keys", "descriptions": "descriptions", "directives": "directives"}
    return [
        codes.LEFT_OUT(f"The subset leaves out {count} of the {kind}.")
        for field, kind in kinds.items()
        if (count := len(getattr(whole, field)) - len(getattr(part, field)))
    ]


def _chosen(entities: Sequence[Entity], references: References, kind: str) -> list[int]:
    if references is None:
        return list(range(len(entities)))
    if not (positions := sorted(Finder(entities, kind).all(references) or ())):
        raise UsageError(f"The subset names no {kind}.")
    return positions


def _picked(entities: Sequence[Character], positions: list[int]) -> list[Character]:
    """A heading passes to the first that is kept of those under it."""
    picked, start, fields = [], 0, ("heading", "subheading")
    for position in positions:
        passed = entities[start : position + 1][::-1]
        headings = {f: next(filter(None, (getattr(e, f) for e in passed)), "") for f in fields}
        picked.append(replace(entities[position], **headings))
        start = position + 1
    return picked


def _with_taxa(dataset: Dataset, rows: list[int]) -> Dataset:
    everyone = {taxon.id: taxon for taxon in dataset.taxa}
    kept, taxa = {dataset.taxa[row].id for row in rows}, []
    for taxon in (dataset.taxa[row] for row in rows):
        if taxon.variant_of and taxon.variant_of not in kept:
            main = everyone.get(taxon.variant_of, taxon).cells
            cells = {key: replace(cell, sample="") for key, cell in main.items()} | taxon.cells
            taxon = replace(taxon, cells=cells, variant_of="")
        taxa.append(taxon)
    labels = {taxon.name for taxon in taxa}
    own_names = {name for taxon in taxa for name in taxon.scope.names}
    own_names.update(name.id for name in dataset.names if plain(name.label) in labels)
    hierarchies = []
    for hierarchy in dataset.hierarchies:
        ends = [n for n in hierarchy.nodes if own_names.intersection((n.name, *n.synonyms))]
        above = _ancestors(hierarchy.nodes, ends)
        wanted = set(ends)
        if nodes := tuple(n for n in hierarchy.nodes if n in wanted or n.id in above):
            hierarchies.append(replace(hierarchy, nodes=nodes))
    names = own_names.union(*((n.name, *n.synonyms) for h in hierarchies for n in h.nodes))

    def scope(old: Scope) -> Scope:
        return replace(old, names=tuple(name for name in old.names if name in names))

    return replace(
        dataset,
        taxa=tuple(taxa),
        names=tuple(name for name in dataset.names if name.id in names),
        scope=scope(dataset.scope),
        hierarchies=tuple(replace(h, scope=scope(h.scope)) for h in hierarchies),
        trees=tuple(replace(tree, scope=scope(tree.scope)) for tree in dataset.trees),
        keys=tuple(replace(key, scope=scope(key.scope)) for key in dataset.keys),
        descriptions=tuple(
            replace(d, scope=scope(d.scope))
            for d in dataset.descriptions
            if own_names.intersection(d.scope.names) or plain(d.label) in labels
        ),
    )


def _ancestors(
    nodes: Iterable[TreeNode | HierarchyNode], ends: Iterable[TreeNode | HierarchyNode]
) -> set[str]:
    parents = {node.id: node.parent for node in nodes}
    found: set[str] = set()
    for end in ends:
        parent = end.parent
        while parent and parent not in found:
            found.add(parent)
            parent = parents.get(parent, "")
    return found


def _with_characters(dataset: Dataset, columns: list[int]) -> Dataset:
    kept = {dataset.characters[column].id for column in columns}
    characters = []
    for character in _picked(dataset.characters, columns):
        rules = []
        for rule in character.rules:
            conditions = tuple(c for c in rule.conditions if c.character in kept)
            # "Applicable if A or B" would be stricter without B.
            if conditions and (rule.effect == "inapplicable" or conditions == rule.conditions):
                rules.append(replace(rule, conditions=conditions))
        ratio = character.ratio if kept.issuperset(character.ratio) else ()
        characters.append(replace(character, rules=tuple(rules), ratio=ratio))

    def narrowed(cells: dict[str, Cell]) -> dict[str, Cell]:
        return {key: cell for key, cell in cells.items() if key in kept}

    taxa = []
    for taxon in dataset.taxa:
        samples = tuple(
            replace(s, specimens=tuple(replace(x, cells=narrowed(x.cells)) for x in s.specimens))
            for s in taxon.samples
        )
        taxa.append(replace(taxon, cells=narrowed(taxon.cells), samples=samples))
    controlling = {s for c in characters for r in c.rules for x in r.conditions for s in x.states}
    trees = (_pruned(tree, kept, controlling) for tree in dataset.trees)
    part = replace(
        dataset,
        characters=tuple(characters),
        taxa=tuple(taxa),
        trees=tuple(tree for tree in trees if tree.nodes),
    )
    whole = Matrix(dataset)
    # The second round stops variants inheriting what the first wrote in their main items.
    for _ in range(2):
        part = _restored(Matrix(part), whole, columns)
    return part


def _restored(part: Matrix, whole: Matrix, columns: list[int]) -> Dataset:
    """With each cell written out that no longer follows from the rules."""
    taxa = []
    for row, taxon in enumerate(part.taxa):
        cells = dict(taxon.cells)
        for index, column in enumerate(columns):
            was, key = whole.cell(row, column), part.characters[index].id
            if _meaning(was) != _meaning(part.cell(row, index)):
                cells[key] = _written_out(was, cells.get(key))
        taxa.append(replace(taxon, cells=cells))
    return replace(part.dataset, taxa=tuple(taxa))


def _written_out(was: Resolved, own: Cell | None) -> Cell:
    cell = INAPPLICABLE if was.status == "inapplicable" else was.cell or UNKNOWN
    if not cell.values and not cell.others:
        cell = UNKNOWN
    keeps_note = own and own.note and not own.has("withheld")
    return replace(cell, note=own.note) if own and keeps_note else cell


_meaning = attrgetter(
    *("status", "states", "misinterpreted", "measurements"),
    *("variable", "or_unknown", "or_inapplicable"),
)


def _pruned(tree: CharacterTree, kept: Set[str], states: Set[str]) -> CharacterTree:
    leaves = [node for node in tree.nodes if node.character]
    emptied = _ancestors(tree.nodes, leaves)
    needed = _ancestors(tree.nodes, (node for node in leaves if node.character in kept))
    emptied -= needed
    nodes = tuple(
        replace(
            node,
            carries_inapplicable_if=tuple(s for s in node.carries_inapplicable_if if s in states),
            carries_applicable_if=tuple(s for s in node.carries_applicable_if if s in states),
        )
        for node in tree.nodes
        if (node.character in kept if node.character else node.id not in emptied)
        and (node.character or not _ancestors(tree.nodes, [node]) & emptied)
    )
    return replace(tree, nodes=nodes)


def _ids(dataset: Dataset) -> set[str]:
    states = [state for character in dataset.characters for state in character.states]
    samples = [sample for taxon in dataset.taxa for sample in taxon.samples]
    return {e.id for e in (*dataset.characters, *dataset.taxa, *dataset.names, *states, *samples)}


def _without_loose_ends(part: Dataset, whole: Dataset) -> Dataset:
    gone = _ids(whole) - _ids(part)
    names = {taxon.name for taxon in whole.taxa} - {taxon.name for taxon in part.taxa}
    directives = (_directive(d, part, whole, names) for d in part.directives)
    part = replace(
        part,
        keys=_whole_keys(part),
        descriptions=tuple(d for d in part.descriptions if not cited_ids(d.xml) & gone),
        directives=tuple(filter(None, directives)),
        xml=tuple(text for text in part.xml if not cited_ids(text) & gone),
    )
    if not any(getattr(part, field) for field in _LISTS):
        return part
    unwanted = cited_ids(whole) - cited_ids(part)
    lists = {
        field: tuple(e for e in getattr(part, field) if e.id not in unwanted) for field in _LISTS
    }
    cited = cited_ids(part)
    lists["vouchers"] = tuple(
        v for v in lists["vouchers"] if v.id in cited or not cited_ids(v) & gone
    )
    return replace(part, **lists)


def _whole_keys(part: Dataset) -> tuple[StoredKey, ...]:
    """A key with leads cut out would be a different key, so it is kept whole or not at all."""
    taxa, names = {t.id for t in part.taxa}, {"", *(name.id for name in part.names)}
    characters, keys = {c.id for c in part.characters}, part.keys
    while True:
        subkeys = {"", *(key.id for key in keys)}
        whole = tuple(
            key
            for key in keys
            if all(
                lead.name in names
                and lead.subkey in subkeys
                and taxa.issuperset(lead.taxa)
                and all(answer.character in characters for answer in lead.answers)
                for lead in key.leads
            )
        )
        if len(whole) == len(keys):
            return whole
        keys = whole


def _directive(old: Directive, part: Dataset, whole: Dataset, names: Set[str]) -> Directive | None:
    changed = (len(part.characters) < len(whole.characters), len(part.taxa) < len(whole.taxa))
    if any(changed[: len(old.numbering.split())]):
        return None
    if old.entries:
        kept = {character.id for character in part.characters}
        entries = (
            replace(e, characters=tuple(c for c in e.characters if c in kept)) for e in old.entries
        )
        left = tuple(entry for entry in entries if entry.characters)
        return replace(old, entries=left) if left else None
    if changed[1] and _BY_ITEM.match(old.name) and "#" in old.data:
        opening, *sections = re.split(r"(?<!\S)#", old.data)
        own = [f"#{new}" for section in sections if (new := _section(section, part, whole))]
        if not own:
            return None
        old = replace(old, data="".join([opening, *own]).rstrip())
    words = _words(old.data)
    named = (name for name in map(str.casefold, names) if name and name in words)
    return None if any(re.search(rf"(?<!\w){re.escape(n)}(?!\w)", words) for n in named) else old


def _words(delta_text: str) -> str:
    return " ".join(re.sub(r"\\[a-z]+\d*|[{}]", "", delta_text).casefold().split())


def _section(section: str, part: Dataset, whole: Dataset) -> str:
    """With its item's new number, or empty unless it is about an item of the subset."""
    if numbered := re.match(r"\s*([0-9]{1,9})\s*\.", section):
        old = [taxon.id for taxon in whole.taxa[int(numbered[1]) - 1 : int(numbered[1])]]
        new = (number for number, taxon in enumerate(part.taxa, 1) if taxon.id in old)
        return next((f"{number}.{section[numbered.end() :]}" for number in new), "")
    name = _words(re.sub("<.*>", "", re.split(r"/(?!\S)", section)[0], flags=re.DOTALL))
    return section if any(name == taxon.name.casefold() for taxon in part.taxa) else ""
